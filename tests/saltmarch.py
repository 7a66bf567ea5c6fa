"""Rosters of the example game and of small games written on the spot."""

import random
from functools import cache

import resources
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.forces import add_force, new_roster
from rulesets.battlescribe.editing.labels import set_cost_limit
from rulesets.battlescribe.editing.selections import remove, select
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.tree import options_in
from rulesets.battlescribe.sources.finding import read_games
from tests.game_files import catalogue, system, written


@cache
def saltmarch():
    return Game(read_games(resources.EXAMPLE_GAME)[0])


def named(game, roster, name):
    """The last selection of this name."""
    return [node for node in evaluate(game, roster).selections if node.name == name][-1]


def add(game, roster, *names, to=None, count=1):
    for name in names:
        parent = named(game, roster, to) if to else evaluate(game, roster).forces[0]
        entry = next(each for each in options_in(parent).entries if each.name == name)
        roster = select(game, roster, parent.id, entry.id, count)
    return roster


def warband(*names, catalogue="harbour-league"):
    game = saltmarch()
    return add(game, add_force(game, new_roster(game, "Watch"), catalogue, "warband"), *names)


def random_warband(seed):
    """Made by edits that heed no rule, so that it breaks all kinds."""
    game, dice = saltmarch(), random.Random(seed)
    roster = warband(catalogue=dice.choice(["harbour-league", "fen-clans"]))
    roster = set_cost_limit(game, roster, "points", dice.choice([200, 500, 1000]))
    for _edit in range(dice.randint(2, 14)):
        evaluation = evaluate(game, roster)
        parents = [each for each in evaluation.selections if options_in(each).entries]
        if parents and dice.random() < 0.2:
            roster = remove(game, roster, dice.choice(evaluation.selections).id)
            continue
        parent = dice.choice(parents) if parents and dice.random() < 0.55 else evaluation.forces[0]
        entry = dice.choice(options_in(parent).entries)
        roster = select(game, roster, parent.id, entry.id, dice.choice([1, 1, 1, 3]))
    return roster


def entry(name, inside="", points=0, type="unit", more=""):
    cost = f'<costs><cost typeId="points" name="pts" value="{points}"/></costs>'
    attributes = f'id="id-{name.lower()}" name="{name}" type="{type}" {more}'
    return f"<selectionEntry {attributes}>{inside}{cost}</selectionEntry>"


def tourney(folder, *entries, host=""):
    """A game of these entries, and a roster with one empty force."""
    rules = system(
        inside='<costTypes><costType id="points" name="pts"/></costTypes>'
        f'<forceEntries><forceEntry id="id-host" name="Host">{host}</forceEntry></forceEntries>'
    )
    knights = catalogue(
        "Knights", inside=f"<selectionEntries>{''.join(entries)}</selectionEntries>"
    )
    game = Game(read_games(*written(folder, {"T.gst": rules, "K.cat": knights}))[0])
    return game, add_force(game, new_roster(game, "Lists"), "knights", "id-host")
