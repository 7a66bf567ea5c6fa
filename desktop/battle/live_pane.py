"""A pane whose content is worked out in the background, and only while it is seen."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from desktop.shell.jobs import LiveTask


class LivePane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.task = LiveTask(self)
        self._is_stale = False

    def forget(self) -> None:
        """Take the old result off the screen."""
        raise NotImplementedError

    def work_out(self) -> None:
        """Start `task` for the present inputs."""
        raise NotImplementedError

    def renew(self) -> None:
        """The inputs have changed."""
        self.task.cancel()
        self.forget()
        self._is_stale = not self.isVisible()
        if self.isVisible():
            self.work_out()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.renew()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.task.busy:
            self.task.cancel()
            self._is_stale = True
