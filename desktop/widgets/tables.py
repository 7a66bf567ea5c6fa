"""Tables of plain text that are replaced whole."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from desktop.widgets.sections import LEFT, NO_INDEX, RIGHT, Index, Role

#: Pixels that a cell leaves free beside its text, and above and below it.
_BESIDE, _AROUND = 10, 5

T = TypeVar("T")


class TextTable(QAbstractTableModel):
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    #: The columns that hold numbers.
    numeric: Sequence[int] = ()

    def replace(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.beginResetModel()
        self.headings, self.rows = headings, rows
        self.endResetModel()

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.headings):
            if role == Role.DisplayRole:
                return self.headings[section]
            if role == Role.TextAlignmentRole:
                return self._alignment(section)
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if index.isValid() and role == Role.DisplayRole:
            return self.rows[index.row()][index.column()]
        if index.isValid() and role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        return None

    def _alignment(self, column: int) -> int:
        return int((RIGHT if column in self.numeric else LEFT).value)


class CompactTable(QTableView):
    """Rows of one line each, selected whole. `single`: only one at a time."""

    def __init__(self, model: QAbstractTableModel, name: str, *, single: bool = False) -> None:
        super().__init__()
        model.setParent(self)
        self.setModel(model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        if single:
            self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 5)
        columns.setHighlightSections(False)
        columns.setMinimumSectionSize(20)
        columns.setResizeContentsPrecision(30)

    @property
    def selected(self) -> list[int]:
        return sorted({index.row() for index in self.selectionModel().selectedIndexes()})


def selected_spans(view: QAbstractItemView) -> Iterator[tuple[range, range]]:
    """The rows and the columns of each selected block, without a look at every cell."""
    selection = view.selectionModel().selection()
    for span in map(selection.at, range(selection.count())):
        yield range(span.top(), span.bottom() + 1), range(span.left(), span.right() + 1)


def current_of(view: QAbstractItemView, rows: Sequence[T]) -> T | None:
    """What the view's current row stands for."""
    at = view.currentIndex().row()
    return rows[at] if 0 <= at < len(rows) else None


def wrapped_height(metrics: QFontMetrics, text: str, width: int) -> int:
    """How tall a row must be for a text that wraps."""
    room = max(width - _BESIDE, 100)
    return metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text).height() + _AROUND
