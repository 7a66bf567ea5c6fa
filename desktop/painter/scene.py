"""The part of a map that one picture shows, with the outlines that its layers share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely

from desktop.painter.summary import MapSummary
from desktop.painter.viewport import Viewport
from rulesets.atlas.model.geometry import Floats, Geometry, Point, Shape
from rulesets.atlas.model.parts import Province, Route

#: With fewer pixels across a usual province, roads and brooks would be clutter.
_FAR = 22


def within(low: float, value: float, high: float) -> float:
    return min(max(low, value), high)


def reach_at(grain: float) -> float:
    """How far from a province anything is drawn that depends on it. Both are in pixels."""
    return within(15, grain * 0.36, 28)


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
        self.layers = summary.style.layers
        self.viewport = viewport
        #: The pixels across a usual province.
        self.grain = summary.grain * viewport.scale
        #: What lies here can show in the viewport.
        self.surroundings = viewport.grown(reach_at(self.grain)).bounds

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
    def _holdings(self) -> dict[Hashable, Shape]:
        return _unions(self.lands, lambda province: province.owner)

    @cached_property
    def realms(self) -> dict[Hashable, Geometry]:
        """By owner, the outline of its land in pixels."""
        return {id: self._seen(shape) for id, shape in self._holdings.items() if id is not None}

    @cached_property
    def land(self) -> Geometry:
        return self._seen(joined(list(self._holdings.values())))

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
        return {key: self._seen(shape) for key, shape in _unions(provinces, key_of).items()}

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


def _unions(
    provinces: Iterable[Province], key_of: Callable[[Province], Hashable]
) -> dict[Hashable, Shape]:
    groups: dict[Hashable, list[Shape]] = {}
    for province in provinces:
        groups.setdefault(key_of(province), []).append(province.shape)
    return {key: joined(shapes) for key, shapes in groups.items()}
