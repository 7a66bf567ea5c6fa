"""A pane whose content is worked out in the background, and only while it is seen."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from desktop.shell.jobs import LiveTask


class LivePane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.task = LiveTask(self)
        self._is_stale = False
        self._dock: QDockWidget | None = None

    def forget(self) -> None:
        """Take the old result off the screen."""
        raise NotImplementedError

    def work_out(self) -> None:
        """Start `task` for the present inputs."""
        raise NotImplementedError

    @property
    def _is_seen(self) -> bool:
        # A dock behind another's tab counts as visible to Qt, which only moves it off the window.
        return self.isVisible() and (self._dock is None or self._dock.geometry().right() >= 0)

    def renew(self) -> None:
        """Works the result out anew, since the inputs have changed."""
        self.task.cancel()
        self.forget()
        self._is_stale = not self._is_seen
        if not self._is_stale:
            self.work_out()

    def showEvent(self, event: QShowEvent) -> None:
        if self._dock is None:
            parent = self.parentWidget()
            while parent and not isinstance(parent, QDockWidget):
                parent = parent.parentWidget()
            if isinstance(parent, QDockWidget):
                self._dock = parent
                parent.visibilityChanged.connect(self._look, Qt.ConnectionType.QueuedConnection)
        QTimer.singleShot(0, self, self._look)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause()

    def _look(self) -> None:
        if not self._is_seen:
            self._pause()
        elif self._is_stale:
            self.renew()

    def _pause(self) -> None:
        if self.task.busy:
            self.task.cancel()
            self._is_stale = True
