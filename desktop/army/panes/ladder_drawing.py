"""The ladder's bars, and the ribbons by which filling one rank opens the next."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from desktop.widgets.theme import colours, faded
from rulesets.army.checking.ladder import Rung
from rulesets.language import format_number, format_share

BAR_HEIGHT = 16


class _Ribbon(NamedTuple):
    """One step. Its ends are shares of the lower and of the upper bar, each with a label."""

    foot: float
    head: float
    foot_label: str
    head_label: str
    reached: bool


def ribbons_of(rung: Rung) -> list[_Ribbon]:
    """The rank's steps to draw, without those that allow no more than the one before."""
    if rung.below is None:
        return []
    before = (0, *(step.allowed for step in rung.thresholds))
    return [
        _Ribbon(
            step.needed_below / rung.below.contingent,
            step.allowed / rung.contingent,
            format_number(step.needed_below),
            format_number(step.allowed),
            at < rung.reached,
        )
        for at, step in enumerate(rung.thresholds)
        if step.allowed > before[at]
    ]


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
        if rung.below:
            gap = QRectF(bars[rung.id].bottomLeft(), bars[rung.below.id].topRight())
            if is_exposed(gap):
                _draw_ribbons(painter, ribbons_of(rung), gap)
    for rung in rungs:
        if is_exposed(bars[rung.id]):
            _draw_bar(painter, rung, bars[rung.id])


def _x(bar: QRectF, share: float) -> float:
    return bar.left() + bar.width() * min(1, share)


def _curve(path: QPainterPath, end: QPointF) -> None:
    start = path.currentPosition()
    middle = (start.y() + end.y()) / 2
    path.cubicTo(QPointF(start.x(), middle), QPointF(end.x(), middle), end)


def _draw_ribbons(painter: QPainter, ribbons: Sequence[_Ribbon], gap: QRectF) -> None:
    theme, height = colours(), QFontMetricsF(painter.font()).height()
    # They run straight where the labels stand.
    top, bottom = gap.top() + height, gap.bottom() - height
    left_foot = left_head = gap.left()
    for number, ribbon in enumerate(ribbons):
        foot, head = _x(gap, ribbon.foot), _x(gap, ribbon.head)
        edge = QPainterPath(QPointF(foot, gap.bottom()))
        edge.lineTo(foot, bottom)
        _curve(edge, QPointF(head, top))
        edge.lineTo(head, gap.top())
        if ribbon.reached:
            band = QPainterPath(edge)
            band.lineTo(left_head, gap.top())
            band.lineTo(left_head, top)
            _curve(band, QPointF(left_foot, bottom))
            band.lineTo(left_foot, gap.bottom())
            painter.fillPath(band, faded(theme.accent, 0.13 + 0.08 * number))
            painter.strokePath(edge, QPen(faded(theme.accent, 0.8), 1))
        else:
            painter.strokePath(edge, QPen(faded(theme.muted, 0.8), 1, Qt.PenStyle.DotLine))
        painter.setPen(QColor(theme.text if ribbon.reached else theme.muted))
        for x, y, text in (
            (foot, gap.bottom() - height, ribbon.foot_label),
            (head, gap.top(), ribbon.head_label),
        ):
            painter.drawText(QRectF(x - 83, y, 80, height), Qt.AlignmentFlag.AlignRight, text)
        left_foot, left_head = foot, head


def _draw_bar(painter: QPainter, rung: Rung, bar: QRectF) -> None:
    """Draws a rank's bar: solid where used, empty where open, hatched where locked."""
    theme, branch = colours(), rung.chosen
    allowed, used = (_x(bar, models / rung.contingent) for models in (branch.allowed, branch.used))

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
        _write_share(painter, rung, between(bar.left(), used))


def _write_share(painter: QPainter, rung: Rung, filled: QRectF) -> None:
    text = format_share(Fraction(rung.chosen.used * 100 // rung.contingent, 100))
    if QFontMetricsF(painter.font()).horizontalAdvance(text) + 4 <= filled.width():
        painter.setPen(QColor(colours().on_accent))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(filled.adjusted(0, 0, -2, 0), right, text)
