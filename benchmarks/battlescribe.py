"""Loading and checking the largest roster of Warhammer 40,000's ninth edition."""

import json
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.measuring import Figure, beyond_start, side_by_side
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.roster.model import Roster
from rulesets.battlescribe.roster.reading import read_roster
from rulesets.battlescribe.roster.tree import copied
from rulesets.battlescribe.sources.finding import read_games
from rulesets.battlescribe.sources.parsing import unzipped

SHARED = Path(__file__).parents[2] / "shared" / "battlescribe"
IMPORTS = "from xml.etree.ElementTree import parse\nfrom benchmarks.battlescribe import *"


def largest_roster() -> tuple[Path, Path]:
    """The roster's file, and that of its game."""
    rows = map(json.loads, (SHARED / "rosters.jsonl").read_text("utf-8").splitlines())
    row = max((row for row in rows if "40k-9" in row["roster"]), key=lambda row: row["selections"])
    return SHARED / row["roster"], SHARED / row["data"]


def check(game: Game, roster: Roster) -> object:
    evaluation = Evaluation(game, roster)
    return evaluation, evaluation.breaches, evaluation.totals, evaluation.unchecked


def load_and_check(folder: str) -> object:
    return check(Game(read_games(Path(folder))[0]), read_roster(Path(folder, "roster.ros")))


def loading(game: Game, roster_path: Path) -> Iterator[Figure]:
    """Both sides read the same plain files: the roster, and only the data that it needs."""
    catalogues = Evaluation(game, read_roster(roster_path)).catalogues
    needed = {document.id for each in catalogues for document in each.index.documents}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "roster.ros").write_bytes(unzipped(roster_path.read_bytes()))
        for file in game.data.files:
            if file.id in needed:
                name = f"{file.id}.gst" if file is game.data.system else f"{file.id}.cat"
                Path(folder, name).write_bytes(unzipped(file.read()))
        ours = f"kept = load_and_check({folder!r})"
        bare = f"kept = [parse(path) for path in Path({folder!r}).iterdir()]"
        runs = [(*beyond_start(IMPORTS, ours), *beyond_start(IMPORTS, bare)) for _run in range(5)]
    time, memory, bare_time, bare_memory = map(min, zip(*runs, strict=True))
    what = "Load a BattleScribe roster with its game and check it / bare xml.etree"
    yield Figure(what, time, bare_time, at_most=3)
    yield Figure("The same, memory", memory, bare_memory, at_most=2, unit="MB")


def figures() -> Iterator[Figure]:
    if not SHARED.is_dir():
        print(f"Skipped: there are no rosters in {SHARED}.", file=sys.stderr)
        return
    roster_path, data_path = largest_roster()
    game, roster = Game(read_games(data_path)[0]), read_roster(roster_path)
    yield from loading(game, roster_path)
    more_forces = tuple(copied(force) for force in roster.forces * 10)
    more_units = tuple(
        replace(force, selections=tuple(map(copied, force.selections * 10)))
        for force in roster.forces
    )
    for what, forces in (("forces", more_forces), ("units", more_units)):
        large = replace(roster, forces=forces)
        # Ten runs of the small one, so that both meet the garbage collector equally often.
        ours, ten = side_by_side(
            lambda large=large: check(game, large),
            lambda: [bool(check(game, roster)) for _run in range(10)],
            repeats=15,
        )
        yield Figure(f"Check it with ten times the {what} / as it is", ours, ten / 10, at_most=12)
