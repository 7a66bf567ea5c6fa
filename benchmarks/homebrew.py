"""A ruleset of 2,000 units and 500 limits, beside `feudal` and beside one a tenth of its size."""

import random
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from benchmarks.measuring import Figure, side_by_side
from desktop.army.kind import KIND
from desktop.shell.application import prepare
from desktop.shell.window import MainWindow
from rulesets.army.checking.review import review
from rulesets.army.model import edits
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import RULESET_FORMAT
from rulesets.files.source import yaml_bytes
from rulesets.games.library import ruleset_for

SQUADS = 100
EDITS = 20


def _limit(number: int, units: list[str], categories: list[str], rng: random.Random) -> object:
    """Every kind in turn, generous enough for the roster to be legal."""
    some, category = {"units": rng.sample(units, 3)}, {"categories": [rng.choice(categories)]}
    kinds: list[dict[str, Any]] = [
        some | {"max_models": 500},
        category | {"max_share": "1/2"},
        category | {"max_models": 50, "per_points": 1000},
        some | {"max_squads": 10},
        some | {"max_models": 50, "per_models": 1, "of": [categories[0]]},
        some | {"requires": [units[0]]},
        some | {"excludes": [units[-1]]},
        {"units": rng.sample(units[len(units) // 2 :], 2), "unique": True},
        {"categories": [categories[0]], "min_models": 1},
    ]
    return kinds[number % len(kinds)]


def write_ruleset(path: Path, size: int) -> Path:
    rng = random.Random(size)
    units, categories = [f"u{n}" for n in range(size)], [f"c{n}" for n in range(size // 40)]
    stats = ["WK", "KK", "K", "V", "LP", "D", "G"]
    tree = {
        "format": str(RULESET_FORMAT),
        "stats": {key: {"name": key} for key in stats},
        "units": {
            key: {
                "name": f"Unit {number}",
                "points": rng.randint(5, 80),
                "profile": {stat: rng.randint(1, 9) for stat in stats},
                "categories": [categories[number % len(categories)]],
            }
            for number, key in enumerate(units)
        },
        "limits": [_limit(number, units, categories, rng) for number in range(size // 4)],
    }
    path.write_bytes(yaml_bytes(tree))
    return path


def _rosters(large: Path) -> list[Roster]:
    """Both are legal: a problem costs the same under any ruleset."""
    commoners = islice(cycle(["peasant", "archer", "craftsman"]), SQUADS - 2)
    feudal = [Squad(unit="soldier", count=80), Squad(unit="emperor")]
    feudal += [Squad(unit=unit) for unit in commoners]
    feudal[2:40] = [Squad(unit="burgher")] * 38
    own = [Squad(unit=f"u{number * 9}", count=5) for number in range(SQUADS)]
    rosters = [
        Roster(ruleset=large, points_limit=30_000, squads=own),
        Roster(ruleset="feudal", points_limit=30_000, squads=feudal),
    ]
    assert all(review(roster, ruleset_for(roster.ruleset)).legal for roster in rosters)
    return rosters


def _editing(window: MainWindow, roster: Roster) -> Callable[[], None]:
    """From the new count to the repainted window."""
    workspace = window.add_document(KIND, roster, unsaved=False)
    counts = cycle([roster.squads[0].count + 1, roster.squads[0].count])

    def edit() -> None:
        window.show_workspace(workspace)
        for _edit in range(EDITS):
            workspace.document.edit("", lambda r: edits.change_squads(r, [0], count=next(counts)))
            QApplication.processEvents()

    return edit


def _checking(roster: Roster) -> Callable[[], None]:
    ruleset = ruleset_for(roster.ruleset)

    def edit() -> None:
        for more in range(EDITS):
            review(
                edits.change_squads(roster, [0], count=roster.squads[0].count + more % 2), ruleset
            )

    return edit


def figures() -> Iterator[Figure]:
    prepare(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        large, small = (write_ruleset(Path(folder) / f"{n}.yaml", n) for n in (2000, 200))
        # Ten small loads last as long as one large, and so meet as much of the machine's noise.
        once, ten_small = side_by_side(
            lambda: ruleset_for(large), lambda: [ruleset_for(small) for _load in range(10)]
        )
        what = "Load 2,000 units and 500 limits, beside a tenth"
        yield Figure(what, once, ten_small / 10, at_most=12)
        rosters = _rosters(large)
        ours, feudal = side_by_side(*map(_checking, rosters), repeats=15)
        what = "Edit and check 100 squads under it, beside feudal"
        yield Figure(what, ours / EDITS, feudal / EDITS, at_most=2)
        window = MainWindow()
        window.show()
        ours, feudal = side_by_side(*(_editing(window, roster) for roster in rosters))
        yield Figure("The same in the window", ours / EDITS, feudal / EDITS, at_most=2)
