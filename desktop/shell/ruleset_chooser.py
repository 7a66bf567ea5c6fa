"""A box to pick a built-in game or a ruleset file."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from desktop.shell import dialogs
from desktop.shell.forms import Choice
from desktop.shell.workspace import Host
from rulesets.army.ruleset import Ruleset
from rulesets.army.ruleset_choice import RulesetChoice
from rulesets.games.library import builtin_ids
from rulesets.language import _
from rulesets.problems import Refusal


def choose_ruleset_file(parent: QWidget, host: Host) -> Path | None:
    """A file that has been read without fault."""
    path = dialogs.choose_file(parent, _("Choose a Ruleset"), {_("Rulesets"): ".yaml .yml"})
    if path is None:
        return None
    try:
        host.rulesets.get(path.resolve())
    except Refusal as refusal:
        dialogs.tell(parent, _("“{name}” cannot be opened.").format(name=path.name), str(refusal))
        return None
    return path.resolve()


class RulesetChooser(Choice):
    chosen = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__(_("Game"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContentsOnFirstShow)
        self._host = host
        self._titles: dict[RulesetChoice, str] = {}
        for game in builtin_ids():
            self.show_choice(game)
        self.show_choice(next(iter(self._titles)))
        self.activated.connect(self._choose)

    @property
    def ruleset(self) -> Ruleset:
        return self._host.rulesets.get(self.choice)

    def show_choice(self, choice: RulesetChoice) -> None:
        self.choice = choice
        if choice not in self._titles:
            self._titles[choice] = self.ruleset.title
            self.offer({**self._titles, None: _("Ruleset File…")})
        self.show_value(choice)

    def _choose(self) -> None:
        self.show_choice(self.value or choose_ruleset_file(self, self._host) or self.choice)
        self.chosen.emit()
