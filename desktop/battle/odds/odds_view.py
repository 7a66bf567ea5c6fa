"""The odds in large type, with the expected losses and their charts."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from desktop.battle.odds.party_view import PartyOddsView
from desktop.shell.jobs import LiveTask
from desktop.widgets.basic import (
    button,
    centred,
    column,
    heading,
    holding,
    label,
    narrowable,
    row,
    tooltip,
)
from desktop.widgets.plots import hold_still
from desktop.widgets.theme import colours
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Distribution, Floats, Odds, format_chance
from rulesets.battle.parties import listed_parties
from rulesets.battle.state import OUTCOMES, ROLES, Fight, Outcome, Role, title_of
from rulesets.battle.wording import describe_losses, describe_rounds, losses_titles, words_of
from rulesets.language import _, format_number

_PENDING = "…"
_LEFT_TO_RIGHT: tuple[Outcome, ...] = (
    "attacker_wins",
    "both_destroyed",
    "stalemate",
    "defender_wins",
)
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
        self.setMinimumHeight(50)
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
        self._describe(first, last, width, chances, float(distribution.chances.sum()))

    def _describe(self, first: int, last: int, width: int, chances: Floats, known: float) -> None:
        lines = []
        for start, chance in zip(range(first, last + 1, width), chances.tolist(), strict=True):
            span = "–".join(map(format_number, sorted({start, min(start + width - 1, last)})))
            if chance >= _RARE:
                lines.append(f"{span}: {format_chance(chance, exact=False)}")
        if (beyond := 1 - known) > _RARE:
            lines.append(_("More: {chance}").format(chance=format_chance(beyond, exact=False)))
        self.setToolTip(tooltip(self.accessibleName(), *lines))
        self.setAccessibleDescription(", ".join(lines))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.distribution is not None:
            self._draw(self.distribution)
        super().changeEvent(event)


def colour_of(role: Role) -> str:
    return colours().accent if role == "attacker" else colours().gold


class OutcomeBar(QWidget):
    """The four outcomes side by side, the attacker's victory on the left."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(12)
        self._odds: Odds | None = None
        self._mirrored = False

    def show_odds(self, odds: Odds | None, *, mirrored: bool = False) -> None:
        self._odds, self._mirrored = odds, mirrored
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, whole, outline = colours(), QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(whole, 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor(theme.band))
            first, *draws, last = _LEFT_TO_RIGHT
            outcomes = (last, *draws, first) if self._mirrored else _LEFT_TO_RIGHT
            left, fills = 0.0, (theme.accent, theme.muted, theme.line, theme.gold)
            for outcome, fill in zip(outcomes, fills, strict=True):
                width = whole.width() * self._odds.outcomes[outcome] if self._odds else 0
                painter.setClipRect(QRectF(left, 0, width, whole.height()))
                painter.fillPath(outline, QColor(fill))
                left += width


