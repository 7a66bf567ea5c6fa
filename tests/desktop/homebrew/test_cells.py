"""What a game master can set in the editor's tables without knowing the file's keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from desktop.homebrew.pages.catalogue_pages import GearPage, UnitsPage
from desktop.homebrew.pages.overview_page import OverviewPage
from desktop.homebrew.pages.tables_page import TablesPage
from desktop.sheets.army_book import army_book
from rulesets.army.model.gear import why_not
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset_tree import value_at
from rulesets.games.library import carried, ruleset_for
from rulesets.homebrew.comparison import differences_of
from tests.desktop.homebrew.operating import add, fill_in, texts, turn_to, type_at


@pytest.fixture
def edit(user, tmp_path):
    def open_ruleset(text):
        (tmp_path / "club.ruleset.yaml").write_text(f"format: heerbann-ruleset/1\n{text}\n")
        return user.open(tmp_path / "club.ruleset.yaml")

    return open_ruleset


def test_units_are_moved_and_keep_their_order_and_comments_wherever_they_go(user, edit, tmp_path):
    editor = edit("extends: feudal  # as ever")
    editor.reveal(("units", "worshipper"))
    user.click("Move Up")
    user.choose("move_up")
    assert not user.action("move_up").isEnabled()
    assert (
        editor.page_of(UnitsPage).units.view.currentIndex().siblingAtColumn(0).data()
        == "Worshipper"
    )
    user.choose("save")
    path = editor.document.path
    assert path.read_text().endswith("feudal  # as ever\norder:\n  units: [worshipper]\n")
    (child := tmp_path / "child.ruleset.yaml").write_text(
        f"format: heerbann-ruleset/1\nextends: {path.name}"
    )
    for choice in (path, child, carried(path), carried(child)):
        assert list(ruleset_for(choice).units)[:3] == ["worshipper", "soldier", "peasant"]
    turn_to(user, "Overview")
    assert user.find("Differences").topLevelItem(0).text(0) == "Units"
    editor.reveal(("units", "worshipper"))
    user.click("Move Down")
    user.click("Move Down")
    assert not user.value.tree.get("order")


def test_each_effect_has_a_column(user, edit):
    editor = edit("extends: feudal")
    type_at(user, ("gear", "sling", "effects", "range"), "9")
    assert user.value.tree["gear"] == {"sling": {"effects": {"range": "9"}}}
    add(user, "Add Gear…", Name="Spark", Range="6", Spell="Attack")
    assert editor.live.built.ruleset.gear["spark"].effects == {"range": "6", "spell": "attack"}
    notes = [note for section in army_book(editor.live.built).sections for note in section.notes]
    assert "Range: 6; Spell: Attack" in notes
    assert any(note.endswith("Short bow, which brings its points to 10.") for note in notes)


def test_effects_within_effects_and_against_a_category(user, edit):
    editor = edit("extends: midgard\ngear: {pike: {name: Pike}}")
    type_at(user, ("gear", "pike", "effects", "weapon", "attack"), "2")
    assert editor.live.built.ruleset.gear["pike"].effects == {"weapon": {"attack": "2"}}
    user.will_answer("discard")
    user.choose("close")
    editor = edit("extends: realms\ncategories: {giant: Giants}\nunits: {slayer: Slayer}")
    type_at(user, ("units", "slayer", "effects", "against"), "Giants +2")
    assert editor.live.built.ruleset.units["slayer"].effects == {"against": {"giant": "2"}}


def test_a_game_of_its_own_gets_hands_and_a_skill_for_two_weapons(user, edit):
    editor = edit(
        "stats: {S: Skill}\nunits: {a: {profile: {S: 2}}}\n"
        "gear: {axe: {hands: 1, requires: {S: 2}}, bow: {}, net: {hands: 1}}"
    )

    def refusal(item):
        return why_not(Squad(unit="a", gear=["axe"]), item, editor.live.built.ruleset)

    type_at(user, ("gear", "bow", "hands"), "2")
    assert "No hand is free" in refusal("bow")
    assert refusal("net") is None
    type_at(user, ("wielding", "hands"), "3")
    assert refusal("bow") is None
    editor.reveal(("wielding", "stat"))
    view = editor.page_of(OverviewPage).general.view
    view.model().setData(view.currentIndex(), "Skill")
    type_at(user, ("wielding", "surcharge"), "1")
    assert "it needs S 3" in refusal("net")


def test_refusals_name_the_field_on_the_screen_and_gaps_are_shown(user, edit):
    editor = edit("extends: feudal\nunits: {ogre: {name: Ogre, rank: commoners}}")
    user.wait()
    assert "Ogre has no WK" in editor.gaps.text()
    assert "High elves may take it outside their ladder" in editor.gaps.text()
    type_at(user, ("ladder", "steps", 0, "below"), "100")
    assert user.toast.startswith("Each step must")

    def forget_the_contingent(dialog):
        fill_in(user, dialog, {"Name": "Mob"})
        user.click("Add", dialog)
        assert "Fill in “Contingent”." in texts(dialog)
        dialog.reject()

    user.will_answer(forget_the_contingent)
    user.click("Add Rank…")
    type_at(user, ("rules", "armies", "crowding"), "0")
    assert user.toast.startswith("“Most blows for each enemy model” is 0")
    type_at(user, ("rules", "scenarios", "ford", "rounds"), "0")
    assert user.toast.startswith("“Last round” is 0")


def test_attacks_are_typed_as_they_are_shown(user, edit):
    editor, place = edit("extends: elements"), ("units", "archer", "profile", "attacks")
    type_at(user, place, "2 ranged fire, 1 Nah")
    assert editor.live.built.ruleset.units["archer"].profile["attacks"] == (
        {"value": 2, "phase": "ranged", "type": "fire"},
        {"value": 1, "phase": "melee"},
    )
    view = editor.page_of(UnitsPage).units.view
    assert view.model().cell(view.currentIndex()).typed == "2 ranged fire, 1 melee"
    type_at(user, place, "2 ranged 1 melee")
    assert "comma" in user.toast
    type_at(user, place, "3 melee frost")
    assert "under Terms" in user.toast
    words = ("stats", "attacks", "words")
    type_at(user, words, "holy water")
    assert "not a single word" in user.toast
    type_at(user, words, "ranged, melee, slashing, piercing, crushing, fire, Frost")
    type_at(user, place, "3 melee frost")
    assert user.value.tree["stats"] == {"attacks": {"words": {"frost": "Frost"}}}
    assert editor.live.built.ruleset.units["archer"].profile["attacks"] == (
        {"value": 3, "phase": "melee", "type": "frost"},
    )


def test_a_game_of_its_own_by_keyboard(user, edit):
    editor = edit(
        "categories: {leaders: Leaders}\nunits: {chief: {text: Loud}, a: A long long name}"
    )
    turn_to(user, "Terms")
    add(user, "Add Value…", Name="Hit points")
    assert editor.live.built.ruleset.stat_heading("hit_points") == "Hit points"

    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    editor.reveal(("units", "chief", "categories"))
    for key in "Lead":
        user.type(key)
    user.qtbot.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    user.press("Return")
    user.qtbot.waitUntil(lambda: "categories" in user.value.tree["units"]["chief"])
    assert user.value.tree["units"]["chief"]["categories"] == ["leaders"]

    editor.reveal(("units", "chief", "text"))
    user.choose("cut")
    editor.reveal(("units", "a", "text"))
    user.choose("paste")
    assert [str(unit.text) for unit in editor.live.built.ruleset.units.values()] == ["", "Loud"]
    editor.reveal(("units", "a"))
    assert not user.action("cut").isEnabled()

    table = editor.page_of(UnitsPage).units
    width = table.view.columnWidth(0)
    table.search.setText("chief")
    assert (len(table.grid.rows), table.view.columnWidth(0)) == (1, width)

    turn_to(user, "Limits")
    user.choose("add")
    user.type("Leaders")
    user.press("Return")
    assert user.value.tree["limits"] == [{"categories": ["leaders"], "max_models": "1"}]


def test_names_stay_in_sight_in_a_wide_table(user, edit):
    editor = edit("extends: midgard")
    view = editor.page_of(GearPage).gear.view
    editor.reveal(("gear", "dagger", "effects", "spell", "lasts"))
    at = view.currentIndex()
    assert view.model().headerData(at.row(), Qt.Orientation.Vertical) == "Dagger"
    assert view.viewport().rect().contains(view.visualRect(at))


def test_a_starting_army_knows_its_units(user, edit):
    editor = edit("extends: realms\nunits: {u1: Ogres}\nrules: {starting_army: {infantri: 2}}")
    user.wait()
    assert "no such unit. Did you mean infantry?" in texts(editor.faults)
    user.click("Go to the problem")
    user.click("Leave It Out")
    add(user, "Add Row…", Name="Ogres", Value="3")
    assert user.value.tree["rules"] == {"starting_army": {"u1": "3"}}
    assert editor.page_of(TablesPage).main.current.title == "Ogres"


def test_a_dice_table_gains_and_loses_columns(user, edit):
    editor, place = edit("extends: feudal"), ("rules", "tables", "melee_hit", "cells")

    def first_row():
        return value_at(editor.live.built.tree, place)[0]

    before = first_row()
    editor.reveal((*place, 0, 1))
    user.click("Add Column")
    assert first_row() == [*before[:2], *before[1:]]
    user.choose("undo")
    editor.reveal((*place, 0, 9))
    user.click("Delete Column")
    assert first_row() == before[:9]
    (difference,) = differences_of(editor.live.built)
    assert (difference.what, difference.change) == ("Columns", "10 → 9")
    user.choose("select_all")
    user.choose("reset")
    assert not user.value.tree.get("rules")


def test_nested_rules_are_set_by_name_in_columns_of_their_own(user, edit):
    editor, spell = edit("extends: elements"), ("rules", "spells", "fireball")
    type_at(user, (*spell, "mana"), "Fire 2, Luft 1")
    editor.reveal((*spell, "enemy", "type"))
    view = editor.page_of(TablesPage).main.view
    view.model().setData(view.currentIndex(), "piercing")
    type_at(user, (*spell, "enemy", "percent"), "25")
    editor.reveal(("rules", "first_attitudes", "neutral"))
    offered = editor.page_of(TablesPage).main.grid.keys.labels
    add(user, "Add Row…", Name=offered["hostile"], Value="1")
    assert user.value.tree["rules"] == {
        "spells": {
            "fireball": {"mana": {"air": "1"}, "enemy": {"percent": "25", "type": "piercing"}}
        },
        "first_attitudes": {"hostile": "1"},
    }


def test_a_new_row_takes_only_the_groups_that_are_ticked(user, edit):
    editor = edit("extends: midgard")

    def operate(dialog):
        fill_in(user, dialog, {"Name": "Spark", "Spell: Condition": "Prone"})
        user.find("Spell", dialog).setChecked(True)
        user.find("Weapon", dialog).setChecked(False)
        labels = dialog.findChildren(QLabel)
        assert all(each.width() >= each.sizeHint().width() for each in labels if each.text())
        user.click("Add", dialog)

    editor.reveal(("gear", "dagger"))
    user.will_answer(operate)
    user.choose("duplicate")
    assert editor.live.built.ruleset.gear["spark"].effects == {"spell": {"condition": "prone"}}


def test_what_fill_takes_for_usual_is_set_in_the_tables(user, edit):
    editor = edit("extends: feudal")
    type_at(user, ("units", "soldier", "usual_size"), "40")
    type_at(user, ("mix", "riders", "share"), "30%")
    add(user, "Add Troops…", Name="Heroes")
    user.choose("save")
    ruleset = ruleset_for(editor.document.path)
    assert (ruleset.units["soldier"].usual_size, 10 * ruleset.mix["riders"].share) == (40, 3)
    assert list(ruleset.mix)[-1] == "heroes"
