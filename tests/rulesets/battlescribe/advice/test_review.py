import json
import re
from collections import Counter
from pathlib import Path

import pytest

from rulesets.army.checking.review import review as review_own
from rulesets.army.model.roster import Roster
from rulesets.army_summary import ArmySummary, Verdict
from rulesets.battlescribe.advice.review import problems_with_fixes, review
from rulesets.battlescribe.advice.room import room_for, why_not
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.forces import add_force, new_roster
from rulesets.battlescribe.editing.labels import set_cost_limit
from rulesets.battlescribe.editing.selections import remove
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.options import options_of
from rulesets.battlescribe.roster.reading import read_roster
from rulesets.battlescribe.sources.finding import read_games
from rulesets.games.library import ruleset_for
from tests.saltmarch import add, entry, named, random_warband, saltmarch, tourney, warband

SHARED = Path(__file__).parents[5] / "shared" / "battlescribe"
LEGAL = "Harbour Captain", "Dike Watch", "Deckhands"


def advice(game, roster):
    problems = problems_with_fixes(game, roster)
    return {problem.message: [fix.label for fix in problem.fixes] for problem in problems}


def legal_warband():
    return add(saltmarch(), warband(*LEGAL), "Commander", to="Harbour Captain")


def test_both_kinds_of_army_have_a_name_points_and_a_verdict():
    roster = legal_warband()
    points = evaluate(saltmarch(), roster).root.total["points"]
    assert review(saltmarch(), roster).summary == ArmySummary(
        name="Watch",
        game_id="saltmarch",
        game_name="Saltmarch",
        points=points,
        limit=500,
        verdict=Verdict(0),
    )
    own = Roster(ruleset="feudal", name="Levy", points_limit=100)
    summary = review_own(own, ruleset_for("feudal")).summary
    assert (summary.name, summary.game_id, summary.limit) == ("Levy", "feudal", 100)
    assert (str(summary.verdict), summary.verdict.legal) == ("Not legal: 2 problems", False)


def test_without_its_game_a_roster_has_its_points_but_no_verdict():
    evaluation = evaluate(saltmarch(), warband("Deckhands"))
    stored = review(None, with_answers(evaluation))
    assert (stored.verdict.legal, str(stored.verdict), stored.problems) == (None, "No verdict", [])
    assert stored.summary.points == evaluation.root.total["points"]
    assert "“Saltmarch”" in stored.remark


def test_a_roster_without_a_force_is_not_legal():
    assert review(saltmarch(), new_roster(saltmarch(), "Empty")).verdict.legal is False


def test_what_went_unchecked_is_never_simply_legal(tmp_path):
    odd = '<constraints><constraint id="c" type="prime" value="1"/></constraints>'
    game, roster = tourney(tmp_path, entry("Knight", odd))
    verdict = review(game, add(game, roster, "Knight")).verdict
    assert verdict.legal is None
    assert str(verdict) == "Legal as far as checked (not checked: constraint type=prime)"


def test_a_missing_category_is_mended_by_its_cheapest_unit():
    game, roster = saltmarch(), warband("Harbour Captain", "Dike Watch")
    (problem,) = (each for each in problems_with_fixes(game, roster) if "Troops" in each.message)
    assert problem.message == "The army needs at least 2 × “Troops”, but has 1."
    assert (problem.found, problem.limit, problem.where) == (1, 2, (roster.forces[0].id,))
    troops = {
        name: evaluate(game, warband(name)).root.total["points"]
        for name in ("Dike Watch", "Quay Crossbows", "Deckhands")
    }
    assert problem.fixes[0].label == f"Add {min(troops, key=troops.get)}"


