"""One of our files, read but not yet understood; and the way back to bytes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from rulesets.files import archive
from rulesets.files.errors import FileError, concerning
from rulesets.files.limits import ARCHIVE_BYTES, TEXT_BYTES
from rulesets.files.references import Origin
from rulesets.files.text import decode, read_bytes
from rulesets.files.validation import Location, explain
from rulesets.files.yaml_text import format_yaml, line_of, parse_yaml
from rulesets.language import _
from rulesets.values import fold_key

M = TypeVar("M", bound=BaseModel)

#: The part of a zip that holds the document. Its other parts are attachments.
MAIN_PART = "document.json"


@dataclass(frozen=True)
class Format:
    name: str
    version: int

    def __str__(self) -> str:
        return f"{self.name}/{self.version}"


@dataclass(frozen=True)
class Source:
    format: Format
    #: The document without its `format` key.
    data: Mapping[str, Any]
    path: Path | None = None
    #: The YAML, kept to find the line of a fault.
    text: str = ""
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    #: From a zip or a share code: it may not refer to other files.
    sealed: bool = False
    #: The whole file, if the format is another program's. `data` is then empty.
    foreign: bytes = b""

    def error(self, cause: str, *location: str | int) -> FileError:
        return FileError(cause, self.path, line_of(self.text, location))

    def expect(self, wanted: Format) -> None:
        if self.foreign:
            raise self.error(_("This works only with Heerbann's own games."))
        if self.format.name != wanted.name:
            message = _("This is a {found} file, but a {wanted} file is needed here.")
            raise self.error(message.format(found=self.format.name, wanted=wanted.name), "format")
        if self.format.version > wanted.version:
            message = _(
                "This file is from a newer version of Heerbann ({found}; this version reads "
                "{wanted}). Update Heerbann to open it."
            )
            raise self.error(message.format(found=self.format, wanted=wanted), "format")

    def read_as(self, wanted: Format, model: type[M]) -> M:
        self.expect(wanted)
        return self.validate(model, self.data)

    def validate(self, model: type[M], data: Any, at: Location = ()) -> M:
        """Makes a model of `data`, which is or comes from this file's part at `at`."""
        try:
            return model.model_validate(data, context=Origin(_folder_of(self.path), self.sealed))
        except ValidationError as error:
            cause, location = explain(error)
            raise self.error(cause, *at, *location) from error


def _folder_of(path: Path | None) -> Path | None:
    return path.resolve().parent if path else None


def read_file(path: Path) -> bytes:
    """The bytes of one of our files, within the limit of its kind."""
    with concerning(path):
        if not path.is_file():
            return read_bytes(path)
        with path.open("rb") as file:
            zipped = file.read(len(archive.SIGNATURE)) == archive.SIGNATURE
    return read_bytes(path, ARCHIVE_BYTES if zipped else TEXT_BYTES)


def read_source(path: Path) -> Source:
    return parse_source(read_file(path), path)


def parse_source(data: bytes, path: Path | None = None) -> Source:
    """Parses a file's bytes. `path` is named in messages, and relative references start there."""
    with concerning(path):
        if data.startswith(archive.SIGNATURE):
            parts = archive.unpack(data)
            return source_of(parse_json(parts.pop(MAIN_PART, b"")), path, parts=parts, sealed=True)
        text = decode(data)
        return source_of(parse_yaml(text), path, text)


def parse_json(data: bytes) -> Any:
    try:
        return from_json(data, cache_strings="keys")
    except ValueError as error:
        raise FileError(_("The file is damaged, or is not one of Heerbann's.")) from error


def source_of(
    tree: Any,
    path: Path | None = None,
    text: str = "",
    *,
    parts: Mapping[str, bytes] | None = None,
    sealed: bool = False,
) -> Source:
    """Takes the `format` key off a parsed document."""
    if tree is None:
        raise FileError(_("The file is empty."), path, 1)
    data = dict(tree) if isinstance(tree, dict) else {}
    key = next((key for key in data if fold_key(key) == "format"), None)
    if key is None:
        raise _missing_format(data, path, text)
    written = data.pop(key)
    match = re.fullmatch(r"([a-z-]+) ?/ ?0*([1-9]\d{0,8})", str(written).strip().lower())
    if match is None:
        message = _("“{format}” is not a Heerbann format such as heerbann-roster/1.")
        raise FileError(message.format(format=str(written)[:60]), path, line_of(text, [key]))
    return Source(Format(match[1], int(match[2])), data, path, text, parts or {}, sealed)


def _missing_format(data: Mapping[str, Any], path: Path | None, text: str) -> FileError:
    for key, value in data.items():
        if isinstance(value, str) and value.lower().startswith("heerbann-"):
            message = _("Unknown key “{key}”. Did you mean “{meant}”?")
            return FileError(message.format(key=key, meant="format"), path, line_of(text, [key]))
    message = _("This is not a Heerbann file: it lacks a line such as “format: heerbann-roster/1”.")
    return FileError(message, path, 1 if text else None)


def tree_of(format: Format, document: BaseModel, path: Path | None = None) -> dict[str, Any]:
    """The document as a file at `path` holds it. Without a path, references stay absolute."""
    return {"format": str(format)} | document.model_dump(
        mode="json", by_alias=True, exclude_defaults=True, context=Origin(_folder_of(path))
    )


def yaml_bytes(tree: dict[str, Any]) -> bytes:
    try:
        data = format_yaml(tree).encode()
    except UnicodeEncodeError as error:  # Python keeps such bytes of a path as surrogates
        message = _("“{path}” is not named in UTF-8, so no file can refer to it. Rename it.")
        raise FileError(message.format(path=error.object)) from error
    TEXT_BYTES.enforce(len(data))  # never write what we would refuse to read
    return data


def zip_bytes(json: bytes, attachments: Mapping[str, bytes]) -> bytes:
    return archive.pack({MAIN_PART: json, **attachments})
