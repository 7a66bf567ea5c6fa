"""Work in the background, with progress and cancel.

Work is a function of a `Progress`. It may read immutable values, and must not touch a widget.
"""

import gc
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QProgressDialog, QWidget
from shiboken6 import isValid

from desktop.widgets import dialogs
from desktop.widgets.basic import label
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Cancelled, Progress

T = TypeVar("T")
Work = Callable[[Progress], T]

_QUICK_SECONDS = 0.1


class _MainThreadCalls(QObject):
    """Carries calls from worker threads to the main one. It outlives every widget."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.running: set[_Run] = set()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], object]) -> None:
        self._posted.emit(call)

    def _call(self, call: Callable[[], object]) -> None:
        call()


@cache
def _main_thread_calls() -> _MainThreadCalls:
    return _MainThreadCalls()


class _Run:
    def __init__(self, work: Work[Any], ended: Callable[["_Run"], object] | None = None) -> None:
        self.done = 0.0
        self.cancelled = threading.Event()
        self.outcome: Future[Any] = Future()
        self._work, self._ended = work, ended
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        # A collection on the worker's thread could destroy a widget there, which crashes Qt.
        gc.disable()
        _main_thread_calls().running.add(self)
        self._thread.start()

    def report(self, done: float) -> None:
        self.done = done
        if self.cancelled.is_set():
            raise Cancelled

    def _run(self) -> None:
        try:
            self.outcome.set_result(self._work(self.report))
        except BaseException as error:
            self.outcome.set_exception(error)
        _main_thread_calls().post(self._finish)

    def _finish(self) -> None:
        self._thread.join()
        _main_thread_calls().running.discard(self)
        if not _main_thread_calls().running:
            gc.enable()
        if self._ended:
            self._ended(self)


def finish_all(*, cancel: bool = False) -> None:
    """Return when no work is running any more, and its results have been delivered."""
    while running := list(_main_thread_calls().running):
        for run in running if cancel else ():
            run.cancelled.set()
        wait([run.outcome for run in running], timeout=0.02)
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def wait_for(parent: QWidget, title: str, work: Work[T], *, cancellable: bool = True) -> T:
    """Run work that the user must wait for. Raises what it raises, or `Cancelled`."""
    run = _Run(work)
    run.start()
    if not wait([run.outcome], timeout=_QUICK_SECONDS).done:
        _WaitingDialog(parent, title, run, cancellable).wait()
    if run.cancelled.is_set():
        raise Cancelled
    result: T = run.outcome.result()
    return result


def attempt(parent: QWidget, title: str, failure: str, work: Work[T]) -> T | None:
    """Like `wait_for`, but `None` if cancelled or refused. `failure` heads a refusal's cause."""
    try:
        return wait_for(parent, title, work)
    except Refusal as refusal:
        dialogs.tell(parent, failure, str(refusal))
    except Cancelled:
        pass
    return None


class _WaitingDialog(QProgressDialog):
    def __init__(self, parent: QWidget, title: str, run: _Run, cancellable: bool) -> None:
        super().__init__("", _("Cancel"), 0, 0, parent)
        self._run, self._cancellable = run, cancellable
        self._loop = QEventLoop(self)
        self.setLabel(label(title))
        self.setWindowTitle("Heerbann")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setAutoClose(False)
        if cancellable:
            self.canceled.connect(run.cancelled.set)
        else:
            self.setCancelButtonText("")

    def wait(self) -> None:
        timer = QTimer(self)
        timer.timeout.connect(self._look)
        timer.start(20)
        self.show()
        self._loop.exec()
        timer.stop()
        self.hide()
        self.deleteLater()

    def reject(self) -> None:
        """Cancels, but stays until the work is over, lest a tab be closed in mid-save."""
        if self._cancellable:
            self._run.cancelled.set()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.reject()

    def _look(self) -> None:
        if self._run.outcome.done() or self._run.cancelled.is_set():
            self._loop.quit()
        elif self._run.done:
            self.setMaximum(100)
            self.setValue(min(99, int(self._run.done * 100)))


class LiveTask(QObject):
    """Work that follows its inputs. Starting anew cancels the old, whose result never appears.

    Work that returns a generator gives a `result` for each value, so an estimate can sharpen.
    A dialog's task ends with the dialog.
    """

    result = Signal(object)
    refused = Signal(str)
    busy_changed = Signal(bool)

    def __init__(
        self,
        parent: QObject,
        on_result: Callable[[Any], object] | None = None,
        on_refusal: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(parent)
        if on_result:
            self.result.connect(on_result)
        if on_refusal:
            self.refused.connect(on_refusal)
        if isinstance(parent, QDialog):
            parent.finished.connect(self.cancel)
        self._run: _Run | None = None
        self._next: Work[Any] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._next or (self._run and not self._run.cancelled.is_set()))

    @property
    def done(self) -> float:
        return self._run.done if self._run else 0.0

    def start(self, work: Work[Any]) -> None:
        self._next = work
        if self._run:
            self._run.cancelled.set()
        else:
            self._start_next()
        self.busy_changed.emit(True)

    def cancel(self) -> None:
        self._next = None
        if self._run:
            self._run.cancelled.set()
        self.busy_changed.emit(False)

    def _start_next(self) -> None:
        work, self._next = self._next, None
        if work is None:
            return

        def deliver_all(progress: Progress) -> None:
            answer = work(progress)
            for value in answer if isinstance(answer, Generator) else [answer]:
                progress(run.done)
                _main_thread_calls().post(partial(self._deliver, run, value))

        self._run = run = _Run(deliver_all, self._ended)
        run.start()

    def _deliver(self, run: _Run, value: object) -> None:
        if not isValid(self):
            run.cancelled.set()
        elif not run.cancelled.is_set():
            self.result.emit(value)

    def _ended(self, run: _Run) -> None:
        self._run = None
        if not isValid(self):
            return
        self._start_next()
        self.busy_changed.emit(self.busy)
        error = run.outcome.exception()
        if isinstance(error, Refusal) and not run.cancelled.is_set():
            self.refused.emit(str(error))
        elif error and not isinstance(error, Refusal | Cancelled):
            raise error