def test_each_kind_of_breach_says_what_to_do():
    game, roster = saltmarch(), legal_warband()
    captain = {"to": "Harbour Captain"}
    unarmed = remove(game, roster, named(game, roster, "Harbour Captain").selections[0].id)
    assert advice(game, unarmed) == {
        "Harbour Captain needs a choice from “Weapon”.": ["Choose Sword", "Choose Halberd"]
    }
    assert advice(game, add(game, roster, "Halberd", **captain)) == {
        "Harbour Captain may have at most 1 choice from “Weapon”, but has 2.": [
            "Remove Halberd",
            "Remove Sword",
        ]
    }
    assert advice(game, add(game, unarmed, "Shield", "Great Axe", **captain)) == {
        "Harbour Captain: “Shield” is only available when Harbour Captain has no “Great Axe”.": [
            "Harbour Captain: Remove Great Axe",
            "Remove Shield",
        ]
    }
    assert advice(game, add(game, roster, "Deckhand", to="Deckhands", count=11)) == {
        "Deckhands may have at most 15 × “Deckhand”, but has 16.": ["Reduce Deckhand to 15"]
    }


def test_too_many_points_are_mended_by_the_smallest_cut_or_a_higher_limit(tmp_path):
    game, roster = tourney(
        tmp_path, *(entry(n, points=p) for n, p in [("Knight", 50), ("Squire", 20), ("Page", 5)])
    )
    roster = set_cost_limit(game, add(game, roster, "Knight", "Squire", "Page"), "points", 60)
    assert advice(game, roster) == {
        "The army costs 75 pts, 15 over the limit of 60.": [
            "Remove Squire",
            "Raise the Limit to 75",
        ]
    }


def test_a_hidden_unit_is_mended_by_adding_what_it_asks_for(tmp_path):
    needs_knight = (
        '<modifiers><modifier type="set" field="hidden" value="true"><conditions>'
        '<condition type="equalTo" value="0" field="selections" scope="force" shared="true" '
        'childId="id-knight"/></conditions></modifier></modifiers>'
    )
    game, roster = tourney(tmp_path, entry("Knight"), entry("Squire", needs_knight))
    assert advice(game, add(game, roster, "Squire")) == {
        "“Squire” is only available when the army has “Knight”.": ["Add Knight", "Remove Squire"]
    }


def test_a_limit_that_is_written_twice_is_one_problem(tmp_path):
    limit = '<constraint id="{}" type="max" value="1" field="selections" scope="{}" shared="true"/>'
    limits = f"<constraints>{limit.format('a', 'force')}{limit.format('b', 'roster')}</constraints>"
    game, roster = tourney(tmp_path, entry("Herald", limits))
    assert advice(game, add(game, roster, "Herald", count=3)) == {
        "The army may have at most 1 × “Herald”, but has 3.": ["Remove 2 × Herald"]
    }


def test_the_datas_own_messages_are_filled_in_and_a_warning_is_no_problem(tmp_path):
    rules = (
        '<modifiers><modifier type="add" field="warning" value="{this} is **unofficial**"/>'
        '</modifiers><constraints><constraint id="a" type="max" value="1" field="selections" '
        'scope="force" message="{current} is {difference} above {total} in {scope} {0.x}"/>'
        "</constraints>"
    )
    game, roster = tourney(tmp_path, entry("Herald", rules))
    one = review(game, add(game, roster, "Herald"))
    assert one.verdict.legal
    assert [hint.message for hint in one.hints] == ["Herald: Herald is unofficial"]
    (problem,) = review(game, add(game, roster, "Herald", count=3)).problems
    assert problem.message.endswith("but has 3. 3 is 2 above 1 in the army {0.x}")


def test_a_message_that_every_unit_raises_is_one_problem(tmp_path):
    feud = (
        '<modifiers><modifier type="add" field="error" value="No truce with pirates"><conditions>'
        '<condition type="atLeast" value="1" field="selections" scope="force" shared="true" '
        'childId="id-pirate"/></conditions></modifier></modifiers>'
    )
    game, roster = tourney(tmp_path, entry("Knight", feud), entry("Pirate"))
    assert advice(game, add(game, add(game, roster, "Knight", count=4), "Pirate")) == {
        "No truce with pirates (in 4 places)": ["Remove Pirate"]
    }


