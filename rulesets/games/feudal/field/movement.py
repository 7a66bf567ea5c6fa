"""How far a squad gets, and where it may stand.

Functions named `why_…` give a message that is not yet translated, or `None` if nothing is wrong.
"""

from collections.abc import Iterator
from itertools import count, pairwise
from math import cos, dist, inf, sin, tau

from rulesets.games.feudal.field.geometry import (
    CONTACT,
    SLACK,
    Point,
    collision,
    gap,
    heading_to,
    overlaps,
    rounded,
)
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.house_rules import Manoeuvre
from rulesets.games.feudal.rules import Speeds
from rulesets.games.feudal.troops import OWN_SPEED
from rulesets.language import N_

#: The room that is left between blocks that touch.
_TOUCH = 0.1
NO_RIDERS = N_("Riders and vehicles cannot enter this terrain.")
_NO_WAY = N_("The way leads through terrain that riders and vehicles cannot enter.")
RUNNERS_STOP = N_("Runners may only defend, so they must stop short of the enemy.")


def manoeuvre_of(field: Field, block: Block) -> Manoeuvre | None:
    for boost in block.boosts:
        if boost.kind == "manoeuvre":
            return field.rules.manoeuvres[boost.id]
    return None


def _speed(block: Block, speeds: Speeds) -> int:
    return speeds.mounted if block.troop.mounted else speeds.foot


def reach(field: Field, block: Block, pace: str) -> float:
    """How far the squad may move at this pace. In a swamp it moves exactly so far."""
    if wading := field.terrain_of(block).wading:
        return _speed(block, wading)
    own, manoeuvre = block.troop.speed, block.boosts and manoeuvre_of(field, block)
    far = own * OWN_SPEED[pace] if own else _speed(block, field.plan.paces[pace])
    return max(far + manoeuvre.further, 0) if manoeuvre else far


def overruns(field: Field, block: Block, life: int) -> bool:
    """Whether enemies with so little life can neither hold the squad nor bar its way."""
    return block.life >= field.rules.armies.overrun * life


def is_pinned(field: Field, block: Block) -> bool:
    if not (foes := field.foes_of(block)):
        return False
    manoeuvre = manoeuvre_of(field, block)
    is_free = manoeuvre is not None and manoeuvre.leaves_melee
    return not is_free and not overruns(field, field.body(block), sum(foe.life for foe in foes))


def may_engage(field: Field, block: Block, pace: str) -> bool:
    return field.plan.paces["walk" if field.terrain_of(block).wading else pace].attacks


def _others(field: Field, block: Block) -> list[Block]:
    return [b for b in field.squads if b.models and b.inside is None and b is not block]


def _near(others: list[Block], block: Block, at: Point, far: float) -> list[Block]:
    """Those that may be within `far` of the squad if it stood there. It only saves time."""
    (x, y), across, along = at, block.width / 2 + far, block.depth / 2 + far
    return [
        other
        for other in others
        if abs(other.x - x) - other.width / 2 <= across
        and abs(other.y - y) - other.depth / 2 <= along
    ]


def _along(others: list[Block], block: Block, heading: Point, far: float) -> list[Block]:
    """Those that the squad may come near on a straight way."""
    middle = block.x + heading[0] * far / 2, block.y + heading[1] * far / 2
    return _near(others, block, middle, far / 2 + 2 * CONTACT)


def _on_table(field: Field, block: Block, point: Point) -> Point:
    x = min(max(point[0], block.width / 2), field.plan.width - block.width / 2)
    return x, min(max(point[1], block.depth / 2), field.plan.depth - block.depth / 2)


def why_not_stand(field: Field, block: Block, at: Point) -> str | None:
    if not dist(at, _on_table(field, block, at)) <= SLACK:
        return N_("That is off the table.")
    near = _near(_others(field, block), block, at, 0)
    if near and any(overlaps(block, other, at) for other in near):
        return N_("Another squad stands there.")
    if block.troop.mounted and not field.terrain_in(field.piece_at(*at)).riders:
        return NO_RIDERS
    return None


def touches_enemy(field: Field, block: Block, at: Point) -> bool:
    near = _near(field.enemies(block), block, at, 2 * CONTACT)
    return bool(near) and any(gap(block, enemy, at) <= CONTACT for enemy in near)


def _clear_way(field: Field, block: Block, heading: Point, far: float) -> tuple[float, str | None]:
    """How much of a straight way the terrain and the enemy allow, and what ends it."""
    cause, borders = None, [0.0, far]
    for piece in field.pieces:
        borders += [at for at in piece.crossing(block.place, heading) or () if 0 < at < far]
    for start, end in pairwise(sorted(borders)) if len(borders) > 2 else ():
        middle = (start + end) / 2
        piece_at = field.piece_at(block.x + heading[0] * middle, block.y + heading[1] * middle)
        terrain = field.terrain_in(piece_at)
        if block.troop.mounted and not terrain.riders and start < far:
            far, cause = max(start - _TOUCH, 0), _NO_WAY
        elif terrain.wading and start + _speed(block, terrain.wading) < far:
            far, cause = start + _speed(block, terrain.wading), N_("The swamp slows it down.")
    for enemy in _along(field.enemies(block), block, heading, far):
        stretch = collision(block, heading, enemy, -SLACK)
        if stretch and 0 <= stretch[0] < far and not overruns(field, block, enemy.life):
            far, cause = max(stretch[0] - _TOUCH, 0), N_("An enemy bars the way.")
    return far, cause


