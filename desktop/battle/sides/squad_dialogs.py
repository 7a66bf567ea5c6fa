"""A squad's gear and its own values, edited with the panes of the army workspace."""

from PySide6.QtWidgets import QDialog, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import column, heading, label
from desktop.widgets.squads.gear_pane import GearPane
from desktop.widgets.squads.values_pane import ValuesPane
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _


class SquadDialog(QDialog):
    def __init__(
        self, parent: QWidget, squad: Squad, ruleset: Ruleset, pane: GearPane | ValuesPane, ok: str
    ) -> None:
        super().__init__(parent)
        self.squad, self._ruleset, self.pane = squad, ruleset, pane
        self.setObjectName(squad.title(ruleset))
        self.refusal = label("", "bad", wrap=True)
        pane.follow(squad, ruleset)
        title, buttons = heading(squad.title(ruleset)), dialogs.buttons(self, ok)
        self.setLayout(column(title, pane, self.refusal, buttons, margin=12))

    def _take(self, _step: str, squad: Squad) -> None:
        self.squad = squad
        self.refusal.clear()
        self.pane.follow(squad, self._ruleset)


class GearDialog(SquadDialog):
    def __init__(self, parent: QWidget, squad: Squad, ruleset: Ruleset) -> None:
        super().__init__(parent, squad, ruleset, gear := GearPane(), _("Equip"))
        self.setWindowTitle(_("Gear"))
        self.resize(720, 480)
        gear.model.edited.connect(self._take)
        gear.model.refused.connect(self.refusal.setText)


class ValuesDialog(SquadDialog):
    def __init__(self, parent: QWidget, squad: Squad, ruleset: Ruleset) -> None:
        super().__init__(parent, squad, ruleset, values := ValuesPane(), _("Apply"))
        self.setWindowTitle(_("Values"))
        self.setMinimumWidth(720)
        self._has_refused = False
        values.edited.connect(self._take)
        values.refused.connect(self._refuse)

    def _take(self, step: str, squad: Squad) -> None:
        self._has_refused = False
        super()._take(step, squad)

    def _refuse(self, cause: str) -> None:
        self._has_refused = True
        self.refusal.setText(cause)

    def accept(self) -> None:
        """Closes, except on the very key or click that hands in a bad value."""
        if field := self.focusWidget():
            field.clearFocus()
            field.setFocus()
        if not self._has_refused:
            super().accept()
        self._has_refused = False
