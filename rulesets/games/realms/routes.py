"""Where units may go. A route rests only on what their ruler knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rulesets.breadth_first import count_steps
from rulesets.campaign.model.state import Force, Player, Tally, divided
from rulesets.games.realms.rules import rules_of
from rulesets.games.realms.sight import sees
from rulesets.games.realms.state import INVADED, Realms, are_foes, treaty_between, used
from rulesets.games.realms.units import (
    can_fight,
    fights,
    free_berths,
    has_ships,
    is_ship,
    mobility,
    without_spies,
)
from rulesets.language import _, format_number, ngettext
from rulesets.problems import Refusal

Entry = Literal["free", "capture", "battle", "ask", "unknown"]
#: The phase in which a move may lead to a battle.
FIRST_MOVE = "move"


@dataclass(frozen=True)
class MarchRoute:
    #: The part of the force that goes.
    party: Force
    path: tuple[int, ...]
    entry: Entry


def fighters_in(world: Realms, province: int) -> list[Player | None]:
    forces = world.forces(province)
    return list(dict.fromkeys(f.owner for f in forces if can_fight(world, province, f)))


def is_engaged(world: Realms, province: int, owner: Player | None) -> bool:
    """Whether a battle there holds the owner's troops. Far fewer enemies do not."""
    if province not in world.state.clashes:
        return False
    own = foes = 0
    for force in world.forces(province):
        models = sum(s.count for s in force.squads if fights(world, province, force, s))
        own += models * (force.owner == owner)
        foes += models * are_foes(world, owner, force.owner)
    times = rules_of(world.ruleset).pinned_below
    return bool(own and foes) and not (times and own >= times * foes)


def is_pinned(world: Realms, province: int, force: Force) -> bool:
    """Whether the force must stay until its battle has been fought."""
    return (
        is_engaged(world, province, force.owner)
        and not world.state.clashes[province].fought
        and can_fight(world, province, force)
    )


def betrayed_by(world: Realms, player: Player | None, target: int) -> list[Player]:
    """Whose treaties a hostile entry breaks."""
    wronged = fighters_in(world, target) if world.is_sea(target) else [world.owner(target)]
    return [o for o in wronged if o is not None and treaty_between(world, player, o)]


def entry_into(
    world: Realms, party: Force, target: int, hostile: bool, *, seen: bool = True
) -> Entry:
    """The table on entering a province. Unless it is `seen`, its troops count as absent."""
    player, owner, at_sea = party.owner, world.owner(target), world.is_sea(target)
    if not without_spies(world, party).squads:
        return "free"
    betrayed = betrayed_by(world, player, target) if hostile and (seen or not at_sea) else []
    present = fighters_in(world, target) if seen else []
    foes = [other for other in present if other in betrayed or are_foes(world, player, other)]
    if at_sea or owner == player:
        return "battle" if foes else "free"
    if not betrayed and (treaty := treaty_between(world, player, owner)):
        if treaty.kind == "truce":
            return "ask"
        # Guests keep their host's peace, unless a battle is on already.
        return "battle" if foes and target in world.state.clashes else "free"
    return "battle" if foes else "capture" if seen else "unknown"


def left_behind(world: Realms, origin: int, party: Force) -> list[Force]:
    """The owner's other troops there."""
    own = [force for force in world.forces(origin) if force.owner == party.owner]
    rest = [f.but(squads=divided(f.squads, party.tally)[1]) for f in own if f.id == party.id]
    return [
        f
        for f in (*(() if party.listing else rest), *(f for f in own if f.id != party.id))
        if f.squads
    ]


def passengers_of(world: Realms, origin: int, party: Force) -> list[Force]:
    """Those who go along with a party: all who are aboard, if it takes the last ships."""
    if not (world.is_sea(origin) and has_ships(world, party)):
        return []
    rest = left_behind(world, origin, party)
    return [] if any(has_ships(world, force) for force in rest) else rest


def why_not_step(world: Realms, party: Force, start: int, origin: int, target: int) -> str:
    """Why coasts or ships forbid a step of a march that began at `start`."""
    from_sea, to_sea = world.is_sea(origin), world.is_sea(target)
    if not has_ships(world, party):
        if to_sea and from_sea:
            return _("Without ships, units cannot cross the sea. Move the ships that carry them.")
        own = [force for force in world.forces(target) if force.owner == party.owner]
        if to_sea and free_berths(world, [*own, party]) < 0:
            return _("Land units go to sea only on their ruler's ships, with a berth for each.")
        return ""
    if not (from_sea or to_sea):
        return _("Ships cannot go overland.")
    aboard = passengers_of(world, start, party)
    if free_berths(world, [party, *aboard]) < 0:
        return _("These ships have too few berths for the units that would sail with them.")
    if (
        world.is_sea(start)
        and not aboard
        and free_berths(world, left_behind(world, start, party)) < 0
    ):
        return _("The ships that stay behind could not carry the units that stay with them.")
    return ""


def _opens_a_front(world: Realms, party: Force, target: int) -> bool:
    """Whether taking it from an ally would set another army fighting in that ally's land."""
    return any(
        other == wronged or are_foes(world, party.owner, other)
        for wronged in betrayed_by(world, party.owner, target)
        for id in world.lands(wronged)
        for army in world.forces(id)
        if army.owner == party.owner and army.id not in (0, party.id) and can_fight(world, id, army)
        for other in fighters_in(world, id)
    )


