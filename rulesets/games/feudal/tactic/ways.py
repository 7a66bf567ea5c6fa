"""Which pace a squad takes, and which way round what is in it."""

from collections.abc import Iterator
from math import ceil, copysign, cos, dist, radians, sin, sqrt

from rulesets.games.feudal.field.actions import Move
from rulesets.games.feudal.field.geometry import CONTACT, SLACK, Point, gap, heading_to, overlaps
from rulesets.games.feudal.field.movement import (
    furthest,
    places_against,
    reach,
    touches_enemy,
    why_not_stand,
)
from rulesets.games.feudal.field.state import GROUND, Block, Field
from rulesets.games.feudal.tactic.appraisal import shoots_flame
from rulesets.games.feudal.troops import PACES

#: The turns from the straight way that are tried, in degrees.
_DETOURS = tuple(radians(sign * angle) for angle in (35, 75) for sign in (1, -1))
_SIDEWAYS = radians(90), radians(-90)
_ELBOW_ROOM = 0.3
#: A move needs no detour if it makes good this share of what one could.
_GOOD_ENOUGH = 0.75
#: How much further a squad goes to find room against an enemy who is in melee.
_ROUND_THE_FLANK = 20


def turns_to(field: Field, block: Block, far: float, pace: str = "run") -> int:
    return max(ceil((far - SLACK) / max(reach(field, block, pace), SLACK)), 0)


def pace_for(field: Field, block: Block, far: float, fastest: str = "run") -> str:
    """The slowest pace that arrives as soon as the fastest, since the slow are harder to hit."""
    turns = turns_to(field, block, far, fastest)
    rests = ((pace, far - reach(field, block, pace)) for pace in PACES[: PACES.index(fastest)])
    return next((p for p, rest in rests if turns_to(field, block, rest, fastest) < turns), fastest)


def is_burning(field: Field, block: Block, piece: int) -> bool:
    return piece != GROUND and field.pieces[piece].burning and not block.troop.mounted


def _silences(field: Field, block: Block, piece: int) -> bool:
    """Whether shooters would enter a piece of swamp, where nobody shoots."""
    is_swamp = piece != GROUND and field.terrain_in(piece).wading
    return bool(is_swamp and block.troop.weapon and not field.terrain_of(block).wading)


def _drawback(field: Field, block: Block, to: Point) -> float:
    """The share of a move's progress that is given up to end it on better ground."""
    piece = field.piece_at(*to)
    if is_burning(field, block, piece) or _silences(field, block, piece):
        return 1
    if piece == GROUND:
        return 0
    terrain = field.terrain_in(piece)
    return 0.5 if terrain.wading or (terrain.ignites and shoots_flame(block)) else 0


def _headings(field: Field, block: Block, goal: Point, far: float) -> Iterator[Point]:
    """Points to make for: straight on, beside a friend who stands there, and then round about."""
    (x, y), _whole = heading_to(block.place, goal)
    yield (end := (block.x + far * x, block.y + far * y))
    for friend in field.standing(block.role):
        if friend is not block and overlaps(block, friend, end):
            room = (block.width + friend.width) / 2 + _ELBOW_ROOM
            aside = friend.x + (room if block.x > friend.x else -room) - block.x
            aside = min(max(aside, -far), far)
            ahead = min(sqrt(far**2 - aside**2), abs(goal[1] - block.y))
            yield block.x + aside, block.y + copysign(ahead, y)
    for angle in _DETOURS + _SIDEWAYS * _silences(field, block, field.piece_at(*end)):
        sine, cosine = sin(angle), cos(angle)
        yield block.x + far * (x * cosine - y * sine), block.y + far * (x * sine + y * cosine)


def step_toward(field: Field, block: Block, pace: str, goal: Point) -> Move | None:
    """The move that gets nearest to a point without a melee. `None` if none gets nearer."""
    far = dist(block.place, goal)
    wanted = min(far, reach(field, block, pace))
    best, most = None, SLACK - wanted * is_burning(field, block, block.piece)
    for toward in _headings(field, block, goal, wanted):
        promise = max(far - dist(toward, goal), wanted / 5)
        if best and most >= promise * _GOOD_ENOUGH:
            continue
        to = furthest(field, block, pace, toward)
        if to and touches_enemy(field, block, to):
            to = _short_of(field, block, pace, to)
        if to is None:
            continue
        # Round an obstacle, a step aside is progress too.
        progress = max(far - dist(to, goal), dist(block.place, to) / 5 * (far > wanted))
        progress -= wanted * _drawback(field, block, to)
        if progress > most:
            best, most = to, progress
    if best is None or (way := dist(block.place, best)) <= CONTACT:
        return None
    # A move that is cut short needs no haste, and the slow are harder to hit.
    enough = (p for p in PACES if way <= reach(field, block, p) + SLACK)
    return Move(block.id, next(enough, pace), best)


def _short_of(field: Field, block: Block, pace: str, contact: Point) -> Point | None:
    (x, y), far = heading_to(block.place, contact)
    if far < 1.5:
        return None
    to = furthest(field, block, pace, (contact[0] - x, contact[1] - y))
    return None if to is None or touches_enemy(field, block, to) else to


def place_against(field: Field, block: Block, target: Block) -> tuple[Point, float]:
    """Where the squad would fight the target, and how far that is. It keeps its place in line."""
    if target.foes:
        for place in places_against(field, block, target, gap(block, target) + _ROUND_THE_FLANK):
            if why_not_stand(field, block, place) is None:
                return place, dist(block.place, place)
    across, along = (block.width + target.width) / 2, (block.depth + target.depth) / 2
    sideways = max(across - min(block.width, target.width) / 3, 0)
    x = min(max(block.x, target.x - sideways), target.x + sideways)
    y = min(max(block.y, target.y - along), target.y + along)
    return (x, y), gap(block, target)


def away_from(block: Block, enemy: Block, far: float) -> Point:
    """A point so far back from an enemy: straight back if they face each other."""
    faces = abs(block.x - enemy.x) < (block.width + enemy.width) / 2
    (x, y), _far = heading_to((block.x if faces else enemy.x, enemy.y), block.place)
    return block.x + x * far, block.y + y * far


def into_cover(field: Field, block: Block, within: float) -> Point | None:
    """The nearest point of a terrain that gives a save, if foot in the open has one so near."""
    if block.troop.mounted or field.terrain_of(block).save:
        return None
    found = []
    for at, piece in enumerate(field.pieces):
        if field.terrain_in(at).save and not piece.burning:
            (x, y), _far = heading_to(block.place, (piece.x, piece.y))
            stretch = piece.crossing(block.place, (x, y))
            if stretch and 0 < (far := stretch[0] + 0.2) <= within:
                found.append((far, (block.x + x * far, block.y + y * far)))
    return min(found)[1] if found else None
