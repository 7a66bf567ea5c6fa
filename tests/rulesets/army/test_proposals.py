"""Repair's three aims against brute force, locks, and the order of fixes."""

import random
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets import check
from rulesets.army.checking.review import review
from rulesets.army.checking.ways import way_to
from rulesets.army.model.edits import even_parts
from rulesets.army.model.gear import outfit_of, squad_cost
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.planning.filling import fill, scale
from rulesets.army.planning.first_fixes import WholeRepair, with_safe_first_fixes
from rulesets.army.planning.mix import shares_in
from rulesets.army.planning.plans import NoLegalArmy
from rulesets.army.planning.repair import Aim, proposals, repair
from tests.regiments import REGIMENTS, regiment_rosters, regiments, squad
from tests.rosters import FEUDAL, KNIGHTS, army, feudal_rosters
from tests.rulesets.army.test_limits import KINDS, UNITS, random_game, random_roster


def small_game(rng):
    limits = [
        {"categories": ["gifted"], "max_models": 1, "per_points": 25, "min_allowed": 1},
        {"categories": ["gifted"], "max_share": "1/3"},
        {"units": ["a"], "min_models": 3},
        {"units": ["b"], "max_models": 1, "per_models": 2, "of": ["a"]},
        {"categories": ["gifted"], "requires": ["a"]},
    ]
    size = rng.choice([{}, {"min": 2, "max": 3}])
    return Ruleset(
        id="test",
        units={
            "a": {"points": 2, "size": size, "gear_points": {"charm": 2}},
            "b": {"points": 5, "budgets": {"magic": rng.choice([3, 9])}},
        },
        gear_groups={"magic": {}},
        gear={
            "charm": {"points": 1, "group": "magic", "grants": ["gifted"]},
            "flag": {"points": 3, "group": "magic", "per": "squad", "unique": rng.random() < 0.5},
            "drum": {"points": 1, "per": "squad", "needs": ["flag"]},
        },
        limits=rng.sample(limits, 2),
    )


def worth(ruleset, old, count, parts, gear):
    """What is left of the old squad, in points."""
    left = min(count, old.count)
    each = sum(ruleset.gear_price(old.unit, i) * ruleset.gear[i].copies(left) for i in gear)
    return left * ruleset.units[old.unit].points + each


