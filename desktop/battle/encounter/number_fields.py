"""The modifiers and other numbers that go with an action."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import column, heading, label
from desktop.widgets.forms import SpinBox
from rulesets.battle.encounter.actions import Action, Number

_MOST_NUMBERS = 3


class NumberFields(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._numbers: Sequence[Number] = ()
        self._titles = [label(role="muted", wrap=True) for _place in range(_MOST_NUMBERS)]
        self.fields = [SpinBox() for _place in range(_MOST_NUMBERS)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(1)
        for place, (title, field) in enumerate(zip(self._titles, self.fields, strict=True)):
            title.setAlignment(Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(title, 0, place)
            grid.addWidget(field, 1, place)

    def ask(self, numbers: Sequence[Number]) -> None:
        self._numbers = numbers
        for place, (title, field) in enumerate(zip(self._titles, self.fields, strict=True)):
            if place < len(numbers):
                number = numbers[place]
                title.setText(number.title)
                field.blockSignals(True)
                field.setAccessibleName(number.title)
                field.setRange(number.least, number.most)
                field.setValue(number.usual)
                field.blockSignals(False)
            title.setVisible(place < len(numbers))
            field.setVisible(place < len(numbers))

    @property
    def values(self) -> dict[str, int]:
        return {n.key: field.value() for n, field in zip(self._numbers, self.fields, strict=False)}


def ask_numbers(parent: QWidget, name: str, action: Action) -> dict[str, int] | None:
    """`None` if the user cancels."""
    if not action.numbers:
        return {}
    dialog, fields = QDialog(parent), NumberFields()
    dialog.setWindowTitle(action.title)
    dialog.setMinimumWidth(380)
    hint = label(action.hint, "muted", wrap=True) if action.hint else None
    parts = heading(name), hint, fields
    dialog.setLayout(column(*parts, dialogs.buttons(dialog, action.title), margin=14))
    fields.ask(action.numbers)
    fields.fields[0].setFocus()
    fields.fields[0].selectAll()
    return fields.values if dialogs.run(dialog) else None
