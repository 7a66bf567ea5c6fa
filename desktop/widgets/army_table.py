"""A table of armies with their verdicts, for the library and for an event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTreeWidget, QTreeWidgetItem

from desktop.widgets.basic import tooltip
from desktop.widgets.theme import colours
from rulesets.searching import matches

K = TypeVar("K")

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
#: The third and fourth column of every such table.
_POINTS, _VERDICT = 2, 3


@dataclass(frozen=True)
class ArmyRow:
    cells: Sequence[str]
    points: float = 0
    legal: bool | None = None
    #: Shown as its tooltip, and searched too.
    details: str = ""
    #: Its place until the user sorts by a column.
    order: str = ""


class ArmyTable(QTreeWidget, Generic[K]):
    """Its items are Qt's own, so that it paints at once while lists are read in the background."""

    def __init__(self, name: str, headings: Sequence[str], stretched: int) -> None:
        super().__init__()
        self._shown: dict[K, tuple[ArmyRow, QTreeWidgetItem]] = {}
        self._keys: dict[QTreeWidgetItem, K] = {}
        self._search, self._sorted_by, self._order = "", -1, Qt.SortOrder.AscendingOrder
        # Qt sorts by a hidden last column, as it would sort points like words.
        self._sort_column = len(headings)
        self.setAccessibleName(name)
        self.setHeaderLabels([*headings, ""])
        self.hideColumn(self._sort_column)
        self.headerItem().setTextAlignment(_POINTS, _RIGHT)
        self.setStyleSheet("QTreeView::item { padding: 2px 5px; }")
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(stretched, QHeaderView.ResizeMode.Stretch)
        header.setSectionsMovable(False)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sectionClicked.connect(self._sort_by)
        self._sort()

    def set_widths(self, letters: Mapping[int, int]) -> None:
        for at, count in letters.items():
            self.setColumnWidth(at, count * self.fontMetrics().horizontalAdvance("n"))

    @property
    def selected(self) -> list[K]:
        items = sorted(self.selectedItems(), key=self.indexOfTopLevelItem)
        return [self._keys[item] for item in items if not item.isHidden()]

    @property
    def visible_rows(self) -> list[K]:
        items = map(self.topLevelItem, range(self.topLevelItemCount()))
        return [self._keys[item] for item in items if item and not item.isHidden()]

    def select(self, key: K) -> None:
        self.setCurrentItem(self._shown[key][1])

    def show_rows(self, rows: Mapping[K, ArmyRow]) -> None:
        """Shows these rows by their keys. It touches only those that have changed."""
        for key in self._shown.keys() - rows.keys():
            item = self._shown.pop(key)[1]
            self.takeTopLevelItem(self.indexOfTopLevelItem(item))
            del self._keys[item]
        for key, row in rows.items():
            old, item = self._shown.get(key) or (None, QTreeWidgetItem(self))
            if row != old:
                self._shown[key], self._keys[item] = (row, item), key
                self._fill(item, row)
        self._sort()

    def search(self, text: str) -> None:
        self._search = text
        for row, item in self._shown.values():
            item.setHidden(not matches(text, [*row.cells, row.details]))

    def _fill(self, item: QTreeWidgetItem, row: ArmyRow) -> None:
        for at, text in enumerate(row.cells):
            item.setText(at, " ".join(text[:500].split()))
            item.setToolTip(at, tooltip(row.cells[0][:200], row.details[:2000]))
        item.setText(self._sort_column, self._sort_key(row))
        item.setTextAlignment(_POINTS, _RIGHT)
        self._colour(item, row)
        item.setHidden(not matches(self._search, [*row.cells, row.details]))

    def _colour(self, item: QTreeWidgetItem, row: ArmyRow) -> None:
        theme = colours()
        colour = {True: theme.good, False: theme.bad, None: theme.gold}[row.legal]
        item.setForeground(_VERDICT, QColor(colour))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            for row, item in self._shown.values():
                self._colour(item, row)
        super().changeEvent(event)

    def _sort_key(self, row: ArmyRow) -> str:
        if self._sorted_by == _POINTS:
            return f"{row.points:020.2f}"
        return row.order if self._sorted_by < 0 else row.cells[self._sorted_by].casefold()

    def _sort_by(self, column: int) -> None:
        turns = column == self._sorted_by and self._order == Qt.SortOrder.AscendingOrder
        self._order = Qt.SortOrder.DescendingOrder if turns else Qt.SortOrder.AscendingOrder
        self._sorted_by = column
        for row, item in self._shown.values():
            item.setText(self._sort_column, self._sort_key(row))
        self._sort()

    def _sort(self) -> None:
        self.sortItems(self._sort_column, self._order)
        self.header().setSortIndicator(self._sorted_by, self._order)
