"""The inputs of an order, one below the other, each with its title and its hint in full."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from desktop.campaign.panes.cards import text
from desktop.widgets.basic import ClickableLabel, column, label, row, show_or_hide, tooltip
from desktop.widgets.forms import SpinBox
from desktop.widgets.inputs import Control
from rulesets.atlas.model.map import Map
from rulesets.forms import Input, Option
from rulesets.language import _, format_number


class _Spin(SpinBox):
    def __init__(self) -> None:
        super().__init__()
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
        self.setLayout(column(*parts, *hint, spacing=2))
        self.setFocusProxy(control)
        if not control.accessibleName():
            control.setAccessibleName(self.input.title)


class PlainField(Field):
    """An input that one widget asks for."""

    def __init__(self, input: Input, start: Any, map: Map) -> None:
        super().__init__(input)
        self.control = Control(_on_map(input, map), _Spin)
        self.control.show_value(start)
        self.control.changed.connect(self._follow)
        widget, self._option_hint = self.control.widget, text("", "muted")
        if isinstance(widget, _Spin):
            word = widget.fontMetrics().horizontalAdvance(input.least_title)
            widget.setFixedWidth(max(widget.width(), word + 34))
            parts = [row(text(input.title), widget), widget.objection]
        elif isinstance(widget, QCheckBox):
            widget.setText("")  # a check box cannot wrap its own text
            title = ClickableLabel()
            title.setText(input.title)
            title.clicked.connect(widget.toggle)
            parts = [line := row(widget, title)]
            line.setStretch(1, 1)
        else:
            parts = [text(input.title), widget]
        self.lay_out(*parts, self._option_hint, control=widget)
        self._follow()

    @property
    def value(self) -> Any:
        return self.control.value

    def _follow(self) -> None:
        hints = {option.id: option.hint for option in self.input.options}
        show_or_hide(self._option_hint, hints.get(self.value, ""))
        self.changed.emit()


class CountsField(Field):
    def __init__(self, input: Input, start: Mapping[Any, int]) -> None:
        super().__init__(input)
        self._counts: dict[Any, Control] = {}
        self._total = label()
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(5)
        grid.setColumnStretch(0, 1)
        for line, option in enumerate(input.options):
            name = text(option.title)
            asked = Input("", option.title, "number", start.get(option.id), most=option.most)
            count = self._counts[option.id] = Control(asked, _Spin)
            spin = cast(_Spin, count.widget)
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
            count.changed.connect(self._follow)
        first = next((c.widget for c in self._counts.values() if c.input.most > 0), self._total)
        self.lay_out(row(text(input.title), self._total), grid, control=first)
        self._follow()

    @property
    def value(self) -> dict[Any, int]:
        return {id: count.value for id, count in self._counts.items()}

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


class Fields(QWidget):
    changed = Signal()

    def __init__(
        self,
        inputs: Sequence[Input],
        values: Mapping[str, Any],
        map: Map,
        own_fields: Mapping[str, Callable[[Input, Any], Field]] | None = None,
    ) -> None:
        """A province without options is any of the `map`. `own_fields` make further kinds."""
        super().__init__()
        self.all: list[Field] = []
        for input in inputs:
            start = values.get(input.key, input.start)
            if own_fields and input.kind in own_fields:
                self.all.append(own_fields[input.kind](input, start))
            elif input.kind == "counts":
                self.all.append(CountsField(input, start))
            else:
                self.all.append(PlainField(input, start, map))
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

    def of_kind(self, *kinds: str) -> list[PlainField]:
        return [f for f in self.all if isinstance(f, PlainField) and f.input.kind in kinds]

    def first(self, kind: str) -> PlainField | None:
        return next(iter(self.of_kind(kind)), None)


def _on_map(input: Input, map: Map) -> Input:
    if input.kind != "province" or input.options:
        return input
    provinces = sorted(map.provinces.values(), key=lambda province: province.title)
    return replace(input, options=[Option(each.id, each.title) for each in provinces])
