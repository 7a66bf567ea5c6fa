"""The inspector's page for the selected provinces. It edits all of them at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from desktop.atlas.editing.choices import offer_fact
from desktop.atlas.editing.state import EditorState
from desktop.atlas.panes.form import BoundLine, action_button
from desktop.widgets.basic import button, clear, column, icon_button, label, row, show_or_hide
from desktop.widgets.forms import Choice, FormLayout
from desktop.widgets.theme import icon
from rulesets.atlas.editing.facts import Fact, Note
from rulesets.atlas.model import edits
from rulesets.atlas.model.map import Link, Map, Province
from rulesets.language import _, format_list, format_number, ngettext

_MOST_NEIGHBOURS = 20


class ProvincePage(QWidget):
    def __init__(self, editing: EditorState, commands: Sequence[QAction]) -> None:
        super().__init__()
        self._editing = editing
        #: The provinces on show. Text that is still being typed belongs to them.
        self._ids: tuple[int, ...] = ()
        self._owners: object = None
        self._links_shown: object = None
        self._link_names: list[BoundLine] = []
        self._form = FormLayout()
        self._fields: dict[Fact, QWidget] = {}
        self._count = label(role="muted")
        self._neighbours = label(role="muted", wrap=True)
        self._links = column()
        self._unmove = button(_("Put the Name Back"), self._put_name_back, "format-text")
        buttons = QGridLayout()
        buttons.setSpacing(3)
        for place, command in enumerate(commands):
            buttons.addWidget(action_button(command), *divmod(place, 2))
        parts = (self._count, self._form, self._neighbours, self._links, self._unmove, buttons)
        self.setLayout(column(*parts, None))
        editing.game_changed.connect(self._build)
        self._build()

    @property
    def name_field(self) -> QWidget:
        return next(iter(self._fields.values()))

    def _build(self) -> None:
        while self._form.rowCount():
            self._form.removeRow(0)
        self._fields = {fact: self._field_for(fact) for fact in self._editing.facts}
        self._owners = None
        for fact, field in self._fields.items():
            self._form.add(fact.title, field, fact.hint, wide=isinstance(fact, Note))

    def _field_for(self, fact: Fact) -> QWidget:
        if isinstance(fact, Note):
            note = QPlainTextEdit()
            note.setTabChangesFocus(True)
            note.setUndoRedoEnabled(False)
            note.setFixedHeight(note.fontMetrics().lineSpacing() * 2 + 12)
            note.textChanged.connect(lambda: self._put(fact, note.toPlainText()))
            return note
        if fact.choices(self._editing.map) is None:
            return BoundLine(partial(self._put, fact))
        choice = Choice(fact.title)
        choice.setPlaceholderText(_("Various"))
        choice.activated.connect(lambda: self._put(fact, choice.value))
        return choice

    def _put(self, fact: Fact, given: Any) -> None:
        def change(map: Map) -> Map:
            is_typed = isinstance(self._fields[fact], BoundLine)
            map, value = fact.read(map, given) if is_typed else (map, given)
            return fact.put(map, {id: value for id in self._ids if id in map.provinces})

        keystrokes = (fact.key, self._ids) if isinstance(fact, Note) else None
        self._editing.edit(_("Change: {fact}").format(fact=fact.title), change, keystrokes)
        self.refresh()

    def refresh(self) -> None:
        if self._ids != self._editing.selection.provinces:
            for field in self._fields.values():
                if isinstance(field, BoundLine):
                    field.hand_over()
        map, self._ids = self._editing.map, self._editing.selection.provinces
        provinces = [map.provinces[id] for id in self._ids]
        for fact, field in self._fields.items():
            values = {fact.value(province) for province in provinces if fact.applies(province)}
            if field.isHidden() == bool(values):
                self._form.setRowVisible(field, bool(values))
            self._show(fact, field, values)
        self._owners = map.owners
        count = len(provinces)
        message = ngettext("{count} province", "{count} provinces", count)
        self._count.setText(message.format(count=format_number(count)))
        self._count.setVisible(count > 1)
        self._unmove.setVisible(any(province.label_at for province in provinces))
        self._show_neighbours(provinces[0] if count == 1 else None)

    def _show(self, fact: Fact, field: QWidget, values: set[Any]) -> None:
        map, agreed = self._editing.map, len(values) == 1
        text = fact.text(map, *values) if agreed else ""
        if isinstance(field, Choice):
            if map.owners is not self._owners or not all(field.holds(value) for value in values):
                offer_fact(field, map, fact, *values)
            field.show_value(next(iter(values)) if agreed else object())
        elif isinstance(field, BoundLine):
            field.show_text(text)
        elif isinstance(field, QPlainTextEdit) and field.toPlainText() != text:
            with QSignalBlocker(field):
                field.setPlainText(text)
        if isinstance(field, BoundLine | QPlainTextEdit):
            field.setPlaceholderText("" if agreed else _("Various"))

    def _show_neighbours(self, province: Province | None) -> None:
        map, text = self._editing.map, ""
        if province:
            names = sorted(map.provinces[id].title for id in map.neighbours(province.id))
            if len(names) > _MOST_NEIGHBOURS:
                names[_MOST_NEIGHBOURS:] = ["…"]
            message = _("Neighbours: {names}") if names else _("It has no neighbours.")
            text = message.format(names=format_list(names))
        show_or_hide(self._neighbours, text)
        links = [
            (link, is_blocked, map.provinces[sum(link.ends) - province.id].title)
            for is_blocked, among in ((False, map.links), (True, map.blocked))
            for link in among
            if province and province.id in link.ends
        ]
        if (shown := [(link.ends, *rest) for link, *rest in links]) != self._links_shown:
            self._links_shown = shown
            clear(self._links)
            self._link_names = [self._add_link(*each) for each in links]
        for field, (link, *_rest) in zip(self._link_names, links, strict=True):
            field.show_text(link.name)

    def _add_link(self, link: Link, is_blocked: bool, other: str) -> BoundLine:
        put, drop = (edits.block, edits.unblock) if is_blocked else (edits.link, edits.unlink)
        title = (_("Blocked to {name}") if is_blocked else _("Link to {name}")).format(name=other)
        apply = self._editing.apply
        name = BoundLine(lambda text: apply(_("Rename"), put, *link.ends, text.strip()))
        name.setPlaceholderText(_("Cliff") if is_blocked else _("Ferry"))
        name.setAccessibleName(title)
        step = _("Open the border") if is_blocked else _("Remove the link")
        remove = icon_button(step, icon("close"), lambda: apply(step, drop, *link.ends))
        remove.setAutoRaise(False)
        self._links.addLayout(row(label(title, wrap=True), name, remove))
        return name

    def _put_name_back(self) -> None:
        self._editing.apply(_("Move a name"), edits.change_provinces, self._ids, label_at=None)
