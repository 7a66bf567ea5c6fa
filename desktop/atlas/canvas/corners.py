"""The legend, the compass and the scale bar, which stay in the canvas's corners."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from desktop.atlas.painter import furniture
from desktop.atlas.painter.survey import Survey
from desktop.atlas.painter.viewport import Viewport

_GAP = 8
_MARGIN = 125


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


class Corners:
    def __init__(self) -> None:
        self._made_for: object = None
        self._legend = self._compass = QImage()

    def paint(self, painter: QPainter, survey: Survey, viewport: Viewport, density: float) -> None:
        colouring, layers = survey.colouring, survey.style.layers
        made_for = (colouring.title, colouring.swatches, viewport.height, density)
        if made_for != self._made_for:
            self._made_for = made_for
            legend = furniture.Legend(colouring, viewport.height * 0.55)
            self._legend = _sticker(legend.size, density, lambda on: legend.paint(on, QPointF()))
            rose = QRectF(QPointF(), furniture.COMPASS)
            self._compass = _sticker(
                rose.size(), density, lambda on: furniture.paint_compass(on, rose)
            )
        room, board = viewport.rect, viewport.rect_of(survey.extent)
        # Beside the board if there is room, else within its frame: never across the frame.
        if survey.is_board and room.contains(board) and room.right() - board.right() < _MARGIN:
            room = board
        room = room.adjusted(_GAP, _GAP, -_GAP, -_GAP)
        if "legend" in layers:
            top = room.bottom() - self._legend.deviceIndependentSize().height()
            painter.drawImage(QPointF(room.left(), round(top) + 2), self._legend)
        if "scale" in layers:
            painter.drawImage(
                room.topRight() - QPointF(furniture.COMPASS.width(), 0), self._compass
            )
            bar = QRectF(QPointF(), furniture.SCALE_BAR)
            bar.moveBottomRight(room.bottomRight() + QPointF(_GAP, 0))
            furniture.paint_scale_bar(painter, survey.map.scale, viewport.scale, bar)
