"""What surrounds a map: frame, title, legend, scale bar and compass. All sizes are pixels."""

from math import ceil, floor, log10

import shapely
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from desktop.painter import ink, text
from desktop.painter.colouring import Colouring, Swatch
from desktop.painter.glyphs import draw_glyph
from desktop.painter.ink import pen, thinned
from desktop.painter.layers.ground import paint_region
from desktop.painter.paths import box_of, fill
from desktop.painter.text import Text, TextStyle
from rulesets.atlas.model.map import Scale
from rulesets.language import _, format_number, ngettext

#: What the frame needs outside the map.
FRAME = 16
COMPASS = QSizeF(64, 74)
SCALE_BAR = QSizeF(140, 30)
_ROW = 19
_LETTERS = 12
_CAPTION_LETTERS = 14
_LONGEST_ENTRY = 150


def paint_frame(painter: QPainter, inner: QRectF, seen: QRectF) -> None:
    """Paints a chequered rule between two lines, around `inner`."""
    near = box_of(seen, 4)

    def band(start: float, end: float, colour: str) -> None:
        fill(painter, (box_of(inner, end) - box_of(inner, start)) & near, colour)

    band(0, FRAME, ink.PAPER)
    for low, high, across in (
        (inner.left(), inner.right(), True),
        (inner.top(), inner.bottom(), False),
    ):
        count = 2 * round((high - low) / 90) + 1
        step = (high - low) / count
        first, last = (seen.left(), seen.right()) if across else (seen.top(), seen.bottom())
        begin = max(0, floor((first - low) / step / 2) * 2)
        for index in range(begin, min(count, ceil((last - low) / step)), 2):
            start = low + index * step
            for side in (
                (inner.top() - 5, inner.bottom()) if across else (inner.left() - 5, inner.right())
            ):
                cell = QRectF(start, side, step, 5) if across else QRectF(side, start, 5, step)
                painter.fillRect(cell, QColor("#5d4a34"))
    band(-0.4, 0.8, ink.INK)
    band(4.6, 5.6, ink.INK)
    band(8.5, 10.7, ink.INK)


def _paint_plaque(painter: QPainter, rect: QRectF) -> None:
    """Paints a plaque whose corners are bitten off, as on an engraved cartouche."""

    def outline(inset: float) -> shapely.Polygon:
        corners = shapely.multipoints(shapely.get_coordinates(box_of(rect)))
        return box_of(rect, -inset) - corners.buffer(5 + inset)

    fill(painter, shapely.transform(outline(0), lambda xy: xy + 2), thinned(ink.INK, 0.18))
    fill(painter, outline(0), ink.INK)
    fill(painter, outline(1.1), "#f8f1dc")
    fill(painter, [outline(3), outline(3.6)], thinned(ink.INK, 0.7))


def _shortened(line: str, style: TextStyle, size: float, width: float) -> str:
    line = " ".join(line.split())[:200]
    while len(line) > 1 and style.width([line]) * size > width:
        line = line.removesuffix("…")[:-1].rstrip() + "…"
    return line


def title_size(name: str, room: QSizeF) -> QSizeF:
    letters = min(max(room.width() / 52, 12), 30)
    width = min(text.TITLE.width([name]) * letters + 2.4 * letters, room.width() * 0.6)
    return QSizeF(width, letters * 2.3)


def paint_title(painter: QPainter, name: str, rect: QRectF) -> None:
    _paint_plaque(painter, rect)
    letters = rect.height() / 2.3
    room = rect.width() - 2.3 * letters
    size = max(min(letters, room / text.TITLE.width([name])), letters / 2)
    line = _shortened(name, text.TITLE, size, room + 1)
    Text([line], text.TITLE, size, rect.center().x(), rect.center().y()).draw(painter, halo=False)


def caption_size(words: str, room: QSizeF) -> QSizeF:
    width = text.PLAIN.width([words]) * _CAPTION_LETTERS + 28
    return QSizeF(min(width, room.width() - 1), 32)


def paint_caption(painter: QPainter, words: str, rect: QRectF) -> None:
    _paint_plaque(painter, rect)
    size = (rect.width() - 28) / text.PLAIN.width([words])
    Text([words], text.PLAIN, size, rect.center().x(), rect.center().y()).draw(painter, halo=False)


def paint_swatch(painter: QPainter, swatch: Swatch, rect: QRectF) -> None:
    paint_region(painter, box_of(rect), swatch, rect.height(), (rect.left(), rect.top()))
    if swatch.glyph:
        draw_glyph(painter, swatch.glyph, rect.center(), rect.height())
    fill(painter, [box_of(rect, 0.4), box_of(rect, -0.4)], ink.INK)


