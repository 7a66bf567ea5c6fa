"""The last saved versions of each file, kept in the user's data folder."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from desktop.preferences import data_folder
from rulesets.files.errors import FileError
from rulesets.files.writing import replace_file

KEPT_VERSIONS = 10


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _folder_for(path: Path) -> Path:
    return data_folder() / "versions" / digest_of(os.fsencode(path.resolve()))[:24]


def versions_of(path: Path) -> list[Path]:
    """The newest first."""
    return sorted(_folder_for(path).glob("*.version"), reverse=True)


def saved_at(version: Path) -> float:
    return version.stat().st_mtime


def keep_version(path: Path, data: bytes, modified: float) -> None:
    """A version that cannot be kept must not make the save itself fail."""
    with suppress(OSError, FileError):
        older = versions_of(path)
        if older and older[0].read_bytes() == data:
            return
        _folder_for(path).mkdir(mode=0o700, parents=True, exist_ok=True)
        version = _folder_for(path) / f"{time.time_ns():020}.version"
        replace_file(version, data)
        os.utime(version, (modified, modified))
        for surplus in older[KEPT_VERSIONS - 1 :]:
            surplus.unlink()


def save_with_history(path: Path, data: bytes) -> None:
    """Also keeps what the save replaces, which another program may have written."""
    with suppress(OSError):
        if path.is_file():
            keep_version(path, path.read_bytes(), path.stat().st_mtime)
    replace_file(path, data)
    keep_version(path, data, time.time())
