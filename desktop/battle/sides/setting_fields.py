"""The situation inputs that a game describes, as widgets."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from desktop.widgets.basic import clear, label, literal, tooltip
from desktop.widgets.forms import Choice, spin_box
from rulesets.battle.settings import Setting

_IN_A_ROW = 4


class SettingFields(QWidget):
    #: The `Setting`, and its new value; `None` for the default.
    edited = Signal(object, object)

    def __init__(self, *, titles_above: bool) -> None:
        super().__init__()
        self._titles_above = titles_above
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(1)
        self._built_for: object = None
        self._fields: dict[str, Choice | QSpinBox | QCheckBox] = {}

    def follow(self, settings: Sequence[Setting], values: Mapping[str, Any]) -> None:
        settings = [setting for setting in settings if setting.kind != "data"]
        shape = [(each.key, each.title, each.default, tuple(each.choices)) for each in settings]
        if shape != self._built_for:
            self._built_for = shape
            self._build(settings)
        self.setVisible(bool(settings))
        for setting in settings:
            field, value = self._fields[setting.key], values[setting.key]
            field.setEnabled(setting.applies is None or setting.applies(values))
            with QSignalBlocker(field):
                if isinstance(field, Choice):
                    field.show_value(value)
                elif isinstance(field, QSpinBox):
                    field.setValue(value)
                else:
                    field.setChecked(value)

    def _build(self, settings: Sequence[Setting]) -> None:
        clear(self._grid)
        self._fields = {}
        for place, setting in enumerate(settings):
            field = self._fields[setting.key] = self._field(setting)
            field.setAccessibleName(setting.title)
            field.setToolTip(tooltip(setting.hint))
            line, at = divmod(place, _IN_A_ROW if self._titles_above else 2)
            title, entry = (
                ((2 * line, at), (2 * line + 1, at))
                if self._titles_above
                else ((line, 2 * at), (line, 2 * at + 1))
            )
            if setting.kind != "switch":
                self._grid.addWidget(label(setting.title, "muted"), *title)
            self._grid.addWidget(field, *entry)
            self._grid.setColumnStretch(entry[1], 1)

    def _field(self, setting: Setting) -> Choice | QSpinBox | QCheckBox:
        hand_in = partial(self._hand_in, setting)
        if setting.kind == "switch":
            switch = QCheckBox(literal(setting.title))
            switch.toggled.connect(hand_in)
            return switch
        if setting.kind == "number":
            number = spin_box(setting.least, setting.default, setting.most)
            number.setSpecialValueText(setting.least_title)
            number.valueChanged.connect(hand_in)
            return number
        box = Choice(setting.title, {choice.id: choice.title for choice in setting.choices})
        for at, choice in enumerate(setting.choices):
            box.setItemData(at, tooltip(choice.hint), Qt.ItemDataRole.ToolTipRole)
        box.currentIndexChanged.connect(lambda at: hand_in(setting.choices[at].id))
        return box

    def _hand_in(self, setting: Setting, value: object) -> None:
        self.edited.emit(setting, None if value == setting.default else value)
