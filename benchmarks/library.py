"""The library on the start page, and an event's lists."""

import os
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

import resources
from benchmarks.army import OUR_WINDOW
from benchmarks.measuring import Figure, in_new_process, side_by_side
from desktop.event.kind import KIND
from desktop.loading import load_file
from desktop.preferences import set_preference
from desktop.shell.application import start_qt
from desktop.shell.jobs import finish_all
from desktop.shell.window import MainWindow
from rulesets.army.model.roster import dump_roster
from rulesets.event.model import Event, Submission
from tests.rosters import EXAMPLE


def write_lists(folder: Path, count: int) -> list[Path]:
    """Lists that all differ. Every fifth is BattleScribe's."""
    ours, theirs = (
        load_file(EXAMPLE)[1],
        (resources.FOLDER / "examples/saltmarch.rosz").read_bytes(),
    )
    paths = [folder / f"{n}{'.roster.yaml' if n % 5 else '.rosz'}" for n in range(count)]
    for n, path in enumerate(paths):
        squads = (*ours.squads[:-1], ours.squads[-1].but(count=n + 1))
        path.write_bytes(
            dump_roster(ours.but(name=f"Host {n}", squads=squads)) if n % 5 else theirs
        )
    return paths


def start_with(config_home: str) -> float:
    os.environ["XDG_CONFIG_HOME"] = config_home
    return in_new_process(OUR_WINDOW)[0]


def longest_wait(window: MainWindow) -> float:
    """The longest time for which the window answers nothing, while its library is read."""
    loop, timer, ticks = QEventLoop(), QTimer(), list[float]()

    def tick() -> None:
        ticks.append(time.perf_counter())
        if not window.start_page.library.follower.busy:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start(5)
    loop.exec()
    return max(after - before for before, after in pairwise(ticks))


def judge(window: MainWindow, paths: list[Path]) -> None:
    lists = tuple(Submission(player=path.name, file=str(path)) for path in paths)
    event = Event(ruleset="feudal", points_limit=20_000, lists=lists)
    workspace = window.add_document(KIND, event, unsaved=False)
    finish_all()
    window.close_workspace(workspace)


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as full, tempfile.TemporaryDirectory() as empty:
        paths = write_lists(Path(full), 1000)
        os.environ["XDG_CONFIG_HOME"] = full
        set_preference("library", [full])
        runs = [(start_with(empty), start_with(full)) for _run in range(9)]
        without, with_lists = map(min, zip(*runs, strict=True))
        what = "Start with 1,000 lists in the library / with none"
        yield Figure(what, with_lists, without, at_most=1.1)

        start_qt()
        window = MainWindow()
        window.show()
        what = "Longest wait for the window while they are read / the start"
        yield Figure(what, longest_wait(window), without, at_most=1)

        window.start_page.library.follower.set_folders([])
        many, few = side_by_side(
            lambda: judge(window, paths[:200]), lambda: judge(window, paths[:20]), repeats=3
        )
        yield Figure("An event of 200 lists / of 20", many, few, at_most=12)
        window.close()
