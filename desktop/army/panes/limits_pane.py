"""A counter for each of the ruleset's limits."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem, QWidget

from desktop.widgets.basic import column, tooltip
from desktop.widgets.sections import (
    RIGHT,
    Cell,
    Column,
    Index,
    RoomyDelegate,
    SectionModel,
    SectionView,
)
from desktop.widgets.theme import colours, icon
from rulesets.army.checking.bound_problems import counter_of, rule_of, subject_of
from rulesets.army.checking.review import Review
from rulesets.language import _

_ICON = 22
_MARGINS = 10
# Measuring more sentences than this would slow each edit, so they all get two lines.
_MOST_MEASURED = 100


class LimitsModel(SectionModel[int]):
    """The ruleset's limits, each under the units that it counts."""

    review: Review
    _listed: object = None

    def follow(self, review: Review) -> None:
        self.review = review
        first = review.readings[0].bound if review.readings else None
        if first is not None and first is self._listed:
            self.refresh()
            return
        self._listed = first
        sections: dict[str, list[int]] = {}
        for at, reading in enumerate(review.readings):
            sections.setdefault(subject_of(reading.bound, review.muster.ruleset), []).append(at)
        self.show(sections, [Column(_("Limit")), Column(_("Now"), RIGHT)])

    def heading(self, section: str, column: int) -> Cell:
        return Cell("" if column else section)

    def cell(self, item: int, column: int) -> Cell:
        reading = self.review.readings[item]
        broken = reading.excess > 0
        if column:
            return Cell(counter_of(reading), "bad" * broken, broken, RIGHT)
        mark = icon("alert", colours().bad) if broken else icon("check", colours().good)
        return Cell(rule_of(reading.bound, self.review.muster.ruleset), icon=mark)

    def hint(self, item: int, column: int) -> str:
        bound, ruleset = self.review.readings[item].bound, self.review.muster.ruleset
        return tooltip(subject_of(bound, ruleset), rule_of(bound, ruleset))


class _WrappedLines(RoomyDelegate):
    """Room for the whole of a limit's sentence, at the width that its column has."""

    def __init__(self, view: SectionView, model: LimitsModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view, metrics = self._view, self._view.fontMetrics()
        height = line = metrics.lineSpacing()
        is_limit = index.parent().isValid()
        if is_limit and len(self._model.review.readings) > _MOST_MEASURED:
            height = 2 * line
        elif is_limit:
            taken = _MARGINS if index.column() else 2 * view.indentation() + _ICON + _MARGINS
            width = max(view.columnWidth(index.column()) - taken, line)
            wrapped = metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, index.data())
            height = max(height, wrapped.height())
        return QSize(line, height + 7)


class LimitsPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.model = LimitsModel(self)
        self.view = SectionView(self.model, _("Counters"))
        self.view.setUniformRowHeights(False)
        self.view.setWordWrap(True)
        self.view.setItemDelegate(_WrappedLines(self.view, self.model))
        self.view.header().sectionResized.connect(self.view.scheduleDelayedItemsLayout)
        self.setLayout(column(self.view))
        self.model.modelReset.connect(self._size_columns)

    def _size_columns(self) -> None:
        self.view.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view.fit_column(1, "9,999 / min. 999")
