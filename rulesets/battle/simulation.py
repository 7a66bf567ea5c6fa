"""Many battles at once, until the odds are sharp."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import WANTED_MARGIN, Distribution, Integers, Losses, Odds
from rulesets.battle.party_odds import PartyTally
from rulesets.battle.state import OUTCOMES, ROLES, Role
from rulesets.progress import Progress

#: Enough for the wanted margin at even odds, where it is widest.
MOST_RUNS = 10_000
#: Enough to say "< 0.1 %" of an outcome that never came up.
_LEAST_RUNS = 3_000
#: Runs times squads that are spent on that at most. The margin holds all the same.
_SPARE_CELLS = 1_000_000
FIRST_BATCH = 200
#: Runs times squads in one batch, which bounds its memory.
_MOST_CELLS = 150_000
_Z = 1.959964


@dataclass(frozen=True)
class Batch:
    """Finished battles. The first axis of each array is the run."""

    #: Positions in `OUTCOMES`.
    outcomes: Integers
    #: The models left, a column for each squad.
    survivors: Mapping[Role, Integers]
    rounds: Integers
    #: The models lost in the first round.
    first_round: Mapping[Role, Integers] | None = None


#: Fights so many battles. It calls the `Progress` every round, so that it can be cancelled.
Simulator = Callable[[int, np.random.Generator, Progress], Batch]


def outcomes_of(attacker_stands: NDArray[np.bool_], defender_stands: NDArray[np.bool_]) -> Integers:
    """Each run's outcome, for `Batch.outcomes`. It is a stalemate where both stand."""
    return np.array([2, 1, 0, 3]).take(2 * attacker_stands + defender_stands)


def margin_of(share: float, runs: int) -> float:
    """The longer arm of Wilson's 95 % interval, which also holds for shares near 0 and 1."""
    widening = _Z**2 / runs
    centre = (share + widening / 2) / (1 + widening)
    arm = _Z * (share * (1 - share) / runs + widening / (4 * runs)) ** 0.5 / (1 + widening)
    return float(arm + abs(centre - share))


def sharpen(
    engagement: Engagement,
    simulate: Simulator,
    progress: Progress,
    cells: int | None = None,
    sizes: Sequence[int] = (),
    doubt: float = 0,
) -> Iterator[Odds]:
    """Ever sharper estimates; the last is `settled`. The same battle gives the same ones.

    `cells` is the width of one run, if the simulator keeps more than a column for each squad.
    A simulator whose large batches are truer gives the `sizes` of all that it wants played,
    and the `doubt` that widens an early estimate's margin, times its runs.
    """
    generator = np.random.default_rng(0)
    cells = max(1, cells or sum(len(force.squads) for force in engagement.forces))
    largest = max(1, _MOST_CELLS // cells)
    least = min(sum(sizes) or _LEAST_RUNS, _SPARE_CELLS // cells)
    tally, wishes = _Tally(engagement), iter(sizes)
    while True:
        size = next(wishes, max(FIRST_BATCH, 3 * tally.runs))
        size = min(largest, size, max(1, MOST_RUNS - tally.runs))
        size = min(size, least - tally.runs if tally.runs < least else size)
        tally.add(simulate(size, generator, lambda _part: progress(tally.done)))
        odds = tally.odds()
        # The margin shrinks with the root of the runs.
        tally.done = max(
            tally.done, min((WANTED_MARGIN / odds.margin) ** 2, tally.runs / max(1, least), 1)
        )
        if doubt and not (odds.settled and tally.runs >= least):
            odds = replace(odds, margin=min(odds.margin + doubt / tally.runs, 1))
        if odds.settled and tally.runs < least:
            continue
        yield odds
        if odds.settled:
            return


class _Tally:
    def __init__(self, engagement: Engagement) -> None:
        self.runs, self.done = 0, 0.0
        self._engagement = engagement
        self._outcomes = np.zeros(len(OUTCOMES))
        self._points = dict.fromkeys(ROLES, 0.0)
        self._samples: dict[str, list[Integers]] = {}
        self._parties = PartyTally(engagement)

    def add(self, batch: Batch) -> None:
        self.runs += len(batch.outcomes)
        self._outcomes += np.bincount(batch.outcomes, minlength=len(OUTCOMES))
        self._parties.add(batch.survivors)
        samples = {"rounds": batch.rounds}
        for role in ROLES:
            force = self._engagement.force(role)
            lost = np.array([squad.count for squad in force.squads]) - batch.survivors[role]
            self._points[role] += float(lost.sum(axis=0) @ np.array(force.prices))
            samples[role] = lost.sum(axis=1)
            if batch.first_round:
                samples[f"first {role}"] = batch.first_round[role]
        for key, values in samples.items():
            self._samples.setdefault(key, []).append(values.astype(np.int64))

    def odds(self) -> Odds:
        seen = {k: Distribution.observed(np.concatenate(v)) for k, v in self._samples.items()}
        shares = (self._outcomes / self.runs).tolist()
        first_round = {role: seen[key] for role in ROLES if (key := f"first {role}") in seen}
        parties = self._parties.odds()
        return Odds(
            "simulated",
            dict(zip(OUTCOMES, shares, strict=True)),
            {role: Losses(seen[role], self._points[role] / self.runs) for role in ROLES},
            seen["rounds"].mean,
            seen["rounds"],
            self.runs,
            max(margin_of(share, self.runs) for share in (*shares, *(p.wins for p in parties))),
            first_round or None,
            parties=parties,
        )
