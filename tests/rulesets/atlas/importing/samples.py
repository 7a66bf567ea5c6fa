"""Files to import, and ways to look at what came of them."""

import json
from pathlib import Path

import pytest
import shapely

from rulesets.atlas.editing.drawing import merge, split
from rulesets.atlas.importing.choices import ImportChoices
from rulesets.atlas.importing.sources import import_map
from rulesets.atlas.mapfile import dump_map, load_map
from rulesets.atlas.model.invariants import checked
from rulesets.files.source import parse_source
from rulesets.games.library import ruleset_for

REAL_MAPS = Path(__file__).parents[5] / "shared" / "maps"


def real_map(pattern):
    found = next(REAL_MAPS.glob(pattern), None)
    if found is None:
        pytest.skip("the real maps are not beside this checkout")
    return found


def fields_of(game):
    return ruleset_for(game).province_fields if game else {}


def imported(path, ruleset=None, **choices):
    return import_map(path, ImportChoices(**choices), ruleset, fields_of)


def feature(shape, **properties):
    geometry = shapely.geometry.mapping(shape) if isinstance(shape, shapely.Geometry) else shape
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def write_geojson(folder, features, **members):
    path = folder / "map.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features, **members}))
    return path


def by_name(map):
    return {province.name: province for province in map.provinces.values()}


def named_pairs(map):
    name = {id: province.name for id, province in map.provinces.items()}
    return {tuple(sorted((name[a], name[b]))) for a in name for b in map.neighbours(a)}


def count_pairs(map):
    return sum(len(map.bordering(id)) for id in map.provinces) // 2


def assert_editable(map):
    """It holds the invariants after a split and a merge, and saves to the same."""
    inland = [p for p in map.provinces.values() if p.kind == "land" and map.bordering(p.id)]
    province = max(inland, key=lambda each: each.shape.area / each.shape.length**2)
    left, top, right, bottom = province.shape.bounds
    y = province.shape.point_on_surface().y + (bottom - top) / 997
    cut = split(map, [(2 * left - right, y), (2 * right - left, y)], only=[province.id])
    assert len(cut.provinces) > len(map.provinces)
    joined = merge(cut, [province.id, min(cut.bordering(province.id))])
    assert len(joined.provinces) == len(cut.provinces) - 1
    assert load_map(parse_source(dump_map(joined))) == checked(joined)
