"""Finding the point or the border that the pointer means."""

import numpy as np
import shapely

from rulesets.atlas.model.geometry import Geometry, Point, hair_of
from rulesets.atlas.model.map import Map


def _outlines_near(map: Map, point: Point, reach: float) -> list[Geometry]:
    x, y = point
    ids = map.in_box((x - reach, y - reach, x + reach, y + reach))
    return [map.provinces[id].shape.boundary for id in ids]


def nearest_vertex(map: Map, point: Point, reach: float) -> Point | None:
    vertices = shapely.get_coordinates(_outlines_near(map, point, reach))
    distances = np.hypot(*(vertices - point).T)
    if not (distances <= reach).any():
        return None
    x, y = vertices[distances.argmin()].tolist()
    return x, y


def nearest_on_border(map: Map, point: Point, reach: float) -> Point | None:
    place = shapely.Point(point)
    reach += hair_of(place)
    ways = shapely.shortest_line(_outlines_near(map, point, reach), place)
    way = min(ways, key=shapely.length, default=None)
    return way.coords[0] if way is not None and way.length <= reach else None


def snap(map: Map, point: Point, reach: float) -> Point:
    """A vertex within `reach`, else the nearest place on a border, else the point itself."""
    return nearest_vertex(map, point, reach) or nearest_on_border(map, point, reach) or point
