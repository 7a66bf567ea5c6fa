"""Finding the battle rules of a ruleset. Needs no Qt."""

from collections.abc import Sequence

from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement, FindRuleset, engage
from rulesets.battle.explanation import ReferenceTable
from rulesets.battle.game import BattleGame, game_in
from rulesets.games.library import game_module, ruleset_for


def has_battles(ruleset: Ruleset) -> bool:
    return game_module(ruleset, "battle") is not None


def game_for(ruleset: Ruleset) -> BattleGame:
    return game_in(game_module(ruleset, "battle"))


def engagement_of(battle: Battle, find_ruleset: FindRuleset = ruleset_for) -> Engagement:
    return engage(battle, game_for(find_ruleset(battle.ruleset)), find_ruleset)


def reference_tables(ruleset: Ruleset) -> Sequence[ReferenceTable]:
    return game_for(ruleset).tables(ruleset) if has_battles(ruleset) else ()
