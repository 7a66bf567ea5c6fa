"""Editing a border. It belongs to both neighbours, so both change.

An edit bends arcs: the stretches of border from one junction to the next.
"""

import random
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from math import ceil, sqrt
from random import Random

import numpy as np
import shapely

from rulesets.atlas.editing.pulling import pull_of
from rulesets.atlas.editing.reshaping import reshape
from rulesets.atlas.editing.snapping import nearest_on_border, nearest_vertex
from rulesets.atlas.model import geometry
from rulesets.atlas.model.geometry import Bounds, Floats, Mask, Point, Shape, rings_of, shape_from
from rulesets.atlas.model.invariants import misfits
from rulesets.atlas.model.map import Map
from rulesets.language import _
from rulesets.problems import Refusal

#: Takes an arc's points, the width of the provinces beside it, and a strength from 0 to 1.
Bend = Callable[[Floats, float, float], Floats]

#: An arc that would cross another is bent again, more weakly.
_STRENGTHS = (1, 0.5, 0.2)
_ROUNDS = 16


@dataclass(eq=False)
class _Arc:
    points: Floats
    bent: Floats
    sides: list[int] = field(default_factory=list)
    attempts: int = 0


#: Each arc of a ring, and whether the ring runs along it backwards.
_Ring = list[tuple[_Arc, bool]]


def bend_borders(map: Map, ids: Collection[int], between: bool, bend: Bend) -> Map:
    chosen = set(ids)
    near = {other for id in chosen for other in map.in_box(_with_margin(map.provinces[id].shape))}
    shapes = {id: map.provinces[id].shape for id in sorted(near)}
    arcs, outlines = _cut_into_arcs(shapes)

    def is_wanted(arc: _Arc) -> bool:
        if between:
            return len(arc.sides) == 2 and chosen.issuperset(arc.sides)
        is_edge_of_map = [map.provinces[id].kind for id in arc.sides] == ["sea"]
        return not chosen.isdisjoint(arc.sides) and not is_edge_of_map

    wanted = to_bend = [arc for arc in arcs if is_wanted(arc)]
    if not wanted:
        raise Refusal(_("Select provinces with a border to work on."))
    for _round in range(_ROUNDS):
        for arc in to_bend:
            width = min(sqrt(map.provinces[id].shape.area) for id in arc.sides)
            strength = _STRENGTHS[arc.attempts] if arc.attempts < len(_STRENGTHS) else 0
            arc.bent = bend(arc.points, width, strength) if strength else arc.points
            arc.attempts += 1
        for id in {id for arc in to_bend for id in arc.sides}:
            shapes[id] = shape_from([_joined(ring) for ring in part] for part in outlines[id])
        at_fault = _at_fault(shapes)
        if not (to_bend := [arc for arc in wanted if not at_fault.isdisjoint(arc.sides)]):
            break
    changed = {id for arc in wanted if not np.array_equal(arc.bent, arc.points) for id in arc.sides}
    return reshape(map, {id: shapes[id] for id in changed}) if changed else map


def _at_fault(shapes: Mapping[int, Shape]) -> set[int]:
    ids = list(shapes)
    invalid = {id for id, shape in shapes.items() if not shape.is_valid}
    return invalid or {ids[n] for n in misfits(list(shapes.values()))}


def _with_margin(shape: Shape) -> Bounds:
    left, top, right, bottom = shape.bounds
    margin = sqrt(shape.area) / 5
    return left - margin, top - margin, right + margin, bottom + margin


def _cut_into_arcs(shapes: Mapping[int, Shape]) -> tuple[list[_Arc], dict[int, list[list[_Ring]]]]:
    # As a complex number, a point can be sorted and hashed.
    rings = {
        id: [
            [ring.view(np.complex128).ravel().tolist() for ring in part]
            for part in rings_of(shapely.remove_repeated_points(shape))
        ]
        for id, shape in shapes.items()
    }
    joined_to: dict[complex, set[complex]] = {}
    for ring in (ring for parts in rings.values() for part in parts for ring in part):
        for one, other in pairwise(ring):
            joined_to.setdefault(one, set()).add(other)
            joined_to.setdefault(other, set()).add(one)
    arcs: dict[tuple[complex, complex], _Arc] = {}

    def cut(ring: list[complex], id: int) -> _Ring:
        corners = ring[:-1]
        junctions = [n for n, point in enumerate(corners) if len(joined_to[point]) > 2]
        junctions = junctions or [_straightest(corners)]
        found, twice_around = [], corners * 2
        for start, end in pairwise([*junctions, junctions[0] + len(corners)]):
            run = twice_around[start : end + 1]
            arc = arcs.get((run[-1], run[-2]))
            backwards = arc is not None
            arc = arc or arcs.get((run[0], run[1]))
            if arc is None:
                points = np.array(run).view(np.float64).reshape(-1, 2)
                arc = arcs[run[0], run[1]] = _Arc(points, points)
            arc.sides.append(id)
            found.append((arc, backwards))
        return found

    outlines = {id: [[cut(ring, id) for ring in part] for part in rings[id]] for id in rings}
    return list(arcs.values()), outlines


def _straightest(corners: list[complex]) -> int:
    """Where to open a ring without junctions, the same from both sides. That point will stay."""
    points = np.array(corners)
    turns = np.angle((np.roll(points, -1) - points) * (points - np.roll(points, 1)).conj())
    return int(np.lexsort((points, np.abs(turns).round(6)))[0])


