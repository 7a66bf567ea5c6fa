"""Fields that show part of the map and write back to it."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QToolButton

from desktop.widgets.basic import narrowable
from desktop.widgets.forms import WheelNeedsFocus


def action_button(action: QAction) -> QToolButton:
    made = narrowable(QToolButton())
    made.setDefaultAction(action)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


class BoundLine(QLineEdit):
    """A text field that hands over its text on leaving or Enter. Escape drops what was typed."""

    def __init__(self, entered: Callable[[str], object]) -> None:
        super().__init__()
        self._entered = entered
        self._shown = ""
        self.editingFinished.connect(self.hand_over)

    def hand_over(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._entered(self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._shown)
        else:
            super().keyPressEvent(event)

    def show_text(self, text: str) -> None:
        self._shown = text
        if text != self.text() and not self.isModified():
            self.setText(text)
            self.setCursorPosition(0)


class BoundAmount(WheelNeedsFocus, QDoubleSpinBox):
    def __init__(
        self, low: float, high: float, decimals: int, entered: Callable[[float], object]
    ) -> None:
        super().__init__()
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setGroupSeparatorShown(True)
        self.setMinimumWidth(60)
        if low > 0:
            self.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        self.valueChanged.connect(entered)

    def show_value(self, value: float) -> None:
        with QSignalBlocker(self):
            self.setValue(value)
