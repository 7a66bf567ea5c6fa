"""Editing a border. It belongs to both neighbours, so both change."""

import random
from collections.abc import Callable, Collection
from functools import partial

import numpy as np
import shapely

from rulesets.atlas.editing.arcs import bend_borders, roughened, smoothed
from rulesets.atlas.editing.pulling import pull_of
from rulesets.atlas.editing.reshaping import reshape
from rulesets.atlas.editing.snapping import nearest_on_border, nearest_vertex
from rulesets.atlas.model.geometry import (
    Floats,
    Mask,
    Point,
    hair_of,
    is_flat,
    rings_of,
    shape_from,
    within_plane,
)
from rulesets.atlas.model.map import Map
from rulesets.language import _
from rulesets.problems import Refusal


def move_point(map: Map, point: Point, to: Point, closeness: float = 0) -> Map:
    """Moves a border's point. Where points lie within `closeness`, the border bends too."""
    within_plane([to])
    if to == point:
        return map
    pull = pull_of(map, point, to, closeness)

    def pulled(ring: Floats, _is_point: Mask) -> Floats:
        return np.array(pull.moved([(x, y) for x, y in ring.tolist()]))

    return _edit_rings(map, point, pulled)


def remove_point(map: Map, point: Point) -> Map:
    joined_to: set[Point] = set()

    def without(ring: Floats, is_point: Mask) -> Floats:
        for x, y in ring[np.roll(is_point, 1) | np.roll(is_point, -1)].tolist():
            joined_to.add((x, y))
        if len(joined_to - {point}) > 2:
            raise Refusal(_("Several borders meet in this point. It can be moved, not removed."))
        return ring[~is_point]

    return _edit_rings(map, point, without)


def _edit_rings(map: Map, point: Point, edit: Callable[[Floats, Mask], Floats]) -> Map:
    """Calls `edit` with each ring that holds the point, unclosed, and the point's position."""

    def edited(ring: Floats) -> Floats:
        is_point = (ring[:-1] == point).all(axis=1)
        if not is_point.any():
            return ring
        ring = edit(ring[:-1], is_point)
        ring = ring[(ring != np.roll(ring, 1, axis=0)).any(axis=1)]
        if len(ring) < 3 or is_flat(shapely.linestrings(ring).convex_hull):
            raise Refusal(_("An outline needs at least three points that are not in one line."))
        return np.asarray(ring)

    shapes = {}
    for id in map.in_box((*point, *point)):
        shape = map.provinces[id].shape
        if (shapely.get_coordinates(shape) == point).all(axis=1).any():
            shapes[id] = shape_from([[edited(ring) for ring in part] for part in rings_of(shape)])
    if not shapes:
        raise _no_border()
    return reshape(map, shapes)


def _no_border() -> Refusal:
    return Refusal(_("There is no border here. Point right at one."))


def add_point(map: Map, near: Point, reach: float) -> Map:
    """Adds a point to the border at `nearest_on_border(map, near, reach)`."""
    place = nearest_on_border(map, within_plane([near])[0], reach)
    if place is None:
        raise _no_border()
    point = shapely.Point(place)
    hair = hair_of(point)
    if nearest_vertex(map, place, hair):
        return map
    ids = map.meeting(point, hair)
    return reshape(map, {id: shapely.snap(map.provinces[id].shape, point, hair) for id in ids})


def means_inner_borders(map: Map, ids: Collection[int]) -> bool:
    """Whether a selection stands for the borders between its provinces, and not for all they have.

    With all of a land selected, the coast is meant as well.
    """
    chosen = set(ids)
    is_whole = all(map.bordering(id) <= chosen for id in chosen)
    return not is_whole and any(map.bordering(id) & chosen for id in chosen)


def roughen(map: Map, ids: Collection[int], seed: int = 0, between: bool = False) -> Map:
    """Roughens these provinces' borders, or only those `between` them. Junctions stay."""
    return bend_borders(map, ids, between, partial(roughened, random=random.Random(seed)))


def smooth(map: Map, ids: Collection[int], between: bool = False) -> Map:
    return bend_borders(map, ids, between, smoothed)
