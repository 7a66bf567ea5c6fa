"""Saving loses nothing: neither comments, nor a file that is replaced, nor links to other files."""

import json
import os
import shutil
from pathlib import Path

import pytest

import resources
from desktop.army.kind import KIND
from desktop.loading import load_file
from desktop.preferences import data_folder
from desktop.shell.documents import filing
from desktop.versions import versions_of
from tests.rosters import EXAMPLE

EXAMPLES = resources.FOLDER / "examples"
ROSTER = """\
# my list for Saturday
format: heerbann-roster/1
ruleset: feudal
squads:
  - {unit: soldier, count: 80}  # borrow 20
  # - {unit: knight, count: 5}
  - {unit: emperor}
"""
COMMENTS = ["# my list for Saturday", "# borrow 20", "# - {unit: knight, count: 5}"]
BATTLE = """\
# my list for Saturday
format: heerbann-battle/1
ruleset: feudal
attacker:
  squads:
    - {unit: soldier, count: 8}  # borrow 20
defender:
  squads:
    # - {unit: knight, count: 5}
    - {unit: soldier, count: 6}
"""
RULESET = """\
# my list for Saturday
format: heerbann-ruleset/1
extends: feudal  # borrow 20
# - {unit: knight, count: 5}
"""


def comments_in(file):
    return [line[line.index("#") :] for line in file.read_text().splitlines() if "#" in line]


def written(file, text):
    file.write_text(text)
    return file


@pytest.fixture
def roster(tmp_path):
    return written(tmp_path / "comments.roster.yaml", ROSTER)


def rename(user, name):
    def renamed(value):
        if hasattr(value, "tree"):
            return value.holding({**value.tree, "name": name})
        return value.but(name=name)

    user.workspace.document.edit("Rename", renamed)


def crash(user):
    """Leaves the recovery copies as a killed program would, and closes the tab."""
    assert user.window.recovery.keep_now()
    left = shutil.copytree(
        user.window.recovery.folder,
        data_folder() / "recovery" / "killed",
        ignore=shutil.ignore_patterns("lock"),
    )
    user.will_answer("discard")
    user.choose("close")
    user.told.clear()
    return left


@pytest.mark.parametrize("command", ["repair", "fill", "import"])
@pytest.mark.parametrize("name", ["comments.roster.yaml", "other.roster.yaml"])
def test_commands_keep_the_comments(heerbann, roster, command, name):
    if command == "fill":
        roster.write_text(ROSTER + "points_limit: 1500\n")
    assert heerbann(command, roster, "-o", out := roster.with_name(name)).status == 0
    assert sorted(comments_in(out)) == sorted(COMMENTS)


@pytest.mark.parametrize("text", [ROSTER, BATTLE, RULESET], ids=["roster", "battle", "ruleset"])
def test_the_window_keeps_the_comments_also_after_a_crash(user, tmp_path, text):
    user.open(file := written(tmp_path / "mine.yaml", text))
    rename(user, "First")
    user.choose("save")
    assert comments_in(file) == COMMENTS
    rename(user, "Second")
    crash(user)
    user.will_answer("recover", other := tmp_path / "other.yaml")
    user.window.offer_recovery()
    user.choose("save_as")
    assert (comments_in(other), "Second" in other.read_text()) == (COMMENTS, True)


def test_a_roster_with_bare_carriage_returns_is_imported_with_its_comments(heerbann, roster):
    roster.write_bytes(ROSTER.replace("\n", "\r").encode())
    assert heerbann("import", roster, "-o", roster).status == 0
    assert comments_in(roster) == COMMENTS


def test_a_comment_that_is_added_while_the_file_is_open_is_kept(user, roster, qtbot):
    user.open(roster)
    roster.write_text(ROSTER + "# and dice\n")
    qtbot.waitUntil(lambda: "Reloaded" in user.toast)
    rename(user, "Mine")
    user.choose("save")
    assert comments_in(roster) == [*COMMENTS, "# and dice"]


