"""How counters, arrows and the sign of a battle are drawn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from desktop.painter.heraldry.emblems import Emblem, paint_emblem
from desktop.painter.ink import darkest, ink_on, mixed, pen, thinned
from desktop.painter.text import Text, letters_of
from rulesets.atlas.model.theme import Theme
from rulesets.campaign.views.view import ForceCard

#: In pixels. A smaller counter bears no writing.
_LEGIBLE = 11
#: In pixels. A smaller token is a reduced copy of one this large, so that its rim shrinks too.
_FULL = 16


class Badge(NamedTuple):
    """What names a counter's owner, also for those who cannot tell colours apart."""

    initials: str
    arms: Emblem


def _outline(duty: str, box: QRectF) -> QPainterPath:
    """A counter's shape: shield for an army, pennant for a column, square for recruits, or disc."""
    path = QPainterPath()
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    middle = box.center()
    if duty in ("army", "attacking"):
        path.moveTo(left, top)
        path.lineTo(right, top)
        path.lineTo(right, middle.y())
        path.quadTo(right, bottom - box.height() * 0.1, middle.x(), bottom + box.height() * 0.12)
        path.quadTo(left, bottom - box.height() * 0.1, left, middle.y())
    elif duty == "marching":
        bend = right - box.width() * 0.22
        corners = (
            (left, top),
            (bend, top),
            (right, middle.y()),
            (bend, bottom),
            (left, bottom),
        )
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    elif duty == "mustering":
        path.addRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3)
    else:
        path.addEllipse(box)
    path.closeSubpath()
    return path


@contextmanager
def reduced(painter: QPainter, box: QRectF) -> Iterator[QRectF]:
    """The box to paint a token in, with the painter scaled to make it as small as `box`."""
    share = min(box.height() / _FULL, 1)
    painter.save()
    painter.scale(share, share)
    yield QRectF(box.topLeft() * (1 / share), box.size() * (1 / share))
    painter.restore()


def _short(models: int | None) -> str:
    if models is None:
        return "?"
    return str(models) if models < 10_000 else f"{models // 1000}k"


def paint_counter(
    painter: QPainter, theme: Theme, card: ForceCard, colour: str, badge: Badge | None, box: QRectF
) -> None:
    """Paints a force's counter. Neutral troops have no `badge`."""
    is_faint = card.seen is not None or card.duty == "mustering"
    with reduced(painter, box) as full:
        paint_blank(painter, theme, card.duty, colour, full, is_faint=is_faint)
        if box.height() >= _LEGIBLE:
            face = _face(theme, colour, is_faint=is_faint)
            _write_on(painter, theme, _short(card.models), ink_on(theme, face), badge, full)


def _face(theme: Theme, colour: str, *, is_faint: bool) -> QColor:
    return mixed(colour, theme.colours.paper, 0.55) if is_faint else QColor(colour)


def paint_blank(
    painter: QPainter, theme: Theme, duty: str, colour: str, box: QRectF, *, is_faint: bool = False
) -> None:
    """Paints a counter without writing."""
    face, outline = _face(theme, colour, is_faint=is_faint), _outline(duty, box)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(thinned(darkest(theme), 0.35))
    painter.drawPath(outline.translated(1, 1.6))
    painter.setBrush(face)
    painter.setPen(pen(theme.colours.paper, 3))
    painter.drawPath(outline)
    painter.setPen(pen(theme.colours.ink, 1.1, 3, 2) if is_faint else pen(theme.colours.ink, 1.1))
    painter.drawPath(outline)


def _write_on(
    painter: QPainter, theme: Theme, count: str, ink: str, badge: Badge | None, box: QRectF
) -> None:
    style, size = letters_of(theme).bold.inked(ink), box.height()
    letters = min(size * 0.62, size * 0.86 / style.width([count]))
    Text([count], style, letters, box.center().x(), box.center().y()).draw(painter, halo=False)
    if badge:
        _paint_badge(painter, theme, badge, box)


