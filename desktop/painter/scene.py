"""What the painter knows of the whole map, and the part and outlines that one picture shows."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from functools import cached_property, lru_cache, partial
from typing import Any, Generic, Self, TypeVar

import numpy as np
import shapely

from desktop.painter.artwork import artwork_bounds
from desktop.painter.colouring import Colouring, colouring_of
from desktop.painter.placed import Placed
from desktop.painter.style import Style
from desktop.painter.text import letters_of
from desktop.painter.viewport import Viewport
from rulesets.atlas.model.geometry import Bounds, Floats, Geometry, Point, Shape
from rulesets.atlas.model.map import Label, Map, Marker, Province, Route, Scenery

#: With fewer pixels across a usual province, roads and brooks would be clutter.
_FAR = 22
F = TypeVar("F", Route, Marker, Label, Scenery)
T = TypeVar("T")

#: The sheet of a map that holds nothing yet.
_BLANK: Bounds = (0, 0, 1200, 800)
_USUAL_WIDTH = 100


def bounds_of(feature: Route | Marker | Label | Scenery) -> Bounds:
    if isinstance(feature, Route | Scenery):
        xs, ys = zip(*feature.points, strict=True)
        reach = feature.radius if isinstance(feature, Scenery) else 0
        return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
    reach = feature.size * (len(feature.text) + 1) * 0.6 if isinstance(feature, Label) else 0
    x, y = feature.at
    return x - reach, y - reach, x + reach, y + reach


class Features(Generic[F]):
    def __init__(self, features: Iterable[F]) -> None:
        self._all: list[F] = list(features)
        self._bounds: Floats = np.array([bounds_of(each) for each in self._all]).reshape(-1, 4)
        self.kinds = frozenset(getattr(each, "kind", "") for each in self._all)
        weights = [each.weight if isinstance(each, Route) else 1 for each in self._all]
        self._statures = np.hypot(*(self._bounds[:, 2:] - self._bounds[:, :2]).T) * weights

    @cached_property
    def samples(self) -> list[F]:
        """Enough for a legend: of markers each capital, and one of every other look."""

        def look(it: object) -> Hashable:
            return isinstance(it, Marker) and (it.kind, it.picture, it.kind == "capital" and it.id)

        return list({look(each): each for each in self._all}.values())

    def within(self, bounds: Bounds, least_stature: float = 0) -> list[F]:
        """The features in the bounds with that stature: a route's reach times its weight."""
        (lefts, tops, rights, bottoms), (left, top, right, bottom) = self._bounds.T, bounds
        meets = (lefts <= right) & (rights >= left) & (tops <= bottom) & (bottoms >= top)
        return [self._all[row] for row in np.flatnonzero(meets & (self._statures >= least_stature))]


