"""The table of squads, edited in place."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from operator import is_not

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QScrollBar, QSpinBox, QStyleOptionViewItem, QWidget

from desktop.army.roster.roster_model import COUNT, FIRST_STAT, NAME, RosterModel
from desktop.widgets.basic import DocumentUndo, EmptyHint, named
from desktop.widgets.sections import RIGHT, Index, RoomyDelegate, SectionView
from rulesets.army.model.gear import fitting
from rulesets.army.model.roster import Squad
from rulesets.files.limits import MODELS
from rulesets.language import _, format_number

#: In letters.
_WIDEST_STAT, _NAME_LETTERS, _GEAR_LETTERS = 36, 24, 14
_ARROWS_WIDTH = 20
#: Measuring all of thousands would be slow.
_ROWS_MEASURED = 50
#: In pixels beside a name.
_NAME_INDENT, _MARK = 32, 22
_Select = QItemSelectionModel.SelectionFlag


def followed(positions: Sequence[int], old: Sequence[Squad], new: Sequence[Squad]) -> list[int]:
    """Where the selected squads stand after an edit. One that has gone drops out.

    Edits share the squads that they leave alone, which are therefore known by identity. One that
    was edited is known by its unit, among those that are new.
    """
    if not positions or (len(old) == len(new) and sum(map(is_not, old, new)) <= 1):
        return list(positions)
    places: dict[int, list[int]] = defaultdict(list)
    for at in reversed(range(len(new))):
        places[id(new[at])].append(at)
    moves = {at: same.pop() for at, squad in enumerate(old) if (same := places[id(squad)])}
    edited: dict[str, list[int]] = defaultdict(list)
    for at in sorted(set(range(len(new))) - set(moves.values()), reverse=True):
        edited[new[at].unit].append(at)
    for at, squad in enumerate(old):
        if at not in moves and (alike := edited[squad.unit]):
            moves[at] = alike.pop()
    return sorted(moves[at] for at in positions if at in moves)


class _CountBox(QSpinBox):
    """Keeps its number selected through the first click, since it may have opened by itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.lineEdit().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease:
            watched.removeEventFilter(self)
            if not (self.lineEdit().isModified() or self.lineEdit().hasSelectedText()):
                self.selectAll()
        return False


class _CountDelegate(RoomyDelegate):
    _first_count = 0

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = named(_CountBox(parent), _("Models"))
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
        """Puts the arrows beside the cell, where a double click cannot hit them."""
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
        self._stat_widths: list[int] = []
        #: Goes below the table. It scrolls the stats alone, so that names and points stay in sight.
        self.stats_bar = named(QScrollBar(Qt.Orientation.Horizontal, self), _("Values"))
        self.stats_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.stats_bar.valueChanged.connect(self._share_width)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.CopyAction)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.setItemDelegateForColumn(COUNT, counts := _CountDelegate(self))
        counts.closeEditor.connect(self.editing_ended)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.clicked.connect(self._edit_clicked_count)
        model.modelAboutToBeReset.connect(self._close_editor)
        model.modelReset.connect(self._size_columns)
        model.dataChanged.connect(self._follow_names)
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
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], _Select.NoUpdate)
        self.selectionModel().select(selection, _Select.ClearAndSelect)

    def edit_selected(self, column: int) -> None:
        for index in self._roster.indexes_of(self.selected[:1], column):
            self.setFocus()
            # Not the view's own setCurrentIndex, which deselects the row while Ctrl is down.
            self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect | _Select.Rows)
            self._open_editor(index)

    def _open_editor(self, index: QModelIndex) -> None:
        if self.indexWidget(index) is None:
            self.edit(index)

    def _close_editor(self) -> None:
        """Closes the open cell, which a reset would have write to a row that is gone."""
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, RoomyDelegate.EndEditHint.NoHint)

    def _edit_clicked_count(self, index: QModelIndex) -> None:
        is_count = index.column() == COUNT and self._roster.item_at(index) is not None
        if is_count and len(self.selected) == 1:
            self._open_editor(index)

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
        profiles = [
            fitting(ruleset.units[u].profile, ruleset) for u in list(ruleset.units)[:_ROWS_MEASURED]
        ]
        profiles += [dict(outfit.profile) for outfit in muster.outfits[:_ROWS_MEASURED]]
        for column in range(self._roster.columnCount()):
            self.showColumn(column)
        self.fit_column(COUNT, format_number(99_999))
        for column, key in enumerate(self._roster.stats, FIRST_STAT):
            stat = ruleset.stats[key]
            samples = {stat.format(profile.get(key))[:_WIDEST_STAT] for profile in profiles}
            self.fit_column(column, "10", *samples)
        self.fit_column(self._roster.gear_column + 1, format_number(99_999))
        stats = range(FIRST_STAT, self._roster.gear_column)
        self._stat_widths = [self.columnWidth(column) for column in stats]
        self._share_width()

    def _share_width(self) -> None:
        """Gives names and gear the width that the numbers leave, and enough to read."""
        if not self._roster.columns:
            return
        gear, letter = self._roster.gear_column, self.fontMetrics().averageCharWidth()
        least_name, least_gear = _NAME_LETTERS * letter, _GEAR_LETTERS * letter
        if not self._roster.has_gear:
            least_gear = 0
        room = self.viewport().width() - self.columnWidth(COUNT) - self.columnWidth(gear + 1)
        spare = room - self._show_stats_within(room - least_name - least_gear)
        wanted = max(spare * 3 // 5, self._longest_name()) if least_gear else spare
        name = max(min(wanted, spare - least_gear), least_name)
        self.setColumnWidth(NAME, name)
        self.setColumnWidth(gear, max(spare - name, least_gear))
        self.setColumnHidden(gear, not least_gear)

    def _longest_name(self) -> int:
        squads = range(min(len(self._roster.review.muster.outfits), _ROWS_MEASURED))
        cells, metrics = (self._roster.cell(at, NAME) for at in squads), self.fontMetrics()
        widths = (metrics.horizontalAdvance(c.text) + _MARK * (c.icon is not None) for c in cells)
        return _NAME_INDENT + max(widths, default=0)

    def _follow_names(self, changed: QModelIndex) -> None:
        if changed.column() == NAME:
            self._share_width()

    def _show_stats_within(self, room: int) -> int:
        """Shows the stats that fit, from the one that the bar points to. Gives their width."""
        widths, bar = self._stat_widths, self.stats_bar
        with QSignalBlocker(bar):
            bar.setMaximum(len(widths) - _how_many_fit(widths[::-1], room))
        count = _how_many_fit(widths[bar.value() :], room)
        shown = range(bar.value(), bar.value() + count)
        bar.setPageStep(count)
        bar.setVisible(bar.maximum() > 0)
        for at in range(len(widths)):
            self.setColumnHidden(FIRST_STAT + at, at not in shown)
        return sum(widths[at] for at in shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if abs(event.angleDelta().x()) > abs(event.angleDelta().y()):
            self.stats_bar.event(event)
        else:
            super().wheelEvent(event)


def _how_many_fit(widths: Sequence[int], room: int) -> int:
    """How many of the widths fit the room; at least one, if there is any."""
    return sum(total <= room for total in accumulate(widths)) or min(1, len(widths))
