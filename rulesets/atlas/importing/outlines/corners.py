"""Borders that are only a blurred corner: two provinces that should meet in a point."""

from collections import defaultdict

import numpy as np
import shapely

from rulesets.atlas.importing.outlines.shapes import (
    Array,
    distinct_pairs,
    gather,
    made_valid,
    pieces_of,
)
from rulesets.atlas.model.segments import NOBODY, segments_of

#: A border that is more of a province's outline than this is real, however short.
_LARGEST_SHARE = 0.04


def pinch_corners(
    shapes: Array, shorter_than: float, real: frozenset[tuple[int, int]] = frozenset()
) -> Array:
    """Shrinks each such border to a point, unless its pair is `real` or that would spoil a shape.

    `shapes` are a coverage, and so is the result.
    """
    segments = segments_of(list(shapes))
    shared = np.flatnonzero((segments.other != NOBODY) & (segments.other > segments.own))
    pairs, pair = distinct_pairs(segments.own[shared], segments.other[shared])
    lengths = np.bincount(pair, segments.lengths[shared], len(pairs))
    outline = shapely.length(shapes)[pairs].min(axis=1)
    short = lengths < np.minimum(shorter_than, outline * _LARGEST_SHARE)
    borders = defaultdict(list)
    for row, segment in zip(pair[short[pair]].tolist(), shared[short[pair]].tolist(), strict=True):
        if tuple(pairs[row].tolist()) not in real:
            borders[row].append((segments.starts[segment], segments.ends[segment]))
    shapes, tree = shapes.copy(), shapely.STRtree(shapes)
    for pieces in borders.values():
        for line in shapely.get_parts(shapely.line_merge(shapely.multilinestrings(pieces))):
            around = tree.query(line)
            # Only where four provinces meet do two of them face each other across a corner.
            if np.count_nonzero(shapely.intersects(shapes[around], line)) >= 4:
                shapes[around] = _pinched(shapes[around], line)
    return shapes


def _pinched(shapes: Array, border: shapely.LineString) -> Array:
    corners = shapely.get_coordinates(border)

    def drawn_to(middle: Array) -> Array:
        def move(points: Array) -> Array:
            on_border = np.isin(points @ [1, 1j], corners @ [1, 1j])
            return np.where(on_border[:, None], middle, points)

        return made_valid(shapely.transform(shapes, move))

    for middle in ((corners[0] + corners[-1]) / 2, corners[0], corners[-1]):
        moved = gather(*pieces_of(drawn_to(middle)), len(shapes))
        if not shapely.is_empty(moved).any() and shapely.coverage_is_valid(moved):
            return moved
    return shapes
