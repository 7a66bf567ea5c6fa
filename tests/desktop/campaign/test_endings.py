"""Ending a campaign, going back in it and changing its players, in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from desktop.campaign.files import HANDLER
from desktop.campaign.kind import KIND
from rulesets.atlas.model.edits import change_provinces
from rulesets.campaign.model.victory import Victory
from rulesets.campaign.orders.ending import SetVictory
from rulesets.files.source import read_source
from tests.desktop.campaign.chair import Chair
from tests.desktop.campaign.test_founding import found
from tests.inspection import faults_of
from tests.rulesets.campaign.table import ADA, BO, CY, Table


def cells(user, name):
    model = user.find(name).model()
    columns = range(model.columnCount())
    return [[model.index(at, c).data() for c in columns] for at in range(model.rowCount())]


def test_the_founding_dialog_sets_the_victory_conditions(user):
    values = {"Game": "Realms", "Last round": 6, "Capitals to win": 2}
    campaign = found(user, lambda _dialog, fill: fill(values))
    assert campaign.state.victory == Victory(last_round=6, capitals=2, last_standing=True)


def test_a_campaign_ends_on_its_final_page_and_can_be_played_on(user):
    chair = Chair(user, Table("realms").hand(BO, 2).until("progress").campaign)
    chair.overrule("Set the Victory Conditions…", {"Last round": 1}, user.submenu("victory"))
    assert "“Last round” changes from off to 1" in chair.chronicle
    chair.choose("standings")
    assert cells(user, "Standings")[0] == ["1", "Bo", "9", "3"]
    assert "After round 1, the most points win." in chair.shown
    user.press("Esc")
    chair.click("Next Phase")
    assert "Bo wins\nRound 1 was the last" in chair.shown
    assert [row[1] for row in cells(user, "Standings")] == ["Bo", "Ada", "Cy"]
    assert faults_of(user.window) == []
    chair.click("Back to the Board")
    assert [entry.text() for entry in user.submenu("overrule")] == ["Write in the Chronicle…"]
    chair.click("Show the Final Page")
    chair.choose("undo")
    assert "Bo wins" not in chair.shown
    chair.choose("redo")
    chair.order("Play On…", {"Last round": 3}, "Apply")
    assert (chair.campaign.round, chair.campaign.state.ending) == (2, None)


def test_a_finished_campaign_opens_on_its_final_page(user, tmp_path):
    table = Table("elements").hand(CY, 7).give(SetVictory(provinces=2)).until_over()
    (path := tmp_path / "war.hbcampaign").write_bytes(HANDLER.dump(table.campaign, None))
    user.open(path)
    chair = Chair(user)
    assert "Cy wins" in chair.shown
    assert user.find("Map").map.provinces[7].owner == CY
    assert user.action("export").isVisible()
    chair.click("Back to the Board")
    menus = [entry.text() for entry in user.window.menuBar().actions() if entry.isVisible()]
    assert "Campaign" in [title.replace("&", "") for title in menus]


def test_a_player_of_elements_sees_only_their_own_standing(user):
    chair = Chair(user, Table("elements").campaign)
    chair.choose("standings")
    assert len(cells(user, "Standings")) == 3
    chair.click("Back to the Board")
    chair.sit_as("Bo")
    chair.choose("standings")
    assert [row[0] for row in cells(user, "Standings")] == ["Bo"]
    assert user.find("Map").map.provinces[1].owner is None


def test_play_continues_from_an_earlier_round_after_reopening(user, tmp_path):
    table = Table("realms").until("levy").hand(ADA, 2).until("levy")
    (path := tmp_path / "war.hbcampaign").write_bytes(HANDLER.dump(table.campaign, None))
    user.open(path)
    chair = Chair(user)
    assert not user.action("continue_from_here").isEnabled()
    user.find("Timeline").setValue(2)
    chair.wait()
    assert faults_of(user.window) == []
    user.will_answer("continue")
    chair.click("Continue from Here…")
    assert (chair.campaign.round, chair.view.live, chair.campaign.world.owner(2)) == (2, True, None)
    kept = HANDLER.load(read_source(tmp_path / "war (abandoned in round 3).hbcampaign"))
    assert kept.state == table.state
    chair.choose("undo")
    assert chair.campaign.state == table.state


def test_an_unsaved_campaign_goes_back_only_once_it_is_kept(user, tmp_path):
    chair = Chair(user, Table("realms").until("levy").campaign)
    user.find("Timeline").setValue(1)
    chair.wait()
    user.will_answer("continue", None)
    chair.choose("continue_from_here")
    assert chair.campaign.round == 2
    user.will_answer("continue", tmp_path / f"kept{KIND.suffix}")
    chair.choose("continue_from_here")
    assert chair.campaign.round == 1
    assert HANDLER.load(read_source(tmp_path / "kept.hbcampaign")).round == 2


def test_players_are_added_replaced_and_retired(user):
    table = Table("realms")
    table.put(6, None, infantry=3)
    chair = Chair(user, table.campaign)
    newcomer = {"Name": "Di", "Home province": "P6", "Provinces": 2}
    chair.overrule("Add a Player…", newcomer, user.submenu("players"))
    di = chair.campaign.player_named("Di")
    assert (len(chair.campaign.world.lands(di)), chair.units(6, di)) == (2, 4)
    assert (chair.units(6, None), user.find("Di Is Done").isEnabled()) == (0, True)
    successor = {"Player": "Bo", "Name of the new player": "Ed"}
    chair.overrule("Replace a Player…", successor, user.submenu("players"))
    assert "Ed takes the place of Bo." in chair.chronicle
    leaving = {"Player": "Ada", "Their land goes to": "Cy"}
    chair.overrule("Retire a Player…", leaving, user.submenu("players"))
    assert (chair.campaign.state.waiting, chair.campaign.world.owner(1)) == ((BO, CY, di), CY)
    for _step in range(3):
        chair.choose("undo")
    assert list(chair.campaign.players.values()) == ["Ada", "Bo", "Cy"]


def test_changing_an_owner_asks_about_the_troops(user):
    table = Table("realms")
    table.put(6, None, infantry=3)
    chair = Chair(user, table.campaign)
    chair.select(6)
    chair.overrule("Change the Owner…", {"Owner": "Cy", "What the troops there do": "Change Sides"})
    assert (chair.units(6, CY), chair.units(6, None)) == (3, 0)


@pytest.mark.parametrize(
    ("answer", "owner", "here", "at_home"),
    [("withdraw", CY, 0, 3), ("join", CY, 3, 0), ("disband", CY, 0, 0), (None, ADA, 0, 0)],
)
def test_the_map_editor_asks_about_the_troops(user, answer, owner, here, at_home):
    table = Table("realms")
    table.put(5, ADA, infantry=3)
    chair = Chair(user, table.campaign)
    chair.choose("edit_map")
    user.will_answer(answer)
    editing = chair.workspace.edit_page.editor.editing
    editing.edit("Paint", lambda map: change_provinces(map, [5], owner=CY))
    QApplication.processEvents()
    assert user.told[0].startswith("What do the troops in P5 do?")
    assert chair.campaign.world.owner(5) == owner
    assert (chair.units(5, CY), chair.units(1, ADA)) == (here, at_home)
