"""Steps from province to province."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from rulesets.atlas.model.map import Map
from rulesets.atlas.model.parts import Province

#: Whether a province may be entered.
Passable = Callable[[Province], bool] | None


def _spread(map: Map, starts: Iterable[int], passable: Passable) -> Iterator[tuple[int, int]]:
    """Each reachable province, nearest first, with the one before it; a start comes from itself."""
    queue = deque((id, id) for id in starts)
    seen = {id for id, _before in queue}
    while queue:
        id, before = queue.popleft()
        yield id, before
        for neighbour in sorted(map.neighbours(id) - seen):
            seen.add(neighbour)
            if passable is None or passable(map.provinces[neighbour]):
                queue.append((neighbour, id))


def steps_from(map: Map, starts: Iterable[int], passable: Passable = None) -> dict[int, int]:
    steps: dict[int, int] = {}
    for id, before in _spread(map, starts, passable):
        steps[id] = 0 if id == before else steps[before] + 1
    return steps


def shortest_path(map: Map, start: int, goal: int, passable: Passable = None) -> list[int] | None:
    """With both ends."""
    came_from: dict[int, int] = {}
    for id, before in _spread(map, [start], passable):
        came_from[id] = before
        if id == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
    return None


def regions(map: Map) -> list[list[int]]:
    """The groups of provinces that can reach each other, the largest first."""
    found: list[list[int]] = []
    seen: set[int] = set()
    for id in map.provinces:
        if id not in seen:
            found.append([reached for reached, _before in _spread(map, [id], None)])
            seen.update(found[-1])
    return sorted(found, key=len, reverse=True)
