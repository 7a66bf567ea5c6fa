"""A club's campaign of conquest in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from desktop.army.kind import KIND as ARMY
from desktop.campaign.kind import KIND as CAMPAIGN
from desktop.campaign.panes.cards import WideButton
from desktop.shell.ruleset_chooser import RulesetChooser
from rulesets.army.model.roster import Roster
from rulesets.campaign.parts.battles import due_battles
from rulesets.games.conquest.rules import rules_of
from rulesets.progress import unwatched
from tests.battles import EXAMPLES
from tests.desktop.campaign.chair import Chair
from tests.desktop.campaign.test_founding import found
from tests.inspection import faults_of
from tests.rulesets.campaign.table import ADA, BO, CY, Table
from tests.rulesets.games.conquest.club import Club


def test_conquest_is_the_first_choice_and_its_rules_are_set_in_the_dialog(user):
    def operate(dialog, fill):
        fill({"Points of an army": 750, "A player without land is out": True})
        fill({"Faction": "Wolves", "Team": "North"})
        fill({"Hills: more points, in per cent": 40, "Hills: its ruler also": "digs in"})
        fill({"Reward 1": "+70 points", "Reward 2": " "})

    campaign = found(user, operate)
    rules = rules_of(campaign.book.ruleset)
    assert (campaign.book.ruleset.title, rules.elimination) == ("Conquest", True)
    assert {army.models for _id, army in campaign.world.all_forces()} == {750}
    assert Chair(user).rows("Factions")[0][:3] == ["Player 1", "Wolves", "North"]
    hills = rules.advantages["hills"]
    assert (str(hills.name), str(hills.text), hills.percent) == ("High ground", "digs in", 40)
    rewards = [
        p.fields["reward"] for p in campaign.map.provinces.values() if p.fields.get("reward")
    ]
    assert (len(rewards), "+70 points" in rewards) == (6, True)
    assert not {"+100 points", "a free scout move"} & set(rewards)
    assert RulesetChooser(user.window).findText("Conquest") == -1


def test_a_round_from_the_marches_over_the_fixtures_to_the_result(user):
    chair = Chair(user, Club().campaign)
    chair.march(2, ADA, 3)
    chair.march(4, BO, 3)
    assert "Vanguard: marching to P3" in chair.shown
    chair.click("Let All March", "Copy the Fixtures")
    assert QApplication.clipboard().text() == (
        "Trial: Fixtures of round 1\n\nBattle of P3: Ada against Bo\n"
        "- Ada with Vanguard: 1,000 points\n- Bo with Vanguard: 1,000 points\n"
    )
    pages = []
    user.will_answer(lambda box: (user.wait(), pages.append(box.view.pages), box.reject()))
    chair.click("Print the Fixtures…", "Enter a Result…")
    assert len(pages[0]) == 1
    assert faults_of(user.window) == []
    chair.click("Apply")
    assert "Choose who has won" in chair.shown
    chair.fill({"Result": "Bo wins", "Ada": 7, "Bo": 12, "Report for the chronicle": "A rout"})
    chair.click("Apply")
    assert (chair.view.round, chair.view.map.provinces[3].owner) == (2, BO)
    assert "with Bo in the lead, on 9 campaign points" in chair.shown
    chair.choose("undo")
    assert chair.view.has_fixtures


def test_a_double_click_plays_one_round(user):
    chair = Chair(user, Club().campaign)
    button = next(b for b in user.window.findChildren(WideButton) if b.text() == "Let All March")
    at = button.mapTo(user.window, button.rect().center())
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)
    chair.wait()
    assert chair.view.round == 2


def _two_battles(game):
    if game == "conquest":
        club = Club().add(10, BO).hand(BO, 9).march(ADA, 3).march(BO, 3)
        return club.march(BO, 8, number=1).march(CY, 8).resolve().campaign
    table = Table(game)
    unit = "infantry" if game == "realms" else "knight"
    for origin, target in ((1, 2), (5, 6)):
        table.put(target, None, **{unit: 1})
        table.put(origin, ADA, **{unit: 2})
    table.hand(ADA, *{1, 5}.difference(table.campaign.world.lands(ADA)))
    table.until("move" if game == "realms" else "orders", ADA)
    for origin, target in ((1, 2), (5, 6)):
        table.give(table.view(ADA).marches.form(f"{origin}/{ADA}/0", target).order())
    while not due_battles(table.campaign.world):
        table.give(table.view().offers.endings()[-1].order())
    return table.campaign


@pytest.mark.parametrize("game", ["conquest", "realms", "elements"])
def test_pressing_on_never_settles_a_battle_and_settling_all_asks_first(user, game):
    chair = Chair(user, campaign := _two_battles(game))
    for _press in range(3):
        chair.choose("go_on")
    assert chair.campaign is campaign
    if game == "elements":  # its battles come one at a time
        return
    user.will_answer("cancel")
    chair.click("Resolve All Battles…")
    assert chair.campaign is campaign
    user.will_answer("resolve")
    chair.click("Resolve All Battles…")
    assert not due_battles(chair.campaign.world)


def test_rolling_a_battle_takes_a_second_click(user):
    chair = Chair(user, campaign := Club().march(ADA, 3).march(BO, 3).resolve().campaign)
    chair.select(3)
    chair.click("Roll the Battle…")
    assert chair.campaign is campaign
    chair.click("Apply")
    assert chair.view.round == 2


def _read_list(chair):
    texts = []

    def read(dialog):
        texts.append(dialog.findChild(QPlainTextEdit).toPlainText())
        chair.user.click("Close", dialog)

    chair.user.will_answer(read)
    chair.select(2)
    chair.click("Read the List")
    return texts[0]


def test_lists_come_from_a_tab_a_file_or_text_and_others_read_no_secret(user):
    squad = {"unit": "warrior", "gear": ["longsword"], "secret": ["longsword"], "notes": "A plot"}
    user.window.add_document(ARMY, Roster(name="Host", ruleset="midgard", squads=[squad]))
    chair = Chair(user, Club().campaign)
    chair.select(2)
    chair.order("Army List…", {"Or paste a list of any game": "Orcs, 990 pts"})
    assert _read_list(chair) == "Orcs, 990 pts"

    chair.click("Army List…")
    user.will_answer(EXAMPLES / "feudal.roster.yaml")
    chair.click("Roster File…", "Give the Order")
    assert "but Vanguard has 1,000" in chair.shown
    user.will_answer(EXAMPLES / "saltmarch.rosz")
    chair.click("Roster File…")
    assert faults_of(user.window) == []
    chair.click("Give the Order")
    assert "Saltmarch" in chair.rows("Armies")[0][-1]

    chair.order("Army List…", {"Roster": "From the tab “Host”"})
    assert "A plot" in _read_list(chair)
    chair.sit_as("Bo")
    seen = _read_list(chair)
    assert ("Warrior" in seen, "A plot" in seen, "ongsword" in seen) == (True, False, False)


def test_a_player_reads_their_points_and_the_rules_of_their_own_campaign(application):
    campaign = Club(march=2, guarding=False, score_for_win=7, loser_loses=1200).campaign
    report = CAMPAIGN.handler.export(campaign, ".txt", {"player": "Ada"}, unwatched).decode()
    for told in ("campaign points: 0.", "march: 2.", "A win scores 7,", "loses 1,200 points"):
        assert told in report
    assert "also defends" not in report


def test_the_ring_of_an_army_that_can_march_leaves_its_badge_whole(user, monkeypatch):
    board = Chair(user, Club().campaign).board
    user.wait()
    ringed = board.grab().toImage()
    monkeypatch.setattr("desktop.campaign.board.board.paint_halo", lambda *_: None)
    plain = board.grab().toImage()
    provinces = board.pieces.view.map.provinces
    boxes = [box for id in provinces for _card, box in board.pieces.placed(board.viewport, id)]
    assert boxes
    assert ringed != plain
    for box in boxes:
        across = round(box.center().x() + box.width() / 5)
        for down in range(round(box.bottom()) - 1, round(box.bottom() + box.height() / 5)):
            assert ringed.pixel(across, down) == plain.pixel(across, down)
