"""Starting Qt and the window."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from desktop.shell.crash import CrashGuard
from desktop.shell.localising import speak
from desktop.shell.window import MainWindow
from desktop.widgets.focus_ring import FocusMarker
from desktop.widgets.theme import apply_theme
from rulesets.language import current_language


def run_window(paths: Sequence[Path], no_display: Callable[[], int]) -> int:
    """Runs until the window closes. `no_display` says why it cannot open, and gives the status."""
    application = start_qt(no_display)
    # Some builds of Qt fall back to drawing into memory, where nobody would see the window.
    if application.platformName() == "offscreen" and "QT_QPA_PLATFORM" not in os.environ:
        return no_display()
    window = MainWindow()
    sys.excepthook = CrashGuard(window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # like a crash: the next start offers the work
    window.show()

    def begin() -> None:
        window.offer_recovery()
        window.open_paths(paths)

    QTimer.singleShot(0, begin)
    return application.exec()


def start_qt(no_display: Callable[[], int] | None = None) -> QApplication:
    def instead_of_aborting(severity: QtMsgType, _context: object, _message: str) -> None:
        if severity == QtMsgType.QtFatalMsg and no_display:
            os._exit(no_display())

    if no_display:
        qInstallMessageHandler(instead_of_aborting)
    application = QApplication(["heerbann"])
    qInstallMessageHandler(None)  # type: ignore[arg-type, unused-ignore]
    prepare(application)
    return application


def prepare(application: QApplication) -> None:
    # Each call into Qt or NumPy lets a background job take the GIL, by default for 5 ms.
    sys.setswitchinterval(0.0002)
    application.setApplicationName("Heerbann")
    application.setDesktopFileName("heerbann")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(resources.ICON)))
    speak(current_language())
    apply_theme(application)
    FocusMarker(application)
    application.styleHints().colorSchemeChanged.connect(lambda: apply_theme(application))
