"""The program's start with other people's games added."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.army import OUR_WINDOW
from benchmarks.measuring import Figure, in_new_process
from desktop.battlescribe.games.user_games import user_games
from rulesets.battlescribe.library.adding import from_paths

SHARED_GAMES = Path(__file__).parents[2] / "shared" / "battlescribe" / "games"


def start_with(data_home: str) -> float:
    os.environ["XDG_DATA_HOME"] = data_home
    return in_new_process(OUR_WINDOW)[0]


def figures() -> Iterator[Figure]:
    sources = sorted(SHARED_GAMES.glob("*.zip"))
    if not sources:
        print(f"Skipped: there are no games in {SHARED_GAMES}.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        os.environ["XDG_DATA_HOME"] = full
        for addition in from_paths(user_games(), sources):
            user_games().store(addition.game.id, addition.packed)
        what = f"Start with {len(user_games().added())} BattleScribe games added / with none"
        runs = [(start_with(full), start_with(empty)) for _run in range(9)]
    with_games, without = map(min, zip(*runs, strict=True))
    yield Figure(what, with_games, without, at_most=1.1)
