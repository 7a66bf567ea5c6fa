"""What a ruler knows.

Borders, rulers, production and the kinds of treaty are public. Troops are seen in and next to the
ruler's land and units. A spy is never seen, sees further, and reads its host's papers.
"""

from collections.abc import Iterable, Iterator

from rulesets.atlas.model.register import Register
from rulesets.campaign.model.state import ONLOOKER, Force, Player, Seat
from rulesets.campaign.parts.fog import ProvinceValues, open_fields
from rulesets.games.realms.rules import abilities
from rulesets.games.realms.state import Realms, RealmsState
from rulesets.games.realms.units import own_squads, without_spies
from rulesets.secrecy import open_squad


def _spying(world: Realms, province: int, player: Player) -> int:
    known = abilities(world.ruleset)
    squads = (s for f in world.forces(province) if f.owner == player for s in own_squads(f))
    return max((known[squad.unit].spies for squad in squads), default=0)


def _range_from(world: Realms, province: int, player: Player) -> int:
    """How far the player sees from there; -1 if they have no eyes there."""
    if any(force.owner == player for force in world.forces(province)):
        return max(1, _spying(world, province, player))
    return 1 if world.owner(province) == player else -1


def _rings(world: Realms, centres: Iterable[int], radius: int) -> Iterator[set[int]]:
    ring = set(centres)
    seen = set(ring)
    yield ring
    for _step in range(radius):
        ring = set().union(*map(world.map.neighbours, ring)) - seen
        seen |= ring
        yield ring


def sees(world: Realms, player: Player, province: int) -> bool:
    farthest = max([1, *(each.spies for each in abilities(world.ruleset).values())])
    return any(
        _range_from(world, id, player) >= distance
        for distance, ring in enumerate(_rings(world, [province], farthest))
        for id in ring
    )


def _posts(world: Realms, player: Player) -> set[int]:
    return {province for province, force in world.all_forces() if force.owner == player}


def _in_everyones_sight(world: Realms) -> set[int]:
    """What all rulers see from their land. What they see through units would tell of those."""
    sights = [set().union(*_rings(world, lands, 1)) for lands in world.realms().values()]
    return set.intersection(*sights) if sights else set()


def in_sight(world: Realms, player: Player) -> set[int]:
    if player == ONLOOKER:
        return _in_everyones_sight(world)
    by_range = {1: set(world.lands(player))}
    for province in _posts(world, player):
        by_range.setdefault(_range_from(world, province, player), set()).add(province)
    return {id for r, eyes in by_range.items() for ring in _rings(world, eyes, r) for id in ring}


def _as_seen(world: Realms, forces: Iterable[Force], player: Player) -> tuple[Force, ...]:
    """The forces as the player sees them. Strangers' ids are made anew, as they would tell more."""
    seen = []
    for force in sorted(forces, key=lambda force: (force.owner or 0, force.id)):
        if force.owner == player:
            seen.append(force)
        elif (force := without_spies(world, force)).squads:
            squads = tuple(open_squad(s, world.book.catalogue_of(force)) for s in force.squads)
            seen.append(force.but(id=len(seen) + 1 if force.id else 0, squads=squads))
    return tuple(seen)


def known_fields(world: Realms, _viewer: Player) -> ProvinceValues | None:
    return open_fields(world, public=("production",))


def known_state(world: Realms, player: Player) -> RealmsState:
    state, sight = world.state, in_sight(world, player)
    hosts = {world.owner(id) for id in sight if _spying(world, id, player)}
    forces = {id: seen for id in sight if (seen := _as_seen(world, world.forces(id), player))}
    return RealmsState().but(
        phase=state.phase,
        waiting=state.waiting,
        year=state.year,
        owners=state.owners,
        forces=Register(forces),
        clashes=Register({id: c.without_fight() for id, c in state.clashes.items() if id in sight}),
        seats={
            other: seat
            if other == player
            else Seat(
                people=seat.people, retired=seat.retired, stock=seat.stock if other in hosts else {}
            )
            for other, seat in state.seats.items()
        },
        treaties={
            key: treaty if {player, *hosts} & set(treaty.parties) else treaty.but(text="")
            for key, treaty in state.treaties.items()
        },
        lasting=tuple(
            e for e in state.lasting if world.owner(world.heir(e.province) or -1) == player
        ),
        used={key: n for key, n in state.used.items() if key.startswith(f"{player}/")},
    )
