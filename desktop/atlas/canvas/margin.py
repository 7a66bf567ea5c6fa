"""The compass, the legend and the scale bar, which stay down the left edge of the canvas."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from desktop.atlas.painter import furniture
from desktop.atlas.painter.ink import PAPER, thinned
from desktop.atlas.painter.paths import box_of, fill
from desktop.atlas.painter.survey import Survey
from desktop.atlas.painter.viewport import Viewport

_GAP = 8
#: What the pointer is over becomes this faint, so that one can work underneath.
_FAINT = 0.15


def _sticker(size: QSizeF, density: float, draw: Callable[[QPainter], None]) -> QImage:
    """With room for a shadow."""
    width, height = ceil((size.width() + 3) * density), ceil((size.height() + 3) * density)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter)
    return image


def _legend_for(survey: Survey, height: float) -> furniture.Legend:
    above_and_below = furniture.COMPASS.height() + furniture.SCALE_BAR.height() + 4 * _GAP
    return furniture.Legend(survey.colouring, min(height * 0.6, height - above_and_below))


def margin_width(survey: Survey, size: QSizeF) -> float:
    """What a fitted map leaves free for them. A narrow canvas has nothing to spare."""
    layers, widths = survey.style.layers, []
    if "legend" in layers:
        widths.append(_legend_for(survey, size.height()).size.width())
    if "scale" in layers:
        widths.append(furniture.SCALE_BAR.width())
    width = max(widths) + _GAP if widths else 0
    return width if 3 * width <= size.width() else 0


class Margin:
    def __init__(self) -> None:
        self._made_for: object = None
        self._legend = self._compass = QImage()

    def paint(
        self, painter: QPainter, survey: Survey, viewport: Viewport, pointer: QPointF | None
    ) -> None:
        self._make_stickers(survey, viewport.height, painter.device().devicePixelRatioF())
        layers, bar = survey.style.layers, QRectF(QPointF(_GAP, 0), furniture.SCALE_BAR)
        bar.moveBottom(viewport.height - _GAP)

        def fade_under_pointer(rect: QRectF) -> None:
            painter.setOpacity(_FAINT if pointer is not None and rect.contains(pointer) else 1)

        if "legend" in layers:
            legend = QRectF(QPointF(_GAP, 0), self._legend.deviceIndependentSize())
            legend.moveBottom(bar.top() - 2 if "scale" in layers else bar.bottom())
            fade_under_pointer(legend)
            painter.drawImage(legend.topLeft().toPoint(), self._legend)
        if "scale" in layers:
            left = bar.center().x() - furniture.COMPASS.width() / 2
            compass = QRectF(QPointF(left, _GAP), furniture.COMPASS)
            fade_under_pointer(compass)
            painter.drawImage(compass.topLeft(), self._compass)
            fade_under_pointer(bar)
            fill(painter, box_of(bar, -4).buffer(5), thinned(PAPER, 0.8))
            furniture.paint_scale_bar(painter, survey.map.scale, viewport.scale, bar)
        painter.setOpacity(1)

    def _make_stickers(self, survey: Survey, height: float, density: float) -> None:
        made_for = (survey.colouring.title, survey.colouring.swatches, height, density)
        if made_for != self._made_for:
            self._made_for = made_for
            legend, rose = _legend_for(survey, height), QRectF(QPointF(), furniture.COMPASS)
            self._legend = _sticker(legend.size, density, lambda on: legend.paint(on, QPointF()))
            self._compass = _sticker(
                rose.size(), density, lambda on: furniture.paint_compass(on, rose)
            )
