"""The baseline of a simulation: NumPy draws as many random numbers, and does nothing else."""

from collections.abc import Callable
from unittest.mock import patch

import numpy as np

_BLOCK = 65_536


class _CountingGenerator:
    def __init__(self, generator: np.random.Generator, sizes: list[int]) -> None:
        self._generator, self._sizes = generator, sizes

    def __getattr__(self, name: str) -> Callable[..., object]:
        def draw(*arguments: object, **options: object) -> object:
            numbers = getattr(self._generator, name)(*arguments, **options)
            self._sizes.append(np.size(numbers))
            return numbers

        return draw


def bare_draws(simulation: Callable[[], object]) -> Callable[[], None]:
    """Runs the simulation to count its random numbers, and gives work that only draws so many.

    They are the cheapest kind, uniform ones, in large blocks and into memory that is reused.
    """
    sizes, make = [], np.random.default_rng
    with patch("numpy.random.default_rng", lambda seed: _CountingGenerator(make(seed), sizes)):
        simulation()
    count, generator, block = sum(sizes), make(0), np.empty(_BLOCK)
    assert count

    def draw() -> None:
        for done in range(0, count, _BLOCK):
            generator.random(out=block[: count - done])

    return draw
