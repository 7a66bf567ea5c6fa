"""The names of places, rivers and roads, which take the room that is left."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from math import atan2, degrees

import numpy as np
import shapely

from desktop.painter.lettering.claims import GAP, Claims, grown
from desktop.painter.lettering.fixed import surroundings
from desktop.painter.lettering.inside import usual_size
from desktop.painter.placed import Placed, written
from desktop.painter.scene import Scene, course_of, within
from desktop.painter.text import Text, height_of
from rulesets.atlas.model.map import Marker, Route

_AROUND = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, -0.7), (1, 0.7), (-1, -0.7), (-1, 0.7))


def name_places(scene: Scene, claims: Claims, unnamed: Collection[int]) -> None:
    """Names the places, except in an `unnamed` province, whose name they would be taken for."""
    size = int(within(9, usual_size(scene) * 0.8, 15))
    for sign in claims:
        if not isinstance(marker := sign.subject, Marker) or not marker.name.strip():
            continue
        province = scene.map.province_at(marker.at)
        if not province or (province.name != marker.name and province.id not in unnamed):
            claims.add_first(_around(scene, claims, sign, marker, size))


def _around(
    scene: Scene, claims: Claims, sign: Placed, marker: Marker, size: int
) -> Iterator[Placed]:
    """The name on each side of the sign, at best away from other signs, coasts and borders."""
    style, lines, (x, y) = scene.letters.place, [marker.name], sign.middle
    across = sign.bounds[2] - x + GAP + 0.1 + style.width(lines) * size / 2
    down = sign.bounds[3] - y + GAP + 0.1 + height_of(lines) * size / 2
    texts = (Text(lines, style, size, x + dx * across, y + dy * down) for dx, dy in _AROUND)
    wishes = [written("names", marker, text) for text in texts]
    grounds = scene.shared(
        ("grounds", marker.name, sign.footprint), partial(_provinces_under, scene, wishes)
    )
    around = claims.near(grown(sign.bounds, 2 * across + size))
    others = [it.box for it in around if it.layer == "markers" and it is not sign]

    def cuts(row: int) -> tuple[bool, int, int]:
        under = [scene.map.provinces[id] for id in grounds[row]]
        misleads = bool(others and shapely.dwithin(others, wishes[row].box, size).any())
        return misleads, len({(each.kind, each.owner) for each in under}), len(under)

    return (wishes[row] for row in sorted(range(len(wishes)), key=cuts))


def _provinces_under(scene: Scene, pieces: Sequence[Placed]) -> list[set[int]]:
    corner, scale = scene.viewport.bounds[:2], scene.viewport.scale
    boxes = shapely.polygons(np.array([piece.corners for piece in pieces]) / scale + corner)
    grounds: list[set[int]] = [set() for _piece in pieces]
    if near := scene.map.in_box(tuple(shapely.total_bounds(boxes))):
        shapes = [scene.map.provinces[id].shape for id in near]
        for row, box in shapely.STRtree(boxes).query(shapes, "intersects").T.tolist():
            grounds[box].add(near[row])
    return grounds


def name_routes(scene: Scene, claims: Claims) -> None:
    size = int(within(9, usual_size(scene) * 0.75, 14))
    for route in scene.summary.routes.within(surroundings(scene)):
        if route.name.strip() and f"{route.kind}s" in scene.layers:
            claims.add_first(_along(scene, route, size))


def _along(scene: Scene, route: Route, size: int) -> Iterator[Placed]:
    """The name beside each stretch that is straight enough for the route not to run into it."""
    style = scene.letters.river if route.kind == "river" else scene.letters.place
    line = shapely.linestrings(scene.viewport.to_pixels(course_of(route)))
    half = style.width([route.name]) * size / 2
    for share in (0.5, 0.4, 0.6, 0.3, 0.7) if line.length > 4 * half else ():
        ends = shapely.line_interpolate_point(line, line.length * share + np.array([-half, half]))
        start, end = sorted(shapely.get_coordinates(ends).tolist())
        angle = atan2(end[1] - start[1], end[0] - start[0])
        for side in (-1j, 1j):
            middle = (complex(*start) + complex(*end)) / 2 + side * np.exp(1j * angle) * size
            text = Text([route.name], style, size, middle.real, middle.imag, degrees(angle))
            if not (name := written("names", route, text)).box.dwithin(line, 1.5):
                yield name
