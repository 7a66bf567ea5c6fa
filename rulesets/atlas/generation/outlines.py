"""From cells to shapes. Each corner is placed once, so neighbours get the very same points."""

from collections.abc import Callable
from math import sqrt

import numpy as np
import shapely

from rulesets.atlas.generation.hex_grid import OUTSIDE, ROW_HEIGHT, HexGrid
from rulesets.atlas.generation.noise import Random, Warp
from rulesets.atlas.model.geometry import Floats, Integers, Mask, Shape, shape_of

#: From the hex grid's units to the map's.
Placing = Callable[[Floats], Floats]


def natural_placing(grid: HexGrid, cells_each: float, scale: float, random: Random) -> Placing:
    """Bends all lines, so that the grid does not show. The frame stays a rectangle."""
    warp = Warp(random, grid.size, max(10, sqrt(cells_each)))
    low, high = _frame(grid)

    def place(points: Floats) -> Floats:
        room = np.minimum(points - low, high - points).min(axis=1, keepdims=True)
        freedom = np.clip(room / max(10, sqrt(cells_each)), 0, 1)
        placed: Floats = (points + (warp(points) - points) * freedom - low) * scale
        return placed.round(2)

    return place


def _frame(grid: HexGrid) -> tuple[Floats, Floats]:
    """The largest rectangle that the cells cover."""
    far = (grid.columns - 0.5, (3 * grid.rows - 2) * (ROW_HEIGHT / 3))
    return np.array([0, -ROW_HEIGHT / 3]), np.array(far)


def hexagons(grid: HexGrid, place: Placing) -> list[Shape]:
    cells, corners = np.divmod(np.arange(6 * grid.count), 6)
    numbers, points = grid.corners(cells, corners)
    return list(shapely.polygons(place(points)[numbers].reshape(-1, 6, 2)))


def trace_provinces(
    grid: HexGrid, province_of: Integers, place: Placing, random: Random
) -> list[Shape]:
    is_border = (grid.neighbours == OUTSIDE) | (province_of[grid.around] != province_of[:, None])
    edges = np.flatnonzero(is_border)
    cell, side = np.divmod(edges, 6)
    # Clockwise, a border goes on along the same cell, or turns off along the next one.
    straight_on = is_border[cell, (side + 1) % 6]
    turned = grid.neighbours[cell, (side + 1) % 6] * 6 + (side - 1) % 6
    following = np.searchsorted(edges, np.where(straight_on, cell * 6 + (side + 1) % 6, turned))
    corner, points = grid.corners(cell, side)
    low, high = _frame(grid)
    points = points.clip(low, high)
    sides_touched = (np.isclose(points, low) | np.isclose(points, high)).sum(axis=1)
    free = (sides_touched == 0)[:, None]
    points = _softened(points, corner, corner[following], free)
    points = place(points + free * random.uniform(-0.06, 0.06, points.shape))
    idle = (sides_touched == 1) & (np.bincount(corner) == 1)
    order, ring = _cycles(following.tolist())
    kept = ~idle[corner[order]]
    rings = shapely.linearrings(points[corner[order[kept]]], indices=ring[kept])
    first_edges = order[np.flatnonzero(np.diff(ring, prepend=-1))]
    return _assembled(shapely.remove_repeated_points(rings), province_of[cell[first_edges]])


def _softened(points: Floats, starts: Integers, ends: Integers, free: Mask) -> Floats:
    """Flattens a zigzag, but no neck: points move twice half-way to their neighbours' middle."""
    for _pass in range(2):
        sums = np.column_stack([np.bincount(starts, axis[ends]) for axis in points.T])
        points = points + free * (sums / np.bincount(starts)[:, None] - points) / 2
    return points


def _cycles(following: list[int]) -> tuple[Integers, Integers]:
    """All positions, cycle after cycle, and for each of them the number of its cycle."""
    order: list[int] = []
    ends = [0]
    for start in range(len(following)):
        edge = start
        while (after := following[edge]) >= 0:
            order.append(edge)
            following[edge], edge = -1, after
        if len(order) > ends[-1]:
            ends.append(len(order))
    return np.array(order), np.repeat(np.arange(len(ends) - 1), np.diff(ends))


def _assembled(rings: list[Shape], provinces: Integers) -> list[Shape]:
    parts: list[list[Shape]] = [[] for _province in range(provinces.max() + 1)]
    holes = []
    # With y downwards, what Shapely calls counter-clockwise is an outline.
    for polygon, province, is_outline in zip(
        shapely.polygons(rings), provinces.tolist(), shapely.is_ccw(rings).tolist(), strict=True
    ):
        if is_outline:
            parts[province].append(polygon)
        else:
            holes.append((province, polygon))
    for province, hole in holes:
        own = parts[province]
        around = (n for n, part in enumerate(own) if part.contains(hole))
        outer = min(around, key=lambda n: own[n].area)
        own[outer] = shapely.Polygon(own[outer].exterior, [*own[outer].interiors, hole.exterior])
    return [shape_of(own) for own in parts]
