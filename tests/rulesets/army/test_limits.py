"""Each kind of limit against a slow, obvious version; repair and fill against brute force."""

import random
from itertools import product

import pytest

from rulesets.army.checking.bound_problems import counter_of
from rulesets.army.checking.review import review
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.planning.filling import fill
from rulesets.army.planning.plans import NoLegalArmy
from rulesets.army.planning.repair import repair

UNITS = ("a", "b", "c")
COUNTS = ["min_models", "max_models", "min_squads", "max_squads"]
SCALES = ["per_points", "per_models", "per_army"]
KINDS = [*COUNTS, *SCALES, "min_share", "max_share", "requires", "excludes", "unique"]


def game(limits, **prices):
    return Ruleset(id="test", units={k: {"points": p} for k, p in prices.items()}, limits=limits)


def army(limit=None, **counts):
    squads = [Squad(unit=unit, count=count) for unit, count in counts.items()]
    return Roster(ruleset="test", points_limit=limit, squads=squads)


def random_limit(rng, kind, names):
    subject = rng.sample(names, rng.choice([0, 1, 1, 1, 2]))
    limit = {
        "units": [name for name in subject if name in UNITS],
        "categories": [name for name in subject if name not in UNITS],
    }
    if kind.startswith("per_"):
        limit[rng.choice(COUNTS)] = rng.randint(1, 2)
        limit[kind] = {"per_points": rng.choice([7, 12, 20]), "per_models": rng.randint(2, 3)}.get(
            kind, True
        )
        return limit | ({"of": [rng.choice(names)]} if kind == "per_models" else {})
    if kind.endswith("share"):
        return limit | {kind: rng.choice(["1/3", "50%", "2/3", "25%", "0%", "100%"])}
    if kind in ("requires", "excludes"):
        return limit | {kind: [rng.choice(names)]}
    return limit | {kind: True if kind == "unique" else rng.randint(0, 3)}


def random_game(rng, kinds, names):
    return Ruleset(
        id="test",
        units={
            unit: {
                "points": rng.choice(["2", "3", "5", "7", "2.5", "4.33"]),
                "categories": ["elite"] if unit == "a" or rng.random() < 0.4 else [],
            }
            for unit in UNITS
        },
        gear={"horse": {"points": 2, "grants": ["rider"]}},
        limits=[random_limit(rng, kind, names) for kind in kinds],
    )


def obviously_legal(roster, ruleset):
    """Straight from the manual, one model at a time."""
    models = []
    for at, squad in enumerate(roster.squads):
        unit = ruleset.units[squad.unit]
        names = {squad.unit, *unit.categories, *(["rider"] if squad.gear else [])}
        models += [(at, squad.unit, names, unit.points + 2 * len(squad.gear))] * squad.count
    spent = sum(price for *_, price in models)
    points = spent if roster.points_limit is None else roster.points_limit
    if spent > points:
        return False
    for limit in ruleset.limits:
        names = {*limit.units, *limit.categories}
        mine = [model for model in models if not names or names & model[2]]
        times = roster.armies if limit.per_army else 1
        if limit.per_points:
            times = points // limit.per_points
        if limit.per_models:
            times = sum(bool(set(limit.of) & model[2]) for model in models) // limit.per_models
        for least, found, most, factor in (
            (limit.min_models, len(mine), limit.max_models, times),
            (limit.min_squads, len({model[0] for model in mine}), limit.max_squads, times),
            (limit.min_share, sum(model[3] for model in mine), limit.max_share, points),
        ):
            if (least and found < least * factor) or (most is not None and found > most * factor):
                return False
        if mine and not all(any(name in m[2] for m in models) for name in limit.requires):
            return False
        for name, one, other in product(limit.excludes, mine, models):
            on_both_sides = name != "rider" and name in one[2] and is_named(other, names)
            if (
                name in other[2]
                and not on_both_sides
                and not by_gear_alone(one, other, names, name)
            ):
                return False
        units = [model[1] for model in models if is_named(model, names)]
        if limit.unique and len(units) > len(set(units)):
            return False
    return True


