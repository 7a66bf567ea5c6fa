"""A tree of any depth that is shown anew after each edit, and changes only what differs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QToolTip,
    QTreeWidget,
    QTreeWidgetItem,
)

from desktop.widgets.sections import SELECTABLE, Cell, Column, Role, style_tree

T = TypeVar("T")
_Indicator = QTreeWidgetItem.ChildIndicatorPolicy
_BLANK = Cell()


@dataclass
class Line(Generic[T]):
    #: Stays the same from one edit to the next, and differs from those of its neighbours.
    key: str
    #: What the line stands for.
    subject: T
    #: A single one takes the whole width.
    cells: Sequence[Cell]
    #: Makes the lines below it. It is called only while they are unfolded.
    below: "Callable[[], Sequence[Line[T]]] | None" = None
    #: Asked once, when the line appears.
    starts_open: Callable[[], bool] = lambda: True
    is_heading: bool = False
    is_selectable: bool = True


class Item(QTreeWidgetItem):
    """Shows a line."""

    def __init__(self, line: Line[Any]) -> None:
        super().__init__()
        self.line = line
        self.items: list[Item] = []
        self.is_open = line.starts_open()
        self.shown: Sequence[Cell] = ()
        self.setFlags(SELECTABLE if line.is_selectable else Qt.ItemFlag.ItemIsEnabled)

    def draw(self) -> None:
        cells = self.line.cells
        for column in range(max(len(cells), len(self.shown))):
            cell = cells[column] if column < len(cells) else _BLANK
            if column < len(self.shown) and cell == self.shown[column]:
                continue
            roles = cell.roles(is_heading=self.line.is_heading)
            roles[Role.UserRole] = roles.pop(Role.EditRole)  # an item would show that as its text
            for role, value in roles.items():
                self.setData(column, role, value)
        self.shown = cells


class Outline(QTreeWidget, Generic[T]):
    """Lines keep their selection and folding for as long as their keys stay."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._top: list[Item] = []
        self._columns: Sequence[Column] = ()
        style_tree(self, name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setIndentation(12)
        self.header().setMinimumSectionSize(16)
        self.itemExpanded.connect(self._unfolded)
        self.itemCollapsed.connect(self._folded)

    def hint(self, subject: T) -> str:
        """A line's tooltip."""
        return ""

    def set_columns(self, columns: Sequence[Column], widths: Sequence[int | None]) -> None:
        """The columns without a width share the room that is left."""
        if columns == self._columns:
            return
        self._columns = columns
        # Qt's indexes of lower lines outlive a column that is removed, so it is only hidden.
        self.setColumnCount(max(len(columns), self.columnCount()))
        for at in range(self.columnCount()):
            self.setColumnHidden(at, at >= len(columns))
        for at, (column, width) in enumerate(zip(columns, widths, strict=True)):
            self.headerItem().setText(at, column.title)
            self.headerItem().setTextAlignment(at, column.align)
            self.headerItem().setToolTip(at, column.tooltip)
            modes = QHeaderView.ResizeMode
            self.header().setSectionResizeMode(at, modes.Fixed if width else modes.Stretch)
            if width:
                title = self.fontMetrics().horizontalAdvance(column.title) + 14
                self.setColumnWidth(at, max(width, title))

    def show_lines(self, lines: Sequence[Line[T]]) -> None:
        """Shows the lines, without telling of a selection that goes with them."""
        with QSignalBlocker(self):
            self._top = self._fill(self.invisibleRootItem(), self._top, lines)

    def items_in_order(self) -> Iterator[Item]:
        waiting = self._top[::-1]
        while waiting:
            yield (item := waiting.pop())
            waiting += item.items[::-1] if item.is_open else ()

    @property
    def current(self) -> T | None:
        item = self.currentItem()
        return item.line.subject if isinstance(item, Item) else None

    def _fill(
        self, parent: QTreeWidgetItem, old: list[Item], lines: Sequence[Line[T]]
    ) -> list[Item]:
        if [item.line.key for item in old] != [line.key for line in lines]:
            old = self._rearrange(parent, old, lines)
        for item, line in zip(old, lines, strict=True):
            had_children, item.line = item.line.below is not None, line
            if item.shown != line.cells:
                item.draw()
                item.setFirstColumnSpanned(len(line.cells) == 1)
            if had_children != (line.below is not None):
                self._show_folding(item)
            if item.items or (item.is_open and line.below):
                below = line.below() if item.is_open and line.below else ()
                item.items = self._fill(item, item.items, below)
        return old

    def _rearrange(
        self, parent: QTreeWidgetItem, old: list[Item], lines: Sequence[Line[T]]
    ) -> list[Item]:
        """Keeps the items that stay in order, and makes the others anew."""
        places = {line.key: at for at, line in enumerate(lines)}
        kept: dict[int, Item] = {}
        last = -1
        for item in old:
            if (at := places.get(item.line.key, -1)) > last:
                kept[last := at] = item
            else:
                parent.removeChild(item)
        items = [kept.get(at) or Item(line) for at, line in enumerate(lines)]
        for at, item in enumerate(items):
            if at not in kept:
                item.draw()
                parent.insertChild(at, item)
                if len(item.line.cells) == 1:
                    item.setFirstColumnSpanned(True)
                self._show_folding(item)
        return items

    def _show_folding(self, item: Item) -> None:
        can_fold = item.line.below is not None
        item.setChildIndicatorPolicy(
            _Indicator.ShowIndicator if can_fold else _Indicator.DontShowIndicator
        )
        item.setExpanded(can_fold and item.is_open)

    def _unfolded(self, item: Item) -> None:
        item.is_open = True
        with QSignalBlocker(self):
            item.items = self._fill(item, item.items, item.line.below() if item.line.below else ())

    def _folded(self, item: Item) -> None:
        item.is_open = False

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            item = self.itemAt(event.pos())
            text = self.hint(item.line.subject) if isinstance(item, Item) else ""
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().viewportEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            waiting = list(self._top)
            for item in waiting:
                item.shown = ()
                item.draw()
                waiting += item.items
