"""Puts conditions into words. Each is a clause that can follow "when" or "because"."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulesets.battlescribe.advice.words import (
    cost_name,
    cost_text,
    form,
    numbered_title,
    place_of,
    quoted,
)
from rulesets.battlescribe.data.logic import (
    LIMIT_PREFIX,
    Condition,
    ConditionGroup,
    Query,
    Repeat,
)
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import ForceNode, SelectionNode
from rulesets.battlescribe.evaluation.reasons import Check
from rulesets.language import N_, _, format_list, format_number, ngettext

_MOST_NAMED = 4

_OPPOSITES = {
    "atLeast": "lessThan",
    "greaterThan": "atMost",
    "equalTo": "notEqualTo",
    "instanceOf": "notInstanceOf",
    "always": "never",
}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_BOUNDS = {
    "atLeast": N_("at least {amount}"),
    "atMost": N_("at most {amount}"),
    "equalTo": N_("exactly {amount}"),
    "notEqualTo": N_("more or less than {amount}"),
    "greaterThan": N_("more than {amount}"),
    "lessThan": N_("less than {amount}"),
}
#: For a scope that is not there, or is another for each selection that is tested.
_SCOPES = {
    "self": N_("the selection"),
    "parent": N_("the selection above"),
    "ancestor": N_("a selection above"),
    "force": N_("the force"),
    "primary-catalogue": N_("the force"),
    "roster": N_("the army"),
    "primary-category": N_("the unit's category"),
    "root-entry": N_("the unit"),
    "unit": N_("the unit"),
    "model": N_("the model"),
    "model-or-unit": N_("the model or unit"),
    "upgrade": N_("the upgrade"),
}
_TICKED = {"equalTo": ("atLeast", 1), "notEqualTo": ("atMost", 0)}
_PLURALS = {
    "any": N_("selections"),
    "unit": N_("units"),
    "model": N_("models"),
    "upgrade": N_("upgrades"),
}
#: Each with its negation.
_HAS = N_("{place} has {what}"), N_("{place} has no {what}")
_IS = N_("{place} counts as {what}"), N_("{place} does not count as {what}")
_IS_IN = N_("{place} is part of {what}"), N_("{place} is not part of {what}")
_IS_FROM = N_("{place} is from {what}"), N_("{place} is not from {what}")
_NEGATIONS = {pair[1] for pair in (_HAS, _IS, _IS_IN, _IS_FROM)}


class Clause(NamedTuple):
    """Clauses that differ only in `what` are said as one."""

    what: str
    pattern: str = ""
    place: str = ""
    #: Whether it is several clauses joined by "and", or by "or".
    either: bool | None = None
    parts: "tuple[Clause, ...]" = ()

    def __str__(self) -> str:
        if self.pattern:
            return _(self.pattern).format(place=self.place, what=self.what)
        return self.what


def all_of(checks: Sequence[Check]) -> Check:
    return Check(ConditionGroup("and", ()), all(each.holds for each in checks), parts=(*checks,))


def clause_for(evaluation: Evaluation, check: Check, true: bool, whole: bool = False) -> Clause:
    """Says what makes a check come out as `true`.

    If it does so now, this is what decides it; if not, what is lacking. `whole` gives all of it.
    """
    test = check.test
    if isinstance(test, Repeat):
        kind = "greaterThan" if test.round_up else "atLeast"
        test = Condition(kind, 0 if test.round_up else test.value, test.query, test.each)
    if isinstance(test, Condition):
        return _condition(evaluation, test, check, true)
    if test.type == "count":
        return _count_group(evaluation, test, check, true)
    wanted = true != (test.type == "not")
    either = wanted == (test.type == "or")
    parts = check.parts
    if not whole and either == (check.holds == true):
        parts, either = tuple(each for each in parts if (each.holds == wanted) == either), False
    return joined((clause_for(evaluation, each, wanted, whole) for each in parts), either)


def joined(clauses: Iterable[Clause], either: bool) -> Clause:
    """Joins clauses by "and" or by "or". An empty one stands for what nobody can change."""
    flat = (part for each in clauses for part in (each.parts if each.either == either else (each,)))
    parts = tuple(dict.fromkeys(part for part in flat if part.what))
    if len(parts) < 2:
        return parts[0] if parts else Clause("")
    alike: dict[object, list[Clause]] = {}
    for part in parts:
        # "Has no A or has no B" is not "has no A or B".
        merges = part.pattern and not (either and part.pattern in _NEGATIONS)
        alike.setdefault((part.pattern, part.place) if merges else part, []).append(part)
    texts = []
    for first, *others in alike.values():
        names = [each.what for each in (first, *others)]
        text = str(first._replace(what=_listed(names, either or first.pattern in _NEGATIONS)))
        texts.append(f"({text})" if first.parts else text)
    return Clause(_listed(texts, either), either=either, parts=parts)


def _listed(items: Sequence[str], either: bool) -> str:
    if (more := len(items) - _MOST_NAMED) > 1:
        items = [*items[:_MOST_NAMED], _("{count} more").format(count=format_number(more))]
    return format_list(items, either=either)


def _count_group(evaluation: Evaluation, test: ConditionGroup, check: Check, true: bool) -> Clause:
    least, most = format_number(test.least), format_number(test.most or 0)
    if test.most is None:
        amount = _(_BOUNDS["atLeast" if true else "lessThan"]).format(amount=least)
    elif test.least <= 0:
        amount = _(_BOUNDS["atMost" if true else "greaterThan"]).format(amount=most)
    elif test.least == test.most:
        amount = _(_BOUNDS["equalTo" if true else "notEqualTo"]).format(amount=most)
    else:
        span = _("{least} to {most}") if true else _("less than {least} or more than {most}")
        amount = span.format(least=least, most=most)
    parts = "; ".join(str(clause_for(evaluation, each, True, whole=True)) for each in check.parts)
    return Clause(_("{amount} of these are true: {parts}").format(amount=amount, parts=parts))


def _condition(evaluation: Evaluation, test: Condition, check: Check, true: bool) -> Clause:
    query, place = test.query, scope_words(evaluation, check, test.query)
    if test.type == "before":
        return Clause(
            _("it comes earlier in the list") if true else _("it comes later in the list")
        )
    kind = test.type if true else _OPPOSITES.get(test.type, "")
    if kind in ("instanceOf", "notInstanceOf"):
        patterns = _IS
        if query.scope == "ancestor":
            patterns, place = _IS_IN, _("the selection")
        elif evaluation.game and query.child_id in evaluation.game.data.catalogues:
            patterns = _IS_FROM
        elif isinstance(check.scope, ForceNode):
            place = _("the force")
        return Clause(_kind_of(evaluation, query.child_id), patterns[kind != "instanceOf"], place)
    if kind not in _BOUNDS:
        return Clause("")
    if query.field.startswith(LIMIT_PREFIX):
        cost = cost_text(evaluation, query.field.removeprefix(LIMIT_PREFIX), test.value)
        amount = _(_BOUNDS[kind]).format(amount=cost)
        return Clause(_("the army's limit is {amount}").format(amount=amount))
    value = test.value
    if query.field in ("selections", "forces", "associations") and not query.percent:
        if kind == "greaterThan" or (kind == "notEqualTo" and value == 0):
            kind, value = "atLeast", math.floor(value) + 1
        elif kind == "lessThan" and value > 0:
            kind, value = "atMost", math.ceil(value) - 1
        if value == 1 and check.found in (0, 1):  # how the data often asks for a ticked box
            kind, value = _TICKED.get(kind, (kind, value))
        some, none = (kind, value) == ("atLeast", 1), kind in ("atMost", "equalTo") and not value
        is_named = (query.child_id or "any") not in _PLURALS
        if (some or none) and is_named and test.each is None and query.field != "associations":
            if none and not evaluation.name_of(query.child_id):
                return Clause(_("option of another catalogue"), _HAS[none], place)
            return Clause(_kind_of(evaluation, query.child_id), _HAS[none], place)
        if none and test.each is None and query.field == "selections":
            return Clause(_(_PLURALS[query.child_id or "any"]), _HAS[1], place)
    amount = amount_words(evaluation, query, value, test.each)
    return Clause(_(_BOUNDS[kind]).format(amount=amount), _HAS[0], place)


def scope_words(evaluation: Evaluation, check: Check, query: Query) -> str:
    if query.scope == "primary-category":
        return _(_SCOPES[query.scope])
    # The scope holds what the sentence is about, so its own name is enough.
    if isinstance(check.scope, SelectionNode):
        return numbered_title(check.scope)
    if check.scope:
        return place_of(check.scope)
    if word := _SCOPES.get(query.scope.removesuffix("-self")):
        return _(word)
    return _kind_of(evaluation, query.scope)


def _kind_of(evaluation: Evaluation, identifier: str) -> str:
    """The name of what has this id or type."""
    types = {"unit": _("unit"), "model": _("model"), "upgrade": _("upgrade")}
    types |= {"any": _("selection"), "mount": _("mount"), "crew": _("crew")}
    name = types.get(identifier or "any") or evaluation.name_of(identifier)
    return quoted(name) if name else _("an option of another catalogue")


def amount_words(
    evaluation: Evaluation, query: Query, value: float, each: ConditionGroup | None = None
) -> str:
    """So much of what a query counts: `5 models`, `2 × “Spear”`, `100 pts in “Core”`."""
    field, key = query.field.removeprefix(LIMIT_PREFIX), query.child_id or "any"
    count, plural = format_number(value), form(value)
    if query.percent:
        count, plural = f"{count}\u00a0%", 2
    if field == "associations":
        amount = ngettext("{count} attachment", "{count} attachments", plural)
    elif field not in ("selections", "forces"):
        amount = "{count} {cost}" if key == "any" else _("{count} {cost} in {what}")
    elif key == "any" and field == "forces":
        amount = ngettext("{count} force", "{count} forces", plural)
    else:
        amount = {
            "any": ngettext("{count} selection", "{count} selections", plural),
            "unit": ngettext("{count} unit", "{count} units", plural),
            "model": ngettext("{count} model", "{count} models", plural),
            "upgrade": ngettext("{count} upgrade", "{count} upgrades", plural),
        }.get(key, "{count} {what}" if query.percent else "{count} × {what}")
    cost = cost_name(evaluation, field) if "{cost}" in amount else ""
    amount = amount.format(count=count, cost=cost, what=_kind_of(evaluation, key))
    if each and (which := str(clause_for(evaluation, _untried(each), True, whole=True))):
        return _("{amount} (counted only if {condition})").format(amount=amount, condition=which)
    return amount


def _untried(test: Condition | ConditionGroup) -> Check:
    parts = test.parts if isinstance(test, ConditionGroup) else ()
    return Check(test, True, parts=tuple(map(_untried, parts)))
