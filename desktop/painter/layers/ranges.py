"""Where the crests of mountain ranges run, and the smooth chance that shapes woods."""

from collections.abc import Sequence

import numpy as np
import shapely

from rulesets.atlas.model.geometry import Floats, Geometry, Shape
from rulesets.atlas.model.map import Map, Province
from rulesets.atlas.model.terrain import terrain_of


def chance(columns: Floats, rows: Floats, seed: float = 0) -> Floats:
    """A number from 0 to 1 for each point of a grid, the same whenever it is asked for."""
    angles = columns % 4096 * 12.9898 + rows % 4096 * 78.233 + seed
    numbers: Floats = np.sin(angles) * 43758.5453 % 1
    return numbers


def smooth_chance(places: Floats, wavelength: float, seed: float) -> Floats:
    """A number from 0 to 1 for each place, alike for places less than a wavelength apart."""
    (columns, rows), rest = (part.T for part in np.divmod(places / wavelength, 1))
    across, down = rest * rest * (3 - 2 * rest)
    upper, lower = (
        chance(columns, row, seed) * (1 - across) + chance(columns + 1, row, seed) * across
        for row in (rows, rows + 1)
    )
    numbers: Floats = upper * (1 - down) + lower * down
    return numbers


def is_mountainous(province: Province) -> bool:
    return province.kind == "land" and terrain_of(province.terrain).symbol == "mountain"


def range_neighbours(map: Map, id: int) -> set[int]:
    """The provinces that a range runs on into. Their crests change with this one."""
    if not is_mountainous(map.provinces[id]):
        return set()
    return {other for other in map.bordering(id) if is_mountainous(map.provinces[other])}


def _long_axis(shape: Shape) -> complex:
    corners = shapely.get_coordinates(shapely.oriented_envelope(shape)) @ (1, 1j)
    return complex(max(np.diff(corners), key=abs))


def crests_of(map: Map, provinces: Sequence[Province]) -> list[Geometry]:
    """The lines of highest peaks in each province. They lead to its mountainous neighbours."""
    near = {province.id: range_neighbours(map, province.id) for province in provinces}
    ids = list(set(near).union(*near.values()))
    centroids = shapely.centroid([map.provinces[id].shape for id in ids])
    middles = dict(zip(ids, (shapely.get_coordinates(centroids) @ (1, 1j)).tolist(), strict=True))
    return [
        _crest(map, it, middles[it.id], {id: middles[id] for id in near[it.id]}) for it in provinces
    ]


def _crest(map: Map, province: Province, own: complex, others: dict[int, complex]) -> Geometry:
    def is_roundabout(id: int) -> bool:
        """Whether it is the longest side of a triangle, which would make a web of the chain."""
        thirds = (others[third] for third in map.bordering(id) & others.keys())
        return any(
            max(abs(it - own), abs(it - others[id])) < abs(others[id] - own) for it in thirds
        )

    ends = [others[id] for id in sorted(others) if not is_roundabout(id)]
    if not ends:
        ends = [own + _long_axis(province.shape) / 2]
    if len(ends) == 1:
        ends.append(2 * own - ends[0])
    lines = [[(own.real, own.imag), (it.real, it.imag)] for it in ends]
    return shapely.multilinestrings(shapely.linestrings(lines))
