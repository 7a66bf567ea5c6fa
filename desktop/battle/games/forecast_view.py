"""The exact chances of the chosen action."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.shell.theme import colours, faded
from rulesets.battle.encounter.actions import Forecast
from rulesets.battle.odds import format_chance
from rulesets.language import _

_BAR, _GAP, _PER_ROW = 10, 4, 3


class ChanceBar(QWidget):
    """A bar from the worst result to the best, and below it each with its chance."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Chances"))
        self._chances: list[tuple[str, float]] = []

    def show_forecast(self, forecast: Forecast | None) -> None:
        self._chances = list(forecast.chances) if forecast else []
        texts = (f"{title} {format_chance(chance)}" for title, chance in self._chances)
        self.setAccessibleDescription(", ".join(texts))
        rows = -(-len(self._chances) // _PER_ROW)
        self.setFixedHeight(rows and _BAR + rows * (2 * self.fontMetrics().height() + _GAP))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, line, outline = colours(), self.fontMetrics().height(), QPainterPath()
        outline.addRoundedRect(QRectF(0, 0, self.width(), _BAR), 5, 5)
        plain, bold = self.font(), QFont(self.font())
        bold.setBold(True)
        left, width = 0.0, self.width() / min(_PER_ROW, len(self._chances) or 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (title, chance) in enumerate(self._chances):
                fill = faded(theme.accent, 0.12 + 0.88 * place / (len(self._chances) - 1))
                painter.setClipRect(QRectF(left, 0, chance * self.width(), _BAR))
                painter.fillPath(outline, fill)
                painter.setClipping(False)
                left += chance * self.width()
                row, column = divmod(place, _PER_ROW)
                x, y = column * width, _BAR + _GAP + row * (2 * line + _GAP)
                painter.fillRect(QRectF(x, y + 2, 4, 2 * line - 4), fill)
                texts = (title, plain, theme.muted), (format_chance(chance), bold, theme.text)
                for nth, (text, font, colour) in enumerate(texts):
                    painter.setFont(font)
                    painter.setPen(QColor(colour))
                    box = QRectF(x + 9, y + nth * line, width - 9, line)
                    painter.drawText(box, Qt.AlignmentFlag.AlignLeft, text)
