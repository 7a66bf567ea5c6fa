import random
import shutil
from itertools import islice

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from desktop.army.panes.catalogue_pane import BRANCH, POINTS, ROOM
from desktop.army.roster.roster_model import COUNT, FIRST_STAT, NAME
from desktop.battle.sides.side_pane import GearDialog
from desktop.shell.localising import speak
from rulesets.army.model.roster import Squad, dump_roster
from rulesets.battle.battle import Side
from rulesets.battle.engagement import BattleForce
from tests.rosters import EXAMPLE, FEUDAL, army

LEFT = Qt.MouseButton.LeftButton
TOOLTIP = Qt.ItemDataRole.ToolTipRole


@pytest.fixture
def opened(user, tmp_path):
    def open_roster(roster, name="host"):
        path = tmp_path / f"{name}.roster.yaml"
        path.write_bytes(dump_roster(roster, path))
        return user.open(path)

    return open_roster


def new_army(user):
    user.will_answer(lambda dialog: user.click("Create", dialog))
    user.click("New Army")
    user.wait()
    return user.workspace


def add_by_keyboard(user, name, count):
    user.press("Ctrl+F")
    user.type(name)
    user.press("Return")
    user.type(str(count))
    user.press("Return")
    QApplication.processEvents()


def click(view, index, times=1, at=None):
    view.scrollTo(index)
    box = view.visualRect(index)
    point = box.center() if at is None else QPoint(box.left() + at, box.center().y())
    QTest.mouseClick(view.viewport(), LEFT, pos=point)
    if times == 2:
        QTest.mouseDClick(view.viewport(), LEFT, pos=point)


def cell(model, item, column=0):
    return model.indexes_of([item], column)[0]


def select(workspace, position, column=NAME):
    click(workspace.roster_view, cell(workspace.roster_model, position, column))


def words_in(widget):
    QApplication.processEvents()
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def counts(user):
    return [(squad.unit, squad.count) for squad in user.value.squads]


def test_the_largest_army_from_start_page_to_paper(user, tmp_path):
    workspace = new_army(user)
    largest = {"soldier": 160, "mendicant": 80, "burgher": 8, "knight": 60, "priest": 6}
    largest |= {"abbot": 40, "baron": 4, "duke": 20, "cardinal": 2, "pontiff": 1, "emperor": 1}
    for unit, count in largest.items():
        add_by_keyboard(user, unit, count)
    assert counts(user) == list(largest.items())
    assert "382 models" in words_in(workspace.header)
    assert "✓ Legal" in words_in(workspace.header)

    select(workspace, 1)
    user.press("+")
    assert "Not legal: 1 problem" in words_in(workspace.header)
    assert "81 Mendicants, but the rank holds at most 80" in words_in(workspace.problems)
    user.click("Remove 1 Mendicant")
    assert "This army is legal" in words_in(workspace.problems)

    built, path = user.value, tmp_path / "largest.roster.yaml"
    user.will_answer(path)
    user.press("Ctrl+S")
    user.choose("close")
    user.submenu("recent")[0].trigger()
    assert user.value == built
    user.will_answer(lambda dialog: dialog.accept(), tmp_path / "largest.pdf")
    user.choose("export")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "largest.pdf").pages)
    assert "382" in text
    assert "Mendicants" in text


def test_the_fixes_alone_lead_a_newcomer_to_a_legal_army(user):
    workspace = new_army(user)
    assert "Every army needs at least 80 Soldiers, and you have 0." in words_in(workspace.problems)
    user.click("Add 1 Emperor")
    user.click("Add 80 Soldiers")
    assert workspace.review.legal
    assert user.action("undo").text() == "Undo: Add 80 Soldiers"


def test_units_are_added_by_double_click_and_by_drag(user):
    workspace = new_army(user)
    catalogue = workspace.catalogue
    click(catalogue.view, cell(catalogue.model, "soldier"), times=2)
    user.press("Return")
    QApplication.processEvents()
    dragged = catalogue.model.mimeData([cell(catalogue.model, "archer")])
    user.drop(dragged, workspace.roster_view.viewport(), QPoint(50, 150))
    assert counts(user) == [("soldier", 80), ("archer", 1)]
    assert user.value.squads[1].gear == ("short_bow",)


