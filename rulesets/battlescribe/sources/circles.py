"""Finds entries and groups that contain themselves through their links."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rulesets.battlescribe.sources.game_data import DataFile
from rulesets.files.errors import FileError
from rulesets.language import _

_LINKS = frozenset({"entryLink", "infoLink", "forceEntryLink"})
_PARTS = _LINKS | {"selectionEntry", "selectionEntryGroup", "infoGroup", "forceEntry"}
_MOST_NAMES = 6


class _Entry(NamedTuple):
    name: str
    #: The ids that the links anywhere inside it lead to.
    targets: tuple[str, ...]


class LinkGraph:
    """Takes in a game's files one by one, so that only one is in memory at a time."""

    def __init__(self) -> None:
        self._files: list[DataFile] = []
        self._entries: list[dict[str, _Entry]] = []

    def add(self, file: DataFile, root: Element) -> None:
        entries: dict[str, _Entry] = {}
        # Of doubled ids the last one counts, and a link means a shared entry before any other.
        for holder in sorted(root, key=lambda holder: holder.tag.startswith("shared")):
            for child in reversed(holder):
                _note_links(child, entries)
        self._files.append(file)
        self._entries.append(entries)

    def refuse_circles(self) -> None:
        """Raises a `FileError` that names the entries of a circle, if there is one."""
        first_home: dict[str, int] = {}
        for home, entries in enumerate(self._entries):
            for identifier in entries:
                first_home.setdefault(identifier, home)

        def linked(home: int, entry: _Entry) -> Iterator[tuple[int, str]]:
            for target in entry.targets:
                if target in first_home:
                    yield home if target in self._entries[home] else first_home[target], target

        graph = {
            (home, identifier): set(linked(home, entry))
            for home, entries in enumerate(self._entries)
            for identifier, entry in entries.items()
            if entry.targets
        }
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            circle = error.args[1][:0:-1]
            start = circle.index(min(circle))
            circle = circle[start:] + circle[: start + 1]
            names = [self._entries[home][identifier].name for home, identifier in circle]
            if len(names) > _MOST_NAMES:
                names[_MOST_NAMES - 2 : -1] = ["…"]
            message = _("Its links go in a circle: {entries}.").format(entries=" → ".join(names))
            raise FileError(message, self._files[circle[0][0]].path) from error


def _note_links(element: Element, entries: dict[str, _Entry]) -> set[str]:
    """Notes this entry and those inside it, and returns the ids that their links lead to."""
    targets: set[str] = set()
    if element.tag not in _PARTS:
        return targets
    if element.tag in _LINKS and (target := element.get("targetId")):
        targets.add(target)
    for holder in element:
        for child in holder:
            if child.tag in _PARTS:
                targets |= _note_links(child, entries)
    if element.tag not in _LINKS and (identifier := element.get("id")):
        entries[identifier] = _Entry(element.get("name") or identifier, tuple(targets))
    return targets
