"""Battles written as briefly as a test needs them."""

import resources
from rulesets.battle.battle import Battle
from rulesets.battle.odds import settled
from rulesets.battle_games import engagement_of
from rulesets.progress import unwatched

EXAMPLES = resources.FOLDER / "examples"


def squad(count=1, unit="soldier", gear=(), **profile):
    return {"unit": unit, "count": count, "gear": gear, "profile": profile}


def side(*squads, **situation):
    return {"squads": list(squads), **situation}


def battle(attacker, defender, ruleset="feudal", **situation):
    """A side is what `side` gives, or a single squad."""
    attacker, defender = (side(each) if "unit" in each else each for each in (attacker, defender))
    tree = {"ruleset": ruleset, "attacker": attacker, "defender": defender, **situation}
    return Battle.model_validate(tree)


def engaged(attacker, defender, **situation):
    return engagement_of(battle(attacker, defender, **situation))


def odds_of(engagement):
    assert not engagement.problems
    return settled(engagement.game.odds(engagement, unwatched))
