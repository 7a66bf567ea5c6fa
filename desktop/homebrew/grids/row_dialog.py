"""The questions before a new row of any table."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QGroupBox, QLayout, QWidget

from desktop.homebrew.grids.cell_editors import make_editor, show_in, text_in
from desktop.homebrew.live_ruleset import LiveRuleset
from desktop.widgets import dialogs
from desktop.widgets.basic import column, label, literal, row, tooltip
from rulesets.army.model.ruleset_tree import Place, value_at
from rulesets.homebrew import revisions
from rulesets.homebrew.draft import BuiltRuleset, RulesetDraft
from rulesets.homebrew.grids.grid import Grid, GridField, GridRow
from rulesets.homebrew.grids.shapes import Presence, Shape
from rulesets.language import _
from rulesets.problems import Refusal

# As many as a small screen holds.
_FIELDS_IN_A_COLUMN = 17
_NAME: Place = ("name",)


def _blocks(fields: Sequence[GridField]) -> Iterator[Sequence[GridField]]:
    """The fields of each group, in parts that fit a column."""
    groups: dict[str, list[GridField]] = {}
    for field in fields:
        groups.setdefault(field.group, []).append(field)
    for members in groups.values():
        for at in range(0, len(members), _FIELDS_IN_A_COLUMN):
            yield members[at : at + _FIELDS_IN_A_COLUMN]


class RowDialog(QDialog):
    """Asks for a new row, which starts as `start` and comes after the row `after`."""

    def __init__(
        self,
        parent: QWidget,
        live: LiveRuleset,
        grid: Grid,
        title: str,
        start: Any,
        after: GridRow | None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setObjectName(grid.title)
        self._live, self._grid, self._start, self._after = live, grid, start, after
        self.place: Place = ()
        self._editors: dict[GridField, QWidget] = {}
        #: Asks for the id, in a table whose rows have no name among their fields.
        self._key = GridField(_("Name"), _NAME, grid.keys or Shape())
        has_key = not (grid.is_list or grid.names_its_rows)
        self._cause = label("", "bad", wrap=True)
        fields = self._columns([self._key, *grid.fields] if has_key else grid.fields)
        layout = column(fields, self._cause, dialogs.buttons(self, _("Add")), margin=14)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)

    def _columns(self, fields: Sequence[GridField]) -> QLayout:
        columns: list[list[QWidget]] = []
        room = 0
        for block in _blocks(fields):
            if len(block) >= room:
                columns.append([])
                room = _FIELDS_IN_A_COLUMN
            columns[-1].append(self._box(block))
            room -= len(block) + 1
        return row(*(column(*boxes, None) for boxes in columns), spacing=12)

    def _box(self, block: Sequence[GridField]) -> QWidget:
        form, group = QFormLayout(), block[0].group
        form.setVerticalSpacing(4)
        box = QGroupBox(literal(group)) if group else QWidget()
        box.setLayout(form)
        if not group:
            form.setContentsMargins(0, 0, 0, 0)
        for field in block:
            if isinstance(box, QGroupBox) and isinstance(field.shape, Presence):
                box.setCheckable(True)
                editor: QWidget = box
            else:
                editor = make_editor(self._shape_of(field, self._start))
                editor.setMinimumWidth(190)
                form.addRow(label(field.label), editor)
            editor.setAccessibleName(field.title)
            editor.setToolTip(tooltip(field.hint))
            self._editors[field] = editor
            self._show(field, self._start)
            if isinstance(editor, QComboBox):
                editor.activated.connect(self._follow_choice)
        return box

    def _shape_of(self, field: GridField, entry: Any) -> Shape:
        own = self._after.shape if self._after and field is not self._key else None
        return own or field.shape_in(entry)

    def _show(self, field: GridField, entry: Any) -> None:
        shape, value = self._shape_of(field, entry), value_at(entry, field.path_in(entry))
        value = shape.default if value is None else value
        show_in(self._editors[field], shape, shape.typed(value) if value != "" else "")

    def _texts(self) -> Mapping[GridField, str]:
        """The typed texts, without those of a group that is not ticked."""
        editors = self._editors.items()
        return {field: text_in(editor) for field, editor in editors if editor.isEnabled()}

    def _follow_choice(self) -> None:
        """Renews dependent choices: another people has other ranks, and a rank other branches."""
        entry: Any = {}
        for field, editor in self._editors.items():
            if isinstance(editor, QComboBox) and field.path:
                with suppress(Refusal):
                    entry = self._grid.typed_into(GridRow(()), {field: text_in(editor)}, entry)[0]
                if not isinstance(field.shape, Shape):
                    self._show(field, entry)

    def _with_the_row(self, built: BuiltRuleset) -> RulesetDraft:
        grid, texts = self._grid, self._texts()
        for field, text in texts.items():
            if (field.is_needed or field.path == _NAME) and not text.strip():
                self._editors[field].setFocus()
                raise Refusal(_("Fill in “{field}”.").format(field=field.title))
        name = next((text for field, text in texts.items() if field.path == _NAME), "")
        self.place, changes = grid.addition(name.strip(), texts, self._start, self._after)
        return revisions.changed(built, changes)

    def accept(self) -> None:
        try:
            draft = self._live.attempt(self._with_the_row)
        except Refusal as refusal:
            self._cause.setText(str(refusal))
            return
        self._live.edit(self.windowTitle(), lambda _built: draft)
        super().accept()
