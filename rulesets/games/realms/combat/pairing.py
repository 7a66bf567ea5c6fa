"""The house combat, stated once: who meets whom, and what each adds to the die."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from rulesets.army.model.profile import as_number
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.odds import Floats, Integers
from rulesets.games.realms.rules import SPECIAL, Abilities, Outnumbering, abilities, rules_of

#: Against dividing by 0, and against rounding a whole step down.
_TINY = 1e-9


@dataclass(frozen=True)
class CombatRank:
    """One squad in the line."""

    position: int
    combat: int
    categories: frozenset[str]
    abilities: Abilities


@dataclass(frozen=True)
class CombatLine:
    """A side in the order in which it pairs off: the strongest first, special units last."""

    force: BattleForce
    ranks: Sequence[CombatRank]

    @cached_property
    def heals_on(self) -> int | None:
        """The roll on which a model is healed. Healers of several kinds all work like the best."""
        return min((r.abilities.heals for r in self.ranks if r.abilities.heals), default=None)

    @cached_property
    def prices(self) -> Floats:
        """Of one model of each squad."""
        return np.array(self.force.prices, dtype=float)

    @cached_property
    def _commands(self) -> Integers:
        ranks = sorted(self.ranks, key=lambda rank: rank.position)
        return np.array([rank.abilities.commands for rank in ranks], dtype=np.int64)

    def command(self, models: ArrayLike) -> Integers:
        """The bonus of the best general who is left."""
        return np.asarray(((np.asarray(models) > 0) * self._commands).max(axis=-1, initial=0))

    def value(self, rank: CombatRank, enemy: CombatRank) -> int:
        against = rank.abilities.against
        bonus = sum(against.get(category, 0) for category in enemy.categories)
        return rank.combat + bonus + rank.abilities.defending * (self.force.role == "defender")


def line_of(force: BattleForce) -> CombatLine:
    known = abilities(force.ruleset)
    ranks = [
        CombatRank(
            at, int(as_number(outfit.profile.get("combat"))), outfit.categories, known[squad.unit]
        )
        for at, (squad, outfit) in enumerate(zip(force.squads, force.outfits, strict=True))
    ]
    return CombatLine(
        force, sorted(ranks, key=lambda rank: (SPECIAL in rank.categories, -rank.combat))
    )


@dataclass(frozen=True)
class Combat:
    attacker: CombatLine
    defender: CombatLine
    die: int
    exchanges: int
    most_rounds: int
    outnumbering: Outnumbering

    def support(self, attackers: ArrayLike, defenders: ArrayLike) -> Integers:
        """What all attackers add for numbers and generals, less what all defenders add.

        The last axis of each side holds the models that are left in its squads.
        """
        return self.by_numbers(attackers, defenders) + self.by_command(attackers, defenders)

    def by_command(self, attackers: ArrayLike, defenders: ArrayLike) -> Integers:
        return self.attacker.command(attackers) - self.defender.command(defenders)

    def by_numbers(self, attackers: ArrayLike, defenders: ArrayLike) -> Integers:
        ours, theirs = np.asarray(attackers), np.asarray(defenders)
        units = ours.sum(axis=-1), theirs.sum(axis=-1)
        points = ours @ self.attacker.prices, theirs @ self.defender.prices
        own, other = (
            np.minimum(self._bonus(*units[::turn]), self._bonus(*points[::turn]))
            for turn in (1, -1)
        )
        return np.asarray(own - other)

    def _bonus(self, own: Floats, other: Floats) -> Integers:
        step = np.maximum(other, _TINY) * self.outnumbering.per_cent / 100
        steps = np.clip((own - other) / step + _TINY, 0, self.outnumbering.most)
        return np.asarray(steps, dtype=np.int64)

    def lead(self, attacking: CombatRank, defending: CombatRank) -> int:
        """By how much the attacker's value is the higher."""
        return self.attacker.value(attacking, defending) - self.defender.value(defending, attacking)

    def chance_to_heal(self, line: CombatLine) -> float:
        return max(0, self.die + 1 - line.heals_on) / self.die if line.heals_on else 0.0

    def pairs(
        self, attackers: Sequence[int], defenders: Sequence[int]
    ) -> Iterator[tuple[CombatRank, CombatRank, int]]:
        """How many of each two squads meet, given the models left in each. The rest wait."""
        queue = iter(self.defender.ranks)
        enemy, free = self.defender.ranks[0], 0
        for rank in self.attacker.ranks:
            unpaired = attackers[rank.position]
            while unpaired:
                while not free:
                    if (following := next(queue, None)) is None:
                        return
                    enemy, free = following, defenders[following.position]
                count = min(unpaired, free)
                yield rank, enemy, count
                unpaired, free = unpaired - count, free - count


def chance_to_beat(die: int, lead: Integers | int) -> Floats:
    """The chance that a die plus `lead` is higher than another die."""
    differences = np.arange(-die, die + 1)
    ways = np.maximum(0, die - np.abs(differences))
    # Counts the ways in which the other die exceeds this one by less than `lead`.
    below = np.cumsum(ways) - ways
    chances: Floats = below[np.clip(lead, -die, die) + die] / die**2
    return chances


def field_of(engagement: Engagement) -> Combat:
    rules = rules_of(engagement.ruleset)
    attacker, defender = map(line_of, engagement.forces)
    return Combat(
        attacker,
        defender,
        rules.die,
        rules.exchanges_per_phase,
        rules.most_rounds,
        rules.outnumbering,
    )
