"""Text that has been typed into a form or a field, and that no document holds yet.

A dialog that has `dialogs.buttons` is watched without further ado. Any other form makes a
`FormText` for itself. Recovery copies what the window's `Typing` reports, and a form that is
opened after a crash is filled in again.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)
from shiboken6 import isValid

from desktop.widgets.basic import DocumentUndo, children_of, direct_children_of
from rulesets.problems import Refusal

TextField = QLineEdit | QPlainTextEdit
#: Stands for a form's key where the text was in a field of a pane.
IN_A_PANE = ""

_UNWATCHED = "unwatched"


@runtime_checkable
class Editable(Protocol):
    """An open document, as far as a form needs to know it."""

    value: Any

    def end_step(self) -> None: ...


#: The document that a form belongs to. A dialog that makes a new document has none.
Owner = Editable | None


@dataclass(frozen=True)
class Typed:
    """What was typed into one form, by field."""

    title: str
    texts: Mapping[str, str]


@runtime_checkable
class HoldsTexts(Protocol):
    """A form, or a part of one, that knows better than its fields what was typed into it."""

    def typed_texts(self) -> Mapping[str, str]: ...

    def take_texts(self, texts: Mapping[str, str]) -> None:
        """Fill in again what `typed_texts` gave. `texts` may also hold those of other parts."""


@runtime_checkable
class EditsDocument(Protocol):
    """A form whose text goes straight into the recovery copy of its document."""

    def typed_into(self, value: Any) -> Any: ...


def leave_unwatched(field: TextField) -> None:
    """Exempts from watching a field whose owner keeps its text in another way."""
    field.setProperty(_UNWATCHED, True)


def _is_watched(field: TextField) -> bool:
    # A field that leaves undo to the document is a search, or hands over each keystroke.
    return not (
        field.isReadOnly()
        or field.property(_UNWATCHED)
        or isinstance(field.parentWidget(), QAbstractSpinBox)
        or children_of(field, DocumentUndo)
    )


def _text_of(field: TextField) -> str:
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def _lineage(widget: QWidget | None) -> Iterator[QWidget]:
    while widget is not None:
        yield widget
        widget = widget.parentWidget()


def _name_of(field: TextField) -> str:
    return next(filter(None, (widget.accessibleName() for widget in _lineage(field))), "")


def _owner_of(widget: QWidget) -> Owner:
    documents = (getattr(each, "document", None) for each in _lineage(widget))
    return next((document for document in documents if isinstance(document, Editable)), None)


def _parts_of(widget: QWidget) -> Iterator[TextField | HoldsTexts]:
    if isinstance(widget, HoldsTexts):
        yield widget
    elif isinstance(widget, TextField):
        if _is_watched(widget):
            yield widget
    else:
        for child in widget.children():
            if isinstance(child, QWidget) and not child.isWindow():
                yield from _parts_of(child)


class FormText(QObject):
    """Watches a form from when it is first shown until `end` is called.

    Forms are told apart by `key`, or else by their window title and object name.
    """

    def __init__(self, form: QWidget, title: str = "", key: str = "") -> None:
        super().__init__(form)
        self.form, self.title, self.key = form, title, key
        self.owner: Owner = None
        self._typing: Typing | None = None
        self._first: dict[TextField, str] | None = None
        form.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._first is None:
            self._begin()
        return False

    def _begin(self) -> None:
        form = self.form
        self.title = self.title or form.windowTitle()
        self.key = self.key or f"{self.title}: {form.objectName()}"
        self.owner = _owner_of(form)
        self._first = {f: _text_of(f) for f in _parts_of(form) if isinstance(f, TextField)}
        self._typing = next(iter(direct_children_of([*_lineage(form)][-1], Typing)), None)
        if self._typing and (earlier := self._typing.open(self)):
            self._fill_in(earlier.texts)

    def _fill_in(self, texts: Mapping[str, str]) -> None:
        for part in list(_parts_of(self.form)):
            if isinstance(part, HoldsTexts):
                part.take_texts(texts)
            elif (text := texts.get(_name_of(part))) is None:
                continue
            elif isinstance(part, QLineEdit):
                part.setText(text)
                part.setModified(True)
                part.editingFinished.emit()
            else:
                part.setPlainText(text)

    def texts(self) -> dict[str, str]:
        """By field: every text that is not as the form began with it."""
        found: dict[str, str] = {}
        for part in _parts_of(self.form):
            if isinstance(part, HoldsTexts):
                found |= part.typed_texts()
            elif self._is_typed_in(part):
                found[_name_of(part)] = _text_of(part)
        return found

    def _is_typed_in(self, field: TextField) -> bool:
        text, first = _text_of(field), (self._first or {}).get(field)
        # A choice box writes into its own field, and a field that came later began with some text.
        is_unsure = first is None or isinstance(field.parentWidget(), QComboBox)
        if is_unsure and not (
            field.isModified() if isinstance(field, QLineEdit) else field.document().isModified()
        ):
            return False
        return bool(text.strip()) and text != first

    def end(self, *, keep: bool = False) -> None:
        """Stops watching. With `keep`, the form's text waits for it to be opened again."""
        if self._typing:
            self._typing.close(self, keep=keep)
            self._typing = None