class MapSummary:
    def __init__(self, map: Map, style: Style) -> None:
        self.map = map
        self.style = style
        self.theme = map.look
        self.letters = letters_of(self.theme)
        provinces = list(map.provinces.values())
        areas = shapely.area([province.shape for province in provinces])
        of_land = areas[np.array([province.kind == "land" for province in provinces], bool)]
        #: How wide a usual province is, in the map's units. Symbols and letters follow it.
        self.grain = _usual_width(of_land) if len(of_land) else _USUAL_WIDTH
        #: Of the provinces and the artwork.
        self.extent = _extent(map)
        #: How many corners of their box the provinces reach, if they nearly fill it.
        self.corners = _corners(map, self.extent, areas.sum())
        #: Whether a frame can hug the provinces. A board may leave a corner free for its tables.
        self.is_board = self.corners >= 3
        self.colouring: Colouring = colouring_of(map, style)
        self.moved_names = {province.id for province in provinces if province.label_at}
        self.routes = Features(map.routes.values())
        self.markers = Features(map.markers.values())
        self.labels = Features(map.labels.values())
        self.scenery = Features(map.scenery)
        self.has_sea = len(of_land) < len(provinces)
        self._summarised = provinces
        self.terrains = _terrains(provinces)
        #: The letters of the realms' names on the screen, by all that they were placed for.
        self.realm_names: dict[Hashable, list[Placed]] = {}
        #: Results for `Scene.shared`. Give the same to maps that differ only in owners and values.
        self.shared: dict[Hashable, Any] | None = None

    def following(self, map: Map) -> Self:
        """A quick update after a small edit. Extent, classes and realms' names lag behind."""
        if map.look != self.theme:
            return type(self)(map, self.style)
        old, new = self.map, copy(self)
        new.map = map
        changed = map.provinces.differences(old.provinces)
        moved = {id for id in changed if id in map.provinces and map.provinces[id].label_at}
        new.moved_names = self.moved_names - changed | moved
        gone, come = (_terrains(it.provinces.get(id) for id in changed) for it in (old, new.map))
        new.terrains = self.terrains - gone + come
        if map.routes is not old.routes:
            new.routes = Features(map.routes.values())
        if map.markers is not old.markers:
            new.markers = Features(map.markers.values())
        if map.labels is not old.labels:
            new.labels = Features(map.labels.values())
        if map.scenery is not old.scenery:
            new.scenery = Features(map.scenery)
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


def _terrains(provinces: Iterable[Province | None]) -> Counter[str]:
    return Counter(each.terrain for each in provinces if each and each.kind == "land")


def _corners(map: Map, extent: Bounds, area: float) -> int:
    box = shapely.box(*extent)
    corners = shapely.points(shapely.get_coordinates(box)[:4]) if area > 0.7 * box.area else ()
    return sum(bool(map.meeting(corner, box.length / 1000)) for corner in corners)


def _usual_width(areas: Floats) -> float:
    """A typical province's width, between the median (for islets) and the mean (for wastes)."""
    return float((np.median(areas) * areas.mean()) ** 0.25)


