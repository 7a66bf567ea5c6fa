"""Finding the items of a YAML file's lists again, after they were moved or changed."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import yaml

from rulesets.values import fold_key

Words = frozenset[str]


@dataclass(frozen=True, eq=False)
class ListItem:
    #: The keys that lead to its list.
    keys: tuple[object, ...]
    words: Words
    #: Each of its keys with the words of the value. A bare value has the key "".
    parts: Sequence[tuple[str, Words]]

    @classmethod
    def of(cls, keys: tuple[object, ...], node: yaml.Node) -> "ListItem":
        words = _words(node)
        pairs = node.value if isinstance(node, yaml.MappingNode) else ()
        parts = [(fold_key(key.value), _words(value)) for key, value in pairs]
        return cls(keys, words, parts or [("", words)])


def _words(node: yaml.Node) -> Words:
    if isinstance(node, yaml.ScalarNode):
        return frozenset(re.findall(r"\w+", node.value.casefold()))
    is_list = isinstance(node, yaml.SequenceNode)
    parts = node.value if is_list else (part for pair in node.value for part in pair)
    return frozenset().union(*map(_words, parts))


def successors(old: Sequence[ListItem], new: Sequence[ListItem]) -> dict[ListItem, ListItem]:
    """For each old item that is still there, the new one that it has become.

    A changed item is known by what we write first, such as a squad's unit. Among several of
    those, a value that no other has decides, and then their order.
    """
    subjects = {(item.keys, item.parts[0][1]): item.parts[0][0] for item in new}

    def subject(item: ListItem) -> Iterator[Hashable]:
        for key, words in item.parts:
            if (item.keys, words) in subjects and key in ("", subjects[item.keys, words]):
                yield item.keys, words
                return

    def details(item: ListItem) -> Iterator[Hashable]:
        for about in subject(item):
            for key, words in item.parts:
                yield about, key, words

    found: dict[ListItem, ListItem] = {}

    def pair_up(marks: Callable[[ListItem], Iterable[Hashable]], *, unique: bool = False) -> None:
        taken = set(found.values())
        olds = _by_mark((item for item in old if item not in found), marks)
        news = _by_mark((item for item in new if item not in taken), marks)
        pairs = [
            pair
            for mark, alike in olds.items()
            if not unique or len(alike) == len(news[mark]) == 1
            for pair in zip(alike, news[mark], strict=False)
        ]
        pairs.sort(key=lambda pair: len(pair[0].words & pair[1].words), reverse=True)
        for before, after in pairs:
            if before not in found and after not in taken:
                found[before] = after
                taken.add(after)

    pair_up(lambda item: [(item.keys, item.words)])
    pair_up(lambda item: [(item.keys[-1:], item.words)])  # such as a squad that changed sides
    pair_up(details, unique=True)
    pair_up(subject)
    return found


def _by_mark(
    items: Iterable[ListItem], marks: Callable[[ListItem], Iterable[Hashable]]
) -> defaultdict[Hashable, list[ListItem]]:
    groups = defaultdict[Hashable, list[ListItem]](list)
    for item in items:
        for mark in marks(item):
            groups[mark].append(item)
    return groups
