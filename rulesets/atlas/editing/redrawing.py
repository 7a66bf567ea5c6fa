"""Giving a stretch of border the course of a stroke."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from shapely.ops import substring

from rulesets.atlas.editing.drawing import sliver_width
from rulesets.atlas.editing.faces import Faces, cut_into_faces
from rulesets.atlas.editing.reshaping import reshape
from rulesets.atlas.editing.snapping import snap
from rulesets.atlas.editing.strokes import line_of, without_loops
from rulesets.atlas.model.geometry import (
    Geometry,
    Point,
    Shape,
    hair_of,
    polygons_of,
    shape_of,
    span_of,
    thickness_of,
)
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.segments import NOBODY
from rulesets.language import _
from rulesets.problems import Refusal

#: By so many times the pointer's reach, a stroke may stop short of its border or run past it.
_LEEWAY = 4


class _Side(NamedTuple):
    """Some provinces together, and one ring of their outline."""

    ids: frozenset[int]
    ring: Geometry


class _Sweep(NamedTuple):
    side: _Side
    line: Geometry
    #: What lies between the line and the stretch of the ring that it would replace.
    area: Shape


def redraw(map: Map, stroke: Sequence[Point], reach: float) -> Map:
    """Replaces the stretch of border between the stroke's ends by the stroke."""
    drawn, leeway = line_of(stroke), _LEEWAY * reach
    points = list(drawn.coords)
    snapped = [snap(map, points[0], reach), *points[1:-1], snap(map, points[-1], reach)]
    provinces, lands = _sides_near(map, drawn, leeway + hair_of(drawn))
    # What the hand did exactly goes before what it may have meant.
    for attempts in (
        ((side, snapped) for side in provinces),
        ((side, snapped) for side in lands),
        ((side, _mended(drawn, side.ring, leeway)) for side in provinces),
        ((side, _mended(drawn, side.ring, leeway)) for side in lands),
    ):
        if sweeps := [sweep for side, course in attempts for sweep in _sweeps(side, course)]:
            return _handed_over(map, min(sweeps, key=lambda sweep: sweep.area.area))
    raise Refusal(_("Start and end the stroke on the border of one province, realm or coast."))


def _sides_near(map: Map, line: Geometry, reach: float) -> tuple[list[_Side], list[_Side]]:
    """The outlines that pass both ends of the line: of provinces, and of realms and the land."""
    ends = shapely.get_point(line, [0, -1])

    def sides_of(groups: Iterable[frozenset[int]]) -> list[_Side]:
        return [
            _Side(ids, ring)
            for ids in dict.fromkeys(filter(None, groups))
            for ring in shapely.get_rings(
                polygons_of(shapely.union_all([map.provinces[id].shape for id in ids]))
            )
            if shapely.dwithin(ring, ends, reach).all()
        ]

    at_start = map.meeting(ends[0], reach)
    around = (map.provinces[id] for id in map.meeting(line, span_of(line) + reach))
    land = [province for province in around if province.kind == "land"]
    owners = dict.fromkeys(map.provinces[id].owner for id in at_start)
    realms = [frozenset(p.id for p in land if p.owner == owner) for owner in owners]
    coast = frozenset(province.id for province in land)
    return sides_of(frozenset([id]) for id in at_start), sides_of([*realms, coast])


def _mended(line: Geometry, ring: Geometry, leeway: float) -> list[Point]:
    """The line, with each end cut back to the ring or led on to it."""
    crossings = shapely.points(shapely.get_coordinates(line & ring))
    along = shapely.line_locate_point(line, crossings)
    overshoot = min(2 * leeway, line.length / 3)
    start = min(along[along < overshoot], default=0)
    end = max(along[along > line.length - overshoot], default=line.length)
    points = list(substring(line, start, end).coords)
    first, last = (shapely.shortest_line(ring, shapely.Point(points[n])).coords[0] for n in (0, -1))
    hair = hair_of(line)
    between = [point for point in points if min(dist(point, first), dist(point, last)) > hair]
    return [first, *between, last]


def _sweeps(side: _Side, course: Sequence[Point]) -> Iterator[_Sweep]:
    """The area swept each way around the ring, if the course begins and ends on it."""
    ends = shapely.points([course[0], course[-1]])
    if course[0] == course[-1] or not shapely.dwithin(side.ring, ends, hair_of(side.ring)).all():
        return
    line = without_loops(line_of(course))
    points, corners = shapely.get_coordinates(line), shapely.get_coordinates(side.ring)
    along = np.cumsum(np.hypot(*np.diff(corners, axis=0).T))
    start, end = shapely.line_locate_point(side.ring, ends)
    after_end = (along - end) % along[-1]
    order = after_end.argsort()
    onward = after_end[order] < (start - end) % along[-1]
    for way_back in (order[onward], order[~onward][::-1]):
        loop = np.vstack([points, corners[1:][way_back], points[[0, 0]]])
        yield _Sweep(side, line, shape_of(polygons_of(shapely.make_valid(shapely.Polygon(loop)))))


def _handed_over(map: Map, sweep: _Sweep) -> Map:
    """The map after the side gives up its part of the swept area, and gains the rest."""
    near = map.meeting(shapely.GeometryCollection([sweep.area, sweep.line]), hair_of(sweep.line))
    faces = cut_into_faces({id: map.provinces[id].shape for id in near}, sweep.line)
    holders = _new_holders(faces, faces.within(sweep.area), sweep.side.ids)
    swaps = (pair for pair in zip(faces.parents, holders, strict=True) if pair[0] != pair[1])
    shapes = {
        id: faces.joined([face for face, holder in enumerate(holders) if holder == id])
        for id in {id for pair in swaps for id in pair if id is not None}
    }
    for id, shape in shapes.items():
        old = map.provinces[id]
        if shape is None or _slivers(shape, old.shape) > _slivers(old.shape, old.shape):
            message = _("This would leave nothing, or only a sliver, of a part of {province}.")
            raise Refusal(message.format(province=old.title))
    return reshape(map, shapes) if shapes else map


def _slivers(shape: Shape, whole: Shape) -> int:
    return sum(thickness_of(part) < sliver_width(whole, 0) for part in polygons_of(shape))


def _new_holders(faces: Faces, swept: set[int], side: frozenset[int]) -> list[int | None]:
    """Who gets each swept face: the province across that it borders most, or else nobody."""
    holders, waiting = list(faces.parents), set(swept)
    while waiting:
        placed: dict[int, int | None] = {}
        for face in waiting:
            settled = (other for other in faces.contacts[face] if other not in waiting)
            beside = (None if other == NOBODY else holders[other] for other in settled)
            if across := [it for it in beside if (it in side) != (faces.parents[face] in side)]:
                placed[face] = next((it for it in across if it is not None), None)
        for face, holder in placed.items():
            holders[face] = holder
        waiting = waiting - placed.keys() if placed else set()
    return holders
