"""Many encounters at once. Each value of a figure is an array, and a round is a few operations."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulesets.battle.encounter.pairing import Pairs, pair_off_all
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Integers, Odds
from rulesets.battle.simulation import Batch, outcomes_of, sharpen
from rulesets.battle.state import ROLES, Role
from rulesets.progress import Progress

#: A number, or an array of them: a rule written for these serves the tracker and the simulation.
Numbers: TypeAlias = Any

#: Figures times runs in one batch, which bounds its memory.
_BATCH_CELLS = 100_000
#: Figures times runs in all. A host of thousands gets a wider margin instead of a long wait.
_ALL_CELLS = 6_000_000


@dataclass(frozen=True)
class Entrant:
    """Some figures that are alike, as the simulation takes them."""

    side: Role
    squad: int
    count: int
    #: `LP`, `armour` and `pierces`, and whatever the game's own rounds read.
    values: Mapping[str, Any]


class Simulation(ABC):
    most_attackers: int
    most_rounds: int

    def __init__(self, entrants: Sequence[Entrant], runs: int, generator: np.random.Generator):
        self.entrants = sorted(entrants, key=lambda entrant: (entrant.side, entrant.squad))
        self.runs, self.generator = runs, generator
        self._counts = [entrant.count for entrant in self.entrants]
        self.figures = sum(self._counts)
        #: The column of the first defender.
        self.split = sum(e.count for e in self.entrants if e.side == "attacker")
        self.life = self.changing("LP")
        self.armour = self.fixed("armour")

    def fixed(self, key: str) -> Integers:
        """A value of each figure."""
        values = np.array([entrant.values[key] for entrant in self.entrants], dtype=np.int64)
        return np.repeat(values, self._counts, axis=0)

    def changing(self, key: str) -> Integers:
        """A value of each figure in each run, to be looked up by `cell`."""
        return np.tile(self.fixed(key), self.runs)

    def cell(self, run: Integers, figure: Integers) -> Integers:
        return run * self.figures + figure

    def standing(self, runs: Integers) -> NDArray[np.bool_]:
        return self.life.reshape(self.runs, self.figures)[runs] > 0

    def die(self, sides: Numbers, count: int) -> Integers:
        return self.generator.integers(1, sides + 1, count)

    @abstractmethod
    def play_round(self, runs: Integers, pairs: Pairs) -> None:
        """A figure that is out of the fight is left with no `life`."""

    def fight_out(self, engagement: Engagement, progress: Progress) -> Batch:
        runs, rounds = np.arange(self.runs), np.zeros(self.runs, dtype=np.int64)
        pierces = self.fixed("pierces")
        for round in range(self.most_rounds):
            progress(0)
            standing = self.standing(runs)
            going = np.logical_and(*self._anyone(standing))
            if round:
                going &= self._winnable(standing, pierces)
            runs = runs[going]
            if not len(runs):
                break
            rounds[runs] += 1
            self.play_round(
                runs, pair_off_all(runs, standing[going], self.split, self.most_attackers)
            )
        standing = self.standing(np.arange(self.runs))
        outcomes = outcomes_of(*self._anyone(standing))
        return Batch(outcomes, self._survivors(standing, engagement), rounds)

    def sides(self, table: NDArray[Any]) -> list[NDArray[Any]]:
        return np.split(table, [self.split], axis=1)

    def _anyone(self, standing: NDArray[np.bool_]) -> tuple[Numbers, Numbers]:
        attackers, defenders = self.sides(standing)
        return attackers.any(axis=1), defenders.any(axis=1)

    def _winnable(self, standing: NDArray[np.bool_], pierces: Integers) -> Numbers:
        hardest, toughest = (
            [side.max(axis=1, initial=0) for side in self.sides(standing * values)]
            for values in (pierces, self.armour)
        )
        return (hardest[0] > toughest[1]) | (hardest[1] > toughest[0])

    def _survivors(
        self, standing: NDArray[np.bool_], engagement: Engagement
    ) -> dict[Role, Integers]:
        survivors = {
            role: np.zeros((self.runs, len(engagement.force(role).squads)), dtype=np.int64)
            for role in ROLES
        }
        first = 0
        for entrant in self.entrants:
            columns = standing[:, first : first + entrant.count]
            survivors[entrant.side][:, entrant.squad] += columns.sum(axis=1)
            first += entrant.count
        return survivors


def in_turn(precedence: Integers) -> list[Integers]:
    """The positions of equal values together, from the lowest value up."""
    # Ranks fit 16 bits more often than not, and NumPy sorts those in linear time.
    ranks = precedence - precedence.min(initial=0)
    order = np.argsort(ranks.astype(np.min_scalar_type(ranks.max(initial=0))), kind="stable")
    return np.split(order, np.flatnonzero(np.diff(ranks[order])) + 1)


MakeSimulation = Callable[[Engagement, Sequence[Entrant], int, np.random.Generator], Simulation]


def estimates(
    engagement: Engagement, entrants: Sequence[Entrant], make: MakeSimulation, progress: Progress
) -> Iterator[Odds]:
    figures = max(1, sum(entrant.count for entrant in entrants))

    def simulate(runs: int, generator: np.random.Generator, watch: Progress) -> Batch:
        runs = min(runs, max(1, _BATCH_CELLS // figures))
        return make(engagement, entrants, runs, generator).fight_out(engagement, watch)

    for odds in sharpen(engagement, simulate, progress):
        yield odds
        if odds.runs * figures >= _ALL_CELLS:
            return
