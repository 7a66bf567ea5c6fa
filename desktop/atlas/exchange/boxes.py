"""The controls of these dialogs."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox, QFormLayout, QPlainTextEdit, QSpinBox, QWidget

from desktop.shell.widgets import label, tooltip
from rulesets.language import _


def new_form() -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


def add_row(form: QFormLayout, title: str, control: QWidget, hint: str = "") -> None:
    control.setAccessibleName(title)
    control.setToolTip(tooltip(hint))
    form.addRow(label(title), control)


def choice_box(choices: Mapping[Any, str], current: object = None) -> QComboBox:
    """`choices` are texts by value."""
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(14)
    offer(box, choices, current)
    return box


def offer(box: QComboBox, choices: Mapping[Any, str], current: object) -> None:
    box.clear()
    for value, text in choices.items():
        box.addItem(text, value)
    box.setCurrentIndex(list(choices).index(current) if current in choices else 0)


def pixel_box(automatic: int, most: int, step: int = 1) -> QSpinBox:
    """It starts at `automatic`, which is also its least value."""
    box = QSpinBox()
    box.setRange(automatic, most)
    box.setValue(automatic)
    box.setSingleStep(step)
    box.setKeyboardTracking(False)
    box.setSpecialValueText(_("Automatic"))
    return box


def reading_box(title: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    box.setAccessibleName(title)
    return box
