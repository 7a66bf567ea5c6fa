"""Opening, saving and closing documents, with the questions that this raises."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from desktop.kinds import Kind, kind_of_format
from desktop.preferences import preference, set_preference
from desktop.shell.documents.document import Document
from desktop.shell.documents.recovery import Recovery, RecoveryCopy
from desktop.shell.jobs import Work, attempt, wait_for
from desktop.versions import digest_of, replace_keeping, save_with_history
from desktop.widgets import dialogs
from desktop.widgets.typed_text import IN_A_PANE
from rulesets.files.writing import clear_leftovers
from rulesets.language import _, format_list, ngettext
from rulesets.problems import Refusal
from rulesets.progress import Progress

T = TypeVar("T")

RECENT_FILES = 10


def recent_files() -> list[Path]:
    return [Path(str(name)) for name in preference("recent", list[str]())]


def note_recent(path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files()])
    set_preference("recent", [str(each) for each in paths][:RECENT_FILES])
    dialogs.start_beside(path)


def parse(data: bytes, path: Path | None, expected: Kind | None = None) -> tuple[Kind, Any, str]:
    """The kind, value and text of a file."""
    # Imported here, since the start page needs no models.
    from desktop.loading import load_source, source_from

    source = source_from(data, path, expected)
    return *load_source(source), source.text


def read(file: Path, path: Path) -> tuple[Kind, Any, str, str]:
    """The kind, value, text and digest of `file`, read as if it stood at `path`."""
    from rulesets.files.source import read_file

    data = read_file(file)
    return *parse(data, path), digest_of(data)


def _opening(parent: QWidget, name: str, work: Work[T]) -> T | None:
    title, failure = _("Opening {name}…"), _("“{name}” cannot be opened.")
    return attempt(parent, title.format(name=name), failure.format(name=name), work)


def open_document(parent: QWidget, path: Path, version: Path | None = None) -> Document[Any] | None:
    found = _opening(parent, path.name, lambda progress: read(version or path, path))
    if found is None:
        return None
    kind, value, written, digest = found
    document = Document(kind, value, path)
    document.written, document.digest = written, digest
    return document


def changed_on_disk(document: Document[Any]) -> bool:
    with suppress(OSError):
        if document.path and document.path.is_file():
            return digest_of(document.path.read_bytes()) != document.digest
    return False


def save(parent: QWidget, document: Document[Any]) -> bool:
    if document.path is None:
        return save_as(parent, document)
    if changed_on_disk(document):
        answer = dialogs.ask(
            parent,
            _("“{name}” was changed by another program.").format(name=document.path.name),
            _("If you replace it, File > Earlier Versions keeps the other program's version."),
            {"save_as": _("Save As…"), "replace": _("Replace")},
        )
        if answer != "replace":
            return answer is not None and save_as(parent, document)
    return _write(parent, document, document.path)


def save_as(parent: QWidget, document: Document[Any]) -> bool:
    kind = document.kind
    if document.path:
        dialogs.start_beside(document.path)
    name = kind.stem_of(document.path) if document.path else document.title
    present = kind.suffix_of(document.path) if document.path else ""
    endings = sorted(kind.suffixes, key=lambda suffix: suffix != present)
    types = {_(kind.suffixes[suffix]): suffix for suffix in endings}
    path = dialogs.choose_target(parent, _("Save As"), name, types)
    return path is not None and _write(parent, document, path)


def export_to(parent: QWidget, path: Path, make: Callable[[Progress], bytes]) -> bool:
    def write(progress: Progress) -> bool:
        data = make(progress)
        progress(1)
        replace_keeping(path, data)
        return True

    title = _("Exporting {name}…").format(name=path.name)
    return bool(attempt(parent, title, _("Nothing was exported."), write))


def _follow_moved_folder(document: Document[Any], path: Path) -> None:
    """Links the document anew to its files, if `path` shows where their folder has gone."""
    from rulesets.files.references import moved_along

    if document.path and not os.path.exists(document.path):  # noqa: PTH110 - this never raises
        find = cache(partial(moved_along, old=document.path, new=path))
        relink = partial(document.kind.handler.relinked, find=find)
        if (linked := relink(document.value)) is not document.value and linked != document.value:
            document.rewrite(relink)


def _write(parent: QWidget, document: Document[Any], path: Path) -> bool:
    _follow_moved_folder(document, path)
    handler, value, written = document.kind.handler, document.value, document.written

    def write(progress: Progress) -> str:
        data = handler.dump_commented(value, path, written)
        save_with_history(path, data, document.digest)
        return digest_of(data)

    try:
        title = _("Saving {name}…").format(name=path.name)
        document.digest = wait_for(parent, title, write, cancellable=False)
    except Refusal as refusal:
        headline = _("“{name}” was not saved.").format(name=document.title)
        detail = f"{refusal}\n\n{_('Your work is still open, and the old file is unchanged.')}"
        again = dialogs.ask(parent, headline, detail, {"save_as": _("Save As…")})
        return again is not None and save_as(parent, document)
    document.path = path.absolute()
    if document.value is value:
        document.undo_stack.setClean()
        document.saved.emit()
    note_recent(document.path)
    document.status_changed.emit()
    return True


def may_close(parent: QWidget, document: Document[Any]) -> bool:
    if not document.modified:
        return True
    answer = dialogs.ask(
        parent,
        _("Save the changes to “{name}”?").format(name=document.title),
        _("They will be lost otherwise."),
        {"save": _("Save"), "discard": _("Don't Save")},
    )
    return answer == "discard" or (answer == "save" and save(parent, document))


def offer_recovery(
    parent: QWidget, recovery: Recovery
) -> list[tuple[RecoveryCopy, Document[Any] | None]]:
    drafts, damaged = recovery.abandoned()
    if damaged:
        headline = ngettext(
            "A recovery copy is damaged.", "Some recovery copies are damaged.", len(damaged)
        )
        places = (_("What is left is kept here:"), *map(str, damaged[:10]))
        dialogs.tell(parent, headline, "\n".join(places))
    if not drafts:
        return []
    for folder in {Path(os.path.realpath(draft.path)).parent for draft in drafts if draft.path}:
        clear_leftovers(folder)
    detail = ngettext(
        "Heerbann was not closed properly. This document had unsaved changes: {names}",
        "Heerbann was not closed properly. These documents had unsaved changes: {names}",
        len(drafts),
    ).format(names=format_list(draft.title for draft in drafts))
    choices = {"recover": _("Recover"), "discard": _("Discard"), "cancel": _("Ask Next Time")}
    answer = dialogs.ask(parent, _("Recover your unsaved work?"), detail, choices)
    recovered: list[tuple[RecoveryCopy, Document[Any] | None]] = []
    for draft in drafts:
        if answer == "discard":
            recovery.discard(draft)
        elif answer == "recover" and not draft.has_document:
            recovered.append((draft, None))
        elif answer == "recover" and (document := _recover(parent, draft)):
            recovered.append((draft, document))
    return recovered


def tell_of_typed_text(parent: QWidget, drafts: Iterable[RecoveryCopy]) -> None:
    """Says where to find the text that was being typed when these copies were made."""
    in_form = _("Open “{form}” again, and your text is there.")
    in_field = _("In “{document}”, the field “{field}” held: {text}")
    lines = []
    for draft in drafts:
        for key, form in draft.typed.items():
            if key == IN_A_PANE:
                lines += [
                    in_field.format(document=draft.title, field=field, text=text)
                    for field, text in form.texts.items()
                ]
            else:
                lines.append(in_form.format(form=form.title))
    if lines:
        dialogs.tell(parent, _("What you were typing was kept."), "\n".join(dict.fromkeys(lines)))


def _recover(parent: QWidget, draft: RecoveryCopy) -> Document[Any] | None:
    expected = kind_of_format(draft.format)
    found = _opening(
        parent, draft.title, lambda progress: parse(draft.content(), draft.file, expected)
    )
    if found is None:
        return None
    kind, value, written = found
    document = Document(kind, value, draft.path)
    document.written, document.digest = written, draft.digest
    document.undo_stack.resetClean()
    return document