def _joined(ring: _Ring) -> Floats:
    points = np.vstack([arc.bent[:0:-1] if backwards else arc.bent[:-1] for arc, backwards in ring])
    # A ring that has collapsed must still make a polygon, for it to be found invalid.
    return np.resize(points, (max(len(points), 4), 2)) if len(points) < 3 else points


def _distances_along(points: Floats) -> Floats:
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])


def _points_at(points: Floats, distances: Floats) -> Floats:
    along = _distances_along(points)
    return np.column_stack([np.interp(distances, along, axis) for axis in points.T])


def roughened(points: Floats, width: float, strength: float, random: Random) -> Floats:
    """The line, pushed sideways by waves of three lengths."""
    length = float(_distances_along(points)[-1])
    step = min(width, 3 * length) / 24
    dense = shapely.get_coordinates(shapely.segmentize(shapely.linestrings(points), step))
    along = _distances_along(dense)
    push = np.zeros(len(dense))
    for wave in (6 * step, 2.5 * step, step):
        knots = [0, *(random.uniform(-1, 1) for _knot in range(ceil(length / wave) - 1)), 0]
        push += 0.3 * wave * np.interp(along, np.linspace(0, length, len(knots)), knots)
    x, y = (_points_at(dense, along + 2 * step) - _points_at(dense, along - 2 * step)).T
    # Unnormalised, so that the push fades in a sharp bend.
    bent: Floats = dense + np.column_stack([-y, x]) * (strength * push / (4 * step))[:, None]
    bent[[0, -1]] = points[[0, -1]]
    return bent


def smoothed(points: Floats, width: float, strength: float) -> Floats:
    """The line with each place moved to the weighted mean of its surroundings."""
    if len(points) == 2:
        return points
    length = _distances_along(points)[-1]
    steps = max(ceil(24 * length / width), len(points), 8)
    even = _points_at(points, np.linspace(0, length, steps + 1))
    for _pass in range(ceil(4 * strength)):
        even[1:-1] = (even[:-2] + 2 * even[1:-1] + even[2:]) / 4
    even[[0, -1]] = points[[0, -1]]
    line = shapely.simplify(shapely.linestrings(even), length / steps / 30)
    return np.asarray(shapely.get_coordinates(line))


def move_point(map: Map, point: Point, to: Point, closeness: float = 0) -> Map:
    """Moves a border's point. Where points lie within `closeness`, the border bends too."""
    geometry.within_plane([to])
    if to == point:
        return map
    pull = pull_of(map, point, to, closeness)

    def pulled(ring: Floats, _is_point: Mask) -> Floats:
        return np.array(pull.moved([(x, y) for x, y in ring.tolist()]))

    return _edit_rings(map, point, pulled)


def remove_point(map: Map, point: Point) -> Map:
    joined_to: set[Point] = set()

    def without(ring: Floats, is_point: Mask) -> Floats:
        for x, y in ring[np.roll(is_point, 1) | np.roll(is_point, -1)].tolist():
            joined_to.add((x, y))
        if len(joined_to - {point}) > 2:
            raise Refusal(_("Several borders meet in this point. It can be moved, not removed."))
        return ring[~is_point]

    return _edit_rings(map, point, without)


def _edit_rings(map: Map, point: Point, edit: Callable[[Floats, Mask], Floats]) -> Map:
    """Calls `edit` with each ring that holds the point, unclosed, and the point's position."""

    def edited(ring: Floats) -> Floats:
        is_point = (ring[:-1] == point).all(axis=1)
        if not is_point.any():
            return ring
        ring = edit(ring[:-1], is_point)
        ring = ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]
        if len(ring) < 3 or geometry.is_flat(shapely.linestrings(ring).convex_hull):
            raise Refusal(_("An outline needs at least three points that are not in one line."))
        return np.asarray(ring)

    shapes = {}
    for id in map.in_box((*point, *point)):
        shape = map.provinces[id].shape
        if (shapely.get_coordinates(shape) == point).all(axis=1).any():
            shapes[id] = geometry.shape_from(
                [[edited(ring) for ring in part] for part in geometry.rings_of(shape)]
            )
    if not shapes:
        raise _no_border()
    return reshape(map, shapes)


def _no_border() -> Refusal:
    return Refusal(_("There is no border here. Point right at one."))


def add_point(map: Map, near: Point, reach: float) -> Map:
    """Adds a point to the border at `nearest_on_border(map, near, reach)`."""
    place = nearest_on_border(map, geometry.within_plane([near])[0], reach)
    if place is None:
        raise _no_border()
    point = shapely.Point(place)
    hair = geometry.hair_of(point)
    if nearest_vertex(map, place, hair):
        return map
    ids = map.meeting(point, hair)
    return reshape(map, {id: shapely.snap(map.provinces[id].shape, point, hair) for id in ids})


def means_inner_borders(map: Map, ids: Collection[int]) -> bool:
    """Whether a selection stands for the borders between its provinces, and not for all they have.

    With all of a land selected, the coast is meant as well.
    """
    chosen = set(ids)
    is_whole = all(map.bordering(id) <= chosen for id in chosen)
    return not is_whole and any(map.bordering(id) & chosen for id in chosen)


def roughen(map: Map, ids: Collection[int], seed: int = 0, between: bool = False) -> Map:
    """Roughens these provinces' borders, or only those `between` them. Junctions stay."""
    return bend_borders(map, ids, between, partial(roughened, random=random.Random(seed)))


def smooth(map: Map, ids: Collection[int], between: bool = False) -> Map:
    return bend_borders(map, ids, between, smoothed)
