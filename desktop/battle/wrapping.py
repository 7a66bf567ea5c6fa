"""How tall a table's row must be for a text that wraps."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

#: Pixels that a cell leaves free beside its text, and above and below it.
_BESIDE, _AROUND = 10, 5


def wrapped_height(metrics: QFontMetrics, text: str, width: int) -> int:
    room = max(width - _BESIDE, 100)
    return metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text).height() + _AROUND