def test_the_catalogue_shows_the_room_left_and_what_opens_a_rank(opened):
    catalogue = opened(army(emperor=1, soldier=120, mendicant=30)).catalogue
    model = catalogue.model
    assert [
        cell(model, unit, ROOM).data() for unit in ("soldier", "mendicant", "burgher", "knight")
    ] == [
        "+40",
        "+10",
        "+8",
        "locked",
    ]
    assert cell(model, "knight").parent().data() == "Low rank · 10 more Mendicants"
    assert "Locked: it opens with 10 more Mendicants." in cell(model, "knight").data(TOOLTIP)
    catalogue.search.setText("clergy")
    assert (catalogue.current, model.indexes_of(["knight"])) == ("mendicant", [])
    assert cell(model, "priest", BRANCH).data() == "Clergy"


def test_counts_and_names_are_edited_in_place_and_checked_as_you_type(user, opened):
    workspace = opened(army(soldier=80, emperor=1))
    select(workspace, 0, COUNT)
    user.type("200")
    assert "200 Soldiers" in words_in(workspace.problems)
    user.press("Return")
    QApplication.processEvents()
    user.press("F2")
    user.type("<b>Orcs</b> & co")
    user.press("Return")
    QApplication.processEvents()
    assert user.value.squads[0] == Squad(unit="soldier", count=200, name="<b>Orcs</b> & co")
    assert "&lt;b&gt;Orcs" in cell(workspace.roster_model, 0).data(TOOLTIP)
    user.choose("undo")
    user.choose("undo")
    assert user.value == army(soldier=80, emperor=1)


def test_squads_are_duplicated_split_merged_reordered_and_deleted(user, opened):
    workspace = opened(army(soldier=80, peasant=10))
    select(workspace, 0)
    user.will_answer(lambda dialog: (user.type("30"), user.click("Split", dialog)))
    user.choose("split")
    user.choose("duplicate")
    user.choose("move_down")
    assert counts(user) == [("soldier", 50), ("soldier", 30), ("peasant", 10), ("soldier", 30)]
    workspace.roster_view.select([0, 3])
    user.choose("merge")
    assert counts(user) == [("soldier", 80), ("soldier", 30), ("peasant", 10)]
    view, model = workspace.roster_view, workspace.roster_model
    top = view.visualRect(cell(model, 0)).topLeft() + QPoint(30, 1)
    user.drop(model.mimeData([cell(model, 2)]), view.viewport(), top)
    assert counts(user) == [("peasant", 10), ("soldier", 80), ("soldier", 30)]
    user.choose("delete")
    assert counts(user) == [("soldier", 80), ("soldier", 30)]


def test_squads_are_copied_between_rosters(user, opened, tmp_path):
    source = user.open(shutil.copy(EXAMPLE, tmp_path / "a.roster.yaml"))
    select(source, 6)
    user.choose("copy")
    opened(army(emperor=1))
    user.choose("paste")
    assert user.value.squads[1] == source.document.value.squads[6]


def test_gear_is_ticked_explains_its_changes_and_says_why_not(user, opened):
    workspace = opened(army(soldier=80))
    select(workspace, 0)
    gear = workspace.gear
    click(gear.view, cell(gear.model, "spear"), at=10)
    assert user.value.squads[0].gear == ("spear",)
    skill = cell(workspace.roster_model, 0, FIRST_STAT + 1)
    assert (skill.data(), "Spear: 3/3 → 3/4" in skill.data(TOOLTIP)) == ("3/4", True)
    assert "Spear: 3/3 → 3/4" in words_in(workspace.card)
    assert cell(gear.model, "shield", 2).data() == "Needs WK 3; the squad has 2."
    click(gear.view, cell(gear.model, "shield"), at=10)
    assert (user.value.squads[0].gear, "Needs WK 3" in user.toast) == (("spear",), True)
    click(gear.view, cell(gear.model, "spear", 3), at=10)
    assert user.value.squads[0].secret == ("spear",)
    user.press("Del")
    assert len(user.value.squads) == 1


def test_notes_are_one_undo_step(user, opened):
    workspace = opened(army(soldier=80))
    select(workspace, 0)
    QTest.keyClicks(workspace.notes.of_squad, "Hold the ford")
    assert user.value.squads[0].notes == "Hold the ford"
    user.choose("undo")
    assert (user.value, workspace.notes.of_squad.toPlainText()) == (army(soldier=80), "")


def test_a_problem_selects_its_squad(user, opened):
    workspace = opened(army(emperor=1, soldier=80, knight=1))
    user.click("Select the squads at fault")
    assert workspace.selected == [2]


def test_what_was_agreed_is_set_in_the_header(user, opened):
    workspace = opened(army(emperor=1, soldier=80))
    for name, text in (("Points limit", "800"), ("Armies", "2")):
        user.find(name).setFocus()
        user.press("Ctrl+A")
        user.type(text + "\r")
    assert (user.value.points_limit, user.value.armies) == (800, 2)
    assert "100 over the limit of 800" in words_in(workspace.problems)
    QTest.keyClick(user.find("People"), Qt.Key.Key_Down)
    assert "Kindred" in words_in(workspace.ladder)


