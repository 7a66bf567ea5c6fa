"""The preview before units are taken from a spreadsheet."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QDialog, QTableView, QWidget

from desktop.shell.jobs import LiveTask
from desktop.widgets import dialogs
from desktop.widgets.basic import column, label, named, show_text, tooltip
from desktop.widgets.sections import Index, Role
from desktop.widgets.tables import TextTable
from desktop.widgets.theme import colours
from rulesets.homebrew import unit_import
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.unit_import import Spreadsheet, UnitImport, Verdict, import_grid
from rulesets.language import _, format_number


def _in_words(verdict: Verdict) -> str:
    words = {
        "new": _("New"),
        "changed": _("Changed"),
        "same": _("Unchanged"),
        "title": _("Not a unit"),
    }
    return words.get(verdict.effect) or _("Left out. {cause}").format(cause=verdict.cause)


class PreviewModel(TextTable):
    """An import's table, with each column's meaning on top and the verdicts on the left."""

    def __init__(self, sheet: Spreadsheet, parent: QObject) -> None:
        super().__init__(parent)
        self._numbers = ["", *(str(line.number) for line in sheet.lines)]
        self._verdicts: Sequence[Verdict] = ()
        self.headings = [_("Result"), *sheet.headings]
        self.rows = [(), *(line.cells for line in sheet.lines)]

    def show(self, verdicts: Sequence[Verdict]) -> None:
        self._verdicts = verdicts
        self.dataChanged.emit(
            self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1)
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if index.row() < 1:
            is_caption = index.isValid() and not index.column() and role == Role.DisplayRole
            return _("This column is:") if is_caption else None
        verdict = self._verdicts[index.row() - 1] if self._verdicts else None
        said = _in_words(verdict) if verdict else ""
        text = self.rows[index.row()][index.column() - 1] if index.column() else said
        if role == Role.ForegroundRole and verdict and verdict.effect not in ("new", "changed"):
            return QColor(colours().bad if verdict.cause else colours().muted)
        roles: dict[int, object] = {Role.DisplayRole: text, Role.ToolTipRole: tooltip(text)}
        return roles.get(role)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        titles = self.headings if orientation == Qt.Orientation.Horizontal else self._numbers
        return titles[section] if role == Role.DisplayRole and 0 <= section < len(titles) else None


class UnitImportDialog(QDialog):
    def __init__(self, parent: QWidget, built: BuiltRuleset, sheet: Spreadsheet) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Import Units"))
        self._built, self._sheet = built, sheet
        self.outcome: UnitImport | None = None
        self._meanings = {unit_import.SKIPPED: _("Skipped")}
        self._meanings |= {field.path: field.title for field in import_grid(built).fields}
        self._meanings |= {unit_import.ID: _("Id"), unit_import.NEW_VALUE: _("New value")}
        self.model = PreviewModel(sheet, self)
        self.view = named(QTableView(), _("Preview"))
        self.view.setModel(self.model)
        self.view.setWordWrap(False)
        self.view.setTabKeyNavigation(False)
        self.view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self._boxes = [self._box(at) for at in range(len(sheet.headings))]
        self.summary = label(wrap=True)
        self._buttons = dialogs.buttons(self, _("Import"))
        about = _("A row changes the unit of that name, or adds one. Empty cells change nothing.")
        self.setLayout(
            column(
                label(about, "muted", wrap=True), self.view, self.summary, self._buttons, margin=12
            )
        )
        self.resize(parent.window().width() * 5 // 6, parent.window().height() * 3 // 4)
        self._task = LiveTask(self, self._show, self._refuse)
        self._follow()

    def _box(self, at: int) -> QComboBox:
        box = QComboBox()
        heading = self._sheet.headings[at] or str(at + 1)
        box.setAccessibleName(_("Meaning of the column {heading}").format(heading=heading))
        box.addItems(list(self._meanings.values()))
        box.setCurrentIndex(list(self._meanings).index(self._sheet.guess[at]))
        box.view().setMinimumWidth(box.sizeHint().width())
        box.currentIndexChanged.connect(self._follow)
        self.view.setIndexWidget(self.model.index(0, at + 1), box)
        texts = (heading, box.currentText(), *(line.cells[at] for line in self._sheet.lines[:50]))
        widest = max(self.fontMetrics().horizontalAdvance(text[:25]) for text in texts)
        self.view.setColumnWidth(at + 1, widest + 40)
        return box

    def _follow(self) -> None:
        paths = list(self._meanings)
        chosen = [paths[box.currentIndex()] for box in self._boxes]
        self._buttons.ok.setEnabled(False)
        self._task.start(
            lambda progress: unit_import.import_units(self._built, self._sheet, chosen)
        )

    def _show(self, outcome: UnitImport) -> None:
        self.outcome = outcome
        self.model.show(outcome.verdicts)
        counts = Counter[str](verdict.effect for verdict in outcome.verdicts)
        message = _("New: {new}. Changed: {changed}. Unchanged: {same}. Left out: {faulty}.")
        numbers = {key: format_number(counts[key]) for key in ("new", "changed", "same", "faulty")}
        show_text(self.summary, message.format_map(numbers), "bad" if counts["faulty"] else "")
        causes = [_in_words(verdict) for verdict in outcome.verdicts if verdict.cause][:20]
        widest = max(map(self.fontMetrics().horizontalAdvance, causes), default=110)
        self.view.setColumnWidth(0, min(widest + 20, self.width() // 2))
        self._buttons.ok.setEnabled(bool(outcome.places))

    def _refuse(self, cause: str) -> None:
        self.model.show(())
        show_text(self.summary, cause, "bad")
