"""The keys of a list with a search field above it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.widgets.sections import SectionView
from rulesets.searching import plain_letters

Key = Qt.Key


class SearchKeys(QObject):
    """Typing marks the best match and the arrows move on, while the focus stays in the field.

    Make it after connecting what filters the list.
    """

    #: By Enter.
    chosen = Signal()
    #: By Escape.
    left = Signal()

    def __init__(self, field: QLineEdit, view: SectionView) -> None:
        super().__init__(view)
        self._field, self._view = field, view
        field.textChanged.connect(self._mark_best)
        field.installEventFilter(self)
        view.installEventFilter(self)

    def begin(self) -> None:
        self._field.setFocus()
        self._field.selectAll()

    def begin_in(self, pane: QWidget) -> None:
        """Begins a search once the pane that holds the field is in sight."""
        pane.show()
        pane.raise_()
        self.begin()

    def _mark_best(self, text: str) -> None:
        """Marks the best match: `sword` means the Sword, and not the Short sword."""
        model, typed = self._view.model(), plain_letters(text)

        def remoteness(entry: QModelIndex) -> tuple[bool, ...]:
            name = plain_letters(entry.data())
            return name != typed, not name.startswith(typed), f" {typed}" not in name

        if typed and model.rowCount():
            headings = (model.index(row, 0) for row in range(model.rowCount()))
            entries = (model.index(r, 0, h) for h in headings for r in range(model.rowCount(h)))
            self._view.setCurrentIndex(min(entries, key=remoteness))

    def _step(self, beside: Callable[[QModelIndex], QModelIndex]) -> None:
        """Moves to the next entry, past any heading."""
        marked = self._view.currentIndex()
        index = beside(marked) if marked.isValid() else self._view.model().index(0, 0)
        while index.isValid() and not index.parent().isValid():
            index = beside(index)
        if index.isValid():
            self._view.setCurrentIndex(index)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            self.chosen.emit()
        elif event.key() == Key.Key_Escape:
            was_searching = bool(self._field.text())
            self._field.clear()
            self.left.emit()
            return was_searching  # or else it may close a dialog
        elif watched is self._field and event.key() in (Key.Key_Down, Key.Key_Up):
            self._step(
                self._view.indexBelow if event.key() == Key.Key_Down else self._view.indexAbove
            )
        else:
            return False
        return True
