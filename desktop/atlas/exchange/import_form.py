"""The choices of an import. It shows those that apply to the file at hand."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from desktop.atlas.exchange.boxes import add_row, choice_box, new_form, offer, pixel_box
from desktop.atlas.files import fields_of
from desktop.shell import dialogs
from desktop.shell.ruleset_chooser import choose_ruleset_file
from desktop.shell.widgets import tooltip
from desktop.shell.workspace import Host
from rulesets.army.ruleset_choice import RulesetChoice
from rulesets.atlas.importing.choices import WIDEST_GAP, Choices, Outcome
from rulesets.atlas.importing.province_table import ENDINGS
from rulesets.games.library import builtin_ids, carried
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
        self.game: RulesetChoice | None = None
        self._host = host
        self._given: dict[str, Any] = {}
        self._known: tuple[str, ...] = ()
        self._form = new_form()
        self.setLayout(self._form)
        self._controls: dict[str, QWidget] = {}
        self._boxes: dict[str, QComboBox] = {}
        self._game_boxes: dict[str, QComboBox] = {}
        self._add_feature_choices()
        self._add_picture_choices()
        self._add_switch("sea", _("Add sea zones around the land"))
        self._table = choice_box({})
        self._table.activated.connect(self._choose_table)
        self._add("table", _("Table"), self._table, _("Names and other facts, from a CSV file."))
        self._offer_tables(None)
        self._games = choice_box({})
        self._games.activated.connect(self._choose_game)
        add_row(self._form, _("Game"), self._games, _("It says which fields a province has."))
        self._offer_games()
        # A picture that is refused may still be meant as colours or as lines.
        self._show_only(("picture", "gap") if is_picture else ())

    @property
    def choices(self) -> Choices:
        boxes = self._game_boxes.items()
        fields = {key: box.currentData() for key, box in boxes if box.currentData() is not None}
        return Choices(**self._given, fields=fields)

    def follow(self, outcome: Outcome) -> None:
        """Show what the importer found by itself."""
        self._show_only(_APPLYING[outcome.format])
        self._known = outcome.fields if outcome.format in ("geojson", "cells") else ()
        for key in ("name", "owner", "terrain"):
            self._offer_fields(self._boxes[f"{key}_field"], _("None"), outcome.used.get(key))
        by_itself = _("Province") if outcome.format == "cells" else _("Nothing")
        self._offer_fields(self._boxes["group_by"], by_itself, self._given.get("group_by"))
        if outcome.format in ("colours", "lines"):
            picture = self._boxes["picture"]
            picture.setCurrentIndex(picture.findData(outcome.format))
        self._offer_tables(outcome.table)
        self.game = outcome.map.ruleset
        self._offer_games()
        self._offer_game_fields(outcome)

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
            "colours": _("Each colour"),
            "lines": _("Each enclosed area"),
        }
        self._add_box("picture", _("Provinces"), kinds)
        gap = pixel_box(-1, WIDEST_GAP)
        gap.valueChanged.connect(lambda pixels: self._give("gap", None if pixels < 0 else pixels))
        self._add("gap", _("Close gaps"), gap, _("The widest gap in a line to close, in pixels."))

    def _add(self, key: str, title: str, control: QWidget, hint: str = "") -> None:
        add_row(self._form, title, control, hint)
        self._controls[key] = control

    def _add_box(self, key: str, title: str, choices: dict[Any, str], hint: str = "") -> None:
        box = self._boxes[key] = choice_box(choices)
        box.activated.connect(lambda: self._give(key, box.currentData()))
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

    def _offer_fields(self, box: QComboBox, none: str, current: str | None) -> None:
        offer(box, {"": none} | {field: field for field in self._known}, current)

    def _offer_tables(self, table: Path | None) -> None:
        chosen = {str(table): table.name} if table else {}
        offer(self._table, {"": _("None"), **chosen, _FROM_FILE: _("Table File…")}, str(table))
        self._table.setToolTip(tooltip(_("Names and other facts, from a CSV file."), *chosen))

    def _choose_table(self) -> None:
        picked = self._table.currentData()
        table = choose_table(self) if picked == _FROM_FILE else Path(picked) if picked else None
        self._offer_tables(table)
        if table or not picked:
            self._given["no_table"] = table is None
            self._give("table", table)
        else:
            self.changed.emit()

    def _offer_games(self) -> None:
        rulesets = self._host.rulesets
        self._listed: list[RulesetChoice | None] = [None]
        self._listed += [game for game in builtin_ids() if rulesets.get(game).province_fields]
        self._listed += [self.game] * (self.game not in self._listed)
        titles = [rulesets.get(game).title if game else _("None") for game in self._listed]
        choices = dict(enumerate([*titles, _("Ruleset File…")]))
        offer(self._games, choices, self._listed.index(self.game))

    def _choose_game(self, index: int) -> None:
        if index < len(self._listed):
            self.game = self._listed[index]
        elif path := choose_ruleset_file(self, self._host):
            self.game = carried(path)
        self._offer_games()
        self._remove_game_fields()
        self.changed.emit()

    def _remove_game_fields(self) -> None:
        while self._game_boxes:
            self._form.removeRow(self._game_boxes.popitem()[1])

    def _offer_game_fields(self, outcome: Outcome) -> None:
        if outcome.format != "geojson":
            self._remove_game_fields()
        elif not self._game_boxes:
            for key, field in fields_of(self.game).items():
                box = self._game_boxes[key] = choice_box({})
                self._offer_fields(box, _("None"), outcome.used.get(key))
                box.activated.connect(self.changed)
                add_row(self._form, str(field.name) or key, box)
