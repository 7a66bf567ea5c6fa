"""Finds the battle rules of a ruleset, and sets battles up with them."""

from collections.abc import Sequence

from rulesets.army.model.gear import outfit_of, squad_cost
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement, FindRuleset, engage
from rulesets.battle.game import BattleGame, game_in
from rulesets.battle.state import ROLES, Role
from rulesets.files.limits import MODELS
from rulesets.forms import Table
from rulesets.games.library import game_module, ruleset_for
from rulesets.problems import Refusal


def has_battles(ruleset: Ruleset) -> bool:
    return game_module(ruleset, "battle") is not None


def game_for(ruleset: Ruleset) -> BattleGame:
    return game_in(game_module(ruleset, "battle"))


def engagement_of(battle: Battle, find_ruleset: FindRuleset = ruleset_for) -> Engagement:
    return engage(battle, game_for(find_ruleset(battle.ruleset)), find_ruleset)


def in_both_roles(battle: Battle, find_ruleset: FindRuleset) -> dict[Role, Engagement]:
    """The battle at its best, by the role that its attacker takes. Refuses one with problems."""
    engagements = {}
    for role, each in zip(ROLES, (battle, battle.swapped()), strict=True):
        plain = engagement_of(each, find_ruleset)
        if plain.problems:
            raise Refusal(plain.problems[0].message)
        engagements[role] = plain.varied(plain.game.at_its_best(plain))
    return engagements


def worth_as_much(foe: Squad, squad: Squad, ruleset: Ruleset) -> int:
    """How many of the foe's models cost as much as the squad."""
    cost, outfit = squad_cost(squad, ruleset), outfit_of(foe, ruleset)
    for_models = cost - outfit.squad_price
    equal = round(for_models / outfit.price) if outfit.price and cost else squad.count
    return min(max(equal, 1), MODELS.most)


def reference_tables(ruleset: Ruleset) -> Sequence[Table]:
    return game_for(ruleset).tables(ruleset) if has_battles(ruleset) else ()


def turn_sequence(ruleset: Ruleset) -> Sequence[str]:
    return game_for(ruleset).turn_sequence(ruleset) if has_battles(ruleset) else ()
