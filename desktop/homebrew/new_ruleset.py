"""The questions before a new ruleset, and before one gets another base."""

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QRadioButton

from desktop.shell.ruleset_chooser import RulesetChooser
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import column, label, named
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.games.library import builtin_ids
from rulesets.homebrew.draft import RulesetDraft
from rulesets.homebrew.revisions import new_id
from rulesets.language import _


class NewRulesetDialog(QDialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self.setWindowTitle(_("New Ruleset"))
        self._name = named(QLineEdit(), _("Name"))
        self._name.setPlaceholderText(_("House Rules"))
        self._variant = QRadioButton(_("A variant of"))
        self._variant.setChecked(True)
        self._base = RulesetChooser(host, lambda _ruleset: True)
        self._variant.toggled.connect(self._base.setEnabled)
        form = QFormLayout()
        form.addRow(_("Name"), self._name)
        form.addRow(self._variant, self._base)
        form.addRow("", label(_("It holds only what you change."), "muted", wrap=True))
        form.addRow(QRadioButton(_("A game of my own")))
        about = _("With its own values, units and limits. It has army lists, but no battles.")
        form.addRow("", label(about, "muted", wrap=True))
        self.setLayout(column(form, None, dialogs.buttons(self, _("Create")), margin=14))
        self.setMinimumWidth(460)

    def draft(self) -> RulesetDraft:
        name = self._name.text().strip() or self._name.placeholderText()
        tree = {"id": new_id(name, builtin_ids()), "name": name, "limits": []}
        return RulesetDraft(tree, self._base.choice if self._variant.isChecked() else None)


def ask_for_base(host: Host) -> RulesetChoice | None:
    base = RulesetChooser(host, lambda _ruleset: True)
    about = label(_("Your changes stay, and are laid over this ruleset:"), wrap=True)
    accepted = dialogs.run_form(host.widget, _("Change the Base"), _("Use It"), about, base)
    return base.choice if accepted else None
