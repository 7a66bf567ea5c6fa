"""From a wish to a legal army, in the window and on the command line."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QPushButton, QSpinBox

from desktop.army.roster.roster_model import COUNT
from desktop.loading import load_file
from desktop.shell.localising import speak
from rulesets.army.model.roster import dump_roster
from rulesets.army.planning.mix import shares_in
from rulesets.army.planning.repair import Aim
from rulesets.language import _
from tests.desktop.army.test_building import cell, click, select, words_in
from tests.rosters import KNIGHTS, army

MARCHES = """
format: heerbann-ruleset/1
id: marches
units:
  lord: {name: Lord, points: 100, categories: [leader]}
  reeve: {name: Reeve, points: 50, categories: [leader]}
  pikeman: {name: Pikeman, points: 10, categories: [core]}
gear:
  old_horn: {name: Old horn, points: 25, only_for: [leader], grants: [has_horn]}
limits:
  - {categories: [core], min_share: 25%}
  - {categories: [has_horn], max_models: 1}
"""
RELIC_TWICE = """
format: heerbann-roster/1
ruleset: marches.ruleset.yaml
points_limit: 1000
squads:
  - {unit: lord, gear: [old_horn]}
  - {unit: reeve, name: Old Aldo, gear: [old_horn]}
  - {unit: pikeman, count: 25}
