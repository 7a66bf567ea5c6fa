"""Long random sequences of every edit, checked against what plain Shapely says."""

import math
import random
from collections import Counter
from contextlib import suppress

import pytest
import shapely
from shapely import affinity

from rulesets.atlas.editing import borders, drawing
from rulesets.atlas.editing.redrawing import redraw
from rulesets.atlas.editing.snapping import snap
from rulesets.atlas.editing.subdividing import subdivide
from rulesets.atlas.mapfile import dump_map, load_map
from rulesets.atlas.model import edits
from rulesets.atlas.model.invariants import build_map
from rulesets.atlas.model.map import Map, Province
from rulesets.files.source import parse_source
from rulesets.problems import Refusal
from tests.rulesets.atlas.grid import set_field


class Hand:
    """Makes an edit near one province, and says which area it may have touched."""

    def __init__(self, seed, whole_numbers):
        self.dice = random.Random(seed)
        # Whole numbers make strokes run along borders and through their corners.
        self.whole_numbers = whole_numbers

    def aim(self, map):
        self.map = map
        self.id = self.dice.choice(list(map.provinces))
        self.shape = map.provinces[self.id].shape
        self.size = math.sqrt(self.shape.area)
        self.reach = self.dice.choice([0, self.size / 20])
        self.other = self.dice.choice(sorted(map.bordering(self.id)) or list(map.provinces))
        self.far = self.dice.choice(list(map.provinces))

    def near(self, point, spread):
        x, y = (axis + self.dice.uniform(-spread, spread) * self.size for axis in point)
        if self.whole_numbers:
            return round(x), round(y)
        return snap(self.map, (x, y), self.size / 10) if self.dice.random() < 0.3 else (x, y)

    def vertex(self):
        return tuple(self.dice.choice(shapely.get_coordinates(self.shape).tolist()))

    def scribble(self, spread):
        start = self.vertex()
        return [self.near(start, spread) for _ in range(self.dice.randint(2, 6))]

    def draw(self):
        outline, cut = self.scribble(0.8), self.dice.random() < 0.5
        extend = self.dice.choice([None, None, self.id])
        new = drawing.draw(self.map, outline, "land", cut, extend, self.reach)
        return new, shapely.MultiPoint(outline).convex_hull | self.shape

    def split(self):
        stroke = self.scribble(1.2)
        only = self.dice.choice([None, [self.id]])
        new = drawing.split(self.map, stroke, only, self.reach)
        assert area(new) == pytest.approx(area(self.map))
        return new, shapely.MultiPoint(stroke).convex_hull

    def merge(self):
        other = self.dice.choice([self.other, self.other, self.far])
        new = drawing.merge(self.map, [self.id, other])
        assert area(new) == pytest.approx(area(self.map))
        assert new.successor(other) == self.id
        return new, self.shape | self.map.provinces[other].shape

    def delete(self):
        return drawing.delete(
            self.map, [self.id] if len(self.map.provinces) > 8 else []
        ), self.shape

    def subdivide(self):
        count = self.dice.randint(2, 3)
        new = subdivide(self.map, self.id, count, self.dice.randrange(99))
        assert len(new.provinces) == len(self.map.provinces) + count - 1
        assert area(new) == pytest.approx(area(self.map))
        return new, self.shape

    def move_point(self):
        point = self.vertex()
        to = self.near(point, self.dice.choice([0.02, 0.3]))
        moved = borders.move_point(self.map, point, to, self.dice.choice([0, self.size / 4]))
        return moved, shapely.LineString([point, to])

    def add_point(self):
        near = self.near(self.vertex(), 0.2)
        return borders.add_point(self.map, near, self.size / 4), shapely.Point(near)

    def remove_point(self):
        point = self.vertex()
        return borders.remove_point(self.map, point), shapely.Point(point)

    def redraw(self):
        stroke = [self.vertex(), self.near(self.vertex(), 0.2), self.vertex()]
        return redraw(self.map, stroke, self.reach), None

    def roughen(self):
        return borders.roughen(self.map, [self.id, self.other], 1, between=True), self.shape

    def smooth(self):
        return borders.smooth(self.map, [self.id]), self.shape

    def paint(self):
        owner = edits.new_owner(self.map)
        new = edits.change_provinces(edits.put_owner(self.map, owner), [self.id], owner=owner.id)
        return set_field(new, [self.id], "gold", self.dice.randrange(9)), self.shape

    def remove_owner(self):
        return edits.remove_owner(self.map, self.map.provinces[self.id].owner), self.shape

    def link(self):
        return edits.link(
            edits.unblock(self.map, self.id, self.other), self.id, self.far
        ), self.shape

    def block(self):
        return edits.block(self.map, self.id, self.other, "Cliff"), self.shape

    def decorate(self):
        new = edits.remove_features(self.map, list(self.map.routes.values())[:1])
        new = edits.add_route(new, "river", self.scribble(1))
        new = edits.add_marker(new, "town", self.vertex(), "Ülm")
        return edits.add_label(new, "<b>", self.vertex()), self.shape


