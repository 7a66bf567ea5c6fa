"""How a game plugs its battles in: its module `battle` holds `GAME`, a `BattleGame`."""

from collections.abc import Iterator
from types import ModuleType

import numpy as np

from rulesets.battle.engagement import BattleRules, Engagement
from rulesets.battle.fighting import fight_out
from rulesets.battle.odds import Distribution, Losses, Odds
from rulesets.battle.simulation import Batch, sharpen
from rulesets.battle.state import OUTCOMES, ROLES, Fight
from rulesets.dice.seeded import SeededDice
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress
from rulesets.values import LARGEST_NUMBER


class BattleGame(BattleRules):
    """The base of every game's battles. It finds the odds by fighting, if need be."""

    def odds_from(self, engagement: Engagement, fight: Fight, progress: Progress) -> Iterator[Odds]:
        if self.has_dice:
            yield from _rolled_odds(engagement, fight, progress)
        else:
            yield _certain_odds(engagement, progress, fight)


def game_in(module: ModuleType | None) -> BattleGame:
    """The `GAME` of a game's module `battle`. Refuses a game that has none."""
    if module is None:
        raise Refusal(_("This ruleset has army lists only, and no rules for battles."))
    game: BattleGame = module.GAME
    return game


def _rolled_odds(engagement: Engagement, fight: Fight, progress: Progress) -> Iterator[Odds]:
    """Estimates the odds by fighting on, again and again. It is slow, but fits every game."""
    start = fight.but(log=())

    def roll(runs: int, generator: np.random.Generator, watch: Progress) -> Batch:
        dice = SeededDice(int(generator.integers(LARGEST_NUMBER)))
        ends = [
            fight_out(engagement, dice, start, progress=watch).but(log=()) for _run in range(runs)
        ]
        return Batch(
            np.array([OUTCOMES.index(end.outcome) for end in ends]),
            {role: np.array([end.models(role) for end in ends]) for role in ROLES},
            np.array([end.round for end in ends]),
        )

    return sharpen(engagement, roll, progress)


def _certain_odds(engagement: Engagement, progress: Progress, start: Fight) -> Odds:
    """The odds of a battle without dice: what happens when it is fought."""
    fight = fight_out(engagement, SeededDice(0), start, progress=progress)
    losses = {}
    for role in ROLES:
        force = engagement.force(role)
        lost = [s.count - left for s, left in zip(force.squads, fight.models(role), strict=True)]
        points = sum(models * price for models, price in zip(lost, force.prices, strict=True))
        losses[role] = Losses(Distribution.certain(sum(lost)), points)
    outcomes = {outcome: float(outcome == fight.outcome) for outcome in OUTCOMES}
    return Odds("exact", outcomes, losses, fight.round, Distribution.certain(fight.round))
