"""Land, income and strength over the rounds."""

import html
from itertools import cycle
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from desktop.campaign.viewer_state import ViewerState
from desktop.widgets.basic import column, tooltip
from desktop.widgets.plots import hold_still
from desktop.widgets.theme import colours
from rulesets.language import N_, _, format_number

_MEASURES = {"land": N_("Land"), "income": N_("Income"), "strength": N_("Strength")}
#: So that the lines differ by more than colour.
_SYMBOLS = ("o", "s", "t1", "d", "star", "t", "p", "+")


class ChartsPane(QWidget):
    def __init__(self, viewing: ViewerState) -> None:
        super().__init__()
        self.setAccessibleName(_("Charts"))
        self._viewing = viewing
        self._sheet: Any = None
        self.plots: dict[str, Any] = {}

    def forget(self) -> None:
        for plot in self.plots.values():
            plot.clear()
        self.setToolTip("")

    def _build(self) -> None:
        import pyqtgraph

        self._sheet = pyqtgraph.GraphicsLayoutWidget()
        self._sheet.setEnabled(False)
        self._sheet.setMinimumHeight(60)
        self._sheet.ci.setContentsMargins(4, 0, 4, 0)
        for measure in _MEASURES:
            self.plots[measure] = self._sheet.addPlot(enableMenu=False)
            hold_still(self.plots[measure])
        self._legend = pyqtgraph.LegendItem(verSpacing=-6)
        self._sheet.addItem(self._legend)
        self.setLayout(column(self._sheet))

    def fill(self) -> None:
        if self._sheet is None:
            self._build()
        self.forget()
        theme, rounds = colours(), self._viewing.standings()
        self._sheet.setBackground(theme.base)
        self._legend.clear()
        self._legend.setLabelTextColor(theme.text)
        players = [each for each in self._viewing.view.players if each.id in rounds[-1]]
        self._legend.setColumnCount(len(players) // 6 + 1)
        for measure, plot in self.plots.items():
            self._label(plot, _(_MEASURES[measure]), len(rounds))
            for player, symbol in zip(players, cycle(_SYMBOLS), strict=False):
                known = {
                    n: each[player.id] for n, each in enumerate(rounds, 1) if player.id in each
                }
                line = plot.plot(
                    list(known),
                    [getattr(standing, measure) for standing in known.values()],
                    pen={"color": player.colour, "width": 2},
                    symbol=symbol,
                    symbolBrush=player.colour,
                    symbolPen=theme.text,
                    symbolSize=7 if len(rounds) < 40 else 3,
                    antialias=True,
                )
                if measure == "land":
                    self._legend.addItem(line, html.escape(player.name[:24]))
            most = max((getattr(s, measure) for each in rounds for s in each.values()), default=0)
            plot.setYRange(0, max(most, 1), padding=0.1)
            marks = [(value, format_number(value)) for value in {0, most // 2, most}]
            plot.getAxis("left").setTicks([marks, []])
        lines = [
            _("{player}: land {land}, income {income}, strength {strength}").format(
                player=player.name,
                **{key: format_number(getattr(rounds[-1][player.id], key)) for key in _MEASURES},
            )
            for player in players
        ]
        self.setToolTip(tooltip(*lines))
        self.setAccessibleDescription("\n".join(lines))

    def _label(self, plot: Any, title: str, points: int) -> None:
        theme = colours()
        plot.setTitle(title, color=theme.text, size="9pt")
        for side in ("left", "bottom"):
            plot.getAxis(side).setPen(theme.line)
            plot.getAxis(side).setTextPen(theme.muted)
        step = points // 6 + 1
        marks = [(n, format_number(n)) for n in range(1, points - step + 1, step)]
        plot.getAxis("bottom").setTicks([[*marks, (points, _("Now"))], []])
        plot.setXRange(1, points, padding=0.12)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.fill()
        super().changeEvent(event)
