"""The program's start, and the army builder."""

import tempfile
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path

from benchmarks.measuring import Figure, in_new_process, side_by_side
from desktop.army.roster.roster_model import COUNT
from desktop.loading import load_file
from desktop.shell.application import start_qt
from desktop.shell.window import MainWindow
from rulesets.army.model.roster import Roster, dump_roster
from rulesets.army.planning.filling import fill
from rulesets.army.planning.repair import proposals, repair
from rulesets.games.library import ruleset_for
from tests.rosters import EXAMPLE

BARE_WINDOW = """
from PySide6.QtWidgets import QApplication, QMainWindow
application = QApplication([])
window = QMainWindow()
window.resize(1280, 720)
window.show()
application.processEvents()
"""
# The real entry point, up to the moment when the event loop has painted the start page.
OUR_WINDOW = """
from PySide6.QtWidgets import QApplication
QApplication.exec = QApplication.processEvents
import sys
sys.exit = lambda status: None
from desktop.main import main
main()
"""


def roster_of(squads: int) -> Roster:
    example = load_file(EXAMPLE)[1]
    many = islice(cycle(example.squads), squads)
    return example.but(squads=tuple(s.but(name=f"Squad {n}") for n, s in enumerate(many)))


def figures() -> Iterator[Figure]:
    runs = [(*in_new_process(OUR_WINDOW), *in_new_process(BARE_WINDOW)) for _run in range(7)]
    start, memory, bare_start, bare_memory = map(min, zip(*runs, strict=True))
    yield Figure("Start to the start page / a bare PySide6 window", start, bare_start, at_most=5)
    yield Figure("Memory at the start page / the same", memory, bare_memory, at_most=2.5, unit="MB")

    feudal = ruleset_for("feudal")
    tripled = load_file(EXAMPLE)[1].but(armies=3, points_limit=30_001)
    legal = repair(tripled, feudal).roster
    repairing, filling = side_by_side(
        lambda: proposals(tripled, feudal), lambda: fill(legal, feudal)
    )
    title = "All proposals to repair three armies / the program's start"
    yield Figure(title, repairing, start, at_most=2)
    yield Figure("Fill three armies to 30,001 points / the same", filling, start, at_most=1)

    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "500.roster.yaml"), Path(folder, "5000.roster.yaml")
        small.write_bytes(dump_roster(roster_of(500)))
        large.write_bytes(dump_roster(roster_of(5000)))

        def check(path: Path) -> None:
            kind, roster = load_file(path)
            kind.handler.check(roster)

        times = side_by_side(lambda: check(large), lambda: check(small), repeats=9)
        yield Figure("Open and check 5,000 squads / 500", *times, at_most=12)

        application, window = start_qt(), MainWindow()
        window.show()
        window.open_path(small)
        workspace, counts = window.current, count(1)
        workspace.roster_view.select([11])
        (cell,) = workspace.roster_model.indexes_of([11], COUNT)

        def edit() -> None:
            workspace.roster_model.setData(cell, next(counts))
            application.processEvents()
            application.processEvents()

        # `repaint()` would skip the item views, which Qt takes to be unchanged.
        times = side_by_side(edit, window.grab, repeats=30)
        yield Figure("Edit one of 500 squads, checked and repainted / a repaint", *times, at_most=3)
