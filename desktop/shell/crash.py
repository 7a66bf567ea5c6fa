"""An unexpected error rescues the user's work, writes a log and says where both are."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from desktop.preferences import data_folder
from desktop.shell.window import MainWindow
from desktop.widgets import dialogs
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Cancelled


class CrashGuard:
    """Rescues the user's work after an unexpected error. Install it as `sys.excepthook`."""

    def __init__(self, window: MainWindow) -> None:
        self._telling = False
        self._guard(window)

    def _guard(self, window: MainWindow) -> None:
        self._window = window
        window.replaced.connect(self._guard)

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, Refusal):
            self._window.notify(str(error))
        elif not isinstance(error, Cancelled):
            self._report("".join(traceback.format_exception(kind, error, trace)))

    def _report(self, trace: str) -> None:
        import platform  # not needed at the start

        print(trace, file=sys.stderr)
        log = data_folder() / "errors.log"
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{datetime.now():%F %T} {platform.platform()}\n{trace}\n")
        # An error while painting would come again with each message about it.
        if self._telling:
            return
        self._telling = True
        try:
            recovery = self._window.recovery
            if recovery.keep_now():
                copies = _("Copies of your unsaved work are in {folder}.")
            else:
                copies = _("Your unsaved work could not be copied to {folder}. Save it now.")
            details = _("The details are in {log}.").format(log=log)
            dialogs.tell(
                self._window,
                _("Heerbann met an unexpected error."),
                f"{copies.format(folder=recovery.folder)}\n\n{details}",
            )
        finally:
            self._telling = False
