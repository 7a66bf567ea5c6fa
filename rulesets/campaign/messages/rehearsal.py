"""Trying out a round's orders on what one player knows."""

from copy import copy

from rulesets.campaign.messages.names import Names
from rulesets.campaign.messages.part import Messages, as_it_stands
from rulesets.campaign.messages.vocabulary import Vocabulary
from rulesets.campaign.model.order import Order
from rulesets.campaign.model.world import WorldDraft
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.language import _
from rulesets.problems import Refusal


class Rehearsal:
    """A player's round as it goes if nobody interferes. It has neither the truth nor its dice."""

    def __init__(self, known: Knowledge, provinces: Names[int] | None = None) -> None:
        world = known.world
        if known.player is None or known.player not in world.state.seats:
            raise Refusal(_("There is no such player in this campaign."))
        self.player, self.rules = known.player, world.book.part(Messages)
        self.phases = self.rules.phases_left(world, self.player) if known.live else []
        self.draft = WorldDraft(world.book, world.map, world.state, seed=0)
        self.names = Vocabulary(self.draft, self.player, provinces)

    @property
    def known(self) -> Knowledge:
        return Knowledge(self.draft, self.player, live=True)

    def fork(self) -> "Rehearsal":
        other = copy(self)
        other.draft = WorldDraft(self.draft.book, self.draft.map, self.draft.state, seed=0)
        other.names = Vocabulary(other.draft, self.player, self.names.provinces)
        return other

    def go_to(self, phase: str) -> None:
        """Begins the player's turn in the next of their `phases`."""
        self.draft.change(phase=phase, waiting=(self.player,), questions=())
        if phase != self.phases[0]:
            self.rules.look_ahead(self.draft, self.player)

    def give(self, order: Order) -> None:
        """Carries out an order, or raises its `Refusal`. The turn goes on either way."""
        before = self.draft.state
        trial = WorldDraft(self.draft.book, self.draft.map, before, seed=0)
        as_it_stands(trial, order).give(trial)
        if trial.state.phase != before.phase:  # what followed the turn is for `look_ahead` to say
            return
        self.draft.state = trial.state.but(questions=(), waiting=before.waiting)
