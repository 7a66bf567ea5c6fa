"""The odds of the house combat: exact for one squad against one, else simulated."""

from dataclasses import dataclass

import numpy as np

from rulesets.battle.odds import Distribution, Floats, Integers, Losses, Odds
from rulesets.battle.simulation import Batch, outcomes_of
from rulesets.battle.state import Fight, Outcome
from rulesets.games.realms.combat.pairing import Combat, CombatLine, CombatRank, chance_to_beat
from rulesets.progress import Progress

#: Units a side. The work of one exact exchange grows with the cube.
_MOST_EXACT = 200
#: A fight that is less likely than this to be going on counts as over.
_NEGLIGIBLE = 1e-14


@dataclass(frozen=True)
class Start:
    """Where the odds are taken from."""

    #: Of the attacker and the defender, the models left in each squad.
    models: tuple[list[int], list[int]]
    round: int
    #: Those still to come before a stalemate, numbered from 0 at the battle's beginning.
    exchanges: range


def start_of(field: Combat, fight: Fight, exchanges_this_round: int) -> Start:
    first = (fight.round - 1) * field.exchanges + exchanges_this_round
    end = max(fight.round, field.most_rounds) * field.exchanges
    models = fight.models("attacker"), fight.models("defender")
    return Start(models, fight.round, range(first, end))


def can_be_exact(field: Combat, start: Start) -> bool:
    lines = (field.attacker, field.defender)
    is_small = all(len(line.ranks) == 1 and line.force.models <= _MOST_EXACT for line in lines)
    # A game that is tracked by hand can go on past its end.
    is_open = all(map(any, start.models)) and start.round <= field.most_rounds
    return is_small and is_open