def test_a_forbidden_unit_is_mended_by_adding_what_allows_it(tmp_path):
    rules = (
        '<modifiers><modifier type="set" field="most" value="1"><conditions>'
        '<condition type="atLeast" value="1" field="selections" scope="force" shared="true" '
        'childId="id-knight"/></conditions></modifier></modifiers><constraints>'
        '<constraint id="most" type="max" value="0" field="selections" scope="force"/>'
        "</constraints>"
    )
    game, roster = tourney(tmp_path, entry("Knight"), entry("Squire", rules))
    assert list(advice(game, add(game, roster, "Squire")).values()) == [
        ["Add Knight", "Remove Squire"]
    ]


def test_a_group_that_needs_two_different_choices_gets_the_cheapest(tmp_path):
    limit = '<constraint id="{0}" type="{0}" value="{1}" field="selections" scope="parent"/>'
    once = f"<constraints>{limit.format('max', 1)}</constraints>"
    vows = [entry(name, once, points) for name, points in [("Fury", 9), ("Faith", 1), ("Hope", 2)]]
    group = (
        '<selectionEntryGroups><selectionEntryGroup id="vows" name="Vows">'
        f"<constraints>{limit.format('min', 2)}</constraints>"
        f"<selectionEntries>{''.join(vows)}</selectionEntries>"
        "</selectionEntryGroup></selectionEntryGroups>"
    )
    game, roster = tourney(tmp_path, entry("Knight", group))
    assert advice(game, add(game, roster, "Knight")) == {
        "Knight needs at least 2 choices from “Vows”, but has 0.": ["Add Faith and Hope"]
    }


def test_a_unit_that_its_force_has_no_place_for():
    game = saltmarch()
    party = add_force(game, new_roster(game, "Raid"), "harbour-league", "raiding-party")
    message = "Raiding Party has no place for Mole Cannon, whose category is “Support”."
    assert advice(game, add(game, party, "Mole Cannon"))[message] == ["Remove Mole Cannon"]
    evaluation = evaluate(game, party)
    (cannon,) = (each for each in options_of(evaluation.forces[0]) if each.name == "Mole Cannon")
    assert why_not(evaluation, cannon) == message


def broken_rules(game, roster, problem):
    """How often the roster breaks the rules of a problem at its place, from the engine alone."""
    return Counter(
        (each.fault, each.text, each.rule and (each.rule.constraint.id, each.rule.scope.id))
        for each in evaluate(game, roster).breaches
        if problem is None
        or ((each.fault, (each.place.id,), each.found, each.limit))
        == (problem.rule, problem.where, problem.found, problem.limit)
    )


def count_mending_fixes(game, roster):
    problems = problems_with_fixes(game, roster)
    assert [p.message for p in problems] == [p.message for p in review(game, roster).problems]
    assert len({problem.message for problem in problems}) == len(problems)
    for problem in problems:
        assert not re.search(r"[0-9a-f]{4}-[0-9a-f]{4}|cat-|[{}]", problem.message)
        for fix in problem.fixes:
            after = fix.apply(roster)
            mended = broken_rules(game, roster, None) - broken_rules(game, after, None)
            assert mended & broken_rules(game, roster, problem), (problem.message, fix.label)
    return Counter((problem.rule, bool(problem.fixes)) for problem in problems)


def test_every_offered_fix_mends_its_problem():
    seen = Counter()
    for seed in range(25):
        seen += count_mending_fixes(saltmarch(), random_warband(seed))
    assert {rule for rule, fixed in seen if fixed} >= {"min", "max", "hidden", "cost-limit"}
    assert sum(n for (_rule, fixed), n in seen.items() if fixed) > 0.9 * seen.total()


