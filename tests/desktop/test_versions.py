import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from desktop import versions
from desktop.preferences import data_folder
from desktop.versions import digest_of, keep_version, save_with_history, versions_of


def kept(file):
    return [version.read_text() for version in versions_of(file)]


def test_versions_keep_their_order_while_the_clock_stands_or_goes_back(tmp_path, monkeypatch):
    file = tmp_path / "army"
    for number, now in enumerate([500, 500, 500, 100]):
        monkeypatch.setattr(time, "time", lambda now=now: now)
        monkeypatch.setattr(time, "time_ns", lambda now=now: now * 10**9)
        save_with_history(file, str(number).encode())
    assert kept(file) == ["3", "2", "1", "0"]


def test_two_programs_that_count_alike_keep_both_versions(tmp_path, monkeypatch):
    file, both_have_counted, write = tmp_path / "army", Barrier(2), versions.replace_file

    def write_together(path, data):
        both_have_counted.wait(60)
        write(path, data)

    with monkeypatch.context() as patched, ThreadPoolExecutor(2) as programs:
        patched.setattr(versions, "replace_file", write_together)
        assert all(programs.map(lambda data: keep_version(file, data, 1), [b"a", b"b"]))
    keep_version(file, b"c", 1)
    assert kept(file) in (["c", "a", "b"], ["c", "b", "a"])


def test_versions_that_were_named_by_the_clock_are_listed_as_the_older(tmp_path):
    file = tmp_path / "army"
    folder = data_folder() / "versions" / digest_of(bytes(file.resolve()))[:24]
    folder.mkdir(parents=True)
    for number in range(10):
        (folder / f"{4_000_000_000 * 10**9 + number:020}.version").write_text(str(number))
    save_with_history(file, b"new")
    assert kept(file) == ["new", *"987654321"]


def test_the_store_needs_no_qt():
    script = "import sys, desktop.versions; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
