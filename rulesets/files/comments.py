"""Carrying the comments of a hand-written file over to the text that replaces it.

No document holds its comments, so no export or share code can give them away. The items of a
list are found again after they were moved or changed.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import yaml

from rulesets.files.limits import TEXT_BYTES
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


#: The keys that lead to a part of a file. The last may be an `ListItem` of a list.
_Anchor = tuple[object, ...]


@dataclass(frozen=True)
class _Comment:
    text: str
    line: int
    column: int
    #: It stands behind something, and not on a line of its own.
    trails: bool


@dataclass(frozen=True)
class _Entry:
    """A key or an item of a list, and where it begins."""

    anchor: _Anchor
    line: int


def _lines(text: str) -> list[str]:
    return re.split("\r\n|[\r\n\x85\u2028\u2029]", text)


def _text_spans(text: str) -> Iterator[tuple[int, int, int]]:
    """By line, the columns between which a scalar stands."""
    for token in yaml.scan(text, Loader=yaml.CSafeLoader):
        if isinstance(token, yaml.ScalarToken):
            start, end = token.start_mark, token.end_mark
            is_block = token.style in ("|", ">")  # it begins on the next line
            for line in range(start.line + is_block, end.line + 1):
                first = start.column if line == start.line else -1
                yield line, first, end.column if line == end.line else len(text)


def _comments(text: str) -> Iterator[_Comment]:
    text_ends = {line: last for line, _first, last in _text_spans(text)}
    for number, line in enumerate(_lines(text)):
        if (at := line.find("#", text_ends.get(number, 0))) >= 0:
            yield _Comment(line[at:].rstrip(), number, at, bool(line[:at].strip()))


def _entries(node: yaml.Node, above: _Anchor = ()) -> Iterator[_Entry]:
    """The keys and items under a node, outer before inner. An item's keys stand for the item."""
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            anchor = (*above, fold_key(key.value))
            yield _Entry(anchor, key.start_mark.line)
            yield from _entries(value, anchor)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            anchor = (*above, ListItem.of(above, item))
            yield _Entry(anchor, item.start_mark.line)
            for key, _value in item.value if isinstance(item, yaml.MappingNode) else ():
                yield _Entry(anchor, key.start_mark.line)


def _entries_in(text: str) -> list[_Entry]:
    documents = yaml.compose_all(text, Loader=yaml.CSafeLoader)
    return [entry for document in documents for entry in _entries(document)]


def _items(entries: Sequence[_Entry]) -> list[ListItem]:
    lasts = (entry.anchor[-1] for entry in entries)
    return list(dict.fromkeys(last for last in lasts if isinstance(last, ListItem)))


def _subjects(old: str, new: Sequence[_Entry]) -> Iterator[tuple[_Comment, _Anchor | None, bool]]:
    """Each comment, what it speaks of (`None`: the whole file), and whether it stood below that."""
    entries, lines = _entries_in(old), _lines(old)
    moved: Mapping[object, _Anchor] = {
        before: (*after.keys, after)
        for before, after in successors(_items(entries), _items(new)).items()
    }
    by_line = {entry.line: entry.anchor for entry in reversed(entries)}
    starts = sorted(by_line)
    indents = [len(lines[line]) - len(lines[line].lstrip()) for line in starts]
    for comment in _comments(old):
        at = bisect_right(starts, comment.line)
        if at == 0:
            yield comment, None, False
            continue
        before, is_below = by_line[starts[at - 1]], False
        if comment.trails:
            anchor = before
        elif at == len(starts):
            anchor, is_below = before[:1], True
        else:
            anchor = by_line[starts[at]]
            # Indented further than what follows, it ends what went before.
            if comment.column > indents[at] and len(before) >= len(anchor):
                anchor, is_below = before[: len(anchor)], True
        yield comment, moved.get(anchor[-1], anchor), is_below


def _extents(entries: Sequence[_Entry], end: int) -> dict[_Anchor, range]:
    """For each entry, its lines with all that it holds."""
    extents: dict[_Anchor, range] = {}
    unended: list[_Entry] = []
    for entry in (*entries, _Entry((), end)):
        while unended and entry.anchor[: len(unended[-1].anchor)] != unended[-1].anchor:
            ended = unended.pop()
            extents[ended.anchor] = range(ended.line, entry.line)
        unended.append(entry)
    return extents


def with_comments_of(old: str, data: bytes) -> bytes:
    """`data`, a file that we wrote, with the comments of the text `old`.

    Each comment stays with what it stood above or behind; if that is gone, with its section.
    """
    if "#" not in old:
        return data
    new = data.decode()
    lines, entries = re.split("(?<=[\n\x85\u2028\u2029])", new), _entries_in(new)
    begins_in_text = {line for line, first, _last in _text_spans(new) if first < 0}
    end = len(lines) - 1
    extents = _extents([entry for entry in entries if entry.line not in begins_in_text], end)
    above, behind = defaultdict[int, list[str]](list), dict[int, str]()
    for comment, anchor, is_below in _subjects(old.removeprefix("\ufeff"), entries):
        if anchor is None:
            above[0].append(comment.text)
        elif anchor not in extents:
            sections = (anchor[:depth] for depth in range(len(anchor), 0, -1))
            home = next((extents[each].start for each in sections if each in extents), end)
            above[home].append(comment.text)
        else:
            home = extents[anchor].stop if is_below else extents[anchor].start
            if comment.trails and home not in behind and home + 1 not in begins_in_text:
                behind[home] = f"  {comment.text}"
            else:
                above[home].append(comment.text)
    written = []
    for number, line in enumerate(lines):
        indent = " " * (len(line) - len(line.lstrip(" ")))
        written += [f"{indent}{text}\n" for text in above[number]]
        written.append(line.replace("\n", f"{behind.get(number, '')}\n"))
    commented = "".join(written).encode()
    TEXT_BYTES.enforce(len(commented))  # never write what we would refuse to read
    return commented
