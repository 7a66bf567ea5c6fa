"""Keeps a workspace supplied with its roster's game, as that is added, updated or removed."""

from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from desktop.battlescribe.games.changes import GameWatcher
from desktop.battlescribe.open_games import game_for
from desktop.battlescribe.tab import RosterTab
from desktop.shell.jobs import wait_for
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.roster.model import Roster
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Cancelled


class GameLink(QObject):
    #: Another game was read, or it has gone.
    changed = Signal()

    def __init__(self, tab: RosterTab) -> None:
        super().__init__(tab)
        self._tab, self._document = tab, tab.document
        self.game: Game | None = None
        #: Why a game that is added was not read.
        self.trouble = ""
        self._game_id: str | None = None
        self._watcher: GameWatcher | None = None

    def follow_roster(self) -> None:
        """Reads the game at first, and again if a reload has brought a roster of another."""
        if (game_id := self._document.value.game_id) != self._game_id:
            self._game_id = game_id
            if self._watcher:
                self._watcher.deleteLater()
            self._watcher = GameWatcher(self, game_id)
            self._watcher.changed.connect(self.read_again)
            self._read()

    def read_again(self) -> None:
        self._store_answers()
        self._read()
        self.changed.emit()

    def _read(self) -> None:
        roster, game, self.trouble = self._document.value, None, ""
        title = _("Reading {name}…").format(name=roster.game_name)
        try:
            game = wait_for(self._tab.host.widget, title, lambda _progress: game_for(roster))
        except Refusal as refusal:
            self.trouble = str(refusal)
        except Cancelled:
            self.trouble = _("The game was not read.")
        self.game = game

    def _store_answers(self) -> None:
        """Writes the old game's prices and profiles into every undo step: the new may lack them."""
        game, answered = self.game, dict[int, tuple[Roster, Roster]]()

        def with_old_answers(roster: Roster) -> Roster:
            if id(roster) not in answered:
                answered[id(roster)] = roster, roster
                with suppress(Refusal):
                    answered[id(roster)] = roster, with_answers(Evaluation(game, roster))
            return answered[id(roster)][1]

        if game:
            self._document.rewrite(with_old_answers)
