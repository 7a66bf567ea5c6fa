"""A ruleset's name and base, and the list of all that differs from that base."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTreeWidgetItem

from desktop.homebrew.files import contents_of
from desktop.homebrew.grids.grid_pane import GridPane
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.homebrew.parts import RESET, EditorPage, Part, plain_list
from desktop.widgets.basic import EmptyHint, button, column, heading, label, row, tooltip
from desktop.widgets.tables import current_of
from rulesets.homebrew.comparison import BaseDifference, differences_of
from rulesets.homebrew.grids.settings_grids import general_grid
from rulesets.language import N_, _


class DifferencesPane(Part):
    located = Signal(object)

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        self.offer(RESET, self.reset, lambda: self._selected)
        self._differences: list[BaseDifference] = []
        self._title = heading("", 1.1)
        self.list = plain_list(_("Differences"), [_("Part"), _("What"), _("Change")], wide=1)
        self.list.setColumnWidth(0, 170)
        self.list.setColumnWidth(2, 280)
        self._hint = EmptyHint(self.list, "")
        self._go = button(_("Go There"), self._locate, "arrow-right")
        adopting = _(
            "To play an existing army by these rules, open it and choose "
            "Army > Use a Ruleset File. It will list the prices that change."
        )
        self._adopting = label(adopting, "muted", wrap=True)
        self.setLayout(column(row(self._title, None, self._go), self.list, self._adopting))
        self.list.itemActivated.connect(self._locate)
        self.list.currentItemChanged.connect(self._follow_selection)

    @property
    def _selected(self) -> BaseDifference | None:
        return current_of(self.list, self._differences)

    def follow(self) -> None:
        built, base = self.live.built, self.live.base
        self.list.clear()
        self._differences = list(differences_of(built))
        for difference in self._differences:
            item = QTreeWidgetItem([difference.part, difference.what, difference.change])
            for place in (1, 2):
                item.setToolTip(place, tooltip(item.text(place)))
            self.list.addTopLevelItem(item)
        if base:
            self._title.setText(_("What Differs from {base}").format(base=base.title))
            self._hint.setText(_("Nothing yet. Pick a page on the left, and change any number."))
        else:
            self._title.setText(_("A Game of Its Own"))
            self._hint.setText(_("Name its values under Terms, then add units, gear and limits."))
        for widget in (self._go, self._adopting):
            widget.setVisible(base is not None)
        self.list.setHeaderHidden(not self._differences)
        self._follow_selection()

    def _follow_selection(self) -> None:
        self._go.setEnabled(self._selected is not None)
        self.selection_changed.emit()

    def _locate(self) -> None:
        if self._selected:
            self.located.emit(self._selected.place)

    def reset(self) -> None:
        if selected := self._selected:
            self.live.edit(_("Reset to Base"), selected.undone)


class OverviewPage(EditorPage):
    title, picture = N_("Overview"), "book-open-outline"

    def __init__(self, live: LiveRuleset) -> None:
        super().__init__(live)
        self.general, self.differences = GridPane(live, general_grid), DifferencesPane(live)
        self.parts = [self.general, self.differences]
        self._about = label("", "muted")
        self.general.bar.addWidget(self._about)
        self.setLayout(column(self.general, self.differences, spacing=10, grow=1))

    def follow(self) -> None:
        super().follow()
        self._about.setText(contents_of(self.live.built.ruleset))
        view = self.general.view
        view.setFixedHeight(view.verticalHeader().length() + 2 * view.frameWidth())
