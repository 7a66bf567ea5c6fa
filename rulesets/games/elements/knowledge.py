"""What a player knows: their own land and troops, their allies' land, and old reports."""

from collections.abc import Iterator, Mapping, Sequence

from rulesets.atlas.model.map import FieldValue
from rulesets.atlas.model.register import Register
from rulesets.campaign.model.state import Force, Player, Seat, Squads
from rulesets.games.elements.arrivals import sides_of
from rulesets.games.elements.scouting import visits_to, yields_found
from rulesets.games.elements.state import (
    LEADER,
    Elements,
    ElementsState,
    ScoutReport,
    holds_ground,
    leader_name,
    welcomes,
)


def reports_of(world: Elements, player: Player) -> dict[int, ScoutReport]:
    return {id: each[player] for id, each in world.state.reports.items() if player in each}


def _battles(world: Elements, player: Player) -> list[int]:
    return [
        id
        for id in world.state.clashes
        if any(f.owner == player for side in sides_of(world, id) for f in side)
    ]


def _allied_leaders(world: Elements, player: Player) -> list[int]:
    return [
        id for id in world.state.leaders if leader_name(world, id) and welcomes(world, id, player)
    ]


def in_sight(world: Elements, player: Player) -> set[int]:
    return {*world.lands(player), *reports_of(world, player), *_battles(world, player)}


def _as_met(strangers: Sequence[Force]) -> list[Force]:
    """Strangers' forces as they look from close by, which does not tell who is about to march."""
    standing: dict[Player | None, Squads] = {}
    for force in filter(holds_ground, strangers):
        standing[force.owner] = (*standing.get(force.owner, ()), *force.squads)
    attackers = (force for force in strangers if force.duty == "attacking")
    return [
        *(Force(owner=owner).but(squads=squads) for owner, squads in standing.items()),
        *(f.but(id=n, road=None, apart=False, hostile=False) for n, f in enumerate(attackers, 1)),
    ]


def _known_forces(
    world: Elements, player: Player, reports: Mapping[int, ScoutReport], live: set[int]
) -> Iterator[tuple[int, tuple[Force, ...]]]:
    posts = {id for id, force in world.all_forces() if force.owner == player}
    for id in posts | live | reports.keys():
        forces = sorted(world.forces(id), key=lambda force: (force.owner or 0, force.id))
        known = [force for force in forces if force.owner == player]
        if id in live:
            known += _as_met([force for force in forces if force.owner != player])
        elif (report := reports.get(id)) and report.presence:
            owner = None if report.owner == player else report.owner
            sighting = Force(owner=owner, seen=report.round, headcount=report.headcount)
            known.append(sighting.but(squads=report.troops or ()))
        if known:
            yield id, tuple(known)


def known_state(world: Elements, player: Player) -> ElementsState:
    state, reports, battles = world.state, reports_of(world, player), _battles(world, player)
    allies = {other for other, own in state.attitudes.items() if own.get(player) == "allied"}
    friends, leaders = {player, *allies}, _allied_leaders(world, player)
    owners = {
        id: r.owner for id, r in reports.items() if r.owner is not None and r.owner not in friends
    }
    for id in (*leaders, *battles):
        owners.pop(id, None)
    owners |= {id: o for id, o in state.owners.items() if o in friends or id in battles}
    live = {*world.lands(player), *battles}
    involved = state.waiting[:1] == (player,) or battles
    return ElementsState().but(
        # How far another player's turn has got would tell of their battles and events.
        phase=state.phase if involved else "orders",
        waiting=state.waiting,
        rotates=state.rotates,
        seats={
            other: seat if other == player else Seat(retired=seat.retired)
            for other, seat in state.seats.items()
        },
        owners=Register(owners),
        forces=Register(dict(_known_forces(world, player, reports, live))),
        clashes=Register({id: state.clashes[id].without_fight() for id in battles}),
        characters={player: state.characters.get(player, {})},
        attitudes={player: state.attitudes.get(player, {})}
        | {a: {player: "allied"} for a in allies},
        leaders=Register({id: {player: "allied"} for id in leaders}),
        reports=Register({id: {player: report} for id, report in reports.items()}),
        scouts={p: target for p, target in state.scouts.items() if p == player},
        spells={p: spell for p, spell in state.spells.items() if p == player},
        standing_spells={p: each for p, each in state.standing_spells.items() if p == player},
    )


def known_fields(world: Elements, player: Player) -> dict[int, Mapping[str, FieldValue]]:
    fields: dict[int, Mapping[str, FieldValue]] = {
        id: {**report.yields, **({LEADER: report.leader} if report.leader else {})}
        for id, report in reports_of(world, player).items()
    }
    for id in world.lands(player):
        fields[id] = yields_found(world, id, visits_to(world, id, player))
    for id in _allied_leaders(world, player):
        fields[id] = {**fields.get(id, {}), LEADER: leader_name(world, id)}
    return fields
