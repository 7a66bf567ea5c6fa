"""Change any fact that a player does not know, and all that they are shown stays the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.campaign.campaign import give
from rulesets.campaign.views.fog import standings, view_of
from rulesets.campaign.views.news import news
from rulesets.problems import Refusal
from tests.rulesets.campaign.players import played
from tests.rulesets.campaign.table import ADA, Table
from tests.rulesets.campaign.twists import twists


def everything_shown(campaign, player):
    view = view_of(campaign, player)
    shown = [
        view.map,
        view.date,
        view.phase,
        view.known.turn,
        view.known.acting,
        view.known.in_sight,
        view.players,
    ]
    shown += [
        view.tasks(),
        view.offers.questions(),
        view.offers.forms(),
        view.offers.endings(),
        view.offers.overrides(),
    ]
    shown += [view.tables(), view.battles(), [view.stock(owner.id) for owner in view.players]]
    shown += [view.battle_prospect(battle.province) for battle in view.battles()]
    shown += [news(campaign, player, campaign.round), standings(campaign, player)[-2:]]
    for id in view.map.provinces:
        shown += [
            view.details(id),
            view.offers.forms(id),
            view.offers.overrides(id),
            view.forces(id),
        ]
        for card in view.forces(id):
            reach = view.known.reach(card.key, hostile=True)
            shown += [
                view.marches.why_stuck(card.key),
                view.known.roster(card.key),
                reach,
                view.known.reach(card.key),
            ]
            shown += [view.marches.prospect(card.key, target) for target in list(reach)[-2:]]
            shown += [view.marches.why_not(card.key, target) for target in (1, 9)]
    return shown


def refusals(campaign, player):
    """Of marches and other orders about every province, allowed or not."""
    view = view_of(campaign, player)
    forms = [form for id in (None, *view.map.provinces) for form in view.offers.forms(id)]
    for form in forms[:4]:
        order = form.order({input.key: 1 for input in form.inputs if input.kind == "number"})
        for key in {"target", "province"} & type(order).model_fields.keys():
            for id in view.map.provinces:
                try:
                    give(campaign, order.but(**{key: id}), order.player)
                except Refusal as refusal:
                    yield id, str(refusal)


@pytest.mark.parametrize(
    "setup",
    [("realms",), ("elements",), ("realms", "feudal", 12, 0.05), ("conquest", None, 60)],
    ids=str,
)
@settings(max_examples=12)
@given(moment=st.randoms(use_true_random=False), in_battle=st.booleans())
def test_a_hidden_fact_changes_nothing_that_a_player_is_shown(setup, moment, in_battle):
    campaigns = played(*setup)[:1500]
    campaign = moment.choice([c for c in campaigns if bool(c.state.clashes) == in_battle])
    player = moment.choice([*campaign.state.waiting[:1], moment.randint(1, 3)])
    shown = everything_shown(campaign, player)
    *single, (_name, everything) = twists(campaign, player, moment.randint(0, 99))
    for name, twisted in (moment.choice(single), ("everything", everything)):
        assert everything_shown(twisted, player) == shown, name
    assert list(refusals(everything, player)) == list(refusals(campaign, player))


@pytest.mark.parametrize("setup", [("realms",), ("elements",), ("conquest", None, 60)], ids=str)
def test_the_game_master_does_see_the_twists(setup):
    campaign = played(*setup)[3]
    shown = everything_shown(campaign, None)
    unnoticed = {name for name, c in twists(campaign, 1) if everything_shown(c, None) == shown}
    assert unnoticed <= {
        "seed and notes",
        "secrets_of_lists",
        "wording_of_treaties",
        "numbers_of_foreign_forces",
    }


def test_an_unknown_player_is_refused():
    campaign = Table("realms").campaign
    assert campaign.player_named(" ada ") == ADA
    with pytest.raises(Refusal, match=r"no player “Adda”.*Did you mean Ada"):
        campaign.player_named("Adda")
    with pytest.raises(Refusal, match="no such player"):
        view_of(campaign, 9)
