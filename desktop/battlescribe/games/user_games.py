"""The library of games in the user's data folder."""

from functools import cache
from pathlib import Path

import resources
from desktop.preferences import data_folder
from rulesets.battlescribe.library.game_library import GameLibrary


def user_games() -> GameLibrary:
    return _library_in(data_folder() / "games")


@cache
def _library_in(folder: Path) -> GameLibrary:
    return GameLibrary(folder, resources.EXAMPLE_GAME)
