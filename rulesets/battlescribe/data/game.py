"""A game: its system, and its catalogues with their links followed."""

from collections.abc import Callable
from functools import cached_property
from xml.etree.ElementTree import Element

from rulesets.battlescribe.data.catalogue import Catalogue
from rulesets.battlescribe.data.circles import refuse_circles
from rulesets.battlescribe.data.definitions import Definition, Document
from rulesets.battlescribe.data.elements import flag, items
from rulesets.battlescribe.sources.game_data import DataFile, GameData
from rulesets.language import _
from rulesets.problems import Refusal


class Game:
    """Keep one for as long as its rosters are open: it remembers what it has read."""

    def __init__(self, data: GameData) -> None:
        self.data = data
        self.id, self.name, self.revision = data.id, data.name, data.revision
        self._documents: dict[str, Document] = {}
        self._catalogues: dict[str, Catalogue] = {}
        self._heights: dict[Definition, int] = {}

    @property
    def playable(self) -> list[DataFile]:
        """The catalogues that are no library, by name. None of them is parsed for this."""
        return [file for file in self.data.catalogues.values() if not file.library]

    @cached_property
    def system(self) -> Catalogue:
        """The game system on its own."""
        system = Catalogue([Document(self.data.system_root())], (), self.revision)
        refuse_circles(system.index, self._heights)
        return system

    def has_catalogue(self, catalogue_id: str) -> bool:
        return catalogue_id in self.data.catalogues or catalogue_id == self.id

    def catalogue(self, catalogue_id: str) -> Catalogue:
        """Reads a catalogue. Refuses if it or a linked one is missing, or links go in a circle."""
        if catalogue_id not in self.data.catalogues:
            if catalogue_id == self.id:
                return self.system
            raise Refusal(_("“{game}” no longer has this catalogue.").format(game=self.name))
        if catalogue_id not in self._catalogues:
            self.data.require_complete(catalogue_id)
            linked = self._linked(catalogue_id, lambda link: True)
            imported = self._linked(catalogue_id, lambda link: flag(link, "importRootEntries"))
            revision = self.data.catalogues[catalogue_id].revision
            catalogue = Catalogue([*linked, *self.system.index.documents], imported, revision)
            refuse_circles(catalogue.index, self._heights)
            self._catalogues.setdefault(catalogue_id, catalogue)
        return self._catalogues[catalogue_id]

    def _linked(self, start: str, follows: Callable[[Element], bool]) -> list[Document]:
        """A catalogue and those that it leads to, each once and the nearest first."""
        order, found = [start], []
        for catalogue_id in order:
            if (root := self.data.catalogue_root(catalogue_id)) is None:
                continue
            if catalogue_id not in self._documents:
                self._documents.setdefault(catalogue_id, Document(root))
            found.append(self._documents[catalogue_id])
            for link in items(root, "catalogueLinks"):
                if follows(link) and (target := link.get("targetId", "")) not in order:
                    order.append(target)
        return found
