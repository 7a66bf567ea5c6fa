"""What one element of the data says about itself, and how links find their targets."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from xml.etree.ElementTree import Element

from rulesets.battlescribe.data.elements import flag, items, number
from rulesets.battlescribe.data.logic import (
    Constraint,
    Modifier,
    read_constraints,
    read_modifiers,
)

#: What each kind of link may lead to.
TARGET_TAGS = {
    "entryLink": ("selectionEntry", "selectionEntryGroup"),
    "infoLink": ("profile", "rule", "infoGroup"),
    "categoryLink": ("categoryEntry",),
    "forceEntryLink": ("forceEntry",),
    "associationLink": ("association",),
}


class Document:
    """A parsed game system or catalogue, whose elements are found by tag and id."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.id = root.get("id", "")
        self.name = root.get("name", "")
        #: Only New Recruit's editor gives the root a type.
        self.from_new_recruit = "type" in root.attrib
        self._definitions: dict[Element, Definition] = {}
        self._deep: dict[str, dict[str | None, Element]] = {}
        self._top: dict[tuple[str, str | None], Element] = {}
        for holder in sorted(root, key=lambda holder: not holder.tag.startswith("shared")):
            for element in holder:
                self._top.setdefault((element.tag, element.get("id")), element)

    def at_top(self, tag: str, identifier: str) -> Element | None:
        """An element of the file's own lists. Of two with one id, the first shared one counts."""
        return self._top.get((tag, identifier))

    def anywhere(self, tag: str, identifier: str) -> Element | None:
        if tag not in self._deep:
            found = list(self.root.iter(tag))
            self._deep[tag] = {element.get("id"): element for element in reversed(found)}
        return self._deep[tag].get(identifier)

    def definition(self, element: Element) -> "Definition":
        found = self._definitions.get(element)
        if found is None:
            found = self._definitions[element] = Definition(element, self)
        return found

    @cached_property
    def reached_fields(self) -> frozenset[str | None]:
        modifiers = self.root.iter("modifier")
        return frozenset(m.get("field") for m in modifiers if m.get("affects") or m.get("scope"))

    @cached_property
    def ids(self) -> frozenset[str | None]:
        return frozenset(element.get("id") for element in self.root.iter())


class Definition:
    """An entry, group, link, category, profile or rule as its file has it."""

    def __init__(self, element: Element, document: Document) -> None:
        self.element = element
        self.document = document
        self.tag = element.tag
        self.id = element.get("id", "")
        self.name = element.get("name", "")
        self.hidden = flag(element, "hidden")

    def listed(self, *list_tags: str) -> "list[Definition]":
        """What these lists of the element hold."""
        definition = self.document.definition
        return [definition(item) for tag in list_tags for item in items(self.element, tag)]

    @cached_property
    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(read_modifiers(self.element, self.document.from_new_recruit))

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        return tuple(read_constraints(self.element, self.document.from_new_recruit))

    @cached_property
    def costs(self) -> dict[str, float]:
        listed = items(self.element, "costs")
        return {
            cost.get("typeId") or cost.get("costTypeId", ""): number(cost, "value")
            for cost in listed
        }


class Index:
    """Finds definitions in a catalogue, those that it links to, and the game system."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self._targets: dict[Definition, Definition | None] = {}
        #: Whether an entry with these definitions stacks, by whatever way it is reached.
        self.stacking: dict[tuple[Definition, ...], bool] = {}
        #: The definitions in which nothing unsupported has been found.
        self.understood: set[Definition] = set()
        self._found: dict[tuple[str, tuple[str, ...]], Definition | None] = {}

    def target_of(self, link: Definition) -> Definition | None:
        """What a link leads to, or None if it dangles. Its own file is asked first."""
        if link not in self._targets:
            tags: tuple[str, ...] = TARGET_TAGS.get(link.tag, ())
            stated = link.element.get("type")
            if stated in tags:
                tags = (stated, *(tag for tag in tags if tag != stated))
            documents = (link.document, *self.documents)
            self._targets[link] = _search(documents, tags, link.element.get("targetId", ""))
        return self._targets[link]

    def find(self, identifier: str, *tags: str) -> Definition | None:
        key = identifier, tags
        if key not in self._found:
            self._found[key] = _search(self.documents, tags, identifier)
        return self._found[key]

    @cached_property
    def reached_fields(self) -> frozenset[str | None]:
        """The fields that some modifier changes on other entries than its own."""
        return frozenset().union(*(document.reached_fields for document in self.documents))

    def __contains__(self, identifier: object) -> bool:
        # The system comes first: its cost types are asked for most, and spare reading the rest.
        return any(identifier in document.ids for document in reversed(self.documents))


def _search(
    documents: Iterable[Document], tags: Sequence[str], identifier: str
) -> Definition | None:
    for look in (Document.at_top, Document.anywhere):
        for tag in tags:
            for document in documents:
                if (element := look(document, tag, identifier)) is not None:
                    return document.definition(element)
    return None
