"""The compass, the legend and the scale bar, which stay down the left edge of the canvas."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from desktop.painter.ink import PAPER, thinned
from desktop.painter.layers import furniture
from desktop.painter.summary import MapSummary
from desktop.painter.viewport import Viewport
from rulesets.atlas.model.parts import Scale

_GAP = 8
#: What the pointer is over becomes this faint, so that one can work underneath.
_FAINT = 0.15


def _sticker(size: QSizeF, density: float, draw: Callable[[QPainter], None]) -> QImage:
    """Draws into a picture of its own, with room for a shadow."""
    width, height = ceil((size.width() + 3) * density), ceil((size.height() + 3) * density)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter)
    return image


def _legend_for(summary: MapSummary, height: float) -> furniture.Legend:
    above_and_below = furniture.COMPASS.height() + furniture.SCALE_BAR.height() + 4 * _GAP
    return furniture.Legend(summary.colouring, min(height * 0.6, height - above_and_below))


def margin_width(summary: MapSummary, size: QSizeF) -> float:
    """The width that a fitted map leaves free beside it. A narrow canvas has none to spare."""
    layers, widths = summary.style.layers, []
    if "legend" in layers:
        widths.append(_legend_for(summary, size.height()).size.width())
    if "scale" in layers:
        widths.append(furniture.SCALE_BAR.width())
    width = max(widths) + _GAP if widths else 0
    return width if 3 * width <= size.width() else 0


def _scale_bar(scale: Scale, pixels_per_unit: float, density: float) -> QImage:
    def draw(painter: QPainter) -> None:
        bar = QRectF(QPointF(), furniture.SCALE_BAR)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(thinned(PAPER, 0.8))
        painter.drawRoundedRect(bar, 5, 5)
        furniture.paint_scale_bar(painter, scale, pixels_per_unit, bar)

    return _sticker(furniture.SCALE_BAR, density, draw)


class Margin:
    """What lies over the map's edge, kept as pictures so that no frame waits for the painter."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._measured: object = None
        self._legend = self._compass = self._bar = QImage()

    def paint(
        self, painter: QPainter, summary: MapSummary, viewport: Viewport, pointer: QPointF | None
    ) -> None:
        self._make_stickers(summary, viewport, painter.device().devicePixelRatioF())
        layers, bottom = summary.style.layers, viewport.height - _GAP

        def stick(image: QImage, left: float, top: float) -> None:
            size = image.deviceIndependentSize()
            hides = pointer is not None and QRectF(QPointF(left, top), size).contains(pointer)
            painter.setOpacity(_FAINT if hides else 1)
            painter.drawImage(round(left), round(top), image)

        if "scale" in layers:
            bar, compass = furniture.SCALE_BAR, furniture.COMPASS
            stick(self._compass, _GAP + (bar.width() - compass.width()) / 2, _GAP)
            stick(self._bar, _GAP, bottom - bar.height())
            bottom -= bar.height() + 2
        if "legend" in layers:
            stick(self._legend, _GAP, bottom - self._legend.deviceIndependentSize().height())
        painter.setOpacity(1)

    def _make_stickers(self, summary: MapSummary, viewport: Viewport, density: float) -> None:
        made_for = (summary.colouring.title, summary.colouring.swatches, viewport.height, density)
        if made_for != self._made_for:
            self._made_for = made_for
            legend = _legend_for(summary, viewport.height)
            rose = QRectF(QPointF(), furniture.COMPASS)
            self._legend = _sticker(legend.size, density, lambda on: legend.paint(on, QPointF()))
            self._compass = _sticker(
                rose.size(), density, lambda on: furniture.paint_compass(on, rose)
            )
        measured = (summary.map.scale, viewport.scale, density)
        if measured != self._measured:
            self._measured, self._bar = measured, _scale_bar(*measured)
