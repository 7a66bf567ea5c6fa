"""Moves, charges and manoeuvres."""

from math import dist

from rulesets.games.feudal.field.actions import Manoeuvre, Move
from rulesets.games.feudal.field.deployment import enter, why_not_enter
from rulesets.games.feudal.field.geometry import Point, gap
from rulesets.games.feudal.field.movement import (
    RUNNERS_STOP,
    approach,
    is_pinned,
    manoeuvre_of,
    may_engage,
    reach,
    wading_on,
    why_not_go,
)
from rulesets.games.feudal.field.state import GROUND, Block, Boosted, Field
from rulesets.games.feudal.field.strikes import why_no_target
from rulesets.games.feudal.troops import boost_values
from rulesets.language import N_

BARRED = N_("The way to them is barred.")
MOVED = N_("It has moved in this turn.")
IN_MELEE = N_("It is in melee.")
GOES_ALONG = N_("It goes wherever its squad or vehicle goes.")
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
        return GOES_ALONG
    if "moved" in block.done:
        return MOVED
    if is_pinned(field, block):
        return IN_MELEE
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
        return GOES_ALONG
    if manoeuvre_of(field, block):
        return N_("It has a manoeuvre for this turn.")
    if manoeuvre.leaves_melee and not block.foes:
        return N_("It is not in melee.")
    if manoeuvre.further > 0 and field.terrain_of(block).wading:
        return N_("Nobody can speed up in a swamp.")
    if manoeuvre.further > 0 and is_pinned(field, block) and not manoeuvre.leaves_melee:
        return IN_MELEE
    return MOVED if "moved" in block.done else None


def manoeuvre(field: Field, action: Manoeuvre) -> None:
    block, ordered = field.squads[action.squad], field.rules.manoeuvres[action.manoeuvre]
    boost = Boosted("manoeuvre", action.manoeuvre, boost_values(ordered.boost))
    block.set_boosts(*block.boosts, boost)
    field.rolls.tell(block.role, N_("{squad}: {deed}"), squad=block.title, deed=ordered.name)
