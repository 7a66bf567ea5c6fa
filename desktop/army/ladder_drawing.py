"""The ladder's bars, and the ribbons by which filling one rank opens the next."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from desktop.shell.theme import colours, faded
from rulesets.army.ladder import Rung, Threshold
from rulesets.language import format_number, format_share

BAR_HEIGHT = 16


def ribbons_of(rung: Rung) -> object:
    """While this is equal for every rank, the ribbons look the same."""
    return rung.id, rung.contingent, rung.thresholds, rung.reached


def draw_ladder(
    painter: QPainter, rungs: Sequence[Rung], bars: Mapping[str, QRectF], exposed: QRect
) -> None:
    def is_exposed(area: QRectF) -> bool:
        return area.top() - 1 <= exposed.bottom() + 1 and area.bottom() + 1 >= exposed.top()

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    small = QFont(painter.font())
    small.setPointSizeF(small.pointSizeF() * 0.85)
    painter.setFont(small)
    for rung in rungs:
        if rung.below and is_exposed(bars[rung.id].united(bars[rung.below.id])):
            _draw_ribbons(painter, rung, rung.below, bars[rung.id], bars[rung.below.id])
    for rung in rungs:
        if is_exposed(bars[rung.id]):
            _draw_bar(painter, rung, bars[rung.id])


def _x(bar: QRectF, models: int, contingent: int) -> float:
    return bar.left() + bar.width() * min(1, models / contingent)


def _curve(path: QPainterPath, end: QPointF) -> None:
    start = path.currentPosition()
    middle = (start.y() + end.y()) / 2
    path.cubicTo(QPointF(start.x(), middle), QPointF(end.x(), middle), end)


def _draw_ribbons(painter: QPainter, rung: Rung, below: Rung, upper: QRectF, lower: QRectF) -> None:
    theme = colours()
    foot, head = lower.left(), upper.left()
    allowed = 0
    labels: list[tuple[Threshold, QPointF, QPointF, bool]] = []
    for number, step in enumerate(rung.thresholds):
        if step.allowed == allowed:
            continue
        allowed, reached = step.allowed, number < rung.reached
        start = QPointF(_x(lower, step.needed_below, below.contingent), lower.top())
        end = QPointF(_x(upper, step.allowed, rung.contingent), upper.bottom())
        ribbon = QPainterPath(start)
        _curve(ribbon, end)
        edge = QPainterPath(ribbon)
        ribbon.lineTo(head, upper.bottom())
        _curve(ribbon, QPointF(foot, lower.top()))
        if reached:
            painter.fillPath(ribbon, faded(theme.accent, 0.13 + 0.08 * number))
        style = Qt.PenStyle.SolidLine if reached else Qt.PenStyle.DotLine
        painter.strokePath(
            edge, QPen(faded(theme.accent if reached else theme.muted, 0.8), 1, style)
        )
        foot, head = start.x(), end.x()
        labels.append((step, start, end, reached))
    height = QFontMetricsF(painter.font()).height()
    for step, start, end, reached in labels:
        painter.setPen(QColor(theme.text if reached else theme.muted))
        _write_left_of(painter, start - QPointF(0, height), format_number(step.needed_below))
        _write_left_of(painter, end, format_number(step.allowed))


def _write_left_of(painter: QPainter, top_right: QPointF, text: str) -> None:
    box = QRectF(top_right.x() - 83, top_right.y(), 80, QFontMetricsF(painter.font()).height())
    painter.drawText(box, Qt.AlignmentFlag.AlignRight, text)


def _draw_bar(painter: QPainter, rung: Rung, bar: QRectF) -> None:
    """Solid where it is used, empty where it is open, hatched where it is still locked."""
    theme, branch = colours(), rung.chosen
    allowed, used = (_x(bar, models, rung.contingent) for models in (branch.allowed, branch.used))

    def between(left: float, right: float) -> QRectF:
        return QRectF(left, bar.top(), right - left, bar.height())

    painter.fillRect(bar, QColor(theme.band))
    painter.fillRect(bar, QBrush(faded(theme.muted, 0.55), Qt.BrushStyle.BDiagPattern))
    painter.fillRect(between(bar.left(), allowed), QColor(theme.base))
    painter.fillRect(between(bar.left(), min(used, allowed)), QColor(theme.accent))
    if branch.used > branch.allowed:
        # At least a visible stripe, also when the excess lies beyond the bar's end.
        left = min(allowed, bar.right() - 6)
        painter.fillRect(between(left, max(used, left + 3)), QColor(theme.bad))
    painter.setPen(QPen(faded(theme.muted, 0.9), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(bar)
    if branch.used and rung.contingent > 1:
        _write_share(painter, rung, between(bar.left(), min(used, allowed)))


def _write_share(painter: QPainter, rung: Rung, filled: QRectF) -> None:
    percent = Fraction(rung.chosen.used * 100 // rung.contingent, 100)
    text = format_share(percent)
    if QFontMetricsF(painter.font()).horizontalAdvance(text) + 6 <= filled.width():
        painter.setPen(QColor(colours().on_accent))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(filled.adjusted(0, 0, -3, 0), right, text)
