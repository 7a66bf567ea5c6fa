import errno
import io
import os
import sys

import pytest

from rulesets.files.archive import pack
from tests.rosters import EXAMPLE


def test_a_closed_pipe_is_no_broken_rule(heerbann, monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        outcome = heerbann("check", "--json", EXAMPLE)
    assert (outcome.status, outcome.err) == (2, "")


def test_a_full_disk_under_the_output_is_named(heerbann, monkeypatch, tmp_path):
    class Full(io.FileIO):
        def write(self, text):
            raise OSError(errno.ENOSPC, "")

    with Full(tmp_path / "log", "w") as log, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", log)
        outcome = heerbann("check", EXAMPLE)
    assert (outcome.status, outcome.err) == (2, "The disk is full.\n")


def test_a_file_in_place_of_the_folder(heerbann):
    outcome = heerbann("schemas", EXAMPLE)
    assert (outcome.status, outcome.err) == (2, f"{EXAMPLE}: This is a file, not a folder.\n")


def test_a_share_code_is_sent_on_to_import(heerbann, tmp_path):
    heerbann("export", EXAMPLE, "-o", code := tmp_path / "host.code")
    assert "heerbann import FILE -o NAME.roster.yaml" in heerbann("compare", code, code).err


def test_a_workbook_is_sent_back_to_be_saved_as_csv(heerbann, tmp_path):
    (workbook := tmp_path / "list.xlsx").write_bytes(pack({"xl/workbook.xml": b"<workbook/>"}))
    outcome = heerbann("import", workbook, "-o", tmp_path / "a.roster.yaml")
    assert outcome.status == 2
    assert "as CSV" in outcome.err


@pytest.mark.parametrize("ending", [".md", ".html", ".bbcode"])
def test_a_page_for_reading_is_not_taken_for_a_list(heerbann, tmp_path, ending):
    page, roster = tmp_path / f"host{ending}", tmp_path / "host.roster.yaml"
    heerbann("export", EXAMPLE, "-o", page)
    outcome = heerbann("import", page, "-o", roster)
    assert (outcome.status, roster.exists()) == (2, False)
    assert "share code" in outcome.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_ruleset_whose_name_is_not_utf_8(heerbann, tmp_path):
    ruleset, typed = tmp_path / "w\udcfcrde.ruleset.yaml", tmp_path / "list.txt"
    ruleset.write_text("{format: heerbann-ruleset/1, id: club, extends: feudal}")
    typed.write_text("1 Kaiser")
    outcome = heerbann("import", typed, "--ruleset", ruleset, "-o", tmp_path / "a.roster.yaml")
    assert outcome.status == 2
    assert "w?rde.ruleset.yaml” is not named in UTF-8" in outcome.err
