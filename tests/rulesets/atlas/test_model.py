import random

import pytest
import shapely

from rulesets.army.model.ruleset import ProvinceField
from rulesets.atlas.editing.drawing import draw
from rulesets.atlas.model import edits
from rulesets.atlas.model.invariants import build_map
from rulesets.atlas.model.map import Province, read_field
from rulesets.atlas.model.paths import shortest_path, steps_from
from rulesets.atlas.model.register import Register
from rulesets.atlas.model.terrain import terrain_called
from rulesets.atlas.problems import map_problems
from rulesets.problems import Refusal
from tests.rulesets.atlas.grid import box, grid


def test_a_register_behaves_like_a_sorted_dict():
    dice, plain, register = random.Random(1), {}, Register()
    for _ in range(300):
        put = {dice.randrange(20_000): object() for _ in range(3)}
        gone = [*dice.sample(list(plain), min(2, len(plain))), -5]
        newer = {id: value for id, value in plain.items() if id not in gone} | put
        changed = register.changed(put, gone)
        assert list(changed.items()) == sorted(newer.items())
        assert list(register) == sorted(plain)
        assert (len(changed), changed) == (len(newer), Register(newer))
        for id in (*put, *gone, None):
            assert (id in changed, changed.get(id)) == (id in newer, newer.get(id))
        differing = {id for id in plain | newer if plain.get(id) is not newer.get(id)}
        assert changed.differences(register) == register.differences(changed) == differing
        plain, register = newer, changed


def test_meeting_in_a_point_makes_no_neighbours():
    assert grid().neighbours(1) == {2, 4}


def test_links_and_blocked_borders_change_the_steps():
    assert steps_from(grid(), [1]) == {1: 0, 2: 1, 4: 1, 3: 2, 5: 2, 6: 3}
    cliff = edits.block(grid(), 2, 1)
    assert shortest_path(cliff, 1, 2) == [1, 4, 5, 2]
    assert shortest_path(edits.link(cliff, 1, 3), 1, 2) == [1, 3, 2]
    assert shortest_path(cliff, 1, 2, lambda province: province.id != 5) is None
    assert edits.unblock(cliff, 1, 2) == grid()
    for useless in (lambda: edits.link(grid(), 1, 2), lambda: edits.block(grid(), 1, 5)):
        with pytest.raises(Refusal):
            useless()


def test_an_edit_shares_what_it_does_not_change():
    old = grid()
    new = edits.change_provinces(old, [2, 3], name="P2")
    assert new.provinces.differences(old.provinces) == {3}
    assert new.topology is old.topology
    assert edits.change_provinces(old, [2], name="P2") is old


def test_owners_look_different_and_leave_no_trace():
    map = grid()
    for _ in range(30):
        map = edits.put_owner(map, edits.new_owner(map))
    assert len({(owner.colour, owner.pattern) for owner in map.owners.values()}) == 30
    assert (
        edits.remove_owner(edits.change_provinces(map, [1], owner=3), 3).provinces[1].owner is None
    )


@pytest.mark.parametrize(
    "intruder",
    [
        shapely.box(10, 10, 20, 20),
        shapely.box(12, 12, 14, 14),
        shapely.box(5, 5, 15, 15),
        shapely.box(-5, -5, 50, 50),
        shapely.box(30, 2, 40, 8),
        shapely.Polygon([(10, 10), (20, 20), (10, 20)]),
        shapely.Polygon([(50, 0), (60, 10), (60, 0), (50, 10)]),
        shapely.Polygon(),
    ],
)
def test_shapes_that_do_not_fit_make_no_map(intruder):
    with pytest.raises(Refusal, match=r"overlaps|damaged"):
        build_map([*grid(3, 3).provinces.values(), Province(id=99, shape=intruder)])


def troubled():
    map = draw(draw(grid(), box(40, 0, 45, 5)), box(45, 0, 50, 5))
    return edits.change_provinces(map, [4], name=" p1")


def test_problems_name_their_provinces():
    assert map_problems(grid()) == []
    assert [(problem.rule, problem.where) for problem in map_problems(troubled())] == [
        ("doubly-named", (1, 4)),
        ("unreachable", (7, 8)),
        ("unnamed", (7,)),
        ("unnamed", (8,)),
    ]


def test_every_fix_fixes_its_problem():
    map = troubled()
    for problem in map_problems(map):
        for fix in problem.fixes:
            left = [other.message for other in map_problems(fix.apply(map))]
            assert problem.message not in left
            assert len(left) < 4
    assert map_problems(map)[1].fixes[0].apply(map).links[0].ends == (3, 7)


def test_typed_values():
    number = ProvinceField(name="Gold")
    assert [read_field(number, text) for text in ("1.200", " 3,0 ", "")] == [1200, 3, None]
    assert read_field(ProvinceField(kind="text"), " 007 ") == "007"
    for text in ("2.5", "many", "-1"):
        with pytest.raises(Refusal):
            read_field(number, text)
    assert [terrain_called(word) for word in (" wald", "Hills", "Lava")] == [
        "forest",
        "hills",
        "Lava",
    ]
