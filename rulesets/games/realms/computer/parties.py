"""A ruler's troops in the portions that march, and the orders that send them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from rulesets.campaign.model.state import Force, squads_of
from rulesets.campaign.players.commander import Suggestion
from rulesets.games.realms import routes
from rulesets.games.realms.computer.might import Might, might_of, might_of_units, unit_mights
from rulesets.games.realms.computer.position import Position
from rulesets.games.realms.phases.marching import March, routes_from, why_stuck
from rulesets.games.realms.rules import abilities

#: Many single units of one kind are planned for in so many portions.
_MOST_PORTIONS = 6


@dataclass(frozen=True, eq=False)
class Party:
    start: int
    #: A whole army, or some of the single units there.
    force: Force
    might: Might
    #: The land that it can enter.
    reach: Mapping[int, routes.Entry] = field(default_factory=dict)


@dataclass(frozen=True)
class Move:
    party: Party
    target: int
    #: As in a `Suggestion`.
    why: str
    chance: float = 0


def parties_of(position: Position) -> list[Party]:
    """The troops that can fight and can still march."""
    world, parties = position.world, []
    known = abilities(world.ruleset)
    for start, force in position.own_forces:
        if why_stuck(world, start, force):
            continue
        if force.id:
            if (might := might_of(world, force)).power:
                parties.append(Party(start, force, might, _reach(position, start, force)))
            continue
        reach = None
        for unit, count in routes.fresh_units(world, start, force).items():
            if unit not in unit_mights(world) or known[unit].sways:
                continue
            size = -(-count // _MOST_PORTIONS)
            for first in range(0, count, size):
                units = {unit: min(size, count - first)}
                portion = force.but(squads=squads_of(units))
                reach = _reach(position, start, portion) if reach is None else reach
                parties.append(Party(start, portion, might_of_units(world, units), reach))
    return parties


def _reach(position: Position, start: int, party: Force) -> dict[int, routes.Entry]:
    world = position.world
    found = routes_from(world, party.key(start), None if party.id else party.tally, False)
    return {
        id: found[id].entry
        for id in sorted(found)
        if found[id].entry != "ask" and not world.is_sea(id)
    }


def as_orders(position: Position, moves: Iterable[Move]) -> Iterator[Suggestion]:
    """One order for all single units that go the same way.

    Whoever leaves a battle changes who else may, so that comes first, and once for each battle.
    """
    world, orders = position.world, dict[tuple[str, int], Suggestion]()
    left_by: dict[int, tuple[str, int]] = {}
    for move in sorted(moves, key=lambda move: move.party.start not in world.state.clashes):
        start, force, target = move.party.start, move.party.force, move.target
        way = force.key(start), target
        if start in world.state.clashes and left_by.setdefault(start, way) != way:
            continue
        if way in orders:
            earlier = orders[way].order
            assert isinstance(earlier, March)
            units = dict(Counter(earlier.units) + force.tally)
            orders[way] = replace(orders[way], order=earlier.but(units=units))
        else:
            chosen = None if force.id else force.tally
            order = March(player=position.player, force=way[0], target=target, units=chosen)
            orders[way] = Suggestion(order, move.why, target, world.owner(target), move.chance)
    return iter(orders.values())
