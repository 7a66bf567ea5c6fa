"""How a game plugs its battles in: its module `battle` holds `GAME`, a `BattleGame`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import ModuleType

from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.explanation import Reason, ReferenceTable
from rulesets.battle.fighting import certain_odds, rolled_odds
from rulesets.battle.odds import Odds
from rulesets.battle.settings import Setting
from rulesets.battle.state import Fight, LogLine, Role, SquadState
from rulesets.battle.words import ARMIES
from rulesets.dice.rolls import Dice
from rulesets.language import _
from rulesets.problems import Problem, Refusal
from rulesets.progress import Progress


class BattleGame(ABC):
    """Pure functions. From `odds` on, they are given only engagements without problems."""

    #: The panel leaves out what a game has no use for.
    has_dice = True
    models_flee = False
    words = ARMIES

    def settings(self, ruleset: Ruleset) -> Sequence[Setting]:
        return ()

    def tables(self, ruleset: Ruleset) -> Sequence[ReferenceTable]:
        return ()

    def tables_in(self, engagement: Engagement) -> Sequence[ReferenceTable]:
        """The same, where a battle may bring tables of its own."""
        return self.tables(engagement.ruleset)

    def on_terrain(self, engagement: Engagement, terrain: str) -> Battle:
        """The battle as a campaign fights it in a province with this terrain of the map."""
        return engagement.battle

    def at_its_best(self, engagement: Engagement) -> Battle:
        """The situation in which the attacker can show its worth, such as archers at range."""
        return engagement.battle

    def problems(self, engagement: Engagement) -> Iterable[Problem[Battle]]:
        """Asked once both sides have models, and all units, gear and values are known."""
        return ()

    @abstractmethod
    def phases(self, engagement: Engagement) -> Mapping[str, str]:
        """The titles of a round's phases by id, in order."""

    def odds(self, engagement: Engagement, progress: Progress) -> Iterator[Odds]:
        """One exact result, or the estimates of `simulation.sharpen`."""
        return self.odds_from(engagement, self.begin(engagement), progress)

    def odds_from(self, engagement: Engagement, fight: Fight, progress: Progress) -> Iterator[Odds]:
        """The same for a fight under way. Losses and rounds count from the battle's beginning."""
        if self.has_dice:
            yield from rolled_odds(engagement, fight, progress)
        else:
            yield certain_odds(engagement, progress, fight)

    def why(self, engagement: Engagement) -> Sequence[Reason]:
        return ()

    def begin(self, engagement: Engagement) -> Fight:
        attacker, defender = (
            tuple(SquadState(models=squad.count) for squad in force.squads)
            for force in engagement.forces
        )
        return Fight(
            phase=next(iter(self.phases(engagement))), attacker=attacker, defender=defender
        )

    @abstractmethod
    def step(
        self, engagement: Engagement, fight: Fight, dice: Dice
    ) -> tuple[Fight, Sequence[LogLine]]:
        """Plays `fight.phase`, and moves `phase` and `round` on or sets `outcome`.

        Every fight must come to an outcome. The caller keeps the log.
        """

    def most_wounds(self, engagement: Engagement, force: BattleForce, position: int) -> int:
        """How many wounds a squad can carry without losing a model, for tracking by hand."""
        return 0

    def reminders(self, engagement: Engagement, fight: Fight) -> Sequence[str]:
        """What players at a real table must not forget now."""
        return ()

    def turn_to(self, engagement: Engagement, fight: Fight, round: int, phase: str) -> Fight:
        """Players at a real table moved on by hand."""
        return fight.but(round=round, phase=phase)

    def value_tests(self, ruleset: Ruleset) -> Sequence[str]:
        """The stats that `test_value` can test."""
        return ()

    def test_value(
        self, engagement: Engagement, role: Role, squads: Sequence[int], stat: str, dice: Dice
    ) -> Sequence[LogLine]:
        """One test for a group of squads, which the players called for."""
        return ()


def game_in(module: ModuleType | None) -> BattleGame:
    """From `game_module(ruleset, "battle")`."""
    if module is None:
        raise Refusal(_("This ruleset has army lists only, and no rules for battles."))
    game: BattleGame = module.GAME
    return game
