"""Smooth random fields, and the gentle warp that makes a straight line look natural."""

import numpy as np
from scipy import fft, ndimage

from rulesets.atlas.model.geometry import Floats

Random = np.random.Generator


def random_from(seed: int) -> Random:
    """A generator for any integer seed, although NumPy takes no negative ones."""
    return np.random.default_rng([abs(seed), int(seed < 0)])


def noise(
    random: Random, size: tuple[int, int], longest: float, shortest: float = 2, slope: float = 1.9
) -> Floats:
    """A grid of waves between two lengths, with a spread of 1. A higher `slope` is smoother."""
    rows, columns = (fft.next_fast_len(max(side, 8), real=True) for side in size)
    frequency = np.hypot(fft.fftfreq(rows)[:, None], fft.rfftfreq(columns))
    strength = np.hypot(frequency, 1 / longest) ** -slope * np.exp(-((frequency * shortest) ** 2))
    strength *= 1 - np.exp(-((frequency * longest * 1.5) ** 4))
    waves = fft.irfft2(
        fft.rfft2(random.standard_normal((rows, columns))) * strength, (rows, columns)
    )
    field: Floats = (waves / waves.std())[: size[0], : size[1]]
    return field


class Warp:
    """Moves points so gently that lines never come to cross. The unit is one cell of its grid."""

    #: The most that a step's push may change over a unit of distance. At 1 it would fold.
    _STEEPEST = 0.45

    def __init__(self, random: Random, size: tuple[int, int], wavelength: float) -> None:
        self._steps = []
        for length in (wavelength, wavelength / 2.5):
            push = [noise(random, size, length, length / 2) for _axis in range(2)]
            steepest = max(np.abs(np.diff(one, axis=axis)).max() for one in push for axis in (0, 1))
            self._steps.append([one * self._STEEPEST / steepest for one in push])

    def __call__(self, points: Floats) -> Floats:
        for push in self._steps:
            at = points.T[::-1]
            moves = [ndimage.map_coordinates(one, at, order=1, mode="nearest") for one in push]
            points = points + np.column_stack(moves)
        return points
