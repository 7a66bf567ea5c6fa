"""Reads a `.ros` or `.rosz` file."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

from rulesets.battlescribe.data.elements import as_number, is_true
from rulesets.battlescribe.roster.model import (
    NOTHING,
    NUMBER,
    SELECTIONS,
    Category,
    Characteristic,
    Cost,
    Force,
    Profile,
    Publication,
    Roster,
    Rule,
    Selection,
    Tie,
    Unknown,
    new_id,
)
from rulesets.battlescribe.sources.parsing import parse, parse_file
from rulesets.files.errors import FileError, concerning
from rulesets.language import _


def read_roster(path: Path) -> Roster:
    root = parse_file(path)
    with concerning(path):
        return _roster(root)


def parse_roster(data: bytes) -> Roster:
    """The roster in these bytes, zipped or not."""
    return _roster(parse(data))


class _Reader:
    """Hands out the parts of an element, and keeps what nobody has asked for."""

    def __init__(self, element: Element) -> None:
        self._attributes = dict(element.attrib)
        self._element = element
        self._children = element[:]

    def get(self, name: str, default: str = "") -> str:
        return self._attributes.pop(name, default)

    def text(self, tag: str) -> str:
        for child in self._children:
            if child.tag == tag:
                self._children.remove(child)
                return child.text or ""
        return self.get(tag)

    def items(self, list_tag: str, tag: str) -> list[Element]:
        """The items of a list. Anything else in the list stays, in a list of its own."""
        found = []
        for holder in self._element.findall(list_tag):
            found += (known := holder.findall(tag))
            if len(known) == len(holder) and not holder.keys():
                self._children.remove(holder)
            else:
                holder[:] = [item for item in holder if item.tag != tag]
        return found

    def unknown(self) -> Unknown:
        if not self._attributes and not self._children:
            return NOTHING
        for child in self._children:
            child.tail = None
        children = tuple(tostring(child, encoding="unicode") for child in self._children)
        return Unknown(tuple(self._attributes.items()), children)


def _roster(root: Element) -> Roster:
    if root.tag != "roster":
        raise FileError(_("This is a game's data, and not a roster."))
    SELECTIONS.enforce(sum(1 for _selection in root.iter("selection")))
    read, taken = _Reader(root), set[str]()
    identifier = _own_id(read.get("id"), taken)
    return Roster(
        id=identifier,
        name=read.get("name"),
        game_id=read.get("gameSystemId"),
        game_name=read.get("gameSystemName"),
        game_revision=read.get("gameSystemRevision"),
        version=read.get("battleScribeVersion", "2.03"),
        custom_notes=read.text("customNotes"),
        costs=_costs(read),
        cost_limits=tuple(map(_cost, read.items("costLimits", "costLimit"))),
        forces=tuple(_force(force, taken) for force in read.items("forces", "force")),
        unknown=read.unknown(),
    )


def _own_id(stored: str, taken: set[str]) -> str:
    """The stored id, or a new one if it is missing or doubled: edits find their place by it."""
    identifier = stored if stored and stored not in taken else new_id()
    taken.add(identifier)
    return identifier


def _part(read: _Reader) -> dict[str, Any]:
    return {
        "name": read.get("name"),
        "entry_id": read.get("entryId"),
        "custom_name": read.get("customName"),
        "custom_notes": read.text("customNotes"),
        "publication_id": read.get("publicationId"),
        "page": read.get("page"),
        "rules": tuple(map(_rule, read.items("rules", "rule"))),
        "profiles": tuple(map(_profile, read.items("profiles", "profile"))),
    }


def _force(element: Element, taken: set[str]) -> Force:
    read = _Reader(element)
    return Force(
        id=_own_id(read.get("id"), taken),
        **_part(read),
        catalogue_id=read.get("catalogueId"),
        catalogue_name=read.get("catalogueName"),
        catalogue_revision=read.get("catalogueRevision"),
        selections=tuple(_selection(item, taken) for item in read.items("selections", "selection")),
        forces=tuple(_force(item, taken) for item in read.items("forces", "force")),
        costs=_costs(read),
        categories=tuple(map(_category, read.items("categories", "category"))),
        publications=tuple(map(_publication, read.items("publications", "publication"))),
        unknown=read.unknown(),
    )


def _selection(element: Element, taken: set[str]) -> Selection:
    read = _Reader(element)
    number = as_number(read.get("number", "1"))
    if number is None or number < 0 or number % 1:
        message = _("The number of “{name}” is not a whole number.")
        raise FileError(message.format(name=element.get("name", "")))
    NUMBER.enforce(int(number))
    return Selection(
        id=_own_id(read.get("id"), taken),
        **_part(read),
        number=int(number),
        type=read.get("type", "upgrade"),
        group_id=read.get("entryGroupId"),
        selections=tuple(_selection(item, taken) for item in read.items("selections", "selection")),
        costs=_costs(read),
        categories=tuple(map(_category, read.items("categories", "category"))),
        ties=tuple(map(_tie, read.items("associations", "association"))),
        unknown=read.unknown(),
    )


def _category(element: Element) -> Category:
    read = _Reader(element)
    return Category(
        id=read.get("id"),
        **_part(read),
        primary=is_true(read.get("primary")),
        unknown=read.unknown(),
    )


def _costs(read: _Reader) -> tuple[Cost, ...]:
    return tuple(map(_cost, read.items("costs", "cost")))


def _cost(element: Element) -> Cost:
    read = _Reader(element)
    value = as_number(read.get("value"))
    if value is None:
        value = -1.0 if element.tag == "costLimit" else 0.0
    type_id = read.get("typeId") or read.get("costTypeId")
    return Cost(type_id, read.get("name"), value, read.unknown())


def _tie(element: Element) -> Tie:
    read = _Reader(element)
    return Tie(read.get("associationId"), read.get("to"), read.get("name"), read.unknown())


def _publication(element: Element) -> Publication:
    read = _Reader(element)
    return Publication(id=read.get("id"), name=read.get("name"), unknown=read.unknown())


def _info(read: _Reader) -> dict[str, Any]:
    return {
        "id": read.get("id"),
        "name": read.get("name"),
        "hidden": is_true(read.get("hidden")),
        "publication_id": read.get("publicationId"),
        "page": read.get("page"),
    }


def _rule(element: Element) -> Rule:
    read = _Reader(element)
    return Rule(**_info(read), description=read.text("description"), unknown=read.unknown())


def _profile(element: Element) -> Profile:
    read = _Reader(element)
    characteristics = read.items("characteristics", "characteristic")
    return Profile(
        **_info(read),
        type_id=read.get("typeId") or read.get("profileTypeId"),
        type_name=read.get("typeName") or read.get("profileTypeName"),
        characteristics=tuple(map(_characteristic, characteristics)),
        attributes=tuple(map(_characteristic, read.items("attributes", "attribute"))),
        unknown=read.unknown(),
    )


def _characteristic(element: Element) -> Characteristic:
    read = _Reader(element)
    type_id = read.get("typeId") or read.get("characteristicTypeId")
    value = element.text or read.get("value")
    return Characteristic(type_id, read.get("name"), value, read.unknown())
