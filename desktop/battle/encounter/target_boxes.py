"""Whom the chosen action is aimed at."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.widgets.basic import label, row
from desktop.widgets.forms import Choice
from rulesets.language import _


class TargetBoxes(QWidget):
    """One box for each target that the action can have. All but the first may stay empty."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[Choice] = []
        self._in_use: list[Choice] = []
        self._row = row(label(_("Target"), "muted"))
        self.setLayout(self._row)
        self._add_box()

    @property
    def chosen(self) -> tuple[int, ...]:
        """The chosen targets, each only once."""
        return tuple(dict.fromkeys(box.value for box in self._in_use if box.value is not None))

    def offer(self, names: Mapping[int, str], most: int, favourite: int | None) -> None:
        wanted = min(most, len(names))
        while len(self.boxes) < wanted:
            self._add_box()
        self._in_use = self.boxes[:wanted]
        self.blockSignals(True)
        for place, box in enumerate(self._in_use):
            box.offer({None: _("Nobody"), **names} if place else names)
            box.prefer(None if place else favourite)
        self.blockSignals(False)
        for place, box in enumerate(self.boxes):
            box.setVisible(place < wanted)
        self.setVisible(wanted > 0)

    def aim_at(self, who: int) -> None:
        if self._in_use and self.boxes[0].holds(who):
            self.boxes[0].show_value(who)

    def step(self, by: int) -> None:
        first = self.boxes[0]
        first.setCurrentIndex((first.currentIndex() + by) % first.count())

    def _add_box(self) -> None:
        box = Choice(_("Further target") if self.boxes else _("Target"))
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.currentIndexChanged.connect(self.changed)
        self._row.addWidget(box, 1)
        if self.boxes:
            self.setTabOrder(self.boxes[-1], box)
        self.boxes.append(box)
