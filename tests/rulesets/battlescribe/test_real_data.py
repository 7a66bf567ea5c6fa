"""Other people's rosters and games. The tests are skipped where those files are absent."""

import json
import random
from collections import Counter
from dataclasses import replace
from functools import lru_cache

import pytest

from rulesets.battlescribe.data.vocabulary import unsupported
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.breaches import Fault
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.roster.model import Selection, children_of, walk
from rulesets.battlescribe.roster.reading import parse_roster, read_roster
from rulesets.battlescribe.roster.tree import with_children
from rulesets.battlescribe.roster.writing import roster_xml
from tests.battlescribe_sweep import SHARED, add_save_and_reopen, empty_roster, games_in

LIST = SHARED / "rosters.jsonl"
ROWS = list(map(json.loads, LIST.read_text("utf-8").splitlines())) if LIST.exists() else []
GAMES = sorted((SHARED / "games").glob("*.zip"))

#: What only the other program (+) or only we (-) have, and on how many selections.
DIFFERENCES = {
    # The data hides these unless the unit has a certain option, which it lacks.
    # BattleScribe does not apply a profile's condition about its `parent`.
    "40k-8-01": {"+Terror Troops": 1},
    "40k-8-05": {"+Terror Troops": 1},
    # The roster's wording of the second ability is nowhere in the data.
    "40k-9-11": {"+Radical": 1, **{f"{s}Authority of the Inquisition": 1 for s in "+-"}},
    # The link to the spell is hidden for this allegiance. BattleScribe ignores that on a link.
    "sigmar-10": {"+Fireball": 3},
    # One rule was renamed and another corrected, and the revision stayed the same.
    "heresy-3-01": {
        "+Malefic Sub-Type": 15,
        "-Malefic": 15,
        "+Command Sub-Type": 2,
        "-Command Sub-Type": 2,
    },
}
#: The rosters that break their game's rules, and how often.
BREACHES = {
    "40k-8-02": 1,
    "40k-8-06": 1,
    "40k-9-02": 1,
    "40k-9-03": 2,
    "40k-9-06": 4,
    "40k-9-10": 4,
    "40k-9-11": 1,
    "kill-team-09": 1,
}

cached_games = lru_cache(maxsize=1)(games_in)


def stripped(part):
    bare = with_children(part, [stripped(child) for child in children_of(part)])
    answers = [name for name in ("costs", "profiles", "rules", "categories") if hasattr(part, name)]
    return replace(bare, **dict.fromkeys(answers, ()))


def answers(part, is_unit):
    found = {(part.name, part.entry_id)}
    found |= {(cost.name, cost.value) for cost in part.costs if cost.value}
    found |= {(rule.name, rule.description) for rule in part.rules if not rule.hidden}
    for profile in part.profiles:
        values = frozenset((each.name, each.value) for each in profile.characteristics)
        found |= set() if profile.hidden else {(profile.name, profile.type_name, values)}
    if isinstance(part, Selection):
        # BattleScribe lists a category once for each link. Only a unit's primary one matters.
        found |= {(each.name, "category") for each in part.categories}
        found |= {(each.name, "primary") for each in part.categories if each.primary and is_unit}
    return found


@pytest.mark.parametrize(
    "row", sorted(ROWS, key=lambda row: row["data"]), ids=lambda row: row["roster"]
)
def test_a_real_roster_gets_the_answers_of_the_program_that_saved_it(row):
    path = SHARED / row["roster"]
    theirs = read_roster(path)
    (game,) = [game for game in cached_games(SHARED / row["data"]) if game.id == theirs.game_id]
    evaluation = Evaluation(game, stripped(theirs))
    # New Recruit leaves hidden cost types out of its totals.
    totals = {t.name: t.value for t in evaluation.totals if t.name in row["costs"] or not t.hidden}
    assert totals == dict.fromkeys(totals, 0) | row["costs"]
    assert len(evaluation.selections) == row["selections"]
    found = Counter()
    for old, new in zip(walk(theirs), walk(with_answers(evaluation)), strict=True):
        node = evaluation.node(old.id)
        stored, ours = (answers(part, node.parent is node.force) for part in (old, new))
        found.update(f"+{name}" for name, *_rest in stored - ours)
        found.update(f"-{name}" for name, *_rest in ours - stored)
    assert found == DIFFERENCES.get(path.stem, {})
    assert len(evaluation.breaches) == BREACHES.get(path.stem, 0)
    assert Fault.GONE not in [breach.fault for breach in evaluation.breaches]
    assert not evaluation.unchecked
    assert parse_roster(roster_xml(theirs)) == theirs


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_sample_of_units_can_be_added_saved_and_reopened(path):
    dice = random.Random(16)
    for game in games_in(path):
        shuffled = dice.sample(game.playable, len(game.playable))
        file = next(file for file in shuffled if not game.data.missing_for(file.id))
        catalogue = game.catalogue(file.id)
        assert not any(unsupported(d.root, catalogue.index) for d in catalogue.index.documents)
        empty = empty_roster(game, catalogue)
        for entry in dice.choices(catalogue.options.entries, k=10):
            add_save_and_reopen(game, empty, entry)
