"""All that we understand of the data format, and a count of what falls outside it."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rulesets.battlescribe.data.elements import as_number, item_tag
from rulesets.battlescribe.data.logic import CLASSIC_MODIFIERS, LIMIT_PREFIX, read_reach


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class _Shape(NamedTuple):
    attributes: frozenset[str]
    children: frozenset[str]


def _shape(attributes: str, children: str = "") -> _Shape:
    # Any element may be named, commented, sorted and traced to a page.
    common = " id name hidden comment page publicationId sortIndex noindex alias"
    return _Shape(_words(attributes + common), _words(children + " comment alias"))


_QUERY = (
    "field scope value childId childName shared percentValue"
    " includeChildSelections includeChildForces "
)
_MODIFIED = "modifiers modifierGroups "
_TESTS = "conditions conditionGroups localConditionGroups "
_INFOS = _MODIFIED + "profiles rules infoGroups infoLinks "
_ENTRY = "type collective import flatten collapsible defaultAmount step defaultSelectionEntryId "
_ENTRY_LISTS = _INFOS + (
    "constraints costs categoryLinks selectionEntries selectionEntryGroups entryLinks"
    " associations associationLinks"
)
_FORCE = "type exportable childForcesLabel readme "
_FORCE_LISTS = _INFOS + "constraints costs categoryLinks forceEntries forceEntryLinks readme"
_FILE = _shape(
    "type revision battleScribeVersion authorName authorContact authorUrl library"
    " gameSystemId gameSystemRevision readme xmlns",
    "readme publications costTypes profileTypes categoryEntries forceEntries forceEntryLinks"
    " selectionEntries selectionEntryGroups entryLinks rules profiles infoGroups infoLinks"
    " catalogueLinks sharedSelectionEntries sharedSelectionEntryGroups sharedRules sharedProfiles"
    " sharedInfoGroups sharedForceEntries sharedAssociations",
)
# New Recruit's editor leaves a query's attributes on some entries and profiles, and conditions
# in some characteristics. They mean nothing there.
_SHAPES = {
    "gameSystem": _FILE,
    "catalogue": _FILE,
    "catalogueLink": _shape("targetId type importRootEntries"),
    "publication": _shape("shortName publisher publicationDate publisherUrl"),
    "costType": _shape("defaultCostLimit", _MODIFIED),
    "profileType": _shape("kind", "characteristicTypes attributeTypes"),
    "characteristicType": _shape("kind defaultValue", "formatRules"),
    "attributeType": _shape(""),
    "formatRule": _shape("type match replace"),
    "categoryEntry": _shape("description", _INFOS + "constraints description"),
    "categoryLink": _shape("targetId primary type", _INFOS + "constraints"),
    "forceEntry": _shape(_FORCE, _FORCE_LISTS),
    "forceEntryLink": _shape(_FORCE + "targetId", _FORCE_LISTS),
    "selectionEntry": _shape(_ENTRY + _QUERY, _ENTRY_LISTS),
    "selectionEntryGroup": _shape(_ENTRY, _ENTRY_LISTS),
    "entryLink": _shape(_ENTRY + "targetId", _ENTRY_LISTS),
    "cost": _shape("typeId costTypeId value"),
    "profile": _shape(_QUERY + "typeId typeName", _MODIFIED + "characteristics attributes"),
    "characteristic": _shape("typeId", "conditionGroups"),
    "attribute": _shape("typeId"),
    "rule": _shape("description", _MODIFIED + "description"),
    "infoGroup": _shape("", _INFOS),
    "infoLink": _shape("targetId type", _INFOS),
    "constraint": _shape(_QUERY + "type automatic negative message"),
    "condition": _shape(_QUERY + "type"),
    "conditionGroup": _shape("type min max", _TESTS),
    "localConditionGroup": _shape(_QUERY + "type repeats roundUp", _TESTS),
    "repeat": _shape(_QUERY + "repeats roundUp"),
    "modifier": _shape(
        "type field value scope affects join arg position skipIfPresent automatic",
        _TESTS + "repeats",
    ),
    "modifierGroup": _shape("type", _TESTS + _MODIFIED + "repeats"),
    "association": _shape(_QUERY + "min max"),
    "associationLink": _shape("targetId type"),
}
_COMPARISONS = "atLeast atMost equalTo notEqualTo greaterThan lessThan always never "
_TYPES = {
    "selectionEntry": _words("unit unit-group model upgrade mount crew"),
    "constraint": _words("min max exactly"),
    "condition": _words(_COMPARISONS + "instanceOf notInstanceOf before"),
    "localConditionGroup": _words(_COMPARISONS),
    "conditionGroup": _words("and or not count"),
    "modifierGroup": _words("and"),
    "modifier": CLASSIC_MODIFIERS
    | _words(
        "prepend replace multiply divide modulo power exponent triangular floor ceil"
        " cumulative-add cumulative-multiply cumulative-power"
    ),
    "formatRule": _words("regex"),
    "entryLink": _words("selectionEntry selectionEntryGroup"),
    "infoLink": _words("profile rule infoGroup"),
    "catalogueLink": _words("catalogue"),
}
_SCOPES = _words(
    "self parent ancestor force roster primary-category primary-catalogue root-entry unit model"
    " model-or-unit upgrade root-entry-self unit-self model-self model-or-unit-self upgrade-self"
)
_QUERY_FIELDS = _words("selections forces associations")
_MODIFIER_FIELDS = _words(
    "name annotation description page hidden category error warning info readme defaultAmount"
    " defaultSelectionEntryId"
)
_FILTERS = _words("any unit unit-group model upgrade mount crew")
_WITH_VALUES = _words(
    "constraint condition localConditionGroup repeat association modifier formatRule"
)
#: The lists whose items are judged on their own, as a roster uses them or not.
_SEPARATE = _words(
    "selectionEntries selectionEntryGroups entryLinks forceEntries forceEntryLinks categoryEntries"
    " sharedSelectionEntries sharedSelectionEntryGroups sharedRules sharedProfiles"
    " sharedInfoGroups sharedForceEntries profiles rules infoGroups"
)
_KEYWORD = re.compile(r"(?![a-fA-F-]+$)[A-Za-z][A-Za-z.-]*(::.*)?")
#: The format rules that we apply: a plain text, perhaps tied to the start or the end.
PLAIN_PATTERN = re.compile(r"\^?(?:[\w \"'/,-]|\\[^\w])*\$?")


def unsupported(root: Element, ids: Container[str | None]) -> Counter[str]:
    """What a file uses that we do not understand, and how often.

    `ids` are those of the whole game. They tell an id such as `points` from an unknown word.
    """
    return Counter(_unknown(root, ids, frozenset()))


def unsupported_in(element: Element, ids: Container[str | None]) -> Iterator[str]:
    """What we do not understand of one element, without the entries that it holds."""
    return _unknown(element, ids, _SEPARATE)


def _unknown(element: Element, ids: Container[str | None], skip: frozenset[str]) -> Iterator[str]:
    waiting = [element]
    while waiting:
        element = waiting.pop()
        tag, attributes = element.tag, element.attrib
        shape = _SHAPES.get(tag)
        if shape is None:
            yield f"<{tag}>"
            continue
        if not attributes.keys() <= shape.attributes:
            strange = sorted(attributes.keys() - shape.attributes)
            yield from (f"{tag} {name}" for name in strange if not name.startswith("{"))
        if tag in _TYPES:
            kind = attributes.get("type")
            if kind not in _TYPES[tag] and (kind or tag in _WITH_VALUES):
                yield f"{tag} type={kind or ''}"
        if tag in _WITH_VALUES:
            yield from _unknown_values(element, ids)
        for child in element:
            if child.tag not in shape.children:
                yield f"<{child.tag}> in {tag}"
            elif len(child) and child.tag != "alias":
                known = child.findall(item_tag(child.tag))
                if len(known) < len(child):
                    strange = [item.tag for item in child if item.tag != item_tag(child.tag)]
                    yield from (f"<{name}> in {child.tag}" for name in strange)
                if child.tag not in skip:
                    waiting += known


def _is_unknown(word: str, ids: Container[str | None]) -> bool:
    """Whether it looks like a word of the format, and is no id. A dangling id is harmless."""
    return _KEYWORD.fullmatch(word) is not None and word not in ids


def _unknown_values(element: Element, ids: Container[str | None]) -> Iterator[str]:
    tag, get = element.tag, element.get

    if (scope := get("scope", "self")) not in _SCOPES and _is_unknown(scope, ids):
        yield f"{tag} scope={scope}"
    field = get("field", "")
    if tag == "modifier":
        if field not in _MODIFIER_FIELDS and _is_unknown(field, ids):
            yield f"{tag} field={field}"
        if affects := get("affects"):
            only = read_reach(scope, affects).child_id
            if only not in _FILTERS and ("." in only or _is_unknown(only, ids)):
                yield f"{tag} affects={only}"
    elif tag == "formatRule":
        if not PLAIN_PATTERN.fullmatch(get("match", "")):
            yield f"{tag} match"
    else:
        if (
            field not in _QUERY_FIELDS
            and not field.startswith(LIMIT_PREFIX)
            and _is_unknown(field, ids)
        ):
            yield f"{tag} field={field}"
        if get("value") and as_number(get("value")) is None:
            yield f"{tag} value"
