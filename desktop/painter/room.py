"""How large a box can be at each of some spots within a shape."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from rulesets.atlas.model.geometry import Floats, Geometry, Shape

#: Degrees, clockwise. The first is level.
ANGLES = np.array([0, -15, 15, -30, 30, -50, 50, -70, 70])
_TURNS = np.exp(-1j * np.radians(ANGLES)).astype(np.complex64)[:, None]
_WALL_POINTS = 100
_SPOTS = 64
_CENTRE_PULL = 0.5
#: In pixels, between the points that stand for the outline of an obstacle.
_OBSTACLE_STEP = 5

#: By angle and spot.
Heights = NDArray[np.float32]


class Room:
    """Spots within the largest part of a shape, and the boxes that fit around them."""

    def __init__(self, shape: Geometry) -> None:
        part = max(getattr(shape, "geoms", [shape]), key=shapely.area)
        step = part.length / _WALL_POINTS
        rough = shapely.simplify(part, step / 10, preserve_topology=False)
        plain = shapely.segmentize(part if rough.is_empty else rough, step)
        grid = _grid_over(part)
        surely_inside = shapely.get_coordinates(shapely.point_on_surface(part))
        self.spots: Floats = np.vstack([grid[shapely.contains_xy(plain, *grid.T)], surely_inside])
        self._middle = self.spots.mean(axis=0)
        self._places = self._turned(self.spots, _TURNS[:1])[0]
        self._walls = self._turned(shapely.get_coordinates(plain), _TURNS[:1])[0]
        #: By spot, up to 1 in the middle of the shape.
        self.centrality = 1 - _CENTRE_PULL * np.abs(self._places) / np.abs(self._walls).max()
        self._heights: dict[tuple[float, int], Heights] = {}

    def heights(self, aspect: float, *, level: bool = False) -> Heights:
        """Of the largest boxes, `aspect` times as wide as high, in the shape's units."""
        key = round(aspect, 2), 1 if level else len(ANGLES)
        if key not in self._heights:
            self._heights[key] = self._between(self._walls * _TURNS[: key[1]], key[0], 0)
        return self._heights[key]

    def heights_among(
        self, obstacles: "Obstacles", aspect: float, *, level: bool = False
    ) -> Heights:
        """The same, but clear of the obstacles."""
        heights = self.heights(aspect, level=level)
        if not len(obstacles.points):
            return heights
        points = self._turned(obstacles.points, _TURNS[: len(heights)])
        clear: Heights = np.minimum(heights, self._between(points, aspect, obstacles.gap))
        clear[:, obstacles.covered] = 0
        return clear

    def _turned(self, points: Floats, turns: NDArray[np.complex64]) -> Geometry:
        return ((points - self._middle) @ (1, 1j)).astype(np.complex64) * turns

    def _between(self, points: Geometry, aspect: float, gap: float) -> Heights:
        places, narrowed = (self._places * _TURNS[: len(points)])[:, None], np.float32(1 / aspect)
        across = (points.real * narrowed)[..., None] - places.real * narrowed
        down = points.imag.copy()[..., None] - places.imag.copy()
        np.abs(across, out=across)
        np.abs(down, out=down)
        if gap:
            across += np.float32(gap - gap / aspect)
        heights: Heights = 2 * (np.maximum(across, down, out=down).min(axis=1) - np.float32(gap))
        return heights


class Obstacles:
    """What stands in a room, in the room's units. `areas` and `gap` are given in pixels."""

    def __init__(
        self,
        room: Room,
        areas: Sequence[Geometry],
        origin: Sequence[float],
        scale: float,
        gap: float,
    ) -> None:
        self.gap = gap / scale
        self.points: Floats = np.empty((0, 2))
        self.covered = np.zeros(len(room.spots), bool)
        if not areas:
            return
        spots = (room.spots - origin) * scale
        (left, top), (right, bottom) = spots.min(axis=0) - 200, spots.max(axis=0) + 200
        seen = shapely.clip_by_rect(areas, left, top, right, bottom)
        outlines = shapely.segmentize(seen, _OBSTACLE_STEP)
        self.points = shapely.get_coordinates(outlines) / scale + origin
        # No spot can lie within a smaller one and still have room.
        for area in seen[shapely.area(seen) > 4 * gap**2]:
            self.covered |= shapely.contains_xy(area, *spots.T)


@lru_cache(maxsize=4096)
def room_in(shape: Shape) -> Room:
    return Room(shape)


def _grid_over(shape: Geometry) -> Floats:
    """Points in staggered rows, so close that about `_SPOTS` of them fall into the shape."""
    left, top, right, bottom = shape.bounds
    step = (shape.area / _SPOTS) ** 0.5
    # A name is wide, so its height in the shape matters more than its place across.
    columns = int(min((right - left) / (step * 1.25), 24)) | 1
    rows = int(min((bottom - top) / (step * 0.8), 32)) | 1
    down, across = np.divmod(np.arange(columns * rows), columns)
    stagger = (down - rows // 2) % 2 * 0.5
    xs = left + (across + 0.5 + stagger) / columns * (right - left)
    return np.column_stack([xs, top + (down + 0.5) / rows * (bottom - top)])
