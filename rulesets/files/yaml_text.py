"""YAML to plain lists, mappings and text, and back.

Scalars stay text, so that `No` and `1066` can be names and `080` a count: the models convert them.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import yaml

from rulesets.files.errors import FileError
from rulesets.files.limits import SQUADS, YAML_DEPTH, YAML_VALUES, InputLimit, PastLimit
from rulesets.language import N_, _
from rulesets.values import fold_key

_NOTHING = frozenset({"", "~", "null"})
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_COLON = re.compile(r"\s*:")
#: Where YAML needs a plain space, and a line or a key has another or none.
_BAD_SPACING = {
    re.compile(r"[ -]*(?:\w+:)?\xa0"): N_(
        "This line holds a no-break space, as web pages do. Replace it with a plain space."
    ),
    re.compile(r"[ -]*[^\W\d]+:[^\s/]"): N_("Put a space after the colon, as in count: 80."),
}
_NUMBER = re.compile(r"[+-]?\d[\d.,]{0,30} ?%?")
#: By key: the lists that are not read on past their limit.
_LONGEST = {"squads": SQUADS}


def _is_blank(part: Any) -> bool:
    """Whether an event or a node is a dash with nothing after it: an empty row of a list."""
    return getattr(part, "value", None) == "" and not part.style


class _TreeBuilder:
    """Builds from the parser's events, so that the limits strike before the work is done."""

    def __init__(self, events: Iterator[Any], text: str) -> None:
        self.events, self.text = events, text
        self.line = 1
        self.values = 0
        self.deepest = 0
        self.anchors: dict[str, tuple[Any, int, int]] = {}

    def build(self, event: Any, depth: int = 0, longest: InputLimit | None = None) -> Any:
        self.line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), depth)
        values_before, deepest_before = self.values, self.deepest
        self.values += 1
        self.deepest = depth
        YAML_VALUES.enforce(self.values)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NOTHING else event.value
        else:
            self.deepest += 1
            YAML_DEPTH.enforce(self.deepest)
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            value = self._mapping(depth + 1) if is_mapping else self._list(depth + 1, longest)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.values - values_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def _alias(self, anchor: str, depth: int) -> Any:
        if anchor not in self.anchors:
            message = _("“*{name}” refers to nothing. Put a text that starts with * in quotes.")
            raise FileError(message.format(name=anchor), line=self.line)
        value, size, height = self.anchors[anchor]
        self.values += size
        self.deepest = max(self.deepest, depth + height)
        YAML_VALUES.enforce(self.values)
        YAML_DEPTH.enforce(self.deepest)
        return value

    def _list(self, depth: int, longest: InputLimit | None) -> list[Any]:
        items = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            if not _is_blank(event):
                items.append(self.build(event, depth))
                if longest:
                    longest.enforce(len(items))
        return items

    @cached_property
    def _lines(self) -> list[str]:
        return _LINE_BREAK.split(self.text.removeprefix("\ufeff"))

    def _lacks_colon(self, key: Any) -> bool:
        line, column = self._lines[key.end_mark.line], key.end_mark.column
        return isinstance(key, yaml.ScalarEvent) and not _COLON.match(line, column)

    def _rejoined(self, value: str, key: Any) -> str:
        """Joins the number in `{points: 12,5}`, where YAML sees a key `5`."""
        line, column = self._lines[key.start_mark.line], key.start_mark.column
        if line.endswith(f"{value},", 0, column) and _NUMBER.fullmatch(f"{value},{key.value}"):
            return f"{value},{key.value}"
        message = _(
            "“{word}” is not a key with a value, such as count: 80. If it belongs to what stands "
            "before its comma, put both in quotes."
        )
        raise FileError(message.format(word=key.value[:60]), line=self.line)

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        folded_keys: set[str] = set()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.build(event, depth)
            if not isinstance(key, str):
                raise FileError(_("A key must be a word."), line=self.line)
            value, last = next(self.events), next(reversed(mapping), "")
            if not event.style and (key.startswith("\xa0") or _is_blank(value)):
                _check_spacing(key, self.line)
            before = mapping.get(last)
            if _is_blank(value) and isinstance(before, str) and self._lacks_colon(event):
                mapping[last] = self._rejoined(before, event)
                continue
            self.values -= 1
            if (folded := key.casefold()) in folded_keys:
                raise FileError(_("The key “{key}” is repeated.").format(key=key), line=self.line)
            folded_keys.add(folded)
            mapping[key] = self.build(value, depth, _LONGEST.get(folded))
        if "<<" not in mapping:
            return mapping
        merged = mapping.pop("<<")
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, dict):
                raise FileError(_("Only keys with values can be merged with <<."), line=self.line)
            mapping = base | mapping
        return mapping


