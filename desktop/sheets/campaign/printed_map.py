"""A printed report's map. Orders name provinces, so those too small for a name get a number."""

from functools import partial
from xml.etree.ElementTree import Element

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from desktop.painter.campaign.pieces import Pieces
from desktop.painter.ink import RED, pen
from desktop.painter.picture import Draw, Picture
from desktop.painter.text import Text, TextStyle
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.handout import Handout, Layout, MapOptions
from desktop.sheets.atlas.pictures import picture_for
from desktop.sheets.campaign.land import Land
from rulesets.atlas.model.map import Province
from rulesets.campaign.views.view import View
from rulesets.language import _
from rulesets.progress import Progress

#: In pixels. Wider, and the names would be too small on paper.
_WIDTH = 1000
#: The layers that owners and values do not change, except by where the names stand.
_OF_LAND = ("terrain", "rivers", "roads", "links")
#: More would be clutter, and the report's table of neighbours has to do.
_MOST = 40
_HAND = TextStyle(RED, bold=True)
#: The side of a number's square, in pixels.
_TAG = 14


def printed_map(
    view: View, handout: Handout, options: MapOptions, land: Land, progress: Progress
) -> tuple[bytes, str]:
    """The map as SVG, and the key to the numbers on it."""
    layout = Layout.of(handout, options)
    picture = picture_for(layout, _WIDTH)
    viewport, layers = picture.viewport, list(picture.layers())
    small = _unnamed(view, picture) if "names" in layout.summary.style.layers else []
    layers.append(
        ("numbers", partial(_paint_numbers, Pieces(view, land.stands, ()), viewport, small))
    )
    root = svg.new_svg(viewport.width, viewport.height, handout.marked_title)
    taken = tuple(tuple(map(tuple, piece.corners)) for piece in picture.pieces)
    for done, (name, draw) in enumerate(layers):
        progress(done / len(layers))
        key = name, viewport.bounds, name == "terrain" and taken
        drawn = land.printed.get(key) or _layer(name, draw)
        root.extend(drawn)
        if name in _OF_LAND:
            land.printed[key] = drawn
    numbers = ", ".join(f"{number}\N{NBSP}{each.title}" for number, each in enumerate(small, 1))
    told = _("Red numbers: {provinces}.").format(provinces=numbers) if small else ""
    return svg.svg_text(root).encode(), told


def _layer(name: str, draw: Draw) -> list[Element]:
    svg.add_layers(parent := Element("g"), [(name, draw)], {})
    return list(parent)


def _unnamed(view: View, picture: Picture) -> list[Province]:
    """The land in sight that has no name on the picture."""
    named = {piece.subject.id for piece in picture.pieces if isinstance(piece.subject, Province)}
    shown = set(view.map.in_box(picture.viewport.bounds)) - named
    shown = shown if view.known.in_sight is None else shown.intersection(view.known.in_sight)
    small = [each for id in sorted(shown) if (each := view.map.provinces[id]).kind == "land"]
    return small if len(small) <= _MOST else []


def _paint_numbers(
    pieces: Pieces, viewport: Viewport, provinces: list[Province], painter: QPainter
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number, province in enumerate(provinces, 1):
        at = viewport.to_pixel(pieces.stands[province.id])
        counters = pieces.placed(viewport, province.id)
        x = counters[0][1].left() - _TAG / 2 if counters else at.x()
        painter.setPen(pen(RED, 1))
        painter.setBrush(QColor("white"))
        painter.drawRect(QRectF(x - _TAG / 2, at.y() - _TAG / 2, _TAG, _TAG))
        Text([str(number)], _HAND, _TAG * 0.75, x, at.y()).draw(painter, halo=False)
