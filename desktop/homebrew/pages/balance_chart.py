"""Price against fighting value. Imported on first use, as pyqtgraph is slow to load."""

import html
import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtWidgets import QWidget

from desktop.widgets.basic import column, tooltip
from desktop.widgets.plots import hold_still
from desktop.widgets.theme import colours, faded
from rulesets.homebrew.balance import TOLERANCE, Appraisal
from rulesets.language import _, format_number

_MOST_NAMED = 14


def _position(appraisal: Appraisal) -> tuple[float, float]:
    """A unit's place on logarithmic axes, where a tenth too dear looks alike at any price."""
    return math.log10(appraisal.price), math.log10(appraisal.value)


class BalanceChart(QWidget):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Balance chart"))
        self._shown: Sequence[Appraisal] = ()
        self._chosen = ""
        self.named: list[str] = []
        self._plot = pg.PlotWidget(enableMenu=False)
        hold_still(self._plot)
        self._plot.setAntialiasing(True)
        self.setLayout(column(self._plot))
        self._draw()

    def show_units(self, appraisals: Sequence[Appraisal], chosen: str) -> None:
        self._shown, self._chosen = [a for a in appraisals if a.price and a.value], chosen
        self._draw()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.Resize) and self.layout():
            self._draw()
        return super().event(event)

    def _draw(self) -> None:
        plot, theme = self._plot, colours()
        plot.clear()
        plot.setBackground(theme.base)
        ends = [end for appraisal in self._shown for end in _position(appraisal)] or [0, 2]
        low, high = min(ends) - 0.15, max(ends) + 0.15
        plot.setRange(xRange=(low, high), yRange=(low, high), padding=0)
        marks = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
        ticks = [(math.log10(mark), format_number(mark)) for mark in marks]
        for side, title in (
            ("bottom", _("Price in points")),
            ("left", _("Worth in points")),
        ):
            axis = plot.getAxis(side)
            axis.setPen(theme.line)
            axis.setTextPen(theme.muted)
            axis.setLabel(html.escape(title), color=theme.muted)
            axis.setTicks([ticks, []])
        plot.showGrid(x=True, y=True, alpha=0.4)
        gap = math.log10(TOLERANCE)
        edges = [pg.PlotCurveItem([low, high], [low + off, high + off]) for off in (-gap, gap)]
        plot.addItem(pg.FillBetweenItem(*edges, brush=faded(theme.good, 0.13)))
        plot.addItem(pg.PlotCurveItem([low, high], [low, high], pen=pg.mkPen(theme.good)))
        dots = pg.ScatterPlotItem([self._dot(a) for a in self._shown], hoverable=True, tip=_tip)
        dots.sigClicked.connect(self._pick)
        plot.addItem(dots)
        self._name_outliers(high - low)

    def _dot(self, appraisal: Appraisal) -> dict[str, Any]:
        theme, is_chosen = colours(), appraisal.unit == self._chosen
        symbol, colour = ("t1", theme.gold) if appraisal.bargain > 1 else ("t", theme.bad)
        if not appraisal.is_outlier:
            symbol, colour = "o", theme.accent
        return {
            "pos": _position(appraisal),
            "symbol": symbol,
            "size": (12 if appraisal.is_outlier else 8) + 6 * is_chosen,
            "brush": colour,
            "pen": pg.mkPen(theme.text if is_chosen else theme.base, width=1 + is_chosen),
            "data": appraisal,
        }

    def _name_outliers(self, span: float) -> None:
        """Names the units furthest out. A name that would cover another is left to the list."""
        across, up = (max(1, length - 60) / span for length in (self.width(), self.height()))
        wanted = [a for a in self._shown if a.unit == self._chosen]
        wanted += [a for a in self._shown if a.is_outlier and a not in wanted][:_MOST_NAMED]
        taken: list[QRectF] = []
        self.named = []
        for appraisal in wanted:
            (x, y), name = _position(appraisal), appraisal.name[:30]
            width, height = (
                self.fontMetrics().horizontalAdvance(name) + 12,
                self.fontMetrics().height(),
            )
            # Away from the band, where the other dots are.
            anchor, away = (1, 1) if appraisal.bargain > 1 else (0, -1)
            for lines in (0, away, -away):
                box = QRectF(x * across - anchor * width, y * up + lines * height, width, height)
                if not any(box.intersects(other) for other in taken):
                    taken.append(box)
                    self.named.append(name)
                    text = pg.TextItem(f" {name} ", colours().text, anchor=(anchor, 0.5 + lines))
                    text.setPos(x, y)
                    self._plot.addItem(text)
                    break

    def _pick(self, _dots: object, points: Sequence[Any], _event: object) -> None:
        self.picked.emit(points[0].data().unit)


def _tip(x: float, y: float, data: Appraisal) -> str:
    return tooltip(f"{data.name}: {data.verdict}")
