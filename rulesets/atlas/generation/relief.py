"""Where the land lies, how high it is, and its climate."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
import shapely
from scipy.spatial import KDTree

from rulesets.atlas.generation.hex_grid import HexGrid, mean_of_each
from rulesets.atlas.generation.noise import Random, noise, random_from
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.geometry import Floats, Integers, Mask
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.terrain import terrains


@dataclass(frozen=True)
class Relief:
    """The lie of the land, with one value for each cell."""

    height: Floats
    wetness: Floats
    warmth: Floats


def raise_land(grid: HexGrid, recipe: Recipe, random: Random) -> Mask:
    """Which cells are land. Exactly the recipe's share stays sea."""
    across = (grid.centres + 0.5) / (grid.centres.max(axis=0) + 1) * 2 - 1
    if recipe.layout == "islands":
        rise = _islands(grid, recipe, random)
    else:
        coast = noise(random, grid.size, grid.rows / 1.6, slope=2.05)
        rise = 1.25 * grid.per_cell(coast) - 3 * (across**2).sum(axis=1)
    # Sinks the rim, so that ships can sail around.
    rise -= (0.22 / (1 - np.abs(across) + 0.005)).sum(axis=1)
    sea_cells = recipe.sea_zones
    if sea_cells and not recipe.hexes:
        sea_cells = round(grid.count * recipe.sea_share)
    land = np.ones(grid.count, dtype=bool)
    land[np.argpartition(rise, sea_cells)[:sea_cells]] = False
    return land


def _islands(grid: HexGrid, recipe: Recipe, random: Random) -> Floats:
    """Heights that part the land into islands, with straits midway between their centres."""
    count = max(2, round(0.8 * sqrt(recipe.provinces)))
    width = sqrt(grid.count / count)
    centres = grid.centres[random.integers(grid.count, size=1)]
    while len(centres) < count:
        candidates = grid.centres.max(axis=0) * random.uniform(0.14, 0.86, size=(8, 2))
        centres = np.vstack([centres, candidates[KDTree(centres).query(candidates)[0].argmax()]])
    drift = [grid.per_cell(noise(random, grid.size, width, slope=2.3)) for _axis in range(2)]
    distances = KDTree(centres).query(grid.centres + np.column_stack(drift) * width / 9, k=2)[0]
    inland: Floats = (distances[:, 1] - distances[:, 0]) / width
    straits = 8 * np.exp(-((9 * inland) ** 2))
    rise: Floats = (
        3 * np.tanh(3 * inland)
        - straits
        + 0.8 * grid.per_cell(noise(random, grid.size, width / 1.5))
    )
    return rise


def shape_relief(grid: HexGrid, land: Mask, province_width: float, random: Random) -> Relief:
    def field(provinces_long: float, slope: float = 2.4) -> Floats:
        longest = max(3, provinces_long * max(province_width, grid.rows / 16))
        return grid.per_cell(noise(random, grid.size, longest, slope=slope))

    steps_from_shore = grid.spread_inland(land, np.ones((grid.count, 6)))[0]
    inland = np.tanh(steps_from_shore / (1.5 * province_width))
    ridges = np.exp(-2.5 * field(9, slope=3) ** 2)
    south = grid.centres[:, 1] / grid.rows
    return Relief(
        height=ridges * (0.5 + inland) + 0.6 * inland + 0.2 * field(2, slope=1.6),
        wetness=field(5) - 0.6 * inland,
        warmth=south + 0.07 * field(5),
    )


def choose_terrains(relief: Relief, province_of: Integers, land_count: int) -> list[str]:
    """Picks a terrain for each of the land provinces, which come first."""
    ranks = [
        (mean_of_each(province_of, values)[:land_count].argsort().argsort() + 0.5) / land_count
        for values in (relief.height, relief.wetness, relief.warmth)
    ]
    climates = [terrain.climate for terrain in terrains().values()]
    typical = KDTree([(climate.height, climate.wetness, climate.warmth) for climate in climates])
    ids = list(terrains())
    return [ids[nearest] for nearest in typical.query(np.column_stack(ranks))[1]]


def fill_terrain(map: Map, seed: int = 0) -> Map:
    """Gives a terrain to land that has none, in belts and ranges as on a generated map."""
    land = [province for province in map.provinces.values() if province.kind == "land"]
    if all(province.terrain for province in land):
        return map
    random, side = random_from(seed), max(16, round(2 * sqrt(len(land))))
    places = shapely.get_coordinates(shapely.centroid([province.shape for province in land]))
    places -= places.min(axis=0)
    across, down = (places / (places.max() or 1) * (side - 1)).round().astype(int).T
    folds, wetness, weather = (noise(random, (side, side), 12)[down, across] for _field in range(3))
    relief = Relief(height=-np.abs(folds), wetness=wetness, warmth=down / side + 0.07 * weather)
    chosen = zip(land, choose_terrains(relief, np.arange(len(land)), len(land)), strict=True)
    return put_provinces(map, [old.but(terrain=old.terrain or terrain) for old, terrain in chosen])
