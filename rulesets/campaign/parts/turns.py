"""How play goes from phase to phase, and which orders are on offer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.state import Player, Tally
from rulesets.campaign.model.world import S, World, WorldDraft
from rulesets.campaign.parts.battles import due_battles
from rulesets.campaign.parts.scoring import declare, ending_now, turn_takers
from rulesets.language import _
from rulesets.problems import Refusal


def _open_phase(draft: WorldDraft[Any], at: int) -> None:
    phase = draft.book.game.phases()[at]
    draft.change(phase=phase.id, waiting=() if phase.acts == "game_master" else turn_takers(draft))
    draft.book.part(Turns).phase_begins(draft)


def _close_phase(draft: WorldDraft[Any]) -> None:
    phases = draft.book.game.phases()
    if (following := phases.index(draft.phase) + 1) < len(phases):
        _open_phase(draft, following)
    else:
        draft.book.part(Turns).round_ends(draft)
        finish_round(draft)


def finish_round(draft: WorldDraft[Any]) -> None:
    """Ends the campaign if a victory condition is met, and otherwise begins the next round."""
    if ending := ending_now(draft):
        draft.change(waiting=())
        declare(draft, ending)
    else:
        begin_next_round(draft)


def begin_next_round(draft: WorldDraft[Any]) -> None:
    draft.next_round()
    draft.book.part(Turns).begin(draft)


def _require_finished(draft: WorldDraft[Any], players: Sequence[Player]) -> None:
    for province in due_battles(draft)[:1]:
        message = _("The battle of {province} must be settled first.")
        raise Refusal(message.format(province=draft.place(province)))
    draft.book.part(Turns).require_finished(draft, players)


def _end_turn(draft: WorldDraft[Any], player: Player) -> None:
    _require_finished(draft, (player,))
    draft.change(waiting=tuple(other for other in draft.state.waiting if other != player))
    draft.book.part(Turns).carry_on(draft)


def _end_phase(draft: WorldDraft[Any]) -> None:
    _require_finished(draft, draft.state.waiting)
    _close_phase(draft)


def _carry_on(draft: WorldDraft[Any]) -> None:
    state, still_in = draft.state, turn_takers(draft)
    if state.ending:
        return
    draft.change(waiting=tuple(player for player in state.waiting if player in still_in))
    if not (draft.state.waiting or state.questions or draft.phase.acts == "game_master"):
        _close_phase(draft)


@dataclass(frozen=True)
class Turns(Generic[S]):
    """The course of play. By default each phase ends when all are done, and the next begins."""

    #: What each player would receive now. Paying it out is up to the game.
    incomes: Callable[[World[S]], Mapping[Player, Tally]] = lambda _world: {}

    # The default course of play calls these three.
    phase_begins: Callable[[WorldDraft[S]], None] = lambda _draft: None
    round_ends: Callable[[WorldDraft[S]], None] = lambda _draft: None
    #: Raises a `Refusal` if one of the players has yet to do something in this phase.
    require_finished: Callable[[WorldDraft[S], Sequence[Player]], None] = lambda *_any: None

    # A game with another course of play replaces these four, and calls `finish_round`.
    #: Opens a round.
    begin: Callable[[WorldDraft[S]], None] = lambda draft: _open_phase(draft, 0)
    end_turn: Callable[[WorldDraft[S], Player], None] = _end_turn
    end_phase: Callable[[WorldDraft[S]], None] = _end_phase
    #: Plays on until someone must act, after an answer, a battle or an override.
    carry_on: Callable[[WorldDraft[S]], None] = _carry_on


@dataclass(frozen=True)
class Orders(Generic[S]):
    """The game's own orders. Each function gets a province, or `None` for the general forms."""

    #: By their ids, which stand in files and must never change.
    kinds: Mapping[str, type[Order]] = field(default_factory=dict)
    #: What a player can order. The view drops what is out of turn.
    forms: Callable[[World[S], Player, int | None], Iterable[Form]] = lambda *_any: ()
    overrides: Callable[[World[S], int | None], Iterable[Form]] = lambda *_any: ()
