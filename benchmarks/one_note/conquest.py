"""One-note players of conquest. Within its one idea, each plays as well as `hard`.

Armies can neither be split nor made of different units, so raiding stands in for swarms.
"""

from collections.abc import Iterable

from rulesets.campaign.model.state import Force
from rulesets.games.conquest.computer import Hard
from rulesets.games.conquest.forecast import Move


class OneBigArmy(Hard):
    def plan(self) -> list[Move]:
        plans: dict[int, list[Move]] = {}
        for posted in self.forecast.survey.own_forces:
            for move in self.choices(*posted):
                plans.setdefault(move.target, []).append(move)
        together = [
            plan for plan in plans.values() if len(plan) == len(self.forecast.survey.own_forces)
        ]
        return max(together, key=self.forecast.worth_of_plan) if together else super().plan()


class NeverAttacks(Hard):
    """Takes free land, and defends its own."""

    def choices(self, origin: int, army: Force) -> Iterable[Move]:
        survey = self.forecast.survey
        return [
            move
            for move in super().choices(origin, army)
            if move.holds
            or not (survey.is_foe(survey.world.owner(move.target)) or survey.defenders(move.target))
        ]


class OnlyRaids(Hard):
    """Always takes a province in which no army stands, and never defends."""

    def choices(self, origin: int, army: Force) -> Iterable[Move]:
        survey, moves = self.forecast.survey, list(super().choices(origin, army))
        raids = [
            m for m in moves if not (survey.is_friendly(m.target) or survey.defenders(m.target))
        ]
        return raids or moves


PLAYERS = {"one big army": OneBigArmy, "never attacks": NeverAttacks, "only raids": OnlyRaids}
