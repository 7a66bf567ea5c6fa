"""The print preview, and exports of very large rosters."""

import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typst
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

import resources
from benchmarks.measuring import Figure, beyond_start, side_by_side
from desktop.army.exchange.sharing import roster_preview
from desktop.shell.application import prepare
from desktop.shell.jobs import LiveTask, finish_all
from rulesets.army.model.roster import Roster, dump_roster, load_roster
from rulesets.files.source import read_source
from rulesets.games.library import ruleset_for

#: A PDF of more than 1,000 squads has a plainer layout, so each of the two is compared with itself.
EXPORTS = (
    (".pdf", 100, 1000),
    (".pdf", 1250, 5000),
    *((ending, 500, 5000) for ending in (".html", ".md", ".txt", ".csv", ".code")),
)
_TABLE = """#table(columns: 8, table.header(..range(8).map(i => [Head #i])),
..range(8 * 190).map(i => [#(i + {start})]))"""


def _renamed(roster: Roster, squads: int, mark: int) -> Roster:
    """New names, like new numbers in the baseline, keep typst from reusing earlier pages."""
    some = itertools.islice(itertools.cycle(roster.squads), squads)
    return roster.but(squads=tuple(s.but(name=f"Squad {mark}-{at}") for at, s in enumerate(some)))


def _preview(host: Roster) -> Iterator[Figure]:
    application = QApplication([])
    prepare(application)
    window = QWidget()
    window.resize(1280, 720)
    fonts, marks = typst.Fonts(), itertools.count(1)
    assert len(typst.compile(_TABLE.format(start=0).encode(), format="svg")) == 5

    def plain_table() -> None:
        typst.compile(_TABLE.format(start=next(marks) * 2000).encode(), font_paths=fonts)

    def change_layout(layout: str) -> tuple[float, float]:
        """The seconds until the new pages are painted, and the longest pause of the window."""
        roster = _renamed(host, len(host.squads), next(marks))
        dialog = roster_preview(window, "", roster, ruleset_for(roster.ruleset))
        box = dialog.findChild(QComboBox)
        box.show_value("muster" if layout == "full" else "full")
        dialog.show()
        finish_all()
        loop, pulse, beats = QEventLoop(), QTimer(), [time.perf_counter()]
        pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
        dialog.findChild(LiveTask).result.connect(loop.quit)
        pulse.start(1)
        box.show_value(layout)
        loop.exec()
        dialog.view.viewport().repaint()
        beats.append(time.perf_counter())
        box.show_value("muster")
        finish_all()
        dialog.close()
        return beats[-1] - beats[0], max(b - a for a, b in itertools.pairwise(beats))

    pauses = []
    for layout in ("full", "cards", "muster", "reference"):
        runs = [(change_layout(layout), side_by_side(plain_table, repeats=1)[0]) for _ in range(5)]
        ours, baseline = min(run[0][0] for run in runs), min(run[1] for run in runs)
        pauses.append(min(run[0][1] for run in runs))
        yield Figure(f"Preview follows, {layout}; typst's 5-page table", ours, baseline, at_most=5)
    yield Figure("Longest pause of the window meanwhile; that table", max(pauses), baseline, 1)


def _exports(host: Roster, folder: Path) -> Iterator[Figure]:
    def export(squads: int, ending: str) -> str:
        source = folder / f"{squads}.roster.yaml"
        source.write_bytes(dump_roster(_renamed(host, squads, squads)))
        arguments = ["export", str(source), "-o", str(folder / f"out{ending}")]
        return f"build_app()({arguments!r}, standalone_mode=False)"

    for ending, few, many in EXPORTS:
        # One squad loads all that an export needs, and so belongs to the start.
        start = f"from desktop.commandline.app import build_app\n{export(1, ending)}"
        jobs = [export(squads, ending) for squads in (few, many)]
        runs = [[beyond_start(start, job) for job in jobs] for _repeat in range(3)]
        (small_time, small_memory), (large_time, large_memory) = np.min(runs, axis=0)
        what, most = f"Export {many:,} squads as {ending}; {few:,}", 1.2 * many / few
        yield Figure(what, large_time, small_time, at_most=most)
        yield Figure(f"{what}, memory", large_memory, small_memory, at_most=most, unit="MB")


def figures() -> Iterator[Figure]:
    host = load_roster(read_source(resources.FOLDER / "examples/feudal.roster.yaml"))
    yield from _preview(host)
    with tempfile.TemporaryDirectory() as folder:
        yield from _exports(host, Path(folder))
