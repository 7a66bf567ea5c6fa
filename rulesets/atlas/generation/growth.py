"""Grows exactly the wanted number of provinces over the cells."""

from math import sqrt

import numpy as np
from scipy.spatial import KDTree

from rulesets.atlas.generation.hex_grid import HexGrid, best_of_each, mean_of_each
from rulesets.atlas.generation.noise import Random, noise
from rulesets.atlas.model.geometry import Integers, Mask

#: So dear that a province crosses a coast only to take a patch that has no province of its own.
_ACROSS_THE_COAST = 1e7
_ROUNDS = 5
_SAMPLES_EACH, _FEWEST_SAMPLES = 8, 8000
_SMALLEST_ISLET = 4


def grow_provinces(grid: HexGrid, land: Mask, counts: tuple[int, int], random: Random) -> Integers:
    """The province of each cell. `counts` are of land and sea; the land provinces come first."""
    patches = grid.patches(land)
    seeds = np.concatenate(
        [
            _sow(grid, patches, np.flatnonzero(cells), count)
            for cells, count in zip((land, ~land), counts, strict=True)
            if count
        ]
    )
    seeds = _evened(grid, patches, seeds, random)
    width = sqrt(land.sum() / counts[0])
    going = grid.per_cell(noise(random, grid.size, max(3, width), slope=1.2))
    toil = np.exp(going * np.where(land, 0.6, 0.1))
    costs = toil[grid.around] + _ACROSS_THE_COAST * (land[grid.around] != land[:, None])
    province_of_seed = np.zeros(grid.count, dtype=np.int64)
    province_of_seed[seeds] = np.arange(len(seeds))
    province_of = province_of_seed[grid.spread(seeds, costs)[2]]
    return _with_islets(grid, land, patches, province_of, counts[0], width)


def _sow(grid: HexGrid, patches: Integers, cells: Integers, count: int) -> Integers:
    """Picks evenly spread first cells. Each patch gets its share; a small one may get none."""
    sizes = np.bincount(patches[cells])
    mean = len(cells) / count
    weights = np.where(sizes >= min(0.3 * mean, float(sizes.max())), sizes, 0)
    if weights.sum() < count:
        weights = sizes
    shares = weights * count / weights.sum()
    quotas = np.floor(shares).astype(int)
    deserving = shares - quotas + ((quotas == 0) & (shares > 0))
    quotas[np.argsort(-deserving, kind="stable")[: count - quotas.sum()]] += 1
    x, y = grid.centres[cells].T
    band = y // sqrt(mean)
    winding = cells[np.lexsort((np.where(band % 2, x, -x), band, patches[cells]))]
    starts = np.cumsum(sizes) - sizes
    chosen = [
        starts[patch] + (2 * np.arange(quotas[patch]) + 1) * sizes[patch] // (2 * quotas[patch])
        for patch in np.flatnonzero(quotas)
    ]
    return np.sort(winding[np.concatenate(chosen)])


def _evened(grid: HexGrid, patches: Integers, seeds: Integers, random: Random) -> Integers:
    """Moves each seed to the middle of the cells nearest to it (Lloyd's relaxation)."""
    share = max(_SAMPLES_EACH * len(seeds), _FEWEST_SAMPLES) / grid.count
    sampled = (random.random(grid.count) < share) & np.isin(patches, patches[seeds])
    sampled[seeds] = True
    cells = np.flatnonzero(sampled)
    # A third axis keeps the patches apart.
    places = np.column_stack([grid.centres[cells], patches[cells] * grid.count])
    middles = np.searchsorted(cells, seeds)
    for _round in range(_ROUNDS):
        nearest = KDTree(places[middles]).query(places)[1]
        means = np.column_stack([mean_of_each(nearest, axis) for axis in places.T])
        middles = best_of_each(nearest, -np.linalg.norm(places - means[nearest], axis=1))
    return cells[middles]


def _with_islets(
    grid: HexGrid,
    land: Mask,
    patches: Integers,
    province_of: Integers,
    land_count: int,
    width: float,
) -> Integers:
    """Joins each island too small for a province to the coast nearby. Remote ones stay sunk."""
    sunk = np.flatnonzero(land & (province_of >= land_count))
    if not len(sunk):
        return province_of
    dry = province_of < land_count
    coast = np.flatnonzero(dry & ~dry[grid.around].all(axis=1))
    distances, nearest = KDTree(grid.centres[coast]).query(grid.centres[sunk])
    islet = np.unique(patches[sunk], return_inverse=True)[1]
    closest = best_of_each(islet, -distances)
    rises = (distances[closest] < width / 2) & (np.bincount(islet) >= _SMALLEST_ISLET)
    province_of = province_of.copy()
    province_of[sunk[rises[islet]]] = province_of[coast[nearest[closest]]][islet][rises[islet]]
    return province_of
