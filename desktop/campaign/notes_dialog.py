"""The campaign's name, and the game master's notes on it."""

from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import column
from desktop.widgets.forms import FormLayout
from rulesets.campaign.campaign import Campaign
from rulesets.language import _


class NotesDialog(QDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Name and Notes"))
        self._name, self._notes = QLineEdit(campaign.name), QPlainTextEdit()
        self._notes.setPlainText(campaign.notes)
        self._notes.setPlaceholderText(_("Plots and reminders. No player sees them."))
        self._notes.setTabChangesFocus(True)
        form = FormLayout()
        form.add(_("Name"), self._name)
        form.add(_("Game master's notes"), self._notes, wide=True)
        self.setLayout(column(form, dialogs.buttons(self, _("Apply")), margin=12))
        self.resize(560, 380)

    def typed_into(self, campaign: Campaign) -> Campaign:
        return campaign.but(name=self._name.text(), notes=self._notes.toPlainText())
