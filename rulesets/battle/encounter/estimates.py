"""The odds of an encounter, in batches that fit the memory whatever its size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rulesets.battle.encounter.reserves import foes_of, front_of
from rulesets.battle.encounter.simulation import Entrant, Simulation
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Integers, Odds
from rulesets.battle.simulation import Batch, sharpen
from rulesets.battle.state import ROLES, enemy_of
from rulesets.progress import Progress

#: Figures times runs in one batch, which bounds its memory.
_BATCH_CELLS = 100_000
#: Figures times rounds in all runs. Two great hosts get a wider margin instead of an hour's wait.
_MOST_WORK = 500_000_000
#: The losses for each foe that the first batches leave room for.
_USUAL_LOSSES = 4


@dataclass
class _Batches:
    """They leave the reserves out. If the losses reach those, the front is deepened."""

    engagement: Engagement
    entrants: Sequence[Entrant]
    make: type[Simulation]
    losses_per_foe: int = _USUAL_LOSSES
    work: int = 0

    def _is_bloodless(self) -> bool:
        """Nobody can wound anybody, so numbers do not matter."""
        thinnest = {
            enemy_of(side): min(e.values["armour"] for e in self.entrants if e.side == side)
            for side in ROLES
        }
        return all(e.values["pierces"] <= thinnest[e.side] for e in self.entrants)

    def front(self) -> tuple[list[Entrant], Integers]:
        depth = self.make.most_attackers(self.engagement) + self.losses_per_foe
        return front_of(self.entrants, 0 if self._is_bloodless() else depth)

    def simulate(self, runs: int, generator: np.random.Generator, progress: Progress) -> Batch:
        (front, reserves), foes = self.front(), foes_of(self.entrants)
        counts = np.array([entrant.count for entrant in front])
        runs = min(runs, max(1, _BATCH_CELLS // int(counts.sum())))
        simulation = self.make(self.engagement, front, runs, generator)
        for _round in simulation.play():
            progress(0)
            if not reserves.any():
                continue
            lost = simulation.sides(counts - simulation.left)
            worst = (side.sum(axis=1).max() / foes[r] for r, side in zip(ROLES, lost, strict=True))
            if max(worst) > self.losses_per_foe:
                self.losses_per_foe *= 2
                return self.simulate(runs, generator, progress)
        self.work += int(counts.sum() * simulation.rounds.sum())
        return simulation.result(reserves)


def estimates(
    engagement: Engagement,
    entrants: Sequence[Entrant],
    make: type[Simulation],
    progress: Progress,
) -> Iterator[Odds]:
    batches = _Batches(engagement, entrants, make)
    figures = sum(entrant.count for entrant in batches.front()[0])

    def watch(done: float) -> None:
        progress(min(1, max(done, batches.work / _MOST_WORK)))

    for odds in sharpen(engagement, batches.simulate, watch, cells=figures):
        yield odds
        if batches.work >= _MOST_WORK:
            return
