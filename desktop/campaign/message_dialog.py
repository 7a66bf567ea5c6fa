"""One player's message, to read, mend or type."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import button, column, label, named
from rulesets.language import _


class MessageDialog(QDialog):
    def __init__(self, parent: QWidget, text: str, remarks: str, *, is_sent: bool) -> None:
        """Shows a message. If none `is_sent`, the `remarks` are an example of one."""
        super().__init__(parent)
        self.setWindowTitle(_("A Player's Message"))
        self.is_withdrawn = False
        self._text = named(QPlainTextEdit(text), _("Message"))
        self._text.moveCursor(self._text.textCursor().MoveOperation.End)
        caption = _("To tell the sender") if is_sent else _("An example")
        notes = named(QPlainTextEdit(remarks), caption)
        notes.setReadOnly(True)
        for field in (self._text, notes):
            field.setTabChangesFocus(True)
        buttons = dialogs.buttons(self, _("Take It In"))
        if is_sent:
            withdraw = button(_("Take It Out"), self._withdraw)
            buttons.addButton(withdraw, QDialogButtonBox.ButtonRole.ResetRole)
        advice = label(_("Each line after the first is one order."), "muted")
        self.setLayout(
            column(advice, self._text, label(caption), notes, buttons, margin=12, grow=1)
        )
        notes.setMaximumHeight(notes.fontMetrics().lineSpacing() * 8)
        self.resize(600, 460)

    @property
    def text(self) -> str:
        return self._text.toPlainText()

    def _withdraw(self) -> None:
        self.is_withdrawn = True
        self.accept()
