"""The page of a field battle: puts the field and the panes together, and keeps them in step."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget

from desktop.battle.fight import fight_pane
from desktop.battle.fight.dice_pane import DicePane
from desktop.battle.fight.log_view import LogView
from desktop.battle.fight.stepper import FightStepper
from desktop.battle.games.feudal.board import Board
from desktop.battle.games.feudal.driver import Driver
from desktop.battle.games.feudal.order_pane import OrderPane
from desktop.battle.games.feudal.page_commands import PageCommands
from desktop.battle.games.feudal.result_pane import ResultPane
from desktop.battle.games.feudal.score_pane import ScorePane
from desktop.battle.games.feudal.selection import Selection
from desktop.battle.games.feudal.setup_pane import SetupPane
from desktop.battle.games.feudal.squad_list import SquadList
from desktop.battle.games.feudal.turn_heading import TurnHeading
from desktop.battle.tab import BattleTab
from desktop.battle.tracker import Tracker
from desktop.widgets.basic import column, holding, scrolling
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import enemy_of
from rulesets.battle.wording import describe_state, side_names
from rulesets.games.feudal.field.actions import Action, AddPiece, Deploy, Restate
from rulesets.games.feudal.kinds import is_field
from rulesets.language import N_, _


class FieldPage(Tracker):
    title = N_("Field")
    replaces_fight_pane = False
    own_settings = ("real_table",)

    @classmethod
    def serves(cls, engagement: Engagement) -> bool:
        return is_field(engagement)

    def __init__(self, workspace: BattleTab, stepper: FightStepper) -> None:
        super().__init__(workspace, stepper)
        self.selection, self.dice = Selection(self), DicePane(stepper)
        self.driver = Driver(workspace, stepper, self.selection, self.dice)
        self.board = Board(self.selection, self.driver.trail)
        self.heading = TurnHeading(workspace, self.driver, self.dice)
        self.score, self.orders = ScorePane(workspace), OrderPane(self.selection)
        self.commands = PageCommands(self, self.driver, self.selection, self.dice, self.orders)
        self.result = ResultPane(self.commands.play_again)
        self.log, self.squads = LogView(), SquadList(self.selection)
        self.setup = SetupPane(workspace, self.selection)
        self.dice_mode = fight_pane.dice_choice(stepper)
        self._shown: Engagement | None = None
        self._lay_out()
        self.selection.ordered.connect(self._order)
        self.selection.refused.connect(workspace.document.refused)
        self.driver.changed.connect(self._show_turn)
        self.dice.asking_changed.connect(self._show_turn)
        self.orders.place_wanted.connect(self._ask_for_place)
        self.orders.next_wanted.connect(self.commands.choose_next)
        self.orders.restated.connect(self._restate)
        self.squads.activated.connect(self.orders.take_focus)
        self.setup.piece_chosen.connect(self.board.setFocus)

    @property
    def can_zoom(self) -> bool:
        return self.board.isVisible()

    def zoom(self, factor: float) -> None:
        self.board.zoom(factor)

    def _lay_out(self) -> None:
        self._panes, self.lists = QStackedWidget(), QTabWidget()
        for pane in (self.orders, self.dice, self.result):
            self._panes.addWidget(pane)
        self.lists.setDocumentMode(True)
        self.lists.setAccessibleName(_("Scenario, log and squads"))
        self.lists.addTab(scrolling(self.setup), _("Scenario"))
        self.lists.addTab(self.log, _("Log"))
        self.dice_mode.setSizeAdjustPolicy(self.dice_mode.SizeAdjustPolicy.AdjustToContents)
        self.lists.setCornerWidget(self.dice_mode)
        self.log.is_brief = True
        self._beside = column(self.score, self._panes, spacing=4, grow=1)
        self._table = column(self.board, spacing=4, grow=0)
        left = holding(column(self.heading, self._table, spacing=0, grow=1))
        right = holding(column(self.commands.buttons, self._beside, spacing=4, grow=1))
        halves = QSplitter()
        halves.setChildrenCollapsible(False)
        halves.addWidget(left)
        halves.addWidget(right)
        halves.setStretchFactor(0, 1)
        halves.setSizes([830, 440])
        self.setLayout(column(halves, margin=5))
        self._has_field: bool | None = None

    def _arrange(self, *, has_field: bool) -> None:
        """At a real table the squads and the log take the field's room."""
        if has_field == self._has_field:
            return
        self._has_field = has_field
        focused = self.setup.focusWidget()
        had_focus = focused is not None and focused.hasFocus()
        self.board.setVisible(has_field)
        self.log.is_brief = has_field
        if has_field:
            self.lists.addTab(self.squads, _("Squads"))
            self._beside.addWidget(self.lists, 2)
            self._beside.setStretch(1, 3)
        else:
            self.lists.removeTab(self.lists.indexOf(self.squads))
            self._table.addWidget(self.squads, 2)
            self._table.addWidget(self.lists, 1)
            self.squads.show()
        first, orders = self.board if has_field else self.squads, self.orders
        self.setFocusProxy(first)
        stated = (box for r in (orders.own_row, orders.target_row) for box in (r.pace, r.terrain))
        fields = orders.orders, orders.targets, orders.terrain, *stated, orders.go
        buttons = orders.next_squad, self.commands.end, self.commands.pause
        for before, after in pairwise((first, *fields, *buttons)):
            self.setTabOrder(before, after)
        if focused and had_focus:  # moving the tabs took it from the box that was just ticked
            self.lists.show()
            focused.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_battle(self.workspace.engagement)
        self.update_actions()
        self.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.driver.pause()

    def show_battle(self, engagement: Engagement | None) -> None:
        old, driver = self._shown, self.driver
        if not self.isVisible():
            return
        self._shown = engagement
        is_same = old and engagement and _is_alike(old, engagement)
        if not (driver.is_playing or is_same):
            self.dice.cancel()
            driver.interrupt()
        computers, was = driver.computer_sides, self.selection.field
        field = whole = driver.field_for(None)
        for role in self.workspace.document.value.computer_sides:
            field = field and field.known_to(enemy_of(role))
        self.orders.known = known = self.workspace.known
        self.selection.field = field
        is_players = field is not None and field.active not in computers
        self.selection.follow(field, may_command=is_players and driver.is_open)
        if field:  # first, since it decides which columns the log has
            self._arrange(has_field=field.has_positions)
        self.log.show_fight(known, known.battle.fight if known else None)
        with QSignalBlocker(self.dice_mode):
            self.dice_mode.show_value(self.workspace.document.value.typed_sides)
        if field and whole and engagement:
            # The final score is the one that decided, so it counts secret gear too.
            self.score.show_field(whole if whole.outcome else field, side_names(engagement))
            is_setting_up = field.phase == "deployment"
            if was is None or is_setting_up != (was.phase == "deployment"):
                self.lists.setCurrentIndex(0 if is_setting_up else 1)
        self._show_turn()

    def _show_turn(self) -> None:
        field, engagement = self.selection.field, self.workspace.engagement
        is_over = bool(field and field.outcome)
        was_asking = self._panes.currentWidget() is self.dice
        pane = self.dice if self.dice.is_asking else self.result if is_over else self.orders
        self._panes.setCurrentWidget(pane)
        self.board.setEnabled(not self.dice.is_asking)
        if was_asking and not self.dice.is_asking:
            self.setFocus()
        self.update_actions()
        self.board.show_trail()
        self.commands.show_turn()
        if field is None or engagement is None or not is_field(engagement):
            self.heading.show_hindrance()
            return
        self.heading.show_turn(engagement, field)
        self.score.show_turn(None if is_over else field.active)
        fight = engagement.battle.fight
        verdict = describe_state(engagement, fight) if is_over and fight else ""
        self.board.announce(verdict)
        if verdict and (whole := self.driver.field_for(None)):
            self.result.show_result(whole, verdict, side_names(engagement))

    def _order(self, step: str, actions: Sequence[Action]) -> None:
        before = self.selection.field
        if self.dice.is_asking:
            return
        self.driver.give(step, actions)
        field = self.selection.field
        if isinstance(actions[-1], AddPiece) and field and field is not before:
            self.selection.choose_piece(len(field.pieces) - 1)
        elif isinstance(actions[-1], Deploy) and field and not field.has_positions:
            self.selection.choose_next()

    def _restate(self, action: Restate) -> None:
        with self.selection.kept():
            self.driver.give(_("Change pace or terrain"), [action])
        self.driver.pause()  # the phase stays open, so that a slip can be put right

    def _ask_for_place(self) -> None:
        self.board.setFocus()
        self.workspace.host.notify(_("Click a place, or use the arrow keys and Return."))


def _is_alike(old: Engagement, new: Engagement) -> bool:
    """Whether the battle stands as it stood, under the same commanders."""
    return old.battle.fight is new.battle.fight and new.has_odds_of(old)


TRACKER = FieldPage
