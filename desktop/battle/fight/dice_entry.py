"""Asking for what was thrown at the table."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QSpinBox, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import button, column, heading, label, named, row
from desktop.widgets.timers import delayed
from desktop.widgets.typed_text import leave_unwatched
from rulesets.battle.battle import KeptDice
from rulesets.battle.state import Role
from rulesets.dice.rolls import Dice, Roll, Throw
from rulesets.dice.seeded import SeededDice
from rulesets.dice.typed import DiceNeeded, TypedDice
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Cancelled

T = TypeVar("T")

_TYPING_PAUSE_MS = 500


@dataclass(frozen=True)
class TypedRoll:
    """What was typed for a roll."""

    roll: Roll
    text: str
    modifier: int

    @classmethod
    def of(cls, roll: Roll, throw: Throw) -> "TypedRoll":
        faces = " ".join(map(str, throw.faces))
        counted = _("{count} succeed").format(count=throw.successes)
        return cls(roll, faces if throw.successes is None else counted, throw.modifier)


@dataclass
class StepDice:
    """What has been typed for one step. It outlasts Esc, so that the step can go on later."""

    answers: list[tuple[Roll, Throw]] = field(default_factory=list)
    #: For the roll after those.
    begun: TypedRoll | None = None
    #: The round and the phase, with which the names of its rolls begin.
    stage: str = ""
    #: What the battle held when it was opened, by the rolls' names. These say nothing of a roll's
    #: purpose, which depends on the language: they are only filled in, for the user to confirm.
    saved: Mapping[str, KeptDice] = field(default_factory=dict)

    def _name(self, at: int, roll: Roll) -> str:
        least = f" {roll.least}+" if roll.least else ""
        return f"{self.stage}{at + 1}. {roll.side} {roll.count}D{roll.sides}{least}"

    def to_keep(self) -> dict[str, KeptDice]:
        """All that has been typed, by the rolls' names."""
        entries = [TypedRoll.of(*answer) for answer in self.answers]
        entries += [self.begun] if self.begun else []
        kept = (
            KeptDice(roll=self._name(at, each.roll), text=each.text, modifier=each.modifier)
            for at, each in enumerate(entries)
            if each.text or each.modifier
        )
        return {each.roll: each for each in kept}

    def answered(self) -> set[str]:
        """The names of the rolls that have an answer."""
        return {self._name(at, roll) for at, (roll, _throw) in enumerate(self.answers)}

    def typed_for(self, at: int, roll: Roll) -> TypedRoll | None:
        """What to fill in for the step's roll at this position."""
        if self.begun and self.begun.roll == roll:
            return self.begun
        saved = self.saved.get(self._name(at, roll))
        return TypedRoll(roll, saved.text, saved.modifier) if saved else None


class ReplayedDice(Dice):
    """Gives the answers for as long as the step asks for the very rolls that they were for."""

    def __init__(self, typed: StepDice, seeded: SeededDice, sides: Collection[str] | None) -> None:
        self._answers, self._sides = typed.answers, sides
        self._dice = TypedDice([throw for _roll, throw in typed.answers], seeded, sides)
        self.used = 0

    def throw(self, roll: Roll) -> Throw:
        if self._sides is None or roll.side in self._sides:
            if self.used == len(self._answers) or self._answers[self.used][0] != roll:
                raise DiceNeeded(roll)
            self.used += 1
        return self._dice.throw(roll)


class DiceField(QLineEdit):
    """Takes the faces of a roll, or the number of its successes."""

    #: The user has typed something, and has paused or left the field.
    typed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._pause = delayed(self, self._report)
        self.textEdited.connect(self._wait_for_pause)
        self.setAccessibleName(_("Dice thrown"))
        leave_unwatched(self)  # Esc drops no dice, so it need not ask
        self.setMaxLength(1_000_000)
        self._roll = Roll(1)
        #: Says what is wrong with the text. Whoever holds the field shows it.
        self.fault = label("", "bad", wrap=True)

    def _wait_for_pause(self) -> None:
        self._pause.start(_TYPING_PAUSE_MS)

    def _report(self) -> None:
        self._pause.stop()
        self.typed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._pause.isActive():
            self._report()
        super().focusOutEvent(event)

    def ask(self, roll: Roll, earlier: TypedRoll | None = None) -> None:
        """Fills in what was typed `earlier`, so that one wrong die of many is quickly mended."""
        self._roll = roll
        self._pause.stop()
        if roll.count == 1:
            self.setPlaceholderText(_("The number that came up"))
        elif roll.least is None:
            self.setPlaceholderText(_("Such as 3 7 10, or 4x7 for four sevens"))
        else:
            self.setPlaceholderText(_("Such as 3 7 10, or 2 hits"))
        self.setText(earlier.text if earlier else "")
        self.selectAll()
        self.fault.clear()

    def throw(self) -> Throw | None:
        """What was typed, or `None` after saying why it cannot be."""
        try:
            return self._roll.answer(self.text())
        except Refusal as refusal:
            self.fault.setText(str(refusal))
            self.setFocus()
            if self._roll.count == 1:  # of many dice, most are right
                self.selectAll()
            return None