@pytest.mark.skipif(not SHARED.is_dir(), reason="other people's rosters are not here")
@pytest.mark.parametrize(("name", "problems"), [("kill-team-09", 1), ("40k-9-11", 1)])
def test_real_rosters_are_mended_by_their_fixes(name, problems):
    lines = map(json.loads, (SHARED / "rosters.jsonl").read_text().splitlines())
    files = next(line for line in lines if name in line["roster"])
    game, roster = (
        Game(read_games(SHARED / files["data"])[0]),
        read_roster(SHARED / files["roster"]),
    )
    assert count_mending_fixes(game, roster).total() == problems
    assert review(game, problems_with_fixes(game, roster)[0].fixes[0].apply(roster)).verdict.legal


def constraint(type, value, scope="parent", field="selections"):
    limit = f'type="{type}" value="{value}" field="{field}" scope="{scope}"'
    deep = f'includeChildSelections="{str(scope == "roster").lower()}"'
    return f'<constraints><constraint id="{type}-{scope}" {limit} {deep}/></constraints>'


@pytest.mark.parametrize(("field", "most"), [("selections", 3), ("points", 35)])
def test_no_more_fit_than_the_force_itself_may_hold(tmp_path, field, most):
    host = constraint("max", most, "self", field)
    game, roster = tourney(tmp_path, entry("Knight", points=10), host=host)
    for left in (3, 2, 1, 0):
        evaluation = evaluate(game, roster)
        assert room_for(evaluation, options_of(evaluation.forces[0])[0]).count == left
        roster = add(game, roster, "Knight")
        assert review(game, roster).verdict.legal == (left > 0)


def test_a_fix_names_the_unit_if_its_problem_does_not(tmp_path):
    general = entry("General", constraint("min", 1, "roster"), type="upgrade")
    game, roster = tourney(
        tmp_path, entry("Knight", f"<selectionEntries>{general}</selectionEntries>")
    )
    roster = add(game, roster, "Knight")
    assert advice(game, roster) == {"The army needs “General”.": ["Knight: Add General"]}


@pytest.mark.parametrize(
    ("least", "message"),
    [(1, "Vow needs a choice."), (2, "Vow needs at least 2 choices, but has 0.")],
)
def test_a_group_with_the_name_of_its_holder_is_not_named_again(tmp_path, least, message):
    group = (
        f'<selectionEntryGroups><selectionEntryGroup id="vow" name="Vow">{constraint("min", least)}'
        f"<selectionEntries>{entry('Faith')}{entry('Hope')}</selectionEntries>"
        "</selectionEntryGroup></selectionEntryGroups>"
    )
    game, roster = tourney(tmp_path, entry("Vow", group))
    assert list(advice(game, add(game, roster, "Vow"))) == [message]


def test_a_message_that_repeats_a_limit_has_the_fix_of_that_limit(tmp_path):
    empty = '<condition type="lessThan" value="1" field="forces" scope="self" childId="any"/>'
    host = (
        '<modifiers><modifier type="add" field="error" value="Add a lance.">'
        f"<conditions>{empty}</conditions></modifier></modifiers>"
        '<forceEntries><forceEntry id="baggage" name="Baggage"/>'
        f'<forceEntry id="lance" name="Lance">{constraint("min", 1, field="forces")}</forceEntry>'
        "</forceEntries>"
    )
    assert advice(*tourney(tmp_path, host=host)) == {
        "Add a lance.": ["Add Lance"],
        "The army needs “Lance”.": ["Add Lance"],
    }


def test_a_required_choice_that_costs_too_much_gives_way_to_a_cheaper_one(tmp_path):
    mounts = entry("Pony", points=5) + entry("Dragon", points=50)
    group = (
        f'<selectionEntryGroups><selectionEntryGroup id="m" name="Mount">{constraint("min", 1)}'
        f"<selectionEntries>{mounts}</selectionEntries>"
        "</selectionEntryGroup></selectionEntryGroups>"
    )
    game, roster = tourney(tmp_path, entry("Knight", group, 10))
    roster = add(game, add(game, roster, "Knight"), "Dragon", to="Knight")
    assert list(advice(game, set_cost_limit(game, roster, "points", 20)).values()) == [
        ["Knight: Swap Dragon for Pony", "Raise the Limit to 60"]
    ]
