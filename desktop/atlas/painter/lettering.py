"""Which names and markers a picture has room for, and where they stand."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import atan2, degrees

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from desktop.atlas.painter import text
from desktop.atlas.painter.glyphs import draw_glyph
from desktop.atlas.painter.room import Room, best_room, spots_and_walls
from desktop.atlas.painter.scene import Scene, course_of, within
from desktop.atlas.painter.survey import Survey
from desktop.atlas.painter.text import Hand, Text, height_of
from rulesets.atlas.geometry import Bounds, Floats, Geometry, Point, Shape, polygons_of, shape_of
from rulesets.atlas.parts import Label, Marker, Owner, Province, Route
from rulesets.language import format_number

#: The ways in which a name may be broken into lines.
Spellings = tuple[tuple[str, ...], ...]

_SMALLEST = 8
_LARGEST = 22
#: In pixels across a usual province: below it realms are named, above it places and rivers.
_REALMS_BELOW = 38
_PLACES_ABOVE = 60
#: The least pixels across a usual province at which a marker shows. The first have precedence.
_MARKERS = {"capital": 0, "castle": 20, "harbour": 20, "town": 26}
#: In pixels, how far the middle of a name may lie outside a picture that shows some of it.
NAME_REACH = 160


@dataclass(frozen=True)
class Piece:
    """A text or a marker's sign, and the pixels that it takes."""

    layer: str
    subject: Province | Marker | Label | Owner | Route
    corners: Sequence[Point]
    text: Text | None = None

    @property
    def box(self) -> Geometry:
        return shapely.polygons(self.corners)

    @property
    def middle(self) -> QPointF:
        return (QPointF(*self.corners[0]) + QPointF(*self.corners[2])) * 0.5

    def moved(self, by: QPointF) -> "Piece":
        dx, dy = by.x(), by.y()
        written = self.text and replace(self.text, x=self.text.x + dx, y=self.text.y + dy)
        return replace(self, corners=[(x + dx, y + dy) for x, y in self.corners], text=written)


def _written(layer: str, subject: Province | Marker | Label | Owner | Route, it: Text) -> Piece:
    return Piece(layer, subject, it.corners(), it)


def letter(scene: Scene, clear: Geometry | None = None) -> list[Piece]:
    """No two overlap: of two that would, the less important is left out.

    `clear` are the pixels that nothing covers. Names move into them, or are left out.
    """
    markers = scene.survey.markers.within(_surroundings(scene))
    markers = [marker for marker in markers if scene.grain >= _MARKERS[marker.kind]]
    markers.sort(key=lambda marker: list(_MARKERS).index(marker.kind))
    labels = [*_free_labels(scene)] if "labels" in scene.layers else []
    signs = [_sign(scene, marker) for marker in markers] if "markers" in scene.layers else []
    before: list[Piece] = []
    after: list[Piece] = []
    if "names" in scene.layers:
        before += _moved_names(scene)
        if scene.grain < _REALMS_BELOW and scene.survey.style.view == "owner":
            before += _realm_names(scene)
        after += _province_names(scene, clear)
        if scene.grain > _PLACES_ABOVE:
            after += [*_place_names(scene, signs), *_route_names(scene)]
    if clear is None:
        return _without_overlaps([*labels, *before, *signs, *after])
    after = [piece for piece in after if clear.contains(piece.box)]
    pieces = _without_overlaps([*labels, *before, *signs, *after])
    if not signs or "names" not in scene.layers:
        return pieces
    # Nobody can zoom into a sheet, so there a province's name may take the place of a town.
    named = {piece.subject.id for piece in pieces if isinstance(piece.subject, Province)}
    crowded = [it for it in _province_names(scene, clear, named) if clear.contains(it.box)]
    great = [sign for sign, it in zip(signs, markers, strict=True) if it.kind != "town"]
    return _without_overlaps([*labels, *before, *great, *crowded, *signs, *after])


def placed_by_hand(scene: Scene) -> list[Piece]:
    return [*_free_labels(scene), *_moved_names(scene)]


def _surroundings(scene: Scene) -> Bounds:
    return scene.viewport.grown(NAME_REACH * _usual_size(scene) / _LARGEST).bounds


def _without_overlaps(wanted: list[Piece]) -> list[Piece]:
    """One subject may apply several times, with its best wish first."""
    if not wanted:
        return []
    boxes = shapely.polygons([piece.corners for piece in wanted])
    rivals: list[list[int]] = [[] for _piece in wanted]
    for one, other in shapely.STRtree(boxes).query(boxes, "intersects").T.tolist():
        rivals[one].append(other)
    kept: dict[int, Piece] = {}
    served = set()
    for row, piece in enumerate(wanted):
        applicant = (piece.layer, id(piece.subject))
        is_orphan = isinstance(piece.subject, Marker) and piece.text is not None
        is_orphan = is_orphan and ("markers", id(piece.subject)) not in served
        if applicant not in served and not is_orphan and kept.keys().isdisjoint(rivals[row]):
            kept[row] = piece
            served.add(applicant)
    return list(kept.values())


