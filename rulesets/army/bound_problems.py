"""Limits in words: as a rule, as a counter, and as a problem with fixes."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulesets.army import edits, fixes
from rulesets.army.bounds import Bound, Reading
from rulesets.army.muster import Muster, count_models, count_points, count_squads
from rulesets.army.roster import Roster
from rulesets.army.ruleset import Ruleset
from rulesets.language import _, format_list, format_number, format_share
from rulesets.problems import Fix, Problem
from rulesets.values import plain_number


def _names(names: Sequence[str], ruleset: Ruleset) -> str:
    return format_list(map(ruleset.name_of, names)) or _("Whole army")


def subject_of(bound: Bound, ruleset: Ruleset) -> str:
    return _names(bound.names, ruleset)


def _counted(bound: Bound, amount: int | Fraction) -> str:
    if bound.measure == "points":
        # Prices have two decimals, so this is the last amount on the right side of the bound.
        rounded = math.ceil if bound.is_minimum else math.floor
        return count_points(Fraction(rounded(amount * 100), 100))
    return (count_models if bound.measure == "models" else count_squads)(int(amount))


def rule_of(bound: Bound, ruleset: Ruleset) -> str:
    """Such as `at most 2 models per full 1,000 points`."""
    limit = bound.limit
    if bound.is_conditional:
        message = _("required by {units}") if bound.is_minimum else _("excluded by {units}")
        return message.format(units=_names((*limit.units, *limit.categories), ruleset))
    if bound.rule == "unique":
        return _("unique in the army")
    if bound.measure == "points":
        amount = _("{share} of the points").format(share=format_share(Fraction(bound.amount)))
    else:
        amount = _counted(bound, bound.amount)
        if limit.per_points:
            message = _("{amount} per full {points} points")
            amount = message.format(amount=amount, points=format_number(limit.per_points))
        elif limit.per_models:
            amount = _("{amount} per {count} of {units}").format(
                amount=amount, count=count_models(limit.per_models), units=_names(limit.of, ruleset)
            )
        elif limit.per_army:
            amount = _("{amount} per army").format(amount=amount)
    return (_("at least {amount}") if bound.is_minimum else _("at most {amount}")).format(
        amount=amount
    )


def counter_of(reading: Reading) -> str:
    """Such as `3 / 4`."""
    if reading.limit is None:
        return format_number(reading.found)
    message = _("{found} / min. {limit}") if reading.bound.is_minimum else _("{found} / {limit}")
    return message.format(found=format_number(reading.found), limit=format_number(reading.limit))


def _message(muster: Muster, reading: Reading, limit: int | Fraction) -> str:
    bound = reading.bound
    if bound.is_minimum:
        message = _("{subject}: you have {found}, but need {limit} ({rule}).")
    else:
        message = _("{subject}: you have {found}, but may have only {limit} ({rule}).")
    if not limit:
        message = _("{subject}: you have {found}, but may have none ({rule}).")
    rule = rule_of(bound, muster.ruleset)
    is_plain = bound.is_scaled and limit == bound.amount and not bound.drivers
    if is_plain and not bound.limit.per_points and bound.is_minimum:
        message = _("{subject}: you have {found}, but every army needs at least {limit}.")
    message = message.format(
        subject=subject_of(bound, muster.ruleset),
        found=_counted(bound, reading.found),
        limit=_counted(bound, limit),
        rule=rule,
    )
    by_points = bound.measure == "points" or (bound.is_scaled and bound.limit.per_points)
    if by_points and muster.roster.points_limit is None:
        stand_in = _("No points limit is agreed, so the {points} spent stand in for it.")
        message += " " + stand_in.format(points=count_points(muster.points))
    return message


def bound_problems(muster: Muster, readings: Sequence[Reading]) -> Iterator[Problem[Roster]]:
    for reading in readings:
        if reading.limit is not None and reading.excess > 0:
            bound = reading.bound
            offered = (*(_raising if bound.is_minimum else _lowering)(muster, reading),)
            if bound.is_conditional:
                offered += (fixes.removing(muster, bound.drivers, reading.driving),)
            yield Problem(
                bound.rule,
                _message(muster, reading, reading.limit),
                muster.squads_of(bound.units) or muster.squads_of(bound.drivers),
                plain_number(reading.found),
                plain_number(reading.limit),
                offered,
            )


def _own_share(muster: Muster, bound: Bound) -> Fraction:
    """Without an agreed limit, each point added or removed also moves the share's base."""
    return 1 - Fraction(bound.amount if muster.roster.points_limit is None else 0)


def _raising(muster: Muster, reading: Reading) -> Iterator[Fix[Roster]]:
    bound, ruleset = reading.bound, muster.ruleset
    units = [unit for unit in ruleset.units if unit in bound.units]
    unit = muster.favourite(units)
    if unit is None:
        return
    if bound.measure == "models":
        yield from fixes.adding(muster, units, int(reading.excess))
    elif bound.measure == "squads":
        squads = [edits.new_squad(ruleset, unit)] * int(reading.excess)
        label = _("Add {squads} of {unit}").format(
            squads=count_squads(len(squads)), unit=ruleset.name_of(unit)
        )
        yield Fix(label, lambda roster: edits.insert_squads(roster, squads))
    else:
        joined = muster.positions.get(unit)
        price = muster.outfits[joined[-1]].price if joined else ruleset.units[unit].points
        if gain := price * _own_share(muster, bound):
            yield from fixes.adding(muster, units, math.ceil(reading.excess / gain))


def _lowering(muster: Muster, reading: Reading) -> Iterator[Fix[Roster]]:
    bound = reading.bound
    positions = muster.squads_of(bound.units)
    if bound.measure == "squads":
        manned = [at for at in positions if muster.roster.squads[at].count]
        last = manned[-int(reading.excess) :]
        label = _("Remove {squads}").format(squads=count_squads(len(last)))
        yield Fix(label, lambda roster: edits.remove_squads(roster, last))
    elif bound.measure == "points":
        points = reading.excess / _own_share(muster, bound)
        yield fixes.removing(muster, bound.units, fixes.models_worth(muster, positions, points))
    else:
        yield fixes.removing(muster, bound.units, int(reading.excess))
