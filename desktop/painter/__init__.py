"""The one painter of maps: for the screen, PNG, SVG and PDF. It needs no window."""

from PySide6 import QtCore, QtGui


def _make_qt_types() -> None:
    """PySide makes a class on its first use, and crashes if two threads do that at once."""
    for module in (QtCore, QtGui):
        for name in dir(module):
            getattr(module, name)


_make_qt_types()