def _paint_badge(painter: QPainter, theme: Theme, badge: Badge, box: QRectF) -> None:
    """Paints the arms and a tab with the initials side by side, on the counter's lower edge."""
    style, lines, size = letters_of(theme).bold, [badge.initials], box.height()
    shield, y = size * 0.56, box.bottom() + size * 0.07
    letters = min(max(7, size * 0.36), (size * 1.2 - shield - 1) / style.width(lines))
    width = style.width(lines) * letters + 3
    join = box.center().x() + (shield - width) / 2
    painter.setBrush(QColor(theme.colours.paper))
    painter.setPen(pen(theme.colours.ink, 0.8))
    painter.drawRoundedRect(QRectF(join - 3, y - letters / 2 - 0.5, width + 3, letters + 1), 2, 2)
    Text(lines, style, letters, join + width / 2 - 0.5, y).draw(painter, halo=False)
    paint_emblem(painter, badge.arms, QPointF(join - shield / 2, y), size * 0.68)


def paint_halo(painter: QPainter, theme: Theme, duty: str, box: QRectF) -> None:
    """Paints a halo around a counter that can march. It is open where the badge is."""
    ring = _outline(duty, box.adjusted(-3, -3, 3, 3))
    painter.save()
    if box.height() >= _LEGIBLE:
        above_badge = box.adjusted(-8, -8, 8, -0.16 * box.height())
        painter.setClipRect(above_badge, Qt.ClipOperation.IntersectClip)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for line in (pen(theme.colours.ink, 4), pen(theme.colours.gold, 2.6)):
        painter.setPen(line)
        painter.drawPath(ring)
    painter.restore()


def paint_star(painter: QPainter, theme: Theme, box: QRectF) -> None:
    centre, size = box.center(), box.height()
    rays = [QLineF.fromPolar(size * (0.22 if n % 2 else 0.5), 90 + 36 * n) for n in range(10)]
    painter.setBrush(QColor(theme.colours.gold))
    for line in (pen(theme.colours.paper, 3), pen(theme.colours.ink, 1)):
        painter.setPen(line)
        painter.drawPolygon(QPolygonF([centre + ray.p2() for ray in rays]))


def paint_swords(painter: QPainter, theme: Theme, box: QRectF) -> None:
    painter.setBrush(QColor(theme.colours.accent))
    painter.setPen(pen(theme.colours.paper, 1.6))
    painter.drawEllipse(box)
    painter.save()
    painter.translate(box.center())
    painter.scale(box.width() / 20, box.width() / 20)
    painter.setPen(pen(ink_on(theme, theme.colours.accent), 1.7))
    for side in (-1, 1):
        painter.drawLine(QPointF(5 * side, 5), QPointF(-5 * side, -5))
        painter.drawLine(QPointF(1.2 * side, 4.8), QPointF(4.8 * side, 1.2))
    painter.restore()


def paint_arrow(
    painter: QPainter,
    theme: Theme,
    points: Sequence[QPointF],
    colour: str,
    width: float,
    *,
    past: bool = False,
    bow: float = 0,
) -> None:
    """Paints a march's arrow, which stops short of its last point, where a counter may stand.

    `past`: a march that is over. `bow`: by how many pixels its last stretch swings to the left.
    """
    *before, start, end = points
    if QLineF(start, end).length() < 2:
        return
    if QColor(colour) == QColor(theme.colours.paper):  # as all realms are in black and white
        colour = theme.colours.ink
    left = QLineF(start, end).normalVector().unitVector()
    bend = QLineF(start, end).center() + QPointF(left.dx(), left.dy()) * (2 * bow)
    approach = QLineF(bend if bow else start, end)
    length = approach.length()
    along = (end - approach.p1()) * (1 / length)
    across, head = QPointF(-along.y(), along.x()), min(width * 3.2, length / 2)
    tip = end - along * min(width * 3, length / 4)
    neck = tip - along * head
    shaft = QPainterPath(points[0])
    for point in (*before[1:], start):
        shaft.lineTo(point)
    shaft.quadTo(approach.p1(), neck)
    barbs = QPolygonF([tip, neck + across * head * 0.6, neck - across * head * 0.6])
    body = pen(colour, width * 0.7, width * 1.6, width) if past else pen(colour, width)
    for line, edge in (
        (pen(thinned(theme.colours.paper, 0.85), body.widthF() + 2.5), theme.colours.paper),
        (body, theme.colours.ink),
    ):
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(line)
        painter.drawPath(shaft)
        painter.setBrush(QColor(colour))
        painter.setPen(pen(edge, 3 if edge == theme.colours.paper else 0.8))
        painter.drawPolygon(barbs)
