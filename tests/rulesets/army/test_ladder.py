import json

import pytest
from hypothesis import given, settings

from rulesets.army.checking.review import review
from rulesets.army.model import edits
from rulesets.army.model.peoples import Rulings
from rulesets.army.model.roster import load_roster
from rulesets.army.planning.repair import repair
from rulesets.files.source import parse_source
from tests.rosters import FEUDAL, army, cases, feudal_rosters


def rung(roster, rank, ruleset=FEUDAL):
    return next(each for each in review(roster, ruleset).rungs if each.id == rank)


def rules_broken(roster):
    return [problem.rule for problem in review(roster, FEUDAL).problems]


def test_every_reference_case_has_its_verdict_and_its_broken_ranks():
    for case in cases("ladder"):
        verdict = review(load_roster(parse_source(json.dumps(case["input"]).encode())), FEUDAL)
        broken = {r.id for r in verdict.rungs if any(b.used > b.allowed for b in r.branches)}
        short = (reading.bound for reading in verdict.readings if reading.excess > 0)
        broken |= {FEUDAL.units[unit].rank for bound in short for unit in bound.units}
        assert verdict.legal == case["answer"]["legal"], case
        assert broken == set(case["answer"]["broken_ranks"]), case


@pytest.mark.parametrize(
    ("commoners", "allowed", "other"),
    [(79, 0, 0), (80, 20, 8), (119, 20, 8), (120, 40, 8), (159, 40, 8), (160, 80, 8)],
)
def test_a_rank_opens_in_three_steps(commoners, allowed, other):
    branches = rung(army(soldier=commoners), "burghers").branches
    assert [branch.allowed for branch in branches] == [allowed, other]


def test_only_the_chosen_branch_opens_the_next_rank():
    assert rung(army(soldier=160, mendicant=39, burgher=8), "low").locked
    assert not rung(army(soldier=160, mendicant=40), "low").locked


def test_an_overfull_rank_is_reported_once():
    assert rules_broken(army(emperor=1, soldier=80, burgher=40, knight=15)) == ["rank_step"]


def test_the_branch_with_more_models_is_chosen_unless_one_is_pinned():
    assert rung(army(burgher=3, mendicant=3), "burghers").chosen.id == "nobility"
    assert rung(army(burgher=3, mendicant=4), "burghers").chosen.id == "clergy"
    pinned = army({"branches": {"burghers": "nobility"}}, mendicant=4)
    assert rung(pinned, "burghers").chosen.id == "nobility"


def test_peasants_open_the_next_rank_but_are_no_soldiers():
    assert rules_broken(army(emperor=1, soldier=79, peasant=41, burgher=40)) == ["min_models"]


def test_councils_and_leagues_seat_their_members_and_armies_do_not():
    assert rules_broken(army({"council": 3}, emperor=3, soldier=80)) == []
    assert rules_broken(army({"council": 3}, soldier=80)) == ["min_models"]
    assert rules_broken(army({"armies": 2}, emperor=2, soldier=160)) == ["contingent"]
    assert rung(army({"league": 4}, duke=10), "spiritual").chosen.allowed == 1
    assert rung(army(duke=19), "spiritual").chosen.allowed == 0


def test_a_ruleset_can_switch_both_rulings():
    other = FEUDAL.but(rulings=Rulings(other_branch_of="allowance", rounding="up"))
    assert [b.allowed for b in rung(army(soldier=80), "burghers", other).branches] == [20, 2]
    assert rung(army(duke=10), "spiritual", other).chosen.allowed == 1


def test_a_problem_gives_the_numbers_and_two_fixes():
    roster = army(emperor=1, soldier=120, mendicant=42)
    (problem,) = review(roster, FEUDAL).problems
    assert problem.message == (
        "Burghers (Clergy): 42 Mendicants, but with 120 models in Commoners you may have only 40."
    )
    assert (problem.where, problem.found, problem.limit) == ((2,), 42, 40)
    assert [fix.label for fix in problem.fixes] == [
        "Add 40 Soldiers for 400 points",
        "Remove 2 Mendicants",
    ]
    assert all(review(fix.apply(roster), FEUDAL).legal for fix in problem.fixes)


def test_a_locked_unit_says_what_opens_it():
    room = review(army(emperor=1, soldier=160, burgher=80, knight=15), FEUDAL).room_for("baron")
    assert (room.models, room.locked) == (0, True)
    assert room.reason == "Locked: it opens with 15 more Knights."


@given(feudal_rosters())
def test_every_fix_takes_its_problem_away(roster):
    def messages(roster):
        return [problem.message for problem in review(roster, FEUDAL).problems]

    for problem in review(roster, FEUDAL).problems:
        for fix in problem.fixes:
            after = messages(fix.apply(roster))
            assert after.count(problem.message) < messages(roster).count(problem.message)


@settings(max_examples=15)
@given(feudal_rosters())
def test_the_room_of_a_unit_is_exactly_what_stays_legal(roster):
    legal = repair(roster, FEUDAL).after
    for unit in FEUDAL.units_of(roster.people):
        room = legal.room_for(unit).models
        for count, fits in ((room, True), (room + 1, False)):
            more = edits.insert_squads(legal.muster.roster, [edits.new_squad(FEUDAL, unit, count)])
            assert review(more, FEUDAL).legal == fits, (unit, count)


def test_the_catalogue_is_large_named_in_both_languages_and_marks_what_is_ours():
    assert len(FEUDAL.units_of("humans")) >= 20
    assert len(FEUDAL.units_of("high_elves")) >= 10
    assert len(FEUDAL.peoples["high_elves"].ranks) == 3
    groups = [gear.group for gear in FEUDAL.gear.values()]
    magic = sum(map(groups.count, ("spell", "prayer", "magic_item")))
    assert magic >= 12
    assert groups.count("formation") >= 5
    assert len(groups) - magic - groups.count("formation") >= 30
    for entry in (*FEUDAL.units.values(), *FEUDAL.gear.values()):
        assert all((entry.name.en, entry.name.de, entry.text.en, entry.text.de))
    stated = {key: unit.points for key, unit in FEUDAL.units.items() if "points" not in unit.house}
    assert stated == {"soldier": 10, "knight": 60, "emperor": 100}
    assert list(FEUDAL.units["soldier"].profile.values()) == [2, (3, 3), 3, (3, 5), 1, 5, 5]
    assert list(FEUDAL.units["emperor"].profile.values()) == [7, (9, 9), 8, (5, 10), 3, 10, 10]


@pytest.mark.parametrize(
    ("fields", "below"),
    [({}, "Burghers,"), ({"branches": {"burghers": "clergy"}}, "Burghers (Clergy),")],
)
def test_a_locked_rank_names_a_branch_below_only_once_it_is_chosen(fields, below):
    (problem,) = review(army(fields, emperor=1, soldier=80, priest=3), FEUDAL).problems
    assert f"It opens with 40 models in {below}" in problem.message


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"points_limit": 730}, "70 points over the limit."),
        ({"people": "high_elves"}, "do not serve"),
    ],
)
def test_a_unit_without_room_says_the_true_cause(fields, reason):
    room = review(army(fields, soldier=80), FEUDAL).room_for("soldier")
    assert room.models == 0
    assert reason in room.reason


def test_a_missing_emperor_is_not_mended_by_removing_everyone():
    (missing, *_others) = review(army(soldier=1_000_000), FEUDAL).problems
    assert ("Emperor" in missing.message, missing.fixes) == (True, ())