EDITS = [
    *("draw", "draw", "split", "split", "merge", "merge", "delete", "subdivide", "move_point"),
    *("add_point", "remove_point", "redraw", "roughen", "smooth", "paint", "remove_owner"),
    *("link", "block", "decorate"),
]


def area(map):
    return sum(province.shape.area for province in map.provinces.values())


def assert_sound(map, changed):
    """Only pairs with a changed province can have changed, but every table entry is compared."""
    ids = list(map.provinces)
    shapes = [province.shape for province in map.provinces.values()]
    assert shapely.is_valid(shapes).all()
    assert (shapely.area(shapes) > 0).all()
    for id in changed & set(ids):
        shape = map.provinces[id].shape
        for ring in shapely.get_rings(shapely.get_parts(shape)):
            assert shapely.Polygon(ring).area > 1e-9 * ring.length**2, "sliver"
        relations = dict(zip(ids, shapely.relate(shape, shapes), strict=True))
        del relations[id]
        assert all(matrix[0] == "F" for matrix in relations.values()), "overlap"
        assert map.bordering(id) == {n for n, matrix in relations.items() if matrix[4] == "1"}
        assert id in map.meeting(shape.representative_point())
    afresh = build_map(map.provinces.values(), owners=map.owners)
    for id in ids:
        linked, blocked = (
            {sum(link.ends) - id for link in links if id in link.ends}
            for links in (map.links, map.blocked)
        )
        assert map.neighbours(id) == afresh.bordering(id) - blocked | linked
    assert map.topology.vertices == afresh.topology.vertices


def run(seed, steps, scale=1, offset=0):
    boxes = [shapely.box(x, y, x + 6, y + 6) for x in range(0, 30, 6) for y in range(0, 24, 6)]
    shapes = [affinity.affine_transform(box, [scale, 0, 0, scale, offset, 0]) for box in boxes]
    first = map = build_map(Province(id=n, shape=shape) for n, shape in enumerate(shapes, 1))
    saved = dump_map(first)
    hand, done = Hand(seed, whole_numbers=scale == 1), Counter()
    for step in range(steps):
        name, old = hand.dice.choice(EDITS), map
        hand.aim(old)
        with suppress(Refusal):
            map, touched = getattr(hand, name)()
            done[name] += 1
        if map is old:
            continue
        changed = map.provinces.differences(old.provinces)
        assert_sound(map, changed)
        assert all(id >= old.next_id for id in changed - old.provinces.keys())
        if touched is not None and name != "remove_owner":
            for id in changed & old.provinces.keys():
                province = old.provinces[id]
                assert province.shape.convex_hull.distance(touched) <= hand.size / 2, name
        if step % 25 == 0:
            assert load_map(parse_source(dump_map(map))) == map
    assert load_map(parse_source(dump_map(map))) == map
    # Undo shows an earlier value again, so no edit may have altered one.
    assert dump_map(first) == saved
    assert_sound(first, set(first.provinces))
    return done


@pytest.mark.parametrize(
    ("seed", "scale", "offset"), [(1, 1, 0), (2, 17.3, 0), (3, 0.001, 0), (4, 900, 5_000_000)]
)
def test_every_edit_keeps_the_map_sound(seed, scale, offset):
    assert run(seed, 150, scale, offset).keys() == set(EDITS)


def test_drawing_starts_from_nothing():
    assert_sound(drawing.draw(Map(), [(0, 0), (5, 0), (5, 5)]), {1})
