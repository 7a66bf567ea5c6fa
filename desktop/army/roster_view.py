"""The table of squads, edited in place."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QSpinBox, QStyleOptionViewItem, QWidget

from desktop.army.roster_model import COUNT, FIRST_STAT, NAME, RosterModel
from desktop.shell.sections import RIGHT, Index, RoomyDelegate, SectionView
from desktop.shell.widgets import DocumentUndo, EmptyHint
from rulesets.army.gear import fitting
from rulesets.files.limits import MODELS
from rulesets.language import _, format_number

_WIDEST_STAT = 24
_ARROWS_WIDTH = 20


class _CountDelegate(RoomyDelegate):
    _first_count = 0

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QSpinBox(parent)
        editor.setAccessibleName(_("Models"))
        editor.setRange(0, MODELS.most)
        editor.setAlignment(RIGHT)
        editor.setValue(index.data(Qt.ItemDataRole.EditRole))
        editor.valueChanged.connect(lambda: self.commitData.emit(editor))
        self._first_count = editor.value()
        DocumentUndo(editor)
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        """The arrows stand beside the cell, where a double click's second half cannot hit them."""
        super().updateEditorGeometry(editor, option, index)
        editor.resize(editor.width() + _ARROWS_WIDTH, editor.height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.KeyPress and isinstance(watched, QSpinBox):
            watched.setValue(self._first_count)  # each keystroke has reached the roster already
        return super().eventFilter(watched, event)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Each keystroke comes back from the model, and must not move the cursor.
        count = index.data(Qt.ItemDataRole.EditRole)
        if isinstance(editor, QSpinBox) and editor.value() != count:
            editor.setValue(count)


class RosterView(SectionView):
    editing_ended = Signal()

    def __init__(self, model: RosterModel) -> None:
        super().__init__(model, _("Squads"))
        self._roster = model
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.CopyAction)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.setItemDelegateForColumn(COUNT, counts := _CountDelegate(self))
        counts.closeEditor.connect(self.editing_ended)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.clicked.connect(self._edit_clicked_count)
        model.modelReset.connect(self._size_columns)
        EmptyHint(self, _("Double-click a unit in the catalogue, or drag it here."))

    @property
    def selected(self) -> list[int]:
        """The positions of the selected squads, in the roster's order."""
        indexes = (
            self._roster.index(row, 0, span.parent())
            for span in self.selectionModel().selection().toList()
            for row in range(span.top(), span.bottom() + 1)
        )
        return sorted({at for at in map(self._roster.item_at, indexes) if at is not None})

    def select(self, positions: Sequence[int]) -> None:
        indexes = self._roster.indexes_of(positions)
        last = len(self._roster.columns) - 1
        selection = QItemSelection()
        first = 0
        for at, index in enumerate(indexes):  # one range for each run of neighbouring rows
            if indexes[at + 1 : at + 2] != [index.siblingAtRow(index.row() + 1)]:
                selection.select(indexes[first], index.siblingAtColumn(last))
                first = at + 1
        flags = QItemSelectionModel.SelectionFlag
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)

    def edit_selected(self, column: int) -> None:
        for index in self._roster.indexes_of(self.selected[:1], column):
            self.setFocus()
            self.setCurrentIndex(index)
            self.edit(index)

    def _edit_clicked_count(self, index: QModelIndex) -> None:
        is_count = index.column() == COUNT and self._roster.item_at(index) is not None
        if is_count and len(self.selected) == 1 and self.state() != self.State.EditingState:
            self.edit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.state() == self.State.EditingState or not (is_enter or event.text().isdecimal()):
            super().keyPressEvent(event)
            return
        self.edit_selected(COUNT)
        if not is_enter and isinstance(editor := self.focusWidget(), QSpinBox):
            editor.keyPressEvent(event)

    def _size_columns(self) -> None:
        muster = self._roster.review.muster
        ruleset = muster.ruleset
        profiles = [fitting(ruleset.units[u].profile, ruleset) for u in list(ruleset.units)[:50]]
        profiles += [dict(outfit.profile) for outfit in muster.outfits[:50]]
        self.fit_column(COUNT, format_number(99_999) + "  ")
        for column, key in enumerate(self._roster.stats, FIRST_STAT):
            stat = ruleset.stats[key]
            samples = {stat.format(profile.get(key))[:_WIDEST_STAT] for profile in profiles}
            self.fit_column(column, "10", *samples)
        self.fit_column(self._roster.gear_column + 1, format_number(99_999))
        self._share_width()

    def _share_width(self) -> None:
        """Names and gear get what the numbers leave, but never too little to read."""
        if not self._roster.columns:
            return
        gear = self._roster.gear_column
        fixed = self.header().length() - self.columnWidth(NAME) - self.columnWidth(gear)
        spare, letter = self.viewport().width() - fixed, self.fontMetrics().averageCharWidth()
        # A table that scrolls anyway gains nothing by short names.
        least = (22 if spare >= 32 * letter else 34) * letter
        self.setColumnWidth(NAME, max(spare * 3 // 5, least))
        self.setColumnWidth(gear, max(spare - self.columnWidth(NAME), 10 * letter))

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        """Up and down only: selecting a squad by its last column must not hide its name."""
        sideways = self.horizontalScrollBar().value()
        super().scrollTo(index, hint)
        if index.column() > COUNT:
            self.horizontalScrollBar().setValue(sideways)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()
