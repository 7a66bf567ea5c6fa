"""No way round the cover: not by reopening, by a tab left open, or by undoing."""

import pytest

from desktop.campaign.kind import KIND
from desktop.shell.window import MainWindow
from rulesets.campaign.overrides import EditProvince
from tests.desktop.campaign.chair import Chair
from tests.rulesets.campaign.table import ADA, Table

SECRET = "A dragon sleeps"


def with_a_secret():
    return Table("realms").give(EditProvince(province=1, gm_note=SECRET)).campaign


def reopen(user, path):
    user.will_answer(path)
    user.choose("save")
    user.choose("close")
    user.open(path)


def switch_language(user, _path):
    next(entry for entry in user.submenu("language") if entry.text() == "English").trigger()


def recover(user, _path):
    user.window.recovery.keep_now()
    crashed, successor = user.window, MainWindow()
    for lock in crashed.recovery._locks.values():
        lock.unlock()
    successor.show()
    user.will_answer("recover", "discard")
    successor.offer_recovery()
    crashed.replaced.emit(successor)
    crashed.close()
    crashed.deleteLater()


@pytest.mark.parametrize("come_back", [reopen, switch_language, recover])
def test_a_campaign_comes_back_covered_for_whoever_sat_there(user, tmp_path, come_back):
    user.window.add_document(KIND, with_a_secret())
    Chair(user).sit_as("Ada")
    come_back(user, tmp_path / "war.hbcampaign")
    chair = Chair(user)
    assert "for Ada alone" in chair.shown
    assert not chair.board.isVisible()
    chair.click("Show My Board")
    assert (chair.view.player, SECRET in chair.shown) == (ADA, False)


def test_only_the_game_master_who_lifts_the_cover_ends_it(user):
    chair = Chair(user, with_a_secret())
    chair.sit_as("Ada")
    chair.pick(user.find("View as"), "Game master")
    user.choose("close")
    chair = Chair(user, with_a_secret())
    assert "Players, please look away" in chair.shown
    chair.click("Show My Board")
    user.choose("close")
    assert SECRET in Chair(user, with_a_secret()).shown


def test_a_roster_in_the_making_is_closed_before_the_next_player_sits_down(user):
    chair = Chair(user, Table("realms", "feudal").campaign)
    chair.click("Raise an army…", "Build It in a Tab")
    user.workspace.document.edit("", lambda roster: roster.but(name="Secret host"))
    user.window.show_workspace(chair.workspace)
    user.will_answer(None)
    chair.pick(user.find("View as"), "Bo")
    assert (chair.view.player, user.value.name) == (None, "Secret host")
    user.window.show_workspace(chair.workspace)
    assert user.find("View as").currentText() == "Game master"
    user.will_answer("discard")
    chair.sit_as("Bo")
    assert user.window.workspaces() == [chair.workspace]


def test_a_player_cannot_take_back_a_march_that_showed_them_something(user):
    table = Table("realms")
    table.army(1, ADA, general=1, infantry=2)
    other = user.window.add_document(KIND, table.campaign, unsaved=False)
    chair = Chair(user, table.until("move").campaign)
    chair.sit_as("Ada")
    chair.march(1, ADA, 5)
    assert user.action("undo").isEnabled()
    chair.march(5, ADA, 6)
    assert 7 in chair.view.in_sight
    assert not user.action("undo").isEnabled()
    user.window.close_workspace(other)
    assert not user.action("undo").isEnabled()
    chair.sit_as("Game master")
    chair.choose("undo")
    assert chair.units(5, ADA) == 3
