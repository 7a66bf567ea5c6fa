"""The rules that a usual round does not meet, each reached through the window."""

import pytest

from rulesets.games.elements.scouting import SetVisits
from rulesets.games.elements.talks import SetLeader
from rulesets.games.realms.phases.diplomacy import SetTreaty
from tests.desktop.campaign.chair import Chair
from tests.rulesets.campaign.table import ADA, BO, Table


def test_a_galleon_carries_troops_over_the_sea(user):
    table = Table("realms")
    table.put(5, ADA, galleon=1, infantry=2)
    chair = Chair(user, table.until("move").campaign)
    chair.march(5, ADA, 9)
    chair.click("Give the Order")
    chair.select(9)
    assert "Free berths of Ada: 4" in chair.shown
    chair.go_on_until("second_move")
    chair.march(9, ADA, 10)
    chair.fill({"Galleon": 0})
    assert "cannot cross the sea" in chair.shown
    chair.fill({"Galleon": 1})
    chair.click("Give the Order")
    assert chair.units(10, ADA) == 3


def test_a_spy_reads_the_treasury_unseen(user):
    table = Table("realms").hand(BO, 2).fund(BO, gold=77)
    table.put(1, ADA, spy=1)
    chair = Chair(user, table.until("move").campaign)
    chair.sit_as("Ada")
    assert chair.rows("Rulers")[1][-1] == "unknown"
    chair.march(1, ADA, 2)
    assert (chair.units(2, ADA), chair.rows("Rulers")[1][-1]) == (1, "77")
    chair.sit_as("Bo")
    assert (chair.units(2, ADA), "Spy" in chair.chronicle) == (0, False)


def test_a_diplomat_pays_the_gift_and_the_die_decides(user):
    table = Table("realms").fund(ADA, gold=10)
    table.put(1, ADA, diplomat=1)
    chair = Chair(user, table.until("diplomacy").campaign)
    chair.select(1)
    chair.order("Send a Diplomat…", {"To": "P2 (6 Gold)"})
    (face,) = next(item.dice for item in chair.workspace.viewing.news if item.dice)
    assert chair.board.map.provinces[2].owner == (ADA if face >= 6 else None)
    assert chair.rows("Rulers")[0][-1] == "4"


@pytest.mark.parametrize(
    ("answer", "inside", "treaty", "battles"),
    [
        ("Tolerate Them", 3, "Truce", 0),
        ("Turn Them Back", 0, "Truce", 0),
        ("Fight Them", 3, "No treaty", 1),
    ],
)
def test_the_ruler_decides_under_a_truce(user, answer, inside, treaty, battles):
    table = Table("realms").hand(BO, 2).give(SetTreaty(one=ADA, other=BO, kind="truce"))
    table.army(1, ADA, general=1, infantry=2)
    table.put(2, BO, infantry=1)
    chair = Chair(user, table.until("move").campaign)
    chair.march(1, ADA, 2)
    chair.click("Give the Order", answer)
    assert (chair.units(2, ADA), len(chair.view.battles())) == (inside, battles)
    assert chair.rows("Relations")[0][2] == treaty


def test_the_round_waits_until_the_surplus_is_removed(user):
    table = Table("realms")
    table.put(1, ADA, infantry=3, cavalry=2)
    chair = Chair(user, table.until("progress").campaign)
    chair.click("Next Phase")
    assert "Ada must remove 2 units from P1" in user.toast
    chair.order("Remove Surplus Units: P1…", {"Infantry": 0, "Cavalry": 2})
    chair.click("Next Phase")
    assert (chair.view.round, chair.view.forces(1)[0].text) == (2, "3 Infantry")


def test_a_gift_warms_a_leader(user):
    table = Table("elements").fund(ADA, gold=40)
    table.give(SetLeader(province=2, name="Hilde", to=ADA, attitude="neutral"))
    table.give(SetVisits(province=2, reader=ADA, visits=1))
    chair = Chair(user, table.until("orders").campaign)
    chair.order("Talk to a Leader…", {"What you say": "Be our friend", "Gift of gold": 15})
    assert "Be our friend" in chair.shown
    chair.fill({"Reply": "Gladly"})
    chair.click("Decide")
    assert "Gladly" in chair.chronicle
    assert chair.rows("Attitudes") == [["Hilde of P2", "friendly", "–", "–"]]


def test_a_timed_event_is_secret_until_its_round(user):
    chair = Chair(user, Table("elements").campaign)
    chair.tab("Timed Events")
    chair.order("Add a Timed Event…", {"For": "Ada", "What happens": "Flood", "Gold": -9}, "Apply")
    assert chair.rows("Timed Events")[0][:4] == ["2", "Ada", "Flood", "-9"]
    chair.sit_as("Ada")
    assert "Flood" not in chair.chronicle
    chair.sit_as("Game master")
    while "Ada loses 9 Gold" not in chair.chronicle:
        chair.go_on_until("orders")
        assert chair.view.round <= 2
    assert (chair.view.round, chair.rows("Timed Events")) == (2, [])
