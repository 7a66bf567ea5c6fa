"""A table of a ruleset on the screen: editing, copying and pasting as in a spreadsheet."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QMimeData, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from desktop.homebrew.grids.cell_editors import make_editor, show_in, text_in
from desktop.homebrew.grids.grid_model import GridModel, heading_of
from desktop.widgets.sections import Index
from desktop.widgets.tables import selected_spans
from rulesets.army.model.ruleset_tree import Place
from rulesets.files.cells import write_cells
from rulesets.language import _

#: Marks the clipboard's text as cells from one of these tables.
OWN_CELLS = "application/x-heerbann-cells"
_MEASURED_ROWS = 60
_WIDEST = 190
_STYLE = """
QTableView { gridline-color: palette(mid); }
QHeaderView, QTableCornerButton::section { background: palette(base); border: none; }
"""


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: GridModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = make_editor(self._model.cell(index).shape, parent)
        editor.setAccessibleName(self._model.grid.fields[index.column()].title)
        if isinstance(editor, QComboBox):
            editor.activated.connect(self._commit_choice)
        return editor

    def _commit_choice(self) -> None:
        editor = self.sender()
        if isinstance(editor, QComboBox):
            self.commitData.emit(editor)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        cell = self._model.cell(index)
        show_in(editor, cell.shape, cell.typed)
        if isinstance(editor, QLineEdit) and cell.shape.is_number:
            editor.setPlaceholderText("")  # its column is too narrow for an example

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        """Widens the editor of a narrow column of texts, to leave room for typing."""
        super().updateEditorGeometry(editor, option, index)
        is_text = not self._model.grid.fields[index.column()].is_numeric
        if is_text and isinstance(editor, QLineEdit) and (view := editor.parentWidget()):
            room = min(_WIDEST, view.width() - editor.x())
            editor.resize(max(editor.width(), room), editor.height())

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if text_in(editor) != self._model.cell(index).typed:
            model.setData(index, text_in(editor))


class GridView(QTableView):
    def __init__(self, model: GridModel) -> None:
        super().__init__()
        self._model = model
        self.setModel(model)
        self.setItemDelegate(_Delegate(model, self))
        self.setWordWrap(False)
        self.setStyleSheet(_STYLE)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setEditTriggers(self.editTriggers() | QAbstractItemView.EditTrigger.SelectedClicked)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setMinimumSectionSize(30)
        self.horizontalHeader().setHighlightSections(False)
        rows = self.verticalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 8)
        rows.setMinimumWidth(22)
        self._columns: object = None
        self._widths: dict[int, int] = {}
        self._left_at = (-1, -1, 0)
        self.horizontalScrollBar().valueChanged.connect(self._keep_names_in_sight)
        model.modelAboutToBeReset.connect(self._note_position)
        model.modelReset.connect(self._return_to_position)

    def _keep_names_in_sight(self, scrolled: int) -> None:
        model, are_hidden = self._model, scrolled > self.columnWidth(0) // 4
        if are_hidden != model.heads_with_names and model.grid.rows:
            model.heads_with_names = are_hidden
            model.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(model.grid.rows) - 1)
            self.updateGeometries()

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        super().scrollTo(index, hint)
        super().scrollTo(index, hint)  # the names that then appear take some of the room

    def _note_position(self) -> None:
        current = self.currentIndex()
        self._left_at = (current.row(), current.column(), self.verticalScrollBar().value())

    def _return_to_position(self) -> None:
        grid, (row, column, scrolled) = self._model.grid, self._left_at
        self.setAccessibleName(grid.title)
        columns = (grid.home, [field.path for field in grid.fields])
        self._fit_columns(may_shrink=columns != self._columns)
        if columns == self._columns and row >= 0:
            self.setCurrentIndex(self._model.index(min(row, len(grid.rows) - 1), column))
            self.verticalScrollBar().setValue(scrolled)
        self._columns = columns

    def _fit_columns(self, *, may_shrink: bool) -> None:
        """Fits the columns to their cells, but holds them still while a search thins the rows."""
        grid, measure = self._model.grid, self.fontMetrics().horizontalAdvance
        rows = grid.rows[:_MEASURED_ROWS]
        for at, field in enumerate(grid.fields):
            widest = max((measure(grid.cell(row, field).shown[:60]) for row in rows), default=0)
            least = 110 if field.path == ("name",) else 0
            heading = max(map(measure, heading_of(field).split("\n")))
            width = max(min(widest, _WIDEST), heading, least) + 18
            self._widths[at] = width if may_shrink else max(width, self._widths[at])
            self.setColumnWidth(at, self._widths[at])
        ends_in_text = any(not field.is_numeric for field in grid.fields[-1:])
        self.horizontalHeader().setStretchLastSection(ends_in_text)
        self.horizontalHeader().setVisible(any(field.path for field in grid.fields))

    def chosen(self) -> list[QModelIndex]:
        return sorted(self.selectedIndexes(), key=lambda index: (index.row(), index.column()))

    def chosen_rows(self) -> list[int]:
        return sorted({at for rows, _columns in selected_spans(self) for at in rows})

    def chosen_columns(self) -> list[int]:
        return sorted({at for _rows, columns in selected_spans(self) for at in columns})

    def reveal(self, place: Place) -> bool:
        """Go to the cell or the row that holds `place`."""
        grid = self._model.grid
        for at, row in enumerate(grid.rows):
            if place[: len(row.place)] == row.place:
                rest = place[len(row.place) :]
                paths = [field.path for field in grid.fields]
                near = (n for n, path in enumerate(paths) if path[: len(rest)] == rest[: len(path)])
                column = paths.index(rest) if rest in paths else next(near, 0)
                self.setCurrentIndex(self._model.index(at, column))
                self.scrollTo(self.currentIndex())
                self.setFocus()
                return True
        return False

    def copy(self) -> None:
        rows: dict[int, list[str]] = {}
        for index in self.chosen():
            rows.setdefault(index.row(), []).append(self._model.cell(index).typed)
        data = QMimeData()
        data.setText(write_cells(rows.values()))
        data.setData(OWN_CELLS, b"1")
        QApplication.clipboard().setMimeData(data)

    def paste(self, block: list[list[str]]) -> str:
        """Pastes one value into the selection, or a block at its corner. Gives why it cannot."""
        chosen = self.chosen()
        if not (chosen and block):
            return _("Copy some cells, and select where they should go.")
        top, left = chosen[0].row(), chosen[0].column()
        if len(block) == len(block[0]) == 1:
            texts = [(index.row(), index.column(), block[0][0]) for index in chosen]
        else:
            texts = [
                (top + r, left + c, x) for r, row in enumerate(block) for c, x in enumerate(row)
            ]
        if not all(self._model.hasIndex(row, column) for row, column, _text in texts):
            return _("The copied cells do not fit into the table here.")
        self._model.type_in(_("Paste"), texts)
        return ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        is_editing = self.state() == QAbstractItemView.State.EditingState
        if is_enter and not is_editing and self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._model.show(self._model.grid)
