"""The map of a report's web page: a picture of the land, and over it what the reader knows."""

import io
import textwrap
from base64 import b64encode
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from markupsafe import Markup
from PIL import Image

from desktop.painter.campaign.pieces import Pieces, Stands, marches_in
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.handout import Handout, Layout, MapOptions
from desktop.sheets.campaign.report import TurnReport
from rulesets.atlas.model.geometry import Point
from rulesets.atlas.model.map import Province

#: In the page's pixels, when it opens: across a usual province, and across the part that is shown.
_GRAIN, _WINDOW = 76, 430
#: The longer side of the land's picture, in pixels.
_PICTURE_SIDE = 1700
#: The page draws these itself, or has no use for them.
_NOT_IN_PICTURE = frozenset(("names", "frame", "legend", "scale"))
_LARGEST_NAME, _SMALLEST_NAME, _NAME_COLUMNS = 13, 8, 11


class _Middles(Stands):
    """Troops stand just above the middle of a province, and its name just below."""

    def __getitem__(self, id: int) -> Point:
        if id not in self._found:
            grain, shape = self.summary.grain, self.summary.map.provinces[id].shape
            radius = shapely.maximum_inscribed_circle(shape, grain / 20)
            x, y = radius.coords[0]
            self._found[id] = x, y - min(grain * 0.14, radius.length / 2)
        return self._found[id]


class Land:
    """The part of the pages' maps that is the same for all readers, and is drawn only once."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self.map = layout, layout.summary.map
        left, _top, right, _bottom = layout.bounds
        self.viewport = layout.viewport(max((right - left) / layout.summary.grain * _GRAIN, 390))
        self.stands = _Middles(self.map)

    @cached_property
    def picture(self) -> str:
        """A JPEG in base 64."""
        width = max(round(_PICTURE_SIDE * min(self._layout.aspect, 1)), 1)
        sheet = min(self.viewport.width, width)
        viewport = Viewport.fitting(
            self.viewport.bounds, sheet, max(sheet * self.viewport.height / self.viewport.width, 1)
        )
        image = self._layout.picture(viewport, furnished=False).image(min(width / sheet, 2.5))
        size, buffer = (image.width(), image.height()), io.BytesIO()
        copy = Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX", image.bytesPerLine())
        copy.save(buffer, "JPEG", quality=72)
        return b64encode(buffer.getvalue()).decode()

    @cached_property
    def outlines(self) -> dict[int, str]:
        """The SVG paths of the provinces that are shown."""
        ids = sorted(self.map.meeting(shapely.box(*self.viewport.bounds)))
        provinces = [self.map.provinces[id] for id in ids]
        layer = svg.add_outlines(Element("g"), provinces, self.viewport, "")
        return {id: path.attrib["d"] for id, path in zip(ids, layer, strict=True)}


@dataclass
class Lands:
    """Hands out the same `Land` for as long as the readers' maps look alike."""

    _last: tuple[object, Land] | None = None

    def under(self, handout: Handout, options: MapOptions) -> Land:
        map, region = handout.map, handout.region(options)
        if options.view is None:
            bare = {"owner": None, "fields": {}, "note": "", "gm_note": ""}
            provinces = {id: each.but(**bare) for id, each in map.provinces.items()}
            map = map.but(provinces=map.provinces.changed(provinces))
        if self._last is None or self._last[0] != (map, region, options):
            hidden = options.but(hide=(*options.hide, *_NOT_IN_PICTURE), region=region)
            layout = Layout.of(Handout(replace(handout.known, map=map)), hidden)
            self._last = (map, region, options), Land(replace(layout, overlays={}))
        return self._last[1]


def page_map(report: TurnReport, land: Land, options: MapOptions) -> dict[str, Any]:
    """What the template draws."""
    view, viewport = report.view, land.viewport
    pieces, drawn = Pieces(view, land.stands, marches_in(report.latest_moves())), Element("g")
    overlays = [
        (name, lambda painter, name=name: pieces.overlays[name](painter, viewport))
        for name in ("marches", "forces")
    ]
    svg.add_layers(drawn, overlays, {})
    is_named = "names" not in options.hide and "names" in (options.layers or ["names"])
    in_sight, provinces = view.known.in_sight, []
    for id, outline in land.outlines.items():
        province = view.map.provinces[id]
        owner, at = view.map.owner_of(province), viewport.to_pixel(land.stands[id])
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
    own = [land.stands[id] for id in sorted(report.own_provinces()) if id in land.outlines]
    if not own:
        return [0, 0, round(viewport.width), round(viewport.height)]
    points = viewport.to_pixels(np.array(own))
    heart = points[np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin()]
    near = points[np.abs(points - heart).max(axis=1) < _WINDOW / 2]
    corner = (near.min(axis=0) + near.max(axis=0) - _WINDOW) / 2
    spare = np.array([viewport.width, viewport.height]) - _WINDOW
    corner = np.where(spare < 0, spare / 2, np.clip(corner, 0, np.abs(spare)))
    return [round(corner[0]), round(corner[1]), _WINDOW, _WINDOW]