"""


@pytest.fixture
def saved(tmp_path):
    def save(roster):
        path = tmp_path / "host.roster.yaml"
        path.write_bytes(dump_roster(roster, path))
        return path

    return save


def test_ten_knights_and_a_priest_become_a_legal_army_in_under_ten_clicks(user):
    class Clicks(QObject):
        count = 0

        def eventFilter(self, watched, event):
            presses = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
            self.count += event.type() in presses and event.spontaneous() and watched.isWidgetType()
            return False

    def press(text, within):
        QApplication.processEvents()
        buttons = (b for b in within.findChildren(QAbstractButton) if b.isVisible())
        found = next(b for b in buttons if text in (b.text().rstrip("…"), b.accessibleName()))
        QTest.mouseClick(found, Qt.MouseButton.LeftButton)

    def set_points(dialog):
        box = dialog.findChild(QSpinBox)
        QTest.mouseClick(box, Qt.MouseButton.LeftButton)
        box.selectAll()
        QTest.keyClicks(box, "3000")
        press("Create", dialog)

    QApplication.instance().installEventFilter(clicks := Clicks())
    user.will_answer(set_points, lambda dialog: press("Apply", dialog))
    press("New Army", user.window)
    user.wait()
    catalogue = user.workspace.catalogue
    for unit, count in (("knight", "10"), ("priest", "1")):
        click(catalogue.view, cell(catalogue.model, unit), times=2)
        QApplication.processEvents()
        user.type(count)
        user.press("Return")
        QApplication.processEvents()
    press("Repair", user.window)
    QApplication.instance().removeEventFilter(clicks)
    verdict = user.workspace.review
    assert verdict.legal and user.value.points_limit == 3000
    assert (verdict.muster.models_of("knight"), verdict.muster.models_of("priest")) == (10, 1)
    assert 7 <= clicks.count < 10


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_proposal_has_its_own_button(user, saved, language):
    speak(language)
    user.open(saved(KNIGHTS))
    user.will_answer(
        lambda dialog: user.click(_("Apply: {aim}").format(aim=Aim.FEWEST.heading), dialog)
    )
    user.choose("repair")
    assert user.value.squads == KNIGHTS.squads[:3]


def test_a_locked_squad_shows_its_lock_is_saved_and_survives_every_proposal(user, saved):
    workspace = user.open(saved(KNIGHTS.but(points_limit=2300)))
    select(workspace, 3)
    user.choose("lock")
    assert cell(workspace.roster_model, 3, COUNT).data(Qt.ItemDataRole.DecorationRole)
    user.choose("save")
    assert load_file(workspace.document.path)[1].squads[3].locked
    user.will_answer(lambda dialog: user.click("Apply: Fewest Changes", dialog))
    user.choose("repair")
    assert workspace.review.legal and workspace.review.muster.models_of("knight") == 10


def test_fill_is_leaned_in_its_dialog(user, saved):
    def lean(dialog):
        user.find("Lean towards", dialog).setCurrentText("Shooting")
        user.click("Apply", dialog)

    workspace = user.open(saved(army({"points_limit": 3000})))
    user.will_answer(lean)
    user.choose("fill")
    assert workspace.review.muster.points == 3000
    assert shares_in(workspace.review.muster)["shooting"] > 0.4


def test_scale_asks_for_the_points_and_undoes_in_one_step(user, saved):
    def type_points(dialog):
        user.find("New points limit", dialog).setValue(1300)
        user.click("Scale", dialog)

    roster = army({"points_limit": 1700}, emperor=1, soldier=160)
    user.open(saved(roster))
    user.will_answer(type_points, lambda dialog: user.click("Apply", dialog))
    user.choose("scale")
    assert user.value == army({"points_limit": 1300}, emperor=1, soldier=120)
    user.choose("undo")
    assert user.value == roster


def test_a_locked_unit_has_one_button_that_adds_all_beneath_it(user, saved):
    workspace = user.open(saved(army(emperor=1, soldier=80)))
    catalogue = workspace.catalogue
    click(catalogue.view, cell(catalogue.model, "knight"))
    assert "Locked: it opens with 40 more Soldiers and 40 more Burghers." in words_in(
        workspace.card
    )
    user.click("Fill Earlier Ranks: +920 points", catalogue)
    assert workspace.review.legal and workspace.review.room_for("knight").models == 15
    assert "To open “Middle rank”:" in words_in(catalogue)


def test_where_no_single_fix_is_safe_the_first_one_opens_repair(user, saved):
    workspace = user.open(saved(army(emperor=1, peasant=90, soldier=80)))
    user.will_answer(lambda dialog: user.click("Apply", dialog))
    user.click("Repair…", workspace.problems)
    assert user.value == army(emperor=1, peasant=80, soldier=80)


def test_of_a_relic_taken_twice_one_goes_and_both_bearers_stay(heerbann, tmp_path):
    (tmp_path / "marches.ruleset.yaml").write_text(MARCHES)
    (source := tmp_path / "relic.roster.yaml").write_text(RELIC_TWICE)
    outcome = heerbann("repair", source, "-o", out := tmp_path / "out.roster.yaml")
    assert "(without Old horn): 1 → 1" in outcome.out
    (checked,) = heerbann("check", "--json", out).lines
    assert (checked["legal"], checked["points"], checked["models"]) == (True, 425, 27)


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ([], 0),
        (["--keep", "knight", "--keep", "Priest"], 2),
        (["--keep", " KNIGHTS"], 2),
        (["--aim", "keep"], 2),
    ],
)
def test_repair_keeps_the_units_that_it_is_told_to(heerbann, saved, tmp_path, options, kept):
    out = tmp_path / "out.roster.yaml"
    assert heerbann("repair", saved(KNIGHTS), "-o", out, *options).status == 0
    assert load_file(out)[1].squads[:5] == KNIGHTS.squads[: 3 + kept]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["repair", "--keep", "knigt"], 2, "Did you mean knight?"),
        (["fill", "--lean", "ships"], 2, "Possible: foot, shooting, riders, clergy."),
        (["scale", "--points", "500"], 1, "the cheapest costs 900"),
    ],
)
def test_what_cannot_be_done_writes_nothing(heerbann, saved, tmp_path, words, status, message):
    outcome = heerbann(*words, saved(KNIGHTS), "-o", out := tmp_path / "out.roster.yaml")
    assert (outcome.status, message in outcome.err, out.exists()) == (status, True, False)


def test_scale_writes_an_army_of_exactly_those_points(heerbann, saved, tmp_path):
    out = tmp_path / "out.roster.yaml"
    heerbann("scale", saved(KNIGHTS), "-o", out, "--points", "4000", "--lean", "Riders")
    (checked,) = heerbann("check", "--json", out).lines
    assert (checked["legal"], checked["points"]) == (True, 4000)


def test_the_fixes_of_a_huge_army_follow_after_a_pause_and_none_is_stale(user, saved, qtbot):
    roster = army(emperor=1, soldier=2)
    workspace = user.open(saved(roster.but(squads=(roster.squads[0], *roster.squads[1:] * 101))))
    buttons = workspace.problems.findChildren(QPushButton)
    (remove,) = (each for each in buttons if each.text() == "Remove 42 Soldiers")
    workspace.document.edit("Drop", lambda old: old.but(squads=old.squads[:-1]))
    remove.click()
    assert user.value.models == 201
    qtbot.waitUntil(lambda: remove.text() == "Remove 40 Soldiers")
    remove.click()
    assert workspace.review.legal


def test_adding_a_unit_that_was_searched_for_ends_the_search(user, saved):
    catalogue = user.open(saved(army())).catalogue
    catalogue.keys.begin()
    catalogue.search.setText("knight")
    user.press("Return")
    assert (user.value.squads[0].unit, catalogue.search.text()) == ("knight", "")
