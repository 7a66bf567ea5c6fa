"""Reads a file of any kind. Its `format` line says which kind it is."""

from pathlib import Path
from typing import Any

from desktop.kinds import Kind, all_kinds, kind_of_format
from rulesets.files.errors import concerning
from rulesets.files.source import Source, read_source
from rulesets.language import _


def load_source(source: Source) -> tuple[Kind, Any]:
    kind = kind_of_format(source.format.name)
    if kind is None:
        message = _("Unknown format “{format}”. Heerbann reads: {known}.")
        known = ", ".join(kind.format for kind in all_kinds())
        raise source.error(message.format(format=source.format.name, known=known), "format")
    with concerning(source.path):
        return kind, kind.handler.load(source)


def load_file(path: Path) -> tuple[Kind, Any]:
    return load_source(read_source(path))
