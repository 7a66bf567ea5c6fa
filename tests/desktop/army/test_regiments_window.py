"""A game of regiments in the window: its gear list, its editor and its sheets."""

import pytest
from PySide6.QtWidgets import QApplication

from desktop.widgets.squads.gear_pane import EFFECT, POINTS
from rulesets.army.model.roster import dump_roster
from tests.desktop.army.test_building import cell, click, select, words_in
from tests.desktop.homebrew.operating import fill_in, turn_to, type_at
from tests.desktop.test_schemas import faults
from tests.regiments import REGIMENTS_FILE, regiments, squad
from tests.rosters import army


def saved(roster, folder):
    path = folder / "host.roster.yaml"
    path.write_bytes(dump_roster(roster, path))
    return path


def test_a_regiment_is_added_legal_and_pays_its_command_once(user, tmp_path):
    workspace = user.open(saved(regiments(squad("captain", 1, "pike")), tmp_path))
    click(workspace.catalogue.view, cell(workspace.catalogue.model, "guard"), times=2)
    user.press("Return")
    QApplication.processEvents()
    assert (user.value.squads[1], workspace.review.legal) == (squad("guard", 10, "pike"), True)
    gear = workspace.gear
    flag = cell(gear.model, "storm_flag")
    click(gear.view, flag, at=10)
    assert user.value.squads[1].gear == ("pike", "banner", "storm_flag")
    assert cell(gear.model, "banner", POINTS).data() == "15 per squad"
    assert flag.parent().siblingAtColumn(EFFECT).data() == "25 of 25 points spent"
    assert "8 points each, and 40 for the squad · squads of 10–30" in words_in(workspace.card)
    select(workspace, 0)
    assert cell(gear.model, "halberd", POINTS).data() == "6"


def test_ticking_an_axe_swaps_it_for_the_spear_in_one_step(user, tmp_path):
    before = army().but(squads=(squad("soldier", 80, "spear", "close_order"),))
    gear = user.open(saved(before, tmp_path)).gear
    click(gear.view, cell(gear.model, "axe"), at=10)
    assert user.value.squads[0].gear == ("close_order", "axe")
    user.choose("undo")
    assert user.value == before


@pytest.mark.parametrize(("size", "rows"), [((1440, 900), 14), ((1280, 720), 9)])
def test_the_gear_list_takes_the_room_that_a_short_roster_leaves(user, tmp_path, size, rows):
    user.window.resize(*size)
    workspace = user.open(saved(army(emperor=1, soldier=80), tmp_path))
    QApplication.processEvents()
    view = workspace.gear.view
    assert view.viewport().height() // view.visualRect(cell(view.model(), "axe")).height() >= rows
    assert workspace.roster_view.verticalScrollBar().maximum() == 0


def test_the_editor_takes_sizes_prices_and_small_games(user, tmp_path):
    path = tmp_path / REGIMENTS_FILE.name
    path.write_bytes(REGIMENTS_FILE.read_bytes())
    editor = user.open(path)
    type_at(user, ("units", "guard", "size"), "15+")
    type_at(user, ("units", "scout", "gear_points"), "pike 3")
    turn_to(user, "Limits")
    fill_in(user, editor, {"Units or categories": "Captains", "How many": "2"})
    fill_in(user, editor, {"Counted against": "per so many points:"})
    fill_in(user, editor, {"Allowed in a smaller game too": "1"})
    user.click("Add Limit")
    ruleset = editor.live.built.ruleset
    assert (str(ruleset.units["guard"].size), ruleset.gear_price("scout", "pike")) == ("15+", 3)
    assert (ruleset.limits[-1].units, ruleset.limits[-1].min_allowed) == (("captain",), 1)


def test_the_army_book_and_the_sheet_state_the_terms(heerbann, tmp_path):
    out = tmp_path / "out.md"
    assert heerbann("export", REGIMENTS_FILE, "-o", out).status == 0
    terms = ("10–30", "15 per squad", "Halberd 6, Mail 8", "Magic: up to 50 points", "must have 1")
    terms += ("only together with Banner", "unique in the army", "1 in a smaller game too")
    assert [each for each in terms if each not in out.read_text("utf-8")] == []
    guards = squad("guard", 20, "pike", "banner", "drummer", "sergeant")
    roster = saved(regiments(squad("captain", 1, "halberd"), guards), tmp_path)
    assert heerbann("export", roster, "-o", out, "--appendix").status == 0
    terms = ("195", "15 pts per squad", "6 pts", "for one model")
    assert [each for each in terms if each not in out.read_text("utf-8")] == []


def test_the_schema_knows_every_key():
    text = REGIMENTS_FILE.read_text()
    assert faults(text) == faults(text.replace("{min: 5, max: 10}", "5-10")) == []
    assert faults(text.replace("per: squad", "per: army"))


def test_a_long_limit_gets_the_lines_that_it_needs(user, tmp_path):
    limits = user.open(saved(regiments(squad("captain", 1, "pike")), tmp_path)).limits
    limits.setFixedWidth(250)
    user.wait()
    model, view = limits.model, limits.view
    rules = (model.index(0, 0, model.index(row, 0)) for row in range(model.rowCount()))
    longest = max(rules, key=lambda index: len(index.data()))
    assert "smaller game" in longest.data()
    assert view.visualRect(longest).height() > 3 * view.fontMetrics().height()
