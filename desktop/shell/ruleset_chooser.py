"""A box to pick a built-in game or a ruleset file."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from desktop.shell import dialogs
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


class RulesetChooser(QComboBox):
    chosen = Signal()

    def __init__(self, host: Host, current: RulesetChoice | None = None) -> None:
        super().__init__()
        self.setAccessibleName(_("Game"))
        self._host = host
        self._choices: list[RulesetChoice] = []
        self.addItem(_("Ruleset File…"))
        for game in builtin_ids():
            self.show_choice(game)
        self.show_choice(current or self._choices[0])
        self.activated.connect(self._choose)

    @property
    def ruleset(self) -> Ruleset:
        return self._host.rulesets.get(self.choice)

    def show_choice(self, choice: RulesetChoice) -> None:
        self.choice = choice
        if choice not in self._choices:
            self.insertItem(len(self._choices), self._host.rulesets.get(choice).title)
            self._choices.append(choice)
        self.setCurrentIndex(self._choices.index(choice))

    def _choose(self, index: int) -> None:
        is_listed = index < len(self._choices)
        picked = self._choices[index] if is_listed else choose_ruleset_file(self, self._host)
        self.show_choice(picked or self.choice)
        self.chosen.emit()
