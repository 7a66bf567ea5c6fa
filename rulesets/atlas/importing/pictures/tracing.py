"""Labelled pixels become smooth shapes that touch exactly where their pixels share an edge."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from rulesets.atlas.importing.outlines.shapes import Array, gather
from rulesets.atlas.importing.pictures.pixel_borders import NOTHING, Arcs, find_arcs
from rulesets.files.limits import PROVINCES
from rulesets.progress import Progress, unwatched

#: No corner moves half a pixel, so no two borders can cross or change places.
_MOST_SHIFT = 0.45
_ROUNDS = 6
_TOLERANCE = 0.4
#: A corner between two straight runs of this length was meant to be sharp.
_STRAIGHT_RUN = 4
#: Smoothing would shrink a ring of so few pixel edges to a dot.
_TINY_RING = 10


@dataclass(frozen=True)
class _Rings:
    """The closed outlines of the labels. Ring `n` is made of `sides[starts[n]:starts[n + 1]]`.

    Side `2 * arc` runs along an arc for its inner label, `2 * arc + 1` back for its outer.
    """

    sides: Array
    starts: Array
    labels: Array

    @property
    def ring_of_side(self) -> Array:
        return np.repeat(np.arange(len(self.labels)), np.diff(self.starts))

    def arcs_of(self, chosen: Array) -> Array:
        arcs: Array = self.sides[chosen[self.ring_of_side]] // 2
        return arcs


def trace(labels: Array, progress: Progress = unwatched) -> tuple[Array, Array]:
    """The labels that occur, ascending, and the shape of each. x runs right and y down."""
    arcs = find_arcs(labels)
    found = np.setdiff1d(np.concatenate([arcs.inner, arcs.outer]), [NOTHING])
    PROVINCES.enforce(len(found))
    progress(0.3)
    rings = _join_rings(arcs)
    progress(0.45)
    points = _smoothed(arcs, rings, labels.shape)
    progress(0.6)
    faces, face_labels = _faces(arcs, rings, points, progress)
    return found, gather(faces, np.searchsorted(found, face_labels), len(found))


def _join_rings(arcs: Arcs) -> _Rings:
    first, last = arcs.starts[:-1], arcs.starts[1:] - 1
    begin = np.column_stack([first, last]).ravel()
    second = np.column_stack([first + 1, last - 1]).ravel()
    labels = np.column_stack([arcs.inner, arcs.outer]).ravel()
    x, y = arcs.points[begin].T
    dx, dy = (arcs.points[second] - arcs.points[begin]).T
    corners = y * (x.max() + 1) + x
    quarter_turns = np.where(dx != 0, 1 - dx, 2 - dy)
    # The sides that leave each corner, in a circle. After arriving, a ring takes the one before
    # its way back, and so keeps to its own pixels where they meet others' only in that corner.
    circle = np.lexsort((quarter_turns, corners))
    before = np.roll(circle, 1)
    opens = np.flatnonzero(np.diff(corners[circle], prepend=-1))
    before[opens] = circle[np.append(opens[1:], len(circle)) - 1]
    following = np.empty_like(circle)
    following[circle ^ 1] = before
    loops = list(_simple_loops(following.tolist(), corners.tolist()))
    starts = np.cumsum([0, *map(len, loops)])
    sides = np.array([side for loop in loops for side in loop])
    return _Rings(sides, starts, labels[sides[starts[:-1]]])


def _simple_loops(following: list[int], corners: list[int]) -> Iterator[list[int]]:
    """Cuts off a loop wherever a corner comes again, since a valid ring may not touch itself."""
    seen = bytearray(len(following))
    for side in range(len(following)):
        path: list[int] = []
        place: dict[int, int] = {}
        while not seen[side]:
            seen[side] = True
            place[corners[side]] = len(path)
            path.append(side)
            side = following[side]
            if (start := place.get(corners[side])) is not None:
                loop, path[start:] = path[start:], []
                for left in loop:
                    del place[corners[left]]
                yield loop


def _smoothed(arcs: Arcs, rings: _Rings, size: tuple[int, ...]) -> Array:
    steps = np.diff(arcs.points, axis=0)
    pinned = np.zeros(len(arcs.points), dtype=bool)
    pinned[arcs.starts[:-1]] = pinned[arcs.starts[1:] - 1] = True
    turns = np.flatnonzero(pinned | np.pad((steps[1:] != steps[:-1]).any(axis=1), 1))
    long_runs = np.diff(turns) >= _STRAIGHT_RUN
    pinned[turns[1:-1][long_runs[:-1] & long_runs[1:]]] = True
    pinned |= ((arcs.points == 0) | (arcs.points == size[::-1])).any(axis=1)
    lengths = np.bincount(rings.ring_of_side, np.diff(arcs.starts)[rings.sides // 2] - 1)
    tiny = np.zeros(len(arcs.inner), dtype=bool)
    tiny[rings.arcs_of(lengths <= _TINY_RING)] = True
    pinned |= tiny[arcs.arc_of_point]

    reach = np.where(pinned, 0, _MOST_SHIFT)
    smooth: Array = arcs.points.T.astype(float, order="C")
    for axis in smooth:
        low, high = axis - reach, axis + reach
        for _round in range(_ROUNDS):
            axis[1:-1] = (axis[:-2] + axis[1:-1] + axis[2:]) / 3
            np.clip(axis, low, high, out=axis)
    return np.round(smooth.T, 2)


def _needed_points(arcs: Arcs, points: Array) -> Array:
    # The third coordinate survives simplifying, and says which points did.
    numbered = np.column_stack([points, np.arange(len(points))])
    lines = shapely.linestrings(numbered, indices=arcs.arc_of_point)
    simple = shapely.simplify(lines, _TOLERANCE, preserve_topology=False)
    needed = np.zeros(len(points), dtype=bool)
    needed[shapely.get_coordinates(simple, include_z=True)[:, 2].astype(int)] = True
    needed[arcs.starts[:-1]] = needed[arcs.starts[1:] - 1] = True
    return needed


def _outlines(arcs: Arcs, rings: _Rings, points: Array, needed: Array) -> Array:
    kept = points[needed]
    starts = np.searchsorted(np.flatnonzero(needed), arcs.starts)
    arc, backwards = np.divmod(rings.sides, 2)
    counts = starts[arc + 1] - starts[arc] - 1
    along = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    first = np.where(backwards, starts[arc + 1] - 1, starts[arc])
    chosen = np.repeat(first, counts) + along * np.repeat(1 - 2 * backwards, counts)
    outlines: Array = shapely.linearrings(
        kept[chosen], indices=np.repeat(rings.ring_of_side, counts)
    )
    return outlines


def _faces(arcs: Arcs, rings: _Rings, points: Array, progress: Progress) -> tuple[Array, Array]:
    """The connected pieces and their labels, with as few points as keep every piece valid."""
    needed = _needed_points(arcs, points)
    arc_of_point = arcs.arc_of_point
    kept = np.bincount(arc_of_point[needed])
    flat = np.bincount(rings.ring_of_side, kept[rings.sides // 2] - 1) < 3
    needed |= np.isin(arc_of_point, rings.arcs_of(flat))
    is_shell = _enclosed_areas(arcs, rings) > 0
    face_of_ring = _faces_of_rings(arcs, rings, is_shell)
    order = np.lexsort((~is_shell, face_of_ring))
    order = order[face_of_ring[order] >= 0]
    while True:
        progress(0.8)
        outlines = _outlines(arcs, rings, points, needed)
        faces = shapely.polygons(outlines[order], indices=face_of_ring[order])
        spoilt = np.append(~shapely.is_valid(faces), False)[face_of_ring]
        spoilt |= shapely.is_ccw(outlines) != is_shell
        rim = face_of_ring < 0
        spoilt[rim] |= not shapely.is_valid(shapely.multipolygons(shapely.polygons(outlines[rim])))
        restored = np.isin(arc_of_point, rings.arcs_of(spoilt)) & ~needed
        if not restored.any():
            labels = rings.labels[is_shell]
            return faces[labels != NOTHING], labels[labels != NOTHING]
        needed |= restored


def _enclosed_areas(arcs: Arcs, rings: _Rings) -> Array:
    """Twice the area in each ring, negative for a hole."""
    x, y = arcs.points.T
    swept = np.concatenate([[0], np.cumsum(x[:-1] * y[1:] - x[1:] * y[:-1])])
    by_arc = swept[arcs.starts[1:] - 1] - swept[arcs.starts[:-1]]
    return np.bincount(rings.ring_of_side, by_arc[rings.sides // 2] * (1 - rings.sides % 2 * 2))


def _faces_of_rings(arcs: Arcs, rings: _Rings, is_shell: Array) -> Array:
    """The face of each ring: shells count from 0, a hole has its shell's, and the map's rim -1."""
    face_of_ring: Array = np.where(is_shell, np.cumsum(is_shell) - 1, -1)
    holes = np.flatnonzero(~is_shell)
    arc, backwards = np.divmod(rings.sides[rings.starts[holes]], 2)
    one, two = arcs.points[arcs.starts[arc]], arcs.points[arcs.starts[arc] + 1]
    inwards = (two - one)[:, ::-1] * [-1, 1] * (1 - 2 * backwards)[:, None]
    pixels_beside = shapely.points((one + two + inwards) / 2)
    shells = np.flatnonzero(is_shell & np.isin(rings.labels, rings.labels[holes]))
    is_corner = np.pad(np.diff(arcs.points, 2, axis=0).any(axis=1), 1)
    is_corner[arcs.starts[:-1]] = is_corner[arcs.starts[1:] - 1] = True
    filled = shapely.polygons(_outlines(arcs, rings, arcs.points, is_corner)[shells])
    shell, hole = shapely.STRtree(pixels_beside).query(filled, predicate="contains")
    # The innermost shell around a hole is its own, so it is written last.
    outermost_first = np.argsort(-shapely.area(filled)[shell])
    shell, hole = shells[shell[outermost_first]], holes[hole[outermost_first]]
    alike = rings.labels[shell] == rings.labels[hole]
    face_of_ring[hole[alike]] = face_of_ring[shell[alike]]
    return face_of_ring
