"""The notes on the selected squad, and on the army."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop.widgets.basic import DocumentUndo, column, label, row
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
    def __init__(self, title: str, unselected: str) -> None:
        """The texts name the squad's field, and say what to do while none is selected."""
        super().__init__()
        self._unselected = unselected
        self.of_squad = NotesField(title)
        self.of_army = NotesField(_("Notes on the army"))
        self.of_army.setPlaceholderText(_("Plans and reminders. The opponent never gets them."))
        both = (
            column(label(n.accessibleName(), "muted"), n) for n in (self.of_squad, self.of_army)
        )
        self.setLayout(row(*both, margin=4))

    def show_notes(self, of_army: str, of_squad: str | None, *, read_only: bool = False) -> None:
        """`of_squad` is None while no squad is selected."""
        self.of_army.show_text(of_army)
        self.of_squad.show_text(of_squad or "")
        self.of_squad.setEnabled(of_squad is not None)
        hint = self._unselected if of_squad is None else self.of_army.placeholderText()
        self.of_squad.setPlaceholderText(hint)
        for field in (self.of_army, self.of_squad):
            if field.isReadOnly() != read_only:
                field.setReadOnly(read_only)
