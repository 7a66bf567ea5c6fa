"""Adds, saves and reopens every unit of every complete catalogue of the shared games.

It takes many minutes, so it is run on its own: `python -m benchmarks.battlescribe_sweep [START]`,
with the start of a zip's name to take only that game.
"""

import gc
import sys

from rulesets.battlescribe.data.game import Game
from tests.battlescribe_sweep import SHARED, add_save_and_reopen, empty_roster, games_in


def sweep(game: Game) -> int:
    """Prints each unit that fails and a summary, and returns how many have failed."""
    complete = [file for file in game.playable if not game.data.missing_for(file.id)]
    units = failures = 0
    for file in complete:
        fresh = Game(game.data)  # so that the memory holds one catalogue's entries at a time
        catalogue = fresh.catalogue(file.id)
        empty = empty_roster(fresh, catalogue)
        for entry in catalogue.options.entries:
            units += 1
            try:
                add_save_and_reopen(fresh, empty, entry)
            except Exception as error:
                failures += 1
                print(f"{file.name}, {entry.name}: {error!r}", flush=True)
    print(f"{game.name}: {len(complete)} catalogues, {units} units, {failures} failed", flush=True)
    return failures


if __name__ == "__main__":
    gc.set_threshold(200_000)  # the collector would spend its time on the parsed files
    paths = sorted((SHARED / "games").glob("".join(sys.argv[1:]) + "*.zip"))
    sys.exit(bool(sum(sweep(game) for path in paths for game in games_in(path))))
