"""Steps from province to province."""

from collections.abc import Callable, Iterable
from functools import partial

from rulesets.atlas.model.map import Map, Province
from rulesets.breadth_first import count_steps

#: Whether a province may be entered.
Passable = Callable[[Province], bool] | None


def _onward(map: Map, passable: Passable, id: int) -> list[int]:
    beside = sorted(map.neighbours(id))
    return [other for other in beside if passable(map.provinces[other])] if passable else beside


def steps_from(map: Map, starts: Iterable[int], passable: Passable = None) -> dict[int, int]:
    """The steps to each province that can be reached, nearest first."""
    return count_steps(starts, partial(_onward, map, passable))


def shortest_path(map: Map, start: int, goal: int, passable: Passable = None) -> list[int] | None:
    """The provinces on a shortest way, with both ends."""
    steps = count_steps([start], partial(_onward, map, passable), until=goal)
    if goal not in steps:
        return None
    found = {id: at for at, id in enumerate(steps)}
    path = [goal]
    while path[-1] != start:
        path.append(min(found.keys() & map.neighbours(path[-1]), key=found.__getitem__))
    return path[::-1]


def regions(map: Map) -> list[list[int]]:
    """The groups of provinces that can reach each other, the largest first."""
    found: list[list[int]] = []
    seen: set[int] = set()
    for id in map.provinces:
        if id not in seen:
            found.append(list(steps_from(map, [id])))
            seen.update(found[-1])
    return sorted(found, key=len, reverse=True)
