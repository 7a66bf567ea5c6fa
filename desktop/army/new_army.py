"""The questions before a new army."""

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit

from desktop.army.header import points_limit_box
from desktop.shell import dialogs
from desktop.shell.ruleset_chooser import RulesetChooser
from desktop.shell.widgets import column, label
from desktop.shell.workspace import Host
from rulesets.army.roster import Roster
from rulesets.language import _


class NewArmyDialog(QDialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self.setWindowTitle(_("New Army"))
        self._name = QLineEdit()
        self._name.setAccessibleName(_("Name"))
        self._game, self._about = RulesetChooser(host), label("", "muted", wrap=True)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._people = QComboBox()
        self._people.setAccessibleName(_("People"))
        self._limit = points_limit_box()
        self._limit.setValue(-1)
        self._form = QFormLayout()
        self._form.addRow(_("Name"), self._name)
        self._form.addRow(_("Game"), self._game)
        self._form.addRow("", self._about)
        self._form.addRow(_("People"), self._people)
        self._form.addRow(_("Points limit"), self._limit)
        self.setLayout(column(self._form, None, dialogs.buttons(self, _("Create")), margin=14))
        self.setMinimumWidth(440)
        self._game.chosen.connect(self._follow_game)
        self._follow_game()

    def _follow_game(self) -> None:
        ruleset = self._game.ruleset
        self._about.setText(str(ruleset.text))
        self._people.clear()
        for key, people in ruleset.peoples.items():
            self._people.addItem(str(people.name), key)
        self._form.setRowVisible(self._people, len(ruleset.peoples) > 1)

    def roster(self) -> Roster:
        self._limit.interpretText()
        return Roster(
            name=self._name.text().strip(),
            ruleset=self._game.choice,
            people=self._people.currentData(),
            points_limit=None if self._limit.value() < 0 else self._limit.value(),
        )