def fates(old, ruleset, limit):
    """Each way to change one squad: its new squads, models changed, items dropped, worth lost."""
    subsets = [gear for n in range(len(old.gear) + 1) for gear in combinations(old.gear, n)]
    for count, gear, bare in product(range(8), subsets, range(5)):
        for parts in range(1, 4) if count else [0]:
            new = [old.but(count=n, gear=gear) for n in even_parts(count, parts)]
            new += [Squad(unit=old.unit, count=n) for n in even_parts(bare, -(-bare // 3))]
            price = sum(squad_cost(each, ruleset) for each in new)
            fits = all(each.count in outfit_of(each, ruleset).sizes for each in new)
            if price <= limit and fits:
                lost = squad_cost(old, ruleset) - worth(ruleset, old, count, parts, gear)
                dropped = len(old.gear) - len(gear) if count else 0
                yield new, price, abs(count - old.count) + bare, dropped, lost


def by_brute_force(roster, ruleset):
    """For each aim, the figures of its best legal army."""
    limit = roster.points_limit
    pairs = product(*(list(fates(old, ruleset, limit)) for old in roster.squads))
    options = [
        (x[2] + y[2], x[3] + y[3], x[4] + y[4], (*x[0], *y[0]))
        for x, y in pairs
        if x[1] + y[1] <= limit
    ]

    def first(key, among=options):
        legal = (
            o for o in sorted(among, key=key) if review(roster.but(squads=o[3]), ruleset).legal
        )
        return next(map(key, legal), None)

    return {
        Aim.KEEP: first(lambda o: o[:1], [o for o in options if not o[2]]),
        Aim.FEWEST: first(lambda o: o[:2]),
        Aim.LEAST: first(lambda o: (o[2], *o[:2])),
    }


def figures_of(plan, roster, ruleset, aim):
    models = items = lost = 0
    for old in roster.squads:
        heirs = [new for new in plan.roster.squads if new.unit == old.unit]
        own = next((new for new in heirs if new.name), None)
        split = [new for new in heirs if own and new.gear == own.gear]
        count, gear = sum(new.count for new in split), own.gear if own else ()
        models += abs(count - old.count) + sum(new.count for new in heirs) - count
        items += len(old.gear) - len(gear) if own else 0
        lost += squad_cost(old, ruleset) - worth(ruleset, old, count, len(split), gear)
    return {Aim.KEEP: (models,), Aim.FEWEST: (models, items), Aim.LEAST: (lost, models, items)}[aim]


@pytest.mark.parametrize("seed", range(16))
def test_each_aim_is_met_as_well_as_by_brute_force(seed):
    rng = random.Random(seed)
    ruleset = small_game(rng)
    kits = [["charm"], ["flag"], ["charm", "flag"], ["flag", "drum"]]
    squads = [
        Squad(unit=unit, name="Own", count=rng.randint(1, most), gear=rng.choice(kits))
        for unit, most in (("a", 4), ("b", 2))
    ]
    roster = Roster(ruleset="test", points_limit=rng.choice([14, 18, 22]), squads=squads)
    for aim, best in by_brute_force(roster, ruleset).items():
        if best is None:
            with pytest.raises(NoLegalArmy):
                repair(roster, ruleset, aim)
        else:
            assert figures_of(repair(roster, ruleset, aim), roster, ruleset, aim) == best, aim


def test_the_first_proposal_keeps_the_knights_and_adds_the_ranks_below_them():
    plans = {each.aim: each.plan for each in proposals(KNIGHTS, FEUDAL)}
    assert list(plans) == [Aim.KEEP, Aim.FEWEST]
    kept = plans[Aim.KEEP].after
    assert kept.legal and kept.muster.roster.squads[:5] == KNIGHTS.squads
    assert [rung.chosen.used for rung in kept.rungs[:3]] == [120, 40, 10]
    assert plans[Aim.FEWEST].roster.squads == KNIGHTS.squads[:3]


def test_if_the_points_do_not_allow_keeping_all_it_comes_last_with_a_higher_limit():
    fewest, least, keep = proposals(KNIGHTS.but(points_limit=2300), FEUDAL)
    assert (fewest.aim, least.aim, keep.aim) == (Aim.FEWEST, Aim.LEAST, Aim.KEEP)
    assert [each.plan.after.muster.models_of("knight") for each in (fewest, least)] == [0, 10]
    assert keep.promise == "Nothing goes, but the limit has to rise to 2,464 points."
    assert keep.plan.after.legal and keep.plan.roster.squads[:5] == KNIGHTS.squads
    with pytest.raises(NoLegalArmy, match="would need 2,464 points"):
        repair(KNIGHTS.but(points_limit=2300), FEUDAL, Aim.KEEP)


def test_a_locked_squad_loses_no_model_to_repair_or_scale():
    knights = KNIGHTS.squads[3].but(locked=True)
    roster = KNIGHTS.but(squads=(*KNIGHTS.squads[:3], knights))
    assert repair(roster, FEUDAL).roster.squads[3] == knights
    assert knights in scale(roster, FEUDAL, 2500).roster.squads
    with pytest.raises(NoLegalArmy, match="to be kept costs 2,140"):
        repair(roster.but(points_limit=1500), FEUDAL)


@settings(max_examples=4)
@given(regiment_rosters(), st.integers(400, 2000))
def test_every_plan_is_legal_under_the_keys_for_regiments(roster, points):
    plans = [each.plan for each in proposals(roster, REGIMENTS)]
    assert all(review(plan.roster, REGIMENTS).legal for plan in plans)
    mended = plans[0].roster
    filled = fill(
        mended if mended.points_limit else repair(mended.but(points_limit=3000), REGIMENTS).roster,
        REGIMENTS,
    )
    assert review(filled.roster, REGIMENTS).legal
    scaled = scale(roster, REGIMENTS, points).roster
    assert review(scaled, REGIMENTS).legal and scaled.points_limit == points


def follow_first_fixes(roster, ruleset, rng):
    """Takes the first fix of any problem until the army is legal. Gives the fixes."""
    taken = []
    while problems := with_safe_first_fixes(review(roster, ruleset), 1000):
        taken.append(rng.choice(problems).fixes[0])
        roster = taken[-1].apply(roster)
        assert len(taken) < 200, [fix.label for fix in taken[-6:]]
    return taken


@settings(max_examples=25)
@given(feudal_rosters(), st.randoms())
def test_following_first_fixes_ends_legal_on_a_ladder(roster, rng):
    follow_first_fixes(roster, FEUDAL, rng)


@settings(max_examples=25)
@given(regiment_rosters(), st.randoms())
def test_following_first_fixes_ends_legal_in_regiments(roster, rng):
    follow_first_fixes(roster, REGIMENTS, rng)


@pytest.mark.parametrize("kind", KINDS)
def test_following_first_fixes_ends_legal_wherever_an_army_can_be(kind):
    rng = random.Random(kind)
    for _ in range(6):
        ruleset = random_game(rng, [kind, *rng.sample(KINDS, 2)], [*UNITS, "elite", "rider"])
        roster = random_roster(rng, geared=True)
        try:
            follow_first_fixes(roster, ruleset, rng)
        except NoLegalArmy:
            with pytest.raises(NoLegalArmy):
                repair(roster, ruleset)


def test_a_fix_that_would_break_a_minimum_does_not_stand_first():
    (problem,) = with_safe_first_fixes(review(army(emperor=1, peasant=90, soldier=80), FEUDAL), 9)
    assert isinstance(problem.fixes[0], WholeRepair)
    assert problem.fixes[1].label == "Remove 10 models"


def test_a_script_gets_the_same_first_fix():
    (problem,) = check(army(emperor=1, peasant=90, soldier=80)).problems
    assert check(problem.fixes[0].apply(army(emperor=1, peasant=90, soldier=80))).legal


def test_the_whole_way_stands_first_only_where_the_points_allow():
    labels = [
        with_safe_first_fixes(review(KNIGHTS.but(points_limit=n), FEUDAL), 9)[0].fixes[0].label
        for n in (3000, 2100)
    ]
    assert labels == ["Add 60 models for 720 points", "Remove 10 Knights"]


@pytest.mark.parametrize("rank", range(1, 6))
def test_the_whole_way_opens_a_rank_at_its_price_and_breaks_nothing(rank):
    before = review(army(emperor=1, soldier=79), FEUDAL)
    way = way_to(before.rungs[rank], before.muster)
    after = review(way.fix.apply(before.muster.roster), FEUDAL)
    assert after.legal and not after.rungs[rank].locked
    assert after.muster.points == before.muster.points + way.points


def test_the_hint_is_the_whole_way():
    verdict = review(army(emperor=1, soldier=80), FEUDAL)
    assert (
        verdict.room_for("knight").reason
        == "Locked: it opens with 40 more Soldiers and 40 more Burghers."
    )


def test_splitting_a_squad_adds_and_removes_no_model():
    roster = regiments(squad("captain", 1, "pike"), squad("guard", 35, "pike"))
    assert repair(roster, REGIMENTS).summary.startswith("0 models added, 0 removed.")


@pytest.mark.parametrize("lean", ["foot", "shooting", "riders", "clergy"])
def test_a_lean_decides_what_a_nearly_full_army_gets(lean):
    roster = check(KNIGHTS).problems[0].fixes[0].apply(KNIGHTS)
    plan = fill(roster, FEUDAL, lean)
    before, after = (
        shares_in(each.muster).get(lean, 0) * each.muster.points
        for each in (plan.before, plan.after)
    )
    assert plan.after.muster.points == 3000
    assert 3 * (after - before) > 3000 - plan.before.muster.points
