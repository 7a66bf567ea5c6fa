"""Sewing neighbours together: each takes the other's points on their border into its outline."""

import numpy as np
import shapely

from rulesets.atlas.importing.outlines import shapes
from rulesets.atlas.importing.outlines.shapes import Array
from rulesets.atlas.model.geometry import Shape
from rulesets.atlas.model.segments import NOBODY, Segments, segments_of

#: A small shape is bent by at most this share of its size.
_MOST_BEND = 0.25
# Shapes without a common line are neighbours if they keep within the first number for the length
# of the second, both in reaches. Those that meet in a corner or face each other over water do not.
_WEDGE = ((1, 5), (0.25, 1.25))
_CHANNEL = ((1, 7), (0.25, 4))
_HAIRLINE = ((1, 50),)
_MEETING = 0.05
#: A shape of less than so many slivers across has no border long enough for those tests.
_SMALL = 2
_OVERREACH = 1.2


def sew(polygons: Array, owners: Array, reach: float, *, sloppy: bool) -> tuple[Array, int]:
    """The shapes with their borders drawn together, and how many borders that took.

    This also closes a gap that is open at its ends. Unless the file is `sloppy`, an inlet at the
    end of a well-drawn border is left alone.
    """
    segments = segments_of(list(polygons))
    source, target, along, distance = _points_beside_edges(segments, shapes.sizes(polygons), reach)
    pairs, pair = shapes.distinct_pairs(segments.own[source], segments.own[target])
    if not len(pairs):
        return polygons, 0
    on_the_line = distance <= reach * 1e-6
    loose = _have_loose_border(polygons[pairs[:, 0]], polygons[pairs[:, 1]], reach, sloppy)
    loose &= owners[pairs[:, 0]] != owners[pairs[:, 1]]
    chosen = np.flatnonzero(on_the_line | loose[pair])
    if not len(chosen):
        return polygons, 0
    chosen = chosen[np.lexsort((along[chosen], target[chosen]))]
    points = np.insert(segments.starts, target[chosen] + 1, segments.starts[source[chosen]], axis=0)
    ring = np.insert(segments.ring, target[chosen] + 1, segments.ring[target[chosen]])
    of_ring = segments.own[np.flatnonzero(np.diff(segments.ring, prepend=-1))]
    sewn = shapely.polygons(shapely.linearrings(points, indices=ring), indices=of_ring)
    sewn = shapes.made_valid(sewn)
    for one, other in pairs[loose][~_share_ground(*sewn[pairs[loose].T])]:
        sewn[one] = _with_wedge(sewn[one], sewn[other], reach / 4)
    return sewn, len(np.unique(pair[loose[pair] & ~on_the_line]))


def with_small_shapes_joined(polygons: Array, width: float) -> Array:
    """Extends each small shape on a border across the sliver that it faces, if within `width`.

    It is too short to be sewn, and would be walled in.
    """
    polygons, tree = polygons.copy(), shapely.STRtree(polygons)
    small = np.flatnonzero(shapes.sizes(polygons) < width * _SMALL)
    asked, touched = tree.query(polygons[small], predicate="intersects")
    lies_on_one = (np.bincount(asked)[asked] == 2) & (small[asked] != touched)
    for one, host in zip(small[asked[lies_on_one]], touched[lies_on_one], strict=True):
        for other in tree.query(polygons[one], predicate="dwithin", distance=width):
            if other not in (one, host) and polygons[other].intersects(polygons[host]):
                between = shapely.shortest_line(polygons[one], polygons[other]).centroid
                if not polygons[host].intersects(between):
                    polygons[one] = _reaching(polygons[one], polygons[other])
    return polygons


def _reaching(small: Shape, other: Shape) -> Shape:
    reach = small.distance(other) * _OVERREACH
    shore = other & small.buffer(reach)
    return small | (shore | (small & shore.buffer(reach))).convex_hull


def _share_ground(first: Array, second: Array) -> Array:
    shared: Array = shapely.relate_pattern(first, second, "****1****")
    shared[~shared] = shapely.relate_pattern(first[~shared], second[~shared], "2********")
    return shared