@pytest.mark.parametrize("ending", sorted(set(KIND.handler.exports) - {".pdf"}))
def test_no_export_holds_a_comment(heerbann, roster, ending):
    bare = written(
        roster.with_name("bare.roster.yaml"),
        "".join(line.partition("#")[0] + "\n" for line in ROSTER.splitlines()),
    )
    for file in (roster, bare):
        assert heerbann("export", file, "-o", file.with_suffix(ending)).status == 0
    assert roster.with_suffix(ending).read_bytes() == bare.with_suffix(ending).read_bytes()


def test_a_map_that_generate_replaces_opens_from_earlier_versions(user, heerbann, tmp_path):
    drawn = shutil.copy(EXAMPLES / "four-crowns.hbmap", tmp_path / "drawn.hbmap")
    name = load_file(drawn)[1].name
    assert "Earlier Versions" in heerbann("generate", "--provinces", 6, "-o", drawn).out
    user.open(drawn)
    assert len(user.value.provinces) == 6
    user.submenu("versions")[0].trigger()
    assert (user.value.name, len(user.value.provinces) > 6) == (name, True)


@pytest.mark.parametrize(
    ("command", "name", "old"),
    [
        ("repair", "old.roster.yaml", BATTLE.encode()),
        ("import", "old.roster.yaml", b"squads: [not quite"),
        ("export", "old.txt", ROSTER.encode("utf-16")),
        ("export", "old.md", (EXAMPLES / "four-crowns.hbmap").read_bytes()),
    ],
    ids=["battle", "faulty", "text", "zip"],
)
def test_a_command_keeps_the_document_that_it_replaces(heerbann, roster, command, name, old):
    (out := roster.with_name(name)).write_bytes(old)
    assert heerbann(command, roster, "-o", out).status == 0
    assert out.read_bytes() != old
    assert [version.read_bytes() for version in versions_of(out)] == [old]


@pytest.fixture
def no_versions():
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "versions").write_text("in the way")


def test_a_command_refuses_to_replace_what_it_cannot_keep(heerbann, roster, no_versions):
    battle, text = written(roster.with_name("old.txt"), BATTLE), roster.with_name("list.txt")
    outcome = heerbann("export", roster, "-o", battle)
    assert (outcome.status, "cannot be kept" in outcome.err) == (2, True)
    assert battle.read_text() == BATTLE
    assert [heerbann("export", file, "-o", text).status for file in (roster, EXAMPLE)] == [0, 0]


def test_without_versions_the_window_saves_only_over_its_own_file(user, roster, no_versions):
    battle = written(roster.with_name("old.yaml"), BATTLE)
    user.open(roster).document.edit("Name", lambda army: army.but(name="Saturday's"))
    user.will_answer(battle, None)
    user.choose("save_as")
    assert battle.read_text() == BATTLE
    user.choose("save")
    assert "Saturday's" in roster.read_text()


def test_an_export_that_replaces_an_export_keeps_nothing(heerbann, roster):
    out = roster.with_name("list.txt")
    assert [heerbann("export", file, "-o", out).out for file in (roster, EXAMPLE)] == ["", ""]
    assert versions_of(out) == []


def test_the_window_keeps_a_document_that_it_saves_or_exports_over(user, roster):
    battle, text = (written(roster.with_name(name), BATTLE) for name in ("old.yaml", "old.txt"))
    user.open(roster)
    user.will_answer(battle)
    user.choose("save_as")
    user.submenu("versions")[1].trigger()
    assert user.value.defender.squads[0].count == 6
    user.choose("close")
    user.choose("close")
    assert filing.export_to(user.window, text, lambda progress: b"80 Soldiers")
    user.will_answer(text, lambda dialog: user.click("Open", dialog))
    user.choose("versions_of_file")
    assert (user.value.defender.squads[0].count, user.workspace.document.path) == (6, None)
    user.will_answer(roster)
    user.choose("versions_of_file")
    assert "No earlier version" in user.told[0]