def why_not_enter(world: Realms, party: Force, start: int, target: int, entry: Entry) -> str:
    if world.state.phase != FIRST_MOVE:
        if entry == "battle":
            return _("In the second move phase, no move may lead to a battle.")
        if entry in ("capture", "unknown") and _opens_a_front(world, party, target):
            return _(
                "In the second move phase, no move may lead to a battle. "
                "With the treaty broken, your army in the ally's land would have to fight."
            )
    if entry in ("battle", "capture", "unknown") and not can_fight(world, target, party):
        return _("These units cannot fight there, so they may not enter.")
    if entry != "free" and is_engaged(world, start, party.owner) and can_fight(world, start, party):
        return _("Units leave a battle only for a province that they may enter in peace.")
    return ""


def invaders(world: Realms, province: int, force: Force) -> Counter[str]:
    """The single units that invaded the province in this round's first move, and must stay."""
    return +Counter({u: used(world, force.owner, INVADED, province, u) for u in force.tally})


def fresh_units(world: Realms, province: int, force: Force) -> Counter[str]:
    """The units of the force that may still move in this phase."""
    units = force.tally
    if force.duty != "loose":
        return units if steps_left(world, force) > 0 else Counter()
    units -= Counter({unit: used(world, force.owner, province, unit) for unit in units})
    if world.state.phase != FIRST_MOVE:
        units -= invaders(world, province, force)
    if is_pinned(world, province, force):
        units -= without_spies(world, force).tally
    return units


def steps_left(world: Realms, party: Force) -> int:
    return mobility(world, party) - (used(world, party.owner, "army", party.id) if party.id else 0)


def parties_of(world: Realms, province: int, force: Force, units: Tally | None) -> list[Force]:
    """The chosen units. Unchosen: all that can move, those without ships, or ships alone."""
    fresh = fresh_units(world, province, force)
    if force.listing:
        return [force]
    if units is not None and force.duty == "loose":
        if not any(units.values()):
            raise Refusal(_("Choose at least one unit."))
        if Counter(units) - fresh:
            raise Refusal(
                _("A single unit moves once in each move phase, and only from where it is.")
            )
        return [force.but(squads=divided(force.squads, units)[0])]
    ships = Counter({unit: count for unit, count in fresh.items() if is_ship(world, unit)})
    choices = [fresh, *([fresh - ships] if ships else []), *([] if force.id else [ships])]
    return [force.but(squads=divided(force.squads, choice)[0]) for choice in choices if choice]


def _sight(world: Realms, party: Force, target: int) -> bool:
    owner = party.owner
    return owner is not None and (world.owner(target) == owner or sees(world, owner, target))


def _explore(
    world: Realms, start: int, party: Force, hostile: bool
) -> tuple[dict[int, MarchRoute], dict[int, str]]:
    """Routes, and why the provinces at their edge are barred. Only a free entry leads further."""
    routes: dict[int, MarchRoute] = {}
    barred: dict[int, str] = {}
    paths: dict[int, tuple[int, ...]] = {start: (start,)}

    def onward(here: int) -> Iterator[int]:
        for target in sorted(id for id in world.map.neighbours(here) if id not in paths):
            if reason := why_not_step(world, party, start, here, target):
                barred.setdefault(target, reason)
                continue
            paths[target] = (*paths[here], target)
            seen = here == start or _sight(world, party, target)
            entry = entry_into(world, party, target, hostile, seen=seen)
            if reason := why_not_enter(world, party, start, target, entry):
                barred[target] = reason
            else:
                routes[target] = MarchRoute(party, paths[target], entry)
            peaceful = entry_into(world, party, target, False, seen=seen) if hostile else entry
            boards = world.is_sea(target) and not has_ships(world, party)
            if peaceful == "free" and not boards:
                yield target

    leaving_battle = is_engaged(world, start, party.owner)
    count_steps([start], onward, most=1 if leaving_battle else steps_left(world, party))
    return routes, barred


def routes_of(
    world: Realms, start: int, parties: Sequence[Force], hostile: bool
) -> dict[int, MarchRoute]:
    routes: dict[int, MarchRoute] = {}
    for party in reversed(parties):
        routes |= _explore(world, start, party, hostile)[0]
    return routes


def why_no_route(world: Realms, start: int, party: Force, target: int, hostile: bool) -> str:
    if target == start:
        return _("They are there already.")
    if reason := _explore(world, start, party, hostile)[1].get(target):
        return reason
    steps = steps_left(world, party)
    if party.duty == "loose":
        message = ngettext(
            "Too far: a single unit moves {steps} province.",
            "Too far: a single unit moves {steps} provinces.",
            steps,
        )
    else:
        message = ngettext(
            "Out of reach: the army has {steps} step left, and foreign land ends a march.",
            "Out of reach: the army has {steps} steps left, and foreign land ends a march.",
            steps,
        )
    return message.format(steps=format_number(steps))


def refuges(world: Realms, province: int, party: Force) -> list[int]:
    """The neighbours that it may retreat to, its own land first."""
    found = [
        target
        for target in sorted(world.map.neighbours(province))
        if not why_not_step(world, party, province, province, target)
        and entry_into(world, party, target, False) == "free"
        and target not in world.state.clashes
    ]
    return sorted(found, key=lambda target: world.owner(target) != party.owner)
