"""The modifiers and other numbers that go with an action."""

from typing import cast

from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import column, heading, label
from desktop.widgets.inputs import InputGrid
from rulesets.battle.encounter.actions import Action


def number_fields() -> InputGrid:
    return InputGrid(across=3, wrap=True)


def first_number(fields: InputGrid) -> QSpinBox:
    return cast(QSpinBox, fields.controls[0].widget)


def ask_numbers(parent: QWidget, name: str, action: Action) -> dict[str, int] | None:
    """Asks for the numbers that an action needs. `None` if the user cancels."""
    if not action.numbers:
        return {}
    dialog, fields = QDialog(parent), number_fields()
    dialog.setWindowTitle(action.title)
    dialog.setMinimumWidth(380)
    hint = label(action.hint, "muted", wrap=True) if action.hint else None
    parts = heading(name), hint, fields
    dialog.setLayout(column(*parts, dialogs.buttons(dialog, action.title), margin=14))
    fields.ask(action.numbers)
    first_number(fields).setFocus()
    first_number(fields).selectAll()
    return fields.values if dialogs.run(dialog) else None
