"""Copies of unsaved work, which the next start offers back after a crash.

Each running program keeps its copies in a folder of its own, and holds a lock on it.
"""

import json
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from desktop.preferences import data_folder
from desktop.shell.document import Document
from desktop.shell.jobs import LiveTask
from rulesets.files.errors import concerning
from rulesets.files.writing import replace_file
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched

DELAY_MS = 1500


@dataclass(frozen=True)
class Draft:
    """A copy on disk: one line of JSON about the document, then its file."""

    file: Path
    title: str
    path: Path | None
    digest: str

    def content(self) -> bytes:
        with concerning(self.file):
            return self.file.read_bytes().partition(b"\n")[2]


def _lock(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # stale only when its process is gone, never by age
    return lock if lock.tryLock(0) else None


def _drafts_in(folder: Path) -> Iterator[Draft]:
    for file in sorted(folder.glob("*.draft")):
        with suppress(OSError, ValueError, KeyError), file.open("rb") as opened:
            about = json.loads(opened.readline())
            yield Draft(
                file, about["title"], about["path"] and Path(about["path"]), about["digest"]
            )


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.folder = data_folder() / "recovery" / secrets.token_hex(8)
        self._locks: dict[Path, QLockFile | None] = {}
        self._files: dict[Document[Any], Path] = {}
        self._kept: dict[Path, object] = {}
        self._task = LiveTask(self)
        self._task.refused.connect(self.failed)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._keep_in_background)

    def watch(self, document: Document[Any]) -> None:
        self._files[document] = self.folder / f"{secrets.token_hex(8)}.draft"
        document.status_changed.connect(self._schedule)
        self._schedule()

    def forget(self, document: Document[Any]) -> None:
        self._drop(self._files.pop(document))
        self._schedule()

    def _schedule(self) -> None:
        # Not restarted by further edits, so that steady work is kept too.
        if not self._timer.isActive():
            self._timer.start(DELAY_MS)

    def _drop(self, file: Path) -> None:
        self._kept.pop(file, None)
        with suppress(OSError):
            file.unlink()

    def _keep_in_background(self) -> None:
        if self._task.busy:
            self._schedule()
        else:
            self._task.start(self._snapshot())

    def keep_now(self) -> bool:
        """Whether every unsaved document now has a current copy."""
        try:
            self._snapshot()(unwatched)
        except Refusal:
            return False
        return True

    def _snapshot(self) -> Callable[[Progress], None]:
        unsaved = {file: document for document, file in self._files.items() if document.modified}
        for file in self._kept.keys() - unsaved.keys():
            self._drop(file)
        due = [
            (file, document.kind.handler, document.value, _about(document))
            for file, document in unsaved.items()
            if self._kept.get(file) is not document.value
        ]
        if due and not self._locks.get(self.folder):
            with suppress(OSError):  # writing the copy then fails, and says why
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._locks[self.folder] = _lock(self.folder)

        def write(progress: Progress) -> None:
            for file, handler, value, about in due:
                replace_file(file, about + handler.dump(value, None))
                self._kept[file] = value

        return write

    def abandoned(self) -> list[Draft]:
        """The copies of programs that are gone. They stay ours until we close."""
        drafts: list[Draft] = []
        for folder in sorted(self.folder.parent.glob("*")):
            if folder != self.folder and any(folder.glob("*.draft")) and (lock := _lock(folder)):
                self._locks[folder] = lock
                drafts += _drafts_in(folder)
        return drafts

    def discard(self, draft: Draft) -> None:
        self._drop(draft.file)

    def close(self) -> None:
        """The window closes in order, and the user has decided on every document."""
        self._timer.stop()
        for folder, lock in self._locks.items():
            if lock:
                lock.unlock()
            if folder == self.folder or not any(folder.glob("*.draft")):
                shutil.rmtree(folder, ignore_errors=True)
        self._locks.clear()


def _about(document: Document[Any]) -> bytes:
    path = document.path and str(document.path)
    about = {"title": document.title, "path": path, "digest": document.digest}
    return json.dumps(about).encode() + b"\n"
