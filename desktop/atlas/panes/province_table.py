"""The table of provinces. It shares its selection with the canvas, and works like a spreadsheet."""

from itertools import groupby

from PySide6.QtCore import QAbstractItemModel, QEvent, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from desktop.atlas.editing.choices import offer_fact
from desktop.atlas.editing.state import EditorState
from desktop.atlas.panes.province_model import ProvinceModel
from desktop.widgets.basic import EmptyHint
from desktop.widgets.forms import Choice
from desktop.widgets.sections import Index
from desktop.widgets.tables import selected_spans
from rulesets.atlas.importing.province_table import placed
from rulesets.files.cells import write_cells
from rulesets.language import _, format_list
from rulesets.problems import Refusal

Select = QItemSelectionModel.SelectionFlag
_UP = Qt.SortOrder.AscendingOrder


class _Cells(QStyledItemDelegate):
    def __init__(self, editing: EditorState, table: "ProvinceTablePane") -> None:
        super().__init__(table)
        self._editing, self._table = editing, table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        rows, map = self._table.rows, self._editing.map
        fact = rows.facts[index.column()]
        if fact.choices(map) is None:
            return super().createEditor(parent, option, index)
        choice, value = Choice(fact.title), fact.value(map.provinces[rows.ids[index.row()]])
        choice.setParent(parent)
        offer_fact(choice, map, fact, value)
        choice.show_value(value)
        choice.activated.connect(lambda: self.commitData.emit(choice))
        return choice

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not isinstance(editor, QComboBox):
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, Choice):
            rows = self._table.rows
            fact, values = rows.facts[index.column()], {rows.ids[index.row()]: editor.value}
            step = _("Change: {fact}").format(fact=fact.title)
            self._editing.edit(step, lambda map: fact.put(map, values))
        else:
            super().setModelData(editor, model, index)


class ProvinceTablePane(QTableView):
    def __init__(self, editing: EditorState) -> None:
        super().__init__()
        self._editing = editing
        self._syncing = False
        editing.changed.connect(self._stop_listening)
        self.rows = ProvinceModel(editing, self)
        editing.changed.connect(self._listen)
        self.setModel(self.rows)
        self.setItemDelegate(_Cells(editing, self))
        self.setAccessibleName(_("Table of provinces"))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setMinimumHeight(50)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        # Else each heading asks whether every cell below it is selected.
        header.setHighlightSections(False)
        header.setSelectionModel(QItemSelectionModel(self.rows, self))
        header.setSortIndicator(-1, _UP)
        self.setSortingEnabled(True)
        EmptyHint(self, _("No provinces yet. Press D and draw one, or generate a map."))
        self.selectionModel().selectionChanged.connect(self._tell_selection)
        self.rows.modelReset.connect(self._show_selection)
        editing.selection.changed.connect(self._follow_selection)
        self._facts: object = None
        self.rows.modelReset.connect(self._size_columns)
        self._size_columns()

    def _stop_listening(self) -> None:
        """Ignores the table's own selection, which moves as rows come and go."""
        self._syncing = True

    def _listen(self) -> None:
        self._syncing = False

    def _size_columns(self) -> None:
        if self._facts is self.rows.facts:
            return
        self._facts = self.rows.facts
        metrics = self.fontMetrics()
        for column, fact in enumerate(self.rows.facts):
            letters = 4 if fact.is_number else 7 if fact.key == "kind" else 16
            width = max(
                metrics.averageCharWidth() * letters, metrics.horizontalAdvance(fact.title) + 24
            )
            if fact.key == "owner":
                names = [owner.name[:24] for owner in self._editing.map.owners.values()]
                width = max([width, *(metrics.horizontalAdvance(name) + 36 for name in names)])
            self.setColumnWidth(column, width)

    def _tell_selection(self) -> None:
        if not self._syncing:
            self._syncing = True
            ids = [self.rows.ids[row] for rows, _columns in selected_spans(self) for row in rows]
            self._editing.selection.choose(ids)
            self._editing.canvas.reveal(ids)
            self._syncing = False

    def _follow_selection(self) -> None:
        if not self._syncing:
            self._show_selection()

    def _show_selection(self) -> None:
        was_syncing, self._syncing = self._syncing, True
        chosen, ids = set(self._editing.selection.provinces), self.rows.ids
        if len(chosen) < 20:
            rows = sorted(ids.index(id) for id in chosen if id in ids)
        else:
            rows = [row for row, id in enumerate(ids) if id in chosen]
        selection, last = QItemSelection(), self.rows.columnCount() - 1
        for _offset, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            run = [row for _place, row in pairs]
            selection.select(self.rows.index(run[0], 0), self.rows.index(run[-1], last))
        if rows:
            self.selectionModel().setCurrentIndex(self.rows.index(rows[0], 0), Select.NoUpdate)
        self.selectionModel().select(selection, Select.ClearAndSelect)
        self._syncing = was_syncing

    def _cells(self) -> tuple[list[int], list[int]]:
        spans = list(selected_spans(self))
        rows = sorted({row for rows, _columns in spans for row in rows})
        return rows, sorted({column for _rows, columns in spans for column in columns})

    @property
    def has_part_selected(self) -> bool:
        """Whether cells are selected, as opposed to whole provinces."""
        return any(len(columns) < len(self.rows.facts) for _rows, columns in selected_spans(self))

    def sort_by_current_column(self) -> None:
        header, column = self.horizontalHeader(), max(self.currentIndex().column(), 0)
        is_sorted = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (column, _UP)
        self.sortByColumn(column, Qt.SortOrder.DescendingOrder if is_sorted else _UP)
        if self.rows.ids:
            first = self.rows.index(max(self.currentIndex().row(), 0), column)
            self.selectionModel().setCurrentIndex(first, Select.NoUpdate)

    def copy(self) -> None:
        rows, columns = self._cells()
        cells = ([self.rows.text(row, column) for column in columns] for row in rows)
        QApplication.clipboard().setText(write_cells(cells))

    def clear_cells(self) -> None:
        cells = {
            (r, c): "" for rows, columns in selected_spans(self) for r in rows for c in columns
        }
        self.rows.put(_("Clear cells"), cells)

    def paste(self) -> None:
        rows, columns = self._cells() if self.hasFocus() else ([], [])
        try:
            texts, unused = placed(QApplication.clipboard().text(), self.rows, rows, columns)
        except Refusal as refusal:
            self._editing.host.notify(str(refusal))
            return
        if self.rows.put(_("Paste"), texts) and unused:
            message = _("Columns that were not used: {names}.")
            self._editing.host.notify(message.format(names=format_list(unused)))

    def event(self, event: QEvent) -> bool:
        """Lets a letter begin an entry here, and not be a tool's shortcut."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            is_letter = is_plain and event.text().isalnum()
            if is_letter or event.key() == Qt.Key.Key_F2:
                event.accept()
                return True
        return super().event(event)
