"""The part of the reports' maps that is the same for all readers, and is drawn only once."""

import io
from base64 import b64encode
from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from xml.etree.ElementTree import Element

import shapely
from PIL import Image

from desktop.painter.campaign.pieces import Stands
from desktop.painter.lettering.placed import Placed
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.handout import Handout, Layout, MapOptions
from rulesets.atlas.model.geometry import Point
from rulesets.secrecy import KnownMap

#: In the web page's pixels, across a usual province.
_GRAIN = 76
#: The longer side of the web page's picture, in pixels.
_PICTURE_SIDE = 1700
#: The web page draws these itself, or has no use for them.
_NOT_IN_PICTURE = ("names", "frame", "legend", "scale")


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
    """A map without its owners. Picture, outlines and viewport are those of the web page."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self.map = layout, layout.summary.map
        left, _top, right, _bottom = layout.bounds
        self.viewport = layout.viewport(max((right - left) / layout.summary.grain * _GRAIN, 390))
        self.middles, self.stands = _Middles(self.map), Stands(self.map)
        #: The printed map's layers and its lettering, each by all else that it depends on.
        self.printed: dict[Hashable, str] = {}
        self.letterings: dict[Hashable, tuple[list[Placed], str]] = {}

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


class Lands:
    """Hands out the same `Land` to all readers whose maps are equal but for owners and values."""

    def __init__(self) -> None:
        self._drawn: list[tuple[object, Land]] = []

    def under(self, known: KnownMap, options: MapOptions) -> Land:
        map, region = known.map, Handout(known).region(options)
        if options.view is None:
            bare: dict[str, object] = {"owner": None, "fields": {}, "note": "", "gm_note": ""}
            provinces = {id: each.but(**bare) for id, each in map.provinces.items()}
            map = map.but(provinces=map.provinces.changed(provinces))
        for key, land in self._drawn:
            if key == (region, options, map):
                return land
        hidden = options.but(hide=(*options.hide, *_NOT_IN_PICTURE), region=region)
        land = Land(replace(Layout.of(Handout(replace(known, map=map)), hidden), overlays={}))
        self._drawn.append(((region, options, map), land))
        return land
