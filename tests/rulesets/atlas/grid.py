"""A small map whose right answers can be worked out in the head."""

import shapely

from rulesets.atlas.model.edits import change_provinces
from rulesets.atlas.model.invariants import build_map
from rulesets.atlas.model.map import Province


def grid(columns=3, rows=2):
    """Squares of 10 × 10, numbered from 1, row by row."""
    corners = [(10 * x, 10 * y) for y in range(rows) for x in range(columns)]
    return build_map(
        Province(id=id, name=f"P{id}", shape=shapely.box(x, y, x + 10, y + 10))
        for id, (x, y) in enumerate(corners, 1)
    )


def areas(map):
    return {id: round(province.shape.area, 6) for id, province in map.provinces.items()}


def cover(map):
    return shapely.union_all([province.shape for province in map.provinces.values()])


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def set_field(map, ids, key, value):
    for id in ids:
        map = change_provinces(map, [id], fields={**map.provinces[id].fields, key: value})
    return map
