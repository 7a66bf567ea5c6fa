"""A game master's evening of `elements`: three rounds, and an event that turns into a fight."""

import pytest
from PySide6.QtWidgets import QApplication

from desktop.battle.fight import stepper
from tests.desktop.battle.games.test_trackers import log, throwing
from tests.desktop.battle.test_battle_panel import pick
from tests.desktop.campaign.chair import Chair
from tests.desktop.campaign.test_founding import found

pytestmark = pytest.mark.usefixtures("same_dice")


def stock_of(chair):
    return chair.campaign.state.seats[chair.view.known.turn].stock


def settle_the_event_as_a_fight(chair):
    """A wizard joins the hero, who throws real dice. The program plays the rest after a round."""
    user, gold = chair.user, stock_of(chair)["gold"]
    hero = chair.campaign.players[chair.view.known.turn]
    user.will_answer("midgard")
    chair.click("Play It Out as a Fight…")
    pick(user.workspace.sides["attacker"].add_menu, "Wizard")
    user.choose("go_to_turn")
    user.click(hero)
    user.will_answer(throwing(user, "25", "20"))
    user.press("Return")
    assert user.value.fight.log[0].dice[0] == 20
    user.click(hero)
    for _turn in range(20):
        if user.value.fight.round == 1:
            QApplication.processEvents()
            user.press("Return")
    assert any("Wizard begins to cast" in line for line in log(user))
    user.choose("play_out")
    result = user.workspace.tracker.turn.title.text()
    assert result.startswith(f"{hero} wins in round")
    user.choose("report")
    chair.wait()
    chair.fill({"Gold": 12})
    chair.click("Decide")
    assert stock_of(chair)["gold"] == gold + 12
    for name in (*chair.campaign.players.values(), "Game master"):
        chair.sit_as(name)
        assert (result in chair.chronicle) == (name in (hero, "Game master"))


def recruit_cast_and_march(chair):
    player, before = chair.view.known.turn, stock_of(chair)
    home = next(id for id, owner in chair.campaign.state.owners.items() if owner == player)
    chair.order("Recruit…", {"Knight": 2})
    chair.order("Propose a Spell…", {"The effect that you want": "A wall of stone"})
    cost = next(field for field in chair.sheet.fields.all if field.input.key == "cost")
    chair.fill({"Earth": 0, "Water": 0, "Fire": 0, "Air": 1}, cost)
    chair.click("Decide", "Cast It")
    assert stock_of(chair) == {**before, "gold": before["gold"] - 24 + 6, "air": before["air"] - 1}
    held = (id for id in chair.view.map.neighbours(home) if chair.units(id, None))
    target = min(held, key=lambda id: chair.units(id, None))
    chair.march(home, player, target)
    chair.click("Give the Order")
    return player, home, target


def test_three_rounds_of_elements_on_a_generated_map_with_a_midgard_fight(user, monkeypatch):
    monkeypatch.setattr(stepper, "new_seed", lambda: 5)

    def for_two(dialog, fill):
        fill({"Game": "Elements"})
        user.click("Remove", dialog)

    found(user, for_two)
    chair, has_fought, march = Chair(user), False, None
    for _turn in range(2 * 3):
        assert chair.sheet.form.title == "Send the Scout"
        chair.click("Give the Order")
        if chair.view.phase.id == "arrivals":
            chair.click("No Spell", "Resolve at Once")
        if chair.view.phase.id == "event" and has_fought:
            chair.click("Decide")
        elif chair.view.phase.id == "event":
            settle_the_event_as_a_fight(chair)
            has_fought = True
        march = march or recruit_cast_and_march(chair)
        chair.choose("go_on")

    player, home, target = march
    assert chair.campaign.round == 4 and has_fought
    assert chair.campaign.state.owners[target] == player and chair.units(home, player) >= 2
    assert "1 of 3" in chair.rows("Scout Reports")[0]
