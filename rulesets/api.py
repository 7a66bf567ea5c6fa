"""The few calls that a script needs. Import them from `rulesets`, which gives a tour."""

from dataclasses import replace
from pathlib import Path

from rulesets.army.checking.review import Review, review
from rulesets.army.model.roster import Roster, load_roster
from rulesets.army.planning.first_fixes import with_safe_first_fixes
from rulesets.battle.battle import Battle, load_battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.fighting import fight_out
from rulesets.battle.odds import Odds, settled
from rulesets.battle.sides import battle_between as battle_between
from rulesets.battle.state import Fight
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice
from rulesets.files.source import read_source
from rulesets.games.library import ruleset_for
from rulesets.problems import Refusal
from rulesets.progress import unwatched

#: Ordering the fixes of a problem costs a check of the whole army.
_MOST_ORDERED = 25


def open_roster(path: str | Path) -> Roster:
    """Reads a `.roster.yaml` file. The army need not be legal."""
    return load_roster(read_source(Path(path)))


def check(roster: Roster) -> Review:
    """Judges a roster by the ruleset that it names.

    Taking the first fix of the first problem again and again ends in a legal army, if there is one.
    """
    judged = review(roster, ruleset_for(roster.ruleset))
    return replace(judged, problems=tuple(with_safe_first_fixes(judged, _MOST_ORDERED)))


def open_battle(path: str | Path) -> Battle:
    """Reads a `.battle.yaml` file."""
    return load_battle(read_source(Path(path)))


def odds(battle: Battle) -> Odds:
    """Works out the chances from the battle's start: exactly, or by simulation with a margin."""
    engagement = _ready(battle)
    return settled(engagement.game.odds(engagement, unwatched))


def fight(battle: Battle, seed: int) -> Fight:
    """Fights the battle out from its start. The same seed gives the same fight."""
    return fight_out(_ready(battle), SeededDice(seed))


def _ready(battle: Battle) -> Engagement:
    engagement = engagement_of(battle)
    if engagement.problems:
        raise Refusal("\n".join(problem.message for problem in engagement.problems))
    return engagement
