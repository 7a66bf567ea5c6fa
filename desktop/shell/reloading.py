"""Keeps a document in step with its file when another program changes that."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from desktop.shell.documents import filing
from desktop.shell.documents.watching import SETTLE_MS, FileWatcher
from desktop.shell.jobs import wait_for
from desktop.shell.workspace import Workspace
from desktop.widgets import dialogs
from desktop.widgets.timers import delayed
from rulesets.files.stamps import stamp_of
from rulesets.language import _
from rulesets.problems import Refusal


class Reloader(QObject):
    def __init__(self, workspace: Workspace[Any]) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, workspace.document
        self._later = delayed(self, self._look)
        self._watcher = FileWatcher(self)
        self._watcher.changed.connect(self._notice)
        self._document.status_changed.connect(self._follow_path)
        self._follow_path()

    def _follow_path(self) -> None:
        if self._document.path:
            self._watcher.add([self._document.path])

    def _notice(self, files: set[Path]) -> None:
        if self._document.path in files:
            self._look()

    def _look(self) -> None:
        document, path = self._document, self._document.path
        if QApplication.activeModalWidget():
            self._later.start(SETTLE_MS)
        elif path is None or stamp_of(path) is None:
            document.undo_stack.resetClean()  # what is open is now the only copy
        elif filing.changed_on_disk(document) and not self._reload(path):
            document.undo_stack.resetClean()  # no undo leads to what the file holds now

    def _reload(self, path: Path) -> bool:
        workspace, document = self._workspace, self._document
        headline = _("“{name}” was changed by another program.").format(name=path.name)
        detail = _("You have unsaved changes. After a reload, Undo brings them back.")
        choices = {"reload": _("Reload"), "cancel": _("Keep Mine")}
        workspace.commit_typing()
        if document.modified and not dialogs.ask(workspace, headline, detail, choices):
            return False
        try:
            title = _("Opening {name}…").format(name=path.name)
            kind, value, written, digest = wait_for(
                workspace, title, lambda progress: filing.read(path, path), cancellable=False
            )
            if kind is not document.kind:
                raise Refusal(_("It now holds another kind of document."))
        except Refusal as refusal:
            dialogs.tell(workspace, headline, f"{refusal}\n\n{_('What is open is kept.')}")
            return False
        document.edit(_("Reload"), lambda _old: value)
        document.written, document.digest = written, digest
        document.undo_stack.setClean()
        workspace.host.notify(_("Reloaded {name}.").format(name=path.name))
        return True
