"""How a handout is laid out as a picture: its view, its layers and its size."""

import textwrap
from dataclasses import dataclass
from functools import cache, partial

from PySide6.QtGui import QGuiApplication, QPainter

from desktop.painter.ink import RED
from desktop.painter.lettering.province_names import stand_of
from desktop.painter.picture import Overlay, Picture, sheet_for
from desktop.painter.style import LAYERS, USUAL_LAYERS, Style, field_view, telling_view
from desktop.painter.summary import MapSummary
from desktop.painter.text import Text, TextStyle
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas.handout import Handout, MapOptions
from rulesets.atlas.model.geometry import Bounds
from rulesets.language import N_, _
from rulesets.problems import Refusal

#: The titles of the layers that are not the painter's to choose.
OTHER_LAYERS = {"paper": N_("Paper"), "notes": N_("Game master's notes"), "stamp": N_("Stamp")}
#: In pixels: across a usual province whose name is to fit, and along the longer side of a sheet.
_ROOMY_PROVINCE, _LEAST_SIDE, _MOST_SIDE = 110, 1400, 6000
_SPARSEST = 3
#: The longer side of a sheet is at most so many times the shorter, which must hold the frame.
_SLIMMEST = 12
_NOTE = TextStyle(RED, italic=True)
_NOTE_SIZE, _NOTE_COLUMNS, _NOTE_LINES = 9, 26, 6


@cache
def _application() -> QGuiApplication:
    """Qt's application, which fonts need. The command line has none yet, and maybe no display."""
    running = QGuiApplication.instance()
    if isinstance(running, QGuiApplication):
        return running
    return QGuiApplication(["heerbann", "-platform", "offscreen"])


@dataclass(frozen=True)
class Layout:
    summary: MapSummary
    region: Bounds | None
    overlays: dict[str, Overlay]
    stamp: str
    caption: str

    @classmethod
    def of(cls, handout: Handout, options: MapOptions) -> "Layout":
        _application()
        summary = MapSummary(handout.map, _style(handout, options))
        overlays = dict(handout.overlays)
        if any(province.gm_note.strip() for province in handout.map.provinces.values()):
            overlays["notes"] = partial(_paint_notes, summary)
        region = handout.region(options)
        region = _widened(region or summary.extent) or region
        return cls(summary, region, overlays, handout.mark, handout.caption)

    @property
    def bounds(self) -> Bounds:
        return self.region or self.summary.extent

    @property
    def aspect(self) -> float:
        """Width over height."""
        left, top, right, bottom = self.bounds
        return (right - left) / (bottom - top)

    @property
    def natural_width(self) -> int:
        """The width at which most names fit."""
        left, top, right, bottom = self.bounds
        side = max(right - left, bottom - top) / self.summary.grain * _ROOMY_PROVINCE
        # Where most provinces are islets, their names are not worth a huge sheet.
        enough = _SPARSEST * _ROOMY_PROVINCE * len(self.summary.map.provinces) ** 0.5
        longer = min(max(min(side, enough), _LEAST_SIDE), _MOST_SIDE)
        return max(round(longer * min(self.aspect, 1)), 200)

    def viewport(self, width: float) -> Viewport:
        return sheet_for(self.summary, width, self.region)

    def picture(self, viewport: Viewport, *, furnished: bool = True) -> Picture:
        return Picture(
            self.summary,
            viewport,
            self.overlays,
            furnished=furnished,
            stamp=self.stamp,
            caption=self.caption,
        )


def _widened(bounds: Bounds) -> Bounds | None:
    """Widens bounds that are too slim for a sheet; `None` for any others."""
    left, top, right, bottom = bounds
    least = max(right - left, bottom - top) / _SLIMMEST
    across, down = (max(0, least - side) / 2 for side in (right - left, bottom - top))
    return (left - across, top - down, right + across, bottom + down) if across or down else None


def _style(handout: Handout, options: MapOptions) -> Style:
    titles = {key: str(field.name) or key for key, field in handout.fields.items()}
    views = {view: view for view in Style().views} | {key: field_view(key) for key in titles}
    wish = options.view or telling_view(handout.map)
    view = wish if wish in views.values() else views.get(wish.strip().lower())
    if view is None:
        message = _("There is no view “{name}”. Possible: {known}.")
        raise Refusal(message.format(name=options.view, known=", ".join(views)))
    chosen = USUAL_LAYERS if options.layers is None else frozenset(options.layers)
    for name in sorted(chosen.union(options.hide) - LAYERS.keys()):
        message = _("There is no layer “{name}”. Possible: {known}.")
        raise Refusal(message.format(name=name, known=", ".join(LAYERS)))
    filled = ("artwork", "provinces", "legend") if options.ink_saving else ()
    return Style(view, chosen.difference(options.hide, filled), titles)


def _paint_notes(summary: MapSummary, painter: QPainter, viewport: Viewport) -> None:
    for id in summary.map.in_box(viewport.grown(_NOTE_SIZE * _NOTE_COLUMNS).bounds):
        province = summary.map.provinces[id]
        if lines := textwrap.wrap(
            province.gm_note, _NOTE_COLUMNS, max_lines=_NOTE_LINES, placeholder="…"
        ):
            at = viewport.to_pixel(stand_of(summary, province))
            Text(lines, _NOTE, _NOTE_SIZE, at.x(), at.y()).draw(painter)
