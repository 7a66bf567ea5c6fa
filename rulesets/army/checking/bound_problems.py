"""Limits in words: as a rule, as a counter, and as a problem with fixes."""

import math
from collections.abc import Iterator
from fractions import Fraction

from rulesets.army.checking.bound_fixes import fixes_for
from rulesets.army.checking.bounds import Bound, Reading, Readings, squads_where
from rulesets.army.checking.limit_words import names_in_words, rule_in_words
from rulesets.army.model.muster import Muster, count_models, count_points, count_squads
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_number
from rulesets.problems import Problem
from rulesets.values import plain_number


def subject_of(bound: Bound, ruleset: Ruleset) -> str:
    return names_in_words(bound.names, ruleset)


def _to_the_cent(bound: Bound, amount: int | Fraction) -> Fraction:
    """The last price, in whole cents, that is on the right side of the bound."""
    return Fraction((math.ceil if bound.is_minimum else math.floor)(amount * 100), 100)


def _counted(bound: Bound, amount: int | Fraction) -> str:
    if bound.measure == "points":
        return count_points(_to_the_cent(bound, amount))
    return (count_models if bound.measure == "models" else count_squads)(int(amount))


def rule_of(bound: Bound, ruleset: Ruleset) -> str:
    """The bound in words, such as `at most 2 models per full 1,000 points`."""
    limit = bound.limit
    if bound.is_conditional:
        message = _("required by {units}") if bound.is_minimum else _("excluded by {units}")
        return message.format(units=names_in_words((*limit.units, *limit.categories), ruleset))
    return rule_in_words(limit, bound.rule, ruleset)


def counter_of(reading: Reading) -> str:
    """What was found beside the limit, such as `3 / 4`."""
    if reading.limit is None:
        return format_number(reading.found)
    message = _("{found} / min. {limit}") if reading.bound.is_minimum else _("{found} / {limit}")
    limit = _to_the_cent(reading.bound, reading.limit)
    return message.format(found=format_number(reading.found), limit=format_number(limit))


def _wording(bound: Bound, limit: int | Fraction, *, is_fixed: bool) -> str:
    if is_fixed and bound.is_minimum:
        return _("{subject}: you have {found}, but every army needs at least {limit}.")
    if is_fixed:
        return _("{subject}: you have {found}, but an army may have at most {limit}.")
    if not limit:
        return _("{subject}: you have {found}, but may have none ({rule}).")
    if bound.is_minimum:
        return _("{subject}: you have {found}, but need {limit} ({rule}).")
    return _("{subject}: you have {found}, but may have only {limit} ({rule}).")


def _message(muster: Muster, reading: Reading, limit: int | Fraction) -> str:
    bound, ruleset = reading.bound, muster.ruleset
    varies = bound.limit.per_points or bound.limit.per_models or limit != bound.amount
    is_fixed = bound.is_scaled and not varies
    unit = ruleset.units.get(bound.names[0]) if len(bound.names) == 1 else None
    if is_fixed and unit and bound.rule == "min_models":
        message = _("Every army needs at least {units}, and you have {count}.")
        return message.format(units=unit.counted(int(limit)), count=format_number(reading.found))
    message = _wording(bound, limit, is_fixed=is_fixed).format(
        subject=subject_of(bound, ruleset),
        found=_counted(bound, reading.found),
        limit=_counted(bound, limit),
        rule=rule_of(bound, ruleset),
    )
    by_points = bound.measure == "points" or (bound.is_scaled and bound.limit.per_points)
    if by_points and muster.roster.points_limit is None:
        stand_in = _("No points limit is agreed, so the {points} spent stand in for it.")
        message += " " + stand_in.format(points=count_points(muster.points))
    return message


def bound_problems(muster: Muster, readings: Readings) -> Iterator[Problem[Roster]]:
    for reading in readings.broken():
        bound, limit = reading.bound, reading.limit or 0
        yield Problem(
            bound.rule,
            _message(muster, reading, limit),
            squads_where(muster, bound.counts) or squads_where(muster, bound.is_driven_by),
            plain_number(reading.found),
            plain_number(limit),
            tuple(fixes_for(muster, reading)),
        )
