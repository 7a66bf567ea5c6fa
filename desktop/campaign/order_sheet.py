"""An order or a question that is being filled in, beside the board."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop.campaign.board import Board
from desktop.campaign.cards import headed, seat_icon, text, wide_button
from desktop.campaign.fields import ChoiceField, Fields, LinesField
from desktop.campaign.forecast import Forecast
from desktop.campaign.marching import destinations, prospect_of
from desktop.campaign.sitting import Sitting
from desktop.sheets.campaign.report import name_of
from desktop.shell.theme import heading_font
from desktop.shell.widgets import column, holding, row
from rulesets.campaign.forms import Form
from rulesets.language import _

#: A question with no more answers gets a button for each.
_MOST_BUTTONS = 8


class _SnugArea(QScrollArea):
    """No taller than its content, so that the buttons below it follow the last field."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setWidgetResizable(True)
        self.setWidget(content)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.setMaximumHeight(self.widget().heightForWidth(self.viewport().width()) + 2)
        return super().eventFilter(watched, event)


class OrderSheet(QWidget):
    """`force`: the key of the one that marches. `play_out` settles a question by a fight."""

    dismissed = Signal()

    def __init__(
        self,
        sitting: Sitting,
        board: Board,
        form: Form,
        force: str = "",
        *,
        is_question: bool = False,
        play_out: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__()
        self._sitting, self._board, self._view = sitting, board, sitting.view
        self.form, self._force = form, force
        #: Whether closing it would lose something that was entered.
        self.is_touched = False
        answers = self._answer_buttons() if is_question else []
        self.fields = Fields([] if answers else form.inputs, {}, self._view.map, sitting.host)
        self._outlook, self._odds, self._refusal = text(""), text(""), text("", "bad")
        self._forecast = Forecast(self)
        self._forecast.changed.connect(self._odds.setText)
        title = text(form.title)
        title.setFont(heading_font(1.15))
        place = self._view.map.provinces[form.province].title if form.province else ""
        giver = " · ".join(filter(None, (name_of(self._view, form.player), place)))
        parts: list[Any] = [title, headed(seat_icon(self._view, form.player), giver)]
        if self.fields.first("province"):
            parts.append(text(_("Click the province on the map, or choose it below."), "muted"))
        if form.hint:
            parts.append(text(form.hint, "" if is_question else "muted"))
        if play_out and self.fields.first("lines"):
            hint = _("Opens a quick battle. Its result comes back into this text.")
            fight = partial(play_out, form.hint)
            parts.append(wide_button(_("Play It Out as a Fight…"), fight, "sword-cross", hint))
        parts += [self.fields, *answers, self._outlook, self._odds]
        self._lay_out(parts, is_question=is_question, has_answers=bool(answers))
        self.fields.changed.connect(self._touch)
        self._follow()

    def _lay_out(self, parts: list[Any], *, is_question: bool, has_answers: bool) -> None:
        buttons = [wide_button(_("Later") if is_question else _("Cancel"), self.dismissed.emit)]
        if not has_answers:
            title = _("Decide") if is_question else _("Give the Order")
            title = title if is_question or self.form.player is not None else _("Apply")
            buttons.append(wide_button(title, self.submit, role="primary"))
        self._refusal.hide()
        foot = holding(column(self._refusal, row(*buttons), margin=6))
        layout = column(_SnugArea(holding(column(*parts, margin=8))), foot, None)
        layout.setStretch(0, 1000)
        self.setLayout(layout)
        self.setFocusProxy(self.fields.all[0] if self.fields.all else buttons[0])

    def _answer_buttons(self) -> list[QWidget]:
        if [input.kind for input in self.form.inputs] != ["choice"]:
            return []
        (input,) = self.form.inputs
        made: list[QWidget] = []
        for option in input.options if len(input.options) <= _MOST_BUTTONS else ():
            made.append(wide_button(option.title, partial(self._give, {input.key: option.id})))
            made += [text(option.hint, "muted")] if option.hint else []
        return made

    def pick(self, province: int | None) -> bool:
        """Whether the form takes a province that was clicked on the board."""
        field = self.fields.first("province")
        if not isinstance(field, ChoiceField) or not field.box.holds(province):
            return False
        field.box.show_value(province)
        return True

    def write_in(self, words: str) -> None:
        if isinstance(field := self.fields.first("lines"), LinesField):
            field.lines.appendPlainText(words)

    def submit(self) -> None:
        self._give(self.fields.values)

    def _give(self, values: dict[str, Any]) -> None:
        if refusal := self._sitting.give(self.form, values):
            self._refusal.setText(refusal)
            self._refusal.show()

    def _touch(self) -> None:
        self.is_touched = True
        self._refusal.hide()
        self._follow()

    def _follow(self) -> None:
        """Shows on the board what is chosen, and for a march what would come of it."""
        where = self.fields.first("province")
        offered = [option.id for option in where.input.options] if where else None
        target = where.value if where else self.form.given.get("target")
        found = (
            destinations(self._view, self._force).get(target) if self._force and target else None
        )
        self._board.offer(offered, found.path if found else ())
        if where and not self._force:
            self._sitting.select(target)
        for line in (self._outlook, self._odds):
            line.setHidden(found is None)
        if found and target:
            counts = self.fields.first("counts")
            units = {unit: n for unit, n in counts.value.items() if n} if counts else None
            self._outlook.setText(f"{self._view.map.provinces[target].title}: {found.text}")
            prospect = prospect_of(self._view, self._force, target, units) if units != {} else None
            self._forecast.weigh(self._view, prospect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.fields.all:
            self.submit()
        else:
            super().keyPressEvent(event)
