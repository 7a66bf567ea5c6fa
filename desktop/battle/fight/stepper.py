"""Moves the fight on, one undo step at a time, with the program's dice or the table's."""

from collections.abc import Callable, Collection, Hashable
from functools import partial

from desktop.battle.fight.dice_entry import ReplayedDice, StepDice, with_dice
from desktop.battle.tab import BattleTab
from desktop.shell.jobs import wait_for
from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import ROLES, Fight, LogLine, Role
from rulesets.battle.wording import side_names
from rulesets.dice.rolls import Dice, Roll
from rulesets.dice.seeded import SeededDice, new_seed
from rulesets.language import _
from rulesets.progress import Cancelled, Progress
from rulesets.secrecy import log_against_computer

#: It may be run several times over, as the typed-in dice come in.
Move = Callable[[Engagement, Fight, Dice], Fight]
LongMove = Callable[[Engagement, Fight, Dice, Progress], Fight]


class FightStepper:
    def __init__(self, workspace: BattleTab) -> None:
        self._workspace = workspace
        self._spare_seed = new_seed()
        self._is_moving = False
        #: By step, stage and the throws so far: the dice of steps that were broken off.
        self._broken_off: dict[tuple[str, str, int], StepDice] = {}
        self._saved = {each.roll: each for each in workspace.document.value.kept_dice}
        #: Where a campaign allows only so many rounds for now.
        self.last_round: int | None = None

    @property
    def seed(self) -> int:
        seed = self._workspace.document.value.seed
        return self._spare_seed if seed is None else seed

    @property
    def typed_sides(self) -> Collection[str] | None:
        """The sides whose dice are typed. `None` is everyone, and the rolls of neither side."""
        sides = self._workspace.document.value.typed_sides
        return None if sides == ROLES else sides

    def take_over(self, old: "FightStepper") -> None:
        """Carries on from a window in another language."""
        self._spare_seed = old._spare_seed

    def rounds_left(self, fight: Fight) -> int | None:
        return None if self.last_round is None else max(self.last_round - fight.round + 1, 0)

    def ask_for_dice_of(self, roles: Collection[Role]) -> None:
        change = partial(Battle.with_typed_sides, roles=roles)
        self._workspace.document.edit(_("Who Throws the Dice"), change)

    def play(
        self,
        step: str,
        move: Move,
        typed: Collection[str] | None = (),
        *,
        modifier: bool = False,
        waiting: bool = False,
    ) -> bool:
        """Plays a move, beginning the fight if need be. Asks `typed` (`None`: all) for dice."""

        def work(engagement: Engagement, fight: Fight, seeded: SeededDice) -> Fight:
            def attempt(dice: Dice) -> Fight:
                if waiting:
                    return self._wait_for(lambda _progress: move(engagement, fight, dice))
                return move(engagement, fight, dice)

            names = side_names(engagement)
            try:
                return with_dice(
                    self._workspace,
                    attempt,
                    seeded,
                    typed,
                    names,
                    so_far,
                    modifier=modifier,
                    purpose_of=self.purpose_of,
                    keep=self.keep_dice,
                )
            except Cancelled:
                self.say_kept(so_far)
                raise

        so_far = self.dice_for(step)
        return self._forgetting(so_far, self._advance(step, work))

    def play_with(
        self,
        step: str,
        move: Move,
        typed: Collection[str] | None,
        so_far: StepDice,
        merge: Hashable = None,
    ) -> bool:
        """Plays a move with the dice that were typed so far. Raises `DiceNeeded` for the next."""

        def work(engagement: Engagement, fight: Fight, seeded: SeededDice) -> Fight:
            dice = ReplayedDice(so_far, seeded, typed)
            try:
                return move(engagement, fight, dice)
            finally:
                del so_far.answers[dice.used :]

        return self._forgetting(so_far, self._advance(step, work, merge))

    def dice_for(self, step: str) -> StepDice:
        """What has been typed for this step where the fight stands. It is kept until it is used."""
        fight = self._workspace.document.value.fight
        key = step, self._stage, fight.throws if fight else 0
        return self._broken_off.setdefault(key, StepDice(stage=self._stage, saved=self._saved))

    @property
    def _stage(self) -> str:
        fight = self._workspace.document.value.fight
        return f"{fight.round} {fight.phase}, " if fight else "start, "

    def _forgetting(self, used: StepDice, is_made: bool) -> bool:
        if is_made:
            self._broken_off = {k: v for k, v in self._broken_off.items() if v is not used}
            for name in used.answered():
                self._saved.pop(name, None)
            self.keep_dice()
        return is_made

    def keep_dice(self) -> None:
        """Puts the dice of this phase's unfinished steps into the battle, to be saved with it.

        That is no undo step: they were thrown, whatever is undone.
        """
        document, stage, by_roll = self._workspace.document, self._stage, dict(self._saved)
        for typed in self._broken_off.values():
            by_roll |= typed.to_keep()
        kept = tuple(each for name, each in by_roll.items() if name.startswith(stage))

        def with_kept(battle: Battle) -> Battle:
            # The program's own rolls within the step must come out the same again.
            seed = self._spare_seed if battle.seed is None else battle.seed
            return battle.but(kept_dice=kept, seed=seed)

        if kept != document.value.kept_dice:
            document.undo_stack.resetClean()
            document.rewrite(with_kept)

    def name_of(self, side: str) -> str:
        """What to call the side whose dice a roll takes."""
        engagement = self._workspace.engagement
        names = side_names(engagement) if engagement else {}
        return next((name for role, name in names.items() if role == side), "")

    def purpose_of(self, roll: Roll) -> str:
        """What a roll is for, without the names of the computer's secret gear."""
        engagement = self._workspace.engagement
        if engagement is None or engagement is self._workspace.known:
            return roll.purpose
        line = LogLine(text=roll.purpose, side=next((r for r in ROLES if r == roll.side), None))
        return log_against_computer(engagement, [line])[0].text

    def say_kept(self, so_far: StepDice | None = None) -> None:
        """Says so if dice wait for that step, or without one for any."""
        if (so_far.answers or so_far.to_keep()) if so_far else self._saved:
            self._workspace.host.notify(_("Your dice are kept. Take the step again to go on."))

    def play_at_length(self, step: str, move: LongMove) -> bool:
        """Plays a long move in the background, with the program's dice."""
        is_made = self._advance(step, lambda *start: self._wait_for(partial(move, *start)))
        return self._forgetting(StepDice(), is_made)

    def _wait_for(self, work: Callable[[Progress], Fight]) -> Fight:
        return wait_for(self._workspace, _("Fighting…"), work)

    def _advance(
        self,
        step: str,
        work: Callable[[Engagement, Fight, SeededDice], Fight],
        merge: Hashable = None,
    ) -> bool:
        engagement, seed = self._workspace.engagement, self.seed
        # A key that is held down reaches the window between two dice dialogs.
        if self._is_moving or engagement is None or engagement.problems:
            return False

        def advanced(battle: Battle) -> Battle:
            fight = battle.fight or engagement.game.begin(engagement)
            dice = SeededDice(seed, position=fight.throws)
            fight = work(engagement, fight, dice).but(throws=dice.position)
            return engagement.self_contained().but(fight=fight, seed=seed)

        self._is_moving = True
        try:
            return self._workspace.document.edit(step, advanced, merge)
        except Cancelled:
            return False
        finally:
            self._is_moving = False