def _with_wedge(one: Shape, other: Shape, radius: float) -> Shape:
    """Fills the narrow end of a wedge in which neither shape has a point to be sewn by."""
    both = one | other
    closed = both.buffer(radius, quad_segs=1).buffer(-radius, join_style="mitre")
    fillings = shapely.buffer(
        shapes.pieces_of(np.array([closed - both]))[0], radius / 1e4, quad_segs=1
    )
    between = fillings[shapely.intersects(fillings, one) & shapely.intersects(fillings, other)]
    return shapely.union_all([one, *between])


def _points_beside_edges(
    segments: Segments, size: Array, reach: float
) -> tuple[Array, Array, Array, Array]:
    """For each loose point and each other shape that faces it, the nearest loose edge.

    Gives the edge that starts at the point, that other edge, how far along it, and how far off.
    """
    previous = np.arange(len(segments.ring)) - 1
    firsts = np.flatnonzero(np.diff(segments.ring, prepend=-1))
    previous[firsts] = np.append(firsts[1:], len(previous)) - 1
    is_loose = segments.other == NOBODY
    edges, corners = np.flatnonzero(is_loose), np.flatnonzero(is_loose | is_loose[previous])
    source, target = _near_other_shapes(segments, corners, edges, reach)

    heading = segments.ends - segments.starts
    offset = segments.starts[source] - segments.starts[target]
    along = (_dot(offset, heading[target]) / _dot(heading[target], heading[target])).clip(0, 1)
    distance = np.hypot(*(offset - along[:, None] * heading[target]).T)
    # Two sides of one border run in opposite directions.
    faces = np.zeros(len(source), dtype=bool)
    for beside in (source, previous[source]):
        faces |= is_loose[beside] & (_dot(heading[beside], heading[target]) < 0)
    near = distance <= np.minimum(reach, size[segments.own[target]] * _MOST_BEND)
    order = np.flatnonzero(near & (faces | (distance == 0)))
    order = order[np.argsort(distance[order], kind="stable")]
    point_and_shape = source[order] * len(size) + segments.own[target[order]]
    best = order[np.unique(point_and_shape, return_index=True)[1]]
    best = best[(along[best] > 0) & (along[best] < 1)]
    return source[best], target[best], along[best], distance[best]


def _near_other_shapes(
    segments: Segments, corners: Array, edges: Array, reach: float
) -> tuple[Array, Array]:
    lines = shapely.linestrings(np.stack([segments.starts[edges], segments.ends[edges]], axis=1))
    tree = shapely.STRtree(lines)
    found = [np.empty((2, 0), dtype=np.int64)]
    # In batches, because a detailed coast lies within reach of much of itself.
    for batch in np.array_split(corners, len(corners) // 5000 + 1):
        low, high = segments.starts[batch] - reach, segments.starts[batch] + reach
        corner, edge = tree.query(shapely.linestrings(np.stack([low, high], axis=1)))
        pairs = np.stack([batch[corner], edges[edge]])
        found.append(pairs[:, segments.own[pairs[0]] != segments.own[pairs[1]]])
    source, target = np.concatenate(found, axis=1)
    return source, target


def _dot(one: Array, other: Array) -> Array:
    products: Array = (one * other).sum(axis=1)
    return products


def _have_loose_border(first: Array, second: Array, reach: float, sloppy: bool) -> Array:
    relation = shapely.relate(first, second).astype("U9").view("U1").reshape(-1, 9)
    overlap, share_line = relation[:, 0] == "2", relation[:, 4] == "1"
    loose: Array = overlap | (share_line & sloppy)
    for row in np.flatnonzero(~overlap & ~share_line):
        meet = shapely.dwithin(first[row], second[row], reach * _MEETING)
        tests = _HAIRLINE if not sloppy else _WEDGE if meet else _CHANNEL
        loose[row] = any(
            _side_by_side(first[row], second[row], reach * within) >= reach * length
            for within, length in tests
        )
    return loose


def _side_by_side(one: Shape, other: Shape, reach: float) -> float:
    """The length of the longest stretch along which the two are within reach."""
    around = shapely.envelope(one).buffer(reach, join_style="mitre")
    zone = shapely.clip_by_rect(other.boundary, *around.bounds).buffer(reach, quad_segs=2)
    stretches = shapely.line_merge(one.boundary.intersection(zone))
    return float(shapely.length(shapely.get_parts(stretches)).max(initial=0))
