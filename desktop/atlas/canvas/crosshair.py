"""The pointer for those who work without a mouse."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from desktop.painter.ink import INK, PAPER, RED, pen, thinned
from desktop.painter.scene import within
from rulesets.language import _

ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
#: In pixels. A step is twice the pointer's reach, so that it cannot skip a border.
STEP, FINE_STEP = 16, 2
_ARM = 15


def instructions() -> str:
    return _("Arrow keys move the crosshair, finely with Shift. Space clicks; hold it to drag.")


def kept_within(view: QRectF, at: QPointF) -> QPointF:
    inner = view.adjusted(_ARM, _ARM, -_ARM, -_ARM)
    return QPointF(
        within(inner.left(), at.x(), inner.right()), within(inner.top(), at.y(), inner.bottom())
    )


def paint_crosshair(painter: QPainter, view: QRectF, at: QPointF) -> None:
    _paint_instructions(painter, view, at)
    for ink in (pen(PAPER, 5.5), pen(RED, 2.2)):
        painter.setPen(ink)
        for arm in ARROWS.values():
            painter.drawLine(at + arm * 6, at + arm * _ARM)


def _paint_instructions(painter: QPainter, view: QRectF, avoided: QPointF) -> None:
    flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
    box = painter.boundingRect(view.adjusted(16, 10, -16, 0), flags, instructions())
    if avoided.y() < box.bottom() + 3 * _ARM:
        box.moveBottom(view.bottom() - 10)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(thinned(INK, 0.85))
    painter.drawRoundedRect(box.adjusted(-8, -4, 8, 4), 5, 5)
    painter.setPen(QColor(PAPER))
    painter.drawText(box.adjusted(-1, 0, 1, 0), flags, instructions())
