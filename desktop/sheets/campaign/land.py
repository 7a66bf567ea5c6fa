"""The part of the reports' maps that is the same for all readers, and is drawn only once."""

import io
from base64 import b64encode
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element

import shapely
from PIL import Image

from desktop.painter.campaign.standing import Stands
from desktop.painter.picture import Draw, Picture
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.handout import Handout, Layout, MapOptions
from rulesets.atlas.model.geometry import Geometry
from rulesets.secrecy import KnownMap

#: In the web page's pixels, across a usual province.
_GRAIN = 76
#: The longer side of the web page's picture, in pixels.
_PICTURE_SIDE = 1700
#: The web page has no use for the first, and draws the others itself.
_NOT_IN_PICTURE = ("frame", "legend", "scale")
LETTERED = ("markers", "names", "labels")


class _Ground(Picture):
    """The land without its lettering, but with the room for it among the terrain's symbols."""

    def layers(self) -> Iterator[tuple[str, Draw]]:
        lettered = (*LETTERED, "realms", "clearings")
        return (layer for layer in super().layers() if layer[0] not in lettered)

    @cached_property
    def between_names(self) -> Geometry:
        return []  # counters move the names, so each page masks the lines by their halos


class Land:
    """A map without its owners. Picture, outlines and viewport are those of the web page."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self.map = layout, layout.summary.map
        left, _top, right, _bottom = layout.bounds
        self.viewport = layout.viewport(max((right - left) / layout.summary.grain * _GRAIN, 390))
        self.stands, self.style = Stands(self.map), layout.summary.style
        #: For the `MapSummary` of each reader.
        self.shared: dict[Hashable, Any] = {}

    @cached_property
    def picture(self) -> str:
        """A JPEG in base 64."""
        width = max(round(_PICTURE_SIDE * min(self._layout.aspect, 1)), 1)
        sheet = min(self.viewport.width, width)
        viewport = Viewport.fitting(
            self.viewport.bounds, sheet, max(sheet * self.viewport.height / self.viewport.width, 1)
        )
        image = _Ground(self._layout.summary, viewport).image(min(width / sheet, 2.5))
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
