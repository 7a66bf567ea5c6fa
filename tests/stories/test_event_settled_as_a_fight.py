"""A game master's evening of `elements`, with an event that turns into a fight."""

import pytest

from tests.desktop.campaign.chair import Chair
from tests.desktop.campaign.test_founding import found

pytestmark = pytest.mark.usefixtures("same_dice")


def test_an_event_of_elements_on_a_generated_map_is_settled_as_a_midgard_fight(user):
    found(user, lambda _dialog, fill: fill({"Game": "Elements"}))
    chair = Chair(user)
    for _turn in range(12):
        assert chair.sheet.form.title == "Send the Scout"
        chair.click("Give the Order")
        if chair.view.questions():
            break
        chair.choose("go_on")
    hero = chair.view.turn
    gold = chair.campaign.state.seats[hero].stock["gold"]

    user.will_answer("midgard")
    chair.click("Play It Out as a Fight…")
    user.choose("play_out")
    user.wait()
    chair.click("Back to the Campaign")
    chair.fill({"Gold": 12})
    chair.click("Decide")
    assert chair.campaign.state.seats[hero].stock["gold"] == gold + 12
    chair.sit_as(chair.campaign.players[hero])
    assert "wins in round" in chair.chronicle
    user.choose("next_seat")
    chair.click("Show My Board")
    assert ("wins in round" in chair.chronicle) == (chair.view.player is None)
