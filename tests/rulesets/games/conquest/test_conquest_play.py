"""Conquest over many rounds, by message, with lists, and with players who come and go."""

import pytest

from rulesets.army.exchange.text import write_text
from rulesets.army.model.roster import Roster
from rulesets.audience import OWNER
from rulesets.campaign.messages.choices import round_choices
from rulesets.campaign.messages.inbox import take_in
from rulesets.campaign.messages.resolving import resolve_round
from rulesets.campaign.orders.seats import AddPlayer, ReplacePlayer, RetirePlayer
from rulesets.campaign.parts.scoring import ranking
from rulesets.campaign.views.news import news
from rulesets.campaign.views.results import results
from rulesets.games.conquest.fixtures import sides_of
from rulesets.games.conquest.lists import SetList, stated_total
from rulesets.games.library import ruleset_for
from rulesets.progress import unwatched
from rulesets.secrecy import edition_of
from tests.rulesets.campaign.players import played
from tests.rulesets.campaign.table import ADA, BO, CY
from tests.rulesets.games.conquest.club import Club


def test_in_random_play_enemies_share_a_province_only_in_a_battle_and_nobody_is_out():
    campaigns = played("conquest", None, 60)
    assert sum(bool(campaign.state.clashes) for campaign in campaigns) > 10
    for campaign in campaigns:
        world, state = campaign.world, campaign.state
        assert {id for id in state.forces if len(sides_of(world, id)) > 1} == set(state.clashes)
        assert sorted(army.owner for _id, army in world.all_forces()) == [1, 1, 2, 2, 3, 3]
        if state.phase == "orders":
            assert all(world.owner(id) == army.owner for id, army in world.all_forces())


def test_a_round_by_message_stops_at_its_battles():
    club = Club()
    kinds = {choice.kind for choice in round_choices(club.view(ADA).known, "Trial").choices}
    assert kinds >= {"march", "name_army", "name_faction"}
    messages = [
        "Hi!\nOrders of Ada, round 1\nmarch vanguard to p3\nRename Vanguard to Red Hand",
        "Befehle von Bo, Runde 1\nZiehe Vanguard nach P3\nNenne meine Fraktion Die Wölfe",
    ]
    campaign, receipts = take_in(club.campaign, messages)
    assert [receipt.is_whole for receipt in receipts] == [True, True]
    club.campaign = resolve_round(campaign, unwatched).campaign
    assert [row[:3] for row in club.rows("fixtures")] == [
        ["P3", "Ada", "Red Hand"],
        ["P3", "Bo (Die Wölfe)", "Vanguard"],
    ]


def test_a_team_wins_together_after_the_last_round():
    club = Club(teams=(ADA, CY), last_round=1).march(ADA, 3).march(BO, 3).resolve()
    club.result(3, ADA, scores={0: 12, 1: 7})
    assert set(club.state.ending.winners) == {ADA, CY}
    scores = {rank.player: rank.score for rank in ranking(club.campaign.world)}
    assert scores == {ADA: 5 + 4, BO: 1 + 3, CY: 1}
    (battle,) = results(club.campaign, None).battles.texts
    assert "12" in " ".join(battle)


def test_a_newcomer_gets_land_and_an_army_and_an_heir_tells_the_armies_apart():
    club = Club(growth=100).resolve().give(AddPlayer(name="Di", home=15, size=2, team="South"))
    di = club.campaign.player_named("Di")
    assert (club.armies(di), club.state.teams[di]) == ([(15, 1100)], "South")
    assert di in club.state.waiting
    club.march(BO, 3).give(RetirePlayer(whose=BO, heir=di)).resolve()
    assert [row[1:4] for row in club.rows("forces", di)[:2]] == [
        ["Vanguard", 1200, "P15"],
        ["Legion", 1200, "P4"],
    ]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("++ Total: [1,995pts] ++\nBoyz [170 pts]", 1995),
        ("Meine Liste (1.000 Punkte)\n10 Speerträger, 80 Pkt", 1000),
        ("Host, 1\u00a0995\u00a0points\nSpearmen, 240 points", 1995),
        ("Total: 750\n20 Spearmen, 240 points", 750),
        ("20 Spearmen\n40k", 0),
    ],
)
def test_a_pasted_list_costs_the_most_points_that_it_names(text, total):
    assert stated_total(text) == total


def test_a_pasted_list_of_ours_is_judged_and_its_secret_gear_is_hidden():
    squad = {"unit": "warrior", "gear": ["longsword"], "secret": ["longsword"], "notes": "A plot"}
    roster = Roster(name="Host", ruleset="midgard", squads=[squad])
    pasted = write_text(edition_of(roster, ruleset_for("midgard"), OWNER))
    club = Club()
    club.refuses(
        SetList(player=ADA, force=club.key(ADA), pasted="Some knights"), "Enter its points"
    )
    club.give(SetList(player=ADA, force=club.key(ADA), pasted=pasted, notes="A ruse"))
    own, seen = (club.view(viewer).forces(2)[0].army_list for viewer in (ADA, BO))
    assert seen.game == "Midgard"
    for secret in (str(ruleset_for("midgard").gear["longsword"].name), "A plot", "A ruse"):
        assert secret in own.whole_text
        assert secret not in repr(seen)


def test_old_news_names_whoever_had_the_seat():
    club = Club().march(ADA, 3).resolve().march(ADA, 8).give(ReplacePlayer(whose=ADA, name="Dee"))
    club.resolve().give(ReplacePlayer(whose=ADA, name="Eve"))
    first, second = ([item.text for item in news(club.campaign, None, n)] for n in (1, 2))
    assert "Ada takes P3." in first
    assert "Dee takes P8." in second
    assert "Ada" in next(text for text in second if "P8" in text)
    assert "Eve" not in " ".join(first + second)
