"""Drawing the grid and its figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPen

from desktop.battle.odds.odds_view import colour_of
from desktop.widgets.theme import colours, faded
from rulesets.battle.encounter.actions import Square
from rulesets.games.midgard.arena import LONG, MOMENT, SHORT, Arena
from rulesets.games.midgard.field import SquareGrid

_CENTRE = Qt.AlignmentFlag.AlignCenter
#: The more time a move leaves, the stronger its square is tinted.
_TINTS = {LONG: 0.42, SHORT: 0.24, MOMENT: 0.09}


@dataclass
class GridMarks:
    """What is shown on top of the fight itself."""

    reachable: Mapping[Square, int] = field(default_factory=dict)
    zones: Iterable[Square] = ()
    targets: Iterable[int] = ()
    cursor: Square | None = None


def initials(name: str) -> str:
    """Two or three letters for a name: `Orc 12` is O12, `Orc archer` Oa, and `Gerwin` Ge."""
    first, *others = name.split() or ["?"]
    if others and others[-1].isdigit():
        return first[0] + others[-1]
    return first[0] + (others[0][0] if others else first[1:2])


class GridPainter:
    def __init__(self, painter: QPainter, arena: Arena, ground: SquareGrid, size: int, seen: QRect):
        self._painter, self._arena, self._ground, self._size = painter, arena, ground, size
        self._columns = range(
            max(0, seen.left() // size), min(ground.width, seen.right() // size + 1)
        )
        self._rows = range(
            max(0, seen.top() // size), min(ground.height, seen.bottom() // size + 1)
        )
        self._theme = colours()

    def _box(self, square: Square, inset: float = 0) -> QRectF:
        size = self._size
        return QRectF(
            square[0] * size + inset, square[1] * size + inset, size - 2 * inset, size - 2 * inset
        )

    def _is_seen(self, square: Square | None) -> bool:
        return square is not None and square[0] in self._columns and square[1] in self._rows

    def _use_font(self, scale: float, *, bold: bool) -> None:
        font = QFont()
        font.setPixelSize(max(8, round(self._size * scale)))
        font.setBold(bold)
        self._painter.setFont(font)

    def paint(self, marks: GridMarks) -> None:
        self._paint_ground(marks)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._use_font(0.4, bold=True)
        arena = self._arena
        shown = [w for w, f in enumerate(arena.figures) if self._is_seen(f.square) and not f.gone]
        for who in sorted(shown, key=arena.stands):
            self._paint_figure(who, is_target=who in marks.targets)
        if marks.cursor:
            self._painter.setBrush(Qt.BrushStyle.NoBrush)
            self._painter.setPen(QPen(QColor(self._theme.text), 2, Qt.PenStyle.DotLine))
            self._painter.drawRect(self._box(marks.cursor, 1))

    def _paint_ground(self, marks: GridMarks) -> None:
        painter, theme, size, turn = self._painter, self._theme, self._size, self._arena.turn
        width, height = self._ground.width * size, self._ground.height * size
        painter.fillRect(0, 0, width, height, QColor(theme.base))
        # Else the hatching would be of hairlines on a screen of high resolution.
        painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)
        hatching = QBrush(faded(theme.bad, 0.45), Qt.BrushStyle.BDiagPattern)
        for square in filter(self._is_seen, marks.zones):
            painter.fillRect(self._box(square), hatching)
        self._use_font(0.38, bold=False)
        painter.setPen(QColor(theme.muted))
        for square in filter(self._is_seen, marks.reachable):
            steps = marks.reachable[square]
            tint = _TINTS[self._arena.seconds_after(turn or 0, steps)]
            painter.fillRect(self._box(square), faded(theme.good, tint))
            painter.drawText(self._box(square), _CENTRE, str(steps))
        painter.setPen(faded(theme.line, 0.7))
        columns, rows = ([*lines, lines.stop] for lines in (self._columns, self._rows))
        painter.drawLines(
            [QLineF(x * size, 0, x * size, height) for x in columns]
            + [QLineF(0, y * size, width, y * size) for y in rows]
        )
        for square in filter(self._is_seen, self._ground.obstacles):
            painter.fillRect(self._box(square).adjusted(0, 0, 1, 1), QColor(theme.muted))

    def _paint_figure(self, who: int, *, is_target: bool) -> None:
        painter, arena, theme = self._painter, self._arena, self._theme
        figure = arena.figures[who]
        square, colour = figure.square or (0, 0), colour_of(figure.side)
        if not arena.stands(who):
            box = self._box(square, self._size / 4)
            painter.setPen(QPen(faded(colour, 0.6), 2))
            painter.drawLine(box.topLeft(), box.bottomRight())
            painter.drawLine(box.topRight(), box.bottomLeft())
            return

        def shape(inset: float) -> None:
            radius = self._size / (2 if figure.side == "attacker" else 7)
            painter.drawRoundedRect(self._box(square, inset).translated(0.5, 0.5), radius, radius)

        if is_target or who == arena.turn:
            painter.setPen(QPen(QColor(theme.bad if is_target else theme.text), 2))
            painter.setBrush(QColor(theme.base))
            shape(-1.5)
        fit = arena.is_fit(who)
        painter.setPen(QPen(QColor(colour), 1.5))
        painter.setBrush(QColor(colour if fit else theme.base))
        shape(2)
        painter.setPen(QColor(theme.on_accent if fit else colour))
        painter.drawText(self._box(square).translated(0.5, 0), _CENTRE, initials(arena.names[who]))
        if (share := figure.LP / arena.sheet(who)["LP"]) < 1:
            bar = self._box(square, 2)
            bar.setTop(bar.bottom() - 2.5)
            painter.fillRect(bar, QColor(theme.base))
            bar.setWidth(bar.width() * share)
            painter.fillRect(bar, QColor(theme.bad))
