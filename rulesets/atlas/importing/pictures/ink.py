"""Finding the borders in a picture: drawn lines, or the edges between flat colours."""

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps
from scipy import ndimage

from rulesets.atlas.importing.outlines.shapes import Array
from rulesets.atlas.importing.pictures.spreading import closed, widened

#: A pixel this much darker than its surroundings is never mere noise.
_FAINTEST = 0.14
#: Colours that differ by more than this in a channel, two pixels apart, are two colours.
_EDGE = 14
_BLOCK = 4


def darkness_of(image: Image.Image) -> Array:
    """How much darker each pixel is than the paper around it, from 0 to 1.

    Shade and broad areas of colour count as paper. Light lines on a dark ground count as dark.
    """
    grey = image.convert("L")
    low, middle, high = np.quantile(np.asarray(grey)[::3, ::3], [0.002, 0.5, 0.998])
    if middle < 80 and high - middle > 3 * (middle - low):
        grey = ImageOps.invert(grey)
    light = np.asarray(grey)
    widest_stroke = max(15, round(np.hypot(*light.shape) / 80))
    calm = np.asarray(grey.filter(ImageFilter.BoxBlur(1)))
    paper = closed(calm, widest_stroke // 2)
    darkness: Array = 1 - (light + np.float32(8)) / (paper + np.float32(8))
    return darkness.clip(0, 1, out=darkness)


def drawn_lines(darkness: Array) -> Array:
    """Which pixels are ink. Faint ones are, where they continue a clear stroke."""
    sample = darkness[::2, ::2]
    noise = max(_FAINTEST, 3 * float(np.quantile(sample, 0.6)))
    if not (sample > noise).any():
        return np.zeros(darkness.shape, dtype=bool)
    full = float(np.quantile(sample[sample > noise], 0.9))
    strokes, count = ndimage.label(darkness > max(noise, 0.3 * full), np.ones((3, 3)))
    is_clear = np.zeros(count + 1, dtype=bool)
    is_clear[strokes[darkness > max(noise, 0.55 * full)]] = True
    is_clear[0] = False
    found: Array = is_clear[strokes]
    return found


def colour_edges(image: Image.Image) -> Array:
    calm = image.filter(ImageFilter.BoxBlur(0.5))
    change = np.zeros((image.height, image.width), dtype=np.uint8)
    for dx, dy in ((1, 0), (0, 1)):
        ahead, behind = ImageChops.offset(calm, dx, dy), ImageChops.offset(calm, -dx, -dy)
        inside = (slice(dy, image.height - dy), slice(dx, image.width - dx))
        for band in ImageChops.difference(ahead, behind).split():
            np.maximum(change[inside], np.asarray(band)[inside], out=change[inside])
    return change > _EDGE


def is_line_drawing(image: Image.Image, darkness: Array, lines: Array) -> bool:
    """Whether there is nothing to the picture but clear strokes on even paper."""
    bare = ~widened(lines, 4)
    if not lines.any() or lines.mean() > 0.35:
        return False
    other_edges = colour_edges(image.filter(ImageFilter.BoxBlur(1))) & bare
    paper = np.asarray(image.convert("L"))[~widened(lines, 1)][::7]
    if not len(paper):
        return False
    darkest, usual, lightest = np.quantile(paper, [0.05, 0.5, 0.95])
    is_even = lightest - darkest < max(0.6 * lightest, 40)
    stands_out = np.quantile(darkness[lines], 0.9) > (0.2 if usual > 150 else 0.5)
    return bool(is_even and stands_out and other_edges.sum() < 0.15 * lines.sum())


def is_flat(image: Image.Image, edges: Array) -> bool:
    """Whether the areas between the edges have one colour each, as no photograph's have."""
    step = (slice(None, None, _BLOCK),) * 2
    clear = ~widened(edges, 1)[step]
    labels = ndimage.label(~edges)[0][step][clear]
    pixels = np.asarray(image.filter(ImageFilter.BoxBlur(1)))[step][clear].astype(float)
    counts = np.maximum(np.bincount(labels), 1)
    means = np.column_stack([np.bincount(labels, band) / counts for band in pixels.T])
    flat = np.abs(pixels - means[labels]).max(axis=1, initial=0) < _EDGE
    return bool(clear.mean() > 0.4 and flat.mean() > 0.85)
