"""A catalogue together with those that it links to and the game system."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulesets.battlescribe.data.definitions import Definition, Document, Index
from rulesets.battlescribe.data.elements import flag, number
from rulesets.battlescribe.data.entries import (
    FORCE_LISTS,
    INFO_LISTS,
    OPTION_LISTS,
    Entry,
    Options,
    resolve,
)

_NAMED_TAGS = (
    *("categoryEntry", "selectionEntry", "selectionEntryGroup", "entryLink", "forceEntry"),
    *("forceEntryLink", "costType", "profile", "rule", "characteristicType", "publication"),
)


@dataclass(frozen=True)
class CostType:
    id: str
    #: As the data has it, at times with a space in front.
    name: str
    default_limit: float | None
    entry: Entry


class Catalogue:
    """All that a force of this catalogue can use."""

    def __init__(
        self, documents: Sequence[Document], imported: Sequence[Document], revision: int
    ) -> None:
        """`documents` run from its own to the system. The `imported` ones add their roots."""
        self.index = Index(documents)
        self.id, self.name, self.revision = documents[0].id, documents[0].name, revision
        self._imported = imported
        self._child_forces: dict[Entry, Options] = {}

    def _roots(self, imported: Sequence[Document], *list_tags: str) -> list[Entry]:
        own, system = self.index.documents[0], self.index.documents[-1]
        found: list[Definition] = []
        for document in dict.fromkeys((own, *imported, system)):
            listed = document.definition(document.root).listed(*list_tags)
            whole = document in (own, system)
            found += [each for each in listed if whole or flag(each.element, "import", True)]
        return list(resolve(self.index, found))

    def _everywhere(self, list_tag: str) -> dict[str, Entry]:
        found: dict[str, Entry] = {}
        for document in (self.index.documents[-1], *self.index.documents[:-1]):
            for definition in document.definition(document.root).listed(list_tag):
                if definition.id not in found:
                    found[definition.id] = Entry(self.index, definition)
        return found

    @cached_property
    def options(self) -> Options:
        """The units and other entries that a force takes directly."""
        return Options(self._roots(self._imported, *OPTION_LISTS))

    @cached_property
    def forces(self) -> Options:
        """The force entries that a roster takes directly, the system's first."""
        system = self.index.documents[-1]
        roots = self._roots(self._imported, *FORCE_LISTS)
        return Options(
            sorted(roots, key=lambda entry: entry.definitions[-1].document is not system)
        )

    def forces_in(self, force: Entry) -> Options:
        if force not in self._child_forces:
            self._child_forces[force] = Options(force.listed(*FORCE_LISTS))
        return self._child_forces[force]

    def find_force(self, entry_id: str) -> Entry | None:
        """The force entry with this id, at whatever depth."""
        level = [self.forces]
        seen: set[Definition] = set()
        while level:
            for options in level:
                if found := options.find(entry_id):
                    return found
            fresh = {e.target: e for each in level for e in each.direct if e.target not in seen}
            seen.update(fresh)
            level = [self.forces_in(entry) for entry in fresh.values()]
        return None

    @cached_property
    def infos(self) -> list[Entry]:
        """The rules and profiles that every force of the catalogue has."""
        return self._roots(self.index.documents, *INFO_LISTS)

    @cached_property
    def categories(self) -> Mapping[str, Entry]:
        found = self._everywhere("categoryEntries")
        for document in self.index.documents:  # a link also finds one that is out of its place
            for element in document.root.iter("categoryEntry"):
                if (key := element.get("id", "")) not in found:
                    found[key] = Entry(self.index, document.definition(element))
        return found

    @cached_property
    def constrained_categories(self) -> list[Entry]:
        """The categories that can make a roster illegal."""
        return [entry for entry in self.categories.values() if len(entry.target.element)]

    @cached_property
    def publications(self) -> Mapping[str, str]:
        return {key: entry.name for key, entry in self._everywhere("publications").items()}

    @cached_property
    def cost_types(self) -> Mapping[str, CostType]:
        found = {}
        for key, entry in self._everywhere("costTypes").items():
            limit = number(entry.target.element, "defaultCostLimit", -1)
            unset = limit < 0 or (limit == 0 and entry.target.document.from_new_recruit)
            found[key] = CostType(key, entry.name, None if unset else limit, entry)
        return found

    def name_of(self, identifier: str) -> str | None:
        """The name of the entry, category, cost type or the like that has this id."""
        found = self.index.find(identifier, *_NAMED_TAGS)
        if found and not found.name:
            found = self.index.target_of(found)
        return found.name if found else None
