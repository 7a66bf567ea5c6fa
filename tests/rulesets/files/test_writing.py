import errno
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rulesets.files.errors import FileError
from rulesets.files.writing import clear_leftovers, replace_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@posix_only
def test_a_save_keeps_permissions_and_follows_a_link(tmp_path):
    file, link = tmp_path / "army", tmp_path / "link"
    file.write_bytes(b"old")
    file.chmod(0o640)
    link.symlink_to(file)
    replace_file(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o640)


@pytest.mark.parametrize(
    ("number", "cause"),
    [(errno.ENOSPC, "The disk is full"), (errno.EROFS, "read-only"), (errno.EIO, "connected")],
)
def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, number, cause):
    def fail(descriptor):
        raise OSError(number, "")

    file = tmp_path / "army"
    file.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match=cause):
        replace_file(file, b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"army": b"old"}


def test_a_vanished_folder_is_named(tmp_path):
    with pytest.raises(FileError, match=r"gone.*folder is not there"):
        replace_file(tmp_path / "gone" / "army", b"new")


SAVER = """
import itertools, pathlib, sys
from rulesets.files.writing import replace_file
contents = [b"a" * 3_000_000, b"b" * 2_000_000]
print(flush=True)
for data in itertools.islice(itertools.cycle(contents), 2000):
    replace_file(pathlib.Path(sys.argv[1]), data)
"""


def test_a_process_killed_while_saving_leaves_the_old_file_or_the_new(tmp_path):
    file, moments = tmp_path / "army", random.Random(1)
    file.write_bytes(b"b" * 2_000_000)
    for _attempt in range(15):
        with subprocess.Popen([sys.executable, "-c", SAVER, file], stdout=subprocess.PIPE) as saver:
            assert saver.stdout.readline()
            time.sleep(moments.uniform(0, 0.04))
            saver.kill()
        assert file.read_bytes() in (b"a" * 3_000_000, b"b" * 2_000_000)
    for leftover in tmp_path.iterdir():
        os.utime(leftover, (0, 0))  # Windows spares young ones
    replace_file(file, b"new")
    assert list(tmp_path.iterdir()) == [file]


def test_clearing_leftovers_spares_a_save_under_way_and_other_files(tmp_path, monkeypatch):
    others = {".heerbann-notes.tmp", "heerbann-0123456789ab.tmp", ".heerbann-0123456789ab.tmp~"}
    for name in (*others, ".heerbann-0123456789ab.tmp"):
        (tmp_path / name).write_bytes(b"half")
        os.utime(tmp_path / name, (0, 0))
    (folder := tmp_path / ".heerbann-ffffffffffff.tmp").mkdir()
    rename = Path.replace

    def clear_and_rename(temporary, target):
        clear_leftovers(tmp_path)
        return rename(temporary, target)

    monkeypatch.setattr(os, "fsync", lambda descriptor: clear_leftovers(tmp_path))
    monkeypatch.setattr(Path, "replace", clear_and_rename)
    replace_file(tmp_path / "army", b"new")
    assert {path.name for path in tmp_path.iterdir()} == {*others, folder.name, "army"}


@posix_only
def test_the_leftovers_of_another_user_stay(tmp_path, monkeypatch):
    (theirs := tmp_path / ".heerbann-0123456789ab.tmp").write_bytes(b"half")
    monkeypatch.setattr(os, "getuid", lambda: theirs.stat().st_uid + 1)
    clear_leftovers(tmp_path)
    assert theirs.exists()
