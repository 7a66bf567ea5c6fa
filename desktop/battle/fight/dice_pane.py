"""Asking for the dice of a move one roll after another, in a pane and without dialogs."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop.battle.fight.dice_entry import DiceField, StepDice, TypedRoll
from desktop.battle.fight.stepper import FightStepper, Move
from desktop.widgets.basic import button, column, heading, label, row
from rulesets.dice.rolls import Roll, Throw
from rulesets.dice.typed import DiceNeeded
from rulesets.language import _


@dataclass(frozen=True)
class _Waiting:
    step: str
    move: Move
    merge: Hashable
    sides: Collection[str] | None
    typed: StepDice
    #: Called with whether the move was made.
    then: Callable[[bool], object]


class DicePane(QWidget):
    #: It has begun or ceased to wait for a roll.
    asking_changed = Signal()

    def __init__(self, stepper: FightStepper) -> None:
        super().__init__()
        self._stepper = stepper
        self._waiting: _Waiting | None = None
        self._roll = Roll(1)
        self.title, self.purpose = heading("", 1.3, wrap=True), label(wrap=True)
        self.so_far = label("", "muted", wrap=True)
        self.field = DiceField()
        self.field.returnPressed.connect(self._take)
        self.field.typed.connect(self._keep_text)
        take = button(_("Take These"), self._take)
        take.setProperty("role", "primary")
        self._back = button(_("Previous Roll"), self._go_back, "arrow-left")
        rolling = button(_("Roll for Me"), self._leave_one, "dice-multiple-outline")
        rest = button(_("Roll the Rest"), self._leave_all)
        entry = row(self.field, take, grow=0)
        buttons = row(rolling, rest), row(self._back, button(_("Cancel"), self.cancel))
        parts = self.title, self.purpose, entry, self.field.fault, *buttons, self.so_far, None
        self.setLayout(column(*parts))

    @property
    def is_asking(self) -> bool:
        return self._waiting is not None

    def play(
        self,
        step: str,
        move: Move,
        sides: Collection[str] | None,
        merge: Hashable,
        then: Callable[[bool], object],
    ) -> None:
        """Makes the move at once, or as soon as the dice of `sides` (`None`: all) are typed."""
        self._attempt(_Waiting(step, move, merge, sides, self._stepper.dice_for(step), then))

    def _attempt(self, waiting: _Waiting) -> None:
        was_asking, self._waiting = self.is_asking, None
        try:
            made = self._stepper.play_with(
                waiting.step, waiting.move, waiting.sides, waiting.typed, waiting.merge
            )
        except DiceNeeded as needed:
            self._waiting = waiting
            self._ask(needed.roll, waiting.typed)
        else:
            if was_asking:
                self.asking_changed.emit()
            waiting.then(made)

    def _ask(self, roll: Roll, typed: StepDice) -> None:
        self._roll, side = roll, self._stepper.name_of(roll.side)
        self.title.setText(f"{side}: {roll}" if side else str(roll))
        self.purpose.setText(self._stepper.purpose_of(roll))
        self.field.ask(roll, typed.typed_for(len(typed.answers), roll))
        entries = (TypedRoll.of(*answer) for answer in typed.answers[-3:])
        lines = (f"{self._stepper.purpose_of(e.roll)}: {e.text[:40] or '…'}" for e in entries)
        self.so_far.setText("\n".join(lines))
        self._back.setEnabled(bool(typed.answers))
        self._stepper.keep_dice()
        self.asking_changed.emit()
        self.field.setFocus()

    def _keep_text(self) -> None:
        if waiting := self._waiting:
            waiting.typed.begun = TypedRoll(self._roll, self.field.text(), 0)
            self._stepper.keep_dice()

    def _answer(self, throw: Throw) -> None:
        if waiting := self._waiting:
            waiting.typed.answers.append((self._roll, throw))
            waiting.typed.begun = None
            self._attempt(waiting)

    def _take(self) -> None:
        if not self.field.text().strip():
            self._leave_one()
        elif throw := self.field.throw():
            self._answer(throw)

    def _leave_one(self) -> None:
        self._answer(Throw(()))

    def _leave_all(self) -> None:
        typed = self._waiting and self._waiting.typed
        while self._waiting and self._waiting.typed is typed:
            self._leave_one()

    def _go_back(self) -> None:
        if (waiting := self._waiting) and waiting.typed.answers:
            waiting.typed.begun = TypedRoll.of(*waiting.typed.answers.pop())
            self._attempt(waiting)

    def cancel(self) -> None:
        """Breaks the move off. Its dice are kept for when it is made again."""
        if waiting := self._waiting:
            self._keep_text()
            self._waiting = None
            self._stepper.say_kept(waiting.typed)
            self.asking_changed.emit()
            waiting.then(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            super().keyPressEvent(event)
