"""The slider that steps back through the rounds."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from desktop.campaign.viewer_state import ViewerState
from desktop.widgets.basic import label, row
from rulesets.language import _


class Timeline(QWidget):
    """A slider through the rounds' starts, whose last step is the present."""

    def __init__(self, viewing: ViewerState, back: QWidget, forward: QWidget) -> None:
        super().__init__()
        self._viewing = viewing
        self._slider, self._when = QSlider(Qt.Orientation.Horizontal), label()
        self._slider.setAccessibleName(_("Timeline"))
        self._slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self._slider.setPageStep(1)
        self._slider.valueChanged.connect(self._go)
        widest = _("Start of round {round}").format(round=888)
        self._when.setMinimumWidth(self.fontMetrics().horizontalAdvance(widest))
        self.setLayout(row(back, self._slider, forward, self._when))
        viewing.view_changed.connect(self._follow)

    def step(self, rounds: int) -> None:
        self._slider.setValue(self._slider.value() + rounds)

    def _go(self, position: int) -> None:
        self._viewing.look_back(position if position <= self._viewing.last_round else None)

    def _follow(self) -> None:
        view, present = self._viewing.view, self._viewing.last_round + 1
        self._slider.blockSignals(True)
        self._slider.setRange(1, present)
        self._slider.setTickInterval(present // 50 + 1)
        self._slider.setValue(present if view.live else view.round)
        self._slider.blockSignals(False)
        then = _("Start of round {round}").format(round=view.round)
        self._when.setText(_("Now") if view.live else then)
