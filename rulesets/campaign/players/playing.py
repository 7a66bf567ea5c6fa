"""Handing seats to the computer, and playing them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Literal

from rulesets.campaign.campaign import Campaign, give
from rulesets.campaign.messages.inbox import withdraw
from rulesets.campaign.messages.part import Messages
from rulesets.campaign.messages.resolving import Resolution, resolve_round
from rulesets.campaign.model.order import Order
from rulesets.campaign.model.state import GAME_MASTER, Level, Player, Question
from rulesets.campaign.model.world import WorldDraft
from rulesets.campaign.orders.basic import EndPhase, EndTurn
from rulesets.campaign.orders.battles import ResolveBattle
from rulesets.campaign.orders.kinds import answer_kinds, write_order
from rulesets.campaign.parts.battles import due_battles, fighters
from rulesets.campaign.parts.scoring import contenders
from rulesets.campaign.players.commander import Commander, Suggestion, commander_for
from rulesets.campaign.views.fog import Viewer
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.files.limits import MESSAGE_ORDERS
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched

Commanders = Mapping[Player, type[Commander[Any]]]
#: How much of the game master's work is done too. `routine`: events, the ends of phases, and
#: battles between computers and neutrals; `battles`: people's battles too; `all`: every ruling.
Referee = Literal["none", "routine", "battles", "all"]


def hand_over(campaign: Campaign, player: Player, level: Level | None) -> Campaign:
    """Gives a seat to the computer at this level, or with `None` back to a person."""
    campaign.world.seat(player)
    levels = {other: each for other, each in campaign.computers.items() if other != player}
    if level is None:
        return campaign.but(computers=levels)
    commander_for(campaign.book, level)
    if player in campaign.messages and not campaign.messages[player].done:
        campaign = withdraw(campaign, player)
    return campaign.but(computers=dict(sorted({**levels, player: level}.items())))


def commanders_of(campaign: Campaign, levels: Mapping[Player, Level] | None = None) -> Commanders:
    levels = campaign.computers if levels is None else levels
    return {player: commander_for(campaign.book, level) for player, level in levels.items()}


def seed_of(campaign: Campaign) -> int:
    """The computer's seed. People cannot foresee it, and the dice cannot be worked out from it."""
    return int(campaign.mark("computer"), 16)


@dataclass(frozen=True)
class Refused:
    order: Order
    reason: str
    #: Whether it is refused on the sender's own knowledge too.
    was_foreseeable: bool


