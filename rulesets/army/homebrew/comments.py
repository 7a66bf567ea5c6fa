"""Carrying the comments of a hand-written file over to the text that replaces it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from rulesets.values import fold_key

#: The keys that lead to a part of a file. An item of a list is known by its words.
_Anchor = tuple[object, ...]


@dataclass(frozen=True)
class _Comment:
    text: str
    line: int
    #: It stands behind something, and not on a line of its own.
    trails: bool


def _lines(text: str) -> list[str]:
    return re.split("\r\n|[\r\n\x85\u2028\u2029]", text)


def _text_spans(text: str) -> Iterator[tuple[int, int, int]]:
    """By line, the columns between which a scalar stands."""
    for token in yaml.scan(text, Loader=yaml.CSafeLoader):
        if isinstance(token, yaml.ScalarToken):
            start, end = token.start_mark, token.end_mark
            for line in range(start.line, end.line + 1):
                first = start.column if line == start.line else -1
                yield line, first, end.column if line == end.line else len(text)


def _comments(text: str) -> Iterator[_Comment]:
    text_ends = {line: last for line, _first, last in _text_spans(text)}
    for number, line in enumerate(_lines(text)):
        if (at := line.find("#", text_ends.get(number, 0))) >= 0:
            yield _Comment(line[at:].rstrip(), number, bool(line[:at].strip()))


def _words(node: yaml.Node) -> frozenset[str]:
    if isinstance(node, yaml.ScalarNode):
        return frozenset(re.findall(r"\w+", node.value.casefold()))
    is_list = isinstance(node, yaml.SequenceNode)
    parts = node.value if is_list else (part for pair in node.value for part in pair)
    return frozenset().union(*map(_words, parts))


def _anchors(node: yaml.Node, above: _Anchor = ()) -> Iterator[tuple[_Anchor, int]]:
    """Each with its line, the outer before the inner."""
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            anchor = (*above, fold_key(key.value))
            yield anchor, key.start_mark.line
            yield from _anchors(value, anchor)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield (*above, _words(item)), item.start_mark.line


def _anchors_in(text: str) -> Iterator[tuple[_Anchor, int]]:
    for document in yaml.compose_all(text, Loader=yaml.CSafeLoader):
        yield from _anchors(document)


def with_comments_of(old: str, new: str) -> str:
    """Each comment stays with what it stood above or behind; if that is gone, with its section."""
    if "#" not in old:
        return new
    spoken_of: dict[int, _Anchor] = {}
    for anchor, line in _anchors_in(old):
        spoken_of.setdefault(line, anchor)
    starts, lines = sorted(spoken_of), _lines(new)
    spans = list(_text_spans(new))
    begins_in_text = {line for line, first, _last in spans if first < 0}
    homes = {anchor: line for anchor, line in _anchors_in(new) if line not in begins_in_text}
    above, behind = defaultdict[int, list[str]](list), dict[int, str]()
    for comment in _comments(old):
        at = bisect_right(starts, comment.line) - comment.trails
        anchor = spoken_of[starts[at]] if 0 <= at < len(starts) else ()
        held = (anchor[:depth] for depth in range(len(anchor), 0, -1))
        home = next((homes[each] for each in held if each in homes), len(lines) - 1)
        is_free = home not in behind and home + 1 not in begins_in_text
        if comment.trails and anchor in homes and is_free:
            behind[home] = f"  {comment.text}"
        else:
            above[home].append(comment.text)
    written = []
    for number, line_text in enumerate(re.split("(?<=[\n\x85\u2028\u2029])", new)):
        indent = " " * (len(line_text) - len(line_text.lstrip(" ")))
        written += [f"{indent}{text}\n" for text in above[number]]
        written.append(line_text.replace("\n", f"{behind.get(number, '')}\n"))
    return "".join(written)
