"""Keeps the solver off standard output, where HiGHS prints from C whatever its options say."""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

_STANDARD_OUTPUT = 1

# All threads share the descriptor: the first one in diverts it, and the last one out restores it.
_lock = threading.Lock()
_diversion = ExitStack()
_threads_inside = 0


@contextmanager
def silenced() -> Iterator[None]:
    """Discards what any thread writes to standard output meanwhile."""
    global _threads_inside
    with _lock:
        if not _threads_inside:
            _diversion.enter_context(_diverted())
        _threads_inside += 1
    try:
        yield
    finally:
        with _lock:
            _threads_inside -= 1
            if not _threads_inside:
                _diversion.close()


@contextmanager
def _diverted() -> Iterator[None]:
    if sys.__stdout__ is None:  # started without one, as by pythonw.exe
        yield
        return
    # Into a file or a pipe, C holds its output back until it is flushed.
    flush_c_streams = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush
    flush_c_streams(None)
    original = os.dup(_STANDARD_OUTPUT)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_OUTPUT)
        yield
    finally:
        flush_c_streams(None)
        os.dup2(original, _STANDARD_OUTPUT)
        os.close(original)
