"""The profiles, rules and categories of a node, as modified."""

import re
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element

from rulesets.battlescribe.data.elements import items, text_of
from rulesets.battlescribe.data.entries import Entry
from rulesets.battlescribe.data.logic import Condition, ConditionGroup
from rulesets.battlescribe.data.vocabulary import PLAIN_PATTERN
from rulesets.battlescribe.evaluation import modifiers
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode
from rulesets.battlescribe.evaluation.queries import counted, holds, times_applied
from rulesets.battlescribe.roster.model import Characteristic, Profile, Rule
from rulesets.files.limits import InputLimit
from rulesets.language import N_

INFOS = InputLimit(10_000, N_("An entry has more profiles and rules than the limit of {limit}."))


def profiles_of(node: Node) -> Sequence[Profile]:
    """The visible profiles; the stored ones if the game lacks the entry."""
    if node.entry is None:
        stored = node.stored.profiles if isinstance(node, ForceNode | SelectionNode) else ()
        return [profile for profile in stored if not profile.hidden]
    if "profiles" not in node.memo:
        node.memo["profiles"] = [_profile(node, info) for info in _visible(node, "profile")]
    found: Sequence[Profile] = node.memo["profiles"]
    return found


def rules_of(node: Node) -> Sequence[Rule]:
    """The visible rules; the stored ones if the game lacks the entry."""
    if node.entry is None:
        stored = node.stored.rules if isinstance(node, ForceNode | SelectionNode) else ()
        return [rule for rule in stored if not rule.hidden]
    if "rules" not in node.memo:
        node.memo["rules"] = [_rule(node, info) for info in _visible(node, "rule")]
    found: Sequence[Rule] = node.memo["rules"]
    return found


def infos_of(node: Node) -> list[Entry]:
    """The profiles, rules and info groups of the node's entry, groups and categories."""
    entry, catalogue = node.entry, node.force.catalogue if node.force else None
    if entry is None or catalogue is None:
        return []
    if isinstance(node, ForceNode):
        return [*entry.infos, *catalogue.infos]
    found = [info for owner in (entry, *entry.groups) for info in owner.infos]
    for category_id in node.categories:
        found += catalogue.categories[category_id].infos
    return found


def _visible(node: Node, tag: str) -> Iterable[Entry]:
    seen = 0

    def flatten(infos: Iterable[Entry]) -> Iterator[Entry]:
        nonlocal seen
        for info in infos:
            INFOS.enforce(seen := seen + 1)
            if info.target.tag in (tag, "infoGroup") and not modifiers.hides_itself(node, info):
                yield from (info,) if info.target.tag == tag else flatten(info.infos)

    return {info.id: info for info in flatten(infos_of(node))}.values()


def _name(node: Node, info: Entry) -> str:
    """The modified name. BattleScribe adds what has brought a change about: "Captain (Bike)"."""
    causes: dict[str, None] = {}
    for field in info.modifiers:
        for modifier, holder in modifiers.bearing_on(node, field, info):
            if not modifier.by_type and times_applied(holder, modifier):
                tests = (test for gate in modifier.gates for test in gate.conditions)
                causes |= dict.fromkeys(_present(holder, tests))
    name = modifiers.name_of(node, info)
    return f"{name} ({', '.join(causes)})" if causes else name


def _present(node: Node, conditions: Iterable[Condition | ConditionGroup]) -> Iterator[str]:
    """The names of what the true conditions have found."""
    catalogue = node.force.catalogue if node.force else None
    for test in conditions:
        if isinstance(test, ConditionGroup):
            true = [part for part in test.parts if holds(node, part)]
            yield from _present(node, true[:1] if test.type == "or" else true)
            continue
        found = holds(node, test) and (test.type == "instanceOf" or counted(node, test.query))
        if found and catalogue and (name := catalogue.name_of(test.query.child_id)):
            yield name


def _rule(node: Node, info: Entry) -> Rule:
    element = info.target.element
    return Rule(
        id=info.id,
        name=_name(node, info),
        description=modifiers.text_of(node, "description", text_of(element, "description"), info),
        publication_id=element.get("publicationId", ""),
        page=modifiers.text_of(node, "page", element.get("page", ""), info),
    )


def _profile(node: Node, info: Entry) -> Profile:
    element = info.target.element
    return Profile(
        id=info.id,
        name=_name(node, info),
        type_id=element.get("typeId", ""),
        type_name=element.get("typeName", ""),
        characteristics=tuple(_value(node, info, e) for e in items(element, "characteristics")),
        attributes=tuple(_value(node, info, each) for each in items(element, "attributes")),
        publication_id=element.get("publicationId", ""),
        page=modifiers.text_of(node, "page", element.get("page", ""), info),
    )


def _value(node: Node, info: Entry, element: Element) -> Characteristic:
    type_id, text = element.get("typeId", ""), element.text or ""
    if len(element):  # the text may follow stray children
        text = "".join((text, *(child.tail or "" for child in element))).strip()
    kind = info.index.find(type_id, "characteristicType")
    if kind and not text:
        text = kind.element.get("defaultValue", "")
    text = modifiers.text_of(node, type_id, text, info)
    for rule in items(kind.element, "formatRules") if kind else ():
        text = _formatted(text, rule)
    return Characteristic(type_id, element.get("name", ""), text)


def _formatted(text: str, rule: Element) -> str:
    pattern = rule.get("match", "")
    if not PLAIN_PATTERN.fullmatch(pattern):
        return text
    return re.sub(
        pattern, lambda match: rule.get("replace", "").replace("$&", match[0]), text, count=1
    )
