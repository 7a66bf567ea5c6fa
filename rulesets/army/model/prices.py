"""The prices that a roster was saved with, and what has become of them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from rulesets.army.model.catalogue import Gear, Unit
from rulesets.army.model.roster import Prices, Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_number, ngettext, signed


@dataclass(frozen=True)
class PriceChange:
    name: str
    before: int | Fraction
    after: int | Fraction
    #: How often the roster pays it, and how often it did: `per: squad` may have come or gone.
    times: int
    times_before: int
    is_per_squad: bool = False

    @property
    def difference(self) -> int | Fraction:
        return self.after * self.times - self.before * self.times_before

    def __str__(self) -> str:
        if self.is_per_squad:
            message = ngettext(
                "{name}: {before} → {after} points per squad, {difference} for {models} squad.",
                "{name}: {before} → {after} points per squad, {difference} for {models} squads.",
                self.times,
            )
        else:
            message = ngettext(
                "{name}: {before} → {after} points, {difference} for {models} model.",
                "{name}: {before} → {after} points, {difference} for {models} models.",
                self.times,
            )
        return message.format(
            name=self.name,
            before=format_number(self.before),
            after=format_number(self.after),
            difference=signed(self.difference),
            models=format_number(self.times),
        )


def _listed(
    held: Iterable[str], offered: Mapping[str, Unit | Gear], old: Mapping[str, int | Fraction]
) -> dict[str, int | Fraction]:
    known = (key for key in held if key in offered or key in old)
    return {key: offered[key].points if key in offered else old[key] for key in known}


def with_prices(roster: Roster, ruleset: Ruleset | None) -> Roster:
    """The roster with today's prices noted; for what no longer exists, the last known."""
    old, units, gear = roster.prices, *((ruleset.units, ruleset.gear) if ruleset else ({}, {}))
    held = dict.fromkeys(squad.unit for squad in roster.squads)
    items = dict.fromkeys(item for squad in roster.squads for item in squad.gear)
    own = {k: units[k].gear_points if k in units else old.gear_points.get(k, {}) for k in held}
    own = {key: {i: p for i, p in each.items() if i in items} for key, each in own.items()}
    prices = Prices(
        units=_listed(held, units, old.units),
        gear=_listed(items, gear, old.gear),
        gear_points={key: each for key, each in own.items() if each},
        per_squad=tuple(
            i for i in items if (gear[i].per == "squad" if i in gear else i in old.per_squad)
        ),
    )
    return roster.but(prices=prices)


def with_missing_prices(roster: Roster, ruleset: Ruleset) -> Roster:
    """The roster with today's prices noted only where it remembers none."""
    old, today = roster.prices, with_prices(roster, ruleset).prices
    own = {
        unit: {i: p for i, p in each.items() if unit not in old.units or i not in old.gear}
        for unit, each in today.gear_points.items()
    }
    prices = Prices(
        units={**today.units, **old.units},
        gear={**today.gear, **old.gear},
        gear_points=own | {k: {**own.get(k, {}), **each} for k, each in old.gear_points.items()},
        per_squad=(*old.per_squad, *(item for item in today.per_squad if item not in old.gear)),
    )
    return roster.but(prices=prices)


def _payments(squad: Squad, old: Prices, ruleset: Ruleset) -> Iterator[tuple[str, PriceChange]]:
    """What one squad paid and pays, as far as both are known, by what it is paid for."""
    unit, count = ruleset.units.get(squad.unit), squad.count
    if unit and squad.unit in old.units:
        change = PriceChange(str(unit.name), old.units[squad.unit], unit.points, count, count)
        yield f"unit {squad.unit}", change
    own = old.gear_points.get(squad.unit, {})
    for item in squad.gear:
        has_own_price = item in own or bool(unit and item in unit.gear_points)
        is_known = item in old.gear and (squad.unit in old.units or not has_own_price)
        if is_known and (gear := ruleset.gear.get(item)):
            change = PriceChange(
                f"{gear.name} ({ruleset.name_of(squad.unit)})" if has_own_price else str(gear.name),
                own.get(item, old.gear[item]),
                ruleset.gear_price(squad.unit, item),
                gear.copies(count),
                min(count, 1) if item in old.per_squad else count,
                gear.per == "squad",
            )
            yield f"gear {item} {squad.unit if has_own_price else ''}", change


def price_changes(roster: Roster, ruleset: Ruleset) -> list[PriceChange]:
    """What costs otherwise than when the roster was saved, the largest change first."""
    found: dict[str, PriceChange] = {}
    for squad in roster.squads if roster.prices.units or roster.prices.gear else ():
        for key, change in _payments(squad, roster.prices, ruleset):
            if known := found.get(key):
                times, before = known.times + change.times, known.times_before + change.times_before
                found[key] = replace(known, times=times, times_before=before)
            else:
                found[key] = change
    changes = (each for each in found.values() if each.before != each.after or each.difference)
    return sorted(changes, key=lambda change: -abs(float(change.difference)))


def price_summary(changes: Iterable[PriceChange]) -> str:
    message = _("Prices have changed since this army was saved: {difference} points in all.")
    return message.format(difference=signed(sum(change.difference for change in changes)))


def price_remarks(roster: Roster, ruleset: Ruleset) -> list[str]:
    changes = price_changes(roster, ruleset)
    return [price_summary(changes), *map(str, changes)] if changes else []
