import threading
import time

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from desktop.shell.jobs import LiveTask, wait_for
from rulesets.problems import Refusal
from rulesets.progress import Cancelled


def test_slow_work_shows_progress_and_can_be_cancelled(user):
    def endless(progress):
        while True:
            progress(0.5)
            time.sleep(0.005)

    QTimer.singleShot(0, lambda: user.click("Cancel", QApplication.activeModalWidget()))
    with pytest.raises(Cancelled):
        wait_for(user.window, "Working", endless)


def test_a_result_for_old_inputs_never_appears(user):
    task, results, may_finish = LiveTask(user.window), [], threading.Event()
    task.result.connect(results.append)
    task.start(lambda progress: may_finish.wait() and "old")
    task.start(lambda progress: "skipped")
    task.start(lambda progress: (estimate for estimate in ("rough", "sharp")))
    may_finish.set()
    user.wait()
    assert (results, task.busy) == (["rough", "sharp"], False)


def test_a_refusal_reaches_the_window_as_a_message(user, qtbot):
    def refuse(progress):
        raise Refusal("No.")

    task = LiveTask(user.window)
    with qtbot.waitSignal(task.refused) as refused:
        task.start(refuse)
    assert refused.args == ["No."]


@pytest.mark.parametrize("dismiss", ["reject", "close"])
def test_work_that_cannot_be_cancelled_keeps_the_window_blocked(user, dismiss):
    tried, still_there = threading.Event(), []

    def try_to_dismiss():
        dialog = QApplication.activeModalWidget()
        getattr(dialog, dismiss)()
        still_there.append(dialog.isVisible())
        tried.set()

    QTimer.singleShot(0, try_to_dismiss)
    assert wait_for(user.window, "Saving", lambda progress: tried.wait(), cancellable=False)
    assert still_there == [True]
