import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.rosters import EXAMPLE


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "draft.roster.yaml"
    path.write_text(
        "format: heerbann-roster/1\nruleset: feudal\nsquads: [{unit: soldier, count: 70}]"
    )
    return path


def test_check_prints_a_line_for_each_file_and_exits_with_the_worst(heerbann, draft, tmp_path):
    assert heerbann("check", EXAMPLE).status == 0
    assert heerbann("check", EXAMPLE, draft).status == 1
    outcome = heerbann("check", "--json", EXAMPLE, tmp_path / "absent.yaml", draft)
    legal, unreadable, illegal = outcome.lines
    assert outcome.status == 2
    assert (legal["legal"], legal["problems"], legal["models"]) == (True, [], 382)
    assert "absent.yaml" in unreadable["error"]
    assert (illegal["legal"], illegal["points"], illegal["units"]) == (False, 700, {"soldier": 70})
    assert [problem["rule"] for problem in illegal["problems"]] == ["min_models", "min_models"]


def test_an_unknown_unit_is_a_problem_with_a_suggestion(heerbann, draft):
    draft.write_text(draft.read_text().replace("soldier", "soldeir"))
    outcome = heerbann("check", draft)
    assert outcome.status == 1
    assert "Did you mean Soldier (soldier)?" in outcome.out


@pytest.mark.parametrize(("command", "models"), [("repair", 81), ("fill", 382)])
def test_repair_and_fill_write_a_legal_roster_and_leave_the_input(heerbann, draft, command, models):
    before, out = draft.read_bytes(), draft.with_name("out.roster.yaml")
    assert heerbann(command, draft, "-o", out).status == 0
    (checked,) = heerbann("check", "--json", out).lines
    assert (checked["legal"], checked["models"], draft.read_bytes()) == (True, models, before)


def test_if_no_army_fits_nothing_is_written(heerbann, draft):
    draft.write_text(draft.read_text() + "\npoints_limit: 500")
    outcome = heerbann("repair", draft, "-o", draft.with_name("out.yaml"))
    assert (outcome.status, "the cheapest costs 900" in outcome.err) == (1, True)
    assert not draft.with_name("out.yaml").exists()


def test_export_writes_a_pdf_and_refuses_an_unknown_ending(heerbann, tmp_path):
    assert heerbann("export", EXAMPLE, "-o", tmp_path / "host.PDF").status == 0
    assert "First Levy" in "".join(p.extract_text() for p in PdfReader(tmp_path / "host.PDF").pages)
    outcome = heerbann("export", EXAMPLE, "-o", tmp_path / "host.docx")
    assert (outcome.status, ".pdf" in outcome.err) == (2, True)


def test_the_examples_are_legal_and_an_edited_one_is_not_overwritten(heerbann, tmp_path):
    assert heerbann("examples", tmp_path / "new").status == 0
    assert heerbann("check", *(tmp_path / "new").iterdir()).status == 0
    edited = tmp_path / "new" / "feudal.roster.yaml"
    edited.write_text("mine")
    assert "kept" in heerbann("examples", tmp_path / "new").out
    assert edited.read_text() == "mine"


def test_wrong_usage_exits_with_two(heerbann, draft):
    assert heerbann("repair", draft).status == 2
    outcome = heerbann("chek", draft)
    assert (outcome.status, "Did you mean check?" in outcome.err) == (2, True)


def test_usage_is_written_as_in_the_manual(heerbann):
    assert heerbann("check", "-h").out.startswith("Usage: heerbann check [OPTIONS] FILE…\n")


def test_wildcards_are_expanded_where_the_shell_does_not(heerbann, draft, monkeypatch):
    copy = draft.with_name("[d]raft.roster.yaml")
    copy.write_bytes(draft.read_bytes())
    heerbann("check", draft)  # libraries are loaded for the real system
    monkeypatch.setattr("desktop.commandline.app.sys.platform", "win32")
    lines = heerbann("check", "--json", draft.with_name("*.yaml"), copy).lines
    assert [line["file"] for line in lines] == [str(copy), str(draft), str(copy)]


def test_a_name_cannot_steer_the_terminal(heerbann, draft):
    draft.write_text(draft.read_text().replace("soldier", '"\\e[2J"'))
    assert "\x1b" not in heerbann("check", draft).out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_program_names_its_commands():
    hidden = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    command = [sys.executable, "-m", "desktop"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "check, repair, fill" in done.stderr
