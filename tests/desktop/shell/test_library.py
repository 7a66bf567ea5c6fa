import shutil

import pytest

from desktop.shell.library import folders
from desktop.shell.library.follower import library_folders
from rulesets.army.model.roster import dump_roster
from tests.battles import EXAMPLES
from tests.inspection import faults_of
from tests.rosters import army

LEVY = army({"name": "Levy", "points_limit": 1000}, emperor=1, soldier=80)


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setattr("desktop.shell.library.follower.SETTLE_MS", 1)
    (folder := tmp_path / "armies" / "old").mkdir(parents=True)
    (folder.parent / "levy.roster.yaml").write_bytes(dump_roster(LEVY))
    (folder / "rabble.roster.yaml").write_bytes(dump_roster(army(emperor=1, soldier=8)))
    (folder / "torn.rosz").write_bytes(b"PK torn")
    shutil.copy(EXAMPLES / "saltmarch.rosz", folder)
    shutil.copy(EXAMPLES / "feudal.battle.yaml", folder)
    return folder.parent


def rows(user):
    pane = user.window.start_page.library
    user.qtbot.waitUntil(lambda: not pane.follower.busy)
    items = map(pane.table.topLevelItem, range(pane.table.topLevelItemCount()))
    return {i.text(0): [i.text(at) for at in (1, 2, 3)] for i in items if not i.isHidden()}


@pytest.fixture
def library(user, shelf):
    user.will_answer(shelf)
    user.click("Add a Folder…")
    rows(user)
    return user.window.start_page.library


def test_it_shows_both_kinds_and_the_cause_of_an_unreadable_file(user, library, shelf):
    shown = rows(user)
    assert shown.pop("Levy") == ["Feudal", "900 / 1,000", "Legal"]
    assert shown.pop("rabble") == ["Feudal", "180", "Not legal: 1 problem"]
    assert shown.pop("torn.rosz") == ["", "", "Cannot be read"]
    assert [(game, verdict) for game, _points, verdict in shown.values()] == [
        ("Saltmarch", "Legal")
    ]
    library.table.select(torn := shelf / "old" / "torn.rosz")
    assert library.status.text() == library.follower.lists[torn].cause != ""
    assert faults_of(user.window) == []


def test_a_list_is_found_and_opened_by_keyboard(user, library, shelf):
    user.press("Ctrl+F")
    user.type("feudal not")
    assert list(rows(user)) == ["rabble"]
    user.press("Return")
    user.press("Return")
    assert user.workspace.document.path == shelf / "old" / "rabble.roster.yaml"


@pytest.mark.parametrize("name", ["levy.roster.yaml", "old/saltmarch.rosz"])
def test_a_variant_has_its_own_name_and_no_file(user, library, shelf, name):
    library.table.select(shelf / name)
    user.press("Ctrl+D")
    document = user.workspace.document
    assert document.title == f"{library.follower.lists[shelf / name].summary.name} (variant)"
    assert (document.path, document.modified) == (None, True)


def test_a_list_is_compared_with_another_of_its_game(user, library, shelf):
    def look(dialog):
        user.wait()
        differences = user.find("Differences", dialog).model().rows
        assert [row[-1] for row in differences if row[-1]] == ["+720"]
        dialog.reject()

    library.table.select(shelf / "levy.roster.yaml")
    user.will_answer(look)
    user.click("Compare…")
    assert not user.answers


def test_it_follows_the_folder_and_reads_only_what_changed(user, library, shelf, monkeypatch):
    read, load = [], folders.load_file
    monkeypatch.setattr(folders, "load_file", lambda path: read.append(path.name) or load(path))
    (shelf / "levy.roster.yaml").rename(shelf / "old" / "moved.roster.yaml")
    (shelf / "old" / "rabble.roster.yaml").unlink()
    user.qtbot.waitUntil(lambda: "rabble" not in rows(user))
    assert "Levy" in rows(user)
    assert read == ["moved.roster.yaml"]


def test_a_verdict_follows_its_ruleset_file(user, library, shelf):
    rules = shelf / "club.ruleset.yaml"
    (shelf / "levy.roster.yaml").write_bytes(dump_roster(LEVY.but(ruleset=rules)))
    library.follower.look_soon()
    assert rows(user)["levy.roster.yaml"][2] == "Cannot be read"
    rules.write_text("format: heerbann-ruleset/1\nextends: feudal\nunits: {soldier: {points: 20}}")
    user.qtbot.waitUntil(lambda: "Levy" in rows(user))
    assert rows(user)["Levy"][1:] == ["1,700 / 1,000", "Not legal: 1 problem"]


def test_a_missing_folder_is_named_and_can_be_taken_off(user, library, shelf):
    shutil.rmtree(shelf / "old")
    user.qtbot.waitUntil(lambda: list(rows(user)) == ["Levy"])
    shelf.rename(shelf.with_name("unplugged"))  # Windows keeps a watched folder a while if deleted
    library.follower.look_soon()
    user.qtbot.waitUntil(lambda: list(rows(user)) == ["armies"])
    assert "no such file or folder" in library.follower.lists[shelf].cause
    library.folder_menu.aboutToShow.emit()
    library.folder_menu.actions()[-1].trigger()
    assert (library_folders(), rows(user)) == ([], {})
    assert not library.table.isVisible()


def test_points_sort_as_numbers(user, library):
    library.table.header().sectionClicked.emit(2)
    lists = [library.follower.lists[path] for path in library.table.visible_rows]
    points = [listed.summary.points for listed in lists if listed.summary]
    assert points == sorted(points)
    assert points[0] < points[-1]


def test_lists_of_one_name_are_told_apart(user, shelf):
    (shelf / "copy.roster.yaml").write_bytes(dump_roster(LEVY))
    user.will_answer(shelf)
    user.click("Add a Folder…")
    assert {"Levy (copy.roster.yaml)", "Levy (levy.roster.yaml)"} <= rows(user).keys()