def is_named(model, names):
    """By its unit, whatever its gear."""
    return not names or bool(names & model[2] - {"rider"})


def by_gear_alone(one, other, names, name):
    return name != "rider" and is_named(other, names) and not is_named(one, names)


def random_roster(rng, geared):
    squads = [
        Squad(
            unit=rng.choice(UNITS),
            count=rng.randint(0, 4),
            gear=["horse"] if geared and rng.random() < 0.3 else [],
        )
        for _ in range(rng.randint(0, 4))
    ]
    limit = rng.choice([None, None, 20, 29, 30, 45])
    return Roster(ruleset="test", points_limit=limit, armies=rng.choice([1, 1, 2]), squads=squads)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_agrees_with_the_obvious_version_and_its_fixes_mend_it(kind):
    rng, verdicts = random.Random(kind), set()
    for _ in range(40):
        ruleset = random_game(rng, [kind], [*UNITS, "elite", "rider"])
        for _ in range(6):
            roster = random_roster(rng, geared=True)
            verdict = review(roster, ruleset)
            assert verdict.legal == obviously_legal(roster, ruleset), (roster, ruleset.limits)
            broken = [at for at, reading in enumerate(verdict.readings) if reading.excess > 0]
            problems = [p for p in verdict.problems if p.rule != "points_limit"]
            verdicts.add(not problems)
            for at, problem in zip(broken, problems, strict=True):
                assert problem.fixes or roster.points_limit is None, problem.message
                for fix in problem.fixes:
                    after = review(fix.apply(roster), ruleset).readings[at]
                    assert after.excess <= 0, (fix.label, problem.message, roster)
    assert verdicts == {True, False}


