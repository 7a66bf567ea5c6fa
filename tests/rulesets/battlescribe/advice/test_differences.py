from dataclasses import replace

import pytest

from rulesets.battlescribe.advice.comparing import compare
from rulesets.battlescribe.advice.review import problems_with_fixes
from rulesets.battlescribe.advice.updates import changes_since_saved
from rulesets.battlescribe.editing.labels import rename, set_cost_limit, set_notes
from rulesets.battlescribe.editing.selections import remove
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.evaluation import evaluate
from tests.saltmarch import add, entry, named, random_warband, saltmarch, tourney, warband

LANCE = f"<selectionEntries>{entry('Lance', points=5, type='upgrade')}</selectionEntries>"


def test_an_update_lists_new_prices_and_what_has_gone_and_drops_nothing(tmp_path):
    old, roster = tourney(tmp_path / "old", entry("Knight", LANCE, 20), entry("Page", LANCE, 4))
    roster = add(old, add(old, roster, "Knight", "Knight", "Page"), "Lance", to="Page")
    saved = with_answers(evaluate(old, roster))
    assert changes_since_saved(evaluate(old, saved)) is None
    assert changes_since_saved(evaluate(None, saved)) is None

    renewed = entry("Page", points=6).replace("id-page", "id-new")
    new, _roster = tourney(tmp_path / "new", entry("Knight", LANCE, 23), renewed)
    update = changes_since_saved(evaluate(new, saved))
    assert update.summary == (
        "Prices have changed since this army was saved: +6 pts in all. "
        "1 selection is no longer in the game, and is kept as it was saved."
    )
    assert [change.text for change in update.changes] == [
        "Page: no longer in the game",
        "Knight #1: 20 → 23 pts (+3)",
        "Knight #2: 20 → 23 pts (+3)",
    ]
    assert evaluate(new, saved).root.total["points"] == 23 + 23 + 4 + 5
    (problem,) = problems_with_fixes(new, saved)
    assert problem.message == "The game no longer has “Page”."
    assert [fix.label for fix in problem.fixes] == ["Replace Page from Today's Game", "Remove Page"]


def test_a_comparison_names_what_was_added_removed_and_changed(tmp_path):
    game, before = tourney(
        tmp_path, entry("Knight", LANCE, 20), entry("Page", points=4), entry("Herald", LANCE, 9)
    )
    before = add(game, add(game, before, "Knight", "Page"), "Lance", to="Knight")
    after = remove(game, before, named(game, before, "Page").id)
    after = add(game, add(game, after, "Herald"), "Lance", to="Herald")
    after = set_cost_limit(game, add(game, after, "Lance", to="Knight", count=2), "points", 100)
    knight = named(game, after, "Knight").id
    after = set_notes(rename(after, knight, "Sir Kay"), knight, "Left flank")
    lines = [
        "29 → 49 pts (+20)",
        "Changed: Limit (pts): – → 100",
        "Changed: Sir Kay: Name: Knight → Sir Kay, notes changed, 1 → 3 × Lance (+10)",
        "Added: Herald: Lance (+14)",
        "Removed: Page (−4)",
    ]
    sides = [evaluate(game, roster) for roster in (before, after)]
    assert str(compare(*sides)).splitlines() == lines
    assert str(compare(*(evaluate(None, with_answers(s)) for s in sides))).splitlines() == lines


def test_the_same_list_built_twice_in_another_order_does_not_differ():
    names = "Harbour Captain", "Dike Watch", "Deckhands", "Dike Watch"
    sides = (evaluate(saltmarch(), warband(*order)) for order in (names, names[::-1]))
    assert not compare(*sides).differences


@pytest.mark.parametrize("seed", range(10))
def test_the_differences_add_up(seed):
    before, after = (evaluate(saltmarch(), random_warband(each)) for each in (seed, seed + 50))
    more = after.root.total.get("points", 0) - before.root.total.get("points", 0)
    assert sum(each.points for each in compare(before, after).differences) == more
    assert not compare(before, evaluate(saltmarch(), replace(before.roster))).differences
