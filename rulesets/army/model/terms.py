"""The terms on which units and gear are had, in words: sizes, prices, budgets and conditions."""

from collections.abc import Iterator
from fractions import Fraction

from rulesets.army.model.catalogue import Gear, GearGroup, Size
from rulesets.army.model.gear import Outfit, gear_name
from rulesets.army.model.muster import count_models, count_points
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_list, format_number


def size_in_words(size: Size) -> str:
    """Such as `squads of 5–20`. Empty if any size will do."""
    if size.max == 1:
        return count_models(1)
    return _("squads of {size}").format(size=size) if size.min > 1 or size.max else ""


def price_in_words(outfit: Outfit) -> str:
    each = _("{points} each").format(points=count_points(outfit.price))
    message = _("{each}, and {once} for the squad")
    once = format_number(outfit.squad_price)
    return message.format(each=each, once=once) if outfit.squad_price else each


def gear_price_in_words(gear: Gear, price: int | Fraction) -> str:
    message = _("{points} per squad") if gear.per == "squad" else "{points}"
    return message.format(points=format_number(price))


def gear_terms(gear: Gear, ruleset: Ruleset) -> Iterator[str]:
    if gear.needs:
        names = format_list(gear_name(item, ruleset) for item in gear.needs)
        yield _("only together with {units}").format(units=names)
    if gear.unique:
        yield _("unique in the army")


def group_terms(group: GearGroup) -> str:
    if group.least and group.least == group.most:
        message = _("A squad must have {least} of these, if it may take any.")
    elif group.least and group.most:
        message = _("A squad must have {least} to {most} of these, if it may take any.")
    elif group.least:
        message = _("A squad must have at least {least} of these, if it may take any.")
    else:
        message = _("A squad may have at most {most} of these.") if group.most else ""
    return message.format(least=group.least, most=group.most)


def unit_terms(key: str, ruleset: Ruleset) -> Iterator[str]:
    """A sentence on the unit's own prices, and one on each of its budgets."""
    unit = ruleset.units[key]
    if unit.gear_points:
        prices = (
            f"{gear_name(i, ruleset)} {format_number(p)}" for i, p in unit.gear_points.items()
        )
        yield _("Its own prices: {prices}.").format(prices=", ".join(prices))
    for group, budget in unit.budgets.items():
        name = ruleset.gear_groups[group].name if group in ruleset.gear_groups else group
        yield _("{group}: up to {points}.").format(group=name, points=count_points(budget))
