"""The grid under the mouse and the keyboard."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from desktop.battle.games.midgard.painting import GridMarks, GridPainter
from desktop.widgets.basic import tooltip
from rulesets.battle.encounter.actions import Square
from rulesets.games.midgard.field import SquareGrid
from rulesets.games.midgard.rounds import MidgardEncounter
from rulesets.language import _

#: In pixels. A grid that would be finer scrolls.
_SMALLEST_SQUARE, _LARGEST_SQUARE = 18, 64
_ARROWS = {
    Qt.Key.Key_Left.value: (-1, 0),
    Qt.Key.Key_Right.value: (1, 0),
    Qt.Key.Key_Up.value: (0, -1),
    Qt.Key.Key_Down.value: (0, 1),
}


class BattleGridView(QAbstractScrollArea):
    """Shows the fight on its grid. Its signals carry squares."""

    pressed = Signal(object)
    #: With the button down, onto another square.
    swept = Signal(object)
    #: Where the button went down, and where it came up.
    released = Signal(object, object)
    double_clicked = Signal(object)
    cursor_moved = Signal(object)
    #: A square, and the place on the screen.
    menu_wanted = Signal(object, QPoint)
    #: A `QKeyEvent` that is no arrow.
    typed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Grid"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setAutoFillBackground(False)
        self.marks = GridMarks()
        self.cursor_square: Square = (0, 0)
        self._encounter: MidgardEncounter | None = None
        self._ground = SquareGrid(1, 1)
        self._held: Square | None = None

    def follow(self, encounter: MidgardEncounter, ground: SquareGrid) -> None:
        self._encounter, self._ground = encounter, ground
        who, self.marks = encounter.turn, GridMarks()
        if who is not None:
            self.marks.zones = encounter.controlled(encounter.foes(who))
            self.marks.reachable = encounter.reachable(who) if encounter.phase == "movement" else {}
        self._fit()

    @property
    def _size(self) -> int:
        room = self.maximumViewportSize()
        fitting = min(
            (room.width() - 3) // self._ground.width, (room.height() - 3) // self._ground.height
        )
        return max(_SMALLEST_SQUARE, min(_LARGEST_SQUARE, fitting))

    @property
    def _spare(self) -> QPoint:
        grid = QPoint(self._ground.width, self._ground.height) * self._size
        return QPoint(self.viewport().width() - 1, self.viewport().height() - 1) - grid

    @property
    def _origin(self) -> QPoint:
        centred = QPoint(max(0, self._spare.x() // 2), max(0, self._spare.y() // 2))
        return centred - QPoint(
            self.horizontalScrollBar().value(), self.verticalScrollBar().value()
        )

    def _fit(self) -> None:
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        for bar, spare in zip(bars, (self._spare.x(), self._spare.y()), strict=True):
            bar.setRange(0, max(0, -spare))
            bar.setSingleStep(self._size)
            bar.setPageStep(10 * self._size)
        self.viewport().update()

    def centre_of(self, square: Square) -> QPoint:
        return self._origin + QPoint(*square) * self._size + QPoint(1, 1) * (self._size // 2)

    def square_at(self, point: QPoint) -> Square | None:
        x, y = ((point - self._origin).x() // self._size, (point - self._origin).y() // self._size)
        return (x, y) if 0 <= x < self._ground.width and 0 <= y < self._ground.height else None

    def put_cursor(self, square: Square) -> None:
        self.cursor_square = (
            max(0, min(square[0], self._ground.width - 1)),
            max(0, min(square[1], self._ground.height - 1)),
        )
        centre, view, margin = self.centre_of(self.cursor_square), self.viewport(), 2 * self._size
        for bar, at, room in (
            (self.horizontalScrollBar(), centre.x(), view.width()),
            (self.verticalScrollBar(), centre.y(), view.height()),
        ):
            bar.setValue(bar.value() + min(0, at - margin) + max(0, at + margin - room))
        self.setAccessibleDescription(" ".join(self._describe(self.cursor_square)))
        view.update()

    def _describe(self, square: Square) -> list[str]:
        if (encounter := self._encounter) is None:
            return []
        if (who := encounter.occupants().get(square)) is not None:
            status = encounter.status(who)
            health = ", ".join(f"{bar.title} {bar.left}/{bar.full}" for bar in status.health)
            return [
                encounter.names[who],
                health,
                status.doing,
                *(c for c, _hint in status.conditions),
            ]
        lines = [_("Obstacle")] if square in self._ground.obstacles else []
        if (steps := self.marks.reachable.get(square)) and encounter.turn is not None:
            seconds = encounter.seconds_after(encounter.turn, steps)
            message = _("Squares: {steps}. That leaves an action of {seconds} s.")
            lines.append(message.format(steps=steps, seconds=seconds))
        if square in self.marks.zones:
            lines.append(_("A foe's zone of control: a move ends here."))
        return lines

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        if isinstance(event, QHelpEvent):
            square = self.square_at(event.pos())
            QToolTip.showText(event.globalPos(), tooltip(*self._describe(square)) if square else "")
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._encounter:
            self.marks.cursor = self.cursor_square if self.hasFocus() else None
            with QPainter(self.viewport()) as painter:
                painter.translate(self._origin)
                seen = QRect(-self._origin, self.viewport().size())
                GridPainter(painter, self._encounter, self._ground, self._size, seen).paint(
                    self.marks
                )

    def focusInEvent(self, event: QEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QEvent) -> None:
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        square = self.square_at(event.position().toPoint())
        self._held = square if event.button() == Qt.MouseButton.LeftButton else None
        if self._held:
            self.put_cursor(self._held)
            self.pressed.emit(self._held)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        square = self.square_at(event.position().toPoint())
        if self._held and square and square != self.cursor_square:
            self.put_cursor(square)
            self.swept.emit(square)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held:
            self.released.emit(held, self.cursor_square)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if square := self.square_at(event.position().toPoint()):
            self.double_clicked.emit(square)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        square = self.square_at(event.pos()) if by_mouse else self.cursor_square
        self.menu_wanted.emit(square, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(event.key()):
            self.put_cursor((self.cursor_square[0] + step[0], self.cursor_square[1] + step[1]))
            self.cursor_moved.emit(self.cursor_square)
        else:
            self.typed.emit(event)
