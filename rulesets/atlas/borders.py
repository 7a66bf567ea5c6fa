"""Editing a border. It belongs to both neighbours, so both change."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

import numpy as np
import shapely

from rulesets.atlas.arcs import bend_borders, roughened, smoothed
from rulesets.atlas.drawing import sliver_width
from rulesets.atlas.faces import Faces, cut_into_faces
from rulesets.atlas.geometry import (
    Floats,
    Geometry,
    Mask,
    Point,
    Shape,
    hair_of,
    is_flat,
    polygons_of,
    rings_of,
    shape_from,
    shape_of,
    thickness_of,
    within_plane,
)
from rulesets.atlas.model import Map
from rulesets.atlas.reshaping import reshape
from rulesets.atlas.segments import NOBODY
from rulesets.atlas.snapping import nearest_on_border, nearest_vertex, snap
from rulesets.atlas.strokes import line_of, without_loops
from rulesets.language import _
from rulesets.problems import Refusal


def move_point(map: Map, point: Point, to: Point) -> Map:
    within_plane([to])
    if to == point:
        return map
    return _edit_rings(map, point, lambda ring, is_point: np.where(is_point[:, None], to, ring))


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
    """`edit` gets each ring that holds the point, without its closing one, and where that is."""

    def edited(ring: Floats) -> Floats:
        is_point = (ring[:-1] == point).all(axis=1)
        if not is_point.any():
            return ring
        ring = edit(ring[:-1], is_point)
        ring = ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]
        if len(ring) < 3 or is_flat(shapely.linestrings(ring).convex_hull):
            raise Refusal(_("An outline needs at least three points that are not in one line."))
        return np.asarray(ring)

    shapes = {}
    for id in map.in_box((*point, *point)):
        shape = map.provinces[id].shape
        if (shapely.get_coordinates(shape) == point).all(axis=1).any():
            shapes[id] = shape_from([[edited(ring) for ring in part] for part in rings_of(shape)])
    if not shapes:
        raise _no_border()
    return reshape(map, shapes)


def _no_border() -> Refusal:
    return Refusal(_("There is no border here. Point right at one."))


def add_point(map: Map, near: Point, reach: float) -> Map:
    """At `nearest_on_border(map, near, reach)`."""
    place = nearest_on_border(map, within_plane([near])[0], reach)
    if place is None:
        raise _no_border()
    point = shapely.Point(place)
    hair = hair_of(point)
    if nearest_vertex(map, place, hair):
        return map
    ids = map.meeting(point, hair)
    return reshape(map, {id: shapely.snap(map.provinces[id].shape, point, hair) for id in ids})


def redraw(map: Map, stroke: Sequence[Point], reach: float) -> Map:
    """The stroke replaces the stretch of border between its ends."""
    points = list(line_of(stroke).coords)
    ends = snap(map, points[0], reach), snap(map, points[-1], reach)
    line = without_loops(line_of([ends[0], *points[1:-1], ends[1]]))
    choices = list(_swept_areas(map, line))
    if not choices:
        raise Refusal(_("Start and end the stroke on the border of one province."))
    id, swept = min(choices, key=lambda choice: choice[1].area)
    near = {id, *map.meeting(shapely.GeometryCollection([swept, line]), hair_of(line))}
    faces = cut_into_faces({n: map.provinces[n].shape for n in sorted(near)}, line)
    holders = list(faces.parents)
    for face in faces.within(swept):
        holders[face] = _across_from(faces, face) if faces.parents[face] == id else id
    changed = {
        n for pair in zip(faces.parents, holders, strict=True) if pair[0] != pair[1] for n in pair
    }
    shapes = {
        n: faces.joined([face for face, holder in enumerate(holders) if holder == n])
        for n in changed
        if n is not None
    }
    for n, shape in shapes.items():
        old = map.provinces[n]
        if shape is None or _slivers(shape, old.shape) > _slivers(old.shape, old.shape):
            message = _("This would leave nothing, or only a sliver, of a part of {province}.")
            raise Refusal(message.format(province=old.title))
    return reshape(map, shapes) if shapes else map


def _slivers(shape: Shape, whole: Shape) -> int:
    return sum(thickness_of(part) < sliver_width(whole, 0) for part in polygons_of(shape))


def _swept_areas(map: Map, line: Geometry) -> Iterator[tuple[int, Shape]]:
    """For each ring through both ends, and both ways around it: what lies between it and `line`."""
    points, hair = shapely.get_coordinates(line), hair_of(line)
    ends = shapely.points(points[[0, -1]])
    if line.is_closed:
        return
    for id in map.meeting(ends[0], hair):
        for ring in shapely.get_rings(polygons_of(map.provinces[id].shape)):
            if shapely.dwithin(ring, ends, hair).all():
                corners = shapely.get_coordinates(ring)
                along = np.cumsum(np.hypot(*np.diff(corners, axis=0).T))
                start, end = shapely.line_locate_point(ring, ends)
                after_end = (along - end) % along[-1]
                order = after_end.argsort()
                onward = after_end[order] < (start - end) % along[-1]
                for way_back in (order[onward], order[~onward][::-1]):
                    loop = np.vstack([points, corners[1:][way_back], points[[0, 0]]])
                    yield id, shape_of(polygons_of(shapely.make_valid(shapely.Polygon(loop))))


def _across_from(faces: Faces, face: int) -> int | None:
    """Who gets a face that its province gives up: the one with the longest border, or nobody."""
    outside = [None if other == NOBODY else faces.parents[other] for other in faces.contacts[face]]
    others = [holder for holder in outside if holder != faces.parents[face]]
    return next((holder for holder in others if holder is not None), None if others else outside[0])


def roughen(map: Map, ids: Collection[int], seed: int = 0, between: bool = False) -> Map:
    """All borders of these provinces, or only those `between` them. Junctions stay."""
    return bend_borders(map, ids, between, partial(roughened, random=random.Random(seed)))


def smooth(map: Map, ids: Collection[int], between: bool = False) -> Map:
    return bend_borders(map, ids, between, smoothed)
