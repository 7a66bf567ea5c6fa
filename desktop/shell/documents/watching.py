"""Notices when other programs change files."""

import os
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from desktop.widgets.timers import delayed
from rulesets.files.stamps import stamp_of

# Editors write in several steps; wait until they are done.
SETTLE_MS = 250


class FileWatcher(QObject):
    #: With the set of files that were written, replaced, made or deleted.
    changed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stamps: dict[Path, tuple[int, ...] | None] = {}
        self._pause = delayed(self, self._look)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._look_soon)
        self._watcher.directoryChanged.connect(self._look_soon)

    def add(self, files: Iterable[Path]) -> None:
        if fresh := set(files) - self._stamps.keys():
            self._stamps |= {file: stamp_of(file) for file in fresh}
            self._watch()

    def _watch(self) -> None:
        # A file that is missing or replaced drops out of Qt's watch, so its folder is watched too.
        wanted = set()
        for file in self._stamps:
            target = Path(os.path.realpath(file))
            wanted |= {str(target), str(target.parent), str(file.parent)}
        unwatched = wanted - {*self._watcher.files(), *self._watcher.directories()}
        if existing := list(filter(os.path.exists, unwatched)):
            self._watcher.addPaths(existing)

    def _look_soon(self) -> None:
        self._pause.start(SETTLE_MS)

    def _look(self) -> None:
        before, self._stamps = self._stamps, {file: stamp_of(file) for file in self._stamps}
        self._watch()
        if touched := {file for file, stamp in self._stamps.items() if stamp != before[file]}:
            self.changed.emit(touched)