class OddsView(QFrame):
    """Shows the odds of the engagement that it is given to `follow`, never of an earlier one."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(_("Odds"))
        self.odds: Odds | None = None
        self._engagement: Engagement | None = None
        self._start: Fight | None = None
        self.chances = {
            outcome: heading("", 2.1 if outcome.endswith("wins") else 1.1) for outcome in OUTCOMES
        }
        self.moment, self.bar = centred(heading("", 1.0, wrap=True)), OutcomeBar()
        self.method = label("", "muted", wrap=True)
        self._stop = button(_("Stop"), self._stop_or_go)
        self._stop.setFlat(True)
        self.method.setMinimumHeight(self._stop.sizeHint().height())
        titles = (losses_titles()[0], _("Rounds"), losses_titles()[1])
        self.charts = list(map(Chart, titles, ("accent", "muted", "gold")))
        self.means = [narrowable(centred(label(wrap=True))) for _title in titles]
        details = QGridLayout()
        details.setVerticalSpacing(0)
        for place, title in enumerate(titles):
            details.addWidget(centred(label(title, "muted", wrap=True)), 0, place)
            details.addWidget(self.means[place], 1, place)
            details.addWidget(self.charts[place], 2, place)
            details.setColumnStretch(place, 1)
            self.means[place].setFixedHeight(2 * self.fontMetrics().lineSpacing())
        details.setRowStretch(2, 1)
        foot = row(self.method, self._stop, grow=0)
        self._two_sides = holding(column(self._headline(), self.bar, details, grow=2))
        self.parties, self._length = PartyOddsView(roomy=True), label(role="muted")
        self._more_sides = holding(
            column(heading(_("Who wins?")), self.parties, self._length, None)
        )
        layout = column(self.moment, self._two_sides, self._more_sides, foot, grow=1)
        layout.setStretch(2, 1)
        layout.setContentsMargins(12, 8, 12, 2)
        self.setLayout(layout)
        self._task = LiveTask(self, self.show_odds, self.method.setText)
        self._task.busy_changed.connect(self._show_state)
        self.show_odds(None)

    def _headline(self) -> QGridLayout:
        grid, flags = QGridLayout(), Qt.AlignmentFlag
        grid.setVerticalSpacing(0)
        sides = (flags.AlignLeft, flags.AlignHCenter, flags.AlignHCenter, flags.AlignRight)
        for place, (outcome, side) in enumerate(zip(_LEFT_TO_RIGHT, sides, strict=True)):
            self.chances[outcome].setAccessibleName(title_of(outcome))
            grid.addWidget(label(title_of(outcome), "muted"), 0, place, side)
            grid.addWidget(self.chances[outcome], 1, place, side | flags.AlignVCenter)
            grid.setColumnStretch(place, 3 if outcome.endswith("wins") else 2)
        return grid

    def follow(self, engagement: Engagement | None, *, with_fight: bool) -> None:
        """Shows this battle's odds; `with_fight`, from where its open fight stands."""
        old, new = self._engagement, engagement if engagement and not engagement.problems else None
        fight = new.battle.fight if new and with_fight else None
        start = fight.but(log=(), throws=0) if fight and fight.is_open else None
        is_same = old and new and new.has_odds_of(old) and start == self._start
        self._engagement, self._start = new, start
        if is_same:
            self._show_state()
        else:
            self._work_out()

    def _work_out(self) -> None:
        self._task.cancel()
        self.show_odds(None)
        if (engagement := self._engagement) and self._start:
            self._task.start(partial(engagement.game.odds_from, engagement, self._start))
        elif engagement:
            self._task.start(partial(engagement.game.odds, engagement))

    def show_odds(self, odds: Odds | None) -> None:
        self.odds = odds
        for outcome, shown in self.chances.items():
            shown.setText(odds.describe(outcome) if odds else _PENDING)
        self.bar.show_odds(odds)
        words = words_of(self._engagement)
        for role, place in zip(ROLES, (0, 2), strict=True):
            losses = odds.losses[role] if odds else None
            text = "\n".join(describe_losses(losses, words)) if losses else ""
            self.means[place].setText(text)
            self.charts[place].show_chances(losses.models if losses else None)
        self.means[1].setText(describe_rounds(odds) if odds else "")
        self.charts[1].show_chances(odds.length if odds else None)
        self._show_parties(odds)
        self._show_state()

    def _show_parties(self, odds: Odds | None) -> None:
        listed = bool(self._engagement and listed_parties(self._engagement))
        self._two_sides.setVisible(not listed)
        self._more_sides.setVisible(listed)
        words, parties = words_of(self._engagement), odds.parties if odds else ()
        losses = (", ".join(describe_losses(party.losses, words)) for party in parties)
        self.parties.show_odds(odds, [_("Loses {losses}").format(losses=each) for each in losses])
        self._length.setText(f"{_('Rounds')}: {describe_rounds(odds)}" if odds else "")

    def _show_state(self) -> None:
        unfinished = self._engagement is not None and not (self.odds and self.odds.settled)
        self._stop.setVisible(unfinished)
        self._stop.setText(_("Stop") if self._task.busy else _("Go On"))
        waiting = _("Working out the odds…") if self._task.busy else _("Stopped")
        method = self.odds.describe_method() if self.odds else waiting * unfinished
        self.method.setText(method)
        fight = self._engagement.battle.fight if self._engagement else None
        self.moment.setVisible(fight is not None)
        if self._start:
            self.moment.setText(_("Odds from here"))
        elif fight and fight.is_open:
            self.moment.setText(_("Odds at the start (the Fight page has the present ones)"))
        else:
            self.moment.setText(_("Odds at the start"))

    def _stop_or_go(self) -> None:
        if self._task.busy:
            self._task.cancel()
        else:
            self._work_out()
