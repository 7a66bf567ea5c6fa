"""Midgard's tracker: the shared one, with the grid in the middle."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from desktop.battle.encounter.encounter_tracker import EncounterTracker
from desktop.battle.encounter.number_fields import number_fields
from desktop.battle.fight.stepper import FightStepper
from desktop.battle.games.midgard.grid_view import BattleGridView
from desktop.battle.tab import BattleTab
from desktop.shell.commands import Command
from desktop.widgets import dialogs
from desktop.widgets.basic import centred, column, holding, label, narrowable, row, tool_button
from rulesets.battle.encounter.actions import Square, number_input
from rulesets.games.midgard.arena import field_of
from rulesets.games.midgard.battle import GAME, with_field, with_obstacle, with_size
from rulesets.games.midgard.field import SquareGrid
from rulesets.games.midgard.rounds import MidgardEncounter
from rulesets.games.midgard.rules import LONGEST_EDGE, rules_of
from rulesets.language import N_, _

GRID = Command("grid", N_("Grid…"), "", "grid", N_("Its size, or no grid at all."), place=25)
DRAW = Command(
    "draw_obstacles",
    N_("Obstacles"),
    "Ctrl+Shift+B",
    "wall",
    N_("While this is on, a click or Enter on the grid sets an obstacle or takes it away."),
    place=26,
)
PLACE = Command(
    "place",
    N_("Put Figure at Cursor"),
    "Ctrl+M",
    hint=N_("The selected figure goes there, which is no move. Dragging it does the same."),
    place=27,
)


class MidgardTracker(EncounterTracker[MidgardEncounter]):
    game = GAME
    RANK_TITLE = N_("Agi")
    HEALTH_BARS = 2
    ORDER_WIDTH = 420

    def __init__(self, workspace: BattleTab, stepper: FightStepper) -> None:
        grid, legend, tools = BattleGridView(), label(role="muted", wrap=True), row()
        no_grid = label(_("Without a grid, everybody can reach everybody."), "muted", wrap=True)
        super().__init__(workspace, stepper, holding(column(grid, centred(no_grid), tools)))
        self.grid, self._legend, self._no_grid = grid, legend, no_grid
        no_grid.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        legend.setFixedHeight(2 * legend.fontMetrics().lineSpacing())
        self._drawing = self.offer_on_page(DRAW, self._switch_drawing)
        self._drawing.setCheckable(True)
        self.offer_on_page(PLACE, self._place_chosen)
        # It must also work while the grid is too small for the tracker to open.
        sizing = self.offer(GRID, self._ask_for_grid, lambda: workspace.can_fight)
        tools.addWidget(narrowable(legend), 1)
        tools.addWidget(tool_button(self._drawing, titled=True))
        tools.addWidget(tool_button(sizing, titled=True))
        #: Whether the stroke under way sets obstacles, and what makes it one undo step.
        self._stroke = True, object()
        grid.pressed.connect(self._pressed)
        grid.swept.connect(self._draw)
        grid.released.connect(self._released)
        grid.double_clicked.connect(self._double_clicked)
        grid.cursor_moved.connect(self._point_at)
        grid.menu_wanted.connect(self._master_at)
        grid.typed.connect(self._typed)
        self.turn.order_changed.connect(self._mark_targets)

    def show_encounter(self, encounter: MidgardEncounter) -> None:
        self.grid.setVisible(encounter.field is not None)
        self._no_grid.setVisible(encounter.field is None)
        self.grid.follow(encounter, encounter.field or SquareGrid(1, 1))
        self.turn.picks_square = bool(self.grid.marks.reachable)
        super().show_encounter(encounter)
        own = None if encounter.turn is None else encounter.figures[encounter.turn].square
        if not self._drawing.isChecked():
            self.turn.square = self.turn.square or own
            self.grid.put_cursor(self.turn.square or self.grid.cursor_square)

    def _show_legend(self) -> None:
        if self._drawing.isChecked():
            legend = _("Click or drag to set and clear obstacles.")
        elif self.grid.marks.reachable:
            legend = _("Click a square. A move ends on a hatched one.")
        elif self.turn.targets.chosen:
            legend = _("Click a target, or drag a figure elsewhere.")
        else:
            legend = _("Drag a figure to put it elsewhere.")
        self._legend.setText(legend if self.encounter and self.encounter.field else "")

    def focus_turn(self) -> None:
        if self.grid.marks.reachable:
            self.grid.setFocus()
        else:
            super().focus_turn()

    def _mark_targets(self) -> None:
        order = self.turn.order
        self.grid.marks.targets = order.targets if order else ()
        self.grid.viewport().update()
        self._show_legend()

    def _occupant(self, square: Square | None) -> int | None:
        return self.encounter.occupants().get(square) if self.encounter and square else None

    def _point_at(self, square: Square) -> None:
        if self._drawing.isChecked():
            return
        self.turn.square = square
        if not self.turn.choose("move") and (who := self._occupant(square)) is not None:
            self.turn.aim_at(who)

    def _typed(self, event: QKeyEvent) -> None:
        if self._drawing.isChecked() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pressed(self.grid.cursor_square)
        else:
            self.turn.keyPressEvent(event)

    def _switch_drawing(self) -> None:
        self._show_legend()
        if self._drawing.isChecked():
            self.grid.setFocus()
        else:
            self.focus_turn()

    def _pressed(self, square: Square) -> None:
        if self.encounter and self.encounter.field:
            self._stroke = square not in self.encounter.field.obstacles, object()
            self._draw(square)

    def _draw(self, square: Square) -> None:
        encounter, (present, stroke) = self.encounter, self._stroke
        if encounter and self._drawing.isChecked() and self._occupant(square) is None:
            change = partial(with_obstacle, encounter, square, present=present)
            self.edit(_("Obstacles"), lambda _now: change(), stroke)

    def _released(self, start: Square, end: Square) -> None:
        who = self._occupant(start)
        if self._drawing.isChecked() or self.encounter is None:
            return
        moves = bool(self.grid.marks.reachable) and who in (None, self.encounter.turn)
        if moves:
            self._point_at(end)
            self.turn.give_order()
        elif who is not None and start == end:
            self.pick(who)
        elif who is not None:
            self._place(who, end)

    def _double_clicked(self, square: Square) -> None:
        order = self.turn.order
        if self._drawing.isChecked():
            self._pressed(square)
        elif order and self._occupant(square) in order.targets:
            self.turn.give_order()

    def _master_at(self, square: Square | None, at: QPoint) -> None:
        if (who := self._occupant(square)) is not None:
            self.master(who, at)

    def _place(self, who: int, square: Square) -> None:
        self.act(_("Place a Figure"), lambda encounter: encounter.place(who, square))

    def _place_chosen(self) -> None:
        if (who := self.order.chosen) is None:
            self.workspace.host.notify(_("Select a figure in the order first."))
        else:
            self._place(who, self.grid.cursor_square)

    def _ask_for_grid(self) -> None:
        if (engagement := self.workspace.engagement) is None:
            return
        now = field_of(engagement) or SquareGrid(*rules_of(engagement.ruleset).house.grid)
        size, used = number_fields(), QCheckBox(_("Fight on a grid"))
        size.ask(
            [
                number_input("width", _("Columns"), 1, LONGEST_EDGE, now.width),
                number_input("height", _("Rows"), 1, LONGEST_EDGE, now.height),
            ]
        )
        used.setChecked(field_of(engagement) is not None)
        size.setEnabled(used.isChecked())
        used.toggled.connect(size.setEnabled)
        if dialogs.run_form(self, _("Grid"), _("Apply"), used, size):
            sized = partial(with_size, width=size.values["width"], height=size.values["height"])
            self.edit(_("Grid"), sized if used.isChecked() else partial(with_field, field=None))


TRACKER = MidgardTracker
