"""Calls that wait for a pause."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def delayed(owner: QObject, call: Callable[[], object]) -> QTimer:
    """A timer that makes the call once. Each `start(milliseconds)` begins the wait anew."""
    timer = QTimer(owner)
    timer.setSingleShot(True)
    timer.timeout.connect(call)
    return timer