class DiceDialog(QDialog):
    def __init__(
        self, parent: QWidget, roll: Roll, side: str, *, modifier: bool, is_first: bool
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Enter Dice"))
        self.setMinimumWidth(460)
        self.roll = roll
        #: The user wants to type the roll before this one again.
        self.goes_back = False
        self._throw = Throw(())
        self.field = DiceField()
        self.field.ask(roll)
        self.modifier = named(QSpinBox(), _("Modifier"))
        self.modifier.setRange(-999, 999)
        self.purpose, self.fault = label(roll.purpose, wrap=True), self.field.fault
        buttons = dialogs.buttons(self, _("Take These"))
        buttons.accepted.disconnect()
        buttons.accepted.connect(self._take)
        rolling = button(_("Roll for Me"), self.accept, "dice-multiple-outline")
        rolling.setShortcut("Ctrl+Return")
        rolling.setToolTip(rolling.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
        buttons.addButton(rolling, QDialogButtonBox.ButtonRole.ActionRole)
        back = button(_("Previous Roll"), self._go_back, "arrow-left")
        back.setEnabled(not is_first)
        buttons.addButton(back, QDialogButtonBox.ButtonRole.ResetRole)
        entry = row(self.field, *((label(_("Modifier")), self.modifier) if modifier else ()))
        title = heading(f"{side}: {roll}" if side else str(roll), 1.5, wrap=True)
        self.setLayout(column(title, self.purpose, entry, self.fault, buttons, margin=14))
        self.field.setFocus()

    @property
    def answer(self) -> Throw:
        """The throw that was entered, without faces if the program is to roll."""
        return replace(self._throw, modifier=self.modifier.value())

    @property
    def entry(self) -> TypedRoll:
        return TypedRoll(self.roll, self.field.text(), self.modifier.value())

    def offer(self, earlier: TypedRoll) -> None:
        self.field.ask(self.roll, earlier)
        self.modifier.setValue(earlier.modifier)

    def _go_back(self) -> None:
        self.goes_back = True
        self.accept()

    def _take(self) -> None:
        if throw := self.field.throw():
            self._throw = throw
            self.accept()


def with_dice(
    parent: QWidget,
    work: Callable[[Dice], T],
    seeded: SeededDice,
    sides: Collection[str] | None,
    names: Mapping[Role, str],
    typed: StepDice,
    *,
    modifier: bool = False,
    purpose_of: Callable[[Roll], str] = lambda roll: roll.purpose,
    keep: Callable[[], object] = lambda: None,
) -> T:
    """Asks for the dice of `sides` (`None`: all) as `work` needs them. Raises `Cancelled`.

    It goes on from what `typed` holds, adds to it, and calls `keep` whenever it has.
    """

    def note(dialog: DiceDialog, at: int) -> None:
        if dialog.isVisible() and at == len(typed.answers):
            typed.begun = dialog.entry
            keep()

    start = seeded.position
    while True:
        seeded.position = start
        dice = ReplayedDice(typed, seeded, sides)
        try:
            return work(dice)
        except DiceNeeded as needed:
            roll = needed.roll
        side = next((name for role, name in names.items() if role == roll.side), "")
        dialog = DiceDialog(parent, roll, side, modifier=modifier, is_first=not dice.used)
        dialog.purpose.setText(purpose_of(roll))
        if earlier := typed.typed_for(dice.used, roll):
            dialog.offer(earlier)
        dialog.field.typed.connect(partial(note, dialog, dice.used))
        keep()
        if not dialogs.run(dialog):
            if dialog.entry.text or dice.used == len(typed.answers):
                typed.begun = dialog.entry
            keep()
            raise Cancelled
        del typed.answers[dice.used :]
        if dialog.goes_back:
            typed.begun = TypedRoll.of(*typed.answers.pop())
        else:
            typed.answers.append((roll, dialog.answer))
            typed.begun = None
