"""One game system and its catalogues, each parsed only when it is asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from rulesets.battlescribe.sources.parsing import parse
from rulesets.files.errors import concerning
from rulesets.language import _
from rulesets.problems import Refusal


@dataclass(frozen=True)
class DataFile:
    """A game system or a catalogue, as its header describes it."""

    id: str
    name: str
    revision: int
    library: bool
    #: The id of the game system that a catalogue belongs to; None for a game system.
    system_id: str | None
    #: Names the file in messages. It may lead into a zip.
    path: Path
    read: Callable[[], bytes] = field(repr=False, compare=False)

    def parse(self) -> Element:
        """Parses the file anew. The caller keeps the result for as long as it needs it."""
        with concerning(self.path):
            return parse(self.read())


class MissingCatalogues(Refusal):
    """A catalogue links to others that the game lacks."""

    def __init__(self, catalogue: str, missing: Iterable[str]) -> None:
        self.missing = tuple(missing)
        message = _("“{catalogue}” needs catalogues that the game lacks: {missing}.")
        super().__init__(message.format(catalogue=catalogue, missing=", ".join(self.missing)))


class GameData:
    """A game's files. `catalogues` holds them by id, in the order of their names."""

    def __init__(self, system: DataFile, catalogues: Iterable[DataFile]) -> None:
        self.system = system
        self.id, self.name, self.revision = system.id, system.name, system.revision
        by_name = sorted(catalogues, key=lambda file: file.name.casefold())
        self.catalogues = {file.id: file for file in by_name}
        self._parsed: dict[DataFile, Element] = {}

    @property
    def files(self) -> list[DataFile]:
        return [self.system, *self.catalogues.values()]

    def system_root(self) -> Element:
        """The `gameSystem` element, parsed once."""
        return self._root(self.system)

    def catalogue_root(self, catalogue_id: str) -> Element | None:
        """A `catalogue` element, parsed once; None if the game lacks it."""
        file = self.catalogues.get(catalogue_id)
        return None if file is None else self._root(file)

    def missing_for(self, catalogue_id: str) -> list[str]:
        """The names of the absent catalogues that this one links to, also through others."""

        def links_of(linking: str) -> Mapping[str, str] | None:
            root = self.catalogue_root(linking)
            return None if root is None else catalogue_links(root)

        return list(missing_links(catalogue_id, links_of))

    def require_complete(self, catalogue_id: str) -> None:
        """Raises `MissingCatalogues` unless all that the catalogue links to is there."""
        if missing := self.missing_for(catalogue_id):
            raise MissingCatalogues(self.catalogues[catalogue_id].name, missing)

    def _root(self, file: DataFile) -> Element:
        if file not in self._parsed:
            self._parsed.setdefault(file, file.parse())
        return self._parsed[file]


def catalogue_links(root: Element) -> dict[str, str]:
    """The catalogues that this one links to: the name that it gives each, by id."""
    return {
        target: link.get("name") or target
        for link in root.iterfind("catalogueLinks/catalogueLink")
        if (target := link.get("targetId"))
    }


def missing_links(start: str, links_of: Callable[[str], Mapping[str, str] | None]) -> Iterator[str]:
    """Follows links from `start`, each once, and names the catalogues that have no `links_of`."""
    seen, waiting = {start}, [links_of(start) or {}]
    while waiting:
        for target, name in waiting.pop().items():
            if target not in seen:
                seen.add(target)
                if (links := links_of(target)) is None:
                    yield name
                else:
                    waiting.append(links)
