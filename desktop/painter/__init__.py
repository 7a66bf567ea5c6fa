"""The one painter of maps: for the screen, PNG, SVG and PDF. It needs no window."""

from PySide6 import QtCore, QtGui


def _make_qt_types() -> None:
    """Has PySide make its classes now: it crashes if two threads make one on first use."""
    for module in (QtCore, QtGui):
        for name in dir(module):
            getattr(module, name)


_make_qt_types()
