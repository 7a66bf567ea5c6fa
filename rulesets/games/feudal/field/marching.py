"""The actions of the movement phase."""

from math import dist

from rulesets.games.feudal.field.actions import Join, Leave, Load, Manoeuvre, Move, Teleport, Unload
from rulesets.games.feudal.field.combat import CARRIED
from rulesets.games.feudal.field.deployment import enter, why_not_enter, why_not_in_zone
from rulesets.games.feudal.field.geometry import SLACK, Point, gap
from rulesets.games.feudal.field.movement import (
    RUNNERS_STOP,
    approach,
    free_place,
    is_pinned,
    manoeuvre_of,
    may_engage,
    reach,
    touches_enemy,
    wading_on,
    why_not_go,
    why_not_stand,
)
from rulesets.games.feudal.field.state import GROUND, Block, Boosted, Field
from rulesets.games.feudal.field.strikes import NO_MANA, range_of, why_no_target
from rulesets.games.feudal.troops import Spell, boost_values
from rulesets.language import N_

BARRED = N_("The way to them is barred.")
_MOVED = N_("It has moved in this turn.")
_IN_MELEE = N_("It is in melee.")
_NOT_NEAR = N_("They are not near enough to each other.")
_GOES_ALONG = N_("It goes wherever its squad or vehicle goes.")
_NO_ROOM = N_("There is no room for it here.")
_MOVES = {
    "creep": (N_("{squad}: crept {far}"), N_("{squad}: crept {far} ({terrain})")),
    "walk": (N_("{squad}: walked {far}"), N_("{squad}: walked {far} ({terrain})")),
    "run": (N_("{squad}: ran {far}"), N_("{squad}: ran {far} ({terrain})")),
}


def why_not_set_off(field: Field, block: Block, pace: str) -> str | None:
    """Why the squad cannot move at this pace, wherever to."""
    if pace not in field.plan.paces:
        return N_("There is no such pace.")
    if block.inside is not None:
        return _GOES_ALONG
    if "moved" in block.done:
        return _MOVED
    if is_pinned(field, block):
        return _IN_MELEE
    if manoeuvre_of(field, block) and not may_engage(field, block, pace):
        return N_("Runners carry out no manoeuvres.")
    return None


def why_not_move(field: Field, action: Move) -> str | None:
    block = field.squads[action.squad]
    if cause := why_not_set_off(field, block, action.pace):
        return cause
    if action.target is not None:
        if cause := why_no_target(block, field.squads[action.target]):
            return cause
        if not may_engage(field, block, action.pace):
            return RUNNERS_STOP
    if not field.has_positions:
        return why_not_enter(field, block, action.terrain)
    if action.to is None and action.target is not None:
        if destination(field, action):
            return None
        is_near = gap(block, field.squads[action.target]) <= reach(field, block, action.pace)
        return BARRED if is_near else N_("It cannot reach them at this pace.")
    return why_not_go(field, block, action.pace, action.to or block.place)


def destination(field: Field, action: Move) -> Point | None:
    block = field.squads[action.squad]
    if action.to is None and action.target is not None:
        return approach(field, block, action.pace, field.squads[action.target])
    return action.to or block.place


def move(field: Field, action: Move) -> None:
    block = field.squads[action.squad]
    start, waded = block.place, field.terrain_of(block).wading
    if field.has_positions:
        field.put(block, destination(field, action) or start)
    else:
        enter(field, block, action.terrain)
        field.engage(block, [] if action.target is None else [field.squads[action.target]])
    ran = not waded and not field.plan.paces[action.pace].attacks
    block.pace = "walk" if waded or field.terrain_of(block).wading else action.pace
    block.done |= {"moved", *["ran"] * ran}
    if block.foes and not block.was_engaged:
        block.done |= {"charged"}
    field.carry_along(block)
    if field.rolls.lines is not None:
        _tell_move(field, block, round(dist(start, block.place)))


def _tell_move(field: Field, block: Block, far: int) -> None:
    names = {"squad": block.title, "pace": str(field.plan.paces[block.pace].name), "far": far}
    names["terrain"] = str(field.terrain_of(block).name)
    if block.foes:
        message = N_("{squad}: charged {target}")
        names["target"] = field.foes_of(block)[0].title
    elif not field.has_positions:
        message = N_("{squad}: {pace}, {terrain}")
    else:
        in_the_open, in_terrain = _MOVES[block.pace]
        message = in_the_open if block.piece == GROUND else in_terrain
    field.rolls.tell(block.role, message, **names)


