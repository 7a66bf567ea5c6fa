"""One of the game's tables, with what can be done to its rows."""

from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QWidget

from desktop.campaign.panes.cards import seat_icon
from desktop.campaign.viewer_state import ViewerState
from desktop.widgets.basic import EmptyHint, button, clear, column, row, tooltip
from desktop.widgets.sections import NO_INDEX, Index, Role
from desktop.widgets.tables import CompactTable, TextTable
from rulesets.campaign.parts.reports import CampaignTable, Row
from rulesets.forms import cell_text

_WIDEST = 420


class TableModel(TextTable):
    def __init__(self, viewing: ViewerState) -> None:
        super().__init__()
        self._viewing = viewing
        self.entries: list[Row] = []
        self._table = CampaignTable("")
        self._players: dict[str | int, int] = {}
        self._order = -1, Qt.SortOrder.AscendingOrder

    def show_table(self, table: CampaignTable) -> None:
        self.beginResetModel()
        self._table, self.headings = table, table.columns
        self.numeric = table.number_columns
        self._players = {player.name: player.id for player in self._viewing.view.players}
        self.entries, (at, order) = list(table.rows), self._order
        if 0 <= at < len(table.columns):
            descending = order == Qt.SortOrder.DescendingOrder
            self.entries.sort(key=lambda row: _sort_key(row.cells[at]), reverse=descending)
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = column, order
        self.show_table(self._table)

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        cell, view = self.entries[index.row()].cells[index.column()], self._viewing.view
        if role == Role.DisplayRole:
            return " ".join(cell_text(cell).split())
        if role == Role.ToolTipRole:
            return tooltip(cell_text(cell))
        if role == Role.DecorationRole and self._players.get(cell) in view.map.owners:
            return seat_icon(view, self._players[cell])
        return super().data(index, role)


def _sort_key(cell: str | int) -> tuple[int, str]:
    return (cell, "") if isinstance(cell, int) else (-1, cell.casefold())


class TablePane(QWidget):
    def __init__(self, viewing: ViewerState, table: CampaignTable) -> None:
        super().__init__()
        self._viewing, self._table = viewing, table
        self._is_current = True
        self.model = TableModel(viewing)
        self.grid = CompactTable(self.model, table.title)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.grid.setSortingEnabled(True)
        EmptyHint(self.grid, table.empty)
        self._buttons = column()
        self.setLayout(row(self.grid, self._buttons))
        self.grid.selectionModel().currentRowChanged.connect(self._choose)
        self.grid.activated.connect(self._activate)
        viewing.view_changed.connect(self._withdraw)

    @property
    def _may_order(self) -> bool:
        return self._is_current and self._viewing.view.live

    def show_table(self, table: CampaignTable) -> None:
        self._table, scrolled = table, self.grid.verticalScrollBar().value()
        self._is_current = True
        self.model.show_table(table)
        if self.isVisible():
            self._fit_columns()
        self.grid.verticalScrollBar().setValue(scrolled)
        self._offer(None)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_columns()

    def _fit_columns(self) -> None:
        self.grid.resizeColumnsToContents()
        for at in range(len(self._table.columns) - 1):  # the last one hides no other, however wide
            self.grid.setColumnWidth(at, min(self.grid.columnWidth(at) + 10, _WIDEST))

    def _withdraw(self) -> None:
        """Withdraws the rows' orders, which are out of date until the new rows come."""
        self._is_current = False

    def _choose(self, index: QModelIndex) -> None:
        chosen = self.model.entries[index.row()] if index.isValid() else None
        self._offer(chosen)
        if chosen:
            self._viewing.go_to(chosen.province)

    def _activate(self, index: QModelIndex) -> None:
        """Opens the row's form on a double click, but never gives an order unasked."""
        forms = self.model.entries[index.row()].forms
        if forms and forms[0].inputs and self._may_order:
            self._viewing.take_up(forms[0])

    def _offer(self, chosen: Row | None) -> None:
        clear(self._buttons)
        forms = [*self._table.forms, *(chosen.forms if chosen else ())]
        for form in forms if self._may_order else ():
            self._buttons.addWidget(button(*self._viewing.entry(form)))
        self._buttons.addStretch(1)
