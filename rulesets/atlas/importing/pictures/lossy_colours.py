"""A colour-coded JPEG. Its noise lies along the borders; further in, each colour is still flat."""

import numpy as np
from scipy import ndimage

from rulesets.atlas.importing.outlines.shapes import Array
from rulesets.atlas.importing.pictures.colour_areas import AREAS_PER_COLOUR, NOISE, ColourAreas
from rulesets.atlas.importing.pictures.pixels import SourcePicture, channels
from rulesets.atlas.importing.pictures.spreading import filled_from_nearest, widened

_MOST_PIXELS, _MOST_COLOURS, _FEWEST_COLOURS = 16_000_000, 5000, 3
#: A core is flat for this many pixels around each of its own, and has at least so many.
_CALM_RADIUS, _LEAST_CORE = 3, 16
_LEAST_CORE_SHARE, _LEAST_FLAT_SHARE = 0.3, 0.97
#: The cores grow over ever less similar pixels, so that each pixel joins the colour it is nearest.
_CLOSE_LIKENESSES, _FAR_LIKENESSES = (8, 16, 32), (64, 128)
#: Areas that differ less than this are one sheet of paper in uneven light.
_LEAST_CONTRAST = 80


def lossy_colour_areas(picture: SourcePicture) -> ColourAreas | None:
    """The areas of nearly one colour, or `None` if it is a drawing or a photograph."""
    if picture.image.width * picture.image.height > _MOST_PIXELS:
        return None
    pixels = np.asarray(picture.image)[..., :3]
    cores = _cores(pixels)
    inside = cores > 0
    if inside.mean() < _LEAST_CORE_SHARE or cores.max() > _MOST_COLOURS:
        return None
    core, seen = cores[inside] - 1, pixels[inside]
    sizes = np.bincount(core)
    means = _means(core, seen)
    if np.ptp(means, axis=0).max() < _LEAST_CONTRAST:
        return None
    if (np.abs(seen - means[core]).max(axis=1) <= NOISE).mean() < _LEAST_FLAT_SHARE:
        return None
    palette = _palette(means, sizes)
    distinct = len(np.unique(palette))
    large = np.count_nonzero(sizes * 10 > np.median(sizes))
    if distinct < _FEWEST_COLOURS or large >= distinct * AREAS_PER_COLOUR:
        return None
    colours = _grown(palette[cores - 1], ~inside, pixels)
    return ColourAreas(colours, is_lossy=True)


def _cores(pixels: Array) -> Array:
    """The even middles of the areas, numbered from 1, with 0 between them."""
    calm = np.ones(pixels.shape[:2], dtype=bool)
    for band in np.moveaxis(pixels, 2, 0):
        calm &= widened(band, _CALM_RADIUS) - ~widened(~band, _CALM_RADIUS) <= NOISE
    labels = ndimage.label(calm)[0]
    kept = np.bincount(labels.ravel()) >= _LEAST_CORE
    kept[0] = False
    cores: Array = (np.cumsum(kept) * kept).astype(np.int32)[labels]
    return cores


def _palette(means: Array, sizes: Array) -> Array:
    """For each core, as `0xRRGGBB`, the colour of the largest core that is like it."""
    order = np.argsort(-sizes)
    likest = [order[(np.abs(means[order] - mean).max(axis=1) <= NOISE).argmax()] for mean in means]
    return _packed(means[likest])


def _means(groups: Array, pixels: Array) -> Array:
    sums = np.column_stack([np.bincount(groups, band) for band in pixels.T])
    means: Array = (sums / np.bincount(groups)[:, None]).round().astype(np.int16)
    return means


def _packed(parts: Array) -> Array:
    packed: Array = parts @ np.array([1 << 16, 1 << 8, 1], dtype=np.int32)
    return packed


def _grown(colours: Array, unknown: Array, pixels: Array) -> Array:
    for likeness in _CLOSE_LIKENESSES:
        _spread(colours, unknown, pixels, likeness)
    # A patch that is still unlike all around it is a province too small to be flat anywhere.
    patches = ndimage.label(~widened(~unknown, _CALM_RADIUS))[0]
    inside = patches > 0
    colours[inside] = _packed(_means(patches[inside] - 1, pixels[inside]))[patches[inside] - 1]
    unknown &= ~inside
    for likeness in _CLOSE_LIKENESSES + _FAR_LIKENESSES:
        _spread(colours, unknown, pixels, likeness)
    return filled_from_nearest(colours, unknown)


def _spread(colours: Array, unknown: Array, pixels: Array, likeness: int) -> None:
    height, width = unknown.shape
    y, x = np.nonzero(widened(unknown, 1) & ~unknown)
    while len(y):
        reached, colour = [], colours[y, x]
        parts = channels(colour)
        for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            to = (y + dy).clip(0, height - 1), (x + dx).clip(0, width - 1)
            takes = unknown[to] & (np.abs(pixels[to] - parts).max(axis=1) <= likeness)
            to = to[0][takes], to[1][takes]
            colours[to], unknown[to] = colour[takes], False
            reached.append(to)
        y, x = np.concatenate(reached, axis=1)
