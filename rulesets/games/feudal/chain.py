"""Two squads wearing each other down, as an absorbing Markov chain.

A state is the life points left on each side. `mass[a, d]` is its chance; row 0 and column 0 absorb.
Life never rises, so the chain is solved one row at a time, from the top.
"""

from dataclasses import dataclass

import numpy as np

from rulesets.battle.odds import Floats, Integers
from rulesets.progress import Progress

#: Smaller chances are dropped, since arithmetic on subnormal numbers is very slow.
_NEGLIGIBLE = 1e-90


def binomials(trials: Integers, chance: float, width: int) -> Floats:
    """A row for each of `trials`, with the chances of 0, 1, … successes: `width` or more."""
    successes = np.arange(max(int(trials.max()) + 1, width))
    failures = trials[:, None] - successes
    if chance in (0, 1):
        return np.asarray(successes == trials[:, None] * chance, dtype=float)
    log_factorial = np.log(np.maximum(successes, 1)).cumsum()
    ways = log_factorial[trials][:, None] - log_factorial - log_factorial[np.maximum(failures, 0)]
    logs = ways + successes * np.log(chance) + failures * np.log1p(-chance)
    return np.exp(np.where((failures >= 0) & (logs > np.log(_NEGLIGIBLE)), logs, -np.inf))


class Harm:
    """What one round does to one side, for each life that the enemy has when it begins."""

    def __init__(self, life: int, blows: Integers, chance: float, then: Floats | None) -> None:
        """`then[before, after]` is what the ground does to it after the blows."""
        wounds = binomials(blows, chance, life + 1)
        self.wounds = wounds[:, : life + 1]
        self.at_least = wounds[:, ::-1].cumsum(axis=1)[:, ::-1][:, : life + 1]
        self.then = then

    def from_life(self, life: int) -> Floats:
        """`[enemy's life - 1, life left]`"""
        left = self.wounds[1:, life::-1].copy()
        left[:, 0] = self.at_least[1:, life]
        return left if self.then is None else left @ self.then[: life + 1, : life + 1]

    def by_enemy(self, enemy_life: int, lost: Integers) -> Floats:
        """`[life - 1, life left]`. `lost` holds their difference, or -1 where it is negative."""
        left: Floats = np.append(self.wounds[enemy_life], 0)[lost]
        left[:, 0] = self.at_least[enemy_life, 1:]
        return left if self.then is None else left @ self.then


@dataclass(frozen=True)
class Exchange:
    """One round."""

    attacker: Harm
    defender: Harm

    def applied(self, mass: Floats, ignoring: float = 0.0) -> Floats:
        """Where the mass of the states that still fight goes."""
        after, lost = np.zeros_like(mass), _differences(mass.shape[1])
        for life in (np.flatnonzero(mass[1:, 1:].sum(axis=1) > ignoring) + 1).tolist():
            own = self.attacker.from_life(life) * mass[life, 1:, None]
            after[: life + 1] += own.T @ self.defender.by_enemy(life, lost)
        return after

    def to_the_end(self, mass: Floats, going_on: float, progress: Progress) -> Floats:
        """Repeats the round, each time with the chance `going_on`.

        The result holds where the mass is absorbed and, in each other state, the expected visits.
        """
        mass, lost = mass.copy(), _differences(mass.shape[1])
        identity = np.eye(mass.shape[1] - 1)
        for life in range(len(mass) - 1, 0, -1):
            progress(1 - life / len(mass))
            own = self.attacker.from_life(life) * going_on
            foe = self.defender.by_enemy(life, lost)
            unscathed = own[:, life, None] * foe
            visits = np.linalg.solve(identity - unscathed[:, 1:].T, mass[life, 1:])
            visits[visits < _NEGLIGIBLE] = 0
            mass[:life] += (own[:, :life].T * visits) @ foe
            mass[life, 0] += visits @ unscathed[:, 0]
            mass[life, 1:] = visits
        return mass


def _differences(size: int) -> Integers:
    return np.asarray(np.maximum(np.arange(1, size)[:, None] - np.arange(size), -1))