@pytest.mark.parametrize(("command", "models"), [("repair", 81), ("fill", 382)])
def test_repair_and_fill_show_the_change_first_and_undo_in_one_step(user, opened, command, models):
    def read_and_apply(dialog):
        assert user.value == army(soldier=70)
        assert user.find("Changes", dialog).model().index(0, 0).data().startswith("Soldiers")
        assert f"{models - 70} models added, 0 removed" in words_in(dialog)
        user.click("Apply", dialog)

    workspace = opened(army(soldier=70))
    user.will_answer(lambda dialog: dialog.reject(), read_and_apply)
    user.choose(command)
    user.choose(command)
    assert (workspace.review.legal, user.value.models) == (True, models)
    user.choose("undo")
    assert user.value == army(soldier=70)


def test_if_no_army_fits_the_window_says_why(user, opened):
    opened(army({"points_limit": 500}))
    user.choose("fill")
    assert "the cheapest costs 900 points" in user.told[0]


def test_an_unknown_unit_survives_a_save_and_has_a_suggestion(user, opened):
    workspace = opened(army(emperor=1, soldeir=80))
    user.choose("save")
    assert "soldeir" in workspace.document.path.read_text()
    user.click("Use Soldier")
    assert workspace.review.legal


def test_a_roster_without_its_ruleset_opens_whole_and_asks_for_it(user, opened, tmp_path):
    found = tmp_path / "found.ruleset.yaml"
    found.write_text("format: heerbann-ruleset/1\nid: club\nextends: feudal\n")
    workspace = opened(army(emperor=1, soldier=80).but(ruleset=tmp_path / "lost.ruleset.yaml"))
    assert counts(user) == [("emperor", 1), ("soldier", 80)]
    assert not user.action("repair").isEnabled()
    assert "0 points" not in words_in(workspace.header)
    assert cell(workspace.roster_model, 0, workspace.roster_model.gear_column + 1).data() == "–"
    user.will_answer(found)
    user.click("Find the File…")
    assert workspace.review.legal


def test_another_ruleset_is_named_and_says_what_it_makes_dearer(user, opened, tmp_path):
    club = tmp_path / "club.ruleset.yaml"
    changes = "name: Our rules\nextends: feudal\nunits: {soldier: {points: 12}}"
    club.write_text(f"format: heerbann-ruleset/1\nid: club\n{changes}")
    workspace = opened(army(soldier=80))
    user.will_answer(club)
    user.choose("use_ruleset")
    assert "Our rules" in words_in(workspace.header)
    assert "+160 points in all" in words_in(workspace)
    user.choose("undo")
    assert "Feudal" in words_in(workspace.header)
    assert "points in all" not in words_in(workspace)


def test_a_hero_has_a_sheet_of_its_own_values(user, opened):
    workspace = opened(army(fighter=1).but(ruleset="midgard"))
    select(workspace, 0)
    life = user.find(str(workspace.ruleset.stats["LP"].name))
    QTest.keyClicks(life, "many\r")
    assert (user.value.squads[0].profile, "whole number" in user.toast) == ({}, True)
    QTest.keyClicks(life, "19\r")
    assert user.value.squads[0].profile == {"LP": 19}
    damage = user.find(workspace.ruleset.stat_name("damage"))
    speak("de")
    QTest.keyClicks(damage, "2w6+1\r")
    assert (user.value.squads[0].profile["damage"], damage.text()) == ("2d6+1", "2W6+1")


@pytest.mark.parametrize("seed", range(3))
def test_undo_restores_every_roster_exactly_and_the_models_stay_sound(
    user, tmp_path, qtmodeltester, seed
):
    workspace = user.open(shutil.copy(EXAMPLE, tmp_path / "a.roster.yaml"))
    chance, history = random.Random(seed), [user.value]
    commands = [
        "duplicate",
        "delete",
        "one_more",
        "one_fewer",
        "move_up",
        "move_down",
        "merge",
        "cut",
    ]
    for _step in range(30):
        squads = range(len(user.value.squads))
        workspace.roster_view.select(chance.sample(squads, min(len(squads), chance.randint(1, 2))))
        if workspace.squad and chance.random() < 0.4:
            workspace.gear.model.toggle(chance.choice(list(workspace.ruleset.gear)))
        else:
            user.action(chance.choice(commands)).trigger()
        history[workspace.document.undo_stack.index() :] = [user.value]
    assert len(history) > 10
    for expected in reversed(history[:-1]):
        user.choose("undo")
        assert user.value == expected
    workspace.roster_view.select([0])
    for pane in (workspace.catalogue, workspace.gear, workspace.limits):
        qtmodeltester.check(pane.model)
    qtmodeltester.check(workspace.roster_model)


