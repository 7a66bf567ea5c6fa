"""What the painter must know of the whole map, whichever part it draws."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import Generic, Self, TypeVar

import numpy as np
import shapely

from desktop.painter.artwork import artwork_bounds
from desktop.painter.colouring import Colouring, colouring_of
from desktop.painter.room import TextRoom, room_among
from desktop.painter.style import Style
from desktop.painter.text import REALM
from rulesets.atlas.model.geometry import Bounds, Floats, Shape
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.parts import Label, Marker, Route

F = TypeVar("F", Route, Marker, Label)

#: The sheet of a map that holds nothing yet.
_BLANK: Bounds = (0, 0, 1200, 800)
_USUAL_WIDTH = 100


def bounds_of(feature: Route | Marker | Label) -> Bounds:
    if isinstance(feature, Route):
        xs, ys = zip(*feature.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)
    reach = feature.size * (len(feature.text) + 1) * 0.6 if isinstance(feature, Label) else 0
    x, y = feature.at
    return x - reach, y - reach, x + reach, y + reach


class Features(Generic[F]):
    def __init__(self, features: Iterable[F]) -> None:
        self._all: list[F] = list(features)
        self._bounds: Floats = np.array([bounds_of(each) for each in self._all]).reshape(-1, 4)
        weights = [each.weight if isinstance(each, Route) else 1 for each in self._all]
        self._statures = np.hypot(*(self._bounds[:, 2:] - self._bounds[:, :2]).T) * weights

    def within(self, bounds: Bounds, least_stature: float = 0) -> list[F]:
        """The features in the bounds with that stature: a route's reach times its weight."""
        (lefts, tops, rights, bottoms), (left, top, right, bottom) = self._bounds.T, bounds
        meets = (lefts <= right) & (rights >= left) & (tops <= bottom) & (bottoms >= top)
        return [self._all[row] for row in np.flatnonzero(meets & (self._statures >= least_stature))]


class MapSummary:
    def __init__(self, map: Map, style: Style) -> None:
        self.map = map
        self.style = style
        provinces = list(map.provinces.values())
        areas = shapely.area([province.shape for province in provinces])
        of_land = areas[np.array([province.kind == "land" for province in provinces], bool)]
        #: How wide a usual province is, in the map's units. Symbols and letters follow it.
        self.grain = _usual_width(of_land) if len(of_land) else _USUAL_WIDTH
        #: Of the provinces and the artwork.
        self.extent = _extent(map)
        #: Whether the provinces reach into the corners of their box, so that a frame can hug them.
        self.is_board = _is_board(map, self.extent, areas.sum())
        self.colouring: Colouring = colouring_of(map, style)
        self.moved_names = {province.id for province in provinces if province.label_at}
        self.routes = Features(map.routes.values())
        self.markers = Features(map.markers.values())
        self.labels = Features(map.labels.values())
        self._summarised = provinces
        self._realm_rooms: dict[int, TextRoom | None] = {}

    def following(self, map: Map) -> Self:
        """A quick update after a small edit. Extent, classes and realms' names lag behind."""
        old, new = self.map, copy(self)
        new.map = map
        changed = map.provinces.differences(old.provinces)
        moved = {id for id in changed if id in map.provinces and map.provinces[id].label_at}
        new.moved_names = self.moved_names - changed | moved
        if map.routes is not old.routes:
            new.routes = Features(map.routes.values())
        if map.markers is not old.markers:
            new.markers = Features(map.markers.values())
        if map.labels is not old.labels:
            new.labels = Features(map.labels.values())
        if map.owners is not old.owners and self.style.view == "owner":
            new.colouring = colouring_of(map, self.style)
        return new

    def renewed(self) -> "MapSummary":
        """A full update. The grain stays if it can, or each edit would stir every symbol."""
        new = MapSummary(self.map, self.style)
        if 0.85 < new.grain / self.grain < 1.18:
            new.grain = self.grain
        return new

    @cached_property
    def realms(self) -> dict[int, tuple[list[Shape], float]]:
        """By owner, the shapes of its land and their area."""
        lands: dict[int, list[Shape]] = {}
        for province in self._summarised:
            if province.owner is not None and province.kind == "land":
                lands.setdefault(province.owner, []).append(province.shape)
        return {id: (shapes, float(shapely.area(shapes).sum())) for id, shapes in lands.items()}

    def realm_room(self, owner: int) -> TextRoom | None:
        if owner not in self._realm_rooms:
            aspect = REALM.aspect([self.map.owners[owner].name])
            self._realm_rooms[owner] = room_among(self.realms[owner][0], aspect)
        return self._realm_rooms[owner]


def _is_board(map: Map, extent: Bounds, area: float) -> bool:
    box = shapely.box(*extent)
    corners = shapely.points(shapely.get_coordinates(box))
    return bool(area > 0.7 * box.area and all(map.meeting(c, box.length / 1000) for c in corners))


def _usual_width(areas: Floats) -> float:
    """A typical province's width, between the median (for islets) and the mean (for wastes)."""
    return float((np.median(areas) * areas.mean()) ** 0.25)


def _extent(map: Map) -> Bounds:
    boxes = [box for box in (map.bounds, map.artwork and artwork_bounds(map.artwork)) if box]
    lefts, tops, rights, bottoms = zip(*boxes or [_BLANK], strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
