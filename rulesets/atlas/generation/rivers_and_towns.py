"""Rivers, towns and roads."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from scipy.sparse import coo_array, csgraph

from rulesets.atlas.generation.hex_grid import HexGrid, best_of_each
from rulesets.atlas.generation.noise import Random, noise
from rulesets.atlas.model.geometry import Floats, Integers, Mask

#: A river begins where this share of a province's area has drained.
_SPRING = 0.2
#: Only rivers that drain this many provinces are drawn.
_LEAST_BASIN = 1.1


@dataclass(frozen=True)
class River:
    cells: list[int]
    #: In provinces.
    basin: float

    @property
    def weight(self) -> float:
        return round(min(2.2, 0.8 * sqrt(sqrt(self.basin))), 1)


def find_rivers(
    grid: HexGrid, land: Mask, height: Floats, cells_each: float, random: Random
) -> list[River]:
    """The rivers, which take the lowest way and end in the sea or in a larger one."""
    bends = 0.6 * grid.per_cell(noise(random, grid.size, 10, 3))
    cost, below = grid.spread_inland(land, np.exp(2 * height + bends)[grid.around])
    flowing = np.flatnonzero(below >= 0)
    drained, main_branch = _drainage(
        below, flowing[np.argsort(-cost[flowing], kind="stable")], cells_each
    )
    rivers = []
    for mouth in flowing[drained[flowing] >= _LEAST_BASIN].tolist():
        into = below[mouth]
        if below[into] < 0 or main_branch[into] != mouth:
            cells = [into, mouth]
            while (above := main_branch[cells[-1]]) >= 0 and drained[above] >= _SPRING:
                cells.append(above)
            if len(cells) ** 2 > cells_each / 3:
                rivers.append(River(cells[::-1], float(drained[mouth])))
    return sorted(rivers, key=lambda river: -river.basin)


def _drainage(below: Integers, downhill: Integers, cells_each: float) -> tuple[Floats, Integers]:
    """For each cell how many provinces drain through it, and the cell that brings it the most."""
    basins, branches = np.full(len(below), 1 / cells_each), np.full(len(below), -1)
    # Views are as quick to index as lists, and compact enough for the processor's cache.
    drained, main_branch = basins.data, branches.data
    for cell, into in zip(downhill.tolist(), below[downhill].tolist(), strict=True):
        drained[into] += drained[cell]
        if main_branch[into] < 0 or drained[cell] > drained[main_branch[into]]:
            main_branch[into] = cell
    return basins, branches


def river_lines(grid: HexGrid, land: Mask, rivers: list[River]) -> list[Floats]:
    """The rivers' bent courses. Larger ones must come first, since tributaries end on them."""
    places = grid.centres.copy()
    lines = []
    for river in rivers:
        line = _rounded(places[river.cells])
        places[river.cells[:-1]] = line[:-1]
        if not land[river.cells[-1]]:
            line[-1] += (line[-2] - line[-1]) * 0.45
        lines.append(line)
    return lines


def town_sites(
    grid: HexGrid, province_of: Integers, coast: Mask, on_river: Mask, random: Random
) -> Integers:
    """A cell in each province: by a river or in a bay if there is one, and off its borders."""
    foreign = (province_of[grid.around] != province_of[:, None]).sum(axis=1)
    in_bay = coast & (foreign == 1) & (random.random(province_of.max() + 1) < 0.5)[province_of]
    near_border = (foreign > 0)[grid.around].mean(axis=1)
    appeal = random.random(grid.count) + on_river + np.where(in_bay, 1.5, -4 * near_border)
    return best_of_each(province_of, appeal)


def road_lines(
    grid: HexGrid, land: Mask, height: Floats, towns: Integers, random: Random
) -> list[Floats]:
    """The cheapest net that joins the towns of each land mass."""
    if len(towns) < 2:
        return []
    shore = ~land[grid.around].all(axis=1)
    obstacles = 0.7 * grid.per_cell(noise(random, grid.size, 12, 4))
    toil = np.where(land, np.exp(height + obstacles) + 2 * shore, np.inf)
    cost, before, town = grid.spread(towns, toil[grid.around])
    here, side = np.nonzero((town[grid.around] > town[:, None]) & (town[:, None] >= 0))
    there = grid.around[here, side]
    if not len(here):
        return []
    pair = np.unique(town[here].astype(np.int64) * grid.count + town[there], return_inverse=True)[1]
    cheapest = best_of_each(pair, -(cost[here] + cost[there]))
    here, there = here[cheapest], there[cheapest]
    ends = town[here], town[there]
    ways = coo_array((cost[here] + cost[there] + 1, ends), shape=(grid.count, grid.count))
    net = set(zip(*csgraph.minimum_spanning_tree(ways).nonzero(), strict=True))

    def way_home(cell: int) -> list[int]:
        way = [cell]
        while before[way[-1]] >= 0:
            way.append(before[way[-1]])
        return way

    return [
        _rounded(grid.centres[way_home(one)[::-1] + way_home(other)])
        for one, other in zip(here.tolist(), there.tolist(), strict=True)
        if (town[one], town[other]) in net
    ]


def _rounded(line: Floats) -> Floats:
    for _pass in range(2):
        line[1:-1] = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
    return line
