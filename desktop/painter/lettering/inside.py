"""A province's name within its borders: its lines, place, slant and size."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import combinations

import numpy as np
import shapely

from desktop.painter.lettering.claims import GAP, Claims, encloses
from desktop.painter.placed import Placed, written
from desktop.painter.room import ANGLES, Obstacles, Room, room_in
from desktop.painter.scene import MapSummary, Scene, within
from desktop.painter.text import Text, TextStyle, height_of
from rulesets.atlas.model.geometry import Bounds, Geometry, Point, polygons_of, shape_of
from rulesets.atlas.model.map import Province
from rulesets.language import format_number

#: Of letters, in pixels.
SMALLEST, LARGEST = 8, 22
#: The least and the most for a number that stands for a name.
NUMBER_SIZES = (7, 9)
#: The ways in which a name may be broken into lines, with the fewest lines first.
Spellings = tuple[tuple[str, ...], ...]

# A slanted or broken name is harder to read, so it must gain that much in size.
_SLANT_WORTH = np.array([1, 0.8, 0.8, 0.74, 0.74, 0.66, 0.66, 0.58, 0.58])[:, None]
_BREAK_WORTH = 0.88
_CENTRAL = 0.86
_MOST_BREAKS = 9
_TRIES = 5


def style_for(summary: MapSummary, province: Province) -> TextStyle:
    return summary.letters.water if province.kind == "sea" else summary.letters.province


def usual_size(scene: Scene) -> float:
    return within(10, 5 + scene.grain * 0.085, LARGEST)


def shown_value(summary: MapSummary, province: Province) -> str:
    """The province's value of the field that the view is about, if any."""
    value = province.fields.get(summary.style.shown_field or "", "")
    return " ".join(value.split()) if isinstance(value, str) else format_number(value)


def spellings_of(summary: MapSummary, province: Province) -> Spellings:
    """Ways to write a name: on one line or several, above the value that the view is about."""
    below = tuple(filter(None, [shown_value(summary, province)]))
    return tuple((*lines, *below) for lines in broken(province.name) if lines or below)