class Legend:
    def __init__(self, colouring: Colouring, most_height: float, most_columns: int = 1) -> None:
        swatches = list(colouring.swatches.values()) if colouring.has_meaning else []
        most_rows = max(2, int((most_height - 40) // _ROW))
        room = most_rows * most_columns
        self._swatches = swatches if len(swatches) <= room else swatches[: room - 1]
        self._title = _shortened(colouring.title, text.TITLE, 10, _LONGEST_ENTRY + 30)
        self._lines = [
            _shortened(swatch.title, text.PLAIN, _LETTERS, _LONGEST_ENTRY)
            for swatch in self._swatches
        ]
        if more := len(swatches) - len(self._swatches):
            message = ngettext("and {count} more", "and {count} more", more)
            self._lines.append(message.format(count=format_number(more)))
        widths = [text.PLAIN.width([line]) * _LETTERS + 30 for line in self._lines]
        columns = ceil(len(self._lines) / most_rows) or 1
        self._rows, self._column = ceil(len(self._lines) / columns), max(widths, default=0) + 12
        width = max(text.TITLE.width([self._title]) * 10, columns * self._column - 12) + 26
        self.size = QSizeF(width, 37 + _ROW * self._rows) if swatches else QSizeF(0, 0)

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        if self.size.isEmpty():
            return
        rect = QRectF(corner, self.size)
        _paint_plaque(painter, rect)
        heading = Text([self._title], text.TITLE, 10, rect.center().x(), rect.top() + 17)
        heading.draw(painter, halo=False)
        for place, line in enumerate(self._lines):
            column, row = divmod(place, self._rows)
            left = rect.left() + 13 + column * self._column
            middle = rect.top() + 28 + _ROW * (row + 0.5)
            if place < len(self._swatches):
                paint_swatch(painter, self._swatches[place], QRectF(left, middle - 7, 23, 14))
            x = left + 30 + text.PLAIN.width([line]) * _LETTERS / 2
            Text([line], text.PLAIN, _LETTERS, x, middle).draw(painter, halo=False)


def paint_scale_bar(painter: QPainter, scale: Scale, pixels_per_unit: float, rect: QRectF) -> None:
    """Paints a scale bar of a round distance, as long as fits."""
    longest = (rect.width() - 24) / pixels_per_unit * scale.distance
    power = 10.0 ** floor(log10(longest))
    leading = next((digit for digit in (5, 2) if digit * power <= longest), 1)
    distance = leading * power
    length, cells = distance / scale.distance * pixels_per_unit, 4 if leading == 2 else 5
    bar = QRectF(rect.center().x() - length / 2, rect.bottom() - 9, length, 5)
    painter.fillRect(bar.adjusted(-1, -1, 1, 1), QColor(ink.INK))
    for cell in range(1, cells, 2):
        white = QRectF(bar.left() + cell * length / cells, bar.top(), length / cells, bar.height())
        painter.fillRect(white, QColor(ink.PAPER))
    number = format_number(distance, max(0, -floor(log10(distance))))
    caption = _shortened(f"{number} {scale.unit}", text.PLACE, _LETTERS, rect.width())
    Text([caption], text.PLACE, _LETTERS, bar.center().x(), bar.top() - 10).draw(painter)


def paint_compass(painter: QPainter, rect: QRectF) -> None:
    radius = rect.width() / 2 - 2
    middle = QPointF(rect.center().x(), rect.bottom() - radius - 1)
    # Translators: the letter for north on a compass.
    Text([_("N")], text.PROVINCE, 11, middle.x(), middle.y() - radius - 7).draw(painter)
    painter.save()
    painter.translate(middle)
    painter.setPen(pen(ink.INK, 0.7))
    painter.setBrush(thinned(ink.PAPER, 0.55))
    painter.drawEllipse(QPointF(), radius * 0.68, radius * 0.68)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(), radius * 0.58, radius * 0.58)
    for angle in (45, 135, 225, 315, 90, 180, 270, 0):
        length, waist = (radius * 0.62, radius * 0.11) if angle % 90 else (radius, radius * 0.15)
        painter.rotate(angle)
        for side, colour in ((1, ink.INK if angle else ink.RED), (-1, ink.PAPER)):
            painter.setBrush(QColor(colour))
            tip = [QPointF(), QPointF(0, -length), QPointF(side * waist, -waist)]
            painter.drawPolygon(QPolygonF(tip))
        painter.rotate(-angle)
    painter.restore()


def paint_stamp(painter: QPainter, words: str, sheet: QRectF) -> None:
    """Paints the words in a red band on the upper edge, where nothing else stands."""
    style, height = TextStyle("#ffffff", bold=True), FRAME + 8
    size = min(height * 0.7, sheet.width() / (style.width([words]) + 2))
    width, middle = (style.width([words]) + 2) * size, sheet.center().x()
    painter.fillRect(QRectF(middle - width / 2, sheet.top(), width, height), QColor(ink.RED))
    Text([words], style, size, middle, sheet.top() + height / 2).draw(painter, halo=False)
