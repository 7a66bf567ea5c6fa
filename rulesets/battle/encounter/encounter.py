"""A fight taken up to be played on: whose turn it is, and what may happen in it.

An `Encounter` is a working copy. It is made from a `Fight`, changed by actions, and gives a new
`Fight`; the old one is never touched.
"""

from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import ValidationError

from rulesets.battle.encounter.actions import Action, Aim, Order
from rulesets.battle.encounter.figures import F, Scene, Status, T, names_of
from rulesets.battle.engagement import Engagement
from rulesets.battle.fighting import logged
from rulesets.battle.state import (
    ROLES,
    Fight,
    LogLine,
    Outcome,
    Role,
    Standing,
    enemy_of,
    outcome_of,
)
from rulesets.dice.rolls import Dice, Throw
from rulesets.dice.typed import RecordedDice
from rulesets.files.validation import explain
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress

S = TypeVar("S", bound=Scene[Any])

#: The scene's key in `Fight.own`. It stays a model there, so undo steps share their figures.
SCENE = "scene"


class Encounter(ABC, Generic[F, S, T]):
    """Its figures are an `F` each, its scene is an `S`, and a squad's sheet is a `T`."""

    #: The titles of the phases, marked with `N_`.
    PHASES: ClassVar[Mapping[str, str]]
    scene_type: type[S]

    def __init__(self, engagement: Engagement, fight: Fight, dice: Dice | None = None) -> None:
        """Without dice it can only be looked at."""
        self.engagement = engagement
        self.dice = dice or RecordedDice()
        self.round, self.phase = fight.round, fight.phase
        self.lines: list[LogLine] = []
        self._fight = fight
        try:
            self.scene = self.scene_type.model_validate(fight.own.get(SCENE))
        except ValidationError as error:
            raise damaged(explain(error)[0]) from error
        self.figures: list[F] = list(self.scene.figures)
        self.done = set(self.scene.done)
        self._check_saved()
        self._standing = Counter(self.figures[who].side for who in self.standing())

    def _check_saved(self) -> None:
        squads = {force.role: len(force.squads) for force in self.engagement.forces}
        if self.phase not in self.PHASES or any(f.squad >= squads[f.side] for f in self.figures):
            raise damaged(_("It does not match the squads or the game."))
        if any(who >= len(self.figures) for who in self.mentioned()):
            raise damaged(_("It names a figure that is not there."))

    # What a game supplies

    @staticmethod
    @abstractmethod
    def sheet_of(engagement: Engagement, side: Role, squad: int, /) -> T:
        """A squad's values, as the rules read them."""

    @abstractmethod
    def mentioned(self) -> Iterable[int]:
        """Every figure that the scene refers to."""

    @abstractmethod
    def is_down(self, who: int) -> bool: ...

    @abstractmethod
    def has_turn(self, who: int) -> bool:
        """Whether a standing figure has something to do in this phase."""

    @abstractmethod
    def precedence(self, who: int) -> tuple[int, ...]:
        """The lowest comes first in this phase."""

    @abstractmethod
    def close_phase(self) -> None:
        """Nobody has a turn left: go on with `open_phase` or `open_round`."""

    @abstractmethod
    def actions(self, who: int) -> Iterator[Action]:
        """All that the figure might do in its turn, legal or not."""

    @abstractmethod
    def interventions(self, who: int) -> Iterator[Action]:
        """What the game master can do to a figure at any time."""

    @abstractmethod
    def suggestion(self, who: int) -> Order:
        """A sensible and legal use of its turn."""

    @abstractmethod
    def status(self, who: int) -> Status: ...

    @abstractmethod
    def admit(self, side: Role, squad: int) -> None:
        """One more figure of that squad comes onto the field, through `add`."""

    @abstractmethod
    def pierces(self, who: int) -> int:
        """The figure can never wound through this much armour."""

    @abstractmethod
    def armour(self, who: int) -> int: ...

    # Who is where

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.figures, self.engagement)

    @cached_property
    def sheets(self) -> Mapping[tuple[Role, int], T]:
        """By side and squad."""
        return {
            (force.role, at): self.sheet_of(self.engagement, force.role, at)
            for force in self.engagement.forces
            for at in range(len(force.squads))
        }

    def sheet(self, who: int) -> T:
        figure = self.figures[who]
        return self.sheets[figure.side, figure.squad]

    def forget(self, cached: str) -> None:
        """The `cached_property` of that name is worked out anew when it is next read."""
        self.__dict__.pop(cached, None)

    def foes(self, who: int) -> Role:
        return enemy_of(self.figures[who].side)

    def stands(self, who: int) -> bool:
        return not (self.figures[who].gone or self.is_down(who))

    def standing(self, side: Role | None = None) -> list[int]:
        present = (who for who, f in enumerate(self.figures) if side in (None, f.side))
        return [who for who in present if self.stands(who)]

    def in_order(self) -> list[int]:
        """Everybody, as the tracker lists them."""
        everybody = range(len(self.figures))
        return sorted(everybody, key=lambda who: (not self.stands(who), self.precedence(who)))

    @cached_property
    def _queue(self) -> deque[int]:
        return deque(sorted(self.standing(), key=self.precedence))

    def requeue(self) -> None:
        """Somebody who was passed over may have a turn after all, or the order is another."""
        self.forget("_queue")

    def is_due(self, who: int) -> bool:
        return who not in self.done and self.stands(who) and self.has_turn(who)

    def due(self) -> Iterator[int]:
        """Those whose turn is still to come in this phase."""
        return filter(self.is_due, self._queue)

    @property
    def turn(self) -> int | None:
        while self._queue and not self.is_due(self._queue[0]):
            self._queue.popleft()
        return self._queue[0] if self._queue and self.outcome is None else None

    @property
    def outcome(self) -> Outcome | None:
        decided = outcome_of(*(self._standing[side] > 0 for side in ROLES))
        return decided or ("stalemate" if self.scene.stalled else None)

    def candidates(self, aim: Aim) -> list[int]:
        return [who for who in range(len(self.figures)) if self._is_candidate(who, aim)]

    def _is_candidate(self, who: int, aim: Aim) -> bool:
        figure = self.figures[who]
        return figure.side == aim.side and (not figure.gone if aim.fallen else self.stands(who))

    def offers(self) -> list[Action]:
        """The actions of the figure whose turn it is. One without a legal target is illegal."""
        if self.outcome == "stalemate":
            hint = _("Go on although nobody can win as things stand.")
            return [Action("fight_on", _("Fight on"), self._fight_on, hint=hint)]
        return [] if self.turn is None else [self._aimed(a) for a in self.actions(self.turn)]

    def _aimed(self, action: Action) -> Action:
        if action.why_not or action.aim is None:
            return action
        reasons = Counter(map(action.aim.why_not, self.candidates(action.aim)))
        if None in reasons:
            return action
        commonest = reasons.most_common(1)[0][0] if reasons else _("There is no target.")
        return replace(action, why_not=commonest)

    # Playing

    def prepare(self) -> None:
        """Make it somebody's turn, also in a fight that was saved under other rules."""
        self._move_on()

    def perform(self, order: Order) -> None:
        """The figure whose turn it is acts. An illegal order is refused."""
        self._carry_out(order, self.offers() if self.turn is None else self.actions(self.turn))
        self._move_on()

    def play_side(self) -> None:
        """Follows the suggestions until it is the other side's turn, or another round."""
        if (first := self.turn) is None:
            return
        began = self.figures[first].side, self.round
        while (who := self.turn) is not None and (self.figures[who].side, self.round) == began:
            self.perform(self.suggestion(who))

    def play_rounds(self, rounds: int | None, progress: Progress) -> None:
        """Follows the suggestions for so many rounds, or to the end."""
        first = self.round
        if rounds is None:
            self.scene = self.scene.but(endless=False)
        while (who := self.turn) is not None and (rounds is None or self.round < first + rounds):
            progress(1 - self._standing.total() / len(self.figures))
            self.perform(self.suggestion(who))

    def intervene(self, who: int, order: Order) -> None:
        self._carry_out(order, (*self.interventions(who), self.departure(who)))
        self.reconsider()

    def _carry_out(self, order: Order, actions: Iterable[Action]) -> None:
        action = next((action for action in actions if action.id == order.action), None)
        if action is None:
            raise Refusal(_("That cannot be done now."))
        action.check(order)
        for target in order.targets:
            if action.aim is None or not self._is_candidate(target, action.aim):
                raise Refusal(_("{name} cannot be the target.").format(name=self.names[target]))
            if reason := action.aim.why_not(target):
                raise Refusal(reason)
        action.do(order)

    def reconsider(self) -> None:
        """After a change out of turn, which may alter the order or break a stalemate."""
        self._resume()
        self.requeue()
        self.prepare()

    def _move_on(self) -> None:
        while self.turn is None and self.outcome is None:
            self.close_phase()

    def _fight_on(self, order: Order) -> None:
        self._resume()
        self.scene = self.scene.but(endless=True)

    def _resume(self) -> None:
        """A stalemate ends a fight just before its next round."""
        if self.scene.stalled:
            self.round += 1
            self.scene = self.scene.but(stalled=False)

    def departure(self, who: int) -> Action:
        gone = self.figures[who].gone

        def do(order: Order) -> None:
            self.change(who, gone=not gone)
            self.say(who, _("{name} comes back.") if gone else _("{name} leaves the fight."))

        return Action("leave", _("Come Back") if gone else _("Leave the Fight"), do)

    def condition_switch(
        self, who: int, key: str, name: str, switch: Callable[[], object], *, held: bool
    ) -> Action:
        """For `interventions`. `switch` ends the condition if it is held, and else brings it."""

        def do(order: Order) -> None:
            message = (
                _("{name} loses the condition “{condition}”.")
                if held
                else _("{name} gains the condition “{condition}”.")
            )
            self.say(who, message, condition=name)
            switch()

        return Action(key, name, do, held=held)

    def open_phase(self, phase: str) -> None:
        self.phase = phase
        self.done.clear()
        self.requeue()

    def open_round(self, phase: str, most_rounds: int) -> None:
        if not self.scene.endless:
            if not any(self._can_win(*sides) for sides in (ROLES, ROLES[::-1])):
                self._stall(_("Neither side can bring down all of the other."))
            elif self.round >= most_rounds:
                self._stall(_("The fight has lasted too long for anyone to win it."))
        if not self.scene.stalled:
            self.round += 1
        self.open_phase(phase)

    def _can_win(self, side: Role, foes: Role) -> bool:
        hardest = max(map(self.pierces, self.standing(side)))
        return hardest > max(map(self.armour, self.standing(foes)))

    def _stall(self, reason: str) -> None:
        self.scene = self.scene.but(stalled=True)
        self.lines.append(LogLine(text=reason, round=self.round, phase=self.phase))

    def change(self, who: int, **changes: Any) -> None:
        stood = self.stands(who)
        self.figures[who] = self.figures[who].but(**changes)
        self._standing[self.figures[who].side] += self.stands(who) - stood
        if self.stands(who) and not stood:
            self.returns(who)

    def returns(self, who: int) -> None:
        """The figure was down or gone, and stands again."""
        self.requeue()

    def add(self, figure: F) -> int:
        self.figures.append(figure)
        self._standing[figure.side] += 1
        self.forget("names")
        return len(self.figures) - 1

    def roll(self, who: int, sides: int, purpose: str, count: int = 1) -> Throw:
        return self.dice.roll(
            sides, count, purpose=f"{self.names[who]}: {purpose}", side=self.figures[who].side
        )

    def say(self, who: int, message: str, *throws: Throw, **details: object) -> None:
        """A line in the log. `{name}` in the message is the figure."""
        self.lines.append(
            LogLine(
                text=message.format(name=self.names[who], **details),
                dice=tuple(face for throw in throws for face in throw.faces),
                side=self.figures[who].side,
                round=self.round,
                phase=self.phase,
            )
        )

    # Back to a value

    def unlogged(self) -> Fight:
        """The fight as it stands now, without the new `lines`."""
        scene = self.scene.but(figures=tuple(self.figures), done=tuple(sorted(self.done)))
        tally = Counter(
            (figure.side, figure.squad, figure.gone)
            for who, figure in enumerate(self.figures)
            if not self.is_down(who)
        )
        standings = {
            force.role: tuple(
                Standing(models=tally[force.role, at, False], fled=tally[force.role, at, True])
                for at in range(len(force.squads))
            )
            for force in self.engagement.forces
        }
        return self._fight.but(
            round=self.round,
            phase=self.phase,
            outcome=self.outcome,
            own={SCENE: scene},
            **standings,
        )

    def fight(self) -> Fight:
        return logged(self.unlogged(), self.lines)


def damaged(cause: str) -> Refusal:
    message = _("The saved fight is damaged. {cause} Take “fight” out of the file to start anew.")
    return Refusal(message.format(cause=cause))


AnyEncounter = Encounter[Any, Any, Any]
