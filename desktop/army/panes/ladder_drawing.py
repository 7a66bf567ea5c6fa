"""The drawn parts of the ladder: a rank's bar, and the arrow to the next rank."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop.widgets.theme import colours, faded, icon
from rulesets.army.checking.ladder_words import RankStatus

_SIGN = 14
_BAR_HEIGHT = 9


class Sign(QWidget):
    """An icon beside a line of text. `colour` names one of the theme's."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour
        self.setFixedSize(_SIGN, max(_SIGN, self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            icon(self._name, getattr(colours(), self._colour)).paint(painter, self.rect())


class RankBar(QWidget):
    """A rank's places: filled, open and still locked, with a flag at the next threshold."""

    def __init__(self, status: RankStatus) -> None:
        super().__init__()
        self._status = status
        self.setFixedHeight(_SIGN + 2)

    def follow(self, status: RankStatus) -> None:
        if status != self._status:
            self._status = status
            self.update()

    def _x(self, models: int) -> float:
        whole = max(self._status.contingent, self._status.used, 1)
        return 0.5 + (self.width() - _SIGN + 2) * models / whole

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, status = colours(), self._status
        top = self.height() - _BAR_HEIGHT - 1.5

        def part(start: int, end: int) -> QRectF:
            return QRectF(self._x(start), top, max(self._x(end) - self._x(start), 3), _BAR_HEIGHT)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if status.allowed < status.contingent:
                self._draw_locked(painter, part(status.allowed, status.contingent))
            places = QPainterPath()
            places.addRoundedRect(part(0, max(status.allowed, status.used)), 3, 3)
            painter.fillPath(places, faded(theme.accent, 0.16))
            painter.setClipPath(places)
            if status.used:
                painter.fillRect(part(0, status.used), QColor(theme.accent))
            if status.used > status.allowed:
                painter.fillRect(part(status.allowed, status.used), QColor(theme.bad))
            painter.setClipping(False)
            painter.strokePath(places, QPen(faded(theme.accent, 0.7), 1))
            if status.goal is not None:
                self._draw_flag(painter, round(self._x(status.goal)))

    def _draw_locked(self, painter: QPainter, area: QRectF) -> None:
        theme, middle = colours(), area.center().y()
        painter.setPen(QPen(faded(theme.muted, 0.7), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(area.left(), middle), QPointF(area.right(), middle))

    def _draw_flag(self, painter: QPainter, x: int) -> None:
        gold = QColor(colours().gold)
        painter.fillRect(QRectF(x - 1, 0, 2, self.height()), gold)
        cloth = QPainterPath(QPointF(x, 0))
        cloth.lineTo(x + 11, 4)
        cloth.lineTo(x, 8)
        painter.fillPath(cloth, gold)


class Arrow(QWidget):
    """Leads to the next rank. It is dashed while that is locked."""

    def __init__(self) -> None:
        super().__init__()
        self._is_open = False
        self.setFixedWidth(22)

    def follow(self, *, is_open: bool) -> None:
        if is_open != self._is_open:
            self._is_open = is_open
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = QColor(colours().accent) if self._is_open else faded(colours().muted, 0.7)
        style = Qt.PenStyle.SolidLine if self._is_open else Qt.PenStyle.DotLine
        x, tip = 15, self.height()
        head = QPainterPath(QPointF(x, tip))
        head.lineTo(x - 5, tip - 7)
        head.lineTo(x + 5, tip - 7)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, 2, style, Qt.PenCapStyle.FlatCap))
            painter.drawLine(x, 0, x, tip - 7)
            painter.fillPath(head, colour)
