"""What both trackers are made of: the order, the turn, the log, the odds and the commands."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Generic

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QSplitter,
    QStackedLayout,
    QWidget,
)

from desktop.battle.encounter import tracker_commands as commands
from desktop.battle.encounter.current_odds import CurrentOdds
from desktop.battle.encounter.join_dialog import JoinDialog
from desktop.battle.encounter.number_fields import ask_numbers
from desktop.battle.encounter.order_view import OrderView
from desktop.battle.encounter.tracker_commands import MasterMenu
from desktop.battle.encounter.turn_pane import TurnPane
from desktop.battle.fight.log_view import LogView
from desktop.battle.fight.stepper import FightStepper
from desktop.battle.tab import BattleTab
from desktop.battle.tracker import Tracker
from desktop.shell.commands import Command
from desktop.widgets import basic, dialogs
from rulesets.battle.battle import Battle
from rulesets.battle.encounter.actions import Action, ChosenAction
from rulesets.battle.encounter.game import E, EncounterGame
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import ROLES, Fight
from rulesets.battle.wording import side_names, with_others
from rulesets.dice.rolls import Dice
from rulesets.dice.seeded import new_seed
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress


class EncounterTracker(Tracker, Generic[E]):
    """The page of a role-playing fight. Each game's `board` stands between order and turn."""

    game: EncounterGame[E]
    #: Marked with `N_`: the heading of the column that the order comes from.
    RANK_TITLE: ClassVar[str]
    HEALTH_BARS: ClassVar[int]
    ORDER_WIDTH: ClassVar[int]
    #: Those that most rounds skip are named only while they last.
    RARE_PHASES: ClassVar[tuple[str, ...]] = ()

    def __init__(self, workspace: BattleTab, stepper: FightStepper, board: QWidget) -> None:
        super().__init__(workspace, stepper)
        #: `None` while there is nothing to fight.
        self.encounter: E | None = None
        self._stale = True
        self.order = OrderView(_(self.RANK_TITLE), self.HEALTH_BARS)
        self.turn, self.log, self.current_odds = TurnPane(), LogView(), CurrentOdds(self.game)
        self.own_dice = {role: QCheckBox() for role in ROLES}
        self._round, self._phases = basic.heading(), basic.narrowable(basic.label(role="muted"))
        self._obstacle = basic.centred(basic.label(role="muted", wrap=True))
        self._master_menu = MasterMenu(self)
        self._lay_out(board)
        self._master_menu.chosen.connect(self._intervene)
        self.turn.ordered.connect(self.give)
        self.order.picked.connect(self.pick)
        self.order.customContextMenuRequested.connect(self._master_at_row)
        for box in self.own_dice.values():
            box.setToolTip(basic.tooltip(_("Its dice are thrown at the table and typed in.")))
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, Enter still plays on
            box.clicked.connect(self._set_own_dice)

    def _lay_out(self, board: QWidget) -> None:
        strip = basic.row(
            self._round,
            self._phases,
            basic.label(_("Play for me:"), "muted"),
            *(basic.tool_button(action, titled=True) for action in self._commands()),
            grow=1,
        )
        dice = basic.row(basic.label(_("Own dice:"), "muted"), *self.own_dice.values(), None)
        left = basic.holding(basic.column(self.order, dice, self.current_odds))
        upper, lower, whole = QSplitter(), QSplitter(Qt.Orientation.Vertical), QSplitter()
        for splitter, parts, sizes in (
            (upper, (left, board), (self.ORDER_WIDTH, 950 - self.ORDER_WIDTH)),
            (lower, (upper, self.log), (430, 140)),
            (whole, (lower, self.turn), (950, 310)),
        ):
            splitter.setChildrenCollapsible(False)
            for part in parts:
                splitter.addWidget(part)
            splitter.setSizes(list(sizes))
        page = basic.column(strip, whole, margin=6, grow=1)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(basic.holding(page))
        self._pages.addWidget(self._obstacle)
        self.setFocusProxy(self.turn.list)

    def _commands(self) -> list[QAction]:
        workspace = self.workspace

        def has_begun() -> bool:
            return workspace.document.value.fight is not None

        def under_way() -> bool:
            fight = workspace.document.value.fight
            return workspace.can_fight and not (fight and fight.outcome)

        self.offer_on_page(commands.GO_TO_TURN, self.focus_turn)
        plays: list[tuple[str, Command, Callable[[], None]]] = [
            (_("Side"), commands.PLAY_SIDE, self._play_side),
            (_("Round"), commands.PLAY_ROUND, partial(self._play_on, commands.PLAY_ROUND, 1)),
            (_("To the End"), commands.PLAY_OUT, partial(self._play_on, commands.PLAY_OUT, None)),
        ]
        actions = []
        for short_title, command, run in plays:
            actions.append(self.offer_on_page(command, run, under_way))
            actions[-1].setIconText(short_title)
        return [
            *actions,
            self.offer_on_page(commands.JOIN, self._join),
            self.offer_on_page(commands.MASTER, self._master_of_chosen),
            self.offer(commands.START_OVER, self._start_over, has_begun),
        ]

    def offer_on_page(
        self, command: Command, run: Callable[[], object], when: Callable[[], bool] | None = None
    ) -> QAction:
        """A command that first brings the tracker to the front."""

        def show_and_run() -> None:
            self.workspace.pages.setCurrentWidget(self)
            if self.encounter:
                run()

        return self.offer(command, show_and_run, when or (lambda: self.workspace.can_fight))

    # Showing

    def show_battle(self, engagement: Engagement | None) -> None:
        self._stale = not self.isVisible()
        if self._stale:
            return
        try:
            if engagement is None or engagement.problems:
                raise Refusal(_("Set up both sides on the page “Sides and Odds” first."))
            self.encounter = self.game.take_up(engagement)
        except Refusal as refusal:
            self.encounter = None
            self._obstacle.setText(str(refusal))
        self._pages.setCurrentIndex(self.encounter is None)
        if self.encounter:
            self.show_encounter(self.encounter)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.show_battle(self.workspace.engagement)
        self.focus_turn()

    def show_encounter(self, encounter: E) -> None:
        engagement, focused = encounter.engagement, QApplication.focusWidget()
        held_focus = focused if focused and self.isAncestorOf(focused) else None
        self._round.setText(_("Round {round}").format(round=format_number(encounter.round)))
        phases = (
            f"▶ {title}" if key == encounter.phase else title
            for key, title in self.game.phases(engagement).items()
            if key == encounter.phase or key not in self.RARE_PHASES
        )
        self._phases.setText("   " + "  ·  ".join(phases))
        for force in engagement.forces:
            title = with_others(engagement, force.role, side_names(engagement)[force.role][:24])
            self.own_dice[force.role].setText(basic.literal(title))
            self.own_dice[force.role].setChecked(force.side.own_dice)
        self.order.follow(encounter)
        self.turn.follow(encounter)
        self.log.show_fight(engagement, engagement.battle.fight)
        self.current_odds.follow(encounter)
        if held_focus and not held_focus.isVisible():
            self.focus_turn()

    def focus_turn(self) -> None:
        self.turn.list.setFocus()

    def pick(self, who: int) -> None:
        self.order.choose(who)
        if reason := self.turn.aim_at(who):
            self.workspace.host.notify(reason)
        self.focus_turn()

    # Playing

    def act(self, step: str, deed: Callable[[E], object], *, waiting: bool = False) -> bool:
        """Does a deed as one undo step, with the dice of those who throw their own."""

        def move(engagement: Engagement, fight: Fight, dice: Dice) -> Fight:
            encounter = self.game.take_up(engagement, fight, dice)
            deed(encounter)
            return encounter.fight()

        typed = self.workspace.document.value.typed_sides
        return self.stepper.play(step, move, typed, modifier=True, waiting=waiting)

    def give(self, order: ChosenAction, step: str) -> None:
        self.act(step, lambda encounter: encounter.perform(order))
        self.focus_turn()

    def _play_side(self) -> None:
        self.act(_(commands.PLAY_SIDE.title), lambda encounter: encounter.play_side(), waiting=True)
        self.focus_turn()

    def _play_on(self, command: Command, rounds: int | None) -> None:
        def move(engagement: Engagement, fight: Fight, dice: Dice, progress: Progress) -> Fight:
            encounter = self.game.take_up(engagement, fight, dice)
            encounter.play_rounds(rounds, progress)
            return encounter.fight()

        self.stepper.play_at_length(_(command.title), move)
        self.focus_turn()

    def edit(self, step: str, change: Callable[[Engagement], Battle], merge: object = None) -> bool:
        """A change at the table that leaves the fight going."""
        engagement = self.workspace.engagement
        return engagement is not None and self.workspace.document.edit(
            step, lambda _battle: change(engagement), merge
        )

    def _set_own_dice(self, *_checked: object) -> None:
        typed = [role for role, box in self.own_dice.items() if box.isChecked()]
        self.stepper.ask_for_dice_of(typed)

    def _start_over(self) -> None:
        anew = partial(Battle.but, fight=None, seed=new_seed())
        self.workspace.document.edit(_(commands.START_OVER.title), anew)

    def _join(self) -> None:
        if self.encounter and dialogs.run(dialog := JoinDialog(self, self.encounter.engagement)):
            role, squads = dialog.role, dialog.squads
            self.edit(_("Join the Fight"), lambda now: self.game.joined(now, role, squads))
            self.focus_turn()

    def _master_at_row(self, at: QPoint) -> None:
        if (who := self.order.chosen) is not None:
            self.master(who, self.order.viewport().mapToGlobal(at))

    def _master_of_chosen(self) -> None:
        if self.encounter:
            chosen = self.order.chosen
            who = (self.encounter.turn or 0) if chosen is None else chosen
            self.master(who, self.order.below(who))

    def master(self, who: int, at: QPoint) -> None:
        """Opens the game master's menu for a figure."""
        if self.encounter:
            self._master_menu.offer_for(self.encounter, who)
            self._master_menu.popup(at)

    def _intervene(self, who: int, action: Action) -> None:
        name = self.encounter.names[who] if self.encounter else ""
        if (numbers := ask_numbers(self, name, action)) is not None:
            order = ChosenAction(action.id, numbers=numbers)
            self.act(f"{name}: {action.title}", lambda encounter: encounter.intervene(who, order))
            self.focus_turn()
