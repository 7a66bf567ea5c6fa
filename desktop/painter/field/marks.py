"""What is pointed out on the field: reaches, targets, arrows and short notes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, hypot

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPolygonF

from desktop.painter.field.scene import Box, Frame, Point
from desktop.painter.field.sprites import blank
from desktop.painter.field.squads import plaque_font
from desktop.painter.ink import pen, thinned

WHITE, DARK, RED, YELLOW, VIOLET = "#ffffff", "#1d1810", "#c4231a", "#ffe14a", "#7a3fc0"
_NOTE_HEIGHT = 17
#: In pixels. A note that went further would seem to belong to another squad.
_SHIFTS = 0, 9, -9, 18, -18


@dataclass(frozen=True)
class Ring:
    """All that lies within `reach` of a box. The picture finds a place for its title."""

    box: Box
    reach: float
    title: str = ""
    colour: str = WHITE
    dashed: bool = False
    #: Its title stands best at its top, and else at its bottom.
    upwards: bool = True
    #: With -1 or 1, its title stands best at the left or the right corner.
    lean: int = 0

    def paint(self, painter: QPainter, frame: Frame) -> None:
        rect, radius = frame.rect(self.box.grown(self.reach)), self.reach * frame.scale
        painter.setPen(pen(self.colour, 1.6, *((7, 5) if self.dashed else ())))
        painter.setBrush(Qt.BrushStyle.NoBrush if self.dashed else thinned(self.colour, 0.13))
        painter.drawRoundedRect(rect, radius, radius)

    def title_places(self) -> list["Note"]:
        """Its title at eight places on its edge, the best first."""
        ahead, side = -1 if self.upwards else 1, self.lean or 1
        front = [(0, ahead), (side, ahead), (-side, ahead)]
        ways = [*(front[1:] + front[:1] if self.lean else front), (side, 0), (-side, 0)]
        ways += (side, -ahead), (-side, -ahead), (0, -ahead)
        box, notes = self.box, []
        for across, down in ways if self.title else ():
            reach = self.reach / hypot(across, down)
            at = box.x + across * (box.width / 2 + reach), box.y + down * (box.depth / 2 + reach)
            notes.append(Note(at, self.title, self.colour))
        return notes


@dataclass(frozen=True)
class Outline:
    """A line around a squad, or around a piece of terrain if it is `oval`."""

    box: Box
    colour: str = WHITE
    width: float = 2.5
    oval: bool = False

    def paint(self, painter: QPainter, frame: Frame) -> None:
        rect = frame.rect(self.box).adjusted(-2.5, -2.5 if self.oval else -5, 2.5, 2.5)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(self.colour, self.width))
        if self.oval:
            painter.drawEllipse(rect)
        else:
            painter.drawRoundedRect(rect, 4, 4)


@dataclass(frozen=True)
class Arrow:
    start: Point
    end: Point
    colour: str = WHITE
    dashed: bool = False

    @classmethod
    def between(cls, start: Box, end: Box, colour: str, *, dashed: bool = False) -> "Arrow":
        """From the edge of one box to the edge of the other."""
        return cls(start.edge_toward(end.middle), end.edge_toward(start.middle), colour, dashed)

    def paint(self, painter: QPainter, frame: Frame) -> None:
        start, end = frame.pixel(self.start), frame.pixel(self.end)
        length = hypot((way := end - start).x(), way.y())
        if length < 12:
            return
        along = way * (1 / length)
        across, neck = QPointF(-along.y(), along.x()) * 5.5, end - along * 11
        painter.setPen(pen(self.colour, 2.5, *((7, 4) if self.dashed else ())))
        painter.drawLine(start, neck)
        painter.setPen(pen(thinned(DARK, 0.6), 0.8))
        painter.setBrush(QColor(self.colour))
        painter.drawPolygon(QPolygonF([end, neck + across, neck - across]))


@dataclass(frozen=True)
class Note:
    """A few words on a small card, centred `rise` pixels above a point."""

    at: Point
    text: str
    colour: str = WHITE
    rise: float = 0

    def rect(self, frame: Frame) -> QRectF:
        rect = QRectF(0, 0, _card_width(self.text), _NOTE_HEIGHT)
        rect.moveCenter(frame.pixel(self.at) - QPointF(0, self.rise))
        return rect

    def paint(self, painter: QPainter, frame: Frame) -> None:
        _paint_note(painter, self.text, self.colour, frame.pixel(self.at) - QPointF(0, self.rise))


Mark = Ring | Outline | Arrow | Note


def spread(marks: Iterable[Mark], frame: Frame) -> Iterator[Mark]:
    """The marks, with each note a line higher or lower if it would cover an earlier one."""
    taken: list[QRectF] = []
    for mark in marks:
        if not isinstance(mark, Note):
            yield mark
            continue
        rect = mark.rect(frame)
        free = (r for r in _SHIFTS if not any(map(rect.translated(0, -r).intersects, taken)))
        rise = next(free, 0)
        taken.append(rect.translated(0, -rise))
        yield replace(mark, rise=mark.rise + rise) if rise else mark


def _paint_note(painter: QPainter, text: str, colour: str, at: QPointF) -> None:
    image = _card(text, colour, painter.device().devicePixelRatioF())
    width = image.deviceIndependentSize().width()
    left = min(max(at.x() - width / 2, 0), painter.window().width() - width)
    if 0 <= at.x() <= painter.window().width():
        painter.drawImage(round(left), round(at.y() - _NOTE_HEIGHT / 2), image)


@lru_cache(maxsize=256)
def _card_width(text: str) -> int:
    return ceil(QFontMetricsF(plaque_font()).horizontalAdvance(text)) + 10


@lru_cache(maxsize=256)
def _card(text: str, colour: str, dots: float) -> QImage:
    width = _card_width(text)
    image = blank(width, _NOTE_HEIGHT, dots)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rect = QRectF(0.5, 0.5, width - 1, _NOTE_HEIGHT - 1)
        painter.setPen(pen(thinned(DARK, 0.5), 1))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(rect, 4, 4)
        painter.setPen(QColor(DARK if QColor(colour).lightness() > 150 else WHITE))
        painter.setFont(plaque_font())
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
    return image
