"""A list under headings, such as units by rank: its model and its view."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar, overload

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
)

from desktop.widgets.theme import bold_font, colours

T = TypeVar("T", bound=Hashable)
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

NO_INDEX = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_HEADING_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsDropEnabled
_TOOLTIP = Role.ToolTipRole.value
# About two screens. After more scrolling than that, starting afresh is cheaper.
_MOST_CELLS_COMPARED = 1000


class Cell(NamedTuple):
    text: str = ""
    #: The name of one of the theme's colours.
    colour: str = ""
    bold: bool = False
    align: Qt.AlignmentFlag = LEFT
    icon: QIcon | None = None
    checked: bool | None = None
    #: What an editor starts with.
    value: object = None

    def roles(self, *, is_heading: bool) -> dict[int, object]:
        theme = colours()
        state = Qt.CheckState.Checked if self.checked else Qt.CheckState.Unchecked
        return {
            Role.DisplayRole: self.text,
            Role.EditRole: self.value,
            Role.TextAlignmentRole: self.align.value,
            Role.DecorationRole: self.icon,
            Role.FontRole: bold_font() if self.bold else None,
            Role.ForegroundRole: QColor(getattr(theme, self.colour)) if self.colour else None,
            Role.BackgroundRole: QColor(theme.window) if is_heading else None,
            Role.CheckStateRole: None if self.checked is None else state.value,
        }


@dataclass(frozen=True)
class Column:
    title: str
    align: Qt.AlignmentFlag = LEFT
    tooltip: str = ""


class SectionModel(QAbstractItemModel, Generic[T]):
    """A table in sections. Subclasses say what the cells hold; only those in view are asked."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self._sections: list[tuple[str, Sequence[T]]] = []
        self._cells: dict[tuple[int, int, int], tuple[Cell, dict[int, object]]] = {}

    def cell(self, item: T, column: int) -> Cell:
        raise NotImplementedError

    def heading(self, section: str, column: int) -> Cell:
        raise NotImplementedError

    def hint(self, item: T, column: int) -> str:
        """The cell's tooltip."""
        return ""

    def item_flags(self, item: T, column: int) -> Qt.ItemFlag:
        return SELECTABLE

    def show(self, sections: dict[str, list[T]], columns: Sequence[Column]) -> None:
        """Shows the sections. Views keep selection and editors if the items stay in place."""
        filled: list[tuple[str, Sequence[T]]] = [entry for entry in sections.items() if entry[1]]
        if filled == self._sections and columns == self.columns:
            self.refresh()
            return
        self.beginResetModel()
        self._sections, self.columns = filled, columns
        self._cells.clear()
        self.endResetModel()

    def refresh(self) -> None:
        """Tell the views which of the cells that they have seen are different now."""
        if len(self._cells) > _MOST_CELLS_COMPARED:
            self.redraw()
            return
        changed = [key for key, (cell, _roles) in self._cells.items() if self._cell(*key) != cell]
        for key in changed:
            del self._cells[key]
        for section, row, column in changed:
            index = self.createIndex(row, column, section)
            self.dataChanged.emit(index, index)

    def redraw(self) -> None:
        self._cells.clear()
        for parent in (NO_INDEX, *(self.index(row, 0) for row in range(len(self._sections)))):
            if rows := self.rowCount(parent):
                last = self.index(rows - 1, len(self.columns) - 1, parent)
                self.dataChanged.emit(self.index(0, 0, parent), last)

    def item_at(self, index: Index) -> T | None:
        """The item in that row, or `None` for a heading."""
        section = index.internalId()
        return self._sections[section - 1][1][index.row()] if section else None

    def items_under(self, heading: Index) -> Sequence[T]:
        return self._sections[heading.row()][1]

    def items_of(self, section: str) -> Sequence[T]:
        return dict(self._sections)[section]

    def indexes_of(self, items: Sequence[T], column: int = 0) -> list[QModelIndex]:
        wanted = set(items)
        return [
            self.createIndex(row, column, section + 1)
            for section, (_key, members) in enumerate(self._sections)
            for row, item in enumerate(members)
            if item in wanted
        ]

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        if not parent.isValid():
            return len(self._sections)
        return 0 if parent.internalId() or parent.column() else len(self.items_under(parent))

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.columns)

    def index(self, row: int, column: int, parent: Index = NO_INDEX) -> QModelIndex:
        if not (0 <= row < self.rowCount(parent) and 0 <= column < len(self.columns)):
            return NO_INDEX
        return self.createIndex(row, column, parent.row() + 1)

    @overload
    def parent(self) -> QObject: ...
    @overload
    def parent(self, child: Index) -> QModelIndex: ...
    def parent(self, child: Index | None = None) -> QObject | QModelIndex | None:
        if child is None:
            return QObject.parent(self)
        section = child.internalId()
        return self.createIndex(section - 1, 0, 0) if section else NO_INDEX

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        item = self.item_at(index)
        if item is None:
            return _HEADING_FLAGS
        return self.item_flags(item, index.column())

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        key = (index.internalId(), index.row(), index.column())
        if (known := self._cells.get(key)) is None:
            if not index.isValid():
                return None
            cell = self._cell(*key)
            shown = cell if key[0] else cell._replace(bold=True)
            known = self._cells[key] = (cell, shown.roles(is_heading=not key[0]))
        if role == _TOOLTIP and (item := self.item_at(index)) is not None:
            return self.hint(item, index.column()) or None
        return known[1].get(role)

    def _cell(self, section: int, row: int, column: int) -> Cell:
        """One cell. `section` is an index's internal id: 0 for headings, else its number."""
        if section:
            return self.cell(self._sections[section - 1][1][row], column)
        return self.heading(self._sections[row][0], column)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        roles: dict[int, object] = {
            Role.DisplayRole: column.title,
            Role.ToolTipRole: column.tooltip or None,
            Role.TextAlignmentRole: column.align.value,
        }
        return roles.get(role)


class SectionView(QTreeView):
    def __init__(self, model: SectionModel[Any], name: str) -> None:
        super().__init__()
        self._sections = model
        self.setModel(model)
        style_tree(self, name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setIndentation(12)
        self.header().setMinimumSectionSize(24)
        self._scrolled_to = 0
        model.modelAboutToBeReset.connect(self._note_scrolling)
        model.modelReset.connect(self._unfold)

    def _note_scrolling(self) -> None:
        self._scrolled_to = self.verticalScrollBar().value()

    def _unfold(self) -> None:
        self.expandAll()
        self.verticalScrollBar().setValue(self._scrolled_to)

    def fit_column(self, column: int, *samples: str) -> None:
        """Fits a column to its title and the samples. Measuring every row would be slow."""
        texts = (self._sections.columns[column].title, *samples)
        self.setColumnWidth(column, max(map(self.fontMetrics().horizontalAdvance, texts)) + 14)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._sections.redraw()


def style_tree(view: QTreeView, name: str) -> None:
    """Gives a list or tree roomy rows of one height, in columns that stay where they are."""
    view.setAccessibleName(name)
    view.setUniformRowHeights(True)
    view.setAllColumnsShowFocus(True)
    view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    view.setItemDelegate(RoomyDelegate(view))
    view.header().setStretchLastSection(False)
    view.header().setSectionsMovable(False)


class RoomyDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        size = super().sizeHint(option, index)
        return QSize(size.width(), max(size.height(), QFontMetrics(QFont()).height() + 7))
