"""Copies of unsaved work, which the next start offers back after a crash.

Each running program keeps its copies in a folder of its own, and holds a lock on it.
"""

import json
import secrets
import shutil
import threading
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, Signal

from desktop.kinds import Kind
from desktop.preferences import data_folder
from desktop.shell.document import Document
from desktop.shell.jobs import LiveTask
from desktop.shell.timers import delayed
from rulesets.files.errors import concerning
from rulesets.files.writing import replace_file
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


@dataclass(frozen=True)
class _Unsaved:
    """What a worker may know of a document."""

    about: bytes
    kind: Kind
    value: object

    def matches(self, other: "_Unsaved | None") -> bool:
        return other is not None and other.value is self.value and other.about == self.about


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
        self._keepers: Collection[Document[Any]] = ()
        self._unsaved: Mapping[Path, _Unsaved] = {}
        self._kept: dict[Path, _Unsaved] = {}
        self._writing = threading.Lock()
        self._task = LiveTask(self)
        self._task.refused.connect(self.failed)
        self._timer = delayed(self, self._keep_in_background)

    def watch(self, document: Document[Any]) -> None:
        # Named by time, so that the tabs come back in the order in which they were opened.
        self._files[document] = self.folder / f"{time.time_ns():020}-{secrets.token_hex(4)}.draft"
        document.status_changed.connect(self._schedule)
        document.saved.connect(self._drop_saved)
        self._schedule()

    def forget(self, document: Document[Any]) -> None:
        _delete(self._files.pop(document))
        self._schedule()

    def keep_beside(self, keepers: Collection[Document[Any]]) -> None:
        """These hide other tabs. Saved or not, they come back with them, to hide them again."""
        if keepers != self._keepers:
            self._keepers = keepers
            self._timer.start(0)

    def _at_risk(self) -> set[Document[Any]]:
        modified = {document for document in self._files if document.modified}
        return modified.union(self._keepers) if modified else modified

    def _drop_saved(self) -> None:
        """At once: after a crash, the copy would pass for newer than the file."""
        at_risk = self._at_risk()
        for document, file in self._files.items():
            if document not in at_risk:
                _delete(file)
        if not all(document.modified for document in at_risk):
            self.keep_now()

    def _schedule(self) -> None:
        # Not restarted by further edits, so that steady work is kept too.
        if not self._timer.isActive():
            self._timer.start(DELAY_MS)

    def _keep_in_background(self) -> None:
        if self._task.busy:
            self._schedule()
        else:
            self._take_stock()
            self._task.start(self._write_copies)

    def keep_now(self) -> bool:
        """Whether every unsaved document now has a current copy."""
        self._take_stock()
        try:
            self._write_copies(unwatched)
        except Exception:  # this also runs after an unexpected error, which may come again
            return False
        return True

    def _take_stock(self) -> None:
        at_risk = self._at_risk()
        self._unsaved = {
            file: _Unsaved(_about(document), document.kind, document.value)
            for document, file in self._files.items()
            if document in at_risk
        }
        if self._unsaved and not self._locks.get(self.folder):
            with suppress(OSError):  # writing the copy then fails, and says why
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._locks[self.folder] = _lock(self.folder)

    def _write_copies(self, progress: Progress) -> None:
        """One thread at a time, and each from the latest stock, so no copy goes back in time."""
        failures = []
        with self._writing:
            unsaved = self._unsaved
            for file in self._kept.keys() - unsaved.keys():
                del self._kept[file]
                _delete(file)
            for file, work in unsaved.items():
                if work.matches(self._kept.get(file)) and file.exists():
                    continue
                try:
                    replace_file(file, work.about + work.kind.handler.dump(work.value, None))
                    self._kept[file] = work
                except Exception as failure:  # one document must not cost the others their copies
                    failures.append(failure)
        if failures:
            raise failures[0]

    def abandoned(self) -> list[Draft]:
        """The copies of programs that are gone. They stay ours until we close."""
        drafts: list[Draft] = []
        for folder in sorted(self.folder.parent.glob("*")):
            if folder != self.folder and any(folder.glob("*.draft")) and (lock := _lock(folder)):
                self._locks[folder] = lock
                drafts += _drafts_in(folder)
        return drafts

    def discard(self, draft: Draft) -> None:
        _delete(draft.file)

    def close(self) -> None:
        """The window closes in order, and the user has decided on every document."""
        self._timer.stop()
        with self._writing:  # a copy under way must not outlast its folder
            self._unsaved = {}
        for folder, lock in self._locks.items():
            if lock:
                lock.unlock()
            if folder == self.folder or not any(folder.glob("*.draft")):
                shutil.rmtree(folder, ignore_errors=True)
        self._locks.clear()


def _delete(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _about(document: Document[Any]) -> bytes:
    path = document.path and str(document.path)
    about = {"title": document.title, "path": path, "digest": document.digest}
    return json.dumps(about).encode() + b"\n"
