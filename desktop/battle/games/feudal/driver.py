"""Moves the battle on: by a player's orders, by the computer's, and past empty phases."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, Signal

from desktop.battle.fight.dice_pane import DicePane
from desktop.battle.fight.stepper import FightStepper
from desktop.battle.fight.stepper import Move as FightMove
from desktop.battle.games.feudal.highlights import Trail
from desktop.battle.games.feudal.selection import Selection
from desktop.battle.tab import BattleTab
from desktop.widgets.timers import delayed
from rulesets.battle.engagement import Engagement
from rulesets.battle.fighting import fight_out, logged
from rulesets.battle.state import Fight, Role
from rulesets.dice.rolls import Dice
from rulesets.games.feudal.field.actions import Action, Attack, Cast, EndPhase, Move, Shoot
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.saving import field_of
from rulesets.games.feudal.field.state import Field
from rulesets.games.feudal.playing import act
from rulesets.games.feudal.tactic.orders import orders
from rulesets.language import _
from rulesets.progress import Progress

#: In milliseconds, how long an action of the computer is left to be seen.
PAUSES: dict[type, int] = {Move: 300, Shoot: 600, Attack: 600, Cast: 600}
_SHORT_PAUSE = 80
#: A side with more squads than this acts faster, so that its turn takes no longer.
_UNHURRIED_SQUADS = 12


class Driver(QObject):
    #: It has paused or gone on, or its trail has changed.
    changed = Signal()

    def __init__(
        self, workspace: BattleTab, stepper: FightStepper, selection: Selection, dice: DicePane
    ) -> None:
        super().__init__(dice)
        self._workspace, self._stepper, self._selection = workspace, stepper, selection
        self._dice = dice
        self.trail = Trail()
        #: It waits for the user: at first, after an undo, and while its page is hidden.
        self.is_paused = True
        #: The document is being changed from here.
        self.is_playing = False
        self._timer = delayed(self, self.go_on)
        self._orders: Iterator[Action] | None = None
        #: What follows by itself is undone together with the order that set it off.
        self._step = object()
        self._turn: tuple[int, Role] | None = None

    @property
    def computer_sides(self) -> tuple[Role, ...]:
        engagement = self._workspace.engagement
        is_on_screen = engagement and not engagement.settings["real_table"]
        return self._workspace.document.value.computer_sides if is_on_screen else ()

    def field_for(self, viewer: Role | None) -> Field | None:
        engagement = self._workspace.engagement
        if engagement is None or engagement.problems:
            return None
        fight = engagement.battle.fight or engagement.game.begin(engagement)
        return field_of(engagement, fight, viewer)

    @property
    def is_open(self) -> bool:
        """Whether the battle can go on now."""
        field, fight = self._selection.field, self._workspace.document.value.fight
        is_adjourned = fight is not None and self._stepper.rounds_left(fight) == 0
        return field is not None and not field.outcome and not is_adjourned

    @property
    def is_computers_turn(self) -> bool:
        return self.is_open and not self._selection.may_command

    def pause(self) -> None:
        self.is_paused = True
        self._timer.stop()
        self.changed.emit()

    def interrupt(self) -> None:
        """Drops what was under way, since the battle was changed from elsewhere."""
        self._orders, self.is_paused = None, True
        self._timer.stop()
        self.trail.clear()

    def resume(self) -> None:
        self.is_paused = False
        self._timer.start(0)
        self.changed.emit()

    def give(self, step: str, actions: Sequence[Action]) -> None:
        """Carries out a player's order, as an undo step of its own."""
        self._begin_step()
        self._act(step, actions)

    def finish_phase(self) -> None:
        """Lets the computer play the rest of the phase at once."""

        def move(engagement: Engagement, fight: Fight, dice: Dice) -> Fight:
            after, lines = engagement.game.step(engagement, fight, dice)
            return logged(after, lines)

        if self._selection.may_command:
            self._begin_step()
        self._orders = None
        self._play(_("The computer's phase"), move, None)

    def finish_battle(self) -> None:
        def move(engagement: Engagement, fight: Fight, dice: Dice, progress: Progress) -> Fight:
            rounds = self._stepper.rounds_left(fight)
            return fight_out(engagement, dice, fight, rounds=rounds, progress=progress)

        self.pause()
        self._stepper.play_at_length(_("Fight It Out"), move)

    def _begin_step(self) -> None:
        self._step, self._orders = object(), None
        self.trail.clear()

    def go_on(self) -> None:
        """Takes the next action that nobody needs to be asked about."""
        field = self._selection.field
        if field is None or self.is_paused or self._dice.is_asking or not self.is_open:
            return
        if field.active in self.computer_sides:
            if len(self.computer_sides) > 1 and self._turn != (field.round, field.active):
                self._begin_step()
            self._turn = field.round, field.active
            self._act(_("The computer's turn"), [self._next_order(field.active)])
        elif not self._selection.ready:
            self._act(_("Next phase"), [EndPhase()])

    def _next_order(self, role: Role) -> Action:
        def see() -> Field:
            field = self.field_for(role)
            assert field is not None
            return field

        self._orders, whole = self._orders or orders(see, role), self.field_for(None)
        if action := next((each for each in self._orders if whole and allowed(whole, each)), None):
            return action
        self._orders = None
        return EndPhase()

    def _act(self, step: str, actions: Sequence[Action]) -> None:
        def move(engagement: Engagement, fight: Fight, dice: Dice) -> Fight:
            for action in actions:
                fight = act(engagement, fight, action, dice)
            return fight

        self._play(step, move, actions[-1])

    def _play(self, step: str, move: FightMove, action: Action | None) -> None:
        before = self._selection.field

        def played(engagement: Engagement, fight: Fight, dice: Dice) -> Fight:
            after = move(engagement, fight, dice)
            self.is_playing, self.is_paused = True, False
            return after

        def then(is_made: bool) -> None:
            self.is_playing = False
            if not is_made:
                self._orders = None
                self.pause()
                return
            if before and (after := self._selection.field):
                self.trail.add(before, after, action)
                if after.active in self.computer_sides and not after.outcome and action:
                    self._selection.choose(vars(action).get("squad"))
            self.changed.emit()
            self._timer.start(_pause_after(action, before))

        self._timer.stop()
        self._dice.play(step, played, self._stepper.typed_sides, self._step, then)


def _pause_after(action: Action | None, field: Field | None) -> int:
    squads = len(field.living(field.active)) if field else 0
    haste = max(squads / _UNHURRIED_SQUADS, 1)
    return round(PAUSES.get(type(action), _SHORT_PAUSE) / haste)
