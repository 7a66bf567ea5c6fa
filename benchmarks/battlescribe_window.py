"""One edit of a real BattleScribe roster in the window, beside a plain repaint."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.measuring import Figure, side_by_side
from desktop.battlescribe.games.user_games import user_games
from desktop.battlescribe.panes.option_lines import Offered
from desktop.shell.application import start_qt
from desktop.shell.jobs import finish_all
from desktop.shell.window import MainWindow
from rulesets.battlescribe.library.adding import from_paths

SHARED = Path(__file__).parents[2] / "shared" / "battlescribe"


def mark_a_priced_option(workspace: Any) -> None:
    """Marks a tick box that costs something, in the largest unit that has one."""
    units = workspace.evaluation.root.below(deep=False)
    for unit in sorted(units, key=lambda unit: -len(unit.below())):
        workspace.tree.select([unit])
        for item in workspace.options.view.items_in_order():
            line = item.line.subject
            is_tick = isinstance(line, Offered) and line.control == "tick"
            if is_tick and any(line.option.price.values()):
                workspace.options.view.setCurrentItem(item)
                return
    raise LookupError("The roster has no such option.")


def figures() -> Iterator[Figure]:
    if not SHARED.is_dir():
        print(f"Skipped: there are no rosters in {SHARED}.", file=sys.stderr)
        return
    listed = map(json.loads, (SHARED / "rosters.jsonl").read_text().splitlines())
    ninth = (each for each in listed if "40k-9" in each["roster"])
    largest = max(ninth, key=lambda each: each["selections"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = home
        for addition in from_paths(user_games(), [SHARED / largest["data"]]):
            user_games().store(addition.game.id, addition.packed)
        application, window = start_qt(), MainWindow()
        window.show()
        window.open_copy(SHARED / largest["roster"])
        workspace: Any = window.current
        mark_a_priced_option(workspace)
        finish_all()

        def edit() -> None:
            before = workspace.evaluation.root.total
            QTest.keyClick(workspace.options.view, Qt.Key.Key_Space)
            application.processEvents()
            application.processEvents()
            assert workspace.evaluation.root.total != before

        def catch_up() -> None:
            workspace.catalogue.follow(workspace.evaluation, workspace.force, with_hidden=False)
            application.processEvents()

        # `repaint()` would skip the item views, which Qt takes to be unchanged.
        edited, repainted, listed_anew = side_by_side(edit, window.grab, catch_up, repeats=30)
        what = f"Edit the largest 40k-9 roster ({largest['selections']} selections)"
        yield Figure(f"{what}, checked and repainted / a repaint", edited, repainted, at_most=2)
        what = "The catalogue's prices and room, after a pause / a repaint"
        yield Figure(what, listed_anew, repainted, at_most=3)
        workspace.document.undo_stack.setClean()
        window.close()
