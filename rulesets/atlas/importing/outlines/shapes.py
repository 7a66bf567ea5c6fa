"""Arrays of shapes, taken apart and put together without a loop in Python."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

Array = NDArray[Any]


def pieces_of(shapes: Array) -> tuple[Array, Array]:
    """The polygons in the shapes, without lines and points, and the position of each's shape."""
    parts, owners = shapely.get_parts(shapes, return_index=True)
    while (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():
        parts, within = shapely.get_parts(parts, return_index=True)
        owners = owners[within]
    has_area = shapely.area(parts) > 0
    return parts[has_area], owners[has_area]


def gather(polygons: Array, owners: Array, count: int) -> Array:
    """One shape for each of `count` owners, of polygons that share no edge. It may be empty."""
    shapes = np.full(count, shapely.Polygon(), dtype=object)
    alone = np.bincount(owners, minlength=count)[owners] == 1
    shapes[owners[alone]] = polygons[alone]
    order = np.flatnonzero(~alone)[np.argsort(owners[~alone], kind="stable")]
    if len(order):
        shapely.multipolygons(polygons[order], indices=owners[order], out=shapes)
    return shapes


def made_valid(shapes: Array) -> Array:
    invalid = ~shapely.is_valid(shapes)
    shapes = shapes.copy()
    repaired = shapely.make_valid(shapes[invalid], method="structure", keep_collapsed=False)
    shapes[invalid] = gather(*pieces_of(repaired), len(repaired))
    return shapes


def unite(shapes: Array, groups: Array, count: int) -> Array:
    """One shape for each of `count` groups of valid shapes."""
    polygons, owners = pieces_of(shapes)
    united = gather(polygons, groups[owners], count)
    for group in np.flatnonzero(~shapely.is_valid(united)):
        united[group] = shapely.union_all(shapely.get_parts(united[group]))
    return united


def widths(polygons: Array) -> Array:
    """The width of each polygon: the diameter of the largest circle in it."""
    found: Array = 2 * shapely.length(shapely.maximum_inscribed_circle(polygons))
    return found


def sizes(shapes: Array) -> Array:
    """The size of each shape: the side of a square of the same area."""
    found: Array = np.sqrt(shapely.area(shapes))
    return found


def distinct_pairs(one: Array, other: Array) -> tuple[Array, Array]:
    """The distinct unordered pairs as rows, the lower first, and the row of each given one."""
    base = int(max(one.max(initial=0), other.max(initial=0))) + 1
    keys, rows = np.unique(
        np.minimum(one, other) * base + np.maximum(one, other), return_inverse=True
    )
    return np.column_stack(np.divmod(keys, base)), rows
