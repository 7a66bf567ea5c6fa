"""The breadth-first search behind every way over a map or a grid."""

from collections.abc import Callable, Hashable, Iterable
from math import inf
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def count_steps(
    starts: Iterable[T],
    onward: Callable[[T], Iterable[T]],
    *,
    most: float = inf,
    until: T | None = None,
) -> dict[T, int]:
    """The steps from the nearest start to each place that can be reached, nearest first.

    `onward` names the places one step further, and is asked once for each place.
    The search goes no further than `most` steps, and ends once it has reached `until`.
    """
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for here in queue:
        further = steps[here] + 1
        if further > most or until in steps:
            break
        for there in onward(here):
            if there not in steps:
                steps[there] = further
                queue.append(there)
    return steps
