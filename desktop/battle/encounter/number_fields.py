"""The modifiers and other numbers that go with an action."""

from typing import cast

from PySide6.QtWidgets import QSpinBox, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import heading, label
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
    fields, title = number_fields(), action.title
    fields.setMinimumWidth(352)
    fields.ask(action.numbers)
    parts = heading(name), label(action.hint, "muted", wrap=True) if action.hint else None, fields
    accepted = dialogs.run_form(parent, title, title, *parts, start=first_number(fields))
    return fields.values if accepted else None
