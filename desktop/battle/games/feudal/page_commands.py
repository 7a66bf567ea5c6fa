"""The commands of a field battle's page, and the buttons for the main ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from desktop.battle.fight import fight_pane
from desktop.battle.fight.dice_pane import DicePane
from desktop.battle.games.feudal import words
from desktop.battle.games.feudal.driver import Driver
from desktop.battle.games.feudal.order_pane import OrderPane
from desktop.battle.games.feudal.selection import Selection
from desktop.battle.tracker import Tracker
from desktop.shell.commands import Command
from desktop.widgets.basic import row
from rulesets.dice.seeded import new_seed
from rulesets.games.feudal.field.actions import EndPhase
from rulesets.language import N_, _

END_PHASE = Command(
    "end_phase",
    N_("End the Phase"),
    "F7",
    hint=N_("Squads without an order stay where they are. Melees are fought in any case."),
    place=50,
)
COMPUTER_PHASE = Command(
    "computer_phase",
    N_("Leave the Phase to the Computer"),
    "F5",
    "robot-outline",
    N_("The computer gives the remaining orders of this phase at once."),
    place=51,
)
PAUSE = Command("pause_computer", N_("Pause the Computer, or Go On"), "P", place=51)
FINISH = replace(fight_pane.FIGHT, id="finish_battle", hint="", place=52)
RESTART = replace(fight_pane.START_OVER, id="restart_battle", place=53)
NEXT_SQUAD = Command("next_squad", N_("Next Squad"), "N", "skip-next-outline", place=54)
PREVIOUS_SQUAD = Command("previous_squad", N_("Previous Squad"), "Shift+N", place=55)


class PageCommands:
    def __init__(
        self, page: Tracker, driver: Driver, selection: Selection, dice: DicePane, orders: OrderPane
    ) -> None:
        self._page, self._driver, self._selection, self._orders = page, driver, selection, orders
        self._document = page.workspace.document

        def here(when: Callable[[], object]) -> Callable[[], bool]:
            return lambda: page.isVisible() and not dice.is_asking and bool(when())

        is_open = here(lambda: driver.is_open)
        end = page.offer(END_PHASE, self._end_phase, here(lambda: selection.may_command))
        pause = page.offer(PAUSE, self._pause_or_go_on, here(lambda: driver.is_computers_turn))
        hand_over = page.offer(COMPUTER_PHASE, self._hand_phase_over, is_open)
        page.offer(FINISH, driver.finish_battle, is_open)
        page.offer(RESTART, self._start_over, here(lambda: self._document.value.fight))
        for command, step in ((NEXT_SQUAD, 1), (PREVIOUS_SQUAD, -1)):
            page.offer(command, partial(self.choose_next, step), here(lambda: selection.ready))

        self.end, self.pause, helper = map(fight_pane.button_for, (end, pause, hand_over))
        for main in (self.end, self.pause):
            main.setProperty("role", "primary")
        self.pause.hide()
        helper.setText(_("Leave It to the Computer"))
        self.buttons = row(helper, row(self.end, self.pause), grow=1)

    def show_turn(self) -> None:
        """Shows the button that ends a player's phase, or the one that pauses the computer."""
        field, ready = self._selection.field, len(self._selection.ready)
        self.end.setText(words.end_button_title(field, ready) if field else _(END_PHASE.title))
        self.pause.setText(_("Go On") if self._driver.is_paused else _("Pause"))
        is_computers = self._driver.is_computers_turn
        if (self.end if is_computers else self.pause).hasFocus():
            self._page.setFocus()
        self.end.setVisible(not is_computers)
        self.pause.setVisible(is_computers)

    def choose_next(self, step: int = 1) -> None:
        self._take_keys()
        self._selection.choose_next(step)

    def play_again(self) -> None:
        self._document.edit(_("Start Over"), lambda b: b.but(fight=None, seed=new_seed()))
        self._page.setFocus()

    def _take_keys(self) -> None:
        """Lets Return and the arrows reach the chosen squad, whatever was clicked last."""
        if not (self._orders.orders.hasFocus() or self._orders.targets.hasFocus()):
            self._page.setFocus()

    def _hand_phase_over(self) -> None:
        self._take_keys()
        self._driver.finish_phase()

    def _end_phase(self) -> None:
        self._take_keys()
        if field := self._selection.field:
            self._driver.give(words.end_title(field), [EndPhase()])

    def _pause_or_go_on(self) -> None:
        if self._driver.is_paused:
            self._driver.resume()
        else:
            self._driver.pause()

    def _start_over(self) -> None:
        self._document.edit(_("Start Over"), lambda battle: battle.but(fight=None))
