"""The part of a game that lets it be played by message."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from rulesets.campaign.messages.phrases import Phrase
from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.state import Player, Question
from rulesets.campaign.model.world import S, World, WorldDraft
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.language import _
from rulesets.problems import Refusal


class StandingAnswer(Order):
    """Says how the sender answers a kind of question, should it come up in this round."""

    for_players = True

    player: Player

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        raise Refusal(_("A standing answer can only be given in a message."))


class Step(NamedTuple):
    """An order of a message, and the phase that it is for. Empty: the first that allows it."""

    order: Order
    phase: str = ""


@dataclass(frozen=True)
class Messages(Generic[S]):
    """The wording of a game's orders, and how it is played while the players are away."""

    phrases: Sequence[Phrase] = ()
    #: The ids of the phrases that an example message shows.
    examples: Collection[str] = ("march",)
    #: The ids of the phrases of which a message holds one, or one for each force.
    once: Collection[str] = ()
    #: Whether each player goes through all phases before the next begins.
    whole_turns: bool = False
    #: Changes a player's own picture of the world to what it is at best as a later phase begins.
    look_ahead: Callable[[WorldDraft[S], Player], None] = lambda *_any: None
    #: The `StandingAnswer`s that a player can give.
    standing_forms: Callable[[World[S], Player], Iterable[Form]] = lambda *_any: ()
    #: Answers a question from a player's standing answers. `None`: as its form starts.
    answer: Callable[[Knowledge, Question, Sequence[Order]], Order | None] = lambda *_any: None
    #: What a player must order before they can be done with a phase.
    duties: Callable[[World[S], Player], Iterable[Order]] = lambda *_any: ()
    #: The game master's kinds of question whose forms start with what the rules suggest.
    routine_questions: Collection[str] = ()

    def phrase_for(self, order: Order, phase: str = "") -> Phrase:
        for phrase in self.phrases:
            fits = all(getattr(order, key, None) == value for key, value in phrase.fixed.items())
            if phrase.makes is type(order) and phase in ("", phrase.phase) and fits:
                return phrase
        message = _("The order “{order}” cannot be given by message.")
        raise Refusal(message.format(order=_(order.title)))

    def phases_left(self, world: World[S], player: Player) -> list[str]:
        """The phases of this round that the player has not finished."""
        phases, state = [phase.id for phase in world.book.game.phases()], world.state
        now = phases.index(state.phase)
        is_through = self.whole_turns and player not in state.waiting
        if state.ending or is_through or player not in state.playing:
            return []
        if self.whole_turns:
            return phases[now:] if state.waiting[0] == player else phases
        return phases[now + (player not in state.waiting) :]


def as_it_stands(world: World[Any], order: Order) -> Order:
    """The order, with the key of its force brought up to date: an army may have marched since."""
    key = getattr(order, "force", None)
    if not isinstance(key, str) or key.endswith("/0") or key.count("/") != 2:
        return order
    province, name = key.split("/", 1)
    if province.isdecimal() and any(
        f.key(int(province)) == key for f in world.forces(int(province))
    ):
        return order
    keys = (force.key(at) for at, force in world.all_forces() if force.owner == order.player)
    return order.but(force=next((each for each in keys if each.endswith(f"/{name}")), key))
