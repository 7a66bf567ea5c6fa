from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop.atlas.kind import KIND as MAP
from desktop.campaign.kind import KIND
from rulesets.atlas.mapfile import dump_map
from tests.desktop.atlas.hand import Hand, chequerboard
from tests.desktop.campaign.chair import Chair


def found(user, operate):
    """`operate` gets the dialog, and a function that fills in its controls by name."""
    chair = Chair.__new__(Chair)
    chair.user = user

    def in_dialog(dialog):
        user.wait()
        operate(dialog, lambda values: chair.fill(values, dialog))
        user.wait()
        user.click("Begin the Campaign", dialog)

    user.will_answer(in_dialog)
    user.window.new_document(KIND)
    return user.value


def test_a_campaign_on_a_random_map_with_feudal_armies(user):
    def operate(dialog, fill):
        fill({"Game": "Realms", "Name": "Long War", "Armies": "Feudal", "First year": 1200})
        user.click("Add", dialog)
        fill({"Player's name": "Di", "Nation": "Yavon", "Provinces to deal to each": 2})
        user.click("Play earlier", dialog)
        name = user.find("Player's name", dialog)
        dialog.activateWindow()
        name.setFocus()
        user.qtbot.waitUntil(name.hasFocus)
        QTest.keyClick(name, Qt.Key.Key_Return)
        QTest.keyClicks(name, "Ed")

    campaign = found(user, operate)
    assert (campaign.name, campaign.book.armies, campaign.state.year) == (
        "Long War",
        "feudal",
        1200,
    )
    assert list(campaign.players.values()) == ["Player 1", "Player 2", "Di", "Ed"]
    assert campaign.state.seats[campaign.player_named("Di")].people == "yavon"
    assert len(campaign.state.owners) == 8


def test_typing_names_the_player_who_was_clicked_and_newcomers_count_on(user):
    def operate(dialog, _fill):
        players = user.find("Players", dialog)
        place = players.visualItemRect(players.item(0)).center()
        QTest.mouseClick(players.viewport(), Qt.MouseButton.LeftButton, pos=place)
        QTest.keyClicks(dialog.focusWidget(), "Ada")
        user.click("Add", dialog)
        Hand(dialog.preview).click((150, 150))

    user.window.add_document(MAP, chequerboard(), unsaved=False)
    assert list(found(user, operate).players.values()) == ["Ada", "Blue", "Player 3"]


def test_a_random_map_grows_with_a_large_club(user):
    def operate(dialog, _fill):
        dialog.players.take_texts({f"player {at}": f"Member {at}" for at in range(11)})
        user.click("Add", dialog)

    campaign = found(user, operate)
    land = sum(province.kind == "land" for province in campaign.map.provinces.values())
    assert (len(campaign.players), len(campaign.state.owners)) == (12, 48)
    assert land >= 64


def test_the_open_maps_owners_become_players_and_land_is_given_by_a_click(user):
    user.window.add_document(MAP, chequerboard(), unsaved=False)
    campaign = found(user, lambda dialog, _fill: Hand(dialog.preview).click((150, 50)))
    assert campaign.players == {1: "Red", 2: "Blue"}
    assert dict(campaign.state.owners) == {1: 1, 2: 1, 9: 2}


def test_players_who_were_named_take_over_the_realms_of_a_map_that_is_chosen_later(user):
    user.window.add_document(MAP, chequerboard().but(name="Nine"), unsaved=False)
    user.choose("next_tab")

    def operate(dialog, fill):
        fill({"Game": "Realms"})
        user.wait()
        user.click("Remove", dialog)
        fill({"Player's name": "Di", "Nation": "Yavon", "Map": "Nine"})

    campaign = found(user, operate)
    di, other = campaign.players
    assert list(campaign.players.values()) == ["Di", "Player 3"]
    assert dict(campaign.state.owners) == {1: di, 9: other}
    assert campaign.state.seats[di].people == "yavon"


def test_characters_on_a_map_from_a_file_must_spend_their_points(user, tmp_path):
    (path := tmp_path / "nine.hbmap").write_bytes(dump_map(chequerboard()))

    def operate(dialog, fill):
        user.will_answer(path)
        fill({"Map": "From a File…", "Game": "Elements", "Race": "Trolls"})
        Hand(dialog.preview).click((150, 50))
        user.click("Begin the Campaign", dialog)
        assert "Red spends 4" in dialog._status.text()
        fill({"Earth": 1})

    campaign = found(user, operate)
    assert dict(campaign.state.owners) == {2: 1, 9: 2}
    assert campaign.state.seats[1].people == "trolls"