class Typing(QObject):
    """All the text in one window that is typed, but not yet in a document."""

    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._open: list[FormText] = []
        #: By document and key: the text of forms that are not open now.
        self._waiting: dict[Owner, dict[str, Typed]] = {}
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, left: QWidget | None, entered: QWidget | None) -> None:
        if isinstance(entered, QComboBox):
            entered = entered.lineEdit()
        if isinstance(entered, TextField):
            self._listen_to(entered)
        if isinstance(left, TextField):
            self.changed.emit()

    def _listen_to(self, field: TextField) -> None:
        field.textChanged.connect(self._report, Qt.ConnectionType.UniqueConnection)

    def _report(self) -> None:
        self.changed.emit()

    def open(self, form: FormText) -> Typed | None:
        """Watch this form, and give up the text that waited for it."""
        self._open.append(form)
        for part in _parts_of(form.form):
            if isinstance(part, TextField):
                self._listen_to(part)
        return self._waiting.get(form.owner, {}).pop(form.key, None)

    def close(self, form: FormText, *, keep: bool) -> None:
        self._open = [each for each in self._open if each is not form]
        if keep and (texts := form.texts()):
            self.keep(form.owner, {form.key: Typed(form.title, texts)})
        self.changed.emit()

    def keep(self, owner: Owner, forms: Mapping[str, Typed]) -> None:
        """Keeps these texts until their forms are opened."""
        waiting = self._waiting.setdefault(owner, {})
        waiting |= {key: typed for key, typed in forms.items() if key != IN_A_PANE}

    def forget(self, owner: Owner) -> None:
        self._waiting.pop(owner, None)
        self._open = [form for form in self._open if form.owner is not owner]

    def _forms(self, owner: Owner) -> list[FormText]:
        return [form for form in self._open if form.owner is owner and isValid(form)]

    def in_forms(self, owner: Owner) -> dict[str, Typed]:
        """The text of each form, open or not, by key. Without those that `value_of` covers."""
        found = dict(self._waiting.get(owner, {}))
        for form in self._forms(owner):
            if not isinstance(form.form, EditsDocument) and (texts := form.texts()):
                found[form.key] = Typed(form.title, texts)
        return found

    def everywhere(self, owner: Owner) -> dict[str, Typed]:
        """The texts of `in_forms`, and that of a pane's field which is still being edited."""
        found, field = self.in_forms(owner), self._window.focusWidget()
        if isinstance(field, QComboBox):
            field = field.lineEdit()
        if (
            owner is not None
            and isinstance(field, QLineEdit)
            and field.isModified()
            and field.text().strip()
            and _is_watched(field)
            and _owner_of(field) is owner
            and not any(form.form.isAncestorOf(field) for form in self._forms(owner))
        ):
            found[IN_A_PANE] = Typed("", {_name_of(field): field.text()})
        return found

    def _edits(self, owner: Owner) -> list[Callable[[Any], Any]]:
        return [
            form.form.typed_into
            for form in self._forms(owner)
            if isinstance(form.form, EditsDocument) and form.texts()
        ]

    def concerns(self, document: Editable) -> bool:
        """Whether a crash would lose text that was typed for this document."""
        return bool(self._edits(document) or self.everywhere(document))

    def value_of(self, document: Editable) -> Any:
        """The document's value with the text of open forms in it."""
        value = document.value
        for edit in self._edits(document):
            with suppress(Refusal):
                value = edit(value)
        return value
