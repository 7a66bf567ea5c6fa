"""The terms of an event, and what they make of one list of any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulesets.army.model.ruleset import Ruleset
from rulesets.army_summary import ArmySummary
from rulesets.language import _
from rulesets.problems import Problem


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What stands in place of each list's own game and limit. Without a game, its own counts."""

    ruleset: Ruleset | None = None
    #: The id of a BattleScribe game.
    game_id: str = ""
    points: int | None = None
    #: Whether a list's own limit counts where `points` is not given.
    keeps_own_limit: bool = False

    @property
    def are_given(self) -> bool:
        return self != Terms(keeps_own_limit=True)


@dataclass(frozen=True)
class Judgement:
    summary: ArmySummary
    problems: Sequence[Problem[Any]]
    #: Why the list cannot be shown to be legal, even if it breaks no rule.
    doubts: Sequence[str] = ()
    remarks: Sequence[str] = ()

    @property
    def legal(self) -> bool | None:
        legal = self.summary.verdict.legal
        return None if legal and self.doubts else legal

    @property
    def verdict(self) -> str:
        is_doubted = self.doubts and self.summary.verdict.legal
        return _("Not confirmed") if is_doubted else self.summary.verdict.short

    @property
    def findings(self) -> list[str]:
        return [*(problem.message for problem in self.problems), *self.doubts, *self.remarks]


def other_game(name: str) -> Problem[Any]:
    message = _("This list is for {game}, which is not the event's game.")
    return Problem("other_game", message.format(game=name))
