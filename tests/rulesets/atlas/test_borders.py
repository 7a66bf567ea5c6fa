import pytest
import shapely

from rulesets.atlas.editing.borders import add_point, move_point, remove_point, roughen, smooth
from rulesets.atlas.editing.drawing import draw
from rulesets.atlas.editing.redrawing import redraw
from rulesets.atlas.editing.reshaping import reshape
from rulesets.atlas.editing.snapping import snap
from rulesets.atlas.model.edits import change_provinces, new_owner, put_owner
from rulesets.atlas.model.invariants import checked
from rulesets.problems import Refusal
from tests.rulesets.atlas.grid import areas, box, cover, grid


def test_snapping_prefers_a_vertex_to_a_border():
    assert snap(grid(), (10.1, 9.5), 1) == (10, 10)
    assert snap(grid(), (10.1, 5), 1) == (10, 5)
    assert snap(grid(), (5, 5), 1) == (5, 5)


def test_a_point_belongs_to_both_neighbours():
    moved = move_point(add_point(grid(), (10.2, 5), 1), (10, 5), (14, 5))
    assert areas(moved) == areas(grid()) | {1: 120, 2: 80}
    assert areas(remove_point(moved, (14, 5))) == areas(grid())


def test_a_junction_moves_all_that_meet_in_it():
    new = move_point(grid(), (10, 10), (12, 13))
    assert [id for id, area in areas(new).items() if area != 100] == [1, 2, 4, 5]
    assert cover(new).equals(cover(grid()))


def test_points_dragged_onto_another_border_make_neighbours():
    apart = draw(grid(), box(33, 2, 40, 8))
    in_a_point = move_point(apart, (33, 2), (30, 2))
    assert in_a_point.neighbours(7) == set()
    assert checked(move_point(in_a_point, (33, 8), (30, 8))).neighbours(7) == {3}


def test_what_would_break_the_map_is_refused():
    with pytest.raises(Refusal, match="cross"):
        move_point(grid(), (10, 10), (25, 5))
    with pytest.raises(Refusal, match="cross"):
        move_point(draw(grid(), box(33, 2, 40, 8)), (33, 2), (25, 2))
    with pytest.raises(Refusal, match="Several borders"):
        remove_point(grid(), (10, 10))
    with pytest.raises(Refusal, match="three points"):
        remove_point(remove_point(grid(1, 1), (0, 0)), (10, 0))
    with pytest.raises(Refusal, match="no border"):
        add_point(grid(), (5, 5), 1)
    with pytest.raises(Refusal, match="Start and end"):
        redraw(grid(), [(10, 2), (15, 5)], 0.5)


@pytest.mark.parametrize(
    ("stroke", "changed"),
    [
        ([(10.2, 2), (13, 2), (13, 8), (9.9, 8)], {1: 118, 2: 82}),
        ([(10, 2), (12, 2), (12, 4), (9, 4), (9, 8), (10, 8)], {1: 100, 2: 100}),
        ([(11.5, 2.5), (13, 2.5), (13, 7.5), (11, 7.5)], {1: 115, 2: 85}),  # it stops short
        ([(8.5, 2.5), (13, 2.5), (13, 7.5), (9, 7.5)], {1: 115, 2: 85}),  # it runs past
        ([(0, 2), (-2, 2), (-2, 7), (0, 7)], {1: 110}),
        ([(0, 2), (2, 2), (2, 7), (0, 7)], {1: 90}),
    ],
)
def test_a_stroke_replaces_the_stretch_between_its_ends(stroke, changed):
    new = redraw(grid(), stroke, 0.5)
    assert areas(new) == areas(grid()) | changed
    assert new.provinces[1].shape.boundary.covers(shapely.LineString(stroke[1:-1]))


def test_the_border_of_a_realm_or_a_coast_is_redrawn_across_its_provinces():
    old = put_owner(grid(), new_owner(grid()))
    old = change_provinces(old, [1, 4], owner=1)
    inland = redraw(old, [(10, 5), (13, 5), (13, 15), (10, 15)], 0.5)
    assert areas(inland) == areas(old) | {1: 115, 2: 85, 4: 115, 5: 85}
    coast = redraw(old, [(15, -1), (15, 2), (25, 2), (25, -1)], 0.5)
    assert areas(coast) == areas(old) | {2: 90, 3: 90}
    with pytest.raises(Refusal, match="Start and end"):
        redraw(old, [(20, 5), (23, 5), (23, 15), (20, 15)], 0.1)


def length_between(map, one, other):
    return sum(line.length for line in map.border(one, other))


def test_roughening_and_smoothing_keep_the_neighbours_and_the_cover():
    old = grid()
    rough = roughen(old, [1, 2], between=True)
    calm = smooth(rough, [1, 2], between=True)
    assert rough.reshaped_since(old) == {1, 2}
    assert length_between(rough, 1, 2) > length_between(calm, 1, 2) > 10
    for new in (rough, calm):
        assert cover(new).equals(cover(old))
        assert new.topology.bordering == old.topology.bordering


def test_roughening_goes_easy_where_borders_run_close():
    old = draw(grid(), box(30.01, 0, 40, 20))
    new = checked(roughen(old, list(old.provinces)))
    assert length_between(new, 1, 2) > 10
    assert new.topology.bordering == old.topology.bordering


def test_an_enclave_is_smoothed_from_both_sides():
    new = smooth(draw(grid(), box(2, 2, 8, 8), cut=True), [7])
    assert areas(new)[7] < 36
    assert areas(new)[1] + areas(new)[7] == pytest.approx(100)


def with_fine_borders(map):
    shapes = {id: province.shape.segmentize(0.5) for id, province in map.provinces.items()}
    return reshape(map, shapes)


def test_a_fine_border_bends_with_its_point_unless_that_is_seen_from_close_by():
    fine = with_fine_borders(grid())
    # A cosine wave, 2 high and 3 to each side.
    assert areas(move_point(fine, (10, 5), (12, 5), 1))[1] == pytest.approx(106)
    assert areas(move_point(fine, (10, 5), (12, 5), 0.1))[1] == pytest.approx(101)


def test_a_bending_border_leaves_its_junctions_where_they_are():
    bent = checked(move_point(with_fine_borders(grid()), (10, 8), (14, 8), 1))
    assert [id for id, area in areas(bent).items() if area != 100] == [1, 2]
    assert cover(bent).equals(cover(grid()))


def test_an_island_smaller_than_the_drag_is_drawn_out():
    island = with_fine_borders(draw(grid(), box(33, 2, 35, 4)))
    pulled = checked(move_point(island, (35, 3), (45, 3), 1))
    assert pulled.provinces[7].shape.bounds[1:] == (2, 45, 4)
