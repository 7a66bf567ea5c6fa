"""Says why an option is hidden or cannot be taken, and what a limit asks for."""

from collections.abc import Iterator

from rulesets.battlescribe.advice.conditions import (
    all_of,
    amount_words,
    clause_for,
    joined,
    scope_words,
)
from rulesets.battlescribe.advice.words import (
    choices_from,
    cost_text,
    form,
    numbered_title,
    place_of,
    quoted,
    sentence,
    title_of,
)
from rulesets.battlescribe.data.elements import is_true
from rulesets.battlescribe.data.logic import LIMIT_PREFIX, Repeat
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.limits import Limit
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, stand_in
from rulesets.battlescribe.evaluation.reasons import hidden_by, reasons_for
from rulesets.battlescribe.evaluation.slots import slots_of
from rulesets.language import _, format_number, ngettext


def why_hidden(evaluation: Evaluation, node: Node) -> str:
    """A sentence that says when the node would be offered; nothing if it is."""
    hider = hidden_by(node)
    if hider is None:
        return ""
    reasons = [each for each in reasons_for(hider, "hidden") if each.modifier.type == "set"]
    hides = [is_true(each.modifier.value) for each in reasons]
    applied = [at for at, each in enumerate(reasons) if each.times]
    # Either all that hides it now stops doing so, or something that comes after shows it.
    shown_at = max((at for at in applied if not hides[at]), default=-1)
    hiding = [reasons[at] for at in applied if at > shown_at]
    stops = [clause_for(evaluation, all_of(each.checks), False) for each in hiding]
    ways = [
        clause_for(evaluation, all_of(each.checks), True)
        for at, each in enumerate(reasons)
        if not hides[at] and not each.times
    ]
    if stops and all(each.what for each in stops):
        starts_hidden = shown_at < 0 and hider.entry is not None and hider.entry.hidden
        if starts_hidden and ways:
            ways = [joined([*stops, joined(ways, either=True)], either=False)]
        elif not starts_hidden:
            ways.insert(0, joined(stops, either=False))
    name = quoted(title_of(node))
    if condition := str(joined(ways, either=True)):
        message = _("{name} is only available when {condition}.")
        return message.format(name=name, condition=condition)
    return _("The game does not offer {name} here.").format(name=name)


def why_no_slot(evaluation: Evaluation, force: ForceNode, node: Node) -> str:
    """Says that a force lacks a unit's category, and if that is only hidden, when it is not."""
    message = _("{force} has no place for {name}, whose category is {category}.").format(
        force=numbered_title(force),
        name=numbered_title(node),
        category=quoted(evaluation.name_of(node.primary or "") or ""),
    )
    slot = slots_of(force).get(node.primary or "")
    return f"{message} {why_hidden(evaluation, stand_in(force, slot))}" if slot else message


def limit_words(evaluation: Evaluation, limit: Limit) -> str:
    """What a limit asks for and what is there, and why if conditions have changed it."""
    return " ".join((sentence(_demand(evaluation, limit)), *_causes(evaluation, limit)))


def _demand(evaluation: Evaluation, limit: Limit) -> str:
    owner, query = limit.owner, limit.constraint.query
    is_most = limit.constraint.type == "max"
    is_group = owner.entry is not None and owner.entry.is_group
    about_itself = limit.scope is owner and bool(owner.id)
    scope = owner.parent if limit.scope is owner and not owner.id else limit.scope
    name = quoted(title_of(owner))
    words = {
        "place": place_of(scope or owner),
        "name": name,
        "found": format_number(limit.found),
        "limit": format_number(limit.limit),
    }
    if limit.each_of > 1:
        words["place"] = _("{place} (each)").format(**words)
    if query.field not in ("selections", "forces", "associations"):
        type_id = query.field.removeprefix(LIMIT_PREFIX)
        words["limit"] = cost_text(evaluation, type_id, limit.limit)
        if query.percent:
            words["limit"] += f" ({format_number(limit.value)}\u00a0%)"
        if isinstance(owner, ForceNode):
            about_itself, words["place"] = True, place_of(owner)
        if about_itself and is_most:
            return _("{place} may cost at most {limit}, and costs {found}.").format(**words)
        if about_itself:
            return _("{place} must cost at least {limit}, but costs {found}.").format(**words)
        if is_most:
            message = _("{place} may spend at most {limit} on {name}, and spends {found}.")
            return message.format(**words)
        message = _("{place} must spend at least {limit} on {name}, but spends {found}.")
        return message.format(**words)
    # A selection such as Detachment often holds one group of its own name.
    is_namesake = is_group and title_of(owner) == title_of(scope or owner)
    if about_itself or query.field == "associations":
        counted = query._replace(child_id=limit.key, percent=False)
        words["limit"] = amount_words(evaluation, counted, limit.limit)
    elif is_most and limit.limit <= 0:
        if is_group:
            return _("{place} may not have anything from {name}.").format(**words)
        return _("{place} may not have {name}.").format(**words)
    elif not is_most and (limit.found, limit.limit) == (0, 1):
        if is_namesake:
            return _("{place} needs a choice.").format(**words)
        if is_group:
            return _("{place} needs a choice from {name}.").format(**words)
        if owner.entry and owner.entry.target.tag == "categoryEntry":
            return _("{place} needs something of the category {name}.").format(**words)
        return _("{place} needs {name}.").format(**words)
    elif is_namesake:
        message = ngettext("{count} choice", "{count} choices", form(limit.limit))
        words["limit"] = message.format(count=words["limit"])
    elif is_group:
        words["limit"] = choices_from(limit.limit, title_of(owner))
    else:
        words["limit"] += f" × {name}"
    if query.percent:
        words["limit"] += f" ({format_number(limit.value)}\u00a0%)"
    if is_most and limit.broken:
        return _("{place} may have at most {limit}, but has {found}.").format(**words)
    if is_most:
        return _("{place} may have at most {limit}, and has {found} already.").format(**words)
    return _("{place} needs at least {limit}, but has {found}.").format(**words)


def _causes(evaluation: Evaluation, limit: Limit) -> Iterator[str]:
    reasons = reasons_for(limit.owner, limit.constraint.id)
    applied = [each for each in reasons if each.times]
    last_set = max(
        (at for at, each in enumerate(applied) if each.modifier.type == "set"), default=0
    )
    checks = [check for each in applied[last_set:] for check in each.checks]
    conditions = [check for check in checks if not isinstance(check.test, Repeat)]
    if cause := str(clause_for(evaluation, all_of(conditions), True)):
        yield _("This is because {condition}.").format(condition=cause)
    elif limit.constraint.type == "max" and limit.limit <= 0:
        ways = (
            clause_for(evaluation, all_of(each.checks), True)
            for each in reasons
            if not each.times
            and each.modifier.type in ("set", "increment")
            and each.modifier.number
        )
        if way := str(joined(ways, either=True)):
            yield _("It is allowed when {condition}.").format(condition=way)
            return
    steps = {
        (scope_words(evaluation, check, test.query), test): None
        for each in reasons
        if all(check.holds or isinstance(check.test, Repeat) for check in each.checks)
        for check in each.checks
        if isinstance(test := check.test, Repeat)
    }
    if len(steps) == 1:
        ((place, test),) = steps
        amount = amount_words(evaluation, test.query, test.value, test.each)
        if test.query.field.startswith(LIMIT_PREFIX):
            yield _("The limit changes per {amount} of the army's limit.").format(amount=amount)
        else:
            message = _("The limit changes per {amount} that {place} has.")
            yield message.format(amount=amount, place=place)