def test_the_odds_beside_the_roster_follow_the_selected_squad(user, opened):
    workspace = opened(army(soldier=20))
    select(workspace, 0)
    user.click_tab("Odds")
    user.qtbot.waitUntil(lambda: "%" in words_in(workspace.odds))
    before = words_in(workspace.odds)
    user.choose("one_more")
    user.qtbot.waitUntil(lambda: "%" in (now := words_in(workspace.odds)) and now != before)


def test_after_undo_or_a_fix_the_selection_is_never_another_squad(user, opened):
    workspace = opened(army(knight=1, soldier=80, peasant=10, emperor=1))
    select(workspace, 2)
    user.click("Remove 1 Knight")
    assert workspace.squad.unit == "peasant"
    user.choose("move_up")
    user.choose("undo")
    assert workspace.squad.unit == "peasant"
    user.choose("duplicate")
    user.choose("undo")
    assert workspace.selected == []


def test_after_a_delete_the_keyboard_goes_on_from_the_neighbour(user, opened):
    workspace = opened(army(soldier=80, emperor=1, peasant=10))
    select(workspace, 0)
    user.press("Del")
    assert workspace.squad.unit == "peasant"


def type_count(user, text, end):
    user.type(text[0])
    user.type(text[1:])
    user.press(end)
    QApplication.processEvents()


def test_each_typed_count_is_one_step_and_escape_takes_it_back(user, opened):
    workspace = opened(army(soldier=80))
    select(workspace, 0)
    type_count(user, "55", "Escape")
    assert (counts(user), workspace.document.modified) == ([("soldier", 80)], False)
    type_count(user, "100", "Return")
    type_count(user, "120", "Return")
    user.choose("undo")
    assert counts(user) == [("soldier", 100)]


def test_no_part_of_a_count_turns_into_an_arrow_under_a_double_click(user, opened):
    workspace = opened(army(soldier=80))
    view = workspace.roster_view
    select(workspace, 0, COUNT)
    editor, box = user.find("Models"), view.visualRect(cell(workspace.roster_model, 0, COUNT))
    for y in (box.top() + 3, box.bottom() - 3):
        QTest.mouseClick(editor, LEFT, pos=QPoint(box.right() - 2, y) - editor.pos())
        assert counts(user) == [("soldier", 80)]


@pytest.mark.parametrize("field", ["Notes on the army", "Points limit", "Search units"])
def test_the_undo_key_works_from_every_field(user, opened, field):
    workspace = opened(army(soldier=80))
    user.click("Add 1 Emperor")
    workspace.notes.parent().parent().raise_()
    user.find(field).setFocus()
    user.press("Ctrl+Z")
    assert user.value == army(soldier=80)


def test_gear_is_taken_and_made_secret_by_keyboard_alone(user):
    workspace = new_army(user)
    add_by_keyboard(user, "soldier", 80)
    user.press("Ctrl+G")
    user.type("speer")
    assert not user.action("keep_secret").isEnabled()
    user.press("Return")
    user.press("Ctrl+K")
    assert user.value.squads == (Squad(unit="soldier", count=80, gear="spear", secret="spear"),)
    user.press("Escape")
    assert workspace.roster_view.hasFocus()


def test_the_catalogue_names_the_price_that_adding_costs(opened):
    price = cell(opened(army()).catalogue.model, "archer", POINTS)
    assert price.data() == "10"
    assert "Comes with Short bow. Without: 7 points." in price.data(TOOLTIP)


@pytest.mark.parametrize("soldiers", [81, 120, 200])
def test_the_ladder_repaints_all_that_an_edit_changed(user, opened, soldiers):
    workspace = opened(army(emperor=1, soldier=80, burgher=10))
    user.wait()
    workspace.roster_model.setData(cell(workspace.roster_model, 1, COUNT), soldiers)
    for _level in range(8):  # a change of size climbs through the layouts one level at a time
        user.wait()
    screen = user.window.screen()
    after_the_edit = screen.grabWindow(user.window.winId()).toImage()
    workspace.ladder.repaint()
    assert not after_the_edit.isNull()
    assert after_the_edit == screen.grabWindow(user.window.winId()).toImage()


