"""The button that opens a locked rank by adding all that lies beneath it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.widgets.basic import button, column, label, literal, narrowable, tooltip
from rulesets.army.checking.review import Review
from rulesets.army.checking.ways import Way, way_to
from rulesets.language import _


class WayButton(QWidget):
    """Its height does not follow the marked unit, so that a double click cannot land on it."""

    #: The `Fix` that adds the models.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._way: Way | None = None
        self._rank = narrowable(label("", "muted"))
        self._button = narrowable(button("", self._choose))
        self.setLayout(column(self._rank, self._button, margin=4, spacing=2))
        self.hide()

    def follow(self, review: Review, unit: str | None) -> None:
        """Offers the way to the unit's rank if that is locked, and else to the lowest locked."""
        marked = [review.places[unit][0]] if unit and unit in review.places else []
        rung = next((rung for rung in (*marked, *review.rungs) if rung.locked), None)
        self._way = way = way_to(rung, review.muster) if rung else None
        if rung and way:
            self._rank.setText(_("To open “{rank}”:").format(rank=rung.name))
            self._button.setText(literal(way.title))
            self.setToolTip(tooltip(*way.explanation))
        self.setVisible(way is not None)

    def _choose(self) -> None:
        if self._way:
            self.chosen.emit(self._way.fix)
