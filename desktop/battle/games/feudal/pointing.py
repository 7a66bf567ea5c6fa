"""What the mouse and the keys do on the field."""

from dataclasses import replace
from math import dist

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from desktop.battle.games.feudal.aiming import aim_at_drag, aim_at_point, aim_at_target, target_at
from desktop.battle.games.feudal.field_view import FieldView, Spot
from desktop.battle.games.feudal.selection import Aim, Selection
from rulesets.games.feudal.field.actions import AddPiece, Move, RemovePiece
from rulesets.games.feudal.field.geometry import Piece, Point
from rulesets.games.feudal.field.state import GROUND, Block
from rulesets.language import _

_KEY = Qt.Key
_ARROWS: dict[int, Point] = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, -1),
    _KEY.Key_Down: (0, 1),
}
#: In units: a step with Shift, and how near to a handle or to a move's end a click must be.
_LONG_STEP, _NEAR = 3, 1.5
_SMALLEST_PIECE = 3


def handle_of(piece: Piece) -> Point:
    """Where a piece of terrain is dragged to resize it."""
    return piece.x + piece.width / 2, piece.y + piece.depth / 2


class Pointing(QObject):
    def __init__(self, view: FieldView, selection: Selection) -> None:
        super().__init__(view)
        self._selection = selection
        #: From the pointer to the middle of what is dragged. `None` if nothing is.
        self._grip: Point | None = None
        self._is_resizing = False
        #: The squad at the last press, if it was chosen before.
        self._was_chosen: Block | None = None
        #: Where the arrow keys have taken the squad.
        self._cursor: Point | None = None
        view.pressed.connect(self._press)
        view.dragged.connect(self._drag)
        view.dropped.connect(self._drop)
        view.clicked.connect(self._click)
        view.hovered.connect(self._hover)
        view.take_key = self._take_key
        selection.changed.connect(self._let_go)

    def _let_go(self) -> None:
        self._grip = self._cursor = None

    @property
    def _piece(self) -> Piece | None:
        field, at = self._selection.field, self._selection.piece
        return field.pieces[at] if field and at is not None else None

    @property
    def _is_kept_from_moving(self) -> bool:
        """Whether the squad could be dragged, but not with the order that is chosen."""
        moves = [each for each in self._selection.offers if each.needs_point and not each.reason]
        return bool(moves) and self._selection.offer not in moves

    def _press(self, spot: Spot) -> None:
        selection, field = self._selection, self._selection.field
        self._grip = self._was_chosen = None
        if field is None or target_at(selection, spot, of_any_offer=False):
            return
        piece = self._piece
        self._is_resizing = piece is not None and dist(handle_of(piece), spot.point) <= _NEAR
        if self._is_resizing:
            self._grip = 0, 0
        elif spot.squad is not None:
            chosen = selection.block
            self._was_chosen = chosen if chosen and field.body(chosen).id == spot.squad else None
            if chosen is None or chosen.id != spot.squad or self._is_kept_from_moving:
                selection.choose(spot.squad)
            self._hold(field.squads[spot.squad].place, spot)
        elif field.phase == "deployment" and (at := field.piece_at(*spot.point)) != GROUND:
            selection.choose_piece(at)
            self._hold((field.pieces[at].x, field.pieces[at].y), spot)

    def _hold(self, middle: Point, spot: Spot) -> None:
        self._grip = middle[0] - spot.point[0], middle[1] - spot.point[1]

    def _drag(self, spot: Spot) -> None:
        selection = self._selection
        if self._grip is None or selection.field is None:
            return
        x, y = spot.point[0] + self._grip[0], spot.point[1] + self._grip[1]
        if piece := self._piece:
            across, down = 2 * (x - piece.x), 2 * (y - piece.y)
            changed = _sized(piece, across, down) if self._is_resizing else replace(piece, x=x, y=y)
            selection.take_aim(Aim(AddPiece(changed), None, ""))
        else:
            selection.take_aim(aim_at_drag(selection, spot, (x, y)))

    def _drop(self, spot: Spot) -> None:
        selection, aim = self._selection, self._selection.aim
        if aim and isinstance(aim.action, AddPiece):
            self._replace_piece(aim.action.piece)
        elif aim and self._grip is not None:
            selection.give()
        self._grip = None
        selection.take_aim(None)

    def _hover(self, spot: Spot | None) -> None:
        if self._cursor is None:
            self._selection.take_aim(self._meant(spot) if spot else None)

    def _meant(self, spot: Spot) -> Aim | None:
        """What a click there orders: an action against a target, or a move within reach."""
        selection, field, block = self._selection, self._selection.field, self._selection.block
        if field and (target := target_at(selection, spot, of_any_offer=False)):
            return aim_at_target(field, target)
        if field is None or block is None or spot.squad is not None:
            return None
        first, last = field.plan.zones[block.role]
        is_free = first <= spot.point[1] <= last and field.piece_at(*spot.point) == GROUND
        if field.phase == "deployment" and not is_free:
            return None
        if not (selection.offer and isinstance(selection.offer.action, Move)):
            return aim_at_point(selection, spot.point)
        # The squad's nearest edge goes to the place, as its rings show.
        x, y = spot.point
        across = min(max(x - block.x, -block.width / 2), block.width / 2)
        down = min(max(y - block.y, -block.depth / 2), block.depth / 2)
        aim = aim_at_point(selection, wanted := (x - across, y - down))
        return aim if aim and aim.is_possible and aim.to and dist(aim.to, wanted) <= _NEAR else None

    def _click(self, spot: Spot) -> None:
        selection = self._selection
        if self._grip is None and (aim := self._meant(spot)):
            selection.take_aim(aim)
            selection.give()
        elif (field := selection.field) and (chosen := self._was_chosen):
            # Each further click on a squad chooses the next hero or passenger in it.
            group = [field.body(chosen), *field.within(field.body(chosen))]
            ids = [each.id for each in group]
            if len(ids) > 1 and chosen.id in ids:
                selection.choose(ids[(ids.index(chosen.id) + 1) % len(ids)])
        self._grip = None

    def _take_key(self, event: QKeyEvent) -> bool:
        selection, key = self._selection, event.key()
        if key in _ARROWS:
            self._steer(_ARROWS[key], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key in (_KEY.Key_Return, _KEY.Key_Enter):
            selection.give()
        elif key == _KEY.Key_Space:
            selection.choose_next()
        elif key == _KEY.Key_Escape:
            self._let_go()
            selection.take_aim(None)
        elif key in (_KEY.Key_Delete, _KEY.Key_Backspace) and selection.piece is not None:
            remove_piece(selection)
        else:
            return False
        return True

    def _steer(self, way: Point, shifted: bool) -> None:
        selection, (across, down) = self._selection, way
        if piece := self._piece:
            moved = replace(piece, x=piece.x + across, y=piece.y + down)
            sized = _sized(piece, piece.width + across, piece.depth - down)
            self._replace_piece(sized if shifted else moved)
        elif selection.block and selection.offer and selection.offer.needs_point:
            (x, y), step = self._cursor or selection.block.place, _LONG_STEP if shifted else 1
            wanted = x + across * step, y + down * step
            aim = aim_at_point(selection, wanted)
            # It may pass over what is in the way, but does not stray far beyond its reach.
            reached = aim.to if aim and aim.to else wanted
            is_stray = dist(reached, wanted) > selection.block.depth + 2 * _LONG_STEP
            self._cursor = reached if is_stray else wanted
            selection.take_aim(aim)
        elif possible := [each for each in selection.targets if not each.reason]:
            at = possible.index(selection.target) if selection.target in possible else 0
            selection.take_aim(None)
            selection.choose_target(possible[round(at + across + down) % len(possible)])

    def _replace_piece(self, piece: Piece) -> None:
        if (at := self._selection.piece) is not None:
            self._selection.ordered.emit(
                _("Change the terrain"), (RemovePiece(at), AddPiece(piece))
            )


def remove_piece(selection: Selection) -> None:
    if (at := selection.piece) is not None:
        selection.choose(None)
        selection.ordered.emit(_("Change the terrain"), (RemovePiece(at),))


def _sized(piece: Piece, width: float, depth: float) -> Piece:
    return replace(piece, width=max(width, _SMALLEST_PIECE), depth=max(depth, _SMALLEST_PIECE))