@pytest.mark.parametrize("name", ["a.pdf", "a.png", "a.hbmap", "a.battle.yaml", "a.ruleset.yaml"])
@pytest.mark.parametrize("command", ["repair", "fill"])
def test_a_roster_is_not_written_under_the_name_of_another_file(heerbann, tmp_path, command, name):
    outcome = heerbann(command, EXAMPLE, "-o", tmp_path / name)
    assert (outcome.status, (tmp_path / name).exists()) == (2, False)


def test_the_arrows_in_a_search_field_pass_over_headings(user):
    catalogue, marked = new_army(user).catalogue, []
    for key in ["Up", *["Down"] * 6, "Up"]:
        user.press(key)
        marked.append(catalogue.current)
    assert marked[:2] + marked[-3:] == [None, "soldier", "archer", "burgher", "archer"]


def test_only_the_stats_scroll_in_a_table_that_is_too_wide(user):
    workspace = user.open(EXAMPLE.with_name("midgard.roster.yaml"))
    view, gear = workspace.roster_view, workspace.roster_model.gear_column
    user.wait()
    seen = set()
    for position in range(view.stats_bar.maximum() + 1):
        view.stats_bar.setValue(position)
        shown = {at for at in range(gear + 2) if not view.isColumnHidden(at)}
        assert {NAME, COUNT, gear, gear + 1} < shown < set(range(gear + 2))
        assert view.header().length() == view.viewport().width()
        seen |= shown
    assert seen == set(range(gear + 2))
    assert view.columnWidth(NAME) >= view.sizeHintForColumn(NAME)


def test_a_game_without_gear_shows_none_and_an_army_opens_on_its_first_squad(user):
    workspace = user.open(EXAMPLE.with_name("realms.roster.yaml"))
    assert workspace.roster_view.isColumnHidden(workspace.roster_model.gear_column)
    assert not workspace.gear.isVisible()
    assert workspace.squad.name in words_in(workspace.card)


def test_commands_while_a_cell_is_open_lose_nothing(user, opened):
    workspace = opened(army(soldier=80, peasant=10))
    user.press("F2")
    user.type("Guard")
    user.choose("move_down")
    assert [squad.name for squad in user.value.squads] == ["", "Guard"]
    user.choose("duplicate")
    user.press("Return")
    user.press("Ctrl+Z")
    assert counts(user) == [("peasant", 10), ("soldier", 80)]
    workspace.roster_view.select([0])
    other_window = QLabel()
    other_window.show()
    other_window.activateWindow()
    user.qtbot.waitUntil(other_window.isActiveWindow)
    user.choose("rename")
    user.choose("rename")
    assert workspace.roster_view.indexWidget(cell(workspace.roster_model, 0))
    other_window.close()


def test_enter_takes_what_was_typed_before_what_merely_holds_it(user):
    new_army(user)
    add_by_keyboard(user, "emp", 1)
    user.press("Ctrl+G")
    user.type("sword\r")
    assert user.value.squads == (Squad(unit="emperor", gear=("sword",)),)


def test_escape_clears_the_gear_search_and_then_closes_its_dialog(user):
    force = BattleForce("attacker", Side(squads=[Squad(unit="knight")]), FEUDAL, {})
    dialog = GearDialog(user.window, force, 0)
    dialog.show()
    search = user.find("Search gear", dialog)
    search.setText("lance")
    QTest.keyClick(search, Qt.Key.Key_Escape)
    assert (search.text(), dialog.isVisible()) == ("", True)
    QTest.keyClick(search, Qt.Key.Key_Escape)
    assert not dialog.isVisible()


def test_a_long_squad_name_gets_room_from_the_gear(user, opened):
    view = opened(army(knight=12)).roster_view
    user.wait()
    before, name = view.columnWidth(NAME), "Riders"
    while view.sizeHintForColumn(NAME) <= before:
        name += "!"
        user.workspace.roster_model.renamed.emit(0, name)
    assert view.columnWidth(NAME) >= view.sizeHintForColumn(NAME)
    assert view.header().length() == view.viewport().width()


def test_an_army_name_that_is_too_long_ends_in_dots(user, opened):
    name = "Host of the Rhine " * 9
    opened(army({"name": name}, knight=12))
    user.wait()
    field = user.find("Name of the army")
    shown = field.grab().toImage()
    assert field.text() == name
    shortened = (name[:letters] + "…" for letters in range(field.width() // 8, 0, -1))
    fitting = (t for t in shortened if field.fontMetrics().horizontalAdvance(t) < field.width())
    looks = []
    for text in islice(fitting, 3):  # its margins may cost a letter or two
        field.setText(text)
        looks.append(field.grab().toImage())
    assert shown in looks
