"""The notes on the selected squad, and on the army."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop.widgets.basic import DocumentUndo, column, label, row
from rulesets.army.model.roster import Roster, Squad
from rulesets.language import _


class NotesField(QPlainTextEdit):
    typed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)  # the document's own steps undo typing
        DocumentUndo(self)
        self.textChanged.connect(self._report)

    def _report(self) -> None:
        self.typed.emit(self.toPlainText())

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)


class NotesPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.of_squad = NotesField(_("Notes on the squad"))
        self.of_army = NotesField(_("Notes on the army"))
        self.of_army.setPlaceholderText(_("Plans and reminders. The opponent never gets them."))
        both = (
            column(label(n.accessibleName(), "muted"), n) for n in (self.of_squad, self.of_army)
        )
        self.setLayout(row(*both, margin=4))

    def follow(self, roster: Roster, squad: Squad | None) -> None:
        self.of_army.show_text(roster.notes)
        self.of_squad.show_text(squad.notes if squad else "")
        self.of_squad.setEnabled(squad is not None)
        hint = self.of_army.placeholderText() if squad else _("Select a squad to write about it.")
        self.of_squad.setPlaceholderText(hint)
