import re

import pytest
import shapely

from rulesets.atlas.finishing import deal_afresh
from rulesets.atlas.generation.names import NameGiver
from rulesets.atlas.generation.realms import deal_realms
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.mapfile import dump_map
from rulesets.atlas.model.edits import add_marker, new_owner
from rulesets.atlas.model.paths import steps_from
from rulesets.atlas.model.terrain import terrains
from rulesets.atlas.problems import map_problems
from rulesets.games.library import ruleset_for
from rulesets.problems import Refusal
from rulesets.progress import Cancelled
from tests.rulesets.atlas.grid import cover, grid


def land_of(map):
    return [province for province in map.provinces.values() if province.kind == "land"]


@pytest.mark.parametrize("hexes", [False, True])
@pytest.mark.parametrize(
    ("count", "sea", "layout"),
    [
        (1, 0.5, "continent"),
        (2, 0.9, "islands"),
        (3, 0.001, "continent"),
        (7, 0, "islands"),
        (59, 0.5, "islands"),
        (400, 0.9, "continent"),
        (1001, 0.3, "continent"),
    ],
)
def test_exactly_so_many_provinces_in_one_gapless_cover(count, sea, layout, hexes):
    map = generate(Recipe(provinces=count, sea_share=sea, layout=layout, hexes=hexes, seed=-count))
    shapes = [province.shape for province in map.provinces.values()]
    whole = cover(map)
    assert len(shapes) == count
    assert shapely.coverage_is_valid(shapes)
    assert (whole.geom_type, len(whole.interiors)) == ("Polygon", 0)
    assert whole.area == pytest.approx(sum(shapely.area(shapes)))
    assert hexes or whole.area == pytest.approx(whole.envelope.area)
    assert map_problems(map) == []
    if count > 3:
        dry = sum(province.shape.area for province in land_of(map)) / whole.area
        assert dry == pytest.approx(1 - sea, abs=0.03)


def test_the_seed_alone_decides():
    first, again, other = (dump_map(generate(Recipe(players=3, seed=seed))) for seed in (5, 5, -5))
    assert first == again != other


def test_islands_are_several_and_a_continent_is_one():
    def largest_share(layout):
        map = generate(Recipe(provinces=200, layout=layout))
        land = shapely.union_all([province.shape for province in land_of(map)])
        return max(shapely.area(shapely.get_parts(land))) / land.area

    assert largest_share("islands") < 0.5 < 0.85 < largest_share("continent")


def test_the_land_has_every_terrain_its_towns_and_rivers_that_end_in_water():
    map = generate(Recipe(provinces=150))
    assert {province.terrain for province in land_of(map)} == set(terrains())
    assert {map.province_at(marker.at).kind for marker in map.markers.values()} == {"land"}
    rivers = [route.points for route in map.routes.values() if route.kind == "river"]
    assert len(rivers) > 5
    for river in rivers:
        seas = [p.shape for p in map.provinces.values() if p.kind == "sea"]
        water = [*seas, *(shapely.LineString(other) for other in rivers if other is not river)]
        assert shapely.distance(water, shapely.Point(river[-1])).min() < 3


@pytest.mark.parametrize(("game", "players"), [("realms", 2), ("realms", 8), ("elements", 5)])
def test_starting_realms_are_fair(game, players):
    ruleset = ruleset_for(game)
    map = generate(Recipe(provinces=100, players=players), ruleset, game)
    realms = [[p for p in land_of(map) if p.owner == owner] for owner in map.owners]
    assert len(realms) == players
    assert len({len(realm) for realm in realms}) == 1
    for realm in realms:
        reached = steps_from(map, [realm[0].id], lambda province, realm=realm: province in realm)
        assert len(reached) == len(realm)
    capitals = [map.province_at(m.at).owner for m in map.markers.values() if m.kind == "capital"]
    assert sorted(capitals) == list(map.owners)
    numbers = {k: field for k, field in ruleset.province_fields.items() if field.kind == "number"}
    assert numbers
    for key, field in numbers.items():
        assert len({sum(province.fields[key] for province in realm) for realm in realms}) == 1
        assert all(field.usual[0] <= p.fields[key] <= field.usual[1] for p in land_of(map))


def test_realms_can_be_dealt_on_any_map():
    owners = [new_owner(grid()).but(id=id) for id in (1, 2)]
    map = deal_realms(grid(8, 2), owners, size=3)
    first, second = ([id for id, p in map.provinces.items() if p.owner == n] for n in (1, 2))
    assert (len(first), len(second)) == (3, 3)
    assert min(steps_from(map, first)[id] for id in second) > 1
    with pytest.raises(Refusal, match="too little land"):
        deal_realms(grid(), owners, size=4)


def test_dealing_again_moves_the_capitals_and_keeps_the_named_places():
    def capitals(map):
        seats = [marker for marker in map.markers.values() if marker.kind == "capital"]
        return sorted(map.province_at(seat.at).owner or 0 for seat in seats)

    map = deal_afresh(add_marker(grid(8, 2), "capital", (5, 5), "Old Seat"), 3)
    assert capitals(map) == [1, 2, 3]
    for seed in range(3):
        map = deal_afresh(map, 2, seed)
        assert capitals(map) == [1, 2]
        others = [marker.name for marker in map.markers.values() if marker.kind != "capital"]
        assert others in ([], ["Old Seat"])
    assert [marker.at for marker in map.markers.values() if marker.name] == [(5, 5)]


def test_names_stay_distinct_and_pronounceable():
    giver = NameGiver(1)
    names = {giver.name("land") for _ in range(20_000)}
    assert len(names) == 20_000
    assert not [name for name in names if re.search("[^aeiouy]{4}", name.lower()) or len(name) > 20]


def test_generating_can_be_cancelled():
    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        generate(Recipe(), progress=cancel)
