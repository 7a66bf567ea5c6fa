"""The box that gives a map its game."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent

from desktop.shell.forms import Choice
from desktop.shell.ruleset_chooser import choose_ruleset_file
from desktop.shell.workspace import Host
from rulesets.army.ruleset_choice import RulesetChoice
from rulesets.games.library import builtin_ids, carried
from rulesets.language import _

_FILE = object()


class GameChoice(Choice):
    """It reads the other games only when the user turns to it, so that a map opens sooner."""

    #: With a ruleset that needs no file, or `None`.
    chosen = Signal(object)

    def __init__(self, host: Host) -> None:
        super().__init__(_("Game"))
        self._host = host
        self.game: RulesetChoice | None = None
        self._built_in: list[str] = []
        self._fill()
        self.activated.connect(self._choose)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._offer_all()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._offer_all()
        super().showPopup()

    def _offer_all(self) -> None:
        if not self._built_in:
            shelf = self._host.rulesets
            self._built_in = [game for game in builtin_ids() if shelf.get(game).province_fields]
            self._fill()

    def show_game(self, game: RulesetChoice | None) -> None:
        if game != self.game:
            self.game = game
            self._fill()

    def _fill(self) -> None:
        games = filter(None, [*self._built_in, self.game])
        titles = {game: self._host.rulesets.get(game).title for game in games}
        self.offer({None: _("None"), **titles, _FILE: _("Ruleset File…")})
        self.show_value(self.game)

    def _choose(self) -> None:
        game = self.value
        if game is _FILE:
            path = choose_ruleset_file(self, self._host)
            game = carried(path) if path else self.game
        self.game = game
        self._fill()
        self.chosen.emit(game)