@pytest.fixture
def club(tmp_path):
    (folder := tmp_path / "club" / "lists").mkdir(parents=True)
    written(folder.parent / "club.ruleset.yaml", RULESET)
    written(folder / "a.roster.yaml", ROSTER.replace("feudal", "../club.ruleset.yaml"))
    written(folder / "a.ruleset.yaml", RULESET.replace("feudal", "../club.ruleset.yaml"))
    written(
        folder / "a.battle.yaml",
        "format: heerbann-battle/1\nruleset: ../club.ruleset.yaml\n"
        "attacker: {roster: a.roster.yaml}\n"
        "defender: {ruleset: a.ruleset.yaml, squads: [soldier]}\n",
    )
    return folder.parent


@pytest.mark.parametrize("kind", ["roster", "battle", "ruleset"])
def test_save_as_into_a_renamed_folder_keeps_the_links(user, heerbann, club, kind):
    user.open(club / "lists" / f"a.{kind}.yaml")
    rename(user, "Mine")
    saved = club.rename(club.with_name("league")) / f"b.{kind}.yaml"
    user.will_answer("save_as", saved)
    user.choose("save")
    assert ": club.ruleset.yaml" in saved.read_text()
    assert not user.workspace.document.modified
    user.choose("undo")
    user.choose("save")
    assert "Mine" not in saved.read_text()
    assert "club/" not in saved.read_text()
    assert heerbann("check", saved).err == ""


def test_a_namesake_in_another_folder_is_not_taken_for_the_ruleset(user, club, tmp_path):
    user.open(club / "lists" / "a.roster.yaml")
    club.rename(tmp_path / "unplugged")
    (home := tmp_path / "home").mkdir()
    written(home / "club.ruleset.yaml", RULESET)
    user.will_answer(home / "a.roster.yaml")
    user.choose("save_as")
    assert user.value.ruleset == club / "club.ruleset.yaml"


def test_a_ruleset_is_recovered_although_its_folder_was_renamed(user, club):
    user.open(club / "lists" / "a.ruleset.yaml")
    rename(user, "Mine")
    crash(user)
    saved = club.rename(club.with_name("league")) / "lists" / "a.ruleset.yaml"
    user.will_answer("recover", saved)
    user.window.offer_recovery()
    user.choose("save_as")
    assert load_file(saved)[1].tree["name"] == "Mine"
    assert user.workspace.live.trouble == ""


def test_a_map_needs_no_link_to_its_ruleset(heerbann, club):
    file, ruleset = club / "a.hbmap", club / "club.ruleset.yaml"
    assert heerbann("generate", "--provinces", 6, "--ruleset", ruleset, "-o", file).status == 0
    ruleset.unlink()
    assert heerbann("check", file).status == 0


def test_damaged_recovery_copies_are_reported_once_and_hide_no_sound_one(user, roster):
    user.open(roster)
    rename(user, "Nearly lost")
    left = crash(user)
    sound = {"title": "Odd", "path": None, "digest": ""}
    faults = [{"title": 7}, {"path": 7}, {"path": "\0"}]
    damaged = [b"7", b"", b"null", b"[]", b"{}", b"\xff\0\xfe", b"[" * 100_000]
    damaged += [json.dumps(sound | fault).encode() for fault in faults]
    for number, content in enumerate(damaged):
        (left / f"0{number}.draft").write_bytes(content)
    (left / "cut.draft").write_text(json.dumps(sound) + "\n7")
    (leftover := roster.with_name(".heerbann-0123456789ab.tmp")).write_text("half")
    os.utime(leftover, (0, 0))
    user.will_answer("recover")
    user.window.offer_recovery()
    assert user.value.name == "Nearly lost"
    report, _question, cut = user.told
    assert "copies are damaged" in report
    assert sorted(Path(line).read_bytes() for line in report.splitlines()[2:]) == sorted(damaged)
    assert "“Odd” cannot be opened" in cut
    assert ([file.name for file in left.glob("*.draft")], leftover.exists()) == (
        ["cut.draft"],
        False,
    )


def test_a_ruleset_without_its_base_opens_but_is_not_passed_by_check(user, heerbann, club):
    (club / "club.ruleset.yaml").unlink()
    file = club / "lists" / "a.ruleset.yaml"
    assert "is missing" in user.open(file).live.trouble
    checked = heerbann("check", file)
    assert (checked.status, f"{file}, line 3: The ruleset file" in checked.err) == (2, True)
