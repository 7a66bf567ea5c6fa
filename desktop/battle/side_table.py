"""The view of a side's squads. Names wrap, so that every value stays in sight."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from desktop.battle.side_model import NAME, SideModel
from desktop.shell.tables import CompactTable

#: Pixels that a heading and a cell leave free beside their text.
_HEADING_PADDING, _CELL_PADDING = 11, 7
#: The names get room for their longest word, unless it is longer than this.
_LONGEST_WORD = "n" * 16


class SideTable(CompactTable):
    def __init__(self, name: str) -> None:
        self.squads = SideModel()
        super().__init__(self.squads, name)
        self.setWordWrap(True)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The selection outlives the beginning and the end of a fight, which change the columns."""
        selected, rows = self.selected, self.squads.rowCount()
        yield
        if rows == self.squads.rowCount() and selected != self.selected:
            self.select(selected)
        self._fit()

    def select(self, rows: list[int]) -> None:
        """The cursor goes to the first one's number of models."""
        flags = QItemSelectionModel.SelectionFlag
        self.setCurrentIndex(self.squads.index(rows[0], NAME + 1))
        for at in rows:
            self.selectionModel().select(self.squads.index(at, NAME), flags.Select | flags.Rows)

    def rename(self) -> None:
        self.setCurrentIndex(self.squads.index(self.selected[0], NAME))
        self.edit(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self.selected and self.state() != self.State.EditingState:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        metrics, names = self.fontMetrics(), self.squads.names
        width_of = cache(metrics.horizontalAdvance)
        values = range(NAME + 1, self.squads.columnCount())
        for at in values:
            self.showColumn(at)
            title = self.squads.headerData(at, Qt.Orientation.Horizontal)
            least = width_of(title) if title else metrics.height()
            self.setColumnWidth(at, max(least + _HEADING_PADDING, self.sizeHintForColumn(at)))
        word = max((width_of(word) for name in names for word in name.split()), default=0)
        title = self.squads.headerData(NAME, Qt.Orientation.Horizontal) or ""
        titled = width_of(title) + _HEADING_PADDING - _CELL_PADDING
        least = max(min(word, width_of(_LONGEST_WORD)), titled)
        spare = self.viewport().width() - _CELL_PADDING - sum(map(self.columnWidth, values))
        # A fighter's sheet is wider than any side, and has a dialog that shows all of it.
        has_sheets = self.squads.force and self.squads.force.ruleset.own_profiles
        for at in reversed(values[1:]) if has_sheets else ():
            if spare < least and at in self.squads.numeric:
                spare += self.columnWidth(at)
                self.hideColumn(at)
        room = max(spare, least)
        self.setColumnWidth(NAME, room + _CELL_PADDING)
        usual = self.verticalHeader().defaultSectionSize()
        for at, name in enumerate(names):
            wraps = " " in name and width_of(name) > room
            lines = max(self.squads.lines_of_lists(at), 1 + wraps)
            self.setRowHeight(at, usual + (lines - 1) * metrics.lineSpacing())
