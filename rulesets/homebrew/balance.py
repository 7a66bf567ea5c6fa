"""Each unit's price beside its fighting value."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

from rulesets.army.model.gear import outfit_of
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_number

#: A unit whose price and value differ by more than this factor is an outlier.
TOLERANCE = 1.25


@dataclass(frozen=True)
class Appraisal:
    unit: str
    name: str
    #: With the gear that it starts with.
    price: int | Fraction
    value: float
    #: The unit's own points that would make the two agree.
    fair_points: int

    @property
    def bargain(self) -> float:
        """Its worth for its price: above 1, it fights better than it costs."""
        return self.value / float(self.price) if self.price else float("inf") if self.value else 1

    @property
    def is_outlier(self) -> bool:
        return bool(self.value) and not 1 / TOLERANCE <= self.bargain <= TOLERANCE

    @property
    def verdict(self) -> str:
        if not self.value:
            return _("does not fight")
        if not self.price:
            return _("free")
        if not self.is_outlier:
            return _("fair")
        message = _("{percent} % too cheap") if self.bargain > 1 else _("{percent} % too dear")
        return message.format(percent=format_number(round(abs(1 / self.bargain - 1) * 100)))


def what_fights(ruleset: Ruleset) -> object:
    """The part of a ruleset that decides battles, so that a new price needs no new trials."""
    units = {
        key: (unit.profile, unit.gear, unit.categories, unit.effects)
        for key, unit in ruleset.units.items()
    }
    gear = {key: item.but(points=0, house=False) for key, item in ruleset.gear.items()}
    return units, gear, ruleset.stats, ruleset.wielding, ruleset.gear_groups, ruleset.rules


def appraisals(ruleset: Ruleset, values: Mapping[str, float]) -> list[Appraisal]:
    """Each unit's worth on the scale of today's prices, the furthest from fair first."""
    keys = filter(values.__contains__, ruleset.units)
    squads = (Squad(unit=key, gear=ruleset.units[key].gear) for key in keys)
    prices = {squad.unit: outfit_of(squad, ruleset).price for squad in squads}
    ratios = [float(price) / values[key] for key, price in prices.items() if price and values[key]]
    # Not the mean: a few spies and healers would make all who fight look too cheap.
    scale, found = median(ratios or [1]), []
    for key, price in prices.items():
        unit, value = ruleset.units[key], values[key] * scale
        fair = max(1, round(value - float(price - unit.points)))
        found.append(Appraisal(key, str(unit.name), price, value, fair))
    return sorted(found, key=lambda each: -max(each.bargain, 1 / each.bargain) if each.value else 0)