def _extent(map: Map) -> Bounds:
    boxes = [box for box in (map.bounds, map.artwork and artwork_bounds(map.artwork)) if box]
    lefts, tops, rights, bottoms = zip(*boxes or [_BLANK], strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def within(low: float, value: float, high: float) -> float:
    return min(max(low, value), high)


def reach_at(grain: float) -> float:
    """How far from a province anything is drawn that depends on it. Both are in pixels."""
    return within(15, grain * 0.36, 32)


def course_of(route: Route) -> Floats:
    return _rounded(route.points)


@lru_cache(maxsize=4096)
def _rounded(corners: tuple[Point, ...]) -> Floats:
    """The line with its corners cut twice (Chaikin)."""
    points = np.array(corners)
    for _round in range(2):
        quarter = (points[1:] - points[:-1]) / 4
        cut = np.hstack([points[:-1] + quarter, points[1:] - quarter]).reshape(-1, 2)
        points = np.concatenate([points[:1], cut, points[-1:]])
    return points


def joined(shapes: Sequence[Shape]) -> Shape:
    """The union of provinces. They share their points, so this need not look for crossings."""
    return shapes[0] if len(shapes) == 1 else shapely.coverage_union_all(shapes)


class Scene:
    def __init__(self, summary: MapSummary, viewport: Viewport) -> None:
        self.summary = summary
        self.map = summary.map
        self.theme = summary.theme
        self.letters = summary.letters
        self.layers = summary.style.layers
        self.viewport = viewport
        #: The pixels across a usual province.
        self.grain = summary.grain * viewport.scale
        #: What lies here can show in the viewport.
        self.surroundings = viewport.grown(reach_at(self.grain)).bounds
        self._holdings: dict[Hashable, Shape] = {}

    @property
    def origin(self) -> Point:
        """The pixel of the map's point (0, 0). Patterns start there, so that pictures join."""
        pixel = self.viewport.to_pixel((0, 0))
        return pixel.x(), pixel.y()

    def shared(self, key: Hashable, work: Callable[[], T]) -> T:
        """Does the work, unless another reader's picture of the same land has done it.

        The key must hold all that the result takes from owners, values and pieces, or one reader
        would see what another knows.
        """
        if (results := self.summary.shared) is None:
            return work()
        if (key := (key, self.viewport, self.layers)) not in results:
            results[key] = work()
        result: T = results[key]
        return result

    @cached_property
    def provinces(self) -> list[Province]:
        return [self.map.provinces[id] for id in self.map.in_box(self.surroundings)]

    @cached_property
    def lands(self) -> list[Province]:
        return [province for province in self.provinces if province.kind == "land"]

    @cached_property
    def waters(self) -> list[Province]:
        return [province for province in self.provinces if province.kind == "sea"]

    @cached_property
    def held(self) -> dict[Hashable, tuple[int, ...]]:
        """By owner, the ids of its land provinces."""
        groups = _grouped(self.lands, lambda province: province.owner)
        return {owner: tuple(it.id for it in lands) for owner, lands in groups.items()}

    def _holding(self, owner: Hashable) -> Shape:
        if owner not in self._holdings:
            provinces = self.map.provinces
            self._holdings[owner] = joined([provinces[id].shape for id in self.held[owner]])
        return self._holdings[owner]

    @cached_property
    def realms(self) -> dict[Hashable, Geometry]:
        """By owner, the outline of its land in pixels."""

        def outline(owner: Hashable) -> Geometry:
            return self._seen(self._holding(owner))

        owned = (it for it in self.held.items() if it[0] is not None)
        return {id: self.shared(("realm", lands), partial(outline, id)) for id, lands in owned}

    @cached_property
    def land(self) -> Geometry:
        if self.summary.shared is None:
            return self._seen(joined([self._holding(owner) for owner in self.held]))
        # Joined realm by realm, the coast would begin at a point that depends on the owners.
        return self.shared("land", lambda: self._seen(joined([it.shape for it in self.lands])))

    @cached_property
    def routes(self) -> list[tuple[Route, Floats]]:
        """The routes with their courses in pixels. From afar, only the great rivers show."""
        far, scale = self.grain < _FAR, self.viewport.scale
        routes = self.summary.routes.within(self.surroundings, 42 / scale if far else 0)
        return [
            (route, self.viewport.to_pixels(course_of(route)))
            for route in routes
            if f"{route.kind}s" in self.layers and not (far and route.kind == "road")
        ]

    def regions(
        self, provinces: Iterable[Province], key_of: Callable[[Province], Hashable]
    ) -> dict[Hashable, Geometry]:
        """In pixels, the outline of the provinces that have each key."""
        groups = _grouped(provinces, key_of).items()
        return {key: self._seen(joined([it.shape for it in group])) for key, group in groups}

    def outlines(self, provinces: Sequence[Province]) -> Geometry:
        shapes = np.array([province.shape for province in provinces], object)
        return self.viewport.project(shapely.get_rings(shapely.get_parts(shapes)))

    def _seen(self, shape: Shape) -> Geometry:
        plain = shapely.simplify(shape, 0.3 / self.viewport.scale, preserve_topology=False)
        if not plain.is_valid:
            plain = plain.buffer(0)
        near = shapely.intersection(plain, shapely.box(*self.surroundings))
        parts = shapely.get_parts(near)
        areas = shapely.multipolygons(parts[shapely.area(parts) > 0])
        return shapely.transform(areas or shapely.MultiPolygon(), self.viewport.to_pixels)


def _grouped(
    provinces: Iterable[Province], key_of: Callable[[Province], Hashable]
) -> dict[Hashable, list[Province]]:
    groups: dict[Hashable, list[Province]] = {}
    for province in provinces:
        groups.setdefault(key_of(province), []).append(province)
    return groups
