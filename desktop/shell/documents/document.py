"""An open document: its value, its file and its undo steps."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from desktop.kinds import Kind
from rulesets.language import _
from rulesets.problems import Refusal

V = TypeVar("V")


class Document(QObject, Generic[V]):
    #: The value was replaced, by an edit, an undo or a reload.
    changed = Signal()
    #: The title, the path or `modified` may differ now.
    status_changed = Signal()
    #: The file holds the value now.
    saved = Signal()
    refused = Signal(str)

    def __init__(self, kind: Kind, value: V, path: Path | None = None) -> None:
        super().__init__()
        self.kind = kind
        self.value = value
        self.path = path
        #: Of the file as we last read or wrote it.
        self.digest = ""
        #: The text that it was read from, whose comments are saved again. Empty for a zip.
        self.written = ""
        self._steps_ended = 0
        self.undo_stack = QUndoStack(self)
        self.undo_stack.cleanChanged.connect(self.status_changed)
        self.changed.connect(self.status_changed)

    @property
    def modified(self) -> bool:
        return not self.undo_stack.isClean()

    @property
    def title(self) -> str:
        name = " ".join(self.kind.handler.name_of(self.value).split())
        return name or (self.kind.stem_of(self.path) if self.path else _("Untitled"))

    def is_kept_in(self, file: Path) -> bool:
        """Whether this is the document's file, by whichever link or letter case it is named."""
        with suppress(OSError):
            return self.path is not None and self.path.samefile(file)
        return self.path == file

    def twin(self) -> "Document[V]":
        """A copy with the same value, file and undo steps, and nothing connected to it."""
        stack, steps = self.undo_stack, self._steps()
        twin = Document(self.kind, steps[0].before if steps else self.value, self.path)
        twin.digest, twin.written = self.digest, self.written
        for step in steps:
            twin.undo_stack.push(_Step(twin, step.text(), step.after, merge=None))
        if stack.cleanIndex() < 0:
            twin.undo_stack.resetClean()
        else:
            twin.undo_stack.setIndex(stack.cleanIndex())
            twin.undo_stack.setClean()
        twin.undo_stack.setIndex(stack.index())
        return twin

    def edit(self, label: str, change: Callable[[V], V], merge: Hashable = None) -> bool:
        """Changes the value as one undo step. A `Refusal` is shown and changes nothing.

        Edits in a row with an equal `merge`, such as the keystrokes in one field, are one step,
        until `end_step` or an undo. A step that ends where it began is dropped.
        """
        try:
            value = change(self.value)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        if value is not self.value and value != self.value:
            key = None if merge is None else (self._steps_ended, merge)
            self.undo_stack.push(_Step(self, label, value, key))
        return True

    def end_step(self) -> None:
        """Makes the next edit an undo step of its own, whatever its `merge`."""
        self._steps_ended += 1

    def rewrite(self, change: Callable[[V], V]) -> None:
        """Changes the value and every undo step alike. It is no edit, and cannot be undone."""
        for step in self._steps():
            step.before, step.after = change(step.before), change(step.after)
        self._show(change(self.value))

    def _steps(self) -> list["_Step"]:
        commands = map(self.undo_stack.command, range(self.undo_stack.count()))
        return [command for command in commands if isinstance(command, _Step)]

    def _show(self, value: V) -> None:
        self.value = value
        self.changed.emit()


class _Step(QUndoCommand):
    def __init__(self, document: Document[Any], label: str, after: Any, merge: Hashable) -> None:
        # Qt would take a second line as a separate text for the menu.
        super().__init__(" ".join(label.split()))
        self._document = document
        self.before, self.after, self._merge = document.value, after, merge

    def redo(self) -> None:
        self._document._show(self.after)

    def undo(self) -> None:
        self._document.end_step()
        self._document._show(self.before)

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._merge != self._merge:
            return False
        self.after = other.after
        self.setObsolete(self.after == self.before)
        return True
