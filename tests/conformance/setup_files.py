"""Writes the game of a conformance case as the files that BattleScribe would have."""

from xml.etree.ElementTree import Element, SubElement, tostring

from rulesets.battlescribe.data.elements import item_tag
from rulesets.battlescribe.sources.parsing import namespace_of

_ATTRIBUTES = """
    id name type hidden import collective page publicationId targetId primary typeId typeName
    value field scope childId shared includeChildSelections includeChildForces percentValue
    repeats roundUp defaultSelectionEntryId defaultCostLimit gameSystemId library importRootEntries
    shortName publisher publicationDate publisherUrl kind defaultValue min max negative automatic
    message affects join arg position defaultAmount
"""
_LISTS = """
    costTypes profileTypes characteristicTypes attributeTypes publications categoryEntries
    forceEntries forceEntryLinks selectionEntries selectionEntryGroups entryLinks categoryLinks
    catalogueLinks costs constraints modifiers modifierGroups conditions conditionGroups
    localConditionGroups repeats profiles characteristics attributes rules infoGroups infoLinks
    associations sharedSelectionEntries sharedSelectionEntryGroups sharedRules sharedProfiles
    sharedInfoGroups sharedForceEntries sharedAssociations
"""


class UnknownKey(Exception):
    """The case says something that the runner does not know. No engine's states excuse that."""


def require_known(mapping, known, where):
    if unknown := set(mapping) - set(known.split()):
        raise UnknownKey(f"{where}: {', '.join(sorted(unknown))}")


def write_game(setup, folder):
    require_known(setup, "gameSystem catalogues", "setup")
    system = {"id": "test-gs", "name": "Test Game System", **setup["gameSystem"]}
    _write(folder / "system.gst", "gameSystem", system)
    for at, catalogue in enumerate(setup.get("catalogues", [])):
        usual = {"name": catalogue["id"], "gameSystemId": system["id"]}
        _write(folder / f"{at}.cat", "catalogue", usual | catalogue)


def _write(path, tag, content):
    root = Element(tag, xmlns=namespace_of(tag), revision="1", battleScribeVersion="2.03")
    _fill(root, content)
    path.write_bytes(tostring(root, encoding="utf-8"))


def _fill(element, content):
    if element.tag == "catalogueLink":
        element.set("importRootEntries", "true")  # the protocol's default, unlike the schema's
    for key, value in content.items():
        if isinstance(value, list):
            require_known([key], _LISTS, element.tag)
            holder = SubElement(element, key)
            for item in value:
                _fill(SubElement(holder, item_tag(key)), item)
        elif key in ("description", "comment"):
            SubElement(element, key).text = value
        elif key == "value" and element.tag in ("characteristic", "attribute"):
            element.text = value
        elif key != "limit" or element.tag != "costType":  # no file has that flag
            require_known([key], _ATTRIBUTES, element.tag)
            element.set(key, value)
