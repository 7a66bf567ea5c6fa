"""The banner that says which prices have changed since a roster was saved."""

from typing import Protocol

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from desktop.shell.document import Document
from desktop.shell.widgets import button, column, label, row
from rulesets.army.prices import PriceChange, price_changes, price_summary, signed, with_prices
from rulesets.army.roster import Roster
from rulesets.army.ruleset import Ruleset
from rulesets.language import _, format_number

_ROWS_IN_SIGHT = 4


class ShownArmy(Protocol):
    @property
    def document(self) -> Document[Roster]: ...

    @property
    def ruleset(self) -> Ruleset | None: ...

    @property
    def reviewed(self) -> SignalInstance: ...


class PriceChanges(QFrame):
    """It shows and hides itself."""

    def __init__(self, workspace: ShownArmy) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self._as_read = self._known = self._document.value.prices
        #: Of the file that `_known` belongs to. `None` while a reload is under way.
        self._digest: str | None = self._document.digest
        self.changes: list[PriceChange] = []
        self.setProperty("role", "banner")
        self.setAccessibleName(_("Changed prices"))
        self.summary = label(wrap=True)
        self.table = QTreeWidget()
        self.table.setAccessibleName(_("What changed"))
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(
            [_("Unit or gear"), _("Was"), _("Now"), _("Models"), _("In all")]
        )
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._align(self.table.headerItem())
        heading = row(self.summary, button(_("Accept New Prices"), self._accept, "check"))
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.table, margin=8))
        self.hide()
        workspace.reviewed.connect(self._follow)
        self._document.status_changed.connect(self._follow_file)
        self._follow()

    def _accept(self) -> None:
        self._note_prices()
        self._document.undo_stack.resetClean()  # saving is what writes them down

    def _note_prices(self) -> None:
        roster = self._document.value.but(prices=self._known)
        self._known = with_prices(roster, self._workspace.ruleset).prices
        self._follow()

    def _follow_file(self) -> None:
        document = self._document
        if document.value.prices is not self._as_read:
            self._as_read = self._known = document.value.prices
            self._digest = None
            self._follow()
        elif not document.modified and document.digest != self._digest:
            was_saved, self._digest = self._digest is not None, document.digest
            if was_saved:
                self._note_prices()

    def _follow(self) -> None:
        ruleset, roster = self._workspace.ruleset, self._document.value.but(prices=self._known)
        changes = price_changes(roster, ruleset) if ruleset else []
        if changes != self.changes:
            self.changes = changes
            self._show_changes()
            self.setVisible(bool(changes))

    def _show_changes(self) -> None:
        self.summary.setText(price_summary(self.changes))
        self.table.clear()
        for change in self.changes:
            numbers = map(format_number, (change.before, change.after, change.models))
            item = QTreeWidgetItem(self.table, [change.name, *numbers, signed(change.difference)])
            self._align(item)
        rows = min(len(self.changes), _ROWS_IN_SIGHT) * max(0, self.table.sizeHintForRow(0))
        self.table.setFixedHeight(self.table.header().sizeHint().height() + rows + 6)

    def _align(self, item: QTreeWidgetItem) -> None:
        for at in range(1, self.table.columnCount()):
            item.setTextAlignment(at, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
