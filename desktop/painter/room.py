"""Where a text has the most room within a shape."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from rulesets.atlas.model.geometry import Floats, Geometry, Point, Shape

_ANGLES = np.array([0, -15, 15, -30, 30, -50, 50, -70, 70])
# A slanted or off-centre name is harder to read, so it must gain that much in size.
_SLANT_WORTH = np.array([1, 0.8, 0.8, 0.74, 0.74, 0.66, 0.66, 0.58, 0.58])
_CENTRE_PULL = 0.55
_WALL_POINTS = 110


@dataclass(frozen=True)
class TextRoom:
    at: Point
    #: Degrees, clockwise.
    angle: float
    #: Of the largest box that fits there, in the map's units.
    height: float
    #: `height`, less what slant and place cost. It compares rooms for different boxes.
    worth: float


def best_room(spots: Floats, walls: Floats, aspect: float) -> TextRoom:
    """The largest box, `aspect` times as wide as high, around a spot and between the walls."""
    turns = np.exp(-1j * np.radians(_ANGLES)).astype(np.complex64)
    middle = spots.mean(axis=0)
    places, obstacles = (
        ((points - middle) @ (1, 1j)).astype(np.complex64) for points in (spots, walls)
    )
    offsets = (obstacles - places[:, None]) * turns[:, None, None]
    heights = 2 * np.maximum(np.abs(offsets.real) / aspect, np.abs(offsets.imag)).min(axis=2)
    off_centre = np.abs(places) / np.abs(obstacles).max()
    worth = heights * _SLANT_WORTH[:, None] * (1 - _CENTRE_PULL * off_centre)
    angle, spot = np.unravel_index(worth.argmax(), worth.shape)
    x, y = spots[spot].tolist()
    return TextRoom((x, y), float(_ANGLES[angle]), float(heights[angle, spot]), float(worth.max()))


def grid_over(shape: Geometry, steps: int) -> Floats:
    left, top, right, bottom = shape.bounds
    shares = (np.arange(steps) + 0.5) / steps
    xs, ys = np.meshgrid(left + shares * (right - left), top + shares * (bottom - top))
    return np.column_stack([xs.ravel(), ys.ravel()])


def spots_and_walls(shape: Geometry) -> tuple[Floats, Floats]:
    """Points within the shape's largest part, and points along its edge."""
    parts = shapely.get_parts(shape)
    part = parts[shapely.area(parts).argmax()]
    step = part.length / _WALL_POINTS
    plain = shapely.segmentize(shapely.simplify(part, step / 8), step)
    grid = grid_over(plain, 9)
    inside = grid[shapely.contains_xy(plain, *grid.T)]
    surely_inside = shapely.get_coordinates(shapely.point_on_surface(part))
    return np.vstack([inside, surely_inside]), shapely.get_coordinates(plain)


def room_among(shapes: Sequence[Shape], aspect: float) -> TextRoom | None:
    """The room on many shapes together, found on a grid: their union would take far longer."""
    bounds = shapely.bounds(shapes)
    # Far-off colonies would make the grid too coarse for the homeland.
    low = np.quantile(bounds[:, :2], 0.03, axis=0, method="lower")
    high = np.quantile(bounds[:, 2:], 0.97, axis=0, method="higher")
    rim = (high - low) / 24
    grid = grid_over(shapely.box(*(low - rim), *(high + rim)), 34)
    inside = np.zeros(len(grid), bool)
    inside[shapely.STRtree(shapes).query(shapely.points(grid), "intersects")[0]] = True
    cells = inside.reshape(34, 34)
    cells[[0, -1]] = cells[:, [0, -1]] = False
    beside = np.any([np.roll(cells, step, axis) for step in (1, -1) for axis in (0, 1)], axis=0)
    if not inside.any():
        return None
    return best_room(grid[inside][::2], grid[beside.ravel() & ~inside], aspect)
