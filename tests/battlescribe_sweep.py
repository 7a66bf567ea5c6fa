"""Adds a unit of a real game to a new roster, saves that, and opens it again."""

from pathlib import Path

from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.copies import added_ids
from rulesets.battlescribe.editing.forces import add_force, new_roster
from rulesets.battlescribe.editing.selections import select
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.breaches import Fault
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.options import force_options
from rulesets.battlescribe.roster.reading import parse_roster
from rulesets.battlescribe.roster.writing import roster_zip
from rulesets.battlescribe.sources.finding import read_games

SHARED = Path(__file__).parents[2] / "shared" / "battlescribe"


def games_in(path):
    return [Game(data) for data in read_games(path)]


def empty_roster(game, catalogue):
    """A roster with the first kind of force that the catalogue shows."""
    roster = new_roster(game, "Sweep")
    offered = force_options(evaluate(game, roster).root, catalogue)
    force = min(offered, key=lambda option: option.hidden)
    return add_force(game, roster, catalogue.id, force.entry.id)


def add_save_and_reopen(game, empty, entry):
    roster = select(game, empty, empty.forces[0].id, entry.id)
    evaluation = evaluate(game, roster)
    assert entry in [evaluation.node(each).entry for each in added_ids(empty, roster)]
    saved = with_answers(evaluation)
    reopened = evaluate(game, parse_roster(roster_zip(saved)))
    assert with_answers(reopened) == reopened.roster == saved
    assert not reopened.unchecked
    faults = [breach.fault for breach in reopened.breaches]
    assert faults == [breach.fault for breach in evaluation.breaches]
    assert not {Fault.GONE, Fault.COST_LOOP} & set(faults)
    return reopened
