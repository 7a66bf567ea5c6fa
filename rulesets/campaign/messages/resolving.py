"""Carrying out a round from the players' messages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulesets.campaign.campaign import Campaign, concluded, give
from rulesets.campaign.messages.part import Messages, as_it_stands
from rulesets.campaign.model.history import damaged
from rulesets.campaign.model.message import Message, MessageLine
from rulesets.campaign.model.order import Order
from rulesets.campaign.model.state import GAME_MASTER, Player, Question
from rulesets.campaign.orders.basic import EndPhase, EndTurn
from rulesets.campaign.orders.battles import ResolveBattle
from rulesets.campaign.orders.kinds import answer_kinds
from rulesets.campaign.parts.battles import Battles, due_battles
from rulesets.campaign.views.fog import Viewer
from rulesets.language import _, format_list
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched
from rulesets.values import Wording

#: Is asked before each step, and may give an order of its own, as the computer does for its seats.
FirstMover = Callable[[Campaign], Campaign | None]


@dataclass(frozen=True)
class Resolution:
    campaign: Campaign
    #: That the next round has begun, or what play waits for.
    summary: str
    #: The orders that had become impossible, each with its sender and the reason.
    skipped: Sequence[str]


def resolve_round(
    campaign: Campaign,
    progress: Progress = unwatched,
    *,
    roll_battles: bool | None = None,
    answer_routine: bool = False,
    first: FirstMover = lambda _campaign: None,
) -> Resolution:
    """Plays on to the next round, or until the game master is needed. Call it again after that.

    Unless `roll_battles` says, battles that belong on a table wait, and others are rolled. With
    `answer_routine`, events and leaders' replies are what the rules suggest.
    """
    return _Resolver(campaign, roll_battles, answer_routine).run(progress, first)


class _Resolver:
    def __init__(self, campaign: Campaign, roll_battles: bool | None, answer_routine: bool) -> None:
        self._campaign, self._rules = campaign, campaign.book.part(Messages)
        self._rolls = (
            not campaign.book.part(Battles).table if roll_battles is None else roll_battles
        )
        self._routine = self._rules.routine_questions if answer_routine else ()
        self._phrases = {phrase.id: phrase for phrase in self._rules.phrases}
        self._skipped: list[str] = []
        self._viewer = Viewer()

    def run(self, progress: Progress, first: FirstMover) -> Resolution:
        round, phases = self._campaign.round, self._campaign.book.game.phases()
        if self._campaign.state.ending:
            raise Refusal(_("The campaign is over."))
        for player in self._campaign.messages:
            self._follow(player, None)
        waits_for = ""
        while self._campaign.round == round and not waits_for:
            progress(phases.index(self._campaign.world.phase) / len(phases))
            if after := first(self._campaign):
                self._campaign = after
            else:
                waits_for = self._step()
        summary = waits_for or _("Round {round} begins.").format(round=self._campaign.round)
        return Resolution(self._campaign, summary, self._skipped)

    def _give(self, order: Order, sender: Player | None) -> None:
        self._campaign = give(self._campaign, order, sender)

    def _step(self) -> str:
        """Does the next thing, or says why only the game master can."""
        world = self._campaign.world
        if world.state.ending:
            return _("The campaign is over.")
        for question in world.state.questions:
            if question.player is not None or question.kind in self._routine:
                self._answer(question)
                return ""
        if world.state.questions:
            return _("The game master must decide.")
        if battles := due_battles(world):
            return self._fight(battles)
        if not world.acting:
            self._give(EndPhase(), GAME_MASTER)
        elif not self._follow(player := world.acting[0], world.state.phase):
            for duty in list(self._rules.duties(world, player)):
                self._give(duty, player)
            self._give(EndTurn(player=player), player)
        return ""

    def _answer(self, question: Question) -> None:
        campaign, player = self._campaign, question.player
        known = self._viewer.view(campaign, player).known
        lines = campaign.messages.get(player, Message()).lines if player is not None else ()
        orders = [self._order(line, player or 0) for line in lines if line.phrase]
        form = answer_kinds(campaign.book)[question.kind].pose(known.world, question)
        try:
            self._give(self._rules.answer(known, question, orders) or form.order(), player)
        except Refusal:
            self._give(form.order(), player)

    def _fight(self, battles: Sequence[int]) -> str:
        """Rolls a battle. One that is begun in the panel, or that cannot be rolled, waits."""
        world = self._campaign.world
        for province in battles if self._rolls else ():
            if not world.state.clashes[province].fight:
                try:
                    self._give(ResolveBattle(province=province), GAME_MASTER)
                except Refusal:
                    continue
                return ""
        places = format_list(map(world.place, battles))
        return _("Play waits for the results from {provinces}.").format(provinces=places)

    def _order(self, line: MessageLine, player: Player) -> Order:
        if line.phrase not in self._phrases:
            raise damaged()
        return self._phrases[line.phrase].order(line.values, player)

    def _follow(self, player: Player, phase: str | None) -> bool:
        """Deals with the player's next lines, up to one order for this phase. `None`: with none.

        Returns whether there was such an order.
        """
        while (message := self._campaign.messages.get(player)) and message.lines[message.done :]:
            line, world = message.lines[message.done], self._campaign.world
            due = self._phrases[line.phrase].phase if line.phrase in self._phrases else ""
            is_late = due not in ("", *self._rules.phases_left(world, player))
            if not is_late and (phase is None or due not in ("", phase)):
                break
            messages = {**self._campaign.messages, player: message.but(done=message.done + 1)}
            self._campaign = self._campaign.but(messages=messages)
            if line.refusal:
                self._report(player, "line_refused", line, line.refusal)
            elif is_late:
                self._skip(player, line, _("The time for this order has passed in this round."))
            elif due:
                try:
                    self._give(as_it_stands(world, self._order(line, player)), player)
                except Refusal as refusal:
                    self._skip(player, line, str(refusal))
                return True
        return False

    def _skip(self, player: Player, line: MessageLine, reason: str) -> None:
        self._report(player, "order_skipped", line, reason)
        text = _("The order “{name}” of {player} is skipped. {text}")
        name = self._campaign.players[player]
        self._skipped.append(text.format(name=line.shown, player=name, text=reason))

    def _report(self, player: Player, kind: str, line: MessageLine, reason: str) -> None:
        draft = self._campaign.draft()
        draft.tell(player, kind, name=Wording(en=line.shown), text=Wording(en=reason))
        self._campaign = concluded(self._campaign, draft)
