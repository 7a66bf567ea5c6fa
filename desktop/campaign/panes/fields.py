"""A control for each kind of input that a game can ask for."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from desktop.campaign.panes.cards import text
from desktop.campaign.viewer_state import ViewerState
from desktop.widgets.basic import ClickableLabel, column, label, row, tooltip
from desktop.widgets.forms import Choice, SpinBox
from rulesets.atlas.model.map import Map
from rulesets.forms import Input
from rulesets.language import _, format_number

#: What a `QSpinBox` can hold.
_MOST = 2**31 - 1


class _Spin(SpinBox):
    def __init__(self, name: str, least: int, value: int, most: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(max(least, -_MOST), min(most, _MOST))
        self.setValue(max(-_MOST, min(value, _MOST)))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("00000") + 34)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        #: Says why a key was not taken. It belongs below the box.
        self.objection = text("", "bad")
        self.objection.hide()
        self.lineEdit().inputRejected.connect(self._object)
        self.valueChanged.connect(self.objection.hide)

    def _object(self) -> None:
        least, most = map(format_number, (self.minimum(), self.maximum()))
        message = _("Enter a number from {least} to {most}.")
        self.objection.setText(message.format(least=least, most=most))
        self.objection.show()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()


class Field(QWidget):
    changed = Signal()

    def __init__(self, input: Input) -> None:
        super().__init__()
        self.input = input

    @property
    def value(self) -> Any:
        raise NotImplementedError

    def lay_out(self, *parts: Any, control: QWidget) -> None:
        hint = [text(self.input.hint, "muted")] if self.input.hint else []
        layout = column(*parts, *hint)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.setFocusProxy(control)
        if not control.accessibleName():
            control.setAccessibleName(self.input.title)


class ChoiceField(Field):
    def __init__(self, input: Input, titles: Mapping[Any, str], start: Any) -> None:
        super().__init__(input)
        self.box = Choice(input.title, titles)
        self.box.show_value(start if start in titles else next(iter(titles), None))
        self._hints = {option.id: option.hint for option in input.options}
        self._hint = text("", "muted")
        self.lay_out(text(input.title), self.box, self._hint, control=self.box)
        self.box.currentIndexChanged.connect(self._follow)
        self._follow()

    @property
    def value(self) -> Any:
        return self.box.value if self.box.currentIndex() >= 0 else None

    def _follow(self) -> None:
        self._hint.setText(self._hints.get(self.value, ""))
        self._hint.setVisible(bool(self._hint.text()))
        self.changed.emit()


class CountsField(Field):
    def __init__(self, input: Input, start: Mapping[Any, int]) -> None:
        super().__init__(input)
        self._spins: dict[Any, _Spin] = {}
        self._total = label()
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(5)
        grid.setColumnStretch(0, 1)
        for line, option in enumerate(input.options):
            name = text(option.title)
            spin = _Spin(option.title, 0, start.get(option.id, 0), option.most)
            for widget in (name, spin):
                widget.setToolTip(tooltip(option.title, option.hint))
                widget.setEnabled(option.most > 0)
            if option.price:  # below the name, which would be left no room beside it
                price = _("{price} each").format(price=_amount(option.price, option.currency))
                grid.addLayout(named := column(name, text(price, "muted")), 2 * line, 0)
                named.setSpacing(0)
            else:
                grid.addWidget(name, 2 * line, 0)
                grid.addWidget(label(_out_of(option.most), "muted"), 2 * line, 2)
            grid.addWidget(spin, 2 * line, 1)
            grid.addWidget(spin.objection, 2 * line + 1, 0, 1, -1)
            spin.valueChanged.connect(self._follow)
            self._spins[option.id] = spin
        first = next((spin for spin in self._spins.values() if spin.isEnabled()), self._total)
        self.lay_out(row(text(input.title), self._total), grid, control=first)
        self._follow()

    @property
    def value(self) -> dict[Any, int]:
        return {id: spin.value() for id, spin in self._spins.items()}

    def _follow(self) -> None:
        counts = self.value
        cost = sum(counts[option.id] * option.price for option in self.input.options)
        currency = next((option.currency for option in self.input.options if option.price), "")
        self._total.setText(_("Cost: {cost}").format(cost=_amount(cost, currency)))
        self._total.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._total.setVisible(any(option.price for option in self.input.options))
        self.changed.emit()


def _amount(number: int, currency: str) -> str:
    return f"{format_number(number)} {currency}"


def _out_of(most: int) -> str:
    return _("of {most}").format(most=format_number(most)) if most < 100_000 else ""


class NumberField(Field):
    def __init__(self, input: Input, start: int) -> None:
        super().__init__(input)
        self._spin = _Spin(input.title, input.least, start, input.most)
        self._spin.valueChanged.connect(self.changed)
        self.lay_out(row(text(input.title), self._spin), self._spin.objection, control=self._spin)

    @property
    def value(self) -> int:
        return self._spin.value()


class SwitchField(Field):
    def __init__(self, input: Input, start: bool) -> None:
        super().__init__(input)
        self._box, title = QCheckBox(), ClickableLabel()  # a check box cannot wrap its own text
        title.setText(input.title)
        title.clicked.connect(self._box.toggle)
        self._box.setChecked(start)
        self._box.toggled.connect(self.changed)
        line = row(self._box, title)
        line.setStretch(1, 1)
        self.lay_out(line, control=self._box)

    @property
    def value(self) -> bool:
        return self._box.isChecked()


class TextField(Field):
    def __init__(self, input: Input, start: str) -> None:
        super().__init__(input)
        self._line = QLineEdit(start)
        self._line.textChanged.connect(self.changed)
        self.lay_out(text(input.title), self._line, control=self._line)

    @property
    def value(self) -> str:
        return self._line.text()

    def show_text(self, words: str) -> None:
        self._line.setText(words)


class LinesField(Field):
    def __init__(self, input: Input, start: str) -> None:
        super().__init__(input)
        self.lines = QPlainTextEdit()
        self.lines.setPlainText(start)
        self.lines.setTabChangesFocus(True)
        self.lines.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 10)
        self.lines.textChanged.connect(self.changed)
        self.lay_out(text(input.title), self.lines, control=self.lines)

    @property
    def value(self) -> str:
        return self.lines.toPlainText()

    def show_text(self, words: str) -> None:
        self.lines.setPlainText(words)


def _field_for(input: Input, start: Any, map: Map, viewing: ViewerState | None) -> Field:
    titles = {option.id: option.title for option in input.options}
    match input.kind:
        case "province" if not titles:
            provinces = sorted(map.provinces.values(), key=lambda province: province.title)
            return ChoiceField(input, {each.id: each.title for each in provinces}, start)
        case "choice" | "province":
            return ChoiceField(input, titles, start)
        case "roster" if viewing:
            from desktop.campaign.panes.roster_field import RosterField

            return RosterField(input, start, viewing)
    plain = {
        "counts": CountsField,
        "number": NumberField,
        "switch": SwitchField,
        "text": TextField,
        "lines": LinesField,
    }
    field: Field = plain[input.kind](input, start)
    return field


class Fields(QWidget):
    changed = Signal()

    def __init__(
        self,
        inputs: Sequence[Input],
        values: Mapping[str, Any],
        map: Map,
        viewing: ViewerState | None = None,
    ) -> None:
        """Only a roster needs the `sitting`."""
        super().__init__()
        self.all = [
            _field_for(each, values.get(each.key, each.start), map, viewing) for each in inputs
        ]
        self.setLayout(column(*self.all))
        for field in self.all:
            field.changed.connect(self.changed)

    @property
    def values(self) -> dict[str, Any]:
        return {field.input.key: field.value for field in self.all}

    @property
    def entered(self) -> dict[str, Any]:
        """The values that are not as a fresh form has them."""
        return {f.input.key: f.value for f in self.all if f.value != f.input.start}

    def first(self, kind: str) -> Field | None:
        return next((field for field in self.all if field.input.kind == kind), None)