def exact_odds(field: Combat, start: Start, progress: Progress) -> Odds:
    """The exact odds, from a Markov chain over (attackers left, defenders left)."""
    attacker, defender = field.attacker, field.defender
    lead = field.lead(attacker.ranks[0], defender.ranks[0])
    mass = np.zeros((attacker.force.models + 1, defender.force.models + 1))
    support = field.support(*np.indices(mass.shape)[..., None])
    # A squad of healers has one for each of its beaten.
    chances = {
        int(bonus): (
            float(chance_to_beat(field.die, lead + bonus)) * (1 - field.chance_to_heal(defender)),
            float(chance_to_beat(field.die, -lead - bonus)) * (1 - field.chance_to_heal(attacker)),
        )
        for bonus in np.unique(support)
    }
    (attackers,), (defenders,) = start.models
    mass[attackers, defenders] = 1
    length = np.zeros(field.most_rounds + 1)
    going_on = 1.0
    for exchange in start.exchanges:
        progress(1 - going_on)
        fighting = np.where(mass > _NEGLIGIBLE**2, mass, 0)
        fighting[0] = fighting[:, 0] = mass[1:, 1:] = 0
        for bonus in np.unique(support[fighting > 0]):
            _exchange(np.where(support == bonus, fighting, 0), mass, *chances[bonus])
        still = float(mass[1:, 1:].sum())
        length[exchange // field.exchanges + 1] += max(0, going_on - still)
        if (going_on := still) < _NEGLIGIBLE:
            mass[1:, 1:] = going_on = 0
            break
    length[-1] += going_on
    shares: dict[Outcome, float] = {
        "attacker_wins": float(mass[1:, 0].sum()),
        "defender_wins": float(mass[0, 1:].sum()),
        "both_destroyed": 0.0,  # a pair loses one unit at most
        "stalemate": going_on,
    }
    total = sum(shares.values())
    rounds = Distribution.of(np.trim_zeros(length, "b") / length.sum())
    return Odds(
        "exact",
        {outcome: share / total for outcome, share in shares.items()},
        {
            "attacker": _losses(attacker, mass.sum(axis=1)),
            "defender": _losses(defender, mass.sum(axis=0)),
        },
        rounds.mean,
        rounds,
    )


def _losses(line: CombatLine, left: Floats) -> Losses:
    lost = Distribution.of(left[::-1] / left.sum())
    return Losses(lost, lost.mean * line.force.prices[0])


def _exchange(before: Floats, after: Floats, kills: float, dies: float) -> None:
    """Adds to `after` where one exchange leads.

    A state with n pairs takes one pair's step n times (Horner's rule).
    """
    rows, columns = (np.flatnonzero(before.any(axis=axis))[-1] + 1 for axis in (1, 0))
    live = before[:rows, :columns]
    moving = np.zeros_like(live)
    for pairs in range(min(live.shape) - 1, 0, -1):
        moving[pairs, pairs:] += live[pairs, pairs:]
        moving[pairs + 1 :, pairs] += live[pairs + 1 :, pairs]
        stepped = moving * max(0, 1 - kills - dies)
        stepped[:, :-1] += kills * moving[:, 1:]
        stepped[:-1] += dies * moving[1:]
        moving = stepped
    after[:rows, :columns] += moving


class RealmsSimulation:
    """Many battles at once. Arrays have a row for each battle and a column for each rank."""

    def __init__(self, field: Combat, start: Start) -> None:
        self._field, self._start = field, start
        self._lines = (field.attacker, field.defender)
        (self._attacking, ours), (self._defending, theirs) = map(_kinds, self._lines)
        # Between kinds of unit, not between squads, of which there may be thousands.
        self._bonus = np.array(
            [[field.lead(a, d) - a.combat + d.combat for d in theirs] for a in ours]
        )
        self._combat = [np.array([rank.combat for rank in line.ranks]) for line in self._lines]
        #: For each squad, the column of its rank.
        self._columns = [np.argsort([r.position for r in line.ranks]) for line in self._lines]

    def __call__(self, runs: int, rng: np.random.Generator, progress: Progress) -> Batch:
        field = self._field
        models = [
            np.tile([left[rank.position] for rank in line.ranks], (runs, 1))
            for line, left in zip(self._lines, self._start.models, strict=True)
        ]
        rounds = np.zeros(runs, dtype=np.int64)
        active = np.arange(runs)
        for exchange in self._start.exchanges:
            progress(1 - len(active) / runs)
            present = [side[active] for side in models]
            beaten = self._beaten(present[0], present[1], rng)
            for line, side, before, lost in zip(self._lines, models, present, beaten, strict=True):
                side[active] = before - lost + self._saved(line, before, lost, rng)
            rounds[active] = exchange // field.exchanges + 1
            active = active[models[0][active].any(axis=1) & models[1][active].any(axis=1)]
            if not len(active):
                break
        attacker, defender = self._by_squad(models)
        outcomes = outcomes_of(attacker.sum(axis=1) > 0, defender.sum(axis=1) > 0)
        return Batch(outcomes, {"attacker": attacker, "defender": defender}, rounds)

    def _by_squad(self, sides: list[Integers]) -> list[Integers]:
        return [side[:, columns] for side, columns in zip(sides, self._columns, strict=True)]

    def _beaten(
        self, attackers: Integers, defenders: Integers, rng: np.random.Generator
    ) -> tuple[Integers, Integers]:
        """How many of each rank are beaten, drawn for each stretch of like pairs."""
        ends = np.hstack([attackers.cumsum(axis=1), defenders.cumsum(axis=1)])
        front = np.minimum(attackers.sum(axis=1), defenders.sum(axis=1))
        order = ends.argsort(axis=1, kind="stable")
        cuts = np.minimum(np.take_along_axis(ends, order, axis=1), front[:, None])
        pairs = np.diff(cuts, axis=1, prepend=0)
        ends_attacker = order < attackers.shape[1]
        passed = ends_attacker.cumsum(axis=1) - ends_attacker
        ours = np.minimum(passed, attackers.shape[1] - 1)
        theirs = np.minimum(np.arange(order.shape[1]) - passed, defenders.shape[1] - 1)
        lead = self._bonus[self._attacking[ours], self._defending[theirs]]
        lead = lead + self._combat[0][ours] - self._combat[1][theirs]
        lead = lead + self._field.support(*self._by_squad([attackers, defenders]))[:, None]
        wins, loses = chance_to_beat(self._field.die, lead), chance_to_beat(self._field.die, -lead)
        won = rng.binomial(pairs, wins)
        lost = rng.binomial(pairs - won, np.minimum(1, loses / np.maximum(1 - wins, 1e-12)))
        return _summed(lost, ours, attackers.shape[1]), _summed(won, theirs, defenders.shape[1])

    def _saved(
        self, line: CombatLine, models: Integers, beaten: Integers, rng: np.random.Generator
    ) -> Integers | int:
        if line.heals_on is None:
            return 0
        healers = models[:, [bool(rank.abilities.heals) for rank in line.ranks]].sum(axis=1)
        treated = np.clip(healers[:, None] - (beaten.cumsum(axis=1) - beaten), 0, beaten)
        return np.asarray(rng.binomial(treated, self._field.chance_to_heal(line)))


def _kinds(line: CombatLine) -> tuple[Integers, list[CombatRank]]:
    """The kind of each rank, and a rank of each kind."""
    keys = [(line.force.squads[rank.position].unit, rank.categories) for rank in line.ranks]
    samples = dict(zip(keys, line.ranks, strict=True))
    numbers = {key: number for number, key in enumerate(samples)}
    return np.array([numbers[key] for key in keys]), list(samples.values())


def _summed(values: Integers, columns: Integers, width: int) -> Integers:
    cells = columns + width * np.arange(len(values))[:, None]
    sums = np.bincount(cells.ravel(), values.ravel(), width * len(values))
    return sums.astype(np.int64).reshape(-1, width)
