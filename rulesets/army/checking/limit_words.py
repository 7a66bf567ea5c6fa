"""A limit in words, and taken apart into limits that each say one thing."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulesets.army.model.limits import Limit
from rulesets.army.model.muster import count_models, count_points, count_squads
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_list, format_number, format_share

COUNTS = ("min_models", "max_models", "min_squads", "max_squads")
SHARES = ("min_share", "max_share")
SCALES = ("per_points", "per_models", "of", "per_army", "min_allowed")


def names_in_words(names: Sequence[str], ruleset: Ruleset) -> str:
    return format_list(map(ruleset.name_of, names)) or _("Whole army")


def rules_in(limit: Limit) -> list[str]:
    numbers = [rule for rule in (*COUNTS, *SHARES) if getattr(limit, rule) is not None]
    return numbers + [rule for rule in ("requires", "excludes", "unique") if getattr(limit, rule)]


def clauses_of(limit: Limit) -> Iterator[Limit]:
    for rule in rules_in(limit):
        keys = ("units", "categories", "people", rule, *(SCALES if rule in COUNTS else ()))
        clause = Limit.model_construct(**{key: getattr(limit, key) for key in keys})
        yield clause if rule.startswith("max_") else clause.but(min_allowed=0)


def rule_in_words(limit: Limit, rule: str, ruleset: Ruleset) -> str:
    """The rule as a phrase, such as `at most 2 models per full 1,000 points`."""
    value = getattr(limit, rule)
    if rule == "unique":
        return _("unique in the army")
    if rule == "requires":
        return _("only together with {units}").format(units=names_in_words(value, ruleset))
    if rule == "excludes":
        others = format_list(map(ruleset.name_of, value), either=True)
        return _("never together with {units}").format(units=others)
    if rule in SHARES:
        amount = _("{share} of the points").format(share=format_share(value))
    else:
        counted = count_models(value) if rule.endswith("models") else count_squads(value)
        amount = _scaled(counted, limit, ruleset)
        if limit.min_allowed and rule.startswith("max_"):
            message = _("{amount}, and {count} in a smaller game too")
            amount = message.format(amount=amount, count=format_number(limit.min_allowed))
    message = _("at least {amount}") if rule.startswith("min_") else _("at most {amount}")
    return message.format(amount=amount)


def _scaled(amount: str, limit: Limit, ruleset: Ruleset) -> str:
    if limit.per_points:
        message = _("{amount} per full {points} points")
        return message.format(amount=amount, points=format_number(limit.per_points))
    if limit.per_models:
        count, units = count_models(limit.per_models), names_in_words(limit.of, ruleset)
        return _("{amount} per {count} of {units}").format(amount=amount, count=count, units=units)
    return _("{amount} per army").format(amount=amount) if limit.per_army else amount


def sentence_of(limit: Limit, ruleset: Ruleset) -> str:
    subject = names_in_words((*limit.units, *limit.categories), ruleset)
    return (
        f"{subject}: {'; '.join(rule_in_words(limit, rule, ruleset) for rule in rules_in(limit))}."
    )


def example_of(clause: Limit, points: int = 3000) -> str:
    """What a limit that depends on the points comes to; empty for any other."""
    (rule,) = rules_in(clause)
    amount = getattr(clause, rule)
    if rule in SHARES:
        rounded = math.ceil if rule == "min_share" else math.floor
        counted = count_points(Fraction(rounded(amount * points * 100), 100))
    elif clause.per_points:
        count = count_models if rule.endswith("models") else count_squads
        counted = count(max(clause.min_allowed, amount * (points // clause.per_points)))
    else:
        return ""
    message = _("In a game of {points} that is {amount}.")
    return message.format(points=count_points(points), amount=counted)
