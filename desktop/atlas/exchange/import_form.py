"""The choices of an import. It shows those that apply to the file at hand."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from desktop.atlas.editing.choices import game_chooser
from desktop.atlas.files import fields_of
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import tooltip
from desktop.widgets.forms import Choice, FormLayout, automatic_box
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.atlas.importing.choices import WIDEST_GAP, ImportChoices, ImportOutcome
from rulesets.atlas.importing.province_table import ENDINGS
from rulesets.games.library import carried
from rulesets.language import _

_OF_FEATURES = ("name_field", "group_by", "owner_field", "terrain_field", "coordinates", "separate")
#: Beside the game, which applies to all.
_APPLYING = {
    "geojson": (*_OF_FEATURES, "sea", "table"),
    "azgaar": ("table",),
    "cells": ("table", "group_by"),
    "colours": ("picture", "sea", "table"),
    "lines": ("picture", "gap", "sea", "table"),
}
_FROM_FILE = "…"


def choose_table(parent: QWidget) -> Path | None:
    types = {_("Tables"): " ".join([*ENDINGS, ".txt"])}
    return dialogs.choose_file(parent, _("Choose a Province Table"), types)


class ImportForm(QWidget):
    changed = Signal()

    def __init__(self, host: Host, *, is_picture: bool) -> None:
        super().__init__()
        self._given: dict[str, Any] = {}
        self.file_fields: tuple[str, ...] = ()
        self._form = FormLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._form)
        self._controls: dict[str, QWidget] = {}
        self._boxes: dict[str, Choice] = {}
        self._game_boxes: dict[str, Choice] = {}
        self._add_feature_choices()
        self._add_picture_choices()
        self._add_switch("sea", _("Add sea zones around the land"))
        self._table = Choice(_("Table"))
        self._table.activated.connect(self._choose_table)
        self._add("table", _("Table"), self._table)
        self._offer_tables(None)
        self._games = game_chooser(host)
        self._games.chosen.connect(self._follow_game)
        self._form.add(_("Game"), self._games, _("It says which fields a province has."))
        # A picture that is refused may still be meant as colours or as lines.
        self._show_only(("picture", "gap") if is_picture else ())

    @property
    def game(self) -> RulesetChoice | None:
        return self._games.choice and carried(self._games.choice)

    @property
    def choices(self) -> ImportChoices:
        boxes = self._game_boxes.items()
        fields = {key: box.value for key, box in boxes if box.value is not None}
        return ImportChoices(**self._given, fields=fields)

    def follow(self, outcome: ImportOutcome) -> None:
        """Show what the importer found by itself."""
        self._show_only(_APPLYING[outcome.format])
        self.file_fields = outcome.fields if outcome.format in ("geojson", "cells") else ()
        for key in ("name", "owner", "terrain"):
            self._offer_fields(self._boxes[f"{key}_field"], _("None"), outcome.used.get(key))
        by_itself = _("Province") if outcome.format == "cells" else _("Nothing")
        self._offer_fields(self._boxes["group_by"], by_itself, self._given.get("group_by"))
        if outcome.format in ("colours", "lines"):
            self._boxes["picture"].show_value(outcome.format)
        self._offer_tables(outcome.table)
        self._games.show_choice(outcome.map.ruleset)
        self._offer_game_fields(outcome)

    def offer_grouping(self, fields: tuple[str, ...]) -> None:
        """Offers to group the features of a file that has too many to be provinces."""
        if fields:
            self.file_fields = fields
            self._show_only(("group_by",))
            self._offer_fields(self._boxes["group_by"], _("Nothing"), None)

    def _add_feature_choices(self) -> None:
        self._add_box("name_field", _("Names from"), {})
        self._add_box(
            "group_by", _("Group by"), {}, _("One province for each value of this field.")
        )
        self._add_box("owner_field", _("Owners from"), {})
        self._add_box("terrain_field", _("Terrain from"), {})
        systems = {
            None: _("Automatic"),
            "degrees": _("Longitude and latitude"),
            "plain": _("Plain x and y"),
        }
        self._add_box("coordinates", _("Coordinates"), systems)
        self._add_switch("separate", _("Keep islands of one name apart"))

    def _add_picture_choices(self) -> None:
        kinds = {
            None: _("Automatic"),
            "colours": _("By colours"),
            "lines": _("By lines"),
        }
        hint = _("A province for each colour, or for each area that lines enclose.")
        self._add_box("picture", _("Provinces"), kinds, hint)
        gap = automatic_box(-1, WIDEST_GAP)
        gap.valueChanged.connect(lambda pixels: self._give("gap", None if pixels < 0 else pixels))
        self._add("gap", _("Close gaps"), gap, _("The widest gap in a line to close, in pixels."))

    def _add(self, key: str, title: str, control: QWidget, hint: str = "") -> None:
        self._form.add(title, control, hint)
        self._controls[key] = control

    def _add_box(self, key: str, title: str, choices: dict[Any, str], hint: str = "") -> None:
        box = self._boxes[key] = Choice(title, choices)
        box.activated.connect(lambda: self._give(key, box.value))
        self._add(key, title, box, hint)

    def _add_switch(self, key: str, title: str) -> None:
        switch = self._controls[key] = QCheckBox(title)
        switch.toggled.connect(lambda on: self._give(key, on))
        self._form.addRow(switch)

    def _show_only(self, keys: tuple[str, ...]) -> None:
        for key, control in self._controls.items():
            self._form.setRowVisible(control, key in keys)

    def _give(self, key: str, value: object) -> None:
        self._given[key] = value
        self.changed.emit()

    def _offer_fields(self, box: Choice, none: str, current: str | None) -> None:
        box.offer({"": none} | {field: field for field in self.file_fields})
        box.prefer(current)

    def _offer_tables(self, table: Path | None) -> None:
        self._table_in_use = table
        chosen: dict[object, str] = {table: table.name} if table else {}
        self._table.offer({None: _("None"), **chosen, _FROM_FILE: _("Table File…")})
        self._table.prefer(table)
        hint = _("Names and other facts, from a CSV file.")
        self._table.setToolTip(tooltip(hint, *map(str, chosen)))

    def _choose_table(self) -> None:
        picked = self._table.value
        table = choose_table(self) if picked == _FROM_FILE else picked
        if picked == _FROM_FILE and table is None:
            self._table.prefer(self._table_in_use)
            return
        self._offer_tables(table)
        self._given["no_table"] = table is None
        self._give("table", table)

    def _follow_game(self) -> None:
        self._remove_game_fields()
        self.changed.emit()

    def _remove_game_fields(self) -> None:
        while self._game_boxes:
            self._form.removeRow(self._game_boxes.popitem()[1])

    def _offer_game_fields(self, outcome: ImportOutcome) -> None:
        if outcome.format != "geojson":
            self._remove_game_fields()
        elif not self._game_boxes:
            for key, field in fields_of(self.game).items():
                box = self._game_boxes[key] = self._form.add_choice(str(field.name) or key, {})
                self._offer_fields(box, _("None"), outcome.used.get(key))
                box.activated.connect(self.changed)
