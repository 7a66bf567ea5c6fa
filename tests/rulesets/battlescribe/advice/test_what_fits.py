import pytest

from rulesets.battlescribe.advice.review import review
from rulesets.battlescribe.advice.room import room_for
from rulesets.battlescribe.advice.what_fits import what_fits
from rulesets.battlescribe.editing.defaults import full_prices
from rulesets.battlescribe.editing.labels import set_cost_limit
from rulesets.battlescribe.editing.selections import choose, select
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.options import Option, options_of
from rulesets.battlescribe.evaluation.tree import options_in
from rulesets.progress import Cancelled
from tests.saltmarch import add, entry, random_warband, saltmarch, tourney, warband


def is_legal_purchase(game, before, after):
    def gaps(roster):
        return {
            (
                b.fault,
                b.text,
                b.rule.constraint.id if b.rule else "",
                b.rule.scope.id if b.rule else b.place.id,
            ): abs((b.found or 0) - (b.limit or 0))
            for b in evaluate(game, roster).breaches
            if b.illegal and (b.fault != "min" or b.place.id in old.nodes)
        }

    old, new = evaluate(game, before), evaluate(game, after)
    dearer = any(value > old.root.total.get(key, 0) for key, value in new.root.total.items())
    known = gaps(before)
    return dearer and all(gap <= known.get(key, -1) for key, gap in gaps(after).items())


def by_trying_each(game, roster):
    evaluation = evaluate(game, roster)
    for parent in (*evaluation.forces, *evaluation.selections):
        for each in options_in(parent).entries:
            option = Option(parent, each)
            groups = [Option(parent, group) for group in each.groups]
            replaces = any(
                g.most == 1 and s.entry is not each for g in groups for s in g.selections
            )
            after = (choose if replaces else select)(game, roster, parent.id, each.id)
            if not option.hidden and is_legal_purchase(game, roster, after):
                yield parent.id, each.id


def test_what_fits_is_what_trying_each_option_finds():
    game, found = saltmarch(), 0
    for seed in range(10):
        roster = random_warband(seed)
        offers = what_fits(game, roster)
        assert {(o.parent_id, o.entry_id) for o in offers} == set(by_trying_each(game, roster))
        found += len(offers)
    assert found > 50


def test_an_offer_has_its_price_and_keeps_a_legal_army_legal():
    game = saltmarch()
    roster = warband("Harbour Captain", "Dike Watch", "Deckhands")
    roster = add(game, roster, "Commander", to="Harbour Captain")
    spent = review(game, roster).summary.points
    offers = what_fits(game, set_cost_limit(game, roster, "points", spent + 60))
    assert {offer.is_unit for offer in offers} == {True, False}
    assert "Halberd in place of Sword" in [offer.name for offer in offers]
    for offer in offers:
        after = review(game, offer.apply(roster))
        assert after.summary.points - spent == offer.points <= 60
        assert after.verdict.legal == (not offer.open_choices)


def test_the_search_reports_progress_and_can_be_cancelled():
    seen = []

    def progress(done):
        seen.append(done)
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        what_fits(saltmarch(), warband("Deckhands"), progress)
    assert seen == sorted(seen)
    assert len(seen) > 3


def test_room_is_how_often_a_unit_can_really_be_added():
    game, roster = saltmarch(), warband("Harbour Captain", "Dike Watch")
    evaluation = evaluate(game, roster)
    (force,) = evaluation.forces
    prices = full_prices(game, roster, force.id, options_in(force).entries)
    reasons = set()
    for option in options_of(force):
        room = room_for(evaluation, option, prices[option.entry.id])
        count, now = 0, roster
        while is_legal_purchase(game, now, now := select(game, now, force.id, option.entry.id)):
            count += 1
        assert room.count == count, option.name
        reasons.add(room.reason)
    assert "The army may spend at most 125 pts (25\xa0%) on “Mercenaries”, and spends 0." in reasons


def test_room_is_endless_without_limits_and_ends_with_the_points(tmp_path):
    game, roster = tourney(tmp_path, entry("Knight", points=30))

    def room(roster):
        evaluation = evaluate(game, roster)
        return room_for(evaluation, options_of(evaluation.forces[0])[0])

    assert room(roster).count is None
    limited = room(add(game, set_cost_limit(game, roster, "points", 100), "Knight"))
    assert (limited.count, limited.reason) == (2, "70 pts left.")