def all_armies(roster, ruleset, most):
    """Every legal count of each unit, in however many squads."""
    by_squads = any(x.min_squads or x.max_squads is not None for x in ruleset.limits)
    prices = [ruleset.units[unit].points for unit in UNITS]
    for counts in product(*(range(int(most // price) + 1) for price in prices)):
        points = sum(count * price for count, price in zip(counts, prices, strict=True))
        splits = (range(1, count + 1) if by_squads and count else [1] for count in counts)
        if points <= most and any(
            obviously_legal(roster.but(squads=split_up(counts, split)), ruleset)
            for split in product(*splits)
        ):
            yield counts, points


def split_up(counts, split):
    return [
        Squad.model_construct(
            unit=unit, count=count - parts + 1 if part == 0 else 1, gear=(), profile={}
        )
        for unit, count, parts in zip(UNITS, counts, split, strict=True)
        for part in range(parts)
    ]


def counts_of(roster):
    return [sum(s.count for s in roster.squads if s.unit == unit) for unit in UNITS]


def distance(a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_repair_and_fill_agree_with_brute_force(kind):
    rng = random.Random(kind)
    for _ in range(6):
        ruleset = random_game(rng, [kind, *rng.sample(KINDS, 2)], [*UNITS, "elite"])
        roster = random_roster(rng, geared=False).but(points_limit=rng.choice([12, 14, 15]))
        legal, start = list(all_armies(roster, ruleset, roster.points_limit)), counts_of(roster)
        if not legal:
            with pytest.raises(NoLegalArmy):
                repair(roster, ruleset)
            continue
        mended = repair(roster, ruleset).roster
        assert obviously_legal(mended, ruleset)
        assert distance(counts_of(mended), start) == min(distance(c, start) for c, _ in legal)
        filled = fill(roster.but(squads=()), ruleset)
        assert obviously_legal(filled.roster, ruleset)
        assert filled.after.muster.points == max(points for _, points in legal)


@pytest.mark.parametrize("kind", ["min_share", "max_share", "per_points"])
def test_repair_without_a_points_limit_is_as_near_as_brute_force(kind):
    rng = random.Random(kind)
    for _ in range(6):
        ruleset = random_game(rng, [kind, "min_models"], [*UNITS, "elite"])
        ruleset = ruleset.but(
            limits=[x for x in ruleset.limits if not x.min_squads and x.max_squads is None]
        )
        roster = army(a=rng.randint(0, 2), b=rng.randint(0, 2), c=1)
        start = counts_of(roster)
        if near := [distance(c, start) for c, _ in all_armies(roster, ruleset, 30)]:
            mended = repair(roster, ruleset).roster
            assert obviously_legal(mended, ruleset)
            assert distance(counts_of(mended), start) <= min(near)


@pytest.mark.parametrize(
    ("limit", "agreed", "models", "legal"),
    [
        ({"max_share": "1/3"}, 3000, 100, True),
        ({"max_share": "1/3"}, 2999, 100, False),
        ({"max_share": "50%"}, 2000, 100, True),
        ({"max_share": "50%"}, 2000, 101, False),
        ({"max_models": 2, "per_points": 1000}, 3000, 6, True),
        ({"max_models": 2, "per_points": 1000}, 3000, 7, False),
        ({"max_models": 2, "per_points": 1000}, 2999, 4, True),
        ({"max_models": 2, "per_points": 1000}, 2999, 5, False),
    ],
)
def test_the_arithmetic_is_exact(limit, agreed, models, legal):
    ruleset = game([{"units": ["a"], **limit}], a=10)
    assert review(army(agreed, a=models), ruleset).legal == legal
    assert repair(army(agreed, a=models), ruleset).roster.models == models - (not legal)


def test_a_counter_never_shows_more_than_is_allowed():
    verdict = review(army(2999, a=100), game([{"units": ["a"], "max_share": "1/3"}], a=10))
    assert counter_of(verdict.readings[0]) == "1,000 / 999.66"


def test_the_message_says_when_the_points_spent_stand_in():
    ruleset = game([{"units": ["a"], "max_share": "50%"}], a=10, b=10)
    (problem,) = review(army(a=3, b=1), ruleset).problems
    assert "the 40 points spent stand in" in problem.message
    (problem,) = review(army(40, a=3, b=1), ruleset).problems
    assert "stand in" not in problem.message


def test_repair_buys_the_gear_that_a_minimum_asks_for():
    ruleset = Ruleset(
        id="test",
        units={"a": {"points": 5}},
        gear={"horse": {"points": 2, "grants": ["rider"]}},
        limits=[{"categories": ["rider"], "min_models": 3}],
    )
    assert repair(army(a=2), ruleset).roster.squads[1] == Squad(unit="a", count=3, gear=["horse"])


def test_large_minimums_and_large_ends_are_reached():
    assert repair(army(), game([{"min_models": 50_000}], a=1)).roster.models == 50_000
    limits = [
        {"units": ["a"], "max_models": 100, "per_models": 1, "of": ["b"]},
        {"units": ["b"], "max_models": 200},
    ]
    assert fill(army(), game(limits, a=1, b=1)).roster.models == 20_200


def test_fill_without_any_end_asks_for_a_points_limit():
    limits = [{"units": ["a"], "min_models": 1, "max_models": 1, "per_models": 3, "of": ["b"]}]
    with pytest.raises(NoLegalArmy, match="no largest army"):
        fill(army(), game(limits, a=1, b=1))


def test_no_fix_is_offered_that_no_roster_could_hold():
    (problem,) = review(army(100), game([{"min_squads": 1_000_000_000}], a=1)).problems
    assert not problem.fixes


def test_there_is_no_room_for_a_new_squad_under_a_full_limit_of_squads():
    verdict = review(army(a=1), game([{"max_squads": 1}], a=1, b=1))
    assert (verdict.room_for("a").models, verdict.room_for("b").models) == (None, 0)
