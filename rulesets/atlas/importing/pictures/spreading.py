"""Spreading values over pixels. SciPy's filters do the same, but slow down on large pictures."""

import numpy as np

from rulesets.atlas.importing.outlines.shapes import Array


def widened(values: Array, radius: int) -> Array:
    """Gives each pixel the largest value in the square around it."""
    for lines in (values := values.copy(), values.T):
        reached = 0
        while reached < radius:
            step = min(reached + 1, radius - reached)
            lines[step:] = np.maximum(lines[step:], lines[:-step])
            lines[:-step] = np.maximum(lines[:-step], lines[step:])
            reached += step
    return values


def closed(values: Array, radius: int) -> Array:
    """Bytes or flags, with every dip that is narrower than the square filled in."""
    return ~widened(~widened(values, radius), radius)


def filled_from_nearest(labels: Array, unknown: Array) -> Array:
    """The labels, grown step by step over the unknown pixels."""
    grown, waiting = np.pad(labels, 1), np.pad(unknown, 1)
    stride = grown.shape[1]
    front = np.flatnonzero(np.pad(widened(unknown, 1) & ~unknown, 1))
    flat, is_waiting = grown.ravel(), waiting.ravel()
    steps = [1, stride, -1, -stride]
    while len(front):
        reached = []
        for step in steps:
            sources = front[is_waiting[front + step]]
            flat[sources + step], is_waiting[sources + step] = flat[sources], False
            reached.append(sources + step)
        front, steps = np.concatenate(reached), steps[::-1]
    return grown[1:-1, 1:-1]
