"""The field with the selection on it: its scene, its marks, and what the mouse does there."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from desktop.battle.games.feudal import words
from desktop.battle.games.feudal.field_view import FieldView, Spot
from desktop.battle.games.feudal.highlights import (
    Trail,
    aim_marks,
    frame_marks,
    ground_marks,
    target_marks,
)
from desktop.battle.games.feudal.pointing import Pointing
from desktop.battle.games.feudal.selection import Selection
from desktop.painter.field.marks import Mark, Note
from desktop.painter.field.staging import box_of, scene_of
from desktop.widgets.basic import centred, column, heading, row, show_or_hide
from rulesets.games.feudal.field.actions import Deploy, Move
from rulesets.games.feudal.field.state import GROUND


class Board(FieldView):
    def __init__(self, selection: Selection, trail: Trail) -> None:
        super().__init__()
        self._selection, self._trail = selection, trail
        #: The marks that stay while the mouse moves.
        self._below: list[Mark] = []
        self._above: list[Mark] = []
        self.banner = centred(heading("", 1.7, wrap=True))
        self.banner.setProperty("role", "toast")
        self.banner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.banner.setMaximumWidth(620)
        self.banner.hide()
        self.setLayout(column(row(self.banner), None, margin=20))
        self.describe = self._describe
        Pointing(self, selection)
        selection.changed.connect(self._show)
        selection.aimed.connect(self._show_aim)

    def announce(self, text: str) -> None:
        show_or_hide(self.banner, text)

    def _show(self) -> None:
        field, block = self._selection.field, self._selection.block
        self.show_scene(scene_of(field) if field and field.has_positions else None)
        if field and block:
            self.reveal(box_of(field.body(block)))
        self.show_trail()

    def show_trail(self) -> None:
        selection, field = self._selection, self._selection.field
        self._below = [*ground_marks(selection), *self._trail.arrows, *frame_marks(selection)]
        self._above = [*target_marks(selection), *(self._trail.notes(field) if field else ())]
        self._show_aim()

    def _show_aim(self) -> None:
        aim, block = self._selection.aim, self._selection.block
        is_carried = aim and aim.is_possible and isinstance(aim.action, Deploy | Move)
        carried = (block.id, aim.to) if is_carried and block and aim and aim.to else None
        aimed = aim_marks(self._selection)
        # The note of the target that is aimed at takes the place of its shorter one.
        places = {mark.at for mark in aimed if isinstance(mark, Note)}
        field = self._selection.field
        if field and aim and isinstance(aim.action, Move) and aim.action.target is not None:
            places.add(field.squads[aim.action.target].place)
        kept = (m for m in self._above if not (isinstance(m, Note) and m.at in places))
        self.show_marks(self._below, [*kept, *aimed], carried)

    def _describe(self, spot: Spot) -> Sequence[str]:
        if (field := self._selection.field) is None:
            return ()
        if spot.squad is None:
            for at, goal in enumerate(self.scene.goals if self.scene else ()):
                if goal.box.rounds(spot.point):
                    return words.describe_objective(field, at)
            if (at := field.piece_at(*spot.point)) == GROUND:
                return ()
            return str(field.terrain_in(at).name), str(field.terrain_in(at).text)
        block = field.squads[spot.squad]
        return [
            line
            for each in (block, *field.within(block))
            for line in (
                f"{each.title} {words.describe_count(each)}",
                words.describe_values(field, each),
                words.describe_standing(field, each),
            )
        ]
