"""The odds of an encounter, in batches that fit the memory whatever its size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rulesets.battle.encounter.simulation import Entrant, Simulation
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import Integers, Odds
from rulesets.battle.simulation import Batch, sharpen
from rulesets.battle.state import OUTCOMES, ROLES, Fight, LogLine, Role, SquadState, enemy_of
from rulesets.dice.rolls import Dice
from rulesets.language import _, format_number
from rulesets.progress import Progress
from rulesets.values import LARGEST_NUMBER

#: Figures times runs in one batch, which bounds its memory.
_BATCH_CELLS = 100_000
#: Figures times rounds in all runs. Two large armies get a wider margin instead of an hour's wait.
_MOST_WORK = 500_000_000
#: The losses for each foe that the first batches leave room for.
_USUAL_LOSSES = 4

#: The blows of more figures than this would overflow the log.
BLOW_BY_BLOW = 200


def foes_of(entrants: Sequence[Entrant]) -> Counter[Role]:
    """How many figures each side has against it."""
    foes: Counter[Role] = Counter()
    for entrant in entrants:
        foes[enemy_of(entrant.side)] += entrant.count
    return foes


def front_of(entrants: Sequence[Entrant], depth: int) -> tuple[list[Entrant], Integers]:
    """The first `depth` figures for each foe, and how many of each entrant are left in reserve.

    Of a side that far outnumbers the other, only these ever fight. One figure of every entrant
    stays, since the best values of a side count.
    """
    room = {side: depth * foes for side, foes in foes_of(entrants).items()}
    front, reserves = [], []
    for entrant in entrants:
        count = max(1, min(entrant.count, room[entrant.side]))
        front.append(replace(entrant, count=count))
        reserves.append(entrant.count - count)
        room[entrant.side] -= entrant.count
    return front, np.array(reserves)


def fight_as_armies(
    engagement: Engagement,
    fight: Fight,
    entrants: Sequence[Entrant],
    make: type[Simulation],
    dice: Dice,
) -> tuple[Fight, list[LogLine]]:
    """Fights out two crowds at once. The log has each side's losses in each round."""
    generator = np.random.default_rng(dice.roll(LARGEST_NUMBER).total)
    # A foe brings down one figure in a round at most.
    depth = make.most_attackers(engagement) + make.most_rounds(engagement)
    front, reserves = front_of(entrants, depth)
    simulation = make(engagement, front, 1, generator)
    phase = list(engagement.game.phases(engagement))[-1]
    before, lines = [force.models for force in engagement.forces], []
    for round in simulation.play():
        after = [int(side.sum()) for side in simulation.sides(simulation.left + reserves)]
        for role, stood, left in zip(ROLES, before, after, strict=True):
            text = _("Down in this round: {lost}. Still standing: {left}.").format(
                lost=format_number(stood - left), left=format_number(left)
            )
            lines.append(LogLine(text=text, side=role, round=round, phase=phase))
        before = after
    result = simulation.result(reserves)
    standings = {
        role: tuple(SquadState(models=left) for left in survivors[0].tolist())
        for role, survivors in result.survivors.items()
    }
    outcome = OUTCOMES[result.outcomes[0]]
    return fight.but(round=lines[-1].round, phase=phase, outcome=outcome, **standings), lines


@dataclass
class _Batches:
    """Simulates runs without the reserves. If the losses reach those, the front is deepened."""

    engagement: Engagement
    entrants: Sequence[Entrant]
    make: type[Simulation]
    losses_per_foe: int = _USUAL_LOSSES
    work: int = 0

    def _is_bloodless(self) -> bool:
        """Whether nobody can wound anybody, so that numbers do not matter."""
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