class Autoplay:
    """Gives the orders of the computer's seats, one at a time."""

    def __init__(self, commanders: Commanders, referee: Referee = "none") -> None:
        self._commanders, self._referee = commanders, referee
        self._viewer = Viewer()
        self._known: dict[Player, Knowledge] = {}
        self._turns: dict[Player, tuple[tuple[int, str], Iterator[Order]]] = {}
        self._campaign: Campaign
        self.refused: list[Refused] = []

    def step(self, campaign: Campaign) -> Campaign | None:
        """The campaign after the next order. `None`: it is over, or waits for a person."""
        self._campaign, self._known = campaign, {}
        world = campaign.world
        if world.state.ending:
            return None
        for question in Knowledge(world, GAME_MASTER, live=True).questions():
            if after := self._answer(question):
                return after
        if battles := due_battles(world):
            return next(filter(None, map(self._fight, battles)), None)
        for player in world.acting:
            if self._plays(player) and not EndTurn.why_not_now(world, player):
                return self._act(player)
        if self._referee == "none" or world.acting or world.state.questions:
            return None
        return give(campaign, EndPhase(), GAME_MASTER)

    def _plays(self, player: Player) -> bool:
        return player in self._commanders and player not in self._campaign.messages

    def _look(self, player: Player) -> Knowledge:
        if player not in self._known:
            self._known[player] = self._viewer.view(self._campaign, player).known
        return self._known[player]

    def _commander(self, player: Player) -> Commander[Any]:
        return self._commanders[player](partial(self._look, player), seed_of(self._campaign))

    def _attempt(self, order: Order, player: Player) -> Campaign | None:
        try:
            return give(self._campaign, order, player)
        except Refusal as refusal:
            self.refused.append(Refused(order, str(refusal), not allows(self._look(player), order)))
            return None

    def _answer(self, question: Question) -> Campaign | None:
        campaign, player = self._campaign, question.player
        if player is None:
            is_routine = question.kind in campaign.book.part(Messages).routine_questions
            if self._referee != "all" and (self._referee == "none" or not is_routine):
                return None
            usual = answer_kinds(campaign.book)[question.kind].pose(campaign.world, question)
            return give(campaign, usual.order(), GAME_MASTER)
        if not self._plays(player):
            return None
        commander = self._commander(player)
        return self._attempt(commander.answer(question).order, player) or give(
            campaign, Commander.answer(commander, question).order, player
        )

    def _fight(self, province: int) -> Campaign | None:
        state = self._campaign.state
        people = fighters(self._campaign.world, province) - {None, *self._commanders}
        is_theirs = state.clashes[province].fight or (people and self._referee == "routine")
        if self._referee == "none" or state.questions or (is_theirs and self._referee != "all"):
            return None
        try:
            return give(self._campaign, ResolveBattle(province=province), GAME_MASTER)
        except Refusal:
            return None

    def _act(self, player: Player) -> Campaign:
        campaign = self._campaign
        moment = campaign.round, campaign.state.phase
        if player not in self._turns or self._turns[player][0] != moment:
            self._turns[player] = moment, self._new_orders(player, self._commander(player).orders())
        for order in self._turns[player][1]:
            if after := self._attempt(order, player):
                return after
        duties = campaign.book.part(Messages).duties(campaign.world, player)
        return give(campaign, next(iter(duties), EndTurn(player=player)), player)

    def _new_orders(self, player: Player, suggestions: Iterator[Suggestion]) -> Iterator[Order]:
        """Leaves out what was ordered before a person broke in, so that nobody is asked twice."""
        book, phase = self._campaign.book, self._campaign.state.phase
        earlier = [
            entry.order
            for entry in self._campaign.chronicle
            if entry.order and entry.phase == phase and entry.order.get("player") == player
        ]
        for suggestion in islice(suggestions, MESSAGE_ORDERS.most):
            if not earlier or write_order(book, suggestion.order) not in earlier:
                yield suggestion.order


def allows(known: Knowledge, order: Order) -> bool:
    """Whether the order can be given, as far as the player can tell."""
    world = known.world
    try:
        order.give(WorldDraft(world.book, world.map, world.state, seed=0))
    except Refusal:
        return False
    return True


def _share_done(campaign: Campaign) -> float:
    """Roughly how far the round has come."""
    phases, seats = campaign.book.game.phases(), len(campaign.state.seats)
    of_phase, of_players = phases.index(campaign.world.phase), seats - len(campaign.state.waiting)
    if campaign.book.part(Messages).whole_turns:
        return min(1, (of_players + of_phase / len(phases)) / seats)
    return (of_phase + of_players / seats) / len(phases)


def play_computers(
    campaign: Campaign, progress: Progress = unwatched, referee: Referee = "none"
) -> Campaign:
    """Plays the computer's seats until a person must act. Without people, it plays one round.

    If there is nothing to do, the same campaign comes back.
    """
    autoplay, round = Autoplay(commanders_of(campaign), referee), campaign.round
    while after := autoplay.step(campaign):
        progress(_share_done(campaign := after))
        if campaign.round > round and set(contenders(campaign.world)) <= set(campaign.computers):
            break
    return campaign


def resolve_with_computers(
    campaign: Campaign,
    progress: Progress = unwatched,
    *,
    roll_battles: bool | None = None,
    answer_routine: bool = False,
) -> Resolution:
    """Carries out a round from the messages, with the computer playing its seats in between."""
    step = Autoplay(commanders_of(campaign)).step
    return resolve_round(
        campaign, progress, roll_battles=roll_battles, answer_routine=answer_routine, first=step
    )


def play_rounds(
    campaign: Campaign, autoplay: Autoplay, rounds: int, progress: Progress = unwatched
) -> Resolution:
    """Plays so many rounds, or to the end. Messages that are in already are followed."""
    first, skipped = campaign.round, list[str]()
    while True:
        round = campaign.round
        progress((round - first) / rounds)
        played = resolve_round(campaign, answer_routine=True, first=autoplay.step)
        campaign, skipped = played.campaign, [*skipped, *played.skipped]
        if campaign.round in (round, first + rounds):
            return Resolution(campaign, played.summary, skipped)
