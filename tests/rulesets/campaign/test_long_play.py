"""Random players, for a long time."""

from collections import Counter
from itertools import pairwise

import pytest

from rulesets.campaign.campaign import give
from rulesets.campaign.orders.basic import Override
from rulesets.campaign.parts.turns import Orders
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign, read_history
from rulesets.campaign.storage.earlier_rounds import world_at
from rulesets.campaign.views.fog import Viewer, standings, view_of
from rulesets.campaign.views.news import news
from rulesets.files.source import parse_source
from rulesets.games import library
from tests.rulesets.campaign.players import played
from tests.rulesets.campaign.replay import recorded_orders

LONG = [("realms",), ("elements",)]
ALL = [
    *LONG,
    ("realms", "feudal", 12, 0.05),
    ("realms", None, 15, 0.2),
    ("elements", None, 15, 0.2),
    ("conquest", None, 60),
    ("conquest", None, 40, 0.2),
]


def census(campaign):
    units = Counter()
    for _province, force in campaign.world.all_forces():
        units.update({(force.owner, unit): count for unit, count in force.tally.items()})
    return units


def new_entries(before, after):
    if after.round == before.round:
        return after.chronicle[len(before.chronicle) :]
    return (*after.entries(before.round)[len(before.chronicle) :], *after.chronicle)


def records(entries):
    units = Counter()
    for entry in entries:
        units.update({(entry.player, u): n * entry.balance for u, n in entry.units.items()})
    return units


@pytest.mark.parametrize("setup", ALL, ids=str)
def test_no_unit_appears_or_vanishes_without_a_cause_and_no_stock_goes_negative(setup):
    campaigns = played(*setup)
    booked = records(campaigns[0].chronicle)
    for before, after in pairwise(campaigns):
        booked.update(records(new_entries(before, after)))
        assert booked == census(after)
        assert all(n >= 0 for seat in after.state.seats.values() for n in seat.stock.values())


@pytest.mark.parametrize("setup", ALL, ids=str)
def test_a_replay_of_the_saved_chronicle_gives_the_same_campaign(setup):
    campaign, *_between, last = played(*setup)
    for order in recorded_orders(load_campaign(parse_source(dump_campaign(last)), library)):
        campaign = give(campaign, order, order.player)
    assert campaign == last


@pytest.mark.parametrize("setup", LONG, ids=str)
def test_two_hundred_rounds_use_every_kind_of_order(setup):
    last = played(*setup)[-1]
    assert last.round == 201
    own = {
        order for order in last.book.part(Orders).kinds.values() if not issubclass(order, Override)
    }
    unused = own - {type(order) for order in recorded_orders(last)}
    assert {order.__name__ for order in unused} <= {"LevyRoster", "Refit", "Reinforce"}


@pytest.mark.parametrize("setup", ALL, ids=str)
def test_it_reopens_exactly_where_it_was_saved(setup):
    moments = {
        (c.state.phase, tuple(q.kind for q in c.state.questions), bool(c.state.clashes)): c
        for c in reversed(played(*setup))
    }
    assert len(moments) > (1 if setup[0] == "conquest" else 6)
    for campaign in moments.values():
        assert load_campaign(parse_source(dump_campaign(campaign)), library) == campaign


@pytest.mark.parametrize("setup", ALL, ids=str)
def test_the_timeline_shows_each_round_as_it_began(setup):
    campaigns = played(*setup)
    last = campaigns[-1]
    dawns = {campaign.round: campaign for campaign in reversed(campaigns)}
    read_history(last)
    assert len(standings(last, None)) == last.round + 1
    for round in {1, 2, 7, last.round // 2, last.round - 1, last.round}:
        then, world = dawns[round], world_at(last, round)
        assert world.state == then.state
        assert {id: p.owner for id, p in world.map.provinces.items() if p.owner} == dict(
            then.state.owners
        )
        assert standings(last, 2)[round - 1] == standings(then, 2)[-1]
        assert not view_of(last, 1, round).offers.endings()
        assert not any(
            "{p" in n.text or "Something happens" in n.text for n in news(last, None, round)
        )


@pytest.mark.parametrize("setup", LONG, ids=str)
def test_a_viewer_that_remembers_shows_the_same_as_a_fresh_one(setup):
    viewer, campaigns = Viewer(), played(*setup)
    last = viewer.view(campaigns[0], 1)
    for campaign in campaigns[1:600:7]:
        view = viewer.view(campaign, 1)
        assert view.map == view_of(campaign, 1).map
        differing = {id for id in view.map.provinces if view.forces(id) != last.forces(id)}
        assert differing <= view.known.changed_since(last.known)
        last = view


@pytest.mark.parametrize("setup", ALL[2:], ids=str)
def test_each_form_on_offer_is_known_again_by_its_subject(setup):
    campaigns = played(*setup)
    for campaign in campaigns[:: len(campaigns) // 5]:
        view = view_of(campaign, None)
        forms = [*view.offers.questions(), *view.offers.forms(), *view.offers.overrides()]
        for province in view.known.occupied()[:2]:
            forms += [*view.offers.orders_at(province), *view.offers.overrides(province)]
        assert [view.same_form(form) for form in forms] == forms
