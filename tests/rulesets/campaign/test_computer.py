"""What holds for the computer player of every game that has one."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from rulesets.campaign.campaign import give
from rulesets.campaign.messages.inbox import missing, take_in
from rulesets.campaign.model.rulebook import has_campaigns, rulebook_for
from rulesets.campaign.orders.basic import EndTurn
from rulesets.campaign.orders.seats import ReplacePlayer
from rulesets.campaign.players.advice import advise, as_message, stand_in
from rulesets.campaign.players.commander import has_computer_player
from rulesets.campaign.players.playing import (
    Autoplay,
    commanders_of,
    hand_over,
    play_computers,
    play_rounds,
    resolve_with_computers,
)
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign
from rulesets.campaign.views.fog import view_of
from rulesets.files.source import parse_source
from rulesets.games import library
from rulesets.progress import Cancelled
from tests.rulesets.campaign.players import generated_campaign
from tests.rulesets.campaign.twists import twists

RELEASED = Path(__file__).parents[2] / "released" / "0.1.0"
GAMES = [
    id
    for id in library.builtin_ids()
    if has_campaigns(library.ruleset_for(id), library)
    and has_computer_player(rulebook_for(id, None, library))
]
LEVELS = {1: "hard", 2: "easy", 3: "hard"}
ROUNDS = 5
every_game = pytest.mark.parametrize("game", GAMES)


def opened(data):
    return load_campaign(parse_source(data, Path("trial.hbcampaign")), library)


def handed_over(campaign, *players):
    for player in players:
        campaign = hand_over(campaign, player, LEVELS.get(player, "hard"))
    return campaign


@cache
def short_game(game):
    """The campaign after each order of three computer players, and their refused orders."""
    campaigns = [generated_campaign(game, provinces=30)]
    autoplay = Autoplay(commanders_of(campaigns[0], LEVELS), "all")
    while campaigns[-1].round <= ROUNDS and not campaigns[-1].state.ending:
        campaigns.append(autoplay.step(campaigns[-1]))
    return campaigns, autoplay.refused


def as_round_began(game, round):
    return next(campaign for campaign in short_game(game)[0] if campaign.round == round)


@every_game
def test_the_computer_takes_land_with_orders_that_it_knows_to_be_legal(game):
    campaigns, refused = short_game(game)
    assert [each for each in refused if each.was_foreseeable] == []
    assert len(campaigns[-1].state.owners) > len(campaigns[0].state.owners)


@every_game
def test_the_same_campaign_is_played_the_same_way_after_reopening(game):
    campaign = opened(dump_campaign(as_round_began(game, 2)))
    played = play_rounds(campaign, Autoplay(commanders_of(campaign, LEVELS), "all"), 1).campaign
    assert played.state == as_round_began(game, 3).state


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_hidden_facts_change_no_order(game, seed):
    def first_order(campaign):
        autoplay = Autoplay(commanders_of(campaign, {player: level}))
        tried = []
        autoplay._attempt = lambda order, _player: tried.append(order) or campaign
        autoplay.step(campaign)
        return tried

    random, level = Random(seed), ("easy", "hard")[seed > 0]
    moments = [c for c in short_game(game)[0] if c.world.acting and not c.state.questions]
    campaign = random.choice([c for c in moments if c.round == seed + 1])
    player = random.choice(campaign.world.acting)
    *_single, (_name, twisted) = twists(campaign, player, seed)
    assert twisted.state != campaign.state
    advice = advise(view_of(campaign, player).known, level, seed)
    assert advise(view_of(twisted, player).known, level, seed) == advice
    assert first_order(twisted.but(seed=campaign.seed)) == first_order(campaign)


@every_game
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_advice_has_reasons_and_is_taken_in_as_a_message(game, level):
    campaign = as_round_began(game, 3)
    for player in campaign.players:
        known = view_of(campaign, player).known
        advice = advise(known, level)
        assert advice
        assert {each.order.player for each in advice} == {player}
        assert all(each.reason(known.world).endswith(".") for each in advice)
        _campaign, [receipt] = take_in(campaign, [as_message(known, advice, campaign.tag)])
        assert receipt.is_whole, receipt.details
        assert len(receipt.message.lines) == len(advice)


@every_game
def test_it_plays_its_seats_until_a_person_must_act(game):
    campaign = handed_over(as_round_began(game, 1), 1, 3)
    waiting = play_computers(campaign, referee="battles")
    assert waiting.round == 1
    assert view_of(waiting).known.acting == (2,)
    assert play_computers(waiting, referee="battles") is waiting
    senders = {entry.order.get("player") for entry in waiting.chronicle if entry.order}
    assert 1 in senders
    assert 2 not in senders


@every_game
def test_it_plays_between_the_messages_and_stands_in_for_a_missing_one(game):
    campaign = handed_over(as_round_began(game, 2), 1, 3)
    assert missing(campaign) == [2]
    campaign = stand_in(campaign, [2])
    assert missing(campaign) == []
    after = resolve_with_computers(campaign, answer_routine=True).campaign
    orders = [entry.order for entry in after.entries(2) if entry.order]
    assert {order.get("player") for order in orders if order["id"] != "end_turn"} >= {1, 2, 3}


@pytest.mark.parametrize("name", ["border.hbcampaign", "isles.hbcampaign"])
def test_a_released_campaign_can_be_handed_over(name):
    campaign = opened((RELEASED / name).read_bytes())
    if campaign.book.ruleset.game not in GAMES:
        pytest.skip("this game has no computer player")
    assert campaign.computers == {}
    campaign = opened(dump_campaign(handed_over(campaign, *campaign.players)))
    assert play_computers(campaign, referee="all").round == campaign.round + 1


def test_a_seat_is_saved_and_can_be_taken_back():
    campaign = opened(dump_campaign(handed_over(as_round_began("conquest", 2), 1, 2, 3)))
    assert campaign.computers == LEVELS
    campaign = give(hand_over(campaign, 1, None), ReplacePlayer(whose=3, name="Zoe"), None)
    assert campaign.computers == {2: "easy"}
    assert play_computers(campaign).state.waiting == (1, 3)


def test_a_persons_battle_is_rolled_only_if_that_is_wanted():
    campaigns = short_game("conquest")[0]
    campaign = next(c for c in campaigns if len(c.state.clashes) == 1)
    [province] = campaign.state.clashes
    person = campaign.world.forces(province)[0].owner
    solo = handed_over(campaign, *set(campaign.players) - {person})
    assert play_computers(solo) is play_computers(solo, referee="routine") is solo
    assert play_computers(solo, referee="battles").round == campaign.round + 1
    alone = handed_over(solo, person)
    assert play_computers(alone) is alone
    assert play_computers(alone, referee="routine").round == campaign.round + 1


def test_thinking_can_be_cancelled():
    def cancel(done):
        assert 0 <= done <= 1
        raise Cancelled

    campaign = give(handed_over(as_round_began("conquest", 1), 2, 3), EndTurn(player=1), 1)
    with pytest.raises(Cancelled):
        play_computers(campaign, cancel)