def paint_pieces(painter: QPainter, scene: Scene, pieces: Sequence[Piece], layer: str) -> None:
    seen = scene.viewport.rect.adjusted(-2, -2, 2, 2)
    for piece in pieces:
        xs, ys = zip(*piece.corners, strict=True)
        around = QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))
        if piece.layer != layer or not seen.intersects(around):
            continue
        if piece.text:
            piece.text.draw(painter)
        elif isinstance(marker := piece.subject, Marker):
            draw_glyph(painter, marker.kind, scene.viewport.to_pixel(marker.at), _sign_width(scene))


def _sign_width(scene: Scene) -> float:
    return within(12, scene.grain * 0.22, 24)


def _sign(scene: Scene, marker: Marker) -> Piece:
    at = scene.viewport.to_pixel(marker.at)
    x, y, reach = at.x(), at.y(), _sign_width(scene) * (0.26 if marker.kind == "town" else 0.42)
    corners = [(x + dx * reach, y + dy * reach) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return Piece("markers", marker, corners)


def _free_labels(scene: Scene) -> Iterator[Piece]:
    for label in scene.survey.labels.within(scene.surroundings):
        size, at = label.size * scene.viewport.scale, scene.viewport.to_pixel(label.at)
        if size >= 5 and label.text.strip():
            lines = label.text.splitlines()
            yield _written(
                "labels", label, Text(lines, text.FREE, size, at.x(), at.y(), label.angle)
            )


def _realm_names(scene: Scene) -> Iterator[Piece]:
    scale = scene.viewport.scale
    for id, (_shapes, area) in scene.survey.realms.items():
        owner = scene.map.owners.get(id)
        if not owner or not owner.name.strip() or area * scale**2 < 140 * len(owner.name):
            continue
        if room := scene.survey.realm_room(id):
            size = min(room.height * scale / height_of([owner.name]) * 0.94, 26)
            at = scene.viewport.to_pixel(room.at)
            if size >= _SMALLEST:
                name = Text([owner.name], text.REALM, int(size), at.x(), at.y(), room.angle)
                yield _written("names", owner, name)


def _hand_for(province: Province) -> Hand:
    return text.WATER if province.kind == "sea" else text.PROVINCE


def _usual_size(scene: Scene) -> float:
    return within(10, 5 + scene.grain * 0.085, _LARGEST)


def _spellings(survey: Survey, province: Province) -> Spellings:
    """On one line or on two, above the value that the view is about."""
    words = province.name.split()
    value = province.fields.get(survey.style.shown_field or "", "")
    written = value if isinstance(value, str) else format_number(value)
    below = (written,) if written else ()
    cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, min(len(words), 9))]
    broken = sorted(cuts, key=lambda lines: max(map(len, lines)))[:1]
    whole = (" ".join(words),) if words else ()
    return tuple((*lines, *below) for lines in (whole, *broken) if lines or below)


def _moved_names(scene: Scene) -> Iterator[Piece]:
    for id in sorted(scene.survey.moved_names):
        province = scene.map.provinces[id]
        spellings = _spellings(scene.survey, province)
        if province.label_at and spellings and scene.grain >= _REALMS_BELOW / 2:
            at = scene.viewport.to_pixel(province.label_at)
            name = Text(spellings[0], _hand_for(province), int(_usual_size(scene)), at.x(), at.y())
            yield _written("names", province, name)


def _province_names(
    scene: Scene, clear: Geometry | None, named: Collection[int] | None = None
) -> Iterator[Piece]:
    """Given those that are `named`, it is a second try for the rest, heedless of towns."""
    scale, usual = scene.viewport.scale, _usual_size(scene)
    corner = scene.viewport.bounds[:2]
    open_land = None if clear is None else shapely.transform(clear, lambda xy: xy / scale + corner)
    areas = shapely.area([province.shape for province in scene.provinces]) * scale**2
    for row in np.flatnonzero(areas > 4 * _SMALLEST**2).tolist():
        province = scene.provinces[row]
        hand, spellings = _hand_for(province), _spellings(scene.survey, province)
        if province.label_at or not spellings or province.id in (named or ()):
            continue
        shortest = spellings[0][-1:] if scene.survey.style.shown_field else spellings[0]
        if areas[row] < 2 * hand.width(shortest) * height_of(shortest) * _SMALLEST**2:
            continue
        shape = province.shape
        if open_land is not None and not open_land.covers(shape):
            if not (parts := polygons_of(shape & open_land)):
                continue
            shape = shape_of(parts)
        markers = _markers_near(scene.survey, province, towns=named is None)
        lines, room = _name_room(shape, spellings, hand, markers)
        if room.height * scale < height_of(lines) * _SMALLEST and shortest != spellings[0]:
            lines, room = _name_room(shape, (shortest,), hand, markers)
        # A province far larger than the usual may have a larger name.
        largest = max(usual, min(areas[row] ** 0.5 * 0.075, 15))
        size = int(min(room.height * scale / height_of(lines), largest))
        at = scene.viewport.to_pixel(room.at)
        for tried in dict.fromkeys((size, max(size - 3, _SMALLEST))) if size >= _SMALLEST else ():
            yield _written("names", province, Text(lines, hand, tried, at.x(), at.y(), room.angle))


