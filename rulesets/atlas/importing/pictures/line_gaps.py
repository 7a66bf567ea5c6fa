"""Closing the gaps in drawn lines. Only a line's loose end is carried on, so straits stay open."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import KDTree

from rulesets.atlas.importing.outlines.shapes import Array

#: The eight pixels around one, clockwise from the one above, as rows and columns.
_AROUND = np.array([(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)])
_MOST_THINNINGS = 40
#: A line must not be carried on to so few pixels, and end there.
_DUST = 2
#: A line is carried on within this angle of its heading, as a cosine.
_AHEAD = 0.6


def middle_lines(ink: Array) -> Array:
    """The strokes thinned to one pixel, by the method of Guo and Hall."""
    canvas = np.pad(ink, 1)
    flat, steps = canvas.ravel(), _AROUND @ (canvas.shape[1], 1)
    inked = np.flatnonzero(flat)
    for _round in range(_MOST_THINNINGS):
        before = len(inked)
        for turn in (0, 4):
            n, ne, e, se, s, sw, w, nw = (flat[inked + step] for step in np.roll(steps, turn))
            crossings = _count(~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n))
            beside = np.minimum(
                _count(nw | n, ne | e, se | s, sw | w), _count(n | ne, e | se, s | sw, w | nw)
            )
            spare = (crossings == 1) & (beside >= 2) & (beside <= 3) & ~((s | sw | ~nw) & w)
            flat[inked[spare]] = False
            inked = inked[~spare]
        if len(inked) == before:
            break
    return canvas[1:-1, 1:-1]


def _count(*conditions: Array) -> Array:
    return np.asarray(np.sum(conditions, axis=0, dtype=np.uint8))


def bridges(lines: Array, stroke: float, gap: float) -> Array:
    """The pixels that close gaps up to `gap` wide in the `lines` of strokes `stroke` wide."""
    drawn = Image.new("1", lines.shape[::-1])
    lines = _without_spurs(lines, stroke)
    walks = _walk_from_ends(lines, int(2 * stroke) + 6)[0]
    ends, headings = walks[0], walks[0] - walks[-1]
    headings = headings / np.maximum(np.hypot(*headings.T), 1)[:, None]
    if len(ends) and gap:
        reach = gap + 2 * stroke  # thinning has shortened the lines
        pen = ImageDraw.Draw(drawn)
        for start, end in _joins(lines, ends, headings, reach):
            pen.line([*start[::-1].tolist(), *end[::-1].tolist()], fill=1)
    return np.asarray(drawn)


def _walk_from_ends(lines: Array, length: int) -> tuple[Array, Array]:
    """The places of so many steps from each end, as rows and columns, and if a fork stopped it."""
    canvas = np.pad(lines, 1)
    stride = canvas.shape[1]
    flat, steps = canvas.ravel(), _AROUND @ (stride, 1)
    inked = np.flatnonzero(flat)
    here = behind = inked[_count(*(flat[inked + step] for step in steps)) == 1]
    walked = [here]
    for _step in range(length):
        onward = flat[here[:, None] + steps] & (here[:, None] + steps != behind[:, None])
        goes_on = onward.sum(axis=1) == 1
        behind = np.where(goes_on, here, behind)
        walked.append(here := here + goes_on * steps[onward.argmax(axis=1)])
    return np.stack(np.divmod(walked, stride), axis=-1) - 1, onward.sum(axis=1) > 1


def _without_spurs(lines: Array, stroke: float) -> Array:
    """Removes dust, and the spurs that thinning leaves at sharp corners and blunt ends."""
    walks, forked = _walk_from_ends(lines, int(stroke) + 2)
    spurs = walks[:, forked]
    strokes = ndimage.label(lines, np.ones((3, 3)))[0]
    pruned = lines & (np.bincount(strokes.ravel()) > _DUST)[strokes]
    pruned[tuple(spurs[(spurs != spurs[-1]).any(axis=2)].T)] = False
    return middle_lines(pruned)


def _joins(lines: Array, ends: Array, headings: Array, reach: float) -> list[tuple[Array, Array]]:
    """Leads each loose end to the ends that it faces, and straight on to a line or the edge."""
    distances, others = KDTree(ends).query(ends, k=range(2, 8), distance_upper_bound=reach)
    others = others.clip(max=len(ends) - 1)
    towards = (ends[others] - ends[:, None]) / distances[..., None]
    ahead = (towards * headings[:, None]).sum(axis=2)
    facing = -(towards * headings[others]).sum(axis=2)
    rows, places = np.nonzero(np.isfinite(distances) & (ahead + facing > -_AHEAD))
    joins = list(zip(ends[rows], ends[others[rows, places]], strict=True))

    walls, span = np.pad(lines, 1, constant_values=True), int(reach)
    for row in range(len(ends)):
        top, left = np.maximum(ends[row] + 1 - span, 0)
        bottom, right = ends[row] + 2 + span
        offsets = np.argwhere(walls[top:bottom, left:right]) + np.array([top, left]) - ends[row] - 1
        away = np.hypot(*offsets.T)
        found = np.flatnonzero((offsets @ headings[row] > _AHEAD * away) & (away <= reach))
        if len(found):
            joins.append((ends[row], ends[row] + offsets[found[away[found].argmin()]]))
    return joins
