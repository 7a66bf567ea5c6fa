"""Equipping a squad of a battle, as in the army workspace."""

from PySide6.QtWidgets import QDialog, QWidget

from desktop.army.gear_pane import GearPane
from desktop.shell import dialogs
from desktop.shell.widgets import column, heading, label
from rulesets.army.roster import Squad
from rulesets.army.ruleset import Ruleset
from rulesets.language import _


class GearDialog(QDialog):
    def __init__(self, parent: QWidget, squad: Squad, ruleset: Ruleset) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Gear"))
        self.resize(720, 480)
        self.squad, self._ruleset = squad, ruleset
        self.gear, self._refusal = GearPane(), label("", "bad", wrap=True)
        self.gear.model.edited.connect(self._take)
        self.gear.model.refused.connect(self._refusal.setText)
        self.gear.follow(squad, ruleset)
        buttons = dialogs.buttons(self, _("Equip"))
        self.setLayout(
            column(heading(squad.title(ruleset)), self.gear, self._refusal, buttons, margin=12)
        )

    def _take(self, _step: str, squad: Squad) -> None:
        self.squad = squad
        self._refusal.clear()
        self.gear.follow(squad, self._ruleset)
