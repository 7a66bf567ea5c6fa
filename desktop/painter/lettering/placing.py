"""Which names and markers a picture has room for, and where they stand."""

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, degrees

import numpy as np
import shapely
from PySide6.QtGui import QPainter

from desktop.painter import text
from desktop.painter.glyphs import draw_glyph
from desktop.painter.lettering.placed import Placed, without_overlaps, written
from desktop.painter.lettering.province_names import (
    LARGEST,
    SMALLEST,
    moved_names,
    province_names,
    usual_size,
)
from desktop.painter.scene import Scene, course_of, within
from desktop.painter.text import Text, height_of
from rulesets.atlas.model.geometry import Bounds, Geometry
from rulesets.atlas.model.parts import Marker, Province

#: In pixels across a usual province: below it realms are named, above it places and rivers.
_REALMS_BELOW = 38
_PLACES_ABOVE = 60
#: The least pixels across a usual province at which a marker shows. The first have precedence.
_MARKERS = {"capital": 0, "castle": 20, "harbour": 20, "town": 26}
#: In pixels, how far the middle of a name may lie outside a picture that shows some of it.
NAME_REACH = 160


def letter(scene: Scene, clear: Geometry | None = None) -> list[Placed]:
    """Places names and markers. Of two that would overlap, the less important is left out.

    `clear` are the pixels that nothing covers. Names move into them, or are left out.
    """
    markers = scene.summary.markers.within(_surroundings(scene))
    markers = [marker for marker in markers if scene.grain >= _MARKERS[marker.kind]]
    markers.sort(key=lambda marker: list(_MARKERS).index(marker.kind))
    signs = [_sign(scene, marker) for marker in markers] if "markers" in scene.layers else []
    first = [*_free_labels(scene)] if "labels" in scene.layers else []
    if "names" not in scene.layers:
        return without_overlaps([*first, *signs])

    def uncovered(pieces: Iterable[Placed]) -> list[Placed]:
        return [piece for piece in pieces if clear is None or clear.contains(piece.box)]

    first += _names_moved_by_hand(scene)
    if scene.grain < _REALMS_BELOW and scene.summary.style.view == "owner":
        first += _realm_names(scene)
    names = uncovered(province_names(scene, clear))
    pieces = without_overlaps([*first, *signs, *names])
    # Orders are given by the names of provinces, so one may take the place of a lesser marker.
    capitals = [sign for sign, it in zip(signs, markers, strict=False) if it.kind == "capital"]
    if len(capitals) < len(signs):
        crowded = uncovered(province_names(scene, clear, _named_in(pieces)))
        if crowded:
            pieces = without_overlaps([*first, *capitals, *crowded, *signs, *names])
    if scene.grain <= _PLACES_ABOVE:
        return pieces
    lesser = uncovered([*_place_names(scene, signs, _named_in(pieces)), *_route_names(scene)])
    return without_overlaps([*pieces, *lesser])


def _named_in(pieces: Iterable[Placed]) -> set[int]:
    return {piece.subject.id for piece in pieces if isinstance(piece.subject, Province)}


def placed_by_hand(scene: Scene) -> list[Placed]:
    return [*_free_labels(scene), *_names_moved_by_hand(scene)]


def _names_moved_by_hand(scene: Scene) -> list[Placed]:
    return [*moved_names(scene)] if scene.grain >= _REALMS_BELOW / 2 else []


def _surroundings(scene: Scene) -> Bounds:
    return scene.viewport.grown(NAME_REACH * usual_size(scene) / LARGEST).bounds


def paint_pieces(painter: QPainter, scene: Scene, pieces: Sequence[Placed], layer: str) -> None:
    width, height = scene.viewport.width, scene.viewport.height
    for piece in (piece for piece in pieces if piece.layer == layer):
        xs, ys = zip(*piece.corners, strict=True)
        if max(-max(xs), -max(ys), min(xs) - width, min(ys) - height) > 2:
            continue
        if piece.text:
            piece.text.draw(painter)
        elif isinstance(marker := piece.subject, Marker):
            draw_glyph(painter, marker.kind, scene.viewport.to_pixel(marker.at), _sign_width(scene))


def _sign_width(scene: Scene) -> float:
    return within(12, scene.grain * 0.22, 24)


def _sign(scene: Scene, marker: Marker) -> Placed:
    at = scene.viewport.to_pixel(marker.at)
    x, y, reach = at.x(), at.y(), _sign_width(scene) * (0.26 if marker.kind == "town" else 0.42)
    corners = [(x + dx * reach, y + dy * reach) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return Placed("markers", marker, corners)


def _free_labels(scene: Scene) -> Iterator[Placed]:
    for label in scene.summary.labels.within(scene.surroundings):
        size, at = label.size * scene.viewport.scale, scene.viewport.to_pixel(label.at)
        if size >= 5 and label.text.strip():
            lines = label.text.splitlines()
            yield written(
                "labels", label, Text(lines, text.FREE, size, at.x(), at.y(), label.angle)
            )


def _realm_names(scene: Scene) -> Iterator[Placed]:
    scale = scene.viewport.scale
    for id, (_shapes, area) in scene.summary.realms.items():
        owner = scene.map.owners.get(id)
        if not owner or not owner.name.strip() or area * scale**2 < 140 * len(owner.name):
            continue
        if room := scene.summary.realm_room(id):
            size = min(room.height * scale / height_of([owner.name]) * 0.94, 26)
            at = scene.viewport.to_pixel(room.at)
            if size >= SMALLEST:
                name = Text([owner.name], text.REALM, int(size), at.x(), at.y(), room.angle)
                yield written("names", owner, name)


def _place_names(scene: Scene, signs: Sequence[Placed], named: set[int]) -> Iterator[Placed]:
    """Names the places, except in an unnamed province, whose name they would be taken for."""
    left_out = {province.id for province in scene.provinces if province.name} - named
    size = int(within(9, usual_size(scene) * 0.8, 15))
    for marker in (sign.subject for sign in signs):
        if not isinstance(marker, Marker) or not marker.name.strip():
            continue
        province = scene.map.province_at(marker.at)
        if province and (province.name == marker.name or province.id in left_out):
            continue
        at, gap = scene.viewport.to_pixel(marker.at), _sign_width(scene) * 0.45
        across, down = gap + 2 + text.PLACE.width([marker.name]) * size / 2, gap + size * 0.6
        for dx, dy in ((0, down), (across, 0), (0, -down), (-across, 0)):
            name = Text([marker.name], text.PLACE, size, at.x() + dx, at.y() + dy)
            yield written("names", marker, name)


def _route_names(scene: Scene) -> Iterator[Placed]:
    size = int(within(9, usual_size(scene) * 0.75, 14))
    for route in scene.summary.routes.within(_surroundings(scene)):
        if not route.name.strip() or f"{route.kind}s" not in scene.layers:
            continue
        style = text.WATER if route.kind == "river" else text.PLACE
        line = shapely.linestrings(scene.viewport.to_pixels(course_of(route)))
        half = style.width([route.name]) * size / 2
        for share in (0.5, 0.3, 0.7) if line.length > 4 * half else ():
            ends = shapely.line_interpolate_point(
                line, line.length * share + np.array([-half, half])
            )
            start, end = sorted(shapely.get_coordinates(ends).tolist())
            angle = atan2(end[1] - start[1], end[0] - start[0])
            middle = (complex(*start) + complex(*end)) / 2 - 1j * np.exp(1j * angle) * size
            name = Text([route.name], style, size, middle.real, middle.imag, degrees(angle))
            yield written("names", route, name)
