import subprocess
import sys
import time

from desktop.preferences import data_folder
from desktop.shell.crash import CrashGuard
from tests.rosters import EXAMPLE

EDITING_WINDOW = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from desktop.shell.application import start_qt
from desktop.shell.window import MainWindow

application = start_qt()
window = MainWindow()
window.open_copy(Path(sys.argv[1]))
window.current.document.edit("Rename", lambda roster: roster.but(name="Nearly lost"))
QTimer.singleShot(90_000, application.exit)
application.exec()
"""


def drafts():
    return list(data_folder().glob("recovery/*/*.draft"))


def test_a_killed_window_is_recovered_but_a_running_one_is_left_alone(user):
    with subprocess.Popen([sys.executable, "-c", EDITING_WINDOW, EXAMPLE]) as other:
        try:
            while not drafts() and other.poll() is None:
                time.sleep(0.1)
            user.window.offer_recovery()
            assert (user.told, len(drafts())) == ([], 1)
        finally:
            other.kill()
    user.will_answer("recover")
    user.window.offer_recovery()
    assert "Nearly lost" in user.told[0]
    assert (user.value.name, user.value.models) == ("Nearly lost", 382)
    assert user.workspace.document.modified
    assert [draft.parent for draft in drafts()] == [user.window.recovery.folder]


def test_the_copy_goes_when_the_work_is_saved(user, qtbot, tmp_path):
    user.window.open_copy(EXAMPLE)
    user.workspace.document.edit("Rename", lambda roster: roster.but(name="Mine"))
    qtbot.waitUntil(lambda: bool(drafts()), timeout=20_000)
    user.will_answer(tmp_path / "mine.roster.yaml")
    user.choose("save")
    qtbot.waitUntil(lambda: not drafts(), timeout=20_000)


def test_an_unexpected_error_keeps_the_work_writes_a_log_and_names_both(user):
    user.window.open_copy(EXAMPLE)
    user.workspace.document.edit("Rename", lambda roster: roster.but(name="Rescued"))
    CrashGuard(user.window)(KeyError, KeyError("the cause"), None)
    (draft,) = drafts()
    log = data_folder() / "errors.log"
    assert "name: Rescued" in draft.read_text()
    assert "the cause" in log.read_text()
    assert str(draft.parent) in user.told[0]
    assert str(log) in user.told[0]