def parse_yaml(text: str) -> Any:
    """The document as `dict`, `list`, `str` and `None`; `None` also for an empty one."""
    events = yaml.parse(text, Loader=yaml.CSafeLoader)
    builder = _TreeBuilder(events, text)
    document = None
    try:
        for event in events:
            if isinstance(event, yaml.NodeEvent) and (value := builder.build(event)) is not None:
                if document is not None:
                    raise FileError(_("The file holds more than one document."), line=builder.line)
                document = value
    except PastLimit as limit:
        raise FileError(str(limit), line=builder.line) from limit
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from error
    except yaml.YAMLError as error:
        raise FileError(_("This is not a text file: it holds control characters.")) from error
    return document


def _check_spacing(written: str, line: int) -> None:
    for pattern, message in _BAD_SPACING.items():
        if pattern.match(written):
            raise FileError(_(message), line=line)


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> FileError:
    line = error.problem_mark.line if error.problem_mark else 0
    lines = text.split("\n")[: line + 1]
    if "nesting depth" in str(error.problem):  # the scanner reads ahead, and met its own limit
        return FileError(YAML_DEPTH.refusal, line=line + 1)
    for number, written in enumerate(lines, 1):
        _check_spacing(written, number)
    if re.match(r" *\t", lines[-1]):
        return FileError(_("This line is indented with a tab. Use spaces."), line=line + 1)
    if error.context_mark and "block" not in (error.context or "block"):
        line = error.context_mark.line  # where the unclosed bracket or quote began
    message = _(
        "This is not valid YAML ({detail}). Check the indentation and the brackets, "
        "and put a text that holds a colon in quotes."
    )
    return FileError(message.format(detail=error.problem), line=line + 1)


def line_of(text: str, location: Sequence[str | int]) -> int | None:
    """The line of the deepest part of `location` that a valid YAML text holds."""
    node = yaml.compose(text, Loader=yaml.CSafeLoader)
    if node is None:
        return None
    line: int = node.start_mark.line
    for step in location:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if fold_key(key.value) == fold_key(step):
                    node, line = value, key.start_mark.line
                    break
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            for item in [item for item in node.value if not _is_blank(item)][step : step + 1]:
                node, line = item, item.start_mark.line
    return line + 1


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


class _OneLine(dict[str, Any]):
    pass


_Dumper.add_representer(
    _OneLine,
    lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, flow_style=True),
)


def _laid_out(value: Any) -> Any:
    """Puts each mapping in a list on one line, as people write squads."""
    if isinstance(value, dict):
        return {key: _laid_out(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_OneLine(item) if isinstance(item, dict) else item for item in value]
    return value


def format_yaml(data: dict[str, Any]) -> str:
    # Dumping each key alone keeps the top level in block style, however short it is.
    return "".join(
        yaml.dump(
            {key: _laid_out(value)},
            Dumper=_Dumper,
            sort_keys=False,
            allow_unicode=True,
            default_flow_style=None if isinstance(value, dict | list) else False,
            width=1_000_000,
        )
        for key, value in data.items()
    )
