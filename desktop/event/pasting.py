"""Lets lists be pasted into an event wherever the focus is."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from rulesets.army.exchange.share_code import holds_code


class ListsPasted(QObject):
    """Takes lists that are pasted while a field has the focus, as after typing the points."""

    def __init__(
        self, parent: QObject, take: Callable[[], None], fields: Iterable[QWidget]
    ) -> None:
        super().__init__(parent)
        self._take = take
        for field in fields:
            field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if not event.matches(QKeySequence.StandardKey.Paste):
            return False
        data = QApplication.clipboard().mimeData() or QMimeData()
        if is_lists := data.hasUrls() or "\n" in data.text().strip() or holds_code(data.text()):
            self._take()
        return is_lists
