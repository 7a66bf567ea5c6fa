"""The balance chart, beside a list that names the outliers first."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QProgressBar, QTreeWidgetItem

from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.parts import EditorPage, plain_list
from desktop.shell.jobs import LiveTask
from desktop.widgets.basic import EmptyHint, button, column, heading, holding, label, named, row
from desktop.widgets.sections import RIGHT
from desktop.widgets.tables import current_of
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.worth import rivals_in, values_so_far
from rulesets.battle_games import game_for, has_battles
from rulesets.games.library import ruleset_for
from rulesets.homebrew import revisions
from rulesets.homebrew.balance import Appraisal, appraisals, what_fights
from rulesets.language import N_, _, format_number
from rulesets.progress import Progress

if TYPE_CHECKING:
    from desktop.homebrew.pages.balance_chart import BalanceChart


def trial_values(ruleset: Ruleset, progress: Progress) -> Iterator[Mapping[str, float]]:
    """The units' worth against the built-in rivals, so that edits keep the yardstick."""
    game = game_for(ruleset)
    rivals = rivals_in(ruleset_for(str(ruleset.game)), game, progress)
    return values_so_far(ruleset, game, progress, rivals)


class BalancePage(EditorPage):
    title, picture = N_("Balance"), "scale-balance"

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        self._values: Mapping[str, float] = {}
        self._shown_values: Mapping[str, float] = {}
        self._fought: object = None
        self.appraisals: list[Appraisal] = []
        self.chart: BalanceChart | None = None
        self.list = plain_list(
            _("Price and fighting value"), [_("Unit"), _("Price"), _("Worth"), _("Verdict")], wide=0
        )
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(3, QHeaderView.ResizeMode.Fixed)
        self.list.setColumnWidth(3, 125)
        for at in (1, 2, 3):
            self.list.headerItem().setTextAlignment(at, RIGHT)
        self._hint = EmptyHint(self.list, "")
        self._adopt = button(_("Set the Fair Price"), self._set_fair_price, "scale-balance")
        self._progress = named(QProgressBar(), _("Trial battles"))
        self._progress.setMaximumWidth(160)
        self._progress.setTextVisible(False)
        about = _(
            "A unit's worth is its fighting value in trial battles, with the gear that it starts "
            "with. It leaves out what a unit does off the battlefield."
        )
        side = holding(column(self.list, self._adopt))
        side.setFixedWidth(400)
        self._panes = row(side)
        top = row(heading(_("Balance"), 1.1), None, self._progress)
        self.setLayout(column(top, label(about, "muted", wrap=True), self._panes))
        self._progress.hide()
        self._task = LiveTask(self, self._take_values, self._show_refusal)
        self._ticker = QTimer(self)
        self._task.busy_changed.connect(self._show_busy)
        self._ticker.timeout.connect(self._show_progress)
        self.list.currentItemChanged.connect(self._draw)

    @property
    def _selected(self) -> Appraisal | None:
        return current_of(self.list, self.appraisals)

    @staticmethod
    def applies_to(ruleset: Ruleset) -> bool:
        return has_battles(ruleset)

    def follow(self) -> None:
        ruleset = self.live.built.ruleset
        if self.applies_to(ruleset) and (fighters := what_fights(ruleset)) != self._fought:
            self._fought, self._values = fighters, {}
            self._task.start(partial(trial_values, ruleset))
        self._show_values()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._task.busy:
            self._task.cancel()
            self._fought = None

    def _show_busy(self, busy: bool) -> None:
        self._progress.setVisible(busy)
        if busy:
            self._hint.setText(_("Fighting trial battles…"))
            self._progress.setValue(0)
            self._ticker.start(200)
        else:
            self._hint.setText(_("Add units to see how their prices compare."))
            self._ticker.stop()
            if self.isVisible():
                self._show_values()

    def _show_progress(self) -> None:
        self._progress.setValue(round(self._task.done * 100))
        if self._values is not self._shown_values:
            self._show_values()

    def _take_values(self, values: Mapping[str, float]) -> None:
        """Keeps new values for the ticker, since they may come faster than the chart is drawn."""
        self._values = values

    def _show_refusal(self, cause: str) -> None:
        self._values = {}
        self._hint.setText(cause)
        self._show_values()

    def _show_values(self) -> None:
        chosen, self._shown_values = self._selected, self._values
        self.list.clear()
        self.appraisals = appraisals(self.live.built.ruleset, self._values)
        for each in self.appraisals:
            numbers = format_number(each.price), format_number(each.value, 1)
            item = QTreeWidgetItem([each.name, *numbers, each.verdict])
            font = item.font(0)
            font.setBold(each.is_outlier)
            item.setFont(0, font)
            for at in (1, 2, 3):
                item.setTextAlignment(at, RIGHT)
            self.list.addTopLevelItem(item)
        if chosen:
            self._select(chosen.unit)
        self._draw()

    def _select(self, unit: str) -> None:
        at = next((at for at, each in enumerate(self.appraisals) if each.unit == unit), -1)
        self.list.setCurrentIndex(self.list.model().index(at, 0))

    def _draw(self) -> None:
        if self.chart is None:
            from desktop.homebrew.pages.balance_chart import BalanceChart

            self.chart = BalanceChart()
            # Queued, since picking redraws the very dots that are handling the click.
            self.chart.picked.connect(self._select, Qt.ConnectionType.QueuedConnection)
            self._panes.insertWidget(0, self.chart, 1)
        chosen = self._selected
        self.chart.show_units(self.appraisals, chosen.unit if chosen else "")
        # Each further unit still moves the scale, and so every fair price.
        self._adopt.setEnabled(bool(chosen and chosen.value) and not self._task.busy)

    def _set_fair_price(self) -> None:
        if chosen := self._selected:
            change = (("units", chosen.unit, "points"), str(chosen.fair_points))
            self.live.edit(
                _("Set the Fair Price"), lambda built: revisions.changed(built, [change])
            )
