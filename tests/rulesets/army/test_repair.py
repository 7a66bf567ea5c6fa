import json
from collections import Counter

import pytest
from hypothesis import given, settings

from rulesets.army.checking.review import review
from rulesets.army.model.limits import Limit
from rulesets.army.model.roster import Roster, Squad, load_roster
from rulesets.army.planning.filling import fill
from rulesets.army.planning.plans import NoLegalArmy
from rulesets.army.planning.repair import repair
from rulesets.files.source import parse_source
from tests.rosters import FEUDAL, army, cases, feudal_rosters


def units(roster):
    counts = Counter()
    for squad in roster.squads:
        counts[squad.unit] += squad.count
    return counts


def test_every_reference_case_is_repaired_with_the_fewest_changes():
    for case in cases("repair"):
        roster = load_roster(parse_source(json.dumps(case["input"]).encode()))
        repaired = repair(roster, FEUDAL).roster
        before, after = units(roster), units(repaired)
        assert review(repaired, FEUDAL).legal
        assert (before - after).total() + (after - before).total() == case["answer"]["changes"]


@pytest.mark.parametrize(
    ("fields", "models"), [({}, 382), ({"armies": 3}, 1142), ({"council": 3, "league": 2}, 385)]
)
def test_without_a_limit_fill_gives_the_largest_army(fields, models):
    assert fill(army(fields), FEUDAL).roster.models == models


@pytest.mark.parametrize("limit", [900, 1000, 3000, 2999, 7777])
def test_fill_spends_the_limit_to_the_point(limit):
    assert fill(army({"points_limit": limit}), FEUDAL).after.muster.points == limit


def test_if_no_army_fits_both_say_what_the_cheapest_costs():
    for solve in (repair, fill):
        with pytest.raises(NoLegalArmy, match="limit of 899 points: the cheapest costs 900"):
            solve(army({"points_limit": 899}), FEUDAL)


def test_fill_never_removes_and_says_so():
    with pytest.raises(NoLegalArmy, match=r"repair it first.*161 Soldiers"):
        fill(army(soldier=161), FEUDAL)


def test_repair_keeps_names_gear_and_pins_and_takes_from_unnamed_squads_first():
    named = Squad(unit="soldier", count=100, name="First Levy", gear=("spear",), notes="Left")
    squads = (Squad(unit="soldier", count=70, gear=("spear",)), named, Squad(unit="emperor"))
    roster = Roster(ruleset="feudal", branches={"low": "clergy"}, squads=squads)
    assert repair(roster, FEUDAL).roster == roster.but(
        squads=(squads[0].but(count=60), *squads[1:])
    )


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("name", "templars", "left"),
    [("", 1, {"templar": 1, "priest": 14}), ("Wardens", 8, {"templar": 8, "priest": 7})],
)
def test_repair_spares_named_squads_and_wipes_out_none_needlessly(name, templars, left, step):
    low = (
        Squad(unit="templar", count=templars, name=name),
        Squad(unit="priest", count=21 - templars),
    )
    below = army(emperor=1, soldier=120, mendicant=40)
    repaired = repair(below.but(squads=below.squads + low[::step]), FEUDAL).roster
    assert units(repaired) - units(below) == left


def test_repair_counts_gear_against_the_limit():
    squads = (Squad(unit="emperor"), Squad(unit="soldier", count=80, gear=("spear",)))
    plan = repair(Roster(ruleset="feudal", points_limit=900, squads=squads), FEUDAL)
    assert plan.roster.squads == (squads[0], Squad(unit="soldier", count=80))


def test_repair_names_what_it_strikes_out():
    plan = repair(army(emperor=1, soldier=80, dragon=2), FEUDAL)
    assert units(plan.roster) == {"emperor": 1, "soldier": 80}
    assert "dragon" in plan.remarks[0]


@settings(max_examples=8)
@given(feudal_rosters())
def test_repair_and_then_fill_always_end_legal(roster):
    repaired = repair(roster, FEUDAL).roster
    assert review(repaired, FEUDAL).legal
    assert repaired.branches == roster.branches
    filled = fill(repaired, FEUDAL).after
    assert review(filled.muster.roster, FEUDAL).legal
    assert not units(repaired) - units(filled.muster.roster)
    kept = zip(repaired.squads, filled.muster.roster.squads, strict=False)
    assert all(new.but(count=old.count) == old for old, new in kept)
    bare = (key for key, unit in FEUDAL.units_of(roster.people).items() if not unit.gear)
    assert not any(filled.room_for(unit).models for unit in bare)


def test_a_new_squad_gets_its_usual_gear_where_the_points_allow():
    ruleset = FEUDAL.but(limits=(Limit(units=("archer",), min_models=10),))
    assert repair(army(), ruleset).roster.squads == (
        Squad(unit="archer", count=10, gear=("short_bow",)),
    )
    poor = army({"points_limit": 10 * FEUDAL.units["archer"].points})
    assert repair(poor, ruleset).roster.squads == (Squad(unit="archer", count=10),)
