"""The games of open rosters. Each is read once, for as long as something holds it."""

from weakref import WeakValueDictionary

from desktop.battlescribe.games.user_games import user_games
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.roster.model import Roster
from rulesets.battlescribe.sources.game_data import GameData

_games: WeakValueDictionary[GameData, Game] = WeakValueDictionary()


def open_game(game_id: str) -> Game | None:
    """The user's game with this id, or None if it is not added."""
    data = user_games().open(game_id)
    return _games.setdefault(data, Game(data)) if data else None


def game_for(roster: Roster) -> Game | None:
    """The roster's game with its catalogues read, or None. Refuses if they cannot be read."""
    game = open_game(roster.game_id)
    evaluate(game, roster)
    return game
