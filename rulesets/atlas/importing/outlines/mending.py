"""Shapes as they come become a coverage: valid, without overlaps, alike along shared borders."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from rulesets.atlas.importing.outlines.corners import pinch_corners
from rulesets.atlas.importing.outlines.seams import sew, with_small_shapes_joined
from rulesets.atlas.importing.outlines.shapes import (
    Array,
    gather,
    made_valid,
    pieces_of,
    sizes,
    unite,
    widths,
)
from rulesets.atlas.model.segments import bordering_pairs, segments_of
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched

#: In a sound file only cracks are closed: this share of a usual province's size.
_CRACK = 0.002
#: The slivers that were measured are not the widest that there are.
_MARGIN = 1.5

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
    """The width of the gaps, in a file where most shapes stop just short of all neighbours."""
    if len(lonely) * 2 <= sampled:
        return 0
    reach = sizes(lonely) * _WIDEST_OPEN_GAP
    one, other = tree.query(lonely, predicate="dwithin", distance=reach)
    gaps = shapely.distance(lonely[one], tree.geometries[other])
    nearest = np.full(len(lonely), np.inf)
    np.minimum.at(nearest, one[gaps > 0], gaps[gaps > 0])
    nearest = nearest[np.isfinite(nearest)]
    return 2 * float(np.quantile(nearest, 0.75)) if len(nearest) * 2 > sampled else 0


@dataclass(frozen=True)
class Mended:
    #: In the given order. A shape that another covers exactly is empty.
    shapes: Array
    borders_sewn: int = 0
    #: The positions of the shapes that gave up more than a sliver to smaller ones.
    cut: tuple[int, ...] = ()
    #: The pairs of positions that are no neighbours, but might have been before simplifying.
    doubtful: tuple[tuple[int, int], ...] = ()


def mend(shapes: Array, progress: Progress = unwatched) -> Mended:
    """Fits valid, non-empty shapes together. Where two overlap, the smaller keeps the ground."""
    polygons, owners = pieces_of(shapes)
    sliver = sliver_width(polygons) * _MARGIN
    reach = max(sliver, float(np.median(sizes(shapes))) * _CRACK)
    if sliver:
        polygons = with_small_shapes_joined(polygons, sliver / _MARGIN)
    progress(0.2)
    sewn, borders = sew(polygons, owners, reach, sloppy=sliver > 0)
    progress(0.5)
    if sewn is polygons and not sliver and shapely.coverage_is_valid(shapes):
        return Mended(shapes)
    fitted = unite(_without_slivers(sewn, sliver, reach), owners, len(shapes))
    progress(0.8)
    present = ~shapely.is_empty(fitted)
    if sliver:
        real = _sharing_two_points(shapes[present])
        # Where no points agree, the corners were moved too, and are blurred more widely.
        blur = sliver / _MARGIN if real else sliver * 2
        fitted[present] = pinch_corners(fitted[present], blur, real)
    lost = shapely.area(shapes) - shapely.area(fitted)
    cut = present & (lost > shapely.length(shapes) * reach / 4)
    overlapped = lost > shapely.area(shapes) * 1e-9
    fitted = fit_together(fitted)
    return Mended(
        fitted,
        borders or int(overlapped.sum()),
        tuple(np.flatnonzero(cut).tolist()),
        tuple(_near_misses(fitted, sliver / _MARGIN)) if sliver else (),
    )


def _near_misses(shapes: Array, width: float) -> Iterator[tuple[int, int]]:
    """The pairs that nearly touch, except across a corner, with a common neighbour each side."""
    neighbours = defaultdict(set)
    for one, other in bordering_pairs(segments_of(list(shapes))):
        neighbours[one].add(other)
        neighbours[other].add(one)
    boxes = shapely.box(*(shapely.bounds(shapes) + width * np.array([-1, -1, 1, 1])).T)
    for one, other in shapely.STRtree(shapes).query(boxes).T.tolist():
        is_open = other not in neighbours[one] and len(neighbours[one] & neighbours[other]) < 2
        if one < other and is_open and shapely.dwithin(shapes[one], shapes[other], width):
            yield one, other


def _without_slivers(polygons: Array, sliver: float, reach: float) -> Array:
    clean = fit_together(polygons, gap_width=sliver)
    pieces, owners = pieces_of(clean)
    areas, largest = shapely.area(pieces), np.zeros(len(clean))
    np.maximum.at(largest, owners, areas)
    crumb = (areas < largest[owners] / 100) & (areas < shapely.length(pieces) * reach / 4)
    if not crumb.any():
        return clean
    return fit_together(gather(pieces[~crumb], owners[~crumb], len(clean)), gap_width=reach)


def _sharing_two_points(shapes: Array) -> frozenset[tuple[int, int]]:
    from scipy import sparse

    points, owners = shapely.get_coordinates(shapes, return_index=True)
    corners = np.unique(points @ [1, 1j], return_inverse=True)[1]
    has = (sparse.csr_array((np.ones(len(owners)), (owners, corners))) > 0).astype(int)
    one, other = (sparse.triu(has @ has.T, 1) >= 2).nonzero()
    return frozenset(zip(one.tolist(), other.tolist(), strict=True))


def fit_together(shapes: Array, gap_width: float = 0) -> Array:
    """A coverage of valid shapes that nearly are one. Some may come out empty."""
    shapes = made_valid(shapes)
    if not gap_width and shapely.coverage_is_valid(shapes):
        return shapes
    span = np.ptp(shapely.total_bounds(shapes).reshape(2, 2), axis=0).max()
    # Rounding can leave a point a hair beside an edge; a coarser snap then takes it in.
    for snap in span * np.logspace(-9, -5, 5):
        present = ~shapely.is_empty(shapes)
        with np.errstate(invalid="ignore"):
            clean = shapely.coverage_clean(
                shapes[present],
                gap_width=gap_width,
                snapping_distance=snap,
                merge_strategy="min_area",
            )
        shapes[present] = gather(*pieces_of(made_valid(clean)), len(clean))
        if shapely.coverage_is_valid(shapes):
            break
    return shapes
