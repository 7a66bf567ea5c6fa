"""The base of every computer player, and the part by which a game offers its own."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from rulesets.campaign.model.order import Order
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import Level, Player, Question
from rulesets.campaign.model.world import S, World
from rulesets.campaign.orders.kinds import answer_kinds
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.language import N_, _, format_number
from rulesets.problems import Refusal

#: Marked with `N_`.
LEVEL_TITLES: Mapping[Level, str] = {"easy": N_("Easy"), "hard": N_("Hard")}


@dataclass(frozen=True)
class Suggestion:
    """An order of the computer, with its reason."""

    order: Order
    #: A short sentence, marked with `N_`. It may name the four facts below in braces.
    why: str
    province: int | None = None
    other: Player | None = None
    chance: float = 0
    number: int = 0
    #: In advice: the phase that it is for. Empty for an answer.
    phase: str = ""

    def reason(self, world: World[Any]) -> str:
        return _(self.why).format(
            province=world.place(self.province),
            other=world.name(self.other),
            chance=f"{round(self.chance * 100)}\u00a0%",
            number=format_number(self.number),
        )


class Commander(Generic[S]):
    """Decides for one player in one phase, from their knowledge and a seed alone.

    This base gives no orders, and answers each question as its form starts.
    """

    def __init__(self, look: Callable[[], Knowledge], seed: int, *, advising: bool = False) -> None:
        self._look = look
        #: Whether its orders are only tried out, so that it cannot learn what they bring.
        self.advising = advising
        self.player: Player = self.known.player or 0
        state = self.world.state
        self.random = Random(f"{seed}/{state.round}/{state.phase}/{self.player}")

    @property
    def known(self) -> Knowledge:
        """What the player knows now, after the orders that it has yielded so far."""
        return self._look()

    @property
    def world(self) -> World[S]:
        return self.known.world

    def orders(self) -> Iterator[Suggestion]:
        """The orders of this phase. Each is carried out, or refused, before the next is asked for.

        If a person has to decide something in between, a new commander finishes the phase.
        """
        return iter(())

    def answer(self, question: Question) -> Suggestion:
        form = answer_kinds(self.world.book)[question.kind].pose(self.world, question)
        return Suggestion(form.order(), N_("This is the usual answer."))

    def standing_answers(self) -> Iterator[Suggestion]:
        """The `StandingAnswer`s with which its message ends."""
        return iter(())


@dataclass(frozen=True)
class Computer:
    """The part of a game that lets the computer play it."""

    levels: Mapping[Level, type[Commander[Any]]] = field(default_factory=dict)


def has_computer_player(book: Rulebook) -> bool:
    return bool(book.part(Computer).levels)


def commander_for(book: Rulebook, level: Level) -> type[Commander[Any]]:
    if not has_computer_player(book):
        raise Refusal(_("The computer cannot play {game}.").format(game=book.ruleset.title))
    return book.part(Computer).levels[level]