def _markers_near(survey: Survey, province: Province, *, towns: bool = True) -> tuple[Point, ...]:
    near = survey.markers.within(province.shape.bounds)
    return tuple(marker.at for marker in near if towns or marker.kind != "town")


def _with_markers(shape: Shape, markers: Sequence[Point]) -> tuple[Floats, Floats]:
    spots, walls = spots_and_walls(shape)
    if not 0 < len(markers) < 12:
        return spots, walls
    around = np.exp(2j * np.pi * np.arange(8) / 8) * shape.area**0.5 * 0.12
    fences = (np.array(markers) @ (1, 1j))[:, None] + np.append(around, 0)
    return spots, np.vstack([walls, np.column_stack([fences.real.ravel(), fences.imag.ravel()])])


@lru_cache(maxsize=4096)
def _name_room(
    shape: Shape, spellings: Spellings, hand: Hand, markers: tuple[Point, ...]
) -> tuple[tuple[str, ...], Room]:
    spots, walls = _with_markers(shape, markers)
    rooms = [(lines, best_room(spots, walls, hand.aspect(lines))) for lines in spellings]
    return max(rooms, key=lambda each: each[1].worth / len(each[0]) ** 1.2)


def stand_of(survey: Survey, province: Province) -> Point:
    """The roomiest place in a province beside its name and markers, for an army to stand on."""
    markers = _markers_near(survey, province)
    spots, walls = _with_markers(province.shape, markers)
    spellings = _spellings(survey, province) or (("",),)
    # On a crowded sheet, the name moves to where it is heedless of towns.
    for heeded in dict.fromkeys((markers, _markers_near(survey, province, towns=False))):
        lines, room = _name_room(province.shape, spellings, _hand_for(province), heeded)
        if any(lines):
            size = min(room.height / height_of(lines), survey.grain * 0.16)
            at, angle = (province.label_at, 0.0) if province.label_at else (room.at, room.angle)
            box = shapely.polygons(Text(lines, _hand_for(province), size, *at, angle).corners())
            walls = np.vstack([walls, shapely.get_coordinates(shapely.segmentize(box, size))])
            beside = spots[~shapely.contains_xy(box, *spots.T)]
            spots = beside if len(beside) else spots
    return best_room(spots, walls, 1).at


def _place_names(scene: Scene, signs: Sequence[Piece]) -> Iterator[Piece]:
    size = int(within(9, _usual_size(scene) * 0.8, 15))
    for marker in (sign.subject for sign in signs):
        if not isinstance(marker, Marker) or not marker.name.strip():
            continue
        province = scene.map.province_at(marker.at)
        if province and province.name == marker.name:
            continue
        at, gap = scene.viewport.to_pixel(marker.at), _sign_width(scene) * 0.45
        across, down = gap + 2 + text.PLACE.width([marker.name]) * size / 2, gap + size * 0.6
        for dx, dy in ((0, down), (across, 0), (0, -down), (-across, 0)):
            name = Text([marker.name], text.PLACE, size, at.x() + dx, at.y() + dy)
            yield _written("names", marker, name)


def _route_names(scene: Scene) -> Iterator[Piece]:
    size = int(within(9, _usual_size(scene) * 0.75, 14))
    for route in scene.survey.routes.within(_surroundings(scene)):
        if not route.name.strip() or f"{route.kind}s" not in scene.layers:
            continue
        hand = text.WATER if route.kind == "river" else text.PLACE
        line = shapely.linestrings(scene.viewport.to_pixels(course_of(route)))
        half = hand.width([route.name]) * size / 2
        for share in (0.5, 0.3, 0.7) if line.length > 4 * half else ():
            ends = shapely.line_interpolate_point(
                line, line.length * share + np.array([-half, half])
            )
            start, end = sorted(shapely.get_coordinates(ends).tolist())
            angle = atan2(end[1] - start[1], end[0] - start[0])
            middle = (complex(*start) + complex(*end)) / 2 - 1j * np.exp(1j * angle) * size
            name = Text([route.name], hand, size, middle.real, middle.imag, degrees(angle))
            yield _written("names", route, name)