def why_not_go(field: Field, block: Block, pace: str, to: Point) -> str | None:
    """Why a squad that is free to move cannot go straight there."""
    heading, far = heading_to(block.place, to)
    most = reach(field, block, pace)
    if not far <= most + SLACK:
        return N_("That is too far at this pace.")
    if cause := why_not_stand(field, block, to):
        return cause
    clear, cause = _clear_way(field, block, heading, far)
    if clear < far - SLACK:
        return cause
    if touches_enemy(field, block, to):
        return None if may_engage(field, block, pace) else RUNNERS_STOP
    if field.terrain_of(block).wading and far < most - SLACK:
        return N_("Nobody may stop or slow down in a swamp.")
    return None


def furthest(field: Field, block: Block, pace: str, toward: Point) -> Point | None:
    """The last place on the straight way `toward` a point where the squad may end its move."""
    heading, far = heading_to(block.place, _on_table(field, block, toward))
    most = reach(field, block, pace)
    if far < SLACK:
        return None
    far = most if field.terrain_of(block).wading else min(far, most)
    far, _cause = _clear_way(field, block, heading, far)
    keep_off = _TOUCH / 2 if may_engage(field, block, pace) else CONTACT + _TOUCH
    taken = (
        collision(block, heading, other, _TOUCH / 2 if other.role == block.role else keep_off)
        for other in _along(_others(field, block), block, heading, far)
    )
    for start, end in sorted(filter(None, taken), key=lambda stretch: -stretch[1]):
        if start < far < end:
            far = start
    to = rounded((block.x + heading[0] * far, block.y + heading[1] * far))
    return to if far > SLACK and why_not_go(field, block, pace, to) is None else None


def places_against(
    field: Field, block: Block, target: Block, within: float = inf
) -> Iterator[Point]:
    """The places from which the squad would touch the target, nearest first. Some may be barred."""
    size = max(block.width, block.depth)
    around = _near(_others(field, block), target, target.place, size)
    near = [
        other
        for other in _near(around, block, block.place, within + CONTACT)
        if other is not target and gap(other, target) < size
    ]
    across, along = (block.width + target.width) / 2, (block.depth + target.depth) / 2
    flush_x, flush_y = abs(block.width - target.width) / 2, abs(block.depth - target.depth) / 2
    xs = [min(max(block.x, target.x - room), target.x + room) for room in (flush_x, across)]
    ys = [min(max(block.y, target.y - room), target.y + room) for room in (flush_y, along)]
    for sign in (1, -1):
        xs += [other.x + sign * ((block.width + other.width) / 2 + _TOUCH) for other in near]
        ys += [other.y + sign * ((block.depth + other.depth) / 2 + _TOUCH) for other in near]
    places = []
    for sign in (1, -1):
        x, y = target.x + sign * (across + _TOUCH), target.y + sign * (along + _TOUCH)
        places += [(each, y) for each in xs if abs(each - target.x) <= across + SLACK]
        places += [(x, each) for each in ys if abs(each - target.y) <= along + SLACK]
    start = block.place
    ways = ((dist(start, place), place) for place in set(places))
    for _far, place in sorted(way for way in ways if way[0] <= within + SLACK):
        for other in near:
            if overlaps(block, other, place):
                break
        else:
            yield rounded(place)


def approach(field: Field, block: Block, pace: str, target: Block) -> Point | None:
    """Where a charge at the target ends. `None` if the squad cannot get there at this pace."""
    most = reach(field, block, pace)
    if gap(block, target) > most + CONTACT or not may_engage(field, block, pace):
        return None
    for place in places_against(field, block, target, most):
        if why_not_go(field, block, pace, place) is None:
            return place
    last = furthest(field, block, pace, target.place)
    return last if last and gap(block, target, last) <= CONTACT else None


def _around(centre: Point, widest: float) -> Iterator[Point]:
    yield centre
    for ring in count(1):
        if (radius := ring * (1 + ring / 20)) > widest:
            return
        for step in range(steps := min(8 * ring, 32)):
            angle = tau * step / steps
            yield centre[0] + radius * sin(angle), centre[1] + radius * cos(angle)


def free_place(field: Field, block: Block, near: Point, within: float = inf) -> Point | None:
    """The nearest place where the squad can stand without touching an enemy."""
    for point in _around(near, min(within, field.plan.width + field.plan.depth)):
        place = rounded(point)
        if not (why_not_stand(field, block, place) or touches_enemy(field, block, place)):
            return place
    return None


def wading_on(field: Field, block: Block) -> Point | None:
    """Where a squad in a swamp goes without an order: as nearly toward the enemy as it can."""
    nearest = min(field.enemies(block), key=lambda enemy: gap(block, enemy), default=None)
    if nearest is None:
        return None
    (x, y), _far = heading_to(block.place, nearest.place)
    for turn in sorted(range(-7, 9), key=abs):
        sine, cosine = sin(turn * tau / 16), cos(turn * tau / 16)
        toward = block.x + x * cosine - y * sine, block.y + x * sine + y * cosine
        if place := furthest(field, block, "walk", toward):
            return place
    return None


def close_in(field: Field, block: Block, enemies: list[Block]) -> None:
    """Puts a squad against the nearest of these enemies that has room, however far that is."""
    for enemy in sorted(enemies, key=lambda enemy: gap(block, enemy)):
        for place in places_against(field, block, enemy):
            if why_not_stand(field, block, place) is None:
                field.put(block, place)
                return
