"""The pane that chooses, changes and saves the map's theme. The map itself is the preview."""

from pathlib import Path
from typing import Any

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.atlas.editing.choices import swatch_icon
from desktop.atlas.editing.state import EditorState
from desktop.atlas.own_themes import own_file, own_themes, save_own, with_theme
from desktop.atlas.panes.theme_fields import Key, ThemeFields
from desktop.painter.colouring import Swatch
from desktop.widgets import dialogs
from desktop.widgets.basic import button, column, icon_button, row
from desktop.widgets.forms import Choice, FormLayout
from desktop.widgets.theme import icon
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.theme import SHIPPED, Theme, shipped_theme
from rulesets.atlas.themefile import THEME_SUFFIX, dump_theme, load_theme
from rulesets.files.errors import FileError
from rulesets.files.writing import delete_file, replace_file
from rulesets.language import _
from rulesets.problems import Refusal


def _icon_of(theme: Theme) -> QIcon:
    return swatch_icon(Swatch("", theme.colours.sea))


class ThemePane(QWidget):
    def __init__(self, editing: EditorState) -> None:
        super().__init__()
        self._editing = editing
        #: Made when the pane is first shown, since there are many.
        self._fields: ThemeFields | None = None
        self.choice = Choice(_("Map theme"))
        self.choice.activated.connect(lambda: self._take(self.choice.value))
        self._remove = icon_button(
            _("Delete This Saved Theme"), icon("delete-outline"), self._delete
        )
        buttons = row(
            button(_("Save As…"), self._save, "content-save-outline"),
            None,
            icon_button(_("Open a Theme File"), icon("folder-open-outline"), self._open),
            icon_button(_("Export the Theme as a File"), icon("export"), self._export),
            self._remove,
            spacing=2,
        )
        self._column = column(self.choice, buttons, None, margin=6)
        self.setLayout(self._column)
        editing.changed.connect(self._follow)

    @property
    def _theme(self) -> Theme:
        return self._editing.map.look

    def reveal(self) -> None:
        """Fills the pane as it comes to the front. A `showEvent` comes behind a tab too."""
        if self._fields is None:
            self._fields = ThemeFields(self._theme, self._change)
            self._column.insertWidget(2, self._fields)
            self._fields.show()
        self._refresh()

    def _follow(self, old: Map) -> None:
        if old.theme is not self._editing.map.theme:
            self._refresh()

    def _refresh(self) -> None:
        if self._fields is None:
            return
        own, theme = list(own_themes().values()), self._theme
        titles = {each: str(each.name) for each in (*map(shipped_theme, SHIPPED), *own)}
        if theme not in titles:
            is_changed = str(theme.name) in titles.values()
            title = _("{name} (changed)") if is_changed else _("{name} (in this map)")
            titles[theme] = title.format(name=theme.name)
        self.choice.offer(titles, _icon_of)
        self.choice.show_value(theme)
        self._remove.setEnabled(theme in own)
        self._fields.show_theme(theme)

    def _take(self, theme: Theme) -> None:
        self._editing.apply(_("Choose a theme"), with_theme, theme)

    def _change(self, key: Key, value: Any) -> None:
        theme = self._theme.changed(*key, value)
        merge = key if type(value) is int else None  # the steps of a spin box
        self._editing.edit(_("Change the theme"), lambda map: with_theme(map, theme), merge)

    def _save(self) -> None:
        is_built_in = self._theme.name == shipped_theme(self._theme.based_on).name
        name, form = (
            QLineEdit(_("My theme") if is_built_in else str(self._theme.name)),
            FormLayout(),
        )
        name.setMaxLength(60)
        form.add(_("Name"), name, _("It will be on offer for all your maps."))
        if not dialogs.run_form(self, _("Save the Theme"), _("Save"), form, start=name):
            return
        wish = name.text()
        question = _("“{name}” exists already. Replace it?").format(name=wish)
        if own_file(wish) and not dialogs.ask(self, question, "", {"replace": _("Replace")}):
            return
        try:
            self._take(save_own(self._theme, wish))
        except Refusal as error:
            dialogs.tell(self, _("The theme was not saved."), str(error))
        self._refresh()

    def _delete(self) -> None:
        name = str(self._theme.name)
        question = _("Delete the saved theme “{name}”?").format(name=name)
        detail = _("The maps that have it keep it.")
        if (path := own_file(name)) and dialogs.ask(
            self, question, detail, {"discard": _("Delete")}
        ):
            try:
                delete_file(path)
            except FileError as error:
                dialogs.tell(self, _("The theme was not deleted."), str(error))
        self._refresh()

    def _open(self) -> None:
        if path := dialogs.choose_file(self, _("Open a Theme File"), {_("Themes"): ".yaml .yml"}):
            self.take_file(path)

    def take_file(self, path: Path) -> None:
        try:
            self._take(load_theme(path))
        except FileError as error:
            dialogs.tell(self, _("The theme cannot be opened."), str(error))

    def _export(self) -> None:
        title, types = _("Export the Theme as a File"), {_("Themes"): THEME_SUFFIX}
        if path := dialogs.choose_target(self, title, str(self._theme.name), types):
            try:
                replace_file(path, dump_theme(self._theme))
            except FileError as error:
                dialogs.tell(self, _("The theme was not saved."), str(error))
