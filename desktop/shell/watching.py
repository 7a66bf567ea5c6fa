"""Notices when another program changes a document's file."""

import os
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject
from PySide6.QtWidgets import QApplication

from desktop.shell import dialogs, filing
from desktop.shell.jobs import wait_for
from desktop.shell.timers import delayed
from desktop.shell.workspace import Workspace
from rulesets.language import _
from rulesets.problems import Refusal

# Editors write in several steps; wait until they are done.
_SETTLE_MS = 250


class FileWatch(QObject):
    def __init__(self, workspace: Workspace[Any]) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, workspace.document
        self._seen: tuple[int, int] | None = None
        self._timer = delayed(self, self._look)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._look_soon)
        self._watcher.directoryChanged.connect(self._look_soon)
        self._path = self._document.path
        self._document.status_changed.connect(self._follow_path)
        self._watch()

    def _look_soon(self) -> None:
        self._timer.start(_SETTLE_MS)

    def _follow_path(self) -> None:
        if self._document.path != self._path:
            self._path = self._document.path
            self._watch()

    def _watch(self) -> None:
        # A file that is replaced drops out of the watch, so its folder is watched too.
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if self._path:
            target = Path(os.path.realpath(self._path))
            places = {str(place) for place in (target, target.parent, self._path.parent)}
            if present := list(filter(os.path.exists, places)):
                self._watcher.addPaths(present)

    def _look(self) -> None:
        if QApplication.activeModalWidget():
            self._look_soon()
            return
        self._watch()
        document, path = self._document, self._path
        if path is None:
            return
        try:
            status = path.stat()
        except OSError:
            document.undo_stack.resetClean()  # what is open is now the only copy
            return
        seen, self._seen = self._seen, (status.st_mtime_ns, status.st_size)
        if seen == self._seen or not filing.changed_on_disk(document):
            return
        headline = _("“{name}” was changed by another program.").format(name=path.name)
        detail = _("You have unsaved changes. After a reload, Undo brings them back.")
        choices = {"reload": _("Reload"), "cancel": _("Keep Mine")}
        self._workspace.commit_typing()
        if document.modified and not dialogs.ask(self._workspace, headline, detail, choices):
            document.undo_stack.resetClean()  # no undo leads to what the file holds now
            return
        try:
            title = _("Opening {name}…").format(name=path.name)
            kind, value, digest = wait_for(
                self._workspace, title, lambda progress: filing.read(path, path), cancellable=False
            )
            if kind is not document.kind:
                raise Refusal(_("It now holds another kind of document."))
        except Refusal as refusal:
            document.undo_stack.resetClean()
            dialogs.tell(self._workspace, headline, f"{refusal}\n\n{_('What is open is kept.')}")
            return
        document.edit(_("Reload"), lambda _old: value)
        document.digest = digest
        document.undo_stack.setClean()
        self._workspace.host.notify(_("Reloaded {name}.").format(name=path.name))
