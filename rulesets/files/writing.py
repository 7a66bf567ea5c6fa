"""Writing a file whole or not at all."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from rulesets.files.errors import FileError, concerning
from rulesets.language import _


def replace_file(path: Path, data: bytes) -> None:
    """Keeps the file's permissions, and writes through a symbolic link."""
    with concerning(path):
        target = Path(os.path.realpath(path))
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, not replaced. A folder raises here.
            path.write_bytes(data)
            return
        if not target.parent.is_dir():
            message = _("Its folder is not there. Was it moved, or is its drive not connected?")
            raise FileError(message)
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft = target.with_name(f".heerbann-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
