"""How far apart the two drawings of one border lie, judged from the shapes themselves."""

import numpy as np
import shapely

from rulesets.atlas.importing.shapes import Array, pieces_of, sizes, widths
from rulesets.language import _
from rulesets.problems import Refusal

_SAMPLE = 300
#: Where fewer borders have slivers, the file is sound, and its thin gaps are rivers and lakes.
_SLOPPY_SHARE = 0.1
#: A sliver is at most so wide, for the size of the smaller shape beside it.
_WIDEST_OVERLAP, _WIDEST_GAP, _WIDEST_OPEN_GAP = 0.25, 0.06, 0.011
_DEEP = 0.5
#: So many shapes on one spot, on average, are a heap and no map.
_MOST_LAYERS = 10


def sliver_width(polygons: Array) -> float:
    """The width of the wider slivers between neighbours, or 0 if they fit."""
    tree = shapely.STRtree(polygons)
    # Islets say little about borders.
    areas = shapely.area(polygons)
    large = np.flatnonzero(areas >= np.average(areas, weights=np.sqrt(areas)) / 100)
    sample = large[:: len(large) // _SAMPLE + 1]
    _refuse_heap(polygons[sample], tree)
    asked, other = tree.query(polygons[sample], predicate="intersects")
    one = sample[asked]
    one, other = one[one != other], other[one != other]
    apart = _open_gap_width(polygons[np.setdiff1d(sample, one)], tree, len(sample))
    step = len(one) // _SAMPLE + 1
    first, second = polygons[one[::step]], polygons[other[::step]]
    size = np.minimum(sizes(first), sizes(second))
    overlaps = shapely.intersection(first, second)
    if np.count_nonzero(sizes(overlaps) > size * _DEEP) * 3 > len(size):
        return apart  # the shapes were never meant to fit, so their overlaps are no slivers
    widest = np.maximum(
        _widest(*pieces_of(overlaps), size * _WIDEST_OVERLAP),
        _widest(*_gaps_between(first, second, tree), size * _WIDEST_GAP),
    )
    if np.count_nonzero(widest) <= _SLOPPY_SHARE * len(widest):
        return apart
    return max(apart, float(np.quantile(widest[widest > 0], 0.95)))


def _refuse_heap(sample: Array, tree: shapely.STRtree) -> None:
    layers = tree.query(shapely.point_on_surface(sample), predicate="intersects").shape[1]
    if layers > _MOST_LAYERS * len(sample):
        raise Refusal(_("The shapes lie on top of one another. Provinces lie side by side."))


def _widest(slivers: Array, pairs: Array, limits: Array) -> Array:
    found, widest = widths(slivers), np.zeros(len(limits))
    thin = found <= limits[pairs]
    np.maximum.at(widest, pairs[thin], found[thin])
    return widest


def _gaps_between(first: Array, second: Array, tree: shapely.STRtree) -> tuple[Array, Array]:
    """The free spaces that just these two enclose, and the position of each's pair."""
    outlines = [shapely.polygons(shapely.get_exterior_ring(side)) for side in (first, second)]
    united, pairs = pieces_of(shapely.union(*outlines))
    rings, owners = shapely.get_rings(united, return_index=True)
    is_hole = np.diff(owners, prepend=-1) == 0
    gaps, pairs = shapely.polygons(rings[is_hole]), pairs[owners[is_hole]]
    taken = tree.query(shapely.point_on_surface(gaps), predicate="intersects")[0]
    return np.delete(gaps, taken), np.delete(pairs, taken)


def _open_gap_width(lonely: Array, tree: shapely.STRtree, sampled: int) -> float:
    """For a file in which most shapes stop just short of all their neighbours."""
    if len(lonely) * 2 <= sampled:
        return 0
    reach = sizes(lonely) * _WIDEST_OPEN_GAP
    one, other = tree.query(lonely, predicate="dwithin", distance=reach)
    gaps = shapely.distance(lonely[one], tree.geometries[other])
    nearest = np.full(len(lonely), np.inf)
    np.minimum.at(nearest, one[gaps > 0], gaps[gaps > 0])
    nearest = nearest[np.isfinite(nearest)]
    return 2 * float(np.quantile(nearest, 0.75)) if len(nearest) * 2 > sampled else 0
