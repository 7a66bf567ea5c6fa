"""Forms, and the fields that several workspaces put into them."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QPlainTextEdit, QSpinBox, QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import label, named, tooltip
from rulesets.language import _

if TYPE_CHECKING:
    _Field = QWidget
else:
    _Field = object  # a class may have only one Qt base


class WheelNeedsFocus(_Field):
    """A mixin for fields: scrolling through a pane must not edit the document."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Choice(WheelNeedsFocus, QComboBox):
    """A drop-down list that keeps its values in Python, since Qt would convert them."""

    def __init__(
        self,
        name: str,
        titles: Mapping[Any, str] | None = None,
        icon_of: Callable[[Any], QIcon | None] = lambda _value: None,
    ) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(min(max(map(len, (titles or {}).values()), default=9), 14))
        self.offer(titles or {}, icon_of)

    def offer(
        self,
        titles: Mapping[Any, str],
        icon_of: Callable[[Any], QIcon | None] = lambda _value: None,
    ) -> None:
        """Replaces the choices. The chosen value stays if it can."""
        kept = [self.value] if self.currentIndex() >= 0 else []
        self._values = list(titles)
        self.clear()
        for value, title in titles.items():
            self.addItem(icon_of(value) or QIcon(), title)
        self.setCurrentIndex(next((self._values.index(v) for v in kept if v in titles), 0))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def holds(self, value: Any) -> bool:
        return value in self._values

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def prefer(self, value: Any) -> None:
        """Chooses that value if it is on offer, and else the first."""
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


class FormLayout(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setVerticalSpacing(4)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)

    def add(self, title: str, field: QWidget, hint: str = "", *, wide: bool = False) -> None:
        field.setAccessibleName(title)
        field.setToolTip(tooltip(hint))
        if wide:
            self.addRow(label(title))
            self.addRow(field)
        else:
            self.addRow(label(title), field)

    def add_choice(
        self, title: str, titles: Mapping[Any, str], current: Any = None, hint: str = ""
    ) -> Choice:
        box = Choice(title, titles)
        box.prefer(current)
        self.add(title, box, hint)
        return box


class SpinBox(WheelNeedsFocus, QSpinBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


def spin_box(low: int, value: int, high: int) -> QSpinBox:
    box = SpinBox()
    box.setRange(low, high)
    box.setValue(value)
    return box


def automatic_box(automatic: int, most: int, step: int = 1) -> QSpinBox:
    """A spin box that starts at `automatic`, which is also its least value."""
    box = spin_box(automatic, automatic, most)
    box.setSingleStep(step)
    box.setKeyboardTracking(False)
    box.setSpecialValueText(_("Automatic"))
    return box


def reading_box(title: str) -> QPlainTextEdit:
    box = named(QPlainTextEdit(), title)
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    return box


def ask_count(parent: QWidget, title: str, question: str, count: QSpinBox) -> int | None:
    """Asks for a number. `title` also names the button. `None` if the user cancels."""
    form = FormLayout()
    form.add(question, count)
    return count.value() if dialogs.run_form(parent, title, title, form, start=count) else None
