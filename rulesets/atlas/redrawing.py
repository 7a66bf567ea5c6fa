"""Giving a stretch of border the course of a stroke."""

from collections.abc import Iterator, Sequence
from math import dist

import numpy as np
import shapely
from shapely.ops import substring

from rulesets.atlas.drawing import sliver_width
from rulesets.atlas.faces import Faces, cut_into_faces
from rulesets.atlas.geometry import (
    Geometry,
    Point,
    Shape,
    hair_of,
    polygons_of,
    shape_of,
    thickness_of,
)
from rulesets.atlas.model import Map
from rulesets.atlas.reshaping import reshape
from rulesets.atlas.segments import NOBODY
from rulesets.atlas.snapping import snap
from rulesets.atlas.strokes import line_of, without_loops
from rulesets.language import _
from rulesets.problems import Refusal

#: By so many times the pointer's reach, a stroke may stop short of its border or run past it.
_LEEWAY = 4


def redraw(map: Map, stroke: Sequence[Point], reach: float) -> Map:
    """The stroke replaces the stretch of border between its ends."""
    drawn = line_of(stroke)
    points = list(drawn.coords)
    snapped = [snap(map, points[0], reach), *points[1:-1], snap(map, points[-1], reach)]
    exact = [*_swept_areas(map, snapped)]
    mended = (each for it in _mended(map, drawn, _LEEWAY * reach) for each in _swept_areas(map, it))
    if not (choices := exact or [*mended]):
        raise Refusal(_("Start and end the stroke on the border of one province."))
    id, line, swept = min(choices, key=lambda choice: choice[2].area)
    return _handed_over(map, id, line, swept)


def _rings_near(map: Map, line: Geometry, reach: float) -> Iterator[tuple[int, Geometry]]:
    """Those that come within reach of both ends of the line, each with its province."""
    ends = shapely.get_point(line, [0, -1])
    for id in map.meeting(ends[0], reach):
        for ring in shapely.get_rings(polygons_of(map.provinces[id].shape)):
            if shapely.dwithin(ring, ends, reach).all():
                yield id, ring


def _mended(map: Map, line: Geometry, leeway: float) -> Iterator[list[Point]]:
    """For each outline near both its ends: the line, cut back to that outline or led on to it."""
    for _id, ring in _rings_near(map, line, leeway):
        crossings = shapely.points(shapely.get_coordinates(line & ring))
        along = shapely.line_locate_point(line, crossings)
        overshoot = min(2 * leeway, line.length / 3)
        start = min(along[along < overshoot], default=0)
        end = max(along[along > line.length - overshoot], default=line.length)
        points = list(substring(line, start, end).coords)
        first, last = (
            shapely.shortest_line(ring, shapely.Point(points[n])).coords[0] for n in (0, -1)
        )
        hair = hair_of(line)
        between = [point for point in points if min(dist(point, first), dist(point, last)) > hair]
        yield [first, *between, last]


def _swept_areas(map: Map, course: Sequence[Point]) -> Iterator[tuple[int, Geometry, Shape]]:
    """For each ring through both ends, and both ways around it: its province, the course as a
    line, and what lies between the two."""
    if course[0] == course[-1]:
        return
    line = without_loops(line_of(course))
    points = shapely.get_coordinates(line)
    for id, ring in _rings_near(map, line, hair_of(line)):
        corners = shapely.get_coordinates(ring)
        along = np.cumsum(np.hypot(*np.diff(corners, axis=0).T))
        start, end = shapely.line_locate_point(ring, shapely.points(points[[0, -1]]))
        after_end = (along - end) % along[-1]
        order = after_end.argsort()
        onward = after_end[order] < (start - end) % along[-1]
        for way_back in (order[onward], order[~onward][::-1]):
            loop = np.vstack([points, corners[1:][way_back], points[[0, 0]]])
            yield id, line, shape_of(polygons_of(shapely.make_valid(shapely.Polygon(loop))))


def _handed_over(map: Map, id: int, line: Geometry, swept: Shape) -> Map:
    """The province gives up what it has of the swept area, and gains the rest of it."""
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


def _across_from(faces: Faces, face: int) -> int | None:
    """Who gets a face that its province gives up: the one with the longest border, or nobody."""
    outside = [None if other == NOBODY else faces.parents[other] for other in faces.contacts[face]]
    others = [holder for holder in outside if holder != faces.parents[face]]
    return next((holder for holder in others if holder is not None), None if others else outside[0])
