"""What holds for all messages, in campaigns that test players have played."""

import random
from itertools import pairwise

import pytest

from rulesets.campaign.campaign import give
from rulesets.campaign.messages.choices import round_choices
from rulesets.campaign.messages.inbox import take_in
from rulesets.campaign.messages.part import Messages, Step
from rulesets.campaign.messages.resolving import resolve_round
from rulesets.campaign.messages.writing import write_message
from rulesets.campaign.orders.basic import PlayerOrder
from rulesets.campaign.orders.kinds import read_order
from rulesets.campaign.parts.turns import Orders
from rulesets.campaign.views.fog import view_of
from rulesets.language import use_language
from tests.rulesets.campaign.messages.post import random_message
from tests.rulesets.campaign.players import played
from tests.rulesets.campaign.twists import twists

GAMES = ["realms", "elements", "conquest"]


@pytest.fixture(params=["en", "de"])
def language(request):
    use_language(request.param)
    yield
    use_language("en")


def dawns(game):
    campaigns = played(game, rounds=6)
    return [after for before, after in pairwise(campaigns) if after.round > before.round][::2]


@pytest.mark.parametrize("game", GAMES[:2])
def test_every_order_of_a_player_has_a_wording(game):
    book = played(game, rounds=6)[0].book
    kinds = {kind for kind in book.part(Orders).kinds.values() if issubclass(kind, PlayerOrder)}
    assert kinds <= {phrase.makes for phrase in book.part(Messages).phrases}


@pytest.mark.parametrize("game", GAMES)
def test_an_orders_wording_reads_back(game, language):
    rules, tried = played(game)[0].book.part(Messages), []
    for before, after in pairwise(played(game)[:2500]):
        fresh = after.chronicle[len(before.chronicle) :] if after.round == before.round else ()
        order = read_order(before.book, fresh[0].order) if fresh else None
        if type(order) not in {phrase.makes for phrase in rules.phrases}:
            continue
        phrase = rules.phrase_for(order, before.state.phase)
        if tried.count(phrase.id) < 6:
            tried.append(phrase.id)
            step = Step(order, phrase.phase)
            text = write_message(view_of(before, order.player).known, [step], before.tag)
            (line,) = take_in(before, [text])[1][0].message.lines
            assert (line.refusal, line.read_as, line.phrase) == ("", "", phrase.id), text
            assert phrase.order(line.values, order.player) == order, text
    assert len(set(tried)) >= (4 if game == "conquest" else 8)


@pytest.mark.parametrize("game", GAMES)
def test_each_choice_writes_a_line_that_is_understood(game, language):
    for campaign in dawns(game):
        offer = round_choices(view_of(campaign, 2).known, campaign.tag)
        assert take_in(campaign, [offer.example])[1][0].is_whole
        for choice in offer.choices:
            needs_more = any(b.kind in ("counts", "text") and not b.optional for b in choice.blanks)
            goals = [
                (b.key, at, p) for b in choice.blanks for at, p in enumerate(b.picks) if p.then
            ]
            texts = [f"{choice.line({k: at})}\n{pick.then.line()}" for k, at, pick in goals[:1]]
            for text in () if needs_more else (choice.line(), *texts):
                receipt = take_in(campaign, [f"{offer.heading}\n{text}"])[1][0]
                assert (receipt.details, receipt.message.lines[0].phrase) == ([], choice.kind)


@pytest.mark.parametrize("game", GAMES)
def test_the_order_in_which_messages_arrive_changes_nothing(game):
    for seed, campaign in enumerate(dawns(game)):
        texts = [random_message(campaign, player, seed) for player in campaign.players]
        at_once, one_by_one = take_in(campaign, ["\n\n".join(texts)])[0], campaign
        for text in (random_message(campaign, 1, 99), *texts[::-1]):
            one_by_one = take_in(one_by_one, [text])[0]
        ours, theirs = (resolve_round(c, answer_routine=True) for c in (at_once, one_by_one))
        assert ours == theirs
        assert ours.campaign != resolve_round(campaign, answer_routine=True).campaign


def with_other_secrets(campaign, player, seed):
    if campaign.book.ruleset.game != "conquest":
        return dict(twists(campaign, player, seed))["everything"]
    for province, army in list(campaign.world.all_forces()):
        if army.owner not in (None, player):
            order = view_of(campaign).marches.form(army.key(province)).order()
            campaign = give(campaign, order, army.owner)
    return campaign.but(seed=0)


@pytest.mark.parametrize("game", GAMES)
def test_hidden_facts_change_no_refusal_and_no_choice(game):
    for seed, campaign in enumerate(dawns(game)):
        dice = random.Random(seed)
        player = dice.choice(list(campaign.players))
        first, *own = random_message(campaign, player, seed).splitlines()
        others = [random_message(campaign, p, seed).splitlines()[1:] for p in campaign.players]
        places = [province.title for province in campaign.map.provinces.values()]
        probes = [
            line.format(place, dice.choice(places))
            for place in places
            for line in ("March {} to {}", "Talk to the leader of {}", "Then march Army 1 to {}x")
        ]
        text = "\n".join((first, *own, *(line for each in others for line in each), *probes))
        twisted = with_other_secrets(campaign, player, seed)
        receipts = take_in(campaign, [text])[1]
        assert len(receipts[0].details) > len(places)
        assert take_in(twisted, [text])[1] == receipts
        ours, theirs = (round_choices(view_of(c, player).known, "") for c in (campaign, twisted))
        assert ours == theirs
