"""The view of a side's squads. Names wrap and type shrinks, so that every value stays in sight."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QFont, QFontInfo, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from desktop.battle.sides.side_model import NAME, SideModel
from desktop.widgets.tables import CompactTable

#: Pixels that a heading and a cell leave free beside their text.
_HEADING_PADDING, _CELL_PADDING = 11, 7
#: The width of a picture that stands in for a heading.
_ICON = 14
#: The names get room for their longest word, unless it is longer than this.
_LONGEST_WORD = "n" * 16
#: A name wraps into so many lines at most.
_MOST_LINES = 3
#: Type shrinks to no less than this share of its usual size, and no fewer pixels than these.
_SMALLEST_SHARE, _SMALLEST_PIXELS = 2 / 3, 10


class SideTable(CompactTable):
    def __init__(self, name: str) -> None:
        self.squads = SideModel()
        #: The width for which the font was chosen.
        self._chosen_for = 0
        #: By the font and the topmost row, since Qt measures only the rows near that one.
        self._measured: dict[tuple[str, int], dict[int, int]] = {}
        super().__init__(self.squads, name)
        self.setWordWrap(True)
        for changed in (self.squads.modelAboutToBeReset, self.squads.modelReset):
            changed.connect(self._forget_widths)

    def _forget_widths(self) -> None:
        self._measured.clear()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keeps the selection while the beginning or end of a fight changes the columns."""
        selected, rows = self.selected, self.squads.rowCount()
        yield
        self._forget_widths()
        if rows == self.squads.rowCount() and selected != self.selected:
            self.select(selected)
        self._choose_font()
        self._fit()

    def select(self, rows: list[int]) -> None:
        """Selects the rows, with the cursor on the first one's number of models."""
        flags = QItemSelectionModel.SelectionFlag
        self.setCurrentIndex(self.squads.index(rows[0], NAME + 1))
        for at in rows:
            self.selectionModel().select(self.squads.index(at, NAME), flags.Select | flags.Rows)

    def rename(self) -> None:
        self.setCurrentIndex(self.squads.index(self.selected[0], NAME))
        self.edit(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self.selected and self.state() != self.State.EditingState:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._chosen_for:
            self._choose_font()
        self._fit()

    @property
    def _has_sheets(self) -> bool:
        """Whether fighters have sheets, which are too wide for a side and get a dialog."""
        return bool(self.squads.force and self.squads.force.ruleset.own_profiles)

    def _choose_font(self) -> None:
        """Takes the largest type in which all values fit. If none does, the usual one scrolls."""
        self._chosen_for = self.width()
        # Room for the scroll bar is always left, or it and the type would keep changing each other.
        room = self.width() - 2 * self.frameWidth() - self.verticalScrollBar().sizeHint().width()
        for font in () if self._has_sheets else _usual_and_smaller_fonts():
            self._use_font(font)
            if self._narrowest_names() + _CELL_PADDING + sum(self._widths().values()) <= room:
                return
        self._use_font(QApplication.font())

    def _use_font(self, font: QFont) -> None:
        if font != self.font():
            # Under a style sheet, none of them inherits it.
            for part in (self, self.horizontalHeader(), self.horizontalHeader().viewport()):
                part.setFont(font)

    def _widths(self) -> dict[int, int]:
        """What each column of values needs."""
        key = self.font().key(), self.rowAt(0)
        if key not in self._measured:
            self._measured[key] = self._measure()
        return self._measured[key]

    def _measure(self) -> dict[int, int]:
        metrics, widths = self.fontMetrics(), {}
        for at in range(NAME + 1, self.squads.columnCount()):
            title = self.squads.headerData(at, Qt.Orientation.Horizontal)
            heading = (metrics.horizontalAdvance(title) if title else _ICON) + _HEADING_PADDING
            narrowest = self.horizontalHeader().minimumSectionSize()
            widths[at] = max(heading, self.sizeHintForColumn(at), narrowest)
        return widths

    def _narrowest_names(self) -> int:
        width_of = self.fontMetrics().horizontalAdvance
        words = {word for name in self.squads.names for word in name.split()}
        word = min(max(map(width_of, words), default=0), width_of(_LONGEST_WORD))
        title = self.squads.headerData(NAME, Qt.Orientation.Horizontal) or ""
        return max(word, width_of(title) + _HEADING_PADDING - _CELL_PADDING)

    def _fit(self) -> None:
        values = range(NAME + 1, self.squads.columnCount())
        for at in values:
            self.showColumn(at)
        for at, width in self._widths().items():
            self.setColumnWidth(at, width)
        least = self._narrowest_names()
        spare = self.viewport().width() - _CELL_PADDING - sum(map(self.columnWidth, values))
        for at in reversed(values[1:]) if self._has_sheets else ():
            if spare < least and at in self.squads.numeric:
                spare += self.columnWidth(at)
                self.hideColumn(at)
        room = max(spare, least)
        self.setColumnWidth(NAME, room + _CELL_PADDING)
        metrics, usual = self.fontMetrics(), self.verticalHeader().defaultSectionSize()

        @cache
        def lines_of(name: str) -> int:
            box = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, name)
            return min(round(box.height() / metrics.lineSpacing()), _MOST_LINES)

        for at, name in enumerate(self.squads.names):
            lines = max(self.squads.lines_of_lists(at), lines_of(name))
            self.setRowHeight(at, usual + (lines - 1) * metrics.lineSpacing())
        self.updateGeometries()  # or the scroll bar keeps the range of the old columns for a while


def _usual_and_smaller_fonts() -> Iterator[QFont]:
    usual = QApplication.font()
    yield usual
    size = QFontInfo(usual).pixelSize()
    smallest = max(_SMALLEST_PIXELS, round(size * _SMALLEST_SHARE))
    for pixels in reversed(range(smallest, size)):
        smaller = QFont(usual)
        smaller.setPixelSize(pixels)
        yield smaller
