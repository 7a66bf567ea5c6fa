"""Making sense of a line as a hand drew it."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import shapely

from rulesets.atlas.model.geometry import Geometry, Point, Shape, polygons_of, within_plane
from rulesets.language import _
from rulesets.problems import Refusal


def line_of(points: Sequence[Point]) -> Geometry:
    distinct = [point for point, _repeats in groupby(within_plane(points))]
    if len(distinct) < 2:
        raise Refusal(_("The stroke is too short. Drag, or click at least two points."))
    return shapely.LineString(distinct)


def without_loops(line: Geometry) -> Geometry:
    """The line with its loops cut out: where it meets itself, it takes its later part."""
    if line.is_simple:
        return line
    points = shapely.get_coordinates(line)
    pieces = shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1))
    tree = shapely.STRtree(pieces)
    kept, at = [points[0]], 0
    while at < len(pieces):
        rest = shapely.linestrings([kept[-1], points[at + 1]])
        later = int(tree.query(rest, predicate="intersects").max(initial=at))
        if later > at + 1:
            kept.append(shapely.get_coordinates(shapely.shortest_line(rest, pieces[later]))[0])
            at = later
        else:
            at += 1
            kept.append(points[at])
    return shapely.remove_repeated_points(shapely.LineString(kept))


def area_within(points: Sequence[Point]) -> list[Shape]:
    """All that an outline encloses, also where it crosses itself. Empty if that is nothing."""
    if len(set(points)) < 3:
        return []
    loops = shapely.polygonize([shapely.union_all(shapely.LineString([*points, points[0]]))])
    return polygons_of(shapely.union_all(shapely.get_parts(loops)))
