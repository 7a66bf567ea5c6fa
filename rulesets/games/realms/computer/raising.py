"""Turning what a computer player wants into legal levies: single units, armies and rosters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.campaign.model.order import Order
from rulesets.campaign.model.state import Force, Player, cheapest, squads_of
from rulesets.campaign.players.commander import Suggestion
from rulesets.campaign.players.playing import allows
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.games.realms.computer.might import unit_mights
from rulesets.games.realms.computer.position import Position
from rulesets.games.realms.computer.purchases import Purchase
from rulesets.games.realms.phases import levies, rosters
from rulesets.games.realms.rules import GOLD, SPECIAL, abilities, rules_of
from rulesets.games.realms.state import Realms
from rulesets.games.realms.units import is_army, is_spy, production
from rulesets.language import N_

_LED = N_("Under a general they march further, and need no housing.")
_NEW_ROSTER = N_("Another army can take or hold land around {province}.")
_STAYS_BEHIND = N_("Single units can hold {province} when the army marches on.")
_REINFORCES = N_("The army in {province} has room for more models.")

#: An army of so many units is not enlarged where another can be raised.
_LARGE_ARMY = 6
#: The single units that follow an army at the front, and the units that it keeps in any case.
_SENTRIES, _CORE = 3, 3
#: The most units of one levy.
MOST_RAISED = 1000


def gold_of(world: Realms, player: Player) -> int:
    return world.seat(player).stock.get(GOLD, 0)


def sites_of(position: Position) -> list[int]:
    return [id for id in position.lands if id not in position.world.state.clashes]


def _open_to(world: Realms, player: Player) -> list[str]:
    return [u for u in world.ruleset.units_of(world.seat(player).people) if u in unit_mights(world)]


def soldiers_of(world: Realms, player: Player) -> list[str]:
    return [unit for unit in _open_to(world, player) if unit not in world.ruleset.units_in(SPECIAL)]


def general_of(world: Realms, player: Player) -> str | None:
    generals = [unit for unit in _open_to(world, player) if abilities(world.ruleset)[unit].leads]
    return min(generals, key=world.book.price, default=None)


def room_for_singles(world: Realms, player: Player, site: int) -> int:
    return max(0, min(levies.free_housing(world, site), levies.levies_left(world, player, site)))


def armies_in(world: Realms, player: Player, site: int) -> list[Force]:
    return [force for force in world.forces(site) if force.owner == player and force.id]


def gatherings(position: Position) -> Iterator[Suggestion]:
    """Puts single units under a general who stands alone, and a crowd of them into an army."""
    world, player = position.world, position.player
    known, soldiers = abilities(world.ruleset), unit_mights(world)
    for site, force in position.own_forces:
        if force.id or site in world.state.clashes or world.is_sea(site):
            continue
        units = {u: n for u, n in force.tally.items() if u in soldiers and not known[u].sways}
        armies = armies_in(world, player, site)
        if is_army(world, squads_of(units)):
            into = levies.NEW_ARMY
        elif armies and sum(units.values()) > min(2, production(world, site)):
            into = armies[0].id
        else:
            continue
        yield Suggestion(
            levies.FormArmy(player=player, province=site, units=units, army=into), _LED
        )


def sentries(position: Position) -> Iterator[Suggestion]:
    """Detaches units from armies at the front, to hold the land that these leave behind."""
    world, player = position.world, position.player
    soldiers = set(soldiers_of(world, player))
    for site in sites_of(position):
        army = max(armies_in(world, player, site), key=lambda force: force.models, default=None)
        if army is None or army.listing or not position.at(site).threat:
            continue
        own = [squad for squad in army.squads if squad.unit in soldiers]
        wanted = min(_SENTRIES - world.loose(site, player).models, army.models - _CORE)
        count = min(wanted, room_for_singles(world, player, site), sum(s.count for s in own))
        if count > 0:
            units = cheapest(own, count, world.book.price)
            order = levies.Detach(player=player, force=army.key(site), units=units)
            yield Suggestion(order, _STAYS_BEHIND, site)


def levy_orders(
    position: Position, purchases: Sequence[Purchase], general: str | None
) -> Iterator[Suggestion]:
    """Raises a few as single units and many as an army, as far as the treasury goes."""
    world, player = position.world, position.player
    price, followers = world.book.price, rules_of(world.ruleset).army_followers
    gold, rooms = gold_of(world, player), dict[int, int]()
    for each in _joined(purchases):
        site, unit = each.site, each.unit
        room = rooms.setdefault(site, room_for_singles(world, player, site))
        army = min(armies_in(world, player, site), key=lambda force: force.models, default=None)
        count = min(each.count, gold // max(1, price(unit)))
        led = min(count - 1, (gold - price(general)) // max(1, price(unit))) if general else 0
        into = each.army
        if into is None:
            is_full = army is None or army.models >= _LARGE_ARMY
            is_few = count <= min(room, followers) or not general
            is_new = army is None or (is_full and led >= followers)
            into = levies.SINGLE if is_few else army.id if army and not is_new else levies.NEW_ARMY
        if into == levies.NEW_ARMY and led < followers:
            into = levies.SINGLE
        if into == levies.SINGLE and count > room and army and general and not is_spy(world, unit):
            into = army.id
        units = Counter({unit: min(count, room) if into == levies.SINGLE else count})
        if into == levies.NEW_ARMY and general:
            units = Counter({general: 1}) + Counter({unit: led})
        if units.total():
            gold -= sum(price(key) * number for key, number in units.items())
            rooms[site] -= units.total() * (into == levies.SINGLE)
            order = levies.Levy(player=player, province=site, units=units, army=into)
            yield Suggestion(order, each.why, each.about)


def _joined(purchases: Sequence[Purchase]) -> list[Purchase]:
    """Adds what only stays in a province to the first purchase of that unit there."""
    joined: list[Purchase] = []
    for each in purchases:
        same = [at for at, p in enumerate(joined) if (p.site, p.unit) == (each.site, each.unit)]
        same = [at for at in same if joined[at].army != levies.SINGLE]
        if same and each.army is None:
            first = joined[same[0]]
            count = min(MOST_RAISED, first.count + each.count)
            joined[same[0]] = replace(first, count=count)
        else:
            joined.append(each)
    return joined


def roster_order(
    known: Knowledge, position: Position, sites: Sequence[int], *, most_armies: float
) -> Suggestion | None:
    """The next army or reinforcement, in the first of the sites that allows it.

    Below `most_armies` it saves up for another, and only mends those that are badly worn.
    """
    world, player = position.world, position.player
    smallest, gold = rosters.smallest_army_in_few_squads(world.book), gold_of(world, player)
    price = world.book.roster_price(smallest.squads)
    armies = [force for _id, force in position.own_forces if force.listing]
    wants_more = bool(smallest.squads) and len(armies) < most_armies
    raised = [
        Suggestion(rosters.LevyRoster(player=player, province=id, roster=smallest), _NEW_ROSTER, id)
        for id in sites[:1]
        if smallest.squads
        and price <= gold
        and allows(known, rosters.LevyRoster(player=player, province=id, roster=smallest))
    ]
    if raised and wants_more:
        return raised[0]
    for site in sites:
        for army in armies_in(world, player, site):
            if not wants_more or world.book.strength(army) < price / 2:
                for order in _reinforcements(world, player, site, army):
                    if allows(known, order):
                        return Suggestion(order, _REINFORCES, site)
    return next(iter(raised), None)


def _reinforcements(world: Realms, player: Player, site: int, army: Force) -> Iterator[Order]:
    """More of the army's commonest units first, and then of the cheapest."""
    present, gold = Counter[str](), gold_of(world, player)
    for squad in army.squads:
        present[squad.unit] += squad.count
    options = rosters.reinforcements(world.book, world.book.roster_of(army))
    for option in sorted(options, key=lambda option: (-present[option.id], option.price or 0)):
        if count := min(option.most or 0, MOST_RAISED, gold // max(1, int(option.price or 0))):
            yield rosters.Reinforce(player=player, force=army.key(site), units={option.id: count})
