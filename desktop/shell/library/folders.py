"""Finds the armies in folders, and reads those that are new or changed. It needs no Qt."""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from desktop.kinds import Kind, army_kinds
from desktop.loading import army_files, load_file
from rulesets.army_summary import ArmySummary
from rulesets.files.errors import FileError, concerning
from rulesets.files.limits import InputLimit
from rulesets.files.stamps import stamp_of
from rulesets.language import N_, _
from rulesets.progress import Progress

FOLDERS = InputLimit(5000, N_("It holds more than {limit} folders. Choose one further down."))


@dataclass(frozen=True)
class Listed:
    """What the library knows of a file. Without a summary, `cause` says why it is unreadable."""

    kind: Kind | None = None
    summary: ArmySummary | None = None
    cause: str = ""
    #: The state of the file and of its rules when it was read.
    version: object = None
    rules_version: Callable[[], object] = field(default=tuple, compare=False)


class Survey:
    """One look through the folders, in short steps between which the window has its turn."""

    def __init__(self, roots: Sequence[Path], known: Mapping[Path, Listed]) -> None:
        self.found: dict[Path, Listed] = {}
        self.folders: list[Path] = []
        self.is_done = False
        self._known = known
        self._steps = self._look_through(roots)
        self._summariser = cache(lambda kind: army_files(kind).summariser())

    def go_on(self, seconds: float, progress: Progress) -> "Survey":
        end = time.monotonic() + seconds
        for _step in self._steps:
            if time.monotonic() > end:
                return self
        self.is_done = True
        return self

    def _look_through(self, roots: Sequence[Path]) -> Iterator[None]:
        endings = tuple(suffix for kind in army_kinds() for suffix in kind.suffixes)
        for root in roots:
            try:
                with concerning(root):
                    for count, (folder, below, names) in enumerate(
                        os.walk(root, onerror=self._skip)
                    ):
                        FOLDERS.enforce(count + 1)
                        self.folders.append(Path(folder))
                        below[:] = sorted(filter(_is_shown, below))
                        yield
                        for name in sorted(filter(_is_shown, names)):
                            if name.lower().endswith(endings):
                                self._take(Path(folder, name))
                                yield
            except FileError as error:
                self.found[root] = Listed(cause=error.cause)

    def _skip(self, failure: OSError) -> None:
        """Lists a folder that cannot be read, with the cause."""
        try:
            with concerning(None):
                raise failure
        except FileError as error:
            self.found[Path(failure.filename)] = Listed(cause=error.cause)

    def _take(self, path: Path) -> None:
        stamp, old = stamp_of(path), self._known.get(path)
        if old and old.version == (stamp, old.rules_version()):
            self.found[path] = old
        elif path not in self.found:
            self.found[path] = self._read(path, stamp)

    def _read(self, path: Path, stamp: object) -> Listed:
        rules: Callable[[], object] = tuple
        try:
            with concerning(path):
                kind, value = _load_army(path)
                rules = army_files(kind).rules_version(value)
                version = stamp, rules()
                return Listed(kind, self._summariser(kind)(value), "", version, rules)
        except FileError as error:
            cause = str(FileError(error.cause, line=error.line) if error.path == path else error)
            return Listed(None, None, cause, (stamp, rules()), rules)


def _load_army(path: Path) -> tuple[Kind, Any]:
    # Reading a pipe would wait for ever.
    if path.exists() and not path.is_file():
        raise FileError(_("This is not an army list."))
    kind, value = load_file(path)
    if kind not in army_kinds():
        raise FileError(_("This is not an army list."))
    return kind, value


def _is_shown(name: str) -> bool:
    return not name.startswith(".")
