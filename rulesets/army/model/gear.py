"""What a squad may carry, and the values and price that result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rulesets.army.model.catalogue import Gear, Unit
from rulesets.army.model.profile import Profile, StatValue, as_number, format_value
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.files.limits import MODELS
from rulesets.language import _, format_list, format_number, ngettext


@dataclass(frozen=True)
class Change:
    """What changed a value."""

    #: One item, the two of a pair, or none for a value that the squad gives itself.
    items: tuple[str, ...]
    before: StatValue | None
    after: StatValue
    stat: str

    def describe(self, ruleset: Ruleset) -> str:
        cause = format_list(str(ruleset.gear[item].name) for item in self.items) or _("Own value")
        before, after = (ruleset.stat_text(self.stat, each) for each in (self.before, self.after))
        return f"{cause}: {before} → {after}"


@dataclass(frozen=True)
class Outfit:
    """What follows from a squad's unit and gear: one model's values, the price and the size."""

    unit: Unit | None
    profile: Profile
    changes: Mapping[str, Sequence[Change]]
    categories: frozenset[str]
    #: For each model.
    price: int | Fraction
    #: Gear that it may not have, or that does not exist. It is paid for but has no effect.
    refused: tuple[str, ...]
    #: Gear that it has and may have.
    carried: tuple[str, ...]
    #: What of that acts on every model: not a `per: squad` item, unless its bearer is alone.
    worn: tuple[str, ...] = ()
    #: Of its categories, those that every model has: one horse makes no squad ride.
    model_categories: frozenset[str] = frozenset()
    #: Paid once, whatever the squad's size.
    squad_price: int | Fraction = 0
    #: The models that it may have, by the unit's size, its budgets and its unique items.
    sizes: range = range(1, MODELS.most + 1)
    #: For each gear group whose `least` is not met, the items that it could still take.
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def cost(self, models: int) -> int | Fraction:
        """The price of a squad of so many. An empty one costs nothing."""
        return models * self.price + self.squad_price if models else 0


def outfit_of(squad: Squad, ruleset: Ruleset) -> Outfit:
    own = repr(squad.profile) if squad.profile else ""
    key = ("outfit", squad.unit, squad.gear, own, squad.count == 1)
    return ruleset.remember(key, lambda: _dress(squad, ruleset))


def squad_cost(squad: Squad, ruleset: Ruleset) -> int | Fraction:
    return outfit_of(squad, ruleset).cost(squad.count)


def gear_cost(unit: str, items: Iterable[str], models: int, ruleset: Ruleset) -> int | Fraction:
    """What a squad of so many models pays for these items."""
    return sum(ruleset.gear[i].copies(models) * ruleset.gear_price(unit, i) for i in items)


def in_group(items: Iterable[str], group: str, ruleset: Ruleset) -> list[str]:
    return [item for item in items if item in ruleset.gear and ruleset.gear[item].group == group]


def secret_gear_of(squad: Squad, ruleset: Ruleset) -> tuple[str, ...]:
    """The squad's secret items, and those that would give one away because they need it."""
    hidden = set(secret := squad.secret_gear)
    telling = (i for i in squad.gear if i not in hidden and hidden & set(ruleset.with_needs(i)))
    return (*secret, *telling) if hidden else ()


def own_profile(squad: Squad, ruleset: Ruleset) -> dict[str, StatValue]:
    """The unit's values with the squad's overrides, before gear."""
    unit = ruleset.units.get(squad.unit)
    return fitting(unit.profile if unit else {}, ruleset) | fitting(squad.profile, ruleset)


def fitting(written: Profile, ruleset: Ruleset) -> dict[str, StatValue]:
    """Those values that name a stat and have its shape, under the stat's own key."""
    values = {}
    for name, value in written.items():
        key = ruleset.stat_key(name)
        if key and (fitted := ruleset.stats[key].fit(value)) is not None:
            values[key] = fitted
    return values


def misfits(written: Profile, ruleset: Ruleset) -> Iterator[str]:
    """A message for each value that `fitting` leaves out."""
    for name, value in written.items():
        if (key := ruleset.stat_key(name)) is None:
            message = _("There is no value “{key}”. Possible: {keys}.")
            yield message.format(key=name, keys=", ".join(ruleset.stats))
        elif ruleset.stats[key].fit(value) is None:
            yield ruleset.stats[key].misfit(key, format_value(value))


