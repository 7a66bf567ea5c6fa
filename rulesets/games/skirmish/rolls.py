"""What an attack roll means, stated once for the tracker, the chances and the odds."""

from collections.abc import Sequence
from typing import get_args

from rulesets.battle.encounter.simulation import Numbers
from rulesets.games.skirmish.rules import D100, Condition, Grades

FUMBLE, MISS, LIGHT, MEDIUM, HEAVY, CRITICAL = range(-1, 5)
#: By severity. `None` is no condition.
CONDITIONS: tuple[Condition | None, ...] = (None, *get_args(Condition))


def grade_of(
    natural: Numbers, total: Numbers, thresholds: Sequence[Numbers], fumble: Numbers
) -> Numbers:
    """How well a roll hits. `total` includes the modifier, and a reroll has a `fumble` of 0."""
    reached = sum((total >= least) & (least <= D100) for least in thresholds)
    return (natural > fumble) * (reached - FUMBLE) + FUMBLE


def is_double(natural: Numbers) -> Numbers:
    return (natural % 11 == 0) | (natural == D100)


def is_worst(natural: Numbers, *, first_blow: bool) -> Numbers:
    """Whether a fumble is of the worst kind."""
    return (natural == 1) & first_blow


def damage_of(grade: Numbers, added: Numbers, armour: Numbers, grades: Grades) -> Numbers:
    """The damage of a hit. `added` is the hit's strength, the weapon's damage and the limb's."""
    plain = sum((grade == at) * each.damage for at, each in enumerate(grades.rising, LIGHT))
    damage = plain + added - armour
    return damage * ((grade >= LIGHT) & (damage > 0))


def severity_of(grade: Numbers, damage: Numbers, full_life: Numbers, grades: Grades) -> Numbers:
    """The wound's condition, as a position in `CONDITIONS`."""
    severity: Numbers = 0
    for at, each in enumerate(grades.rising, LIGHT):
        deep = damage * each.share.denominator >= full_life * each.share.numerator
        reached = (grade >= at) & (damage > 0) & deep
        severity = severity + reached * (CONDITIONS.index(each.condition) - severity)
    return severity


def works(total: int, skill: int) -> bool:
    """Whether a spell or an initiative action works. By a house rule, high is good."""
    return total + skill > D100
