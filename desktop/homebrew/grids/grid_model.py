"""Any table of a ruleset as an item model, with what differs from the base marked."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QFont

from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.widgets.basic import tooltip
from desktop.widgets.sections import CENTRE, LEFT, NO_INDEX, Index, Role
from desktop.widgets.theme import colours, faded
from rulesets.army.model.ruleset_tree import value_at
from rulesets.homebrew import revisions
from rulesets.homebrew.draft import Mark
from rulesets.homebrew.grids.grid import Grid, GridCell, GridField, GridRow
from rulesets.homebrew.grids.shapes import Switch
from rulesets.language import _

#: So that colour is not the only sign.
SIGNS: Mapping[Mark, str] = {"": "", "added": "+", "changed": "●", "removed": "−"}


def mark_in_words(mark: Mark) -> str:
    words = {
        "added": _("Added to the base."),
        "changed": _("Differs from the base."),
        "removed": _("Removed from the base. Reset brings it back."),
    }
    return words.get(mark, "")


def mark_style(mark: Mark) -> dict[int, object]:
    if not mark:
        return {}
    theme, font = colours(), QFont()
    font.setBold(mark == "changed")
    font.setStrikeOut(mark == "removed")
    if mark == "removed":
        return {Role.FontRole: font, Role.ForegroundRole: QColor(theme.muted)}
    tint = faded(theme.gold, 0.25) if mark == "changed" else faded(theme.good, 0.12)
    return {Role.FontRole: font, Role.BackgroundRole: tint}


class GridModel(QAbstractTableModel):
    def __init__(self, live: LiveRuleset, parent: QObject) -> None:
        super().__init__(parent)
        self._live = live
        self.grid = Grid(live.built, "", (), ())
        #: While the first column is scrolled away, the rows' headings say whose they are.
        self.heads_with_names = False
        self._roles: dict[tuple[int, int], dict[int, object]] = {}

    def show(self, grid: Grid) -> None:
        """Shows the grid. Views keep their selection if rows and columns stay in place."""
        is_same = _layout(grid) == _layout(self.grid)
        if not is_same:
            self.beginResetModel()
        self.grid, self._roles = grid, {}
        if not is_same:
            self.endResetModel()
        elif grid.rows and grid.fields:
            last = self.index(len(grid.rows) - 1, len(grid.fields) - 1)
            self.dataChanged.emit(self.index(0, 0), last)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, last.row())
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last.column())

    def cell(self, index: Index) -> GridCell:
        return self.grid.cell(self.grid.rows[index.row()], self.grid.fields[index.column()])

    def type_in(self, label: str, texts: Iterable[tuple[int, int, str]]) -> bool:
        """Types texts in by row and column, as one undo step."""
        grid, by_row = self.grid, dict[int, dict[GridField, str]]()
        for row, column, text in texts:
            if not grid.is_removed(grid.rows[row]):
                by_row.setdefault(row, {})[grid.fields[column]] = text
        edits = (grid.edits(grid.rows[row], cells) for row, cells in by_row.items())
        changes = (change for edit in edits for change in edit)
        titles = {
            str((*row.place, *field.path)[-1]): field.title if field.path else row.title
            for row, cells in ((grid.rows[at], cells) for at, cells in by_row.items())
            for field in cells
            if field.path or row.title
        }
        return self._live.edit(label, lambda built: revisions.changed(built, changes), titles)

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.grid.rows)

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return 0 if parent.isValid() else len(self.grid.fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if not index.isValid() or self.grid.is_removed(self.grid.rows[index.row()]):
            return flags
        is_switch = isinstance(self.cell(index).shape, Switch)
        return flags | (
            Qt.ItemFlag.ItemIsUserCheckable if is_switch else Qt.ItemFlag.ItemIsEditable
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        key = (index.row(), index.column())
        if key not in self._roles:
            self._roles[key] = self._roles_of(index)
        return self._roles[key].get(role)

    def _roles_of(self, index: Index) -> dict[int, object]:
        built, row, cell = self.grid.built, self.grid.rows[index.row()], self.cell(index)
        mark = self._mark_of(row)
        note = mark_in_words(mark)
        if mark not in ("added", "removed"):
            mark = "changed" if self.grid.differs(cell) else ""
            old = replace(cell, value=value_at(built.base, cell.place)).shown if mark else ""
            note = _("In the base: {value}").format(value=old or "–") if mark else ""
        roles: dict[int, object] = {
            Role.DisplayRole: cell.shown,
            Role.EditRole: cell.typed,
            Role.TextAlignmentRole: _alignment(self.grid.fields[index.column()]).value,
            Role.ToolTipRole: tooltip(cell.shown * (len(cell.shown) > 14), row.hint, note) or None,
            Role.AccessibleDescriptionRole: note,
        }
        if isinstance(cell.shape, Switch):
            state = Qt.CheckState.Checked if cell.shown else Qt.CheckState.Unchecked
            roles |= {Role.DisplayRole: "", Role.CheckStateRole: state.value}
        return roles | mark_style(mark)

    def _mark_of(self, row: GridRow) -> Mark:
        mark = self.grid.built.mark(row.place)
        return mark if self.grid.home or not mark else "changed"

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            value = "true" if Qt.CheckState(value) == Qt.CheckState.Checked else "false"
        elif role != Role.EditRole or not index.isValid():
            return False
        row, column = self.grid.rows[index.row()], self.grid.fields[index.column()]
        what = (self.grid.name_of(row), column.title if column.path else "")
        label = _("Change {what}").format(what=": ".join(filter(None, what)))
        return self.type_in(label, [(index.row(), index.column(), str(value))])

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and 0 <= section < len(self.grid.fields):
            column = self.grid.fields[section]
            text, hint = heading_of(column), column.hint
            if role == Role.TextAlignmentRole:
                return _alignment(column).value
        elif orientation == Qt.Orientation.Vertical and 0 <= section < len(self.grid.rows):
            row = self.grid.rows[section]
            mark = self._mark_of(row)
            title = self.grid.name_of(row)[:30] if self.heads_with_names else row.title
            text, hint = f"{title} {SIGNS[mark]}".strip(), mark_in_words(mark)
        else:
            return None
        roles: dict[int, object] = {Role.DisplayRole: text, Role.ToolTipRole: tooltip(hint) or None}
        return roles.get(role)


def heading_of(column: GridField) -> str:
    """A column's heading, on two lines if its title begins with that of its group."""
    return column.title if column.label == column.title else f"{column.group}\n{column.label}"


def _alignment(column: GridField) -> Qt.AlignmentFlag:
    return CENTRE if column.is_numeric else LEFT


def _layout(grid: Grid) -> object:
    return [row.place for row in grid.rows], [column.path for column in grid.fields]
