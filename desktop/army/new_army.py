"""The questions before a new army."""

from PySide6.QtWidgets import QDialog, QLineEdit

from desktop.army.roster.header import points_limit_box
from desktop.shell.ruleset_chooser import RulesetChooser
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import column, label
from desktop.widgets.forms import FormLayout
from rulesets.army.model.roster import Roster
from rulesets.language import _


class NewArmyDialog(QDialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self.setWindowTitle(_("New Army"))
        self._name = QLineEdit()
        self._game, self._about = RulesetChooser(host), label("", "muted", wrap=True)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._limit = points_limit_box()
        self._limit.setValue(-1)
        self._form = FormLayout()
        self._form.add(_("Name"), self._name)
        self._form.add(_("Game"), self._game)
        self._form.addRow("", self._about)
        self._people = self._form.add_choice(_("People"), {})
        self._form.addRow(_("Points limit"), self._limit)
        self.setLayout(column(self._form, None, dialogs.buttons(self, _("Create")), margin=14))
        self.setMinimumWidth(440)
        self._game.chosen.connect(self._follow_game)
        self._follow_game()

    def _follow_game(self) -> None:
        ruleset = self._game.ruleset
        self._about.setText(str(ruleset.text))
        self._people.offer({key: str(people.name) for key, people in ruleset.peoples.items()})
        self._form.setRowVisible(self._people, len(ruleset.peoples) > 1)

    def roster(self) -> Roster:
        self._limit.interpretText()
        return Roster(
            name=self._name.text().strip(),
            ruleset=self._game.choice,
            people=self._people.value if self._people.count() else None,
            points_limit=None if self._limit.value() < 0 else self._limit.value(),
        )
