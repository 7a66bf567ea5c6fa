"""Refuses links that go in a circle, or lead on without end."""

from collections.abc import Iterator

from rulesets.battlescribe.data.definitions import Definition, Index
from rulesets.files.limits import InputLimit
from rulesets.language import N_, _
from rulesets.problems import Refusal

NESTING = InputLimit(60, N_("Entries are nested deeper than the limit of {limit} levels."))

_LINK_LISTS = frozenset({"entryLinks", "infoLinks", "forceEntryLinks"})
_OWN_LISTS = frozenset(
    {
        *("selectionEntries", "selectionEntryGroups", "infoGroups", "forceEntries"),
        *("sharedSelectionEntries", "sharedSelectionEntryGroups", "sharedInfoGroups"),
        *("sharedForceEntries", "categoryEntries"),
    }
)


class LinksInCircle(Refusal):
    def __init__(self, file: str, names: list[str]) -> None:
        message = _("In “{file}”, links go in a circle: {names}.")
        super().__init__(message.format(file=file, names=" → ".join(names)))


def refuse_circles(index: Index, heights: dict[Definition, int]) -> None:
    """Follows all links of the files. `heights` remembers what has been found sound."""
    path: list[Definition] = []

    def height(definition: Definition) -> int:
        if definition in path:
            circle = [*path[path.index(definition) :], definition]
            names = [each.name or each.id for each in circle if not each.tag.endswith("Link")]
            raise LinksInCircle(definition.document.name, names)
        if definition not in heights:
            path.append(definition)
            NESTING.enforce(len(path) - 1)
            heights[definition] = 1 + max(map(height, _below(index, definition)), default=0)
            path.pop()
        return heights[definition]

    for document in index.documents:
        NESTING.enforce(height(document.definition(document.root)) - 1)


def _below(index: Index, definition: Definition) -> Iterator[Definition]:
    document = definition.document
    for holder in definition.element:
        if holder.tag in _OWN_LISTS:
            yield from map(document.definition, holder)
        elif holder.tag in _LINK_LISTS:
            for element in holder:
                if element.get("type") in ("profile", "rule"):
                    continue
                link = document.definition(element)
                if len(element):
                    yield link
                if target := index.target_of(link):
                    yield target
