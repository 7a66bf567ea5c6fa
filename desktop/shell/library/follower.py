"""Keeps what is known of the library's folders up to date, in the background."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from desktop.preferences import preference, set_preference
from desktop.shell.documents.watching import SETTLE_MS
from desktop.shell.jobs import LiveTask
from desktop.widgets.timers import delayed
from rulesets.progress import Progress

if TYPE_CHECKING:
    from desktop.shell.library.folders import Listed, Survey

#: A step of reading takes so long, and the window has the pause to itself.
_STEP_SECONDS, _PAUSE_MS = 0.05, 5
#: macOS keeps a file open for each. The others are looked at when the user comes back.
_MOST_WATCHED = 64


def library_folders() -> list[Path]:
    return [Path(str(name)) for name in preference("library", list[str]())]


def _first_step(known: "dict[Path, Listed]", progress: Progress) -> "Survey":
    # Imported here, since the start page needs no models.
    from desktop.shell.library.folders import Survey

    return Survey(library_folders(), known).go_on(_STEP_SECONDS, progress)


class FolderFollower(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lists: dict[Path, Listed] = {}
        self._survey: Survey | None = None
        self._is_paused, self._is_wanted = True, False
        self._task = LiveTask(self, self._take)
        self._task.busy_changed.connect(self._rest)
        self._timer = delayed(self, self._go_on)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self.look_soon)

    @property
    def busy(self) -> bool:
        return self._is_wanted or self._survey is not None or self._task.busy

    def set_folders(self, folders: list[Path]) -> None:
        set_preference("library", [str(folder) for folder in dict.fromkeys(folders)])
        self._task.cancel()
        self._survey, self._is_wanted = None, True
        self._timer.start(0)
        self.changed.emit()

    def pause(self) -> None:
        """Leaves the processor to the user's work until `resume`."""
        self._is_paused = True

    def resume(self) -> None:
        self._is_paused = False
        self.look_soon()

    def look_soon(self) -> None:
        if self.lists or library_folders():
            self._is_wanted = True
            if not self._timer.isActive():
                self._timer.start(SETTLE_MS)

    def _go_on(self) -> None:
        if self._is_paused or self._task.busy:
            return
        if self._survey:
            self._task.start(partial(self._survey.go_on, _STEP_SECONDS))
        elif self._is_wanted:
            self._is_wanted = False
            self._task.start(partial(_first_step, self.lists))

    def _take(self, survey: "Survey") -> None:
        self._survey = None if survey.is_done else survey
        self.lists = survey.found if survey.is_done else self.lists | survey.found
        if survey.is_done:
            self._watch([str(folder) for folder in survey.folders[:_MOST_WATCHED]])

    def _rest(self, is_working: bool) -> None:
        if not is_working:
            self.changed.emit()
            if self.busy:
                self._timer.start(_PAUSE_MS if self._survey else SETTLE_MS)

    def _watch(self, folders: list[str]) -> None:
        watched = set(self._watcher.directories())
        if gone := watched.difference(folders):
            self._watcher.removePaths(list(gone))
        if fresh := set(folders) - watched:
            self._watcher.addPaths(list(fresh))
