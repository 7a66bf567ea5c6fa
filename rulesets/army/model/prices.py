"""The prices that a roster was saved with, and what has become of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rulesets.army.model.catalogue import Gear, Unit
from rulesets.army.model.roster import Prices, Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_number, ngettext, signed


@dataclass(frozen=True)
class PriceChange:
    name: str
    before: int | Fraction
    after: int | Fraction
    #: How many models of the roster pay it.
    models: int

    @property
    def difference(self) -> int | Fraction:
        return (self.after - self.before) * self.models

    def __str__(self) -> str:
        return ngettext(
            "{name}: {before} → {after} points, {difference} for {models} model.",
            "{name}: {before} → {after} points, {difference} for {models} models.",
            self.models,
        ).format(
            name=self.name,
            before=format_number(self.before),
            after=format_number(self.after),
            difference=signed(self.difference),
            models=format_number(self.models),
        )


def _payers(roster: Roster) -> tuple[Counter[str], Counter[str]]:
    """How many models there are of each unit, and with each item."""
    units: Counter[str] = Counter()
    gear: Counter[str] = Counter()
    for squad in roster.squads:
        units[squad.unit] += squad.count
        for item in squad.gear:
            gear[item] += squad.count
    return units, gear


def _listed(
    held: Iterable[str], offered: Mapping[str, Unit | Gear], old: Mapping[str, int | Fraction]
) -> dict[str, int | Fraction]:
    known = (key for key in held if key in offered or key in old)
    return {key: offered[key].points if key in offered else old[key] for key in known}


def with_prices(roster: Roster, ruleset: Ruleset | None) -> Roster:
    """The roster with today's prices noted; for what no longer exists, the last known."""
    units, gear = _payers(roster)
    prices = Prices(
        units=_listed(units, ruleset.units if ruleset else {}, roster.prices.units),
        gear=_listed(gear, ruleset.gear if ruleset else {}, roster.prices.gear),
    )
    return roster.but(prices=prices)


def with_missing_prices(roster: Roster, ruleset: Ruleset) -> Roster:
    """The roster with today's prices noted only where it remembers none."""
    old, today = roster.prices, with_prices(roster, ruleset).prices
    units, gear = {**today.units, **old.units}, {**today.gear, **old.gear}
    return roster.but(prices=Prices(units=units, gear=gear))


def _changes(
    payers: Mapping[str, int], offered: Mapping[str, Unit | Gear], old: Mapping[str, int | Fraction]
) -> Iterator[PriceChange]:
    for key, models in payers.items():
        if key in old and key in offered and old[key] != offered[key].points:
            yield PriceChange(str(offered[key].name), old[key], offered[key].points, models)


def price_changes(roster: Roster, ruleset: Ruleset) -> list[PriceChange]:
    """What costs otherwise than when the roster was saved, the largest change first."""
    units, gear = _payers(roster)
    changes = (
        *_changes(units, ruleset.units, roster.prices.units),
        *_changes(gear, ruleset.gear, roster.prices.gear),
    )
    return sorted(changes, key=lambda change: -abs(float(change.difference)))


def price_summary(changes: Iterable[PriceChange]) -> str:
    message = _("Prices have changed since this army was saved: {difference} points in all.")
    return message.format(difference=signed(sum(change.difference for change in changes)))


def price_remarks(roster: Roster, ruleset: Ruleset) -> list[str]:
    changes = price_changes(roster, ruleset)
    return [price_summary(changes), *map(str, changes)] if changes else []
