"""A drawing or a scan: one area for each space that its lines enclose."""

from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from rulesets.atlas.importing.outlines.corners import pinch_corners
from rulesets.atlas.importing.outlines.shapes import Array, gather, pieces_of
from rulesets.atlas.importing.pictures import ink, line_gaps
from rulesets.atlas.importing.pictures.pixel_borders import NOTHING
from rulesets.atlas.importing.pictures.pixels import SourcePicture, photograph
from rulesets.atlas.importing.pictures.spreading import closed, filled_from_nearest, widened
from rulesets.atlas.importing.pictures.tracing import trace
from rulesets.files.limits import PROVINCES
from rulesets.progress import Progress

#: A finer scan is traced at a reduced size; its lines are then still wide enough.
_MOST_PIXELS = 16_000_000
#: As shares of the picture's diagonal: the widest gap, and the side of the smallest area.
_GAP, _SMALLEST = 0.007, 0.0035
_LEAST_GAP, _LEAST_SIDE = 8, 6
#: The margin around a drawing holds this much of the picture's edge.
_MARGIN_SHARE = 0.9


@dataclass(frozen=True)
class EnclosedAreas:
    shapes: Array
    gaps_closed: int
    specks: int
    has_margin: bool


def enclosed_areas(
    picture: SourcePicture, gap: int | None, progress: Progress, *, for_certain: bool
) -> EnclosedAreas:
    """The areas between drawn lines. `gap` is the widest to close, in the picture's pixels."""
    image, factor = picture.on_paper(_MOST_PIXELS)
    borders, is_drawn = _borders_in(image, progress, for_certain)
    progress(0.3)
    middles = line_gaps.middle_lines(borders)
    stroke = int(borders.sum()) / max(int(middles.sum()), 1)
    diagonal = float(np.hypot(*image.size))
    widest = max(_LEAST_GAP, diagonal * _GAP, 2 * stroke) if gap is None else gap / factor
    bridges = line_gaps.bridges(middles, stroke, widest) & ~borders
    progress(0.45)
    smallest = max(_LEAST_SIDE, min(diagonal * _SMALLEST, 4 * stroke), 1.5 * stroke) ** 2
    labels, specks = _areas(borders, bridges, smallest, (1.5 * widest) ** 2)
    if not labels.any():
        return EnclosedAreas(np.empty(0, dtype=object), 0, specks, has_margin=False)
    progress(0.6)
    labels = filled_from_nearest(labels, labels == 0)
    divides = widened(widened(labels, 1) != labels, 1)
    if not is_drawn and middles.any() and _share_within(middles, divides, stroke) < 0.6:
        raise photograph()
    gaps = _count_dividing(bridges, divides)
    has_margin = _drop_margin(labels)
    if (labels == NOTHING).all():
        return EnclosedAreas(np.empty(0, dtype=object), 0, specks, has_margin)
    progress(0.7)
    shapes = trace(labels, lambda done: progress(0.7 + 0.25 * done))[1]
    shapes = pinch_corners(shapes, 1.5 * stroke + 2)
    shapes = shapely.transform(gather(*pieces_of(shapes), len(shapes)), lambda xy: xy * factor)
    return EnclosedAreas(shapes, gaps, specks, has_margin)


def _borders_in(image: Image.Image, progress: Progress, for_certain: bool) -> tuple[Array, bool]:
    """The picture's border pixels, and whether they are lines on paper."""
    darkness = ink.darkness_of(image)
    lines = ink.drawn_lines(darkness)
    progress(0.15)
    if for_certain or ink.is_line_drawing(image, darkness, lines):
        return lines, True
    edges = ink.colour_edges(image)
    if not ink.is_flat(image, edges):
        raise photograph()
    # An outline has an edge on either side, and no area between them.
    return edges | (lines & closed(edges, 4)), False


def _areas(borders: Array, bridges: Array, smallest: float, pocket: float) -> tuple[Array, int]:
    """Numbers the areas, with 0 for ink and specks. A `pocket` behind a bridge is only a bay."""
    labels, count = ndimage.label(~(borders | bridges))
    sizes = np.bincount(labels.ravel(), minlength=count + 1)
    wholes = np.zeros(count + 1, dtype=np.int64)
    wholes[labels] = ndimage.label(~borders)[0]
    largest = np.zeros(wholes.max() + 1, dtype=np.int64)
    np.maximum.at(largest, wholes[1:], sizes[1:])
    is_pocket = (sizes < pocket) & (sizes * 20 < largest[wholes])
    kept = (sizes >= smallest) & ~is_pocket
    kept[0] = False
    PROVINCES.enforce(int(kept.sum()))
    specks = np.count_nonzero(~kept[1:] & ~is_pocket[1:] & (sizes[1:] > 4))
    return (np.cumsum(kept) * kept).astype(np.int32)[labels], int(specks)


def _share_within(pixels: Array, of: Array, distance: float) -> float:
    near = widened(of, int(distance))
    return int(near[pixels].sum()) / max(int(pixels.sum()), 1)


def _count_dividing(bridges: Array, divides: Array) -> int:
    return len(np.unique(ndimage.label(bridges, np.ones((3, 3)))[0][bridges & divides]))


def _drop_margin(labels: Array) -> bool:
    edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    counts = np.bincount(edge)
    if has_margin := bool(counts.max() >= len(edge) * _MARGIN_SHARE):
        labels[labels == counts.argmax()] = NOTHING
    return has_margin
