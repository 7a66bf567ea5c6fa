"""Limits in words: as a rule, as a counter, and as a problem with fixes."""

import math
from collections.abc import Callable, Iterator, Sequence, Set
from fractions import Fraction
from functools import partial

from rulesets.army.checking.bounds import Bound, Reading, Readings, bounds_for, squads_where
from rulesets.army.checking.fixes import models_worth, recruiting, thinning
from rulesets.army.checking.limit_words import names_in_words, rule_in_words
from rulesets.army.model import edits
from rulesets.army.model.gear import outfit_of, why_not
from rulesets.army.model.muster import Muster, count_models, count_points, count_squads, muster
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.files.limits import MODELS, SQUADS
from rulesets.language import _, format_number
from rulesets.problems import Fix, Problem
from rulesets.values import plain_number

#: The fix that adds or removes so many; `None` if there cannot be so many.
_Remedy = Callable[[int], Fix[Roster] | None]
_ATTEMPTS = 12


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


def fixes_for(counted: Muster, reading: Reading) -> Iterator[Fix[Roster]]:
    """The one-click fixes of a broken limit. Each makes that limit hold."""
    bound = reading.bound
    own, driving = squads_where(counted, bound.counts), squads_where(counted, bound.is_driven_by)
    offered = [_raising(counted, reading) if bound.is_minimum else _lowering(counted, reading, own)]
    if bound.is_conditional:
        offered.append(thinning(counted, driving, reading.driving))
    elif bound.is_scaled and (lot := bound.limit.per_models) and bound.amount:
        lots = Fraction(reading.found) / bound.amount
        if bound.is_minimum:
            surplus = reading.driving - (math.floor(lots) + 1) * lot + 1
            remedy: _Remedy = partial(thinning, counted, driving)
            offered.append(_sufficient(counted, bound, remedy, surplus))
        elif recruit := _recruit(counted, bound.drivers - bound.units, bound.drivers_granted):
            lacking = math.ceil(lots) * lot - reading.driving
            offered.append(_sufficient(counted, bound, partial(_adding, counted, recruit), lacking))
    if not any(offered) and bound.is_minimum and _follows_points(counted, bound):
        others = sorted(set(range(len(counted.outfits))) - set(own))
        models = sum(counted.roster.squads[at].count for at in others)
        remedy = partial(thinning, counted, others)
        offered.append(_sufficient(counted, bound, remedy, models) if models else None)
    return filter(None, offered)


def _follows_points(counted: Muster, bound: Bound) -> bool:
    """Whether the limit grows and shrinks with the army, for want of an agreed points limit."""
    by_points = bound.measure == "points" or bool(bound.limit.per_points)
    return by_points and counted.roster.points_limit is None


def _sufficient(counted: Muster, bound: Bound, remedy: _Remedy, count: int) -> Fix[Roster] | None:
    """The fix, made large enough: adding or removing can move the limit itself."""
    if not (bound.limit.per_models or _follows_points(counted, bound)):
        return remedy(count)
    at = bounds_for(counted.ruleset, counted.roster.people).all.index(bound)
    for attempt in range(_ATTEMPTS):
        if (fix := remedy(count)) is None:
            break
        after = Readings(muster(fix.apply(counted.roster), counted.ruleset))[at]
        if after.excess <= 0:
            return fix
        count += 1 if attempt < _ATTEMPTS // 2 else count
    return None


def _own_share(counted: Muster, bound: Bound) -> Fraction:
    """How much of a point counts against a share, whose base moves too without an agreed limit."""
    return 1 - Fraction(bound.amount if counted.roster.points_limit is None else 0)


def _raising(counted: Muster, reading: Reading) -> Fix[Roster] | None:
    bound = reading.bound
    recruit = _recruit(counted, bound.units, bound.granted, paid=bound.measure == "points")
    if recruit is None:
        return None
    count = reading.excess
    if bound.measure == "points":
        gain = outfit_of(recruit, counted.ruleset).price * _own_share(counted, bound)
        if not gain:
            return None
        count /= gain
    remedy = _adding_squads if bound.measure == "squads" else _adding
    return _sufficient(counted, bound, partial(remedy, counted, recruit), math.ceil(count))


def _lowering(counted: Muster, reading: Reading, own: Sequence[int]) -> Fix[Roster] | None:
    bound, count = reading.bound, math.ceil(reading.excess)
    remedy = partial(_removing_squads if bound.measure == "squads" else thinning, counted, own)
    if bound.measure == "points":
        count = models_worth(counted, own, reading.excess / _own_share(counted, bound))
    return _sufficient(counted, bound, remedy, count) or remedy(MODELS.most)


def _recruit(
    counted: Muster, units: Set[str], granted: Set[str], *, paid: bool = False
) -> Squad | None:
    """A squad that would count: one of the unit that the roster has most of, or a new one."""
    ruleset, own = counted.ruleset, counted.ruleset.units_of(counted.roster.people)

    def counts(squad: Squad) -> bool:
        outfit = outfit_of(squad, ruleset)
        is_meant = squad.unit in units or not granted.isdisjoint(outfit.categories)
        return is_meant and squad.unit in own and bool(outfit.price or not paid)

    if present := list(filter(counts, reversed(counted.roster.squads))):
        return max(present, key=lambda squad: counted.models_of(squad.unit))
    items = [key for key, gear in ruleset.gear.items() if not granted.isdisjoint(gear.grants)]
    bare = (Squad(unit=unit) for unit in own if items or unit in units)
    new = (
        candidate
        for squad in bare
        for candidate in (
            squad,
            *(squad.but(gear=(item,)) for item in items if not why_not(squad, item, ruleset)),
        )
    )
    return next(filter(counts, new), None)


def _adding(counted: Muster, recruit: Squad, count: int) -> Fix[Roster] | None:
    return recruiting(counted, recruit.unit, count, recruit)


def _adding_squads(counted: Muster, recruit: Squad, count: int) -> Fix[Roster] | None:
    roster, ruleset = counted.roster, counted.ruleset
    least = ruleset.units[recruit.unit].size.min
    if len(roster.squads) + count > SQUADS.most or roster.models + count * least > MODELS.most:
        return None
    label = _("Add {squads} of {unit}").format(
        squads=count_squads(count), unit=ruleset.name_of(recruit.unit)
    )
    taken = edits.unique_gear_in(roster.squads, ruleset)
    squad = edits.without_gear(recruit.but(count=least, name="", notes=""), taken, ruleset)
    squads = [edits.with_choices_made(squad, ruleset, taken)] * count
    return Fix(label, partial(edits.insert_squads, squads=squads))


def _removing_squads(counted: Muster, positions: Sequence[int], count: int) -> Fix[Roster]:
    last = [at for at in positions if counted.roster.squads[at].count][-count:]
    label = _("Remove {squads}").format(squads=count_squads(len(last)))
    return Fix(label, partial(edits.remove_squads, positions=last))
