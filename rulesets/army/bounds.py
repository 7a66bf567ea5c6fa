"""Limits reduced to one shape: a count over some units that has a least or a most value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulesets.army.limits import Limit
from rulesets.army.muster import Muster
from rulesets.army.ruleset import Ruleset

Measure = Literal["models", "squads", "points"]

_NUMBERS: dict[str, Measure] = {
    "min_models": "models",
    "max_models": "models",
    "min_squads": "squads",
    "max_squads": "squads",
    "min_share": "points",
    "max_share": "points",
}


@dataclass(frozen=True, eq=False)
class Bound:
    limit: Limit
    #: The key of the limit that it comes from, such as `max_share`.
    rule: str
    #: What is counted: as unit ids, and as the units and categories that the limit names.
    units: frozenset[str]
    names: tuple[str, ...]
    measure: Measure
    is_minimum: bool
    amount: int | Fraction
    #: The units whose models scale it (`per_models`), or switch it on (`requires`, `excludes`).
    drivers: frozenset[str] = frozenset()

    @property
    def is_conditional(self) -> bool:
        return self.rule in ("requires", "excludes")

    @property
    def is_scaled(self) -> bool:
        """Whether the limit's `per_…` keys apply to it."""
        return self.rule in _NUMBERS and self.measure != "points"


@dataclass(frozen=True)
class Reading:
    """One bound, read off one roster."""

    bound: Bound
    found: int | Fraction
    #: `None` while the condition of `requires` or `excludes` is not met.
    limit: int | Fraction | None
    #: How many models of the bound's `drivers` there are.
    driving: int

    @property
    def excess(self) -> int | Fraction:
        """How far it is on the wrong side; zero or less when it holds."""
        if self.limit is None:
            return 0
        return self.limit - self.found if self.bound.is_minimum else self.found - self.limit


def _bounds_of(limit: Limit, ruleset: Ruleset, own: frozenset[str]) -> Iterator[Bound]:
    names = (*limit.units, *limit.categories)
    listed = frozenset(limit.units).union(*map(ruleset.units_in, limit.categories))
    units = listed & own if names else own
    if names and not units and listed & ruleset.units.keys():
        return  # it speaks of another people's units
    for rule, measure in _NUMBERS.items():
        if (amount := getattr(limit, rule)) is not None:
            drivers = ruleset.units_named(limit.of) & own
            is_minimum = rule.startswith("min_")
            yield Bound(limit, rule, units, names, measure, is_minimum, amount, drivers)
    for name in limit.requires:
        needed = ruleset.units_named([name]) & own
        yield Bound(limit, "requires", needed, (name,), "models", True, 1, units)
    for name in limit.excludes:
        banned = (ruleset.units_named([name]) & own) - units
        yield Bound(limit, "excludes", banned, (name,), "models", False, 0, units)
    if limit.unique:
        for unit in sorted(units):
            yield Bound(limit, "unique", frozenset([unit]), (unit,), "models", False, 1)


@dataclass(frozen=True)
class Bounds:
    all: Sequence[Bound]
    #: By unit id, the positions in `all` of the bounds that count it, and that it drives.
    counting: Mapping[str, Sequence[int]]
    driven: Mapping[str, Sequence[int]]


def bounds_for(ruleset: Ruleset, people: str | None) -> Bounds:
    people = ruleset.people_id(people)

    def derive() -> Bounds:
        own = frozenset(ruleset.units_of(people))
        limits = (limit for limit in ruleset.limits if limit.people in (None, people))
        bounds = [bound for limit in limits for bound in _bounds_of(limit, ruleset, own)]
        counting: dict[str, list[int]] = {}
        driven: dict[str, list[int]] = {}
        for at, bound in enumerate(bounds):
            for unit in bound.units:
                counting.setdefault(unit, []).append(at)
            for unit in bound.drivers:
                driven.setdefault(unit, []).append(at)
        return Bounds(bounds, counting, driven)

    return ruleset.remember(("bounds", people), derive)


def limit_of(bound: Bound, points: int | Fraction, armies: int, driving: int) -> int | Fraction:
    """The bound's least or most value, where the army is worth `points`."""
    if bound.measure == "points":
        return bound.amount * points
    if bound.is_scaled and bound.limit.per_points:
        return bound.amount * (points // bound.limit.per_points)
    if bound.is_scaled and bound.limit.per_models:
        return bound.amount * (driving // bound.limit.per_models)
    return bound.amount * (armies if bound.is_scaled and bound.limit.per_army else 1)


def points_base(muster: Muster) -> int | Fraction:
    """What shares are taken of: the agreed limit, or without one the points spent."""
    agreed = muster.roster.points_limit
    return muster.points if agreed is None else agreed


def read_bounds(muster: Muster) -> list[Reading]:
    bounds = bounds_for(muster.ruleset, muster.roster.people)
    found: list[int | Fraction] = [0] * len(bounds.all)
    driving = [0] * len(bounds.all)
    for unit, tally in muster.tallies.items():
        for at in bounds.counting.get(unit, ()):
            found[at] += getattr(tally, bounds.all[at].measure)
        for at in bounds.driven.get(unit, ()):
            driving[at] += tally.models
    points, armies = points_base(muster), muster.roster.armies
    return [
        Reading(
            bound,
            count,
            limit_of(bound, points, armies, models) if models or not bound.is_conditional else None,
            models,
        )
        for bound, count, models in zip(bounds.all, found, driving, strict=True)
    ]
