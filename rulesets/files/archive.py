"""Zip files of named parts. They are unpacked in memory only, never to disk."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rulesets.files.errors import FileError
from rulesets.files.limits import ARCHIVE_BYTES, PastLimit
from rulesets.language import _

SIGNATURE = b"PK\x03\x04"
# RuntimeError is what an encrypted part or an unknown compression raises.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError)


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turns whatever `zipfile` raises for a broken file into a `FileError`."""
    try:
        yield
    except PastLimit:
        raise
    except (*_DAMAGE, ValueError) as error:
        raise FileError(_("The file is damaged or incomplete.")) from error


def unpack(data: bytes) -> dict[str, bytes]:
    with reporting_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        ARCHIVE_BYTES.enforce(sum(entry.file_size for entry in entries))
        return {entry.filename: _read_part(archive, entry) for entry in entries}


def _read_part(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # Asking for the declared size bounds the memory even when the declaration lies.
    with archive.open(entry) as part:
        return part.read(entry.file_size + 1)


def pack(parts: Mapping[str, bytes]) -> bytes:
    """Zips the parts, always to the same bytes. JSON is compressed; pictures already are."""
    ARCHIVE_BYTES.enforce(sum(map(len, parts.values())))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in parts.items():
            method = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), data, method, compresslevel=3)
    return buffer.getvalue()
