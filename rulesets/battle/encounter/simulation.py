"""Many encounters at once. Each value of a figure is an array, and a round is a few operations."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulesets.battle.encounter.pairing import pair_off_all
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Integers
from rulesets.battle.simulation import Batch, outcomes_of
from rulesets.battle.state import ROLES, Role

#: A number, or an array of them: a rule written for these serves the tracker and the simulation.
Numbers: TypeAlias = Any


@dataclass(frozen=True)
class Entrant:
    """One or more figures that are alike, as the simulation takes them."""

    side: Role
    squad: int
    count: int
    #: `LP`, `armour` and `pierces`, and whatever the game's own rounds read.
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Clashes:
    """One entry for each figure that has a foe in this round, in any of the runs."""

    run: Integers
    #: The two figures, for the values that change.
    own: Integers
    foe: Integers
    #: Their entrants, for the values that do not.
    actor: Integers
    target: Integers
    #: How many comrades come before it on the same foe.
    place: Integers


class Simulation(ABC):
    def __init__(
        self,
        engagement: Engagement,
        entrants: Sequence[Entrant],
        runs: int,
        generator: np.random.Generator,
    ) -> None:
        """Sets up so many runs. The attacker's entrants come first."""
        self.engagement, self.entrants = engagement, entrants
        self.runs, self.generator = runs, generator
        #: The position of the defender's first entrant.
        self.split = sum(entrant.side == "attacker" for entrant in entrants)
        self.values = {
            key: np.array([entrant.values[key] for entrant in entrants], dtype=np.int64)
            for key in entrants[0].values
        }
        counts = np.array([entrant.count for entrant in entrants])
        self._starts = np.cumsum(counts) - counts
        self._entrant_of = np.repeat(np.arange(len(entrants)), counts)
        self.life = self.changing("LP")
        #: How many figures stand: a row for each run, and a column for each entrant.
        self.left = np.tile(counts, (runs, 1))
        self.rounds = np.zeros(runs, dtype=np.int64)
        self.set_up()

    @staticmethod
    @abstractmethod
    def values_of(engagement: Engagement, figure: Any, /) -> Mapping[str, Any]:
        """The `values` of an entrant like this figure."""

    @staticmethod
    @abstractmethod
    def most_attackers(engagement: Engagement, /) -> int:
        """How many may attack one foe."""

    @staticmethod
    @abstractmethod
    def most_rounds(engagement: Engagement, /) -> int:
        """The number of rounds after which it is a stalemate."""

    @abstractmethod
    def set_up(self) -> None:
        """Makes the arrays that the game's rounds work on."""

    @abstractmethod
    def play_round(self, runs: Integers, clashes: Clashes) -> None:
        """Plays one round of these runs. A figure that is out is left with no `life`."""

    def changing(self, key: str) -> Integers:
        """A value of each figure in each run."""
        return np.tile(self.values[key][self._entrant_of], self.runs)

    def die(self, sides: Numbers, count: int) -> Integers:
        return self.generator.integers(1, sides + 1, count)

    def best(self, runs: Integers, key: str) -> list[Integers]:
        """For each side, the highest value among those who stand."""
        values = np.where(self.left[runs] > 0, self.values[key], self.values[key].min())
        return [side.max(axis=1) for side in self.sides(values)]

    def sides(self, table: Integers) -> list[Integers]:
        return [table[:, : self.split], table[:, self.split :]]

    def play(self) -> Iterator[int]:
        """Gives the number of each round when it is over, until all runs are."""
        runs, life = np.arange(self.runs), self.life.reshape(self.runs, -1)
        standing = life > 0
        for round in range(1, self.most_rounds(self.engagement) + 1):
            self.play_round(runs, self._clashes(runs, standing))
            self.rounds[runs] = round
            standing = (life > 0)[runs]
            self.left[runs] = np.add.reduceat(standing, self._starts, axis=1, dtype=np.int32)
            yield round
            going = self._is_open(runs)
            if not going.any():
                return
            runs, standing = runs[going], standing[going]

    def _clashes(self, runs: Integers, standing: NDArray[np.bool_]) -> Clashes:
        most = self.most_attackers(self.engagement)
        pairs = pair_off_all(runs, standing, int(self._starts[self.split]), most)
        first = pairs.run * len(self._entrant_of)
        actor, target = self._entrant_of[pairs.actor], self._entrant_of[pairs.target]
        own, foe = first + pairs.actor, first + pairs.target
        return Clashes(pairs.run, own, foe, actor, target, pairs.place)

    def _is_open(self, runs: Integers) -> Numbers:
        """The runs in which both sides stand, and one of them can still win."""
        attackers, defenders = (side.any(axis=1) for side in self.sides(self.left[runs]))
        hardest, toughest = self.best(runs, "pierces"), self.best(runs, "armour")
        return attackers & defenders & ((hardest[0] > toughest[1]) | (hardest[1] > toughest[0]))

    def result(self, reserves: Numbers = 0) -> Batch:
        """The finished runs. `reserves`: for each entrant, how many more figures stood by."""
        survivors = {
            role: np.zeros((self.runs, len(self.engagement.force(role).squads)), dtype=np.int64)
            for role in ROLES
        }
        for entrant, left in zip(self.entrants, (self.left + reserves).T, strict=True):
            survivors[entrant.side][:, entrant.squad] += left
        attackers, defenders = (np.asarray(survivors[role].any(axis=1)) for role in ROLES)
        return Batch(outcomes_of(attackers, defenders), survivors, self.rounds)


def in_turn(precedence: Integers) -> list[Integers]:
    """The positions of equal values together, from the lowest value up."""
    # Ranks fit 16 bits more often than not, and NumPy sorts those in linear time.
    ranks = precedence - precedence.min(initial=0)
    order = np.argsort(ranks.astype(np.min_scalar_type(ranks.max(initial=0))), kind="stable")
    return np.split(order, np.flatnonzero(np.diff(ranks[order])) + 1)
