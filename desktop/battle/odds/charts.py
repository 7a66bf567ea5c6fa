"""Bar charts of how likely each loss and each length is."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.widgets.basic import column, tooltip
from desktop.widgets.plots import hold_still
from desktop.widgets.theme import colours
from rulesets.battle.odds import Distribution, Floats, format_chance
from rulesets.language import _, format_number

_MOST_BARS = 30
#: Rarer values at either end would squeeze the rest.
_RARE = 0.002


def bars_of(distribution: Distribution) -> tuple[int, int, int, Floats]:
    """The first and the last value, the values to a bar, and the chance of each bar."""
    values, chances = distribution.values, distribution.chances
    below = chances.cumsum()
    ends = np.searchsorted(below, np.array([_RARE, 1 - _RARE]) * below[-1])
    first, last = values[np.minimum(ends, len(values) - 1)].tolist()
    width = (last - first) // _MOST_BARS + 1
    shown = (values >= first) & (values <= last)
    return (
        first,
        last,
        width,
        np.bincount((values[shown] - first) // width, chances[shown]).astype(float),
    )


class Chart(QWidget):
    """A bar chart of a distribution. `colour` names one of the theme's."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(60)
        self.distribution: Distribution | None = None
        self._colour = colour
        self._plot: Any = None
        self._layout = column()
        self.setLayout(self._layout)

    def show_chances(self, distribution: Distribution | None) -> None:
        self.distribution = distribution
        if distribution is not None and self._plot is None:
            self._build()
        if self._plot is not None:
            self._plot.setVisible(distribution is not None)
        self.setToolTip("")
        if distribution is not None:
            self._draw(distribution)

    def _build(self) -> None:
        import pyqtgraph

        self._plot = pyqtgraph.PlotWidget(background=None, enableMenu=False)
        hold_still(self._plot)
        self._plot.setEnabled(False)
        self._plot.setStyleSheet("background: transparent")
        self._bars = pyqtgraph.BarGraphItem(x=[0], height=[0], width=1)
        self._plot.addItem(self._bars)
        self._layout.addWidget(self._plot)

    def _draw(self, distribution: Distribution) -> None:
        first, last, width, chances = bars_of(distribution)
        theme = colours()
        centres = first + (width - 1) / 2 + width * np.arange(len(chances))
        brush = getattr(theme, self._colour)
        self._bars.setOpts(
            x=centres, height=chances, width=0.85 * width, brush=brush, pen=(0, 0, 0, 0)
        )
        top = max(float(chances.max()), 0.001)
        room = max(1.5, (last - first) * 0.18)  # a mark that juts out is not drawn
        self._plot.setRange(xRange=(first - room, last + room), yRange=(0, top * 1.15), padding=0)
        # Long numbers leave room for one mark only.
        marked = {(first + last) // 2} | ({first, last} if last < 1000 else set())
        marked |= set(range(first, last)) if last - first < 5 and last < 100 else set()
        ticks = {
            "bottom": [(value, format_number(value)) for value in marked],
            "left": [(top, f"{top * 100:.0f}\u00a0%" if top > 0.01 else "")],
        }
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.8)
        for side, marks in ticks.items():
            axis = self._plot.getAxis(side)
            axis.setPen(theme.line)
            axis.setTextPen(theme.muted)
            axis.setStyle(tickFont=font, tickLength=2, tickTextOffset=2)
            axis.setTicks([marks, []])
        self._plot.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("100 %"))
        self._describe(distribution)

    def _describe(self, distribution: Distribution) -> None:
        first, last, width, chances = bars_of(distribution)
        lines = []
        for start, chance in zip(range(first, last + 1, width), chances.tolist(), strict=True):
            span = "–".join(map(format_number, sorted({start, min(start + width - 1, last)})))
            if chance >= _RARE:
                lines.append(f"{span}: {format_chance(chance, exact=False)}")
        if (beyond := 1 - float(distribution.chances.sum())) > _RARE:
            lines.append(_("More: {chance}").format(chance=format_chance(beyond, exact=False)))
        self.setToolTip(tooltip(self.accessibleName(), *lines))
        self.setAccessibleDescription(", ".join(lines))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.distribution is not None:
            self._draw(self.distribution)
        super().changeEvent(event)