def _dress(squad: Squad, ruleset: Ruleset) -> Outfit:
    unit = ruleset.units.get(squad.unit)
    if unit is None:
        return Outfit(None, {}, {}, frozenset(), 0, (), ())
    carried = _allowed(squad, ruleset)
    refused = (Counter(squad.gear) - Counter(carried)).elements()
    worn = [item for item in carried if ruleset.gear[item].per == "model" or squad.count == 1]

    plain = fitting(unit.profile, ruleset)
    profile = own_profile(squad, ruleset)
    changes = {
        key: [Change((), plain.get(key), value, key)]
        for key, value in profile.items()
        if value != plain.get(key)
    }
    for items, bonus in _bonuses(worn, ruleset):
        for key, more in fitting(bonus, ruleset).items():
            before = profile.get(key)
            profile[key] = more if before is None else ruleset.stats[key].raised(before, more)
            changes.setdefault(key, []).append(Change(items, before, profile[key], key))

    granted = (category for item in carried for category in ruleset.gear[item].grants)
    each, once = _prices(squad.unit, squad.gear, ruleset)
    return Outfit(
        unit,
        profile,
        changes,
        frozenset((*unit.categories, *granted)),
        unit.points + each,
        tuple(refused),
        tuple(carried),
        tuple(worn),
        frozenset(unit.categories).union(*(ruleset.gear[item].grants for item in worn)),
        once,
        _sizes(squad.unit, carried, ruleset),
        _open_choices(squad, carried, ruleset),
    )


def _allowed(squad: Squad, ruleset: Ruleset) -> list[str]:
    """The gear that the squad may have. Of two that clash the earlier stays, with what it needs."""
    carried: list[str] = []
    for item in squad.gear:
        tried = list(carried)
        for each in ruleset.with_needs(item):
            if each not in carried:
                if each not in squad.gear or why_unfit(squad, each, ruleset, tried):
                    break
                tried.append(each)
        else:
            carried = tried
    return sorted(carried, key=squad.gear.index)


def _prices(
    unit: str, items: Iterable[str], ruleset: Ruleset
) -> tuple[int | Fraction, int | Fraction]:
    """What the items cost for each model, and once for the squad."""
    known = [item for item in items if item in ruleset.gear]
    once = gear_cost(unit, (i for i in known if ruleset.gear[i].per == "squad"), 1, ruleset)
    return gear_cost(unit, known, 1, ruleset) - once, once


