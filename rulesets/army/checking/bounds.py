"""Limits reduced to one shape: a count over some units that has a least or a most value."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, overload

from rulesets.army.model.limits import Limit
from rulesets.army.model.muster import Muster, Tally
from rulesets.army.model.ruleset import Ruleset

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
    #: The categories by which gear makes any other squad count, or drive: a horse makes a rider.
    granted: frozenset[str] = frozenset()
    drivers_granted: frozenset[str] = frozenset()

    def counts(self, unit: str, categories: Set[str]) -> bool:
        return unit in self.units or not self.granted.isdisjoint(categories)

    def is_driven_by(self, unit: str, categories: Set[str]) -> bool:
        return unit in self.drivers or not self.drivers_granted.isdisjoint(categories)

    @cached_property
    def is_conditional(self) -> bool:
        return self.rule in ("requires", "excludes")

    @cached_property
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
    def by_gear(names: Iterable[str]) -> frozenset[str]:
        return ruleset.granted_categories.intersection(names)

    names = (*limit.units, *limit.categories)
    listed = ruleset.units_named(limit.units).union(*map(ruleset.units_in, limit.categories))
    units, granted = listed & own if names else own, by_gear(names)
    if listed and not units and not granted:
        return  # it speaks of another people's units
    scaling = (ruleset.units_named(limit.of) & own, granted, by_gear(limit.of))
    for rule, measure in _NUMBERS.items():
        if (amount := getattr(limit, rule)) is not None:
            is_minimum = rule.startswith("min_")
            yield Bound(limit, rule, units, names, measure, is_minimum, amount, *scaling)
    for name in limit.requires:
        needed, worn = ruleset.units_named([name]) & own, by_gear([name])
        yield Bound(limit, "requires", needed, (name,), "models", True, 1, units, worn, granted)
    for name in limit.excludes:
        # A unit on both sides does not exclude itself: a hero may exclude all other heroes.
        named, worn = ruleset.units_named([name]) & own, by_gear([name])
        for banned, drivers, *gear in (
            (named - units, units, worn, granted),
            (named & units, units - named, frozenset[str](), frozenset[str]()),
        ):
            if (banned or gear[0]) and (drivers or gear[1]):
                yield Bound(limit, "excludes", banned, (name,), "models", False, 0, drivers, *gear)
    if limit.unique:
        for unit in sorted(units):
            yield Bound(limit, "unique", frozenset([unit]), (unit,), "models", False, 1)


@dataclass(frozen=True)
class Bounds:
    all: Sequence[Bound]
    #: By unit id, the positions in `all` of the bounds that count it, and that it drives.
    counting: Mapping[str, Sequence[int]]
    driven: Mapping[str, Sequence[int]]
    #: The positions of the minimums, and of the bounds that gear has a say in.
    minimums: frozenset[int]
    geared: Sequence[int]

    def concerning(self, unit: str, categories: Set[str]) -> tuple[list[int], list[int]]:
        """The positions of the bounds that count such a squad, and of those that it drives."""
        counting, driven = self.through_gear(unit, categories)
        return [*self.counting.get(unit, ()), *counting], [*self.driven.get(unit, ()), *driven]

    def through_gear(self, unit: str, categories: Set[str]) -> tuple[list[int], list[int]]:
        """The bounds that count or depend on such a squad only because of its gear."""
        geared = [(at, self.all[at]) for at in self.geared] if categories else []
        return (
            [at for at, b in geared if unit not in b.units and b.counts(unit, categories)],
            [at for at, b in geared if unit not in b.drivers and b.is_driven_by(unit, categories)],
        )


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
        minimums = frozenset(at for at, bound in enumerate(bounds) if bound.is_minimum)
        geared = [at for at, bound in enumerate(bounds) if bound.granted or bound.drivers_granted]
        return Bounds(bounds, counting, driven, minimums, geared)

    return ruleset.remember(("bounds", people), derive)


def limit_of(bound: Bound, points: int | Fraction, armies: int, driving: int) -> int | Fraction:
    """The bound's least or most value, where the army is worth `points`."""
    if bound.measure == "points":
        return bound.amount * points
    if bound.is_scaled and bound.limit.per_points:
        floor = 0 if bound.is_minimum else bound.limit.min_allowed
        return max(floor, bound.amount * (points // bound.limit.per_points))
    if bound.is_scaled and bound.limit.per_models:
        return bound.amount * (driving // bound.limit.per_models)
    return bound.amount * (armies if bound.is_scaled and bound.limit.per_army else 1)


def points_base(muster: Muster) -> int | Fraction:
    """What shares are taken of: the agreed limit, or without one the points spent."""
    agreed = muster.roster.points_limit
    return muster.points if agreed is None else agreed


def squads_where(muster: Muster, concerns: Callable[[str, Set[str]], bool]) -> tuple[int, ...]:
    """The positions of the squads that a bound `counts`, or `is_driven_by`."""
    own = muster.ruleset.units_of(muster.roster.people)
    squads = enumerate(zip(muster.roster.squads, muster.outfits, strict=True))
    return tuple(
        at
        for at, (squad, outfit) in squads
        if squad.unit in own and concerns(squad.unit, outfit.categories)
    )


class Readings(Sequence[Reading]):
    """The reading of each bound. There may be hundreds, so each is made on demand."""

    def __init__(self, muster: Muster) -> None:
        self._bounds = bounds = bounds_for(muster.ruleset, muster.roster.people)
        self._points, self._armies = points_base(muster), muster.roster.armies
        self._found: dict[int, int | Fraction] = {}
        self._driving: dict[int, int] = {}
        for unit, tally in muster.tallies.items():
            self._add(tally, bounds.counting.get(unit, ()), bounds.driven.get(unit, ()))
        if bounds.geared:
            own, granted = (
                muster.ruleset.units_of(muster.roster.people),
                muster.ruleset.granted_categories,
            )
            for squad, outfit in zip(muster.roster.squads, muster.outfits, strict=True):
                if squad.count and squad.unit in own and (worn := outfit.categories & granted):
                    tally = Tally(squad.count, 1, outfit.cost(squad.count))
                    self._add(tally, *bounds.through_gear(squad.unit, worn))

    def _add(self, tally: Tally, counting: Iterable[int], driven: Iterable[int]) -> None:
        bounds, found, driving = self._bounds.all, self._found, self._driving
        for at in counting:
            found[at] = found.get(at, 0) + getattr(tally, bounds[at].measure)
        for at in driven:
            driving[at] = driving.get(at, 0) + tally.models

    def __len__(self) -> int:
        return len(self._bounds.all)

    @overload
    def __getitem__(self, at: int) -> Reading: ...

    @overload
    def __getitem__(self, at: slice) -> Sequence[Reading]: ...

    def __getitem__(self, at: int | slice) -> Reading | Sequence[Reading]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        at = range(len(self))[at]
        bound, driving = self._bounds.all[at], self._driving.get(at, 0)
        applies = driving or not bound.is_conditional
        limit = limit_of(bound, self._points, self._armies, driving) if applies else None
        return Reading(bound, self._found.get(at, 0), limit, driving)

    def broken(self) -> list[Reading]:
        """The readings that break their bound. A maximum with nothing under it is skipped."""
        suspects = self._bounds.minimums.union(self._found)
        return [self[at] for at in sorted(filter(self._is_broken, suspects))]

    def _is_broken(self, at: int) -> bool:
        bound, found = self._bounds.all[at], self._found.get(at, 0)
        if bound.measure == "points":
            # Cross-multiplied, since making a fraction takes ten times as long.
            found *= bound.amount.denominator
            limit = bound.amount.numerator * self._points
        elif bound.is_conditional and not self._driving.get(at):
            return False
        else:
            limit = limit_of(bound, self._points, self._armies, self._driving.get(at, 0))
        return found < limit if bound.is_minimum else found > limit
