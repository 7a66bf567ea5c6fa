"""A box to pick a built-in game, a recent ruleset or any ruleset file."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QWidget

from desktop.kinds import kind_by_ending, kind_of_format
from desktop.shell.documents.filing import note_recent, recent_files
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.forms import Choice
from rulesets.army.model.ruleset import RULESET_FORMAT, Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.games.library import builtin_ids
from rulesets.language import _
from rulesets.naming import told_apart
from rulesets.problems import Refusal

_FILE = object()


def choose_ruleset_file(parent: QWidget, host: Host) -> Path | None:
    """Asks for a ruleset file, and gives it once it has been read without fault."""
    path = dialogs.choose_file(parent, _("Choose a Ruleset"), {_("Rulesets"): ".yaml .yml"})
    return path and _readable(parent, host, path)


def _readable(parent: QWidget, host: Host, path: Path) -> Path | None:
    try:
        host.rulesets.get(path.resolve())
    except Refusal as refusal:
        dialogs.tell(parent, _("“{name}” cannot be opened.").format(name=path.name), str(refusal))
        return None
    note_recent(path)
    return path.resolve()


def _recent_rulesets() -> dict[object, str]:
    """The recent rulesets by their file names: one is read only when it is chosen."""
    kind = kind_of_format(RULESET_FORMAT.name)
    files = [file for file in recent_files() if kind_by_ending(file) is kind and file.is_file()]
    folders = [file.parent.name for file in files], [str(file.parent) for file in files]
    titles = told_apart([file.name for file in files], *folders)
    return {file.resolve(): title for file, title in zip(files, titles, strict=True)}


class OptionalRulesetChooser(Choice):
    """Offers the rulesets that `suit`. It starts at none, whose title is `without`.

    It looks for games and files only when the user turns to it, so that a document opens sooner.
    """

    chosen = Signal()
    #: With a value from `offer_others`.
    other_chosen = Signal(object)

    def __init__(self, host: Host, suits: Callable[[Ruleset], object], without: str) -> None:
        super().__init__(_("Game"))
        self._host, self._suits = host, suits
        self.choice: RulesetChoice | None = None
        self._none: dict[object, str] = {None: without} if without else {}
        self._built_in: dict[object, str] = {}
        self._shown: dict[object, str] = {}
        self._others: Mapping[object, str] = {}
        self._fill()
        self.activated.connect(self._choose)

    def show_choice(self, choice: RulesetChoice | None) -> None:
        if choice != self.choice:
            self._shown = {choice: self._host.rulesets.get(choice).title} if choice else {}
            self.choice = choice
            self._fill()

    def offer_built_in(self) -> None:
        if not self._built_in:
            games = {game: self._host.rulesets.get(game) for game in builtin_ids()}
            self._built_in = {id: game.title for id, game in games.items() if self._suits(game)}
            self._fill()

    def offer_others(self, titles: Mapping[object, str]) -> None:
        """Lists entries that are no rulesets as well. They leave `choice` as it is."""
        self._others = titles
        self._fill()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.offer_built_in()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self.offer_built_in()
        super().showPopup()

    def _fill(self) -> None:
        recent = _recent_rulesets() if self._built_in else {}
        known = {**self._none, **self._built_in, **recent, **self._shown}
        self.offer({**known, **self._others, _FILE: _("Ruleset File…")})
        self.show_value(self.choice)

    def _choose(self) -> None:
        choice = self.value
        if choice in self._others:
            self.other_chosen.emit(choice)
            return
        if choice is _FILE or isinstance(choice, Path):
            choice = self._suitable_file() or self.choice
        self.show_choice(choice)
        self.show_value(choice)
        self.chosen.emit()

    def _suitable_file(self) -> Path | None:
        if self.value is _FILE:
            path = choose_ruleset_file(self, self._host)
        else:
            path = _readable(self, self._host, self.value)
        if path and not self._suits(ruleset := self._host.rulesets.get(path)):
            dialogs.tell(self, _("“{name}” cannot be used here.").format(name=ruleset.title))
            return None
        return path


def _has_lists(ruleset: Ruleset) -> bool:
    return not ruleset.campaigns_only


class RulesetChooser(OptionalRulesetChooser):
    """A chooser that always has a ruleset: at first, the first built-in game that suits."""

    choice: RulesetChoice

    def __init__(self, host: Host, suits: Callable[[Ruleset], object] = _has_lists) -> None:
        super().__init__(host, suits, without="")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContentsOnFirstShow)
        self.offer_built_in()
        self.setCurrentIndex(0)
        self.show_choice(self.value)

    @property
    def ruleset(self) -> Ruleset:
        return self._host.rulesets.get(self.choice)