def _sizes(unit: str, carried: Sequence[str], ruleset: Ruleset) -> range:
    size = ruleset.units[unit].size
    ends = [size.max or MODELS.most]
    ends += [1 for i in carried if ruleset.gear[i].unique and ruleset.gear[i].per == "model"]
    for group, budget in ruleset.units[unit].budgets.items():
        each, once = _prices(unit, in_group(carried, group, ruleset), ruleset)
        if once > budget or each:
            ends.append(0 if once > budget else (budget - once) // each)
    return range(size.min, min(ends) + 1)


def _open_choices(squad: Squad, carried: Sequence[str], ruleset: Ruleset) -> dict[str, list[str]]:
    choices = {}
    for key, group in ruleset.gear_groups.items():
        held = in_group(carried, key, ruleset) if group.least else []
        if len(held) < group.least and (
            offered := [
                item
                for item in in_group(ruleset.gear, key, ruleset)
                if not why_not(squad, item, ruleset, carried)
                and _sizes(squad.unit, [*held, item], ruleset)
            ]
        ):
            choices[key] = offered
    return choices


def _bonuses(carried: list[str], ruleset: Ruleset) -> list[tuple[tuple[str, ...], Profile]]:
    bonuses: list[tuple[tuple[str, ...], Profile]] = []
    for item in carried:
        gear = ruleset.gear[item]
        bonuses.append(((item,), gear.bonus))
        if gear.pair and gear.pair in carried:
            bonuses.append(((item, gear.pair), gear.pair_bonus))
    # Penalties first, so that the order of the gear cannot decide what the upper limit swallows.
    return sorted(bonuses, key=lambda bonus: min(map(as_number, bonus[1].values()), default=0))


def why_not(
    squad: Squad, item: str, ruleset: Ruleset, beside: Sequence[str] | None = None
) -> str | None:
    """Why the squad may not take `item` beside what it carries. `None` if it may."""
    if beside is None:
        beside = [other for other in outfit_of(squad, ruleset).carried if other != item]
    if cause := why_unfit(squad, item, ruleset, beside):
        return cause
    missing = [gear_name(n, ruleset) for n in ruleset.gear[item].needs if n not in (*beside, item)]
    return _("Only together with {items}.").format(items=format_list(missing)) if missing else None


def why_unfit(squad: Squad, item: str, ruleset: Ruleset, beside: Sequence[str]) -> str | None:
    """As `why_not`, but without asking for the items that this one needs."""
    gear, unit = ruleset.gear.get(item), ruleset.units.get(squad.unit)
    if gear is None or unit is None:
        return _("“{name}” is not in the catalogue.").format(name=squad.unit if gear else item)
    if item in beside:
        return _("The squad has it already.")
    if gear.people and unit.people and gear.people != unit.people:
        return _("Only for {whom}.").format(whom=ruleset.people(gear.people).name)
    if gear.only_for and not {squad.unit, *unit.categories} & set(gear.only_for):
        return _("Only for {whom}.").format(whom=format_list(map(ruleset.name_of, gear.only_for)))
    profile = own_profile(squad, ruleset)
    for name, least in gear.requires.items():
        key = ruleset.stat_key(name) or name
        if as_number(profile.get(key)) < least:
            return _("Needs {stat} {least}; the squad has {found}.").format(
                stat=ruleset.stat_heading(key),
                least=least,
                found=format_number(as_number(profile.get(key))),
            )
    others = [ruleset.gear[other] for other in beside]
    # In a squad, each `per: squad` item has a bearer of its own, who puts down what he must.
    held = [each for each in others if unit.size.max == 1 or each.per == gear.per == "model"]
    return _group_is_full(gear, others, ruleset) or _hands_are_full(gear, held, profile, ruleset)


def _names(items: Sequence[Gear]) -> str:
    return format_list(str(item.name) for item in items)


def _group_is_full(gear: Gear, others: Sequence[Gear], ruleset: Ruleset) -> str | None:
    group = ruleset.gear_groups.get(gear.group or "")
    rivals = [other for other in others if other.group == gear.group]
    if group is None or group.most is None or len(rivals) < group.most:
        return None
    return ngettext(
        "Only {most} from {group}; the squad has {items}.",
        "At most {most} from {group}; the squad has {items}.",
        group.most,
    ).format(most=group.most, group=group.name, items=_names(rivals))


def _hands_are_full(
    gear: Gear, others: Sequence[Gear], profile: Profile, ruleset: Ruleset
) -> str | None:
    wielding = ruleset.wielding
    held = [other for other in others if other.hands]
    if not gear.hands or not held:
        return None
    together = [*held, gear]
    if sum(item.hands for item in together) > wielding.hands:
        return _("No hand is free beside {items}.").format(items=_names(held))
    if wielding.stat is None:
        return None
    if all(item.simple for item in together):
        needed = wielding.simple_pair
    else:
        highest = max(item.requires.get(wielding.stat, 0) for item in together)
        needed = highest + wielding.surcharge
        needed = needed if wielding.cap is None else min(needed, wielding.cap)
    found = as_number(profile.get(wielding.stat))
    if found >= needed:
        return None
    return _("Together with {items} it needs {stat} {least}; the squad has {found}.").format(
        items=_names(held),
        stat=ruleset.stat_heading(wielding.stat),
        least=needed,
        found=format_number(found),
    )


def gear_name(item: str, ruleset: Ruleset) -> str:
    return str(ruleset.gear[item].name) if item in ruleset.gear else item


def gear_names(items: Iterable[str], ruleset: Ruleset) -> str:
    return ", ".join(gear_name(item, ruleset) for item in items)


def gear_summary(item: str, ruleset: Ruleset) -> str:
    """What it does to the profile, such as `K +1` or `V +2 with Trousers`."""

    def bonuses(bonus: Profile) -> str:
        return ", ".join(
            f"{ruleset.stat_heading(key)} {ruleset.stat_text(key, value, signed=True)}"
            for key, value in bonus.items()
        )

    gear = ruleset.gear[item]
    pairs = [(gear.pair, gear.pair_bonus)] if gear.pair else []
    pairs += [(key, other.pair_bonus) for key, other in ruleset.gear.items() if other.pair == item]
    paired = (
        _("{bonus} with {item}").format(bonus=bonuses(bonus), item=gear_name(partner, ruleset))
        for partner, bonus in pairs
    )
    summary = "; ".join(filter(None, (bonuses(gear.bonus), *paired)))
    is_shared = gear.per == "model" or not summary
    return summary if is_shared else _("{bonus} for one model").format(bonus=summary)