def wade_on(field: Field) -> None:
    """Moves the active squads that would otherwise stand still in a swamp."""
    for block in field.standing(field.active) if field.has_positions else ():
        is_idle = not block.foes and "moved" not in block.done
        if is_idle and field.terrain_of(block).wading and (to := wading_on(field, block)):
            move(field, Move(block.id, "walk", to))


def why_not_manoeuvre(field: Field, action: Manoeuvre) -> str | None:
    block, manoeuvre = field.squads[action.squad], field.rules.manoeuvres.get(action.manoeuvre)
    if manoeuvre is None:
        return N_("There is no such manoeuvre.")
    if block.troop.own_kk < manoeuvre.needs:
        return N_("Its average KK is too low.")
    if block.inside is not None:
        return _GOES_ALONG
    if manoeuvre_of(field, block):
        return N_("It has a manoeuvre for this turn.")
    if manoeuvre.leaves_melee and not block.foes:
        return N_("It is not in melee.")
    if manoeuvre.further > 0 and field.terrain_of(block).wading:
        return N_("Nobody can speed up in a swamp.")
    if manoeuvre.further > 0 and is_pinned(field, block) and not manoeuvre.leaves_melee:
        return _IN_MELEE
    return _MOVED if "moved" in block.done else None


def manoeuvre(field: Field, action: Manoeuvre) -> None:
    block, ordered = field.squads[action.squad], field.rules.manoeuvres[action.manoeuvre]
    boost = Boosted("manoeuvre", action.manoeuvre, boost_values(ordered.boost))
    block.set_boosts(*block.boosts, boost)
    field.rolls.tell(block.role, N_("{squad}: {deed}"), squad=block.title, deed=ordered.name)


def _why_not_board(field: Field, block: Block, host: Block) -> str | None:
    if host is block or host.role != block.role or not host.models or host.inside is not None:
        return N_("Choose another squad of its side that is on the table.")
    if block.inside is not None:
        return _GOES_ALONG
    if field.phase == "deployment":
        return None
    if block.foes:
        return _IN_MELEE
    if "moved" in block.done:
        return _MOVED
    return _NOT_NEAR if field.distance(block, host) > field.rules.armies.nearby else None


def why_not_join(field: Field, action: Join) -> str | None:
    block, host = field.squads[action.squad], field.squads[action.host]
    if not block.troop.hero or block.count != 1:
        return N_("Only a single hero can join a squad.")
    if host.count == 1 or host.troop.speed or host.troop.vehicle:
        return N_("A hero can only join a squad of several fighters.")
    if host.troop.mounted and not block.troop.mounted:
        return N_("A hero on foot cannot keep up with riders.")
    if block.troop.mounted and not host.troop.mounted:
        return N_("A mounted hero can only join riders.")
    return _why_not_board(field, block, host)


def why_not_load(field: Field, action: Load) -> str | None:
    block, vehicle = field.squads[action.squad], field.squads[action.vehicle]
    if not vehicle.troop.vehicle:
        return N_("That is no vehicle.")
    if block.troop.mounted or block.troop.speed:
        return N_("Only foot can ride in a vehicle.")
    aboard = sum(_heads(field, each) for each in (block, *field.within(vehicle)))
    if aboard > vehicle.models * vehicle.troop.carries:
        return N_("The vehicle has too little room.")
    return _IN_MELEE if vehicle.foes else _why_not_board(field, block, vehicle)


def _heads(field: Field, block: Block) -> int:
    return block.models + sum(hero.models for hero in field.within(block))


def board(field: Field, action: Join | Load) -> None:
    block = field.squads[action.squad]
    host = field.squads[action.host if isinstance(action, Join) else action.vehicle]
    block.inside = host.id
    block.done |= {"moved"}
    field.carry_along(host)
    message = N_("{squad}: boarded {host}") if host.troop.vehicle else N_("{squad}: joined {host}")
    field.rolls.tell(block.role, message, squad=block.title, host=host.title)


def _exit(field: Field, block: Block, to: Point | None) -> Point | None:
    host = field.body(block)
    within = field.rules.armies.nearby + (max(host.width, host.depth) + block.width) / 2
    place = to or free_place(field, block, host.place, within)
    if place and not to and field.phase == "deployment":
        spots = ((host.x + sign * step, host.y) for step in range(int(within)) for sign in (1, -1))
        first, last = field.plan.zones[block.role]
        y = min(max(host.y, first + block.depth / 2), last - block.depth / 2)
        place = next(((x, y) for x, _y in spots if not why_not_stand(field, block, (x, y))), place)
    return place


