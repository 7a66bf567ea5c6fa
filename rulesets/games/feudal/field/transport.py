"""Heroes who join and leave squads, loading and unloading, and teleporting."""

from math import dist

from rulesets.games.feudal.field.actions import Join, Leave, Load, Teleport, Unload
from rulesets.games.feudal.field.combat import CARRIED
from rulesets.games.feudal.field.deployment import enter, why_not_enter, why_not_in_zone
from rulesets.games.feudal.field.geometry import SLACK, Point, gap
from rulesets.games.feudal.field.marching import GOES_ALONG, IN_MELEE, MOVED
from rulesets.games.feudal.field.movement import (
    free_place,
    is_pinned,
    touches_enemy,
    why_not_stand,
)
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.strikes import NO_MANA, range_of
from rulesets.games.feudal.troops import Spell
from rulesets.language import N_

_NOT_NEAR = N_("They are not near enough to each other.")
_NO_ROOM = N_("There is no room for it here.")


def _why_not_board(field: Field, block: Block, host: Block) -> str | None:
    if host is block or host.role != block.role or not host.models or host.inside is not None:
        return N_("Choose another squad of its side that is on the table.")
    if block.inside is not None:
        return GOES_ALONG
    if field.phase == "deployment":
        return None
    if block.foes:
        return IN_MELEE
    if "moved" in block.done:
        return MOVED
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
    return IN_MELEE if vehicle.foes else _why_not_board(field, block, vehicle)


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
        return GOES_ALONG
    if field.phase != "deployment":
        if is_unloading and field.terrain_of(host).wading:
            return N_("Nobody may be unloaded in a swamp.")
        if is_pinned(field, host) and not is_unloading:
            return IN_MELEE
        if "moved" in block.done or ("moved" in host.done and not is_unloading):
            return MOVED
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
        return MOVED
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
