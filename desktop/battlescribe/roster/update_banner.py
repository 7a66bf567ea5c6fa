"""The banner that lists what an update of the game has changed for the roster."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QFrame

from desktop.battlescribe.tab import RosterTab
from desktop.widgets.basic import button, column, label, row
from desktop.widgets.tables import CompactTable, TextTable
from rulesets.battlescribe.advice.updates import Update, changes_since_saved
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import _

_ROWS_IN_SIGHT = 4


class UpdateBanner(QFrame):
    """It stays until the player accepts the changes, or saves."""

    #: With the ids of a change's place.
    located = Signal(object)

    def __init__(self, tab: RosterTab) -> None:
        super().__init__()
        self._tab = tab
        #: The roster with the answers that the player last knew, while they differ.
        self.known: Roster | None = None
        self.changed: Update | None = None
        self.setProperty("role", "banner")
        self.setAccessibleName(_("Changed prices"))
        self.summary, self._rows = label(wrap=True), TextTable()
        self.table = CompactTable(self._rows, _("What changed"))
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.selectionModel().currentChanged.connect(self._locate)
        heading = row(self.summary, button(_("Accept Changes"), self._accept, "check"), grow=0)
        self.setLayout(column(heading, self.table, margin=8))
        self.hide()
        tab.document.saved.connect(self._forget)

    def compare_with(self, known: Roster | None) -> None:
        """Lists how the game now differs from the answers that are stored in `known`."""
        self.changed = changes_since_saved(evaluate(self._tab.game, known)) if known else None
        self.known = known if self.changed else None
        self.setVisible(self.changed is not None)
        if self.changed:
            self.summary.setText(self.changed.summary)
            self._rows.replace([""], [[change.text] for change in self.changed.changes])
            line = self.table.verticalHeader().defaultSectionSize()
            rows = min(len(self.changed.changes), _ROWS_IN_SIGHT)
            self.table.setFixedHeight(rows * line + 2 * self.table.frameWidth())

    def _forget(self) -> None:
        self.compare_with(None)

    def _accept(self) -> None:
        self._forget()
        self._tab.document.undo_stack.resetClean()  # saving is what writes them down

    def _locate(self, index: QModelIndex) -> None:
        if self.changed and index.isValid():
            self.located.emit([self.changed.changes[index.row()].place])
