"""Tells whether a file has changed, without reading it."""

from contextlib import suppress
from pathlib import Path


def stamp_of(file: Path) -> tuple[int, ...] | None:
    """A stamp that differs after each change. `None` if the file is out of reach."""
    with suppress(OSError):
        status = file.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None
