"""Bytes and text from files that other programs saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from rulesets.files import archive
from rulesets.files.errors import FileError, concerning
from rulesets.files.limits import TEXT_BYTES, Limit
from rulesets.language import _

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
#: How the workbooks of spreadsheet programs begin: as a zip, or as an old Office file.
_PACKED = (archive.SIGNATURE, b"\xd0\xcf\x11\xe0")


def read_bytes(path: Path, limit: Limit = TEXT_BYTES) -> bytes:
    with concerning(path), path.open("rb") as file:
        size = path.stat().st_size
        limit.enforce(size)
        # A pipe or a device has no size.
        data = file.read() if size else file.read(limit.most + 1)
        limit.enforce(len(data))
        return data


def decode(data: bytes) -> str:
    if data.startswith(_PACKED):
        raise FileError(_("This is a packed file, not text. Save a spreadsheet as CSV first."))
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not matches:
        raise FileError(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    # Not `best()`: its guess by language takes short UTF-8 with rare letters for Windows-1252.
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))


def read_text(path: Path, limit: Limit = TEXT_BYTES) -> str:
    with concerning(path):
        return decode(read_bytes(path, limit))
