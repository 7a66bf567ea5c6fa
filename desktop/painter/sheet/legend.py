"""The legend: what a map's colours, symbols, markers, routes and counters mean."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from desktop.painter.colouring import Swatch
from desktop.painter.glyphs import Cloning, draw_glyph
from desktop.painter.heraldry.emblems import Emblem, emblem, emblem_of, paint_emblem
from desktop.painter.heraldry.signs import paint_capital_sample, ruler_of
from desktop.painter.layers.frame import paint_plaque
from desktop.painter.layers.furniture import paint_swatch, shortened
from desktop.painter.layers.ways import paint_way_sample
from desktop.painter.lettering.fixed import MARKERS
from desktop.painter.scene import MapSummary, Scene
from desktop.painter.text import Text, TextStyle, letters_of
from rulesets.atlas.model.map import Marker
from rulesets.atlas.model.terrain import terrain_of
from rulesets.atlas.model.theme import Theme
from rulesets.language import _, format_number, ngettext

_ROW, _RIM, _BETWEEN = 18, 12, 14
_SAMPLE = QSizeF(23, 14)
#: Between a sample and its words. A realm's shield reaches into it.
_SHIELD = 11
_LETTERS, _HEADING_LETTERS = 12, 9
_LONGEST_ENTRY = 150


@dataclass(frozen=True)
class Entry:
    title: str
    #: Paints the sample into a rectangle. `None`: the entry is a heading.
    paint: Callable[[QPainter, QRectF], None] | None = None


#: A heading, and the entries under it.
Section = Sequence[Entry]


def marker_kinds() -> dict[str, str]:
    return {
        "town": _("Town"),
        "capital": _("Capital"),
        "castle": _("Castle"),
        "harbour": _("Harbour"),
    }


def sections_of_map(summary: MapSummary) -> list[Section]:
    """All that the map can show, for the screen."""
    ways = {*summary.routes.kinds, *["link"] * bool(summary.map.links)}
    ways |= {"blocked"} if summary.map.blocked else set()
    return _sections(summary, summary.terrains, summary.markers.samples, ways)


def sections_of_scene(scene: Scene) -> list[Section]:
    """What one picture shows."""
    summary, map, seen = scene.summary, scene.map, {each.id for each in scene.provinces}
    near = summary.markers.within(scene.viewport.bounds)
    ways: set[str] = {route.kind for route, _course in scene.routes}
    for kind, links in (("link", map.links), ("blocked", map.blocked)):
        ways |= {kind for link in links if not seen.isdisjoint(link.ends)}
    markers = [marker for marker in near if scene.grain >= MARKERS[marker.kind]]
    return _sections(summary, {each.terrain for each in scene.lands}, markers, ways)


def _sections(
    summary: MapSummary, terrains: Collection[str], markers: Sequence[Marker], ways: Collection[str]
) -> list[Section]:
    theme, colouring, layers = summary.theme, summary.colouring, summary.style.layers

    def glyph(name: str, width: float, painter: QPainter, rect: QRectF) -> None:
        draw_glyph(painter, theme, name, rect.center(), width)

    def sample(paint: Callable[..., None], what: object, painter: QPainter, rect: QRectF) -> None:
        paint(painter, theme, what, rect)

    swatches = colouring.swatches if colouring.has_meaning else {}
    colours = [Entry(it.title, partial(sample, paint_swatch, it)) for it in swatches.values()]
    if summary.style.view == "owner":
        colours = [
            Entry(owner.name, partial(_paint_realm, theme, swatches[id], emblem_of(theme, owner)))
            for id, owner in summary.map.owners.items()
            if id in swatches
        ]
    has_symbols = "terrain" in layers and summary.style.view != "terrain"
    grounds = [terrain_of(id) for id in terrains if has_symbols and terrain_of(id).symbol]
    routes = {
        "river": ("rivers", _("River")),
        "road": ("roads", _("Road")),
        "link": ("links", _("Crossing")),
        "blocked": ("links", _("Blocked border")),
    }
    sections = [
        (colouring.title, colours),
        (
            _("Terrain"),
            [
                Entry(str(ground.name), partial(glyph, ground.symbol, 17))
                for ground in sorted(grounds, key=lambda ground: str(ground.name))
            ],
        ),
        (_("Places"), _places(summary, markers) if "markers" in layers else []),
        (
            _("Routes"),
            [
                Entry(title, partial(sample, paint_way_sample, kind))
                for kind, (layer, title) in routes.items()
                if kind in ways and layer in layers
            ],
        ),
    ]
    return [[Entry(title), *listed] for title, listed in sections if listed]


def _paint_realm(
    theme: Theme, swatch: Swatch, arms: Emblem, painter: QPainter, rect: QRectF
) -> None:
    field = rect.adjusted(0, 0, -_ROW / 2, 0)
    if isinstance(painter, Cloning):  # as a symbol, which the readers of a campaign share
        at_origin = QRectF(QPointF(), field.size())
        draw = partial(paint_swatch, theme=theme, swatch=swatch, rect=at_origin)
        painter.clone([(swatch, draw, field.topLeft(), 1)])
    else:
        painter.save()
        paint_swatch(painter, theme, swatch, field)
        painter.restore()
    paint_emblem(painter, arms, QPointF(rect.right(), rect.center().y()), _ROW - 1)


def _places(summary: MapSummary, markers: Sequence[Marker]) -> list[Entry]:
    theme = summary.theme

    def glyph(kind: str, painter: QPainter, rect: QRectF) -> None:
        draw_glyph(painter, theme, kind, rect.center(), _ROW - 1)

    def picture(it: Emblem, painter: QPainter, rect: QRectF) -> None:
        paint_emblem(painter, it, rect.center(), _ROW - 1)

    def crowned(painter: QPainter, rect: QRectF) -> None:
        paint_capital_sample(painter, theme, rect)

    plain = [marker for marker in markers if not marker.picture]
    ruled = {it.id for it in plain if it.kind == "capital" and ruler_of(summary, it)}
    kinds = {marker.kind for marker in plain if marker.id not in ruled}
    titled = {it.picture for it in markers if it.picture and it.picture.title}
    return [
        *([Entry(_("Capital of a realm"), crowned)] if ruled else []),
        *(Entry(marker_kinds()[kind], partial(glyph, kind)) for kind in MARKERS if kind in kinds),
        *(
            Entry(it.title, partial(picture, emblem(theme, it)))
            for it in sorted(titled, key=lambda it: (it.title, it.key))
        ),
    ]


class Legend:
    """The sections on a plaque, in columns of at most so many rows."""

    def __init__(self, theme: Theme, sections: Iterable[Section], rows: int) -> None:
        self._theme, self._columns = theme, _in_columns(sections, max(rows, 2))
        self._letters = letters_of(theme)
        self._widths = [max(map(self._width, column)) + _BETWEEN for column in self._columns]
        height = max(map(len, self._columns), default=0) * _ROW + 2 * _RIM - 4
        width = sum(self._widths) - _BETWEEN + 2 * _RIM + 2
        self.size = QSizeF(width, height) if self._columns else QSizeF(0, 0)

    @classmethod
    def in_one_column(cls, theme: Theme, sections: Sequence[Section], height: float) -> "Legend":
        """A legend that is no higher than that, and counts what it has no room for."""
        entries = [entry for section in sections for entry in section]
        rows = max(int((height - 2 * _RIM) // _ROW), 3)
        if len(entries) > rows:
            shown = entries[: rows - 1 if entries[rows - 2].paint else rows - 2]
            more = sum(bool(entry.paint) for entry in entries[len(shown) :])
            message = ngettext("and {count} more", "and {count} more", more)
            entries = [*shown, Entry(message.format(count=format_number(more)), _no_sample)]
        return cls(theme, [entries] if entries else [], rows)

    @classmethod
    def shapes(cls, theme: Theme, sections: Sequence[Section]) -> list["Legend"]:
        """The legend in one column, and ever wider."""
        count = sum(map(len, sections))
        heights = {ceil(count / columns) + slack for columns in range(1, 13) for slack in (0, 1)}
        shapes = (cls(theme, sections, rows) for rows in sorted(heights, reverse=True) if rows > 2)
        return list({len(shape._columns): shape for shape in shapes}.values())

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        if self.size.isEmpty():
            return
        paint_plaque(painter, self._theme, QRectF(corner, self.size))
        left = corner.x() + _RIM + 1
        for column, width in zip(self._columns, self._widths, strict=True):
            for row, entry in enumerate(column):
                y = corner.y() + _RIM - 3 + _ROW * (row + 0.5)
                if entry.paint:
                    painter.save()
                    entry.paint(painter, QRectF(QPointF(left, y - _SAMPLE.height() / 2), _SAMPLE))
                    painter.restore()
                words, style, size = self._written(entry)
                x = left + self._width(entry) - style.width([words]) * size / 2
                Text([words], style, size, x, y + 2 * (not entry.paint)).draw(painter, halo=False)
            left += width

    def _written(self, entry: Entry) -> tuple[str, TextStyle, float]:
        letters = self._letters
        style, size = (
            (letters.plain, _LETTERS) if entry.paint else (letters.title, _HEADING_LETTERS)
        )
        return shortened(entry.title, style, size, _LONGEST_ENTRY), style, size

    def _width(self, entry: Entry) -> float:
        words, style, size = self._written(entry)
        return style.width([words]) * size + (_SAMPLE.width() + _SHIELD if entry.paint else 0)


def _no_sample(_painter: QPainter, _rect: QRectF) -> None:
    pass


def _in_columns(sections: Iterable[Section], rows: int) -> list[list[Entry]]:
    """A section begins a new column unless all of it fits. One that is too long goes on there."""
    columns: list[list[Entry]] = []
    for section in sections:
        if not columns or len(columns[-1]) + len(section) > rows:
            columns.append([])
        for entry in section:
            if len(columns[-1]) == rows:
                columns.append([Entry("")])
            columns[-1].append(entry)
    return columns
