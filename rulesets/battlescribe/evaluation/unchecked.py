"""Collects what we do not understand of the data that bears on one roster."""

from collections import Counter
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from rulesets.battlescribe.data.catalogue import Catalogue
from rulesets.battlescribe.data.definitions import Definition, Index
from rulesets.battlescribe.data.entries import Entry, all_infos
from rulesets.battlescribe.data.vocabulary import unsupported_in
from rulesets.battlescribe.evaluation.tree import Tree

_Findings = frozenset[tuple[int, str]]
_remembered: WeakKeyDictionary[Entry | Catalogue, _Findings] = WeakKeyDictionary()


def find_unchecked(tree: Tree) -> dict[str, int]:
    """What is unknown, and in how many places of the data that the roster uses."""
    used: set[Entry | Catalogue] = set()
    for node in (*tree.forces, *tree.selections):
        if node.entry:
            used.add(node.entry)
        if node.force and node.force.catalogue:
            used.add(node.force.catalogue)
    found: set[tuple[int, str]] = set()
    for each in used:
        if each not in _remembered:
            definitions = _of_entry(each) if isinstance(each, Entry) else _of_catalogue(each)
            _remembered[each] = _findings(definitions, each.index)
        found |= _remembered[each]
    return dict(sorted(Counter(what for _place, what in found).items()))


def _findings(definitions: Iterable[Definition], index: Index) -> _Findings:
    found: set[tuple[int, str]] = set()
    for definition in definitions:
        if definition not in index.understood:
            if unknown := set(unsupported_in(definition.element, index)):
                found.update((id(definition), what) for what in unknown)
            else:
                index.understood.add(definition)
    return frozenset(found)


def _of_entry(entry: Entry) -> Iterator[Definition]:
    for owner in (entry, *entry.groups):
        yield from owner.definitions
        yield from _of_infos(owner.infos)
    for option in entry.options.maybe_required:
        yield from option.definitions


def _of_infos(infos: Iterable[Entry]) -> Iterator[Definition]:
    return (info.target for info in all_infos(infos))


def _of_catalogue(catalogue: Catalogue) -> Iterator[Definition]:
    for document in catalogue.index.documents:
        yield document.definition(document.root)
    for entry in (*catalogue.categories.values(), *catalogue.options.maybe_required):
        yield from entry.definitions
    for category in catalogue.constrained_categories:
        yield from _of_infos(category.infos)
    yield from _of_infos(catalogue.infos)
