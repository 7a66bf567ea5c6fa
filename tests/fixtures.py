"""The fixtures that drive the window and the command line."""

import gc
import json
import shutil
import threading
from dataclasses import dataclass

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from desktop.commandline.app import run_command
from desktop.shell.application import prepare
from desktop.shell.window import MainWindow
from desktop.widgets import dialogs
from tests.browser import Browser
from tests.user import User


@pytest.fixture(scope="session")
def application(qapp):
    prepare(qapp)
    return qapp


@pytest.fixture
def user(application, qtbot, monkeypatch, rough_odds):
    """Someone in front of a fresh window. Any dialog that the test did not expect fails it."""
    threads = set(threading.enumerate())
    window = MainWindow()
    someone = User(window, qtbot)
    for name in (
        "ask",
        "tell",
        "run",
        "choose_file",
        "choose_files",
        "choose_folder",
        "choose_target",
    ):
        monkeypatch.setattr(dialogs, name, getattr(someone, f"_{name}"))
    # Most tests leave the start page at once, so it need not be painted yet.
    window.setUpdatesEnabled(False)
    window.show()
    window.activateWindow()
    application.processEvents()
    qtbot.waitUntil(window.isActiveWindow)
    window.setUpdatesEnabled(True)
    yield someone
    unused = list(someone.answers)
    monkeypatch.setattr(dialogs, "ask", lambda *question: "discard")
    assert someone.window.close()
    someone.window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # Offscreen, what is left on the clipboard outlives Python, and crashes it at the exit.
    application.clipboard().clear()
    gc.collect(1)
    assert not unused, "these answers were never asked for"
    assert set(threading.enumerate()) <= threads, "a thread outlived the window"


@pytest.fixture
def rough_odds():
    """Ends simulations after their first batch. A test that looks at the odds calls `undo`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rulesets.battle.odds.WANTED_MARGIN", 1)
        patch.setattr("rulesets.battle.simulation._SPARE_CELLS", 0)
        yield patch


@pytest.fixture
def browser(tmp_path):
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    return Browser(program, tmp_path)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def heerbann(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as exited:
            run_command([str(argument) for argument in arguments])
        return Outcome(exited.value.code, *capsys.readouterr())

    return run
