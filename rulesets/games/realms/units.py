"""What a force is made of: ships, passengers, spies, generals."""

from collections import Counter
from collections.abc import Iterable

from rulesets.army.model.gear import outfit_of
from rulesets.army.model.profile import as_number
from rulesets.army.model.roster import Squad
from rulesets.campaign.model.state import Force, Player, Tally
from rulesets.games.realms.rules import SEA, abilities, rules_of
from rulesets.games.realms.state import Realms


def is_ship(world: Realms, unit: str) -> bool:
    return unit in world.ruleset.units_in(SEA)


def is_spy(world: Realms, unit: str) -> bool:
    return abilities(world.ruleset)[unit].spies > 0


def own_squads(force: Force) -> tuple[Squad, ...]:
    """The force's squads from the catalogue of realms: none, if it is a roster."""
    return () if force.listing else force.squads


def without_spies(world: Realms, force: Force) -> Force:
    if not any(is_spy(world, squad.unit) for squad in own_squads(force)):
        return force
    return force.but(squads=tuple(s for s in force.squads if not is_spy(world, s.unit)))


def has_ships(world: Realms, force: Force) -> bool:
    return any(is_ship(world, squad.unit) for squad in own_squads(force))


def fights(world: Realms, province: int, force: Force, squad: Squad) -> bool:
    """Whether a squad fights: ships at sea, and on land all but spies, or else only rosters."""
    if world.is_sea(province):
        return not force.listing and is_ship(world, squad.unit)
    return bool(force.listing) if world.book.armies else not is_spy(world, squad.unit)


def can_fight(world: Realms, province: int, force: Force) -> bool:
    return any(fights(world, province, force, squad) for squad in force.squads)


def free_berths(world: Realms, forces: Iterable[Force]) -> int:
    """Counts the free berths. Negative if the ships cannot carry the rest."""
    known, free = abilities(world.ruleset), 0
    for force in forces:
        if force.listing:
            free += -force.models // rules_of(world.ruleset).rosters.models_per_berth
        for squad in own_squads(force):
            free += squad.count * (known[squad.unit].carries if is_ship(world, squad.unit) else -1)
    return free


def is_army(world: Realms, squads: Iterable[Squad]) -> bool:
    known, squads = abilities(world.ruleset), list(squads)
    led = any(known[squad.unit].leads for squad in squads)
    return led and sum(s.count for s in squads) > rules_of(world.ruleset).army_followers


def mobility(world: Realms, force: Force) -> int:
    rules = rules_of(world.ruleset)
    if force.duty == "loose":
        return rules.single_mobility
    outfits = [outfit_of(squad, world.book.catalogue_of(force)) for squad in force.squads]
    if force.listing:
        fast = all(rules.rosters.fast_category in outfit.model_categories for outfit in outfits)
        return rules.rosters.fast_mobility if fast else rules.rosters.mobility
    return min(int(as_number(outfit.profile.get("mobility"))) for outfit in outfits)


def needing_housing(world: Realms, units: Tally) -> Counter[str]:
    return Counter({unit: count for unit, count in units.items() if not is_spy(world, unit)})


def housed(world: Realms, province: int, owner: Player | None) -> Counter[str]:
    return needing_housing(world, world.loose(province, owner).tally)


def production(world: Realms, province: int) -> int:
    return 0 if world.is_sea(province) else world.number(province, "production")