@lru_cache(maxsize=16384)
def broken(name: str) -> Spellings:
    """The name whole, and on two and three even lines, broken at spaces and after hyphens."""
    name = " ".join(name.split())
    cuts = [match.end() for match in re.finditer(r" |(?<=\w\w)[-/](?=\w\w)", name)]
    cuts = cuts[:: len(cuts) // _MOST_BREAKS + 1]

    def cut(at: Sequence[int]) -> tuple[str, ...]:
        return tuple(name[a:b].strip() for a, b in zip((0, *at), (*at, None), strict=True))

    ways = (
        min(map(cut, combinations(cuts, count)), key=lambda lines: max(map(len, lines)))
        for count in range(1, min(len(cuts), 2 if len(name) > 15 else 1) + 1)
    )
    return ((name,) if name else (), *ways)


class Site:
    """As much of a province as can bear lettering, in the pixels of a scene."""

    def __init__(self, scene: Scene, province: Province, sheet: Bounds | None = None) -> None:
        self.scene, self.province, self._shape = scene, province, province.shape
        in_pixels = partial(shapely.transform, province.shape, scene.viewport.to_pixels)
        self.outline: Geometry = scene.shared(("outline", province.id), in_pixels)
        self.is_cut = sheet is not None and not encloses(sheet, self.outline.bounds)
        if sheet and self.is_cut:
            parts = polygons_of(shapely.make_valid(self.outline) & shapely.box(*sheet))
            self.outline = shape_of(parts) if parts else shapely.Polygon()
            corner, scale = scene.viewport.bounds[:2], scene.viewport.scale
            self._shape = shapely.transform(self.outline, lambda xy: xy / scale + corner)
        self.area: float = self.outline.area
        self.bounds: Bounds = self.outline.bounds

    @cached_property
    def room(self) -> Room:
        return room_in(self._shape)

    def obstacles(self, pieces: Iterable[Placed]) -> Obstacles:
        areas, viewport = [piece.taken for piece in pieces], self.scene.viewport
        if areas:
            areas = list(np.array(areas)[shapely.dwithin(areas, self.outline, GAP)])
        return Obstacles(self.room, areas, viewport.bounds[:2], viewport.scale, GAP + 0.5)

    def pixel(self, spot: int) -> Point:
        x, y = self.scene.viewport.to_pixels(self.room.spots[spot]).tolist()
        return x, y

    def anchor(self, claims: Claims) -> Point:
        """The roomiest free point, where a line to something outside can begin."""
        obstacles = self.obstacles(claims.near(self.bounds))
        room = self.room.heights_among(obstacles, 1, level=True)[0]
        return self.pixel(int((room + self.room.heights(1, level=True)[0] / 100).argmax()))

    @property
    def wanted_size(self) -> float:
        """The size of its name. A province far larger than the usual may have a larger one."""
        return max(usual_size(self.scene), min(self.area**0.5 * 0.07, 19))


def name_inside(site: Site, near: Sequence[Placed], spellings: Spellings) -> Placed | None:
    """The province's name where it reads best, clear of the pieces `near` it."""
    style = style_for(site.scene.summary, site.province)
    return text_inside(site, near, spellings, style, (SMALLEST, int(site.wanted_size)))


def text_inside(
    site: Site,
    near: Sequence[Placed],
    spellings: Spellings,
    style: TextStyle,
    sizes: tuple[int, int],
    *,
    level: bool = False,
) -> Placed | None:
    """A text within the province, from the least to the most of `sizes`. `None`: it has no room."""
    search = partial(_search_inside, site, near, spellings, style, sizes, level)
    if site.scene.summary.shared is None:
        return search()
    around = frozenset(piece.footprint for piece in near)
    key = "text", site.province.id, site.bounds, around, spellings, style, sizes, level
    found = site.scene.shared(key, search)
    if found is None or found.subject is site.province:
        return found
    return replace(found, subject=site.province)  # as this reader knows it


def _search_inside(
    site: Site,
    near: Sequence[Placed],
    spellings: Spellings,
    style: TextStyle,
    sizes: tuple[int, int],
    level: bool,
) -> Placed | None:
    (least, most), scale = sizes, site.scene.viewport.scale
    spellings = tuple(
        lines
        for lines in spellings
        if site.area > 1.4 * style.width(lines) * height_of(lines) * least**2
    )
    # From afar most names would not fit even into an empty province, which is quicker to tell.
    if not any(
        site.room.heights(style.aspect(lines), level=is_level).max() * scale
        >= least * height_of(lines)
        for is_level in (True, level)
        for lines in spellings
    ):
        return None
    room, obstacles = site.room, site.obstacles(near)
    # Most names fit level and whole near the middle, which spares the search for other ways.
    plain = room.heights_among(obstacles, style.aspect(spellings[0]), level=True)[0] * scale
    if (plain[room.centrality > _CENTRAL] > 1.15 * most * height_of(spellings[0])).any():
        spellings, level = spellings[:1], True
    heights = [room.heights_among(obstacles, style.aspect(it), level=level) for it in spellings]
    rows = np.array([height_of(lines) for lines in spellings])[:, None, None]
    fitting = np.array(heights) * scale / rows
    # Room to spare counts a little, so that a name keeps off the borders where it can.
    worth = np.minimum(fitting, most) + 0.2 * np.minimum(fitting, 2 * most)
    worth *= _BREAK_WORTH ** np.arange(len(spellings))[:, None, None] * room.centrality
    worth *= _SLANT_WORTH[: worth.shape[1]] * (fitting >= least)
    others = [piece.taken for piece in near]
    for _try in range(_TRIES):
        way, angle, spot = best = np.unravel_index(worth.argmax(), worth.shape)
        if worth[best] <= 0:
            break
        worth[best], size = 0, int(min(fitting[best], most))
        # The room is measured between points, so a corner may still poke out between two.
        for tried in range(size, max(size - 2, least - 1), -1):
            text = Text(spellings[way], style, tried, *site.pixel(int(spot)), float(ANGLES[angle]))
            piece = written("names", site.province, text)
            is_crowded = others and shapely.dwithin(others, piece.box, GAP).any()
            if not is_crowded and site.outline.contains(piece.box):
                return piece
    return None
