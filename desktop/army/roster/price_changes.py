"""The banner that says which prices have changed since a roster was saved."""

from PySide6.QtWidgets import QFrame, QHeaderView

from desktop.army.tab import ArmyTab
from desktop.widgets.basic import button, column, label, row
from desktop.widgets.tables import CompactTable, TextTable
from rulesets.army.model.prices import (
    PriceChange,
    price_changes,
    price_summary,
    with_missing_prices,
    with_prices,
)
from rulesets.army.model.roster import Roster
from rulesets.language import _, format_number, signed

_ROWS_IN_SIGHT = 4


class PriceChanges(QFrame):
    """A notice of prices that changed since the roster was saved. It shows and hides itself."""

    def __init__(self, workspace: ArmyTab) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        #: The prices in the file when it was read, and those that the player has since seen.
        self._as_read = self._known = self._document.value.prices
        #: What the army was last shown with.
        self._choice, self._ruleset = self._document.value.ruleset, workspace.ruleset
        self.changes: list[PriceChange] = []
        self.setProperty("role", "banner")
        self.setAccessibleName(_("Changed prices"))
        self.summary = label(wrap=True)
        self._rows = TextTable()
        self._rows.numeric = (1, 2, 3, 4)
        self.table = CompactTable(self._rows, _("What changed"))
        heading = row(self.summary, button(_("Accept New Prices"), self._accept, "check"), grow=0)
        self.setLayout(column(heading, self.table, margin=8))
        self.hide()
        workspace.reviewed.connect(self._follow)
        self._document.saved.connect(self._note_prices)

    def _accept(self) -> None:
        self._note_prices()
        self._document.undo_stack.resetClean()  # saving is what writes them down

    @property
    def _roster(self) -> Roster:
        return self._document.value.but(prices=self._known)

    def _note_prices(self) -> None:
        self._known = with_prices(self._roster, self._ruleset).prices
        self._follow()

    def _follow(self) -> None:
        roster = self._document.value
        if roster.prices is not self._as_read:
            self._as_read = self._known = roster.prices
        elif roster.ruleset != self._choice:
            self._known = with_missing_prices(self._roster, self._ruleset).prices
        self._choice, self._ruleset = roster.ruleset, self._workspace.ruleset
        changes = price_changes(self._roster, self._ruleset)
        if changes != self.changes:
            self.changes = changes
            self._show_changes()
            self.setVisible(bool(changes))

    def _show_changes(self) -> None:
        self.summary.setText(price_summary(self.changes))
        headings = [_("Unit or gear"), _("Was"), _("Now"), _("Number"), _("In all")]
        self._rows.replace(headings, [_cells_of(change) for change in self.changes])
        header, line = self.table.horizontalHeader(), self.table.verticalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        rows = min(len(self.changes), _ROWS_IN_SIGHT) * line.defaultSectionSize()
        self.table.setFixedHeight(header.sizeHint().height() + rows + 2 * self.table.frameWidth())


def _cells_of(change: PriceChange) -> list[str]:
    numbers = map(format_number, (change.before, change.after, change.times))
    return [change.name, *numbers, signed(change.difference)]
