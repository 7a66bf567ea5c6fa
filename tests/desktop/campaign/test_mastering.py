"""What the game master does beside play, and what a player at the screen is kept from."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QDockWidget, QToolBar

from rulesets.atlas.editing.drawing import merge, split
from rulesets.campaign.orders.events import WriteEvent
from rulesets.campaign.orders.overrides import EditProvince
from tests.desktop.campaign.chair import Chair
from tests.rulesets.campaign.table import ADA, BO, CY, Table
from tests.rulesets.campaign.twists import twists


def test_an_override_is_marked_in_the_chronicle(user):
    chair = Chair(user, Table("realms").campaign)
    chair.select(6)
    chair.overrule("Change the Owner…", {"Owner": "Cy"})
    assert chair.board.map.provinces[6].owner == CY
    chair.overrule("Set the Year…", {"Year": 1492}, user.submenu("overrule"))
    assert "Round 1 · Year 1492" in chair.shown
    assert "By the game master's ruling: P6 passes from Neutral to Cy." in chair.chronicle


def test_the_event_table_is_edited_and_sorted(user, qtmodeltester):
    chair = Chair(user, Table("realms").give(WriteEvent(name="Plague", weight=10)).campaign)
    pane = chair.tab("Event Table")
    chair.order("Add an Event…", {"Name": "<b>Comet</b>", "Weight": 2}, "Apply")
    pane.grid.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    assert [row[:2] for row in chair.rows("Event Table")] == [
        ["<b>Comet</b>", "2"],
        ["Plague", "10"],
    ]
    qtmodeltester.check(pane.model)
    pane.grid.selectRow(1)
    chair.click("Remove the Event")
    assert len(chair.rows("Event Table")) == 1


def test_the_timeline_the_search_and_the_charts_reach_back(user, monkeypatch):
    table = Table("realms").until("levy").hand(ADA, 2, 6).until("levy").until("levy")
    chair = Chair(user, table.campaign)
    user.find("Timeline").setValue(2)
    chair.wait()
    assert (chair.view.round, chair.board.map.provinces[2].owner) == (2, None)
    assert "P6 passes from Neutral to Ada" in chair.chronicle
    chair.choose("later_round")
    assert chair.board.map.provinces[2].owner == ADA
    chair.select(1)
    assert "Levy Units…" not in [b.text() for b in buttons_of(user)]
    chair.click("Back to the Present")
    assert "P6" not in chair.chronicle
    user.choose("find")
    user.type("p6")
    user.wait()
    assert chair.chronicle == "By the game master's ruling: P6 passes from Neutral to Ada."
    monkeypatch.setattr("desktop.campaign.records.chronicle_pane._MOST_FOUND", 0)
    user.type(" passes")
    user.wait()
    assert "Searched back to round 2." in chair.chronicle
    adas_land = chair.tab("Charts").plots["land"].listDataItems()[0]
    assert list(adas_land.yData) == [2, 2, 4, 4, 4]


def test_the_map_is_edited_under_the_troops(user):
    table = Table("realms")
    table.put(1, ADA, infantry=2)
    table.put(5, ADA, archers=1)
    chair = Chair(user, table.campaign)
    assert not any(dock.isVisible() for dock in chair.workspace.findChildren(QDockWidget))
    chair.choose("edit_map")
    assert user.find("Inspector")
    shown = [a for a in (*user.window.actions(), *chair.workspace.actions()) if a.isVisible()]
    keys = [key.toString() for action in shown for key in action.shortcuts()]
    assert len(set(keys)) == len(keys)
    editing = chair.workspace.edit_page.editor.editing
    editing.edit("Split", lambda map: split(map, [(2, -1), (2, 10)], only=[1]))
    editing.edit("Merge", lambda map: merge(map, [1, 5]))
    chair.click("Back to the Game")
    assert 5 not in chair.board.map.provinces
    assert chair.chronicle.count("The map is edited.") == 1
    assert chair.units(1, ADA) == 3
    assert chair.board.map.province_at(chair.counter(1, ADA)).id == 1
    chair.choose("earlier_round")
    assert (5 in chair.board.map.provinces, 13 in chair.board.map.provinces) == (True, False)


def test_the_map_editors_panes_keep_their_places_until_they_are_reset(user):
    def place_after(*commands):
        workspace = Chair(user, Table("realms").campaign).workspace
        for command in (*commands, "edit_map"):
            user.choose(command)
        pane = workspace.findChild(QDockWidget, "map_provinces")
        assert user.action("pane_map_provinces").isVisible()
        place = workspace.dockWidgetArea(pane)
        workspace.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, pane)
        user.choose("close")
        return place

    usual = place_after()
    Chair(user, Table("realms").campaign)
    user.choose("close")  # without a look at the editor
    assert place_after() == Qt.DockWidgetArea.LeftDockWidgetArea != usual
    assert place_after("reset_panes") == usual


def test_a_fight_without_an_event_goes_into_the_chronicle_even_from_the_past(user):
    chair = Chair(user, Table("realms").campaign)
    chair.choose("earlier_round")
    user.will_answer("realms")
    chair.choose("event_fight")
    user.choose("fight")
    user.wait()
    chair.click("Back to the Campaign", "Apply")
    assert "Attacker: " in chair.chronicle


def test_the_tool_bar_is_the_usual_one_and_the_panes_keep_their_sizes(user):
    chair = Chair(user, Table("realms").campaign)
    bar = chair.workspace.findChild(QToolBar, "main")
    tools = [action.objectName() for action in bar.actions() if action.isVisible()]
    assert [*tools[:3], *filter(None, tools[-3:])] == ["save", "undo", "redo", "print", "export"]
    assert "Just now" not in chair.shown
    usual = chair.workspace.table.agenda.width()
    chair.board.parentWidget().moveSplitter(usual + 90, 1)
    user.choose("pane_records")
    user.choose("close")
    chair = Chair(user, Table("realms").campaign)
    assert chair.workspace.table.agenda.width() > usual + 60
    assert not chair.workspace.table.records.isVisible()
    chair.choose("reset_panes")
    assert chair.workspace.table.agenda.width() < usual + 10
    assert chair.workspace.table.records.isVisible()
    chair.choose("pane_orders")
    assert "Production" not in chair.shown
    chair.overrule("Set the Year…", {"Year": 1492}, user.submenu("overrule"))
    assert "Year 1492" in chair.shown


def test_name_and_notes(user):
    chair = Chair(user, Table("realms").campaign)

    def write(dialog):
        chair.fill({"Name": "Long War", "Game master's notes": "Bo is a vampire"}, dialog)
        user.click("Apply", dialog)

    user.will_answer(write)
    user.choose("campaign_notes")
    assert (chair.campaign.name, chair.campaign.notes) == ("Long War", "Bo is a vampire")


def buttons_of(user):
    return [b for b in user.workspace.findChildren(QAbstractButton) if b.isVisible()]


def test_the_screen_is_passed_round_under_cover(user):
    table = Table("realms").give(EditProvince(province=1, gm_note="A dragon sleeps"))
    table.put(1, ADA, infantry=1)
    chair = Chair(user, table.campaign)
    assert "A dragon sleeps" in chair.shown
    chair.click("Cy Is Done", "Open a copy as a roster")
    user.window.show_workspace(chair.workspace)
    user.choose("next_seat")
    assert user.window.workspaces() == [chair.workspace]
    assert [button.text() for button in buttons_of(user)] == ["Show My Board", "Someone Else"]
    assert not chair.board.isVisible()
    chair.click("Show My Board")
    assert "P1" in chair.shown
    assert "A dragon sleeps" not in chair.shown
    for command in ("undo", "edit_map", "turn_reports", "campaign_notes", "event_fight"):
        assert not user.action(command).isEnabled()
    assert "Cy" not in user.action("undo").text()

    chair.click("Ada Is Done")
    chair.choose("undo")
    assert not user.action("undo").isEnabled()
    chair.click("Ada Is Done", "Pass the Screen to Bo", "Show My Board")
    assert chair.view.player == BO
    chair.sit_as("Game master")
    assert user.action("undo").isEnabled()


@pytest.mark.parametrize("game", ["realms", "elements"])
def test_a_players_screen_is_the_same_whatever_is_hidden(user, game):
    table = Table(game)
    table.put(1, ADA, **{"realms": {"infantry": 2}, "elements": {"archer": 2}}[game])

    def screen(campaign):
        chair = Chair(user, campaign)
        chair.tab("Forces")
        chair.sit_as("Ada")
        chair.select(4)
        seen = [chair.shown, chair.chronicle, chair.rows("Forces"), chair.rows("Holdings")]
        seen += [chair.board.describe(chair.board._pointer(chair.board.viewport.to_pixel((35, 5))))]
        picture = chair.hand.look()
        user.choose("close")
        return seen, picture

    texts, picture = screen(table.campaign)
    other_texts, other_picture = screen(dict(twists(table.campaign, ADA))["everything"])
    assert other_texts == texts
    assert np.array_equal(other_picture, picture)


def test_a_patched_board_looks_like_a_fresh_one(user, monkeypatch):
    # The realms' names move only after a pause, when all is painted anew.
    monkeypatch.setattr("desktop.painter.lettering.placing.name_realms", lambda *_: None)
    table = Table("realms").hand(ADA, 2, 6)
    table.army(1, ADA, general=1, infantry=2)
    table.put(2, ADA, archers=1)
    chair = Chair(user, table.until("move").campaign)
    chair.board.zoom(0.6)
    before = chair.hand.look()
    chair.march(1, ADA, 2)
    assert chair.board.pictures.settled
    patched = chair.hand.look()
    chair.board.show_other_map(chair.view.map)
    fresh = chair.hand.look()
    assert (np.abs(patched - before).max(axis=2) > 60).sum() > 300
    assert (np.abs(patched - fresh).max(axis=2) > 60).sum() == 0
