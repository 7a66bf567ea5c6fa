import subprocess
import sys
import threading
import time

import pytest

from desktop.army.kind import KIND
from desktop.preferences import data_folder
from desktop.shell.application import CrashGuard
from desktop.shell.documents import recovery
from rulesets.problems import Refusal
from tests.rosters import EXAMPLE, army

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
    qtbot.waitUntil(lambda: bool(drafts()))
    user.will_answer(tmp_path / "mine.roster.yaml")
    user.choose("save")
    assert not drafts()


@pytest.mark.parametrize("failure", [Refusal("Too large."), KeyError("a fault of ours")])
def test_one_document_that_cannot_be_copied_costs_no_other_its_copy(user, monkeypatch, failure):
    def dump(roster, path):
        if roster.name == "Faulty":
            raise failure
        return roster.name.encode()

    monkeypatch.setattr(KIND.handler, "dump", dump)
    monkeypatch.setattr(recovery, "DELAY_MS", 600_000)  # else a slow machine tries it twice
    for name in ("Faulty", "Sound"):
        user.window.add_document(KIND, army({"name": name}))
    assert not user.window.recovery.keep_now()
    assert [draft.read_text().splitlines()[1] for draft in drafts()] == ["Sound"]


def test_a_slow_copy_does_not_replace_a_newer_one(user, qtbot, monkeypatch):
    started = threading.Event()

    def dump(roster, path):
        if roster.name == "Old":
            started.set()
            time.sleep(0.2)
        return roster.name.encode()

    monkeypatch.setattr(KIND.handler, "dump", dump)
    monkeypatch.setattr(recovery, "DELAY_MS", 0)
    document = user.window.add_document(KIND, army({"name": "Old"})).document
    qtbot.waitUntil(started.is_set)
    monkeypatch.setattr(recovery, "DELAY_MS", 60_000)
    document.edit("Rename", lambda roster: roster.but(name="New"))
    assert user.window.recovery.keep_now()
    user.wait()
    assert [draft.read_text().splitlines()[1] for draft in drafts()] == ["New"]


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
