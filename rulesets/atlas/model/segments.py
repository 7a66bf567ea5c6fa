"""The straight pieces of many outlines, matched with their twins in the neighbouring shapes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from rulesets.atlas.model.geometry import Floats, Geometry, Integers, Mask, Shape

#: In place of a neighbour, where a segment faces free space.
NOBODY = -1


@dataclass(frozen=True)
class Segments:
    """One row for each segment, ring after ring. A shared one is there twice, once each way."""

    starts: Floats
    ends: Floats
    #: The position of its shape among those given.
    own: Integers
    #: The position of the shape on its other side, or `NOBODY`.
    other: Integers
    ring: Integers

    @property
    def lengths(self) -> Floats:
        return np.asarray(np.hypot(*(self.ends - self.starts).T))

    def lines(self, chosen: Mask) -> list[Geometry]:
        """The chosen segments, joined wherever just two of them meet."""
        pieces = shapely.linestrings(np.stack([self.starts[chosen], self.ends[chosen]], axis=1))
        if not len(pieces):
            return []
        return list(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(pieces))))


def segments_of(shapes: Sequence[Shape]) -> Segments:
    oriented = shapely.orient_polygons(np.array(shapes, dtype=object))
    polygons, shape_of_polygon = shapely.get_parts(oriented, return_index=True)
    rings, polygon_of_ring = shapely.get_rings(polygons, return_index=True)
    points, ring_of_point = shapely.get_coordinates(rings, return_index=True)
    keys = _fingerprints(points)
    first = np.flatnonzero((ring_of_point[1:] == ring_of_point[:-1]) & (keys[1:] != keys[:-1]))
    ring = ring_of_point[first]
    own = shape_of_polygon[polygon_of_ring[ring]]
    twins = _twins(keys[first], keys[first + 1])
    other = np.where(twins == NOBODY, NOBODY, own[twins])
    return Segments(points[first], points[first + 1], own, other, ring)


def _fingerprints(points: Floats) -> NDArray[np.uint64]:
    """64 well-mixed bits for each point: one integer sorts far faster than four floats."""
    bits = (points + 0.0).view(np.uint64)  # adding turns -0.0 into 0.0
    return _mixed(_mixed(bits[:, 0]) + bits[:, 1])


def _mixed(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finishing step of SplitMix64."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


def _twins(starts: NDArray[np.uint64], ends: NDArray[np.uint64]) -> Integers:
    """For each segment the row of the only other one between its points, if that runs back."""
    keys = starts + ends
    order = np.argsort(keys)
    keys = keys[order]
    same = np.concatenate([[False], keys[1:] == keys[:-1], [False]])
    pairs = np.flatnonzero(same[1:-1] & ~same[:-2] & ~same[2:])
    left, right = order[pairs], order[pairs + 1]
    opposite = starts[left] == ends[right]
    twins = np.full(len(starts), NOBODY)
    twins[left[opposite]], twins[right[opposite]] = right[opposite], left[opposite]
    return twins


def bordering_pairs(segments: Segments) -> list[tuple[int, int]]:
    """The positions of each two shapes that share a segment, the lower first."""
    shared = segments.other > segments.own
    base = int(segments.own.max(initial=0)) + 1
    keys = np.unique(segments.own[shared] * base + segments.other[shared])
    return list(zip((keys // base).tolist(), (keys % base).tolist(), strict=True))


def altered_box(old: Shape | None, new: Shape | None) -> Geometry:
    """A box around all that differs between two versions of a shape, however large that is."""
    ends, keys = [], []
    for points in (shapely.get_coordinates(old), shapely.get_coordinates(new)):
        ends.append(np.stack([points[:-1], points[1:]], axis=1))
        keys.append((prints := _fingerprints(points))[:-1] + prints[1:])
    altered = np.concatenate(
        [ends[0][~np.isin(keys[0], keys[1])], ends[1][~np.isin(keys[1], keys[0])]]
    )
    points = (altered if len(altered) else ends[1]).reshape(-1, 2)
    return shapely.envelope(shapely.linestrings([points.min(axis=0), points.max(axis=0)]))
