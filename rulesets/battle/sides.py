"""Putting rosters into a battle, and taking the survivors out."""

from pathlib import Path

from rulesets.army.model.roster import Roster, Squad, within_limits
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.battle.battle import Battle, Side
from rulesets.battle.engagement import Engagement
from rulesets.battle.fighting import survivors
from rulesets.battle.state import ROLES, Fight, Role, enemy_of
from rulesets.language import _

_QUICK_MODELS = 10


def quick_squad(ruleset: Ruleset, unit: str) -> Squad:
    count = 1 if ruleset.own_profiles else _QUICK_MODELS
    return Squad(unit=unit, count=count, gear=ruleset.units[unit].gear)


def quick_battle(choice: RulesetChoice, ruleset: Ruleset) -> Battle:
    """A battle of the catalogue's first unit against itself, so that there are odds at once."""
    side = Side(squads=tuple(quick_squad(ruleset, unit) for unit in list(ruleset.units)[:1]))
    return Battle(ruleset=choice, attacker=side, defender=side)


def with_squads(battle: Battle, role: Role, side: Side, squads: list[Squad]) -> Battle:
    return battle.with_side(role, side.but(squads=within_limits(squads)))


def with_roster(
    battle: Battle, role: Role, roster: Roster, path: Path | None = None, *, leading: bool = False
) -> Battle:
    """Puts a copy of the roster on that side, or a reference to its file.

    If it is `leading`, or faces nobody, the battle moves to the roster's ruleset.
    """
    enemy = battle.side(enemy_of(role))
    if roster.ruleset != battle.ruleset and (leading or not (enemy.squads or enemy.roster)):
        emptied = {each: battle.emptied(each).but(situation={}, computer=False) for each in ROLES}
        battle = battle.but(ruleset=roster.ruleset, situation={}, **emptied)
    side = battle.emptied(role)
    if path:
        return battle.with_side(role, side.but(roster=str(path.resolve())))
    return battle.with_side(role, side.holding(roster, battle.ruleset))


def battle_between(attacker: Roster, defender: Roster) -> Battle:
    """Sets two rosters against each other, in the usual situation of the attacker's game."""
    battle = with_roster(Battle(ruleset=attacker.ruleset), "attacker", attacker)
    return with_roster(battle, "defender", defender)


def surviving_roster(engagement: Engagement, fight: Fight, role: Role) -> Roster:
    force = engagement.force(role)
    return Roster(
        name=_("{name}, survivors").format(name=force.title),
        ruleset=force.side.ruleset or engagement.battle.ruleset,
        people=force.side.people,
        squads=tuple(survivors(engagement, fight, role)),
    )
