"""What both trackers are made of: the order, the turn, the log, the odds and the commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Generic

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QMenu,
    QSizePolicy,
    QSplitter,
    QStackedLayout,
    QWidget,
)

from desktop.battle import fight_pane
from desktop.battle.games.join_dialog import JoinDialog
from desktop.battle.games.number_fields import ask_numbers
from desktop.battle.games.order_view import OrderView
from desktop.battle.games.outlook import Outlook
from desktop.battle.games.turn_pane import TurnPane
from desktop.battle.log_view import LogView
from desktop.battle.tracker import Tracker
from desktop.shell import dialogs
from desktop.shell.commands import Command
from desktop.shell.widgets import (
    column,
    heading,
    holding,
    label,
    literal,
    row,
    tool_button,
    tooltip,
)
from rulesets.battle.battle import Battle
from rulesets.battle.encounter.actions import Action, Order
from rulesets.battle.encounter.game import E, EncounterGame, with_table_setting
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import ROLES, Fight, Role
from rulesets.dice.rolls import Dice
from rulesets.dice.seeded import new_seed
from rulesets.language import N_, _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress

if TYPE_CHECKING:
    from desktop.battle.workspace import BattleWorkspace

GO_TO_TURN = Command("go_to_turn", N_("Go to the Turn"), "F4", place=10)
PLAY_SIDE = Command(
    "play_side",
    N_("Play This Side"),
    "Shift+F5",
    "play",
    N_("The program decides until it is the other side's turn."),
    place=11,
)
PLAY_ROUND = Command(
    "play_round",
    N_("Play the Round"),
    "F5",
    "skip-next",
    N_("The program decides and rolls for everybody."),
    place=12,
)
PLAY_OUT = Command(
    "play_out",
    N_("Play to the End"),
    "Ctrl+Return",
    "fast-forward",
    N_("The program decides and rolls for everybody."),
    place=13,
)
START_OVER = replace(fight_pane.START_OVER, id="start_anew", hint="", place=14)
JOIN = Command("join", N_("Join…"), "Ctrl+J", "account-plus-outline", place=20)
MASTER = Command(
    "master",
    N_("Game Master…"),
    "Ctrl+G",
    "wizard-hat",
    N_("Rolls, health and conditions of the selected figure, or of the one whose turn it is."),
    place=21,
)


class EncounterTracker(Tracker, Generic[E]):
    """A game's tracker gives its `board`, which stands between the order and the turn."""

    game: EncounterGame[E]
    #: Marked with `N_`: the heading of the column that the order comes from.
    RANK_TITLE: ClassVar[str]
    HEALTH_BARS: ClassVar[int]
    ORDER_WIDTH: ClassVar[int]
    #: Those that most rounds skip are named only while they last.
    RARE_PHASES: ClassVar[tuple[str, ...]] = ()

    def __init__(self, workspace: "BattleWorkspace", board: QWidget) -> None:
        super().__init__(workspace)
        #: `None` while there is nothing to fight.
        self.encounter: E | None = None
        self._stale = True
        self.order = OrderView(_(self.RANK_TITLE), self.HEALTH_BARS)
        self.turn, self.log, self.outlook = TurnPane(), LogView(), Outlook(self.game)
        self.own_dice = {role: QCheckBox() for role in ROLES}
        self._round, self._phases = heading(), label(role="muted")
        self._phases.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._obstacle = label(role="muted", wrap=True)
        self._obstacle.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._lay_out(board)
        self.turn.ordered.connect(self.give)
        self.order.picked.connect(self.pick)
        self.order.customContextMenuRequested.connect(self._master_at_row)
        for role, box in self.own_dice.items():
            box.setToolTip(tooltip(_("Its dice are thrown at the table and typed in.")))
            box.clicked.connect(partial(self._set_own_dice, role))

    def _lay_out(self, board: QWidget) -> None:
        strip = row(
            self._round,
            self._phases,
            label(_("Play for me:"), "muted"),
            *(tool_button(action, titled=True) for action in self._commands()),
        )
        strip.setStretch(1, 1)
        dice = row(label(_("Own dice:"), "muted"), *self.own_dice.values(), None)
        left = holding(column(self.order, dice, self.outlook))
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
        page = column(strip, whole, margin=6)
        page.setStretch(1, 1)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(holding(page))
        self._pages.addWidget(self._obstacle)
        self.setFocusProxy(self.turn.list)

    def _commands(self) -> list[QAction]:
        workspace = self.workspace

        def ready() -> bool:
            return workspace.can_fight

        def under_way() -> bool:
            fight = workspace.document.value.fight
            return ready() and not (fight and fight.outcome)

        self.offer_on_page(GO_TO_TURN, self.focus_turn, ready)
        actions = [
            self.offer_on_page(PLAY_SIDE, self._play_side, under_way),
            self.offer_on_page(PLAY_ROUND, partial(self._play_on, PLAY_ROUND, 1), under_way),
            self.offer_on_page(PLAY_OUT, partial(self._play_on, PLAY_OUT, None), under_way),
            self.offer_on_page(JOIN, self._join, ready),
            self.offer_on_page(MASTER, self._master_of_chosen, ready),
            self.offer(START_OVER, self._start_over, lambda: bool(workspace.document.value.fight)),
        ]
        for action, short in zip(actions, (_("Side"), _("Round"), _("To the End")), strict=False):
            action.setIconText(short)
        return actions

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
            self.own_dice[force.role].setText(literal(force.title[:24]))
            self.own_dice[force.role].setChecked(force.settings["own_dice"])
        self.order.follow(encounter)
        self.turn.follow(encounter)
        self.log.show_fight(engagement, engagement.battle.fight)
        self.outlook.follow(encounter)
        if held_focus and not held_focus.isVisible():
            self.focus_turn()

    def focus_turn(self) -> None:
        self.turn.list.setFocus()

    def pick(self, who: int) -> None:
        self.order.choose(who)
        if reason := self.turn.aim_at(who):
            self.workspace.host.notify(reason)

    # Playing

    def act(self, step: str, deed: Callable[[E], object], *, waiting: bool = False) -> bool:
        """One undo step, with the dice of those who throw their own."""

        def move(engagement: Engagement, fight: Fight, dice: Dice) -> Fight:
            encounter = self.game.take_up(engagement, fight, dice)
            deed(encounter)
            return encounter.fight()

        typed = [role for role, box in self.own_dice.items() if box.isChecked()]
        return self.workspace.play(step, move, typed, modifier=True, waiting=waiting)

    def give(self, order: Order, step: str) -> None:
        self.act(step, lambda encounter: encounter.perform(order))
        self.focus_turn()

    def _play_side(self) -> None:
        self.act(_(PLAY_SIDE.title), lambda encounter: encounter.play_side(), waiting=True)
        self.focus_turn()

    def _play_on(self, command: Command, rounds: int | None) -> None:
        def move(engagement: Engagement, fight: Fight, dice: Dice, progress: Progress) -> Fight:
            encounter = self.game.take_up(engagement, fight, dice)
            encounter.play_rounds(rounds, progress)
            return encounter.fight()

        self.workspace.play_at_length(_(command.title), move)
        self.focus_turn()

    def edit(self, step: str, change: Callable[[Engagement], Battle], merge: object = None) -> bool:
        """A change at the table that leaves the fight going."""
        engagement = self.workspace.engagement
        return engagement is not None and self.workspace.document.edit(
            step, lambda _battle: change(engagement), merge
        )

    def set_switch(self, step: str, key: str, on: bool, role: Role | None = None) -> None:
        self.edit(step, lambda now: with_table_setting(now.battle, key, on or None, role))

    def _set_own_dice(self, role: Role, *_checked: object) -> None:
        self.set_switch(_("Who Throws the Dice"), "own_dice", self.own_dice[role].isChecked(), role)

    def _start_over(self) -> None:
        anew = partial(Battle.but, fight=None, seed=new_seed())
        self.workspace.document.edit(_(START_OVER.title), anew)

    def _join(self) -> None:
        if self.encounter and dialogs.run(dialog := JoinDialog(self, self.encounter.engagement)):
            role, squads = dialog.role, dialog.squads
            self.edit(_("Join the Fight"), lambda now: self.game.joined(now, role, squads))

    def _master_at_row(self, at: QPoint) -> None:
        if (who := self.order.chosen) is not None:
            self.master(who, self.order.viewport().mapToGlobal(at))

    def _master_of_chosen(self) -> None:
        turn = self.encounter.turn if self.encounter else None
        who = self.order.chosen
        self.master((turn or 0) if who is None else who, self.order.mapToGlobal(QPoint(120, 30)))

    def master(self, who: int, at: QPoint) -> None:
        """Opens the game master's menu for a figure."""
        if (encounter := self.encounter) is None:
            return
        menu = QMenu(self)
        menu.setAccessibleName(_("Game Master…"))
        menu.setToolTipsVisible(True)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(literal(encounter.names[who])).setEnabled(False)
        menu.addSeparator()
        for action in (*encounter.interventions(who), encounter.departure(who)):
            title = literal(action.title) + "…" * bool(action.numbers)
            entry = menu.addAction(title)
            # Queued, because a dialog's event loop would delete the menu under its own signal.
            run = partial(self._intervene, who, encounter.names[who], action)
            entry.triggered.connect(partial(self._later, run))
            entry.setEnabled(action.why_not is None)
            entry.setToolTip(tooltip(action.why_not or action.hint))
        menu.popup(at)

    def _later(self, run: Callable[[], object], *_checked: object) -> None:
        QTimer.singleShot(0, self, run)

    def _intervene(self, who: int, name: str, action: Action) -> None:
        if (numbers := ask_numbers(self, name, action)) is not None:
            order = Order(action.id, numbers=numbers)
            self.act(f"{name}: {action.title}", lambda encounter: encounter.intervene(who, order))
