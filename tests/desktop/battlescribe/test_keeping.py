"""A roster's file, and what happens as its game comes, changes and goes."""

import shutil
import zipfile

import pytest

import resources
from desktop.battlescribe.games import changes
from desktop.battlescribe.games.user_games import user_games
from desktop.shell.documents import filing
from desktop.shell.documents.recovery import _read_copy
from desktop.versions import versions_of
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.roster.reading import read_roster
from rulesets.battlescribe.roster.writing import roster_xml
from tests.desktop.battlescribe.building import (
    EXAMPLE,
    add,
    click,
    example,
    held,
    pick,
    points,
    units,
)
from tests.inspection import faults_of
from tests.saltmarch import saltmarch


def renamed(xml):
    return xml.replace(b'"saltmarch"', b'"ebb"').replace(b"Saltmarch", b"Ebb")


@pytest.fixture
def other_game(tmp_path):
    """Saltmarch under another id, which is not added yet."""
    folder = shutil.copytree(resources.EXAMPLE_GAME, tmp_path / "game")
    for file in folder.iterdir():
        file.write_bytes(renamed(file.read_bytes()))
    return folder


@pytest.fixture
def other_roster(tmp_path):
    path = tmp_path / "ebb.ros"
    path.write_bytes(renamed(roster_xml(read_roster(EXAMPLE))))
    return path


@pytest.mark.parametrize(("name", "zipped"), [("a.rosz", True), ("a.ros", False), ("A.ROS", False)])
def test_it_is_saved_in_the_form_that_its_ending_says(user, tmp_path, name, zipped):
    example(user)
    path = tmp_path / name
    user.will_answer(path)
    user.choose("save")
    add(user, "whalers")
    user.choose("save")
    assert zipfile.is_zipfile(path) == zipped
    assert read_roster(path).costs[0].value == 448
    user.choose("close")
    assert not user.open(path).updates.isVisible()
    assert (units(user)[-1], len(versions_of(path))) == ("Whalers", 2)
    user.submenu("versions")[-1].trigger()
    assert points(user) == 409


def test_unsaved_work_is_recovered(user):
    example(user)
    add(user, "whalers")
    assert user.window.recovery.keep_now()
    (copy,) = user.window.recovery.folder.glob("*.draft")
    document = filing._recover(user.window, _read_copy(copy))
    assert document.value.forces[0].selections[-1].name == "Whalers"


def test_a_cut_file_gets_one_message(user, tmp_path):
    (path := tmp_path / "cut.rosz").write_bytes(EXAMPLE.read_bytes()[:500])
    assert user.open(path) is None
    assert len(user.told) == 1
    assert "cut.rosz" in user.told[0]


def test_without_its_game_it_is_read_only_until_that_is_added(user, other_game, other_roster):
    workspace = user.open(other_roster)
    stored = user.value
    assert (workspace.header.verdict.text(), points(user)) == ("", 409)
    assert "Add the game “Ebb”" in workspace._notice._text.text()
    assert "Halberd" in workspace.card.toPlainText()
    assert faults_of(user.window) == []
    click(workspace.options.view, "Halberd")
    user.press("Del")
    for field in (user.find("Name of the army"), workspace.notes.of_army):
        field.setFocus()
        user.type("x")
    assert user.value is stored
    assert not any(user.action(each).isEnabled() for each in ("delete", "paste", "add_force"))

    changes.add_paths(user.window, [other_game])
    assert workspace.header.verdict.text() == "✓ Legal"
    assert not workspace._notice.isVisible()
    assert not workspace.updates.isVisible()
    click(workspace.options.view, "Shield")
    assert "Shield" in held(user)

    user.will_answer("discard")
    changes.remove_game(user.window, user_games().find("ebb"))
    assert (workspace.game, points(user)) == (None, 413)
    user.choose("save")
    assert read_roster(other_roster).costs[0].value == 413


def test_an_update_lists_what_changed_and_drops_nothing(user, other_game, other_roster):
    changes.add_paths(user.window, [other_game])
    workspace = user.open(other_roster)
    click(workspace.tree, "Dike Watch")
    user.type("+")
    before = units(user)
    league = other_game / "harbour-league.cat"
    text = league.read_text().replace("mole-cannon", "other-cannon")
    league.write_text(text.replace('typeId="points" value="60', 'typeId="points" value="65'))
    changes.add_paths(user.window, [other_game])
    assert units(user) == before
    listed = [change.text for change in workspace.updates.changed.changes]
    assert listed == ["Mole Cannon: no longer in the game", "Tide Reckoner: 60 → 65 pts (+5)"]
    assert faults_of(user.window) == []
    user.window.hand_over()
    banner = user.workspace.updates
    assert [change.text for change in banner.changed.changes] == listed
    banner.table.selectRow(1)
    assert user.workspace.node.name == "Tide Reckoner"
    user.click("Accept Changes")
    assert not banner.isVisible()


def test_new_army_adds_a_game_on_the_way(user, other_game):
    def add_folder(dialog):
        user.will_answer(other_game)
        user.click("Add Folder…", dialog)
        dialog.reject()

    def answer(dialog):
        user.will_answer(add_folder)
        pick(user, dialog, "Game", "Add a Game of BattleScribe…")
        assert user.find("Game", dialog).currentText() == "Ebb"
        user.click("Create", dialog)

    user.will_answer(answer)
    user.choose("new_army")
    assert user.value.game_id == "ebb"


def test_the_example_stores_what_its_game_says_today():
    stored = read_roster(EXAMPLE)
    assert roster_xml(with_answers(evaluate(saltmarch(), stored))) == roster_xml(stored)


@pytest.mark.parametrize("command", ["repair", "fill", "odds", "fight"])
def test_commands_for_our_own_games_say_so(heerbann, tmp_path, command):
    out = ["-o", tmp_path / "new.roster.yaml"] if command in ("repair", "fill") else []
    result = heerbann(command, EXAMPLE, *out)
    assert "only with Heerbann's own games" in result.err


def test_a_game_is_not_taken_for_a_damaged_document(heerbann):
    assert "games add" in heerbann("check", resources.EXAMPLE_GAME / "saltmarch.gst").err
