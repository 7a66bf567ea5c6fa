"""The grid of hexagonal cells that a map is grown on. A cell is one unit wide."""

from math import sqrt

import numpy as np
from scipy.sparse import csgraph, csr_array

from rulesets.atlas.model.geometry import Floats, Integers, Mask

ROW_HEIGHT = sqrt(3) / 2
OUTSIDE = -1
#: In half cells and rows. Side k runs clockwise from corner k to corner k + 1.
_ACROSS_SIDE = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
#: In half cells and thirds of a row.
_CORNERS = np.array([(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)])


class HexGrid:
    """A grid of hexagonal cells, numbered row by row. The last row may be short."""

    def __init__(self, count: int, columns: int) -> None:
        self.count, self.columns, self.rows = count, columns, -(-count // columns)
        row, column = np.divmod(np.arange(count), columns)
        self._steps = np.column_stack([2 * column + row % 2, 3 * row])
        self.centres: Floats = self._steps * (0.5, ROW_HEIGHT / 3)
        self.neighbours: Integers = np.empty((count, 6), dtype=np.int64)
        for side, (right, down) in enumerate(_ACROSS_SIDE):
            there = (self._steps[:, 0] + right) // 2
            cell = (row + down) * columns + there
            exists = (there >= 0) & (there < columns) & (cell >= 0) & (cell < count)
            self.neighbours[:, side] = np.where(exists, cell, OUTSIDE)
        self.rim: Mask = np.asarray((self.neighbours == OUTSIDE).any(axis=1))
        # For sums and searches, a cell on the rim stands in for its missing neighbours.
        self.around = np.where(
            self.neighbours == OUTSIDE, np.arange(count)[:, None], self.neighbours
        )

    @property
    def size(self) -> tuple[int, int]:
        return self.rows, self.columns

    def per_cell(self, grid: Floats) -> Floats:
        return grid.ravel()[: self.count]

    def corners(self, cells: Integers, corners: Integers) -> tuple[Integers, Floats]:
        """A number for each of these corners, the same from all its cells; and their places."""
        steps = self._steps[cells] + _CORNERS[corners]
        keys = (steps[:, 1] + 2) * (2 * self.columns + 3) + steps[:, 0] + 1
        _keys, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
        return numbers, steps[first] * (0.5, ROW_HEIGHT / 3)

    def _graph(self, costs: Floats) -> csr_array:
        starts = np.arange(0, 6 * self.count + 1, 6, dtype=np.int32)
        targets = self.around.ravel().astype(np.int32)
        return csr_array((costs.ravel(), targets, starts), shape=(self.count, self.count))

    def spread(self, sources: Integers, costs: Floats) -> tuple[Floats, Integers, Integers]:
        """For each cell: the cost from its nearest source, the cell before it, and that source.

        `costs` are those of leaving each cell by each side. A source has a negative cell before it.
        """
        cost, before, source = csgraph.dijkstra(
            self._graph(costs), indices=sources, min_only=True, return_predecessors=True
        )
        return cost, before, source

    def spread_inland(self, land: Mask, costs: Floats) -> tuple[Floats, Integers]:
        """Spreads from the sea, or else from the rim: each cell's cost, and the cell before."""
        beside_land = land[self.around]
        # The open sea would only crowd the search's queue.
        shores = self.rim if land.all() else ~land & beside_land.any(axis=1)
        overland = np.where(beside_land, costs, np.inf)
        cost, before, _source = self.spread(np.flatnonzero(shores), overland)
        return np.where(land, cost, 0), before

    def patches(self, values: Mask) -> Integers:
        """Numbers the connected patches of equal value."""
        graph = self._graph((values[self.around] == values[:, None]).astype(float))
        graph.eliminate_zeros()
        patches: Integers = csgraph.connected_components(graph, directed=False)[1]
        return patches


def best_of_each(groups: Integers, scores: Floats) -> Integers:
    """For each of the groups 0, 1, …, none of them empty, the position of its highest score."""
    highest = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(highest, groups, scores)
    winners = np.flatnonzero(scores == highest[groups])
    return winners[np.unique(groups[winners], return_index=True)[1]]


def mean_of_each(groups: Integers, values: Floats) -> Floats:
    return np.asarray(np.bincount(groups, values) / np.bincount(groups))
