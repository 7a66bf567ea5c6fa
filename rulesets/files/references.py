"""Paths from one file to another.

In memory they are absolute. A file holds them relative to itself, so a folder can be moved whole.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, PlainSerializer, SerializationInfo, ValidationInfo

from rulesets.language import _


@dataclass(frozen=True)
class Origin:
    """The pydantic context of a document that is read or written."""

    folder: Path | None = None
    #: It came in a share code or a zip, and must not make us read other files.
    sealed: bool = False


def resolve_path(written: str, info: ValidationInfo) -> str:
    origin = info.context or Origin()
    if origin.sealed:
        message = _("Shared content may not refer to a file on your computer, as “{path}” does.")
        raise ValueError(message.format(path=written))
    if "\0" in written:
        raise ValueError(_("This is not a file name."))
    return os.path.realpath((origin.folder or Path()) / written.strip().replace("\\", "/"))


def relative_path(path: str, info: SerializationInfo) -> str:
    if info.context and info.context.folder:
        with suppress(ValueError):  # no relative path leads to another Windows drive
            return Path(os.path.relpath(path, info.context.folder)).as_posix()
    return path


FileReference = Annotated[
    str, Field(min_length=1), AfterValidator(resolve_path), PlainSerializer(relative_path)
]


def moved_along(reference: Path, old: Path, new: Path) -> Path:
    """Where a file is now, to which the document at `old` referred, if their folder was moved.

    The moved folder is one around `new` that holds both files as the old folder did.
    """
    old, new = Path(os.path.realpath(old)), Path(os.path.realpath(new))
    if any(map(os.path.exists, (reference, old))):
        return reference
    for before in filter(reference.is_relative_to, old.parents):
        for after in new.parents:
            document, found = (after / file.relative_to(before) for file in (old, reference))
            if all(map(os.path.isfile, (document, found))):
                return found.resolve()
    return reference
