"""The map of a report's web page: a picture of the land, and over it what the reader knows."""

import textwrap
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from markupsafe import Markup
from PySide6.QtGui import QPainter

from desktop.painter.campaign.pieces import Pieces, marches_in
from desktop.painter.picture import Overlay
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.handout import MapOptions
from desktop.sheets.campaign.land import Land
from desktop.sheets.campaign.report import TurnReport
from rulesets.atlas.model.map import Province

#: In the page's pixels, across the part that is shown first.
_WINDOW = 430
_LARGEST_NAME, _SMALLEST_NAME, _NAME_COLUMNS = 13, 8, 11


def page_map(report: TurnReport, land: Land, options: MapOptions) -> dict[str, Any]:
    """What the template draws."""
    view, viewport = report.view, land.viewport
    pieces, drawn = Pieces(view, land.middles, marches_in(report.latest_moves())), Element("g")
    layers = [
        (name, partial(_paint, overlay, viewport)) for name, overlay in pieces.overlays.items()
    ]
    svg.add_layers(drawn, (layer for layer in layers if layer[0] != "fog"), {})
    is_named = "names" not in options.hide and "names" in (options.layers or ["names"])
    in_sight, provinces = view.known.in_sight, []
    for id, outline in land.outlines.items():
        province = view.map.provinces[id]
        owner, at = view.map.owner_of(province), viewport.to_pixel(land.middles[id])
        counters = [box.bottom() + 7 for _card, box in pieces.placed(viewport, id)]
        size = _name_size(province, viewport)
        provinces.append(
            {
                "id": id,
                "outline": outline,
                "colour": owner.colour if owner and options.view is None else "",
                "is_fogged": in_sight is not None and id not in in_sight,
                "is_sea": province.kind == "sea",
                "at": [round(at.x()), round(at.y())],
                "name": _name_lines(province) if is_named else [],
                "name_size": size,
                "name_top": round(max(counters, default=at.y()) + size * 0.8),
            }
        )
    return {
        "width": round(viewport.width),
        "height": round(viewport.height),
        "home": _home(report, land),
        "picture": land.picture,
        "provinces": provinces,
        "pieces": Markup(svg.svg_text(drawn)),  # ElementTree has escaped all text in it
        "owners": view.players if options.view is None else [],
    }


def _paint(overlay: Overlay, viewport: Viewport, painter: QPainter) -> None:
    overlay(painter, viewport)


def _name_lines(province: Province) -> list[str]:
    columns = max(_NAME_COLUMNS, *map(len, province.title.split()))
    return textwrap.wrap(province.title, min(columns, 20), max_lines=2, placeholder="…")


def _name_size(province: Province, viewport: Viewport) -> int:
    across = province.shape.area**0.5 * viewport.scale
    fitting = across * 2.1 / max(map(len, _name_lines(province)))
    return round(min(max(fitting, _SMALLEST_NAME), _LARGEST_NAME))


def _home(report: TurnReport, land: Land) -> list[int]:
    """The square that is shown first: where the reader has most, or else the whole map."""
    viewport = land.viewport
    own = [land.middles[id] for id in sorted(report.own_provinces()) if id in land.outlines]
    if not own:
        return [0, 0, round(viewport.width), round(viewport.height)]
    points = viewport.to_pixels(np.array(own))
    heart = points[np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin()]
    near = points[np.abs(points - heart).max(axis=1) < _WINDOW / 2]
    corner = (near.min(axis=0) + near.max(axis=0) - _WINDOW) / 2
    spare = np.array([viewport.width, viewport.height]) - _WINDOW
    corner = np.where(spare < 0, spare / 2, np.clip(corner, 0, np.abs(spare)))
    return [round(corner[0]), round(corner[1]), _WINDOW, _WINDOW]