def why_not_alight(field: Field, action: Leave | Unload) -> str | None:
    block, is_unloading = field.squads[action.squad], isinstance(action, Unload)
    if block.inside is None or field.squads[block.inside].troop.vehicle != is_unloading:
        return N_("It is in no vehicle.") if is_unloading else N_("It has joined no squad.")
    host = field.squads[block.inside]
    if host.inside is not None:
        return _GOES_ALONG
    if field.phase != "deployment":
        if is_unloading and field.terrain_of(host).wading:
            return N_("Nobody may be unloaded in a swamp.")
        if is_pinned(field, host) and not is_unloading:
            return _IN_MELEE
        if "moved" in block.done or ("moved" in host.done and not is_unloading):
            return _MOVED
    if not field.has_positions:
        return None
    if (to := _exit(field, block, action.to)) is None:
        return _NO_ROOM
    if field.phase == "deployment":
        return why_not_in_zone(field, block, to[1]) or why_not_stand(field, block, to)
    if gap(block, host, to) > field.rules.armies.nearby + SLACK:
        return _NOT_NEAR if action.to else _NO_ROOM
    return _why_not_arrive(field, block, to)


def _why_not_arrive(field: Field, block: Block, to: Point) -> str | None:
    if touches_enemy(field, block, to):
        return N_("It cannot be set down in a melee.")
    return why_not_stand(field, block, to)


def alight(field: Field, action: Leave | Unload) -> None:
    """Sets a squad down. A hero may still move; whoever leaves a vehicle has walked, or run."""
    block = field.squads[action.squad]
    host, to = field.body(block), field.has_positions and _exit(field, block, action.to)
    block.inside = None
    if to:
        field.put(block, to)
    if field.phase == "deployment":
        block.done = frozenset()
    elif host.troop.vehicle:
        block.pace = "run" if "ran" in host.done else "walk"
        block.done |= {"moved", *host.done & {"ran"}}
    if field.terrain_of(block).wading:
        block.pace = "walk"
    field.carry_along(block)
    field.rolls.tell(block.role, N_("{squad}: left {host}"), squad=block.title, host=host.title)


def teleport_spell(block: Block) -> Spell | None:
    return next((spell for spell in block.troop.spells if spell.kind == "teleport"), None)


def why_not_lift(field: Field, block: Block, passenger: Block) -> str | None:
    """Why the squad cannot teleport this one, wherever to."""
    if (spell := teleport_spell(block)) is None:
        return N_("It knows no such spell.")
    if field.is_carried(block):
        return CARRIED
    if "teleported" in block.done:
        return N_("It has cast a spell in this phase.")
    if block.mana < spell.mana:
        return NO_MANA
    if passenger.role != block.role or not passenger.models or passenger.inside is not None:
        return N_("Choose another squad of its side that is on the table.")
    if "moved" in passenger.done or "moved" in field.body(block).done:
        return _MOVED
    if field.distance(block, passenger) > field.rules.armies.nearby:
        return _NOT_NEAR
    heads = sum(_heads(field, each) for each in field.within(passenger)) + passenger.models
    if heads > block.models * max(spell.carries, 1):
        return N_("The spell cannot carry so many.")
    return None


def why_not_teleport(field: Field, action: Teleport) -> str | None:
    block, passenger = field.squads[action.squad], field.squads[action.passenger]
    if (cause := why_not_lift(field, block, passenger)) or not (spell := teleport_spell(block)):
        return cause
    if not field.has_positions:
        return why_not_enter(field, passenger, action.terrain)
    if action.to is None:
        return N_("Choose a place.")
    if not dist(passenger.place, action.to) <= range_of(field, spell) + SLACK:
        return N_("That is out of range.")
    return _why_not_arrive(field, passenger, action.to)


def teleport(field: Field, action: Teleport) -> None:
    """On a G test the passenger arrives, and counts as running."""
    block, passenger = field.squads[action.squad], field.squads[action.passenger]
    spell = teleport_spell(block)
    assert spell is not None
    block.spent_mana += spell.mana
    block.done |= {"teleported"}
    message = N_("{squad} → {target}: {deed} needs {value} or less")
    names = {"squad": block.title, "target": passenger.title, "deed": spell.name}
    if not field.rolls.test(block.role, message, block.values.g, 1, **names):
        return
    if field.has_positions and action.to:
        field.put(passenger, action.to)
    else:
        enter(field, passenger, action.terrain)
        field.engage(passenger, [])
    passenger.pace = "walk" if field.terrain_of(passenger).wading else "run"
    passenger.done |= {"moved", "ran"}
    field.carry_along(passenger)
