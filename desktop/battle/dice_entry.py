"""Asking for what was thrown at the table."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QSpinBox, QWidget

from desktop.shell import dialogs
from desktop.shell.widgets import button, column, heading, label, row
from rulesets.battle.state import Role
from rulesets.dice.rolls import Dice, Roll, Throw
from rulesets.dice.seeded import SeededDice
from rulesets.dice.typed import DiceNeeded, TypedDice
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Cancelled

T = TypeVar("T")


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
        self._faces: tuple[int, ...] = ()
        self.field = QLineEdit()
        self.field.setAccessibleName(_("Dice thrown"))
        self.field.setMaxLength(1_000_000)
        many = _("Such as 3 7 10, or 4x7 for four sevens")
        self.field.setPlaceholderText(many if roll.count > 1 else _("The number that came up"))
        self.modifier = QSpinBox()
        self.modifier.setRange(-999, 999)
        self.modifier.setAccessibleName(_("Modifier"))
        self.fault = label("", "bad", wrap=True)
        buttons = dialogs.buttons(self, _("Take These"))
        buttons.accepted.disconnect()
        buttons.accepted.connect(self._take)
        rolling = button(_("Roll for Me"), self.accept, "dice-multiple-outline")
        rolling.setShortcut("Ctrl+Return")
        rolling.setToolTip(rolling.shortcut().toString())
        buttons.addButton(rolling, QDialogButtonBox.ButtonRole.ActionRole)
        back = button(_("Previous Roll"), self._go_back, "arrow-left")
        back.setEnabled(not is_first)
        buttons.addButton(back, QDialogButtonBox.ButtonRole.ResetRole)
        entry = row(self.field, *((label(_("Modifier")), self.modifier) if modifier else ()))
        title = heading(f"{side}: {roll}" if side else str(roll), 1.5)
        title.setWordWrap(True)
        self.setLayout(
            column(title, label(roll.purpose, wrap=True), entry, self.fault, buttons, margin=14)
        )
        self.field.setFocus()

    @property
    def answer(self) -> Throw:
        """Without faces if the program is to roll."""
        return Throw(self._faces, self.modifier.value())

    def offer(self, earlier: Throw) -> None:
        """What was typed before, so that one wrong die of many is quickly mended."""
        self.field.setText(" ".join(map(str, earlier.faces)))
        self.field.selectAll()
        self.modifier.setValue(earlier.modifier)

    def _go_back(self) -> None:
        self.goes_back = True
        self.accept()

    def _take(self) -> None:
        try:
            self._faces = self.roll.read(self.field.text())
        except Refusal as refusal:
            self.fault.setText(str(refusal))
            self.field.setFocus()
            if self.roll.count == 1:  # of many dice, most are right
                self.field.selectAll()
        else:
            self.accept()


def with_dice(
    parent: QWidget,
    work: Callable[[Dice], T],
    seeded: SeededDice,
    sides: Collection[str] | None,
    names: Mapping[Role, str],
    *,
    modifier: bool = False,
) -> T:
    """Asks for the dice of `sides` (`None`: all) as `work` needs them. Raises `Cancelled`."""
    start = seeded.position
    answers: list[Throw] = []
    taken_back = Throw(())
    while True:
        seeded.position = start
        try:
            return work(TypedDice(answers, seeded, sides))
        except DiceNeeded as needed:
            side = next((name for role, name in names.items() if role == needed.roll.side), "")
            dialog = DiceDialog(parent, needed.roll, side, modifier=modifier, is_first=not answers)
        dialog.offer(taken_back)
        if not dialogs.run(dialog):
            raise Cancelled
        if dialog.goes_back:
            taken_back = answers.pop()
        else:
            answers.append(dialog.answer)
            taken_back = Throw(())
