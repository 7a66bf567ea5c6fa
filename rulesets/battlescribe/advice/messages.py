"""Words each breach of a roster."""

import re
from collections.abc import Sequence

from rulesets.battlescribe.advice.why import limit_words, why_hidden, why_no_slot
from rulesets.battlescribe.advice.words import (
    cost_name,
    cost_text,
    numbered_title,
    place_of,
    plain,
    quoted,
    sentence,
    title_of,
)
from rulesets.battlescribe.data.logic import LIMIT_PREFIX
from rulesets.battlescribe.evaluation.breaches import Breach, Fault
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode
from rulesets.language import _, format_number


def message_of(evaluation: Evaluation, breach: Breach) -> str:
    owner, fault = breach.owner, breach.fault
    found, limit = breach.found or 0, breach.limit or 0
    if rule := breach.rule:
        own = _filled(evaluation, rule.constraint.message, breach)
        return f"{limit_words(evaluation, rule)} {own}".rstrip()
    if fault is Fault.COST_LIMIT:
        return _("The army costs {points}, {excess} over the limit of {limit}.").format(
            points=cost_text(evaluation, breach.text, found),
            excess=format_number(found - limit),
            limit=format_number(limit),
        )
    if fault is Fault.HIDDEN:
        return _within(owner.parent, why_hidden(evaluation, owner))
    if fault is Fault.NO_SLOT and owner.force:
        return why_no_slot(evaluation, owner.force, owner)
    if fault is Fault.GONE:
        return _within(owner.parent, _gone_words(owner))
    if fault is Fault.COST_LOOP:
        message = _("The game's data makes the price of {place} depend on itself without end.")
        return message.format(place=place_of(owner))
    if fault is Fault.ASSOCIATION:
        if found > limit:
            message = _("{place} may be attached to at most {limit} for {name}, not {found}.")
        else:
            message = _("{place} must be attached to at least {limit} for {name}, not {found}.")
        return message.format(
            place=place_of(owner),
            found=format_number(found),
            limit=format_number(limit),
            name=quoted(breach.text),
        )
    return _within(breach.place, _filled(evaluation, breach.text, breach))


def repeated_message(evaluation: Evaluation, breaches: Sequence[Breach]) -> str:
    """The data's own message, said once for all the places that raise it."""
    return _("{message} (in {count} places)").format(
        message=sentence(_filled(evaluation, breaches[0].text, breaches[0])),
        count=format_number(len(breaches)),
    )


def _gone_words(node: Node) -> str:
    name = numbered_title(node)
    if isinstance(node, ForceNode) and node.catalogue is None:
        name = node.stored.catalogue_name or name
    return _("The game no longer has {name}.").format(name=quoted(name))


def _within(place: Node | None, text: str) -> str:
    """Puts the place in front, unless it is the whole army."""
    several = place is not None and place.parent and len(place.root.forces_below()) > 1
    if place and (isinstance(place, SelectionNode) or several):
        return f"{place_of(place)}: {text}"
    return sentence(text)


def _filled(evaluation: Evaluation, text: str, breach: Breach) -> str:
    """The data's own message, with its placeholders filled."""
    found, limit = breach.found or 0, breach.limit or 0
    values = {
        "this": title_of(breach.owner),
        "of": title_of(breach.owner),
        "current": format_number(found),
        "total": format_number(limit),
        "difference": format_number(abs(found - limit)),
    }
    if rule := breach.rule:
        query = rule.constraint.query
        fields = {"selections": _("selections"), "forces": _("forces")}
        values["value"], values["scope"] = format_number(rule.value), place_of(rule.scope)
        values["%"] = "%" if query.percent else ""
        type_id = query.field.removeprefix(LIMIT_PREFIX)
        values["field"] = fields.get(query.field) or cost_name(evaluation, type_id)

    def filling(match: re.Match[str]) -> str:
        return values.get(match[1], evaluation.name_of(match[1]) or match[0])

    return plain(re.sub(r"\{([\w%-]+)\}", filling, text))
