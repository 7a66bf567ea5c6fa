"""The questions before a new row of any table."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QWidget

from desktop.homebrew.brewery import Brewery
from desktop.homebrew.cell_editors import make_editor, show_in, text_in
from desktop.shell import dialogs
from desktop.shell.widgets import column, label, row, tooltip
from rulesets.army.homebrew import revisions
from rulesets.army.homebrew.draft import Brew, Draft
from rulesets.army.homebrew.grid import Field, Grid, Row
from rulesets.army.homebrew.shapes import Shape
from rulesets.army.ruleset_tree import Place, value_at
from rulesets.language import _
from rulesets.problems import Refusal

_FIELDS_IN_A_COLUMN = 12


class RowDialog(QDialog):
    """The new row starts as `start`, and comes after the row `after`."""

    def __init__(
        self,
        parent: QWidget,
        brewery: Brewery,
        grid: Grid,
        title: str,
        start: Any,
        after: Row | None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._brewery, self._grid, self._start, self._after = brewery, grid, start, after
        self.place: Place = ()
        self._editors: dict[Field, QWidget] = {}
        columns = -(-len(grid.fields) // _FIELDS_IN_A_COLUMN) or 1
        forms = [QFormLayout() for _form in range(columns)]
        self._key = make_editor(grid.keys or Shape())
        show_in(self._key, grid.keys or Shape(), "")
        if not (grid.is_list or grid.names_its_rows):
            self._key.setAccessibleName(_("Name"))
            forms[0].addRow(_("Name"), self._key)
        for at, field in enumerate(grid.fields):
            editor = self._editors[field] = make_editor(self._shape_of(field, start))
            editor.setAccessibleName(field.title)
            editor.setToolTip(tooltip(field.hint))
            editor.setMinimumWidth(230 if columns < 3 else 120)
            forms[at * columns // len(grid.fields)].addRow(label(field.title), editor)
            self._show(field, start)
            if isinstance(editor, QComboBox):
                editor.activated.connect(self._follow_choice)
        self._cause = label("", "bad", wrap=True)
        fields = row(*(column(form, None) for form in forms))
        fields.setSpacing(18)
        self.setLayout(
            column(fields, None, self._cause, dialogs.buttons(self, _("Add")), margin=14)
        )
        self.setMinimumWidth(380)

    def _shape_of(self, field: Field, entry: Any) -> Shape:
        return (self._after.shape if self._after else None) or field.shape_in(entry)

    def _show(self, field: Field, entry: Any) -> None:
        shape, value = self._shape_of(field, entry), value_at(entry, field.path_in(entry))
        value = shape.default if value is None else value
        show_in(self._editors[field], shape, shape.typed(value) if value != "" else "")

    def _texts(self) -> Mapping[Field, str]:
        return {field: text_in(editor) for field, editor in self._editors.items()}

    def _follow_choice(self) -> None:
        """Another people has other ranks, and another rank other branches."""
        entry: Any = {}
        for field, editor in self._editors.items():
            if isinstance(editor, QComboBox) and field.path:
                with suppress(Refusal):
                    entry = self._grid.typed_into(Row(()), {field: text_in(editor)}, entry)[0]
                if not isinstance(field.shape, Shape):
                    self._show(field, entry)

    def _with_the_row(self, brew: Brew) -> Draft:
        grid, texts = self._grid, self._texts()
        named = (text for field, text in texts.items() if field.path == ("name",))
        name = (text_in(self._key) or next(named, "")).strip()
        if not (name or grid.is_list):
            raise Refusal(_("Give it a name."))
        for field, text in texts.items():
            if field.is_needed and not text.strip():
                self._editors[field].setFocus()
                raise Refusal(_("Fill in “{field}”.").format(field=field.title))
        self.place, changes = grid.addition(name, texts, self._start, self._after)
        return revisions.changed(brew, changes)

    def accept(self) -> None:
        try:
            draft = self._brewery.attempt(self._with_the_row)
        except Refusal as refusal:
            self._cause.setText(str(refusal))
            return
        self._brewery.edit(self.windowTitle(), lambda _brew: draft)
        super().accept()
