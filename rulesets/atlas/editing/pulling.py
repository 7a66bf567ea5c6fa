"""What goes along with a dragged point. Moved alone, one of many close points would be a spike."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import cos, dist, pi

import numpy as np

from rulesets.atlas.model.geometry import Point, rings_of
from rulesets.atlas.model.map import Map

#: So much border bends on each side, as a multiple of the distance dragged.
_SPREAD = 1.5


@dataclass(frozen=True)
class Pull:
    #: Each border that leads away from the point, up to the first point that stays.
    stretches: list[list[Point]]
    new_places: dict[Point, Point]

    def moved(self, points: list[Point]) -> list[Point]:
        return [self.new_places.get(point, point) for point in points]


def pull_of(map: Map, point: Point, to: Point, closeness: float) -> Pull:
    """What moves with a dragged point: borders whose next point is within `closeness`."""
    radius = _SPREAD * dist(point, to)
    joined_to = _joins_near(map, point, radius)
    stretches = [
        _follow(joined_to, point, first, radius if dist(point, first) <= closeness else 0)
        for first in sorted(joined_to.get(point, ()))
    ]
    shares: dict[Point, float] = {}
    for stretch in stretches:
        along = list(accumulate(dist(*edge) for edge in pairwise(stretch)))
        for follower, distance in zip(stretch[1:-1], along, strict=False):
            share = (1 + cos(pi * distance / min(along[-1], radius))) / 2
            # Round a small island, two stretches hold the same points.
            shares[follower] = max(share, shares.get(follower, 0))
    right, down = to[0] - point[0], to[1] - point[1]
    places = {(x, y): (x + share * right, y + share * down) for (x, y), share in shares.items()}
    return Pull(stretches, places | {point: to})


def _joins_near(map: Map, point: Point, radius: float) -> dict[Point, set[Point]]:
    x, y = point
    joined_to: dict[Point, set[Point]] = {}
    for id in map.in_box((x - radius, y - radius, x + radius, y + radius)):
        for ring in (ring for part in rings_of(map.provinces[id].shape) for ring in part):
            is_near = np.hypot(*(ring - point).T) <= radius
            for row in np.flatnonzero(is_near[:-1] | is_near[1:]):
                one, other = ((x, y) for x, y in ring[row : row + 2].tolist())
                if one != other:
                    joined_to.setdefault(one, set()).add(other)
                    joined_to.setdefault(other, set()).add(one)
    return joined_to


def _follow(
    joined_to: dict[Point, set[Point]], start: Point, first: Point, length: float
) -> list[Point]:
    stretch, along = [start, first], dist(start, first)
    while along < length and stretch[-1] != start and len(joined_to[stretch[-1]]) == 2:
        (following,) = joined_to[stretch[-1]] - {stretch[-2]}
        along += dist(stretch[-1], following)
        stretch.append(following)
    return stretch
