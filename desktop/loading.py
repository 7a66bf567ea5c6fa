"""Reads a file of any kind. Ours have a `format` line, and those of others an ending."""

from pathlib import Path
from typing import Any

from desktop.kinds import Kind, all_kinds, kind_by_ending, kind_of_format
from rulesets.files.errors import concerning
from rulesets.files.source import Format, Source, parse_source, read_file
from rulesets.language import _


def source_from(data: bytes, path: Path | None, expected: Kind | None = None) -> Source:
    """Parses a file's bytes, unless its ending or `expected` says that they are foreign."""
    kind = expected or (path and kind_by_ending(path))
    if kind and kind.foreign:
        return Source(Format(kind.format, 1), {}, path, foreign=data)
    return parse_source(data, path)


def load_source(source: Source) -> tuple[Kind, Any]:
    kind = kind_of_format(source.format.name)
    if kind is None or (kind.foreign and source.text):
        message = _("Unknown format “{format}”. Heerbann reads: {known}.")
        known = ", ".join(kind.format for kind in all_kinds() if not kind.foreign)
        raise source.error(message.format(format=source.format.name, known=known), "format")
    with concerning(source.path):
        return kind, kind.handler.load(source)


def load_file(path: Path) -> tuple[Kind, Any]:
    return load_source(source_from(read_file(path), path))
