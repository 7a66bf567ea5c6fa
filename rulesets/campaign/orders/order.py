"""What every order has in common, and the orders that end a turn."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field

from rulesets.army.model.roster import Roster
from rulesets.campaign.forms import Form
from rulesets.campaign.model.state import Player, Question
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.files.limits import MODELS
from rulesets.forms import Input
from rulesets.language import N_, _, format_list
from rulesets.problems import Refusal
from rulesets.values import Count, Frozen


def _without_zeros(counts: Mapping[str, int]) -> Mapping[str, int]:
    return {key: count for key, count in counts.items() if count}


def _within_model_limit(counts: Mapping[str, int]) -> Mapping[str, int]:
    MODELS.enforce(sum(counts.values()))
    return counts


Amounts = Annotated[Mapping[str, Count], AfterValidator(_without_zeros)]
Units = Annotated[Amounts, AfterValidator(_within_model_limit)]
#: The campaign's own ruleset counts, and the path of another has no place in its file.
ArmyList = Annotated[Roster, AfterValidator(lambda roster: roster.but(ruleset="campaign"))]
Text = Annotated[str, Field(max_length=100_000), AfterValidator(str.strip)]


class Order(Frozen):
    """Its class name is its name in the file."""

    #: Marked with `N_`. It also names the undo step.
    title: ClassVar[str]
    #: Empty: any.
    phases: ClassVar[tuple[str, ...]] = ()

    player: Player | None = None

    @classmethod
    def why_not_now(cls, world: World[Any], player: Player | None) -> str:
        """Empty if this kind of order is in turn."""
        if any(player in (None, q.player, q.asker) for q in world.state.questions):
            return _("An open question must be answered first.")
        if cls.phases and world.state.phase not in cls.phases:
            titles = {phase.id: phase.title for phase in world.book.game.phases()}
            quoted = (_("“{text}”").format(text=titles[phase]) for phase in cls.phases)
            phases = format_list(quoted, either=True)
            message = _("“{order}” is possible only in the phase {phases}.")
            return message.format(order=_(cls.title), phases=phases)
        return ""

    @classmethod
    def form(
        cls, player: Player | None, *inputs: Input, title: str = "", hint: str = "", **given: Any
    ) -> Form:
        return Form(title or _(cls.title), cls, player, inputs, given, hint, given.get("province"))

    def give(self, draft: WorldDraft[Any]) -> None:
        if reason := self.why_not_now(draft, self.player):
            raise Refusal(reason)
        self.carry_out(draft)

    @abstractmethod
    def carry_out(self, draft: WorldDraft[Any]) -> None:
        """Raises a `Refusal` that names the rule. It records at least one entry."""


class PlayerOrder(Order):
    player: Player

    @classmethod
    def why_not_now(cls, world: World[Any], player: Player | None) -> str:
        if reason := super().why_not_now(world, player):
            return reason
        if player not in world.acting:
            return _("It is not the turn of {player}.").format(player=world.name(player))
        return ""


class Override(Order):
    """The game master may give it at any time, and the chronicle marks it."""

    def give(self, draft: WorldDraft[Any]) -> None:
        draft.overriding = True
        self.carry_out(draft)
        draft.overriding = False
        draft.book.game.carry_on(draft)


class Answer(Order):
    #: The kind of question.
    answers: ClassVar[str]

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        questions = list(draft.state.questions)
        for at, question in enumerate(questions):
            if (question.kind, question.player) == (self.answers, self.player):
                del questions[at]
                draft.change(questions=tuple(questions))
                self.settle(draft, question)
                draft.book.game.carry_on(draft)
                return
        raise Refusal(_("This question is no longer open."))

    @classmethod
    def why_not_now(cls, world: World[Any], player: Player | None) -> str:
        return ""

    @classmethod
    @abstractmethod
    def pose(cls, world: World[Any], question: Question) -> Form: ...

    @abstractmethod
    def settle(self, draft: WorldDraft[Any], question: Question) -> None: ...


class EndTurn(PlayerOrder):
    title = N_("Done")

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        draft.tell(self.player, "done")
        draft.book.game.end_turn(draft, self.player)


class EndPhase(Order):
    """For everyone who is not done yet."""

    title = N_("Next Phase")

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        draft.record("phase_ended", ())
        draft.book.game.end_phase(draft)
