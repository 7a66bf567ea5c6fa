"""The Linux download: one folder in a `.tar.gz`."""

import io
import platform
import subprocess
import tarfile
from pathlib import Path

from bundling.icu_data import without_unused_parts
from bundling.licences import FILE_NAME
from bundling.project import DIST, FOLDER, VERSION


def slim_libraries() -> None:
    """Takes out of the libraries what only a debugger reads, and ICU's unused data."""
    files = [file for file in FOLDER.rglob("*.so*") if ".so" in file.suffixes]
    # Those in `*.libs` were patched after linking, and strip can ruin such a file.
    plain = [file for file in files if not file.is_symlink() and file.parent.suffix != ".libs"]
    subprocess.run(["strip", "--strip-unneeded", *plain], check=True)
    for file in plain:
        if file.name.startswith("libicudata"):
            file.write_bytes(without_unused_parts(file.read_bytes()))


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def pack() -> Path:
    import deflate  # its gzip is 4 % smaller than zlib's best

    unpacked = io.BytesIO()
    with tarfile.open(fileobj=unpacked, mode="w") as archive:
        archive.add(FOLDER, FOLDER.name, filter=_without_owner)
        link = tarfile.TarInfo(f"{FOLDER.name}/{FILE_NAME}")
        link.type, link.linkname = tarfile.SYMTYPE, f"_internal/{FILE_NAME}"
        archive.addfile(link)
    download = DIST / f"Heerbann-{VERSION}-linux-{platform.machine()}.tar.gz"
    download.write_bytes(deflate.gzip_compress(unpacked.getvalue(), 10))
    return download
