"""Points and shapes. x grows to the right and y downwards, as on a screen."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from rulesets.language import _
from rulesets.problems import Refusal

Point = tuple[float, float]
#: Left, top, right, bottom.
Bounds = tuple[float, float, float, float]
#: A Shapely `Polygon` or `MultiPolygon`. Shapely ships no types.
Shape: TypeAlias = Any
#: Any Shapely geometry.
Geometry: TypeAlias = Any
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]

#: No coordinate lies further from the origin, so that areas and distances stay finite.
FARTHEST = 1e12


def within_plane(points: Sequence[Point]) -> list[Point]:
    if not all(abs(x) <= FARTHEST and abs(y) <= FARTHEST for x, y in points):
        raise Refusal(_("This lies too far outside the map."))
    return [(float(x), float(y)) for x, y in points]


def polygons_of(geometry: Geometry) -> list[Shape]:
    """The parts that have an area."""
    if geometry.geom_type == "Polygon":
        return [] if geometry.is_empty else [geometry]
    return [polygon for part in getattr(geometry, "geoms", ()) for polygon in polygons_of(part)]


def shape_of(polygons: Iterable[Shape]) -> Shape:
    """One shape of polygons that share no border."""
    parts = list(polygons)
    return parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)


def rings_of(shape: Shape) -> list[list[Floats]]:
    """For each part its outline, then its holes. A ring ends with its first point."""
    return [
        [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygon)]
        for polygon in polygons_of(shape)
    ]


def shape_from(parts: Iterable[Sequence[Floats]]) -> Shape:
    """The reverse of `rings_of`."""
    return shape_of(shapely.Polygon(outline, holes) for outline, *holes in parts)


def heart_of(shape: Shape) -> tuple[Point, float]:
    """The centre and radius of the largest circle inside: the place for a label or an army."""
    radius = shapely.maximum_inscribed_circle(shape, shape.area / shape.length / 10)
    x, y = shapely.get_coordinates(radius)[0].tolist()
    return (x, y), radius.length


def span_of(geometry: Geometry) -> float:
    left, top, right, bottom = geometry.bounds
    return float(max(right - left, bottom - top))


def thickness_of(shape: Shape) -> float:
    """How thick a shape is: the width of a strip, the radius of a disc."""
    return float(2 * shape.area / shape.length)


def hair_of(geometry: Geometry) -> float:
    """A distance that only rounding can cause, in this part of the plane."""
    return float(1e-11 * max(map(abs, geometry.bounds)))


def is_flat(shape: Shape) -> bool:
    """Whether it is so thin that nobody can have meant it as an area."""
    return thickness_of(shape) < max(span_of(shape) / 100_000, 1000 * hair_of(shape))
