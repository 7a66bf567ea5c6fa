"""Where the name of a province stands, how it is broken into lines, and how large it is."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely

from desktop.painter import text
from desktop.painter.lettering.placed import Placed, written
from desktop.painter.room import TextRoom, best_room, grid_over, spots_and_walls
from desktop.painter.scene import Scene, within
from desktop.painter.summary import MapSummary
from desktop.painter.text import Text, TextStyle, height_of
from rulesets.atlas.model.geometry import Floats, Geometry, Point, Shape, polygons_of, shape_of
from rulesets.atlas.model.parts import Province
from rulesets.language import format_number

#: The ways in which a name may be broken into lines.
Spellings = tuple[tuple[str, ...], ...]

#: Of letters, in pixels.
SMALLEST, LARGEST = 8, 22
#: Of an army's counter with its tab, from where it stands, in widths of a usual province.
_COUNTER_MIDDLE, _COUNTER_REACH = (0, 0.05), (0.21, 0.25)


def _style_for(province: Province) -> TextStyle:
    return text.WATER if province.kind == "sea" else text.PROVINCE


def usual_size(scene: Scene) -> float:
    return within(10, 5 + scene.grain * 0.085, LARGEST)


def _spellings(summary: MapSummary, province: Province) -> Spellings:
    """Ways to write a name: on one line or two, above the value that the view is about."""
    words = province.name.split()
    value = province.fields.get(summary.style.shown_field or "", "")
    shown = value if isinstance(value, str) else format_number(value)
    below = (shown,) if shown else ()
    cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, min(len(words), 9))]
    broken = sorted(cuts, key=lambda lines: max(map(len, lines)))[:1]
    whole = (" ".join(words),) if words else ()
    return tuple((*lines, *below) for lines in (whole, *broken) if lines or below)


def moved_names(scene: Scene) -> Iterator[Placed]:
    for id in sorted(scene.summary.moved_names):
        province = scene.map.provinces[id]
        spellings = _spellings(scene.summary, province)
        if province.label_at and spellings:
            at = scene.viewport.to_pixel(province.label_at)
            name = Text(spellings[0], _style_for(province), int(usual_size(scene)), at.x(), at.y())
            yield written("names", province, name)


def province_names(
    scene: Scene, clear: Geometry | None, named: Collection[int] | None = None
) -> Iterator[Placed]:
    """Places the provinces' names. Given `named`, it retries the rest, heeding only capitals."""
    scale, usual = scene.viewport.scale, usual_size(scene)
    corner = scene.viewport.bounds[:2]
    open_land = None if clear is None else shapely.transform(clear, lambda xy: xy / scale + corner)
    areas = shapely.area([province.shape for province in scene.provinces]) * scale**2
    for row in np.flatnonzero(areas > 4 * SMALLEST**2).tolist():
        province = scene.provinces[row]
        is_placed = province.label_at or province.id in (named or ())
        if is_placed or not (spellings := _spellings(scene.summary, province)):
            continue
        style = _style_for(province)
        shortest = spellings[0][-1:] if scene.summary.style.shown_field else spellings[0]
        if areas[row] < 2 * style.width(shortest) * height_of(shortest) * SMALLEST**2:
            continue
        shape = province.shape
        if open_land is not None and not open_land.covers(shape):
            if not (parts := polygons_of(shape & open_land)):
                continue
            shape = shape_of(parts)
        markers = _markers_near(scene.summary, province, all_kinds=named is None)
        lines, room = _name_room(shape, spellings, style, markers)
        if room.height * scale < height_of(lines) * SMALLEST and shortest != spellings[0]:
            lines, room = _name_room(shape, (shortest,), style, markers)
        # A province far larger than the usual may have a larger name.
        largest = max(usual, min(areas[row] ** 0.5 * 0.075, 15))
        size = int(min(room.height * scale / height_of(lines), largest))
        at = scene.viewport.to_pixel(room.at)
        for tried in dict.fromkeys((size, max(size - 3, SMALLEST))) if size >= SMALLEST else ():
            yield written("names", province, Text(lines, style, tried, at.x(), at.y(), room.angle))


def _markers_near(
    summary: MapSummary, province: Province, *, all_kinds: bool = True
) -> tuple[Point, ...]:
    near = summary.markers.within(province.shape.bounds)
    return tuple(marker.at for marker in near if all_kinds or marker.kind == "capital")


def _with_markers(shape: Shape, markers: Sequence[Point]) -> tuple[Floats, Floats]:
    spots, walls = spots_and_walls(shape)
    if not 0 < len(markers) < 12:
        return spots, walls
    around = np.exp(2j * np.pi * np.arange(8) / 8) * shape.area**0.5 * 0.12
    fences = (np.array(markers) @ (1, 1j))[:, None] + np.append(around, 0)
    return spots, np.vstack([walls, np.column_stack([fences.real.ravel(), fences.imag.ravel()])])


@lru_cache(maxsize=4096)
def _name_room(
    shape: Shape, spellings: Spellings, style: TextStyle, markers: tuple[Point, ...]
) -> tuple[tuple[str, ...], TextRoom]:
    spots, walls = _with_markers(shape, markers)
    rooms = [(lines, best_room(spots, walls, style.aspect(lines))) for lines in spellings]
    return max(rooms, key=lambda each: each[1].worth / len(each[0]) ** 1.2)


def stand_of(summary: MapSummary, province: Province) -> Point:
    """The roomiest place in a province beside its name and markers, for an army to stand on."""
    markers = _markers_near(summary, province)
    spots, walls = _with_markers(province.shape, markers)
    spellings = _spellings(summary, province) or (("",),)
    inward = shapely.distance(province.shape.boundary, shapely.points(spots))
    spots = spots[inward >= min(summary.grain * 0.11, inward.max() * 0.4)]
    hidden = np.zeros(len(spots))  # the share of the name that a counter there would cover
    # Where it is crowded, the name moves to where it heeds only capitals.
    for heeded in dict.fromkeys((markers, _markers_near(summary, province, all_kinds=False))):
        lines, room = _name_room(province.shape, spellings, _style_for(province), heeded)
        if any(lines):
            size = min(room.height / height_of(lines), summary.grain * 0.19)
            at, angle = (province.label_at, 0.0) if province.label_at else (room.at, room.angle)
            box = shapely.polygons(Text(lines, _style_for(province), size, *at, angle).corners())
            walls = np.vstack([walls, shapely.get_coordinates(shapely.segmentize(box, size))])
            letters = grid_over(box, 12)
            letters = letters[shapely.contains_xy(box, *letters.T)]
            offsets = np.abs(letters - spots[:, None] - np.multiply(_COUNTER_MIDDLE, summary.grain))
            hidden += (
                (offsets < np.multiply(_COUNTER_REACH, summary.grain)).all(axis=2).mean(axis=1)
            )
    return best_room(spots[hidden <= hidden.min() + 0.02], walls, 1).at
