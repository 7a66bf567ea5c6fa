"""The roster's name and verdict, and each cost type against its limit."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop.battlescribe.force_fields import limit_box, limit_number
from desktop.battlescribe.labels import one_line, shown_totals
from desktop.widgets.basic import DocumentUndo, clear, column, label, row, set_role, tooltip
from desktop.widgets.header_parts import ElidedLabel, PointsBar, show_number, show_steadily
from desktop.widgets.sections import LEFT
from desktop.widgets.title_field import TitleField
from rulesets.army_summary import Verdict
from rulesets.battlescribe.evaluation.evaluation import Evaluation, Total
from rulesets.language import _, format_number

_METERS_IN_A_LINE, _MOST_METERS = 3, 8
#: In letters. Longer names of cost types need wider meters.
_SHORT_NAME = 7


class _Meter(QWidget):
    def __init__(self, total: Total, *, is_points: bool) -> None:
        super().__init__()
        self.limit = limit_box(total, is_points=is_points)
        DocumentUndo(self.limit)
        self._spent, self._bar, name = label(), PointsBar(), ElidedLabel()
        name.setText(one_line(total.name))
        name.setToolTip(tooltip(total.name))
        name.setAlignment(LEFT)
        figures = row(self._spent, self.limit, name, spacing=4, grow=2)
        self.setLayout(column(figures, self._bar, spacing=3))
        self._shown: Total | None = None

    def follow(self, total: Total) -> None:
        if total == self._shown:
            return
        self._shown = total
        is_over = total.limit is not None and total.value > total.limit
        set_role(self._spent, "bad" if is_over else "")
        show_steadily(self._spent, f"{format_number(total.value)} /")
        show_number(self.limit, limit_number(total))
        self._bar.share = 0 if total.limit is None else max(0, total.value) / (total.limit or 0.01)
        self._bar.update()


class Header(QWidget):
    renamed = Signal(str)
    #: The cost type's id, and its limit. A negative one means none.
    limit_set = Signal(str, int)

    def __init__(self) -> None:
        super().__init__()
        self._name = TitleField(_("Name of the army"), _("Name your army"), 1.4)
        self._name.textEdited.connect(self.renamed)
        self._game, self.verdict = ElidedLabel(), label()
        self._meters: dict[str, _Meter] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(14)
        top = row(self._name, self._game, self.verdict, spacing=10)
        top.setStretchFactor(self._name, 3)
        top.setStretchFactor(self._game, 2)
        self.setLayout(column(top, self._grid, margin=6, spacing=4))

    def follow(self, evaluation: Evaluation, verdict: Verdict) -> None:
        roster, game = evaluation.roster, evaluation.game
        self._name.show_text(roster.name)
        if self._name.isReadOnly() != (game is None):
            self._name.setReadOnly(game is None)
        if (name := one_line(game.name if game else roster.game_name)) != self._game.text():
            self._game.setText(name)
            self._game.setToolTip(tooltip(name))
        role, mark = {True: ("good", "✓"), False: ("bad", "!"), None: ("house", "?")}[verdict.legal]
        set_role(self.verdict, role)
        show_steadily(self.verdict, f"{mark} {verdict.short}" if game else "")
        totals = self._worth_showing(shown_totals(evaluation))
        if [total.type_id for total in totals] != list(self._meters):
            self._build_meters(totals)
        for total, meter in zip(totals, self._meters.values(), strict=True):
            meter.follow(total)
            meter.limit.setEnabled(game is not None)

    def _worth_showing(self, totals: Sequence[Total]) -> list[Total]:
        """The points, and whatever is or has been spent or limited."""
        return [
            total
            for total in totals
            if total is totals[0]
            or total.value
            or total.limit is not None
            or total.type_id in self._meters
        ][:_MOST_METERS]

    def _build_meters(self, totals: Sequence[Total]) -> None:
        clear(self._grid)
        self._meters = {each.type_id: _Meter(each, is_points=each is totals[0]) for each in totals}
        across = _METERS_IN_A_LINE - any(len(each.name) > _SHORT_NAME for each in totals)
        before: QWidget = self._name
        for at, (type_id, meter) in enumerate(self._meters.items()):
            self._grid.addWidget(meter, *divmod(at, across))
            meter.limit.valueChanged.connect(partial(self.limit_set.emit, type_id))
            self.setTabOrder(before, meter.limit)
            before = meter.limit
        for at in range(_METERS_IN_A_LINE):
            self._grid.setColumnStretch(at, int(at < min(across, len(totals))))
