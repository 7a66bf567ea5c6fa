"""A round, and the five steps of each player's turn."""

import math

from rulesets.campaign.model.game import Phase
from rulesets.campaign.model.state import Player, Tally
from rulesets.campaign.parts.scoring import turn_takers
from rulesets.campaign.parts.turns import finish_round
from rulesets.games.elements import arrivals, events, scouting
from rulesets.games.elements.rules import GOLD, rules_of
from rulesets.games.elements.state import ElementsDraft
from rulesets.language import _
from rulesets.problems import Refusal


def phases() -> list[Phase]:
    return [
        Phase(
            "scout",
            _("Scouting"),
            _("Read the scout's report, and choose where to send the next."),
            "in_turn",
        ),
        Phase(
            "arrivals",
            _("Arrivals"),
            _("Marching troops arrive, and battles are fought."),
            "game_master",
        ),
        Phase(
            "event",
            _("Random event"),
            _("The dice say whether an event happens. The game master plays it out."),
            "game_master",
        ),
        Phase("timed", _("Timed events"), _("What was set for this turn happens."), "game_master"),
        Phase("orders", _("Orders"), _("Talk, recruit, order marches and cast spells."), "in_turn"),
    ]


def open_round(draft: ElementsDraft) -> None:
    draft.change(phase="scout", waiting=turn_takers(draft))
    for player, income in scouting.incomes(draft).items():
        _pay_income(draft, player, income)
    arrivals.recruits_arrive(draft)
    scouting.scout_returns(draft, draft.state.waiting[0])


def _pay_income(draft: ElementsDraft, player: Player, income: Tally) -> None:
    """Pays the income. Mana for which the character has no room is sold."""
    rules, stock = rules_of(draft.ruleset), draft.seat(player).stock
    spare = {
        key: max(0, income[key] - max(0, rules.mana_limit - stock.get(key, 0)))
        for key in (rules.elements if rules.mana_limit else ())
    }
    kept = {key: amount - spare.get(key, 0) for key, amount in income.items()}
    draft.tell(player, "income", stock=draft.earn(player, kept))
    if sold := sum(spare.values()):
        price = draft.earn(player, {GOLD: math.ceil(sold / rules.mana_per_gold)})
        draft.tell(player, "mana_sold", number=sold, stock=price)


def _next_turn(draft: ElementsDraft) -> None:
    still_in = turn_takers(draft)
    waiting = tuple(player for player in draft.state.waiting[1:] if player in still_in)
    if waiting:
        draft.change(phase="scout", waiting=waiting)
        scouting.scout_returns(draft, waiting[0])
    else:
        finish_round(draft)


def end_step(draft: ElementsDraft) -> None:
    player = draft.state.waiting[0]
    match draft.state.phase:
        case "scout":
            draft.change(phase="arrivals")
            arrivals.expel_guests(draft, player)
        case "orders":
            _next_turn(draft)
        case "arrivals" if draft.state.clashes:
            message = _("The battle of {province} must be settled first.")
            raise Refusal(message.format(province=draft.place(next(iter(draft.state.clashes)))))
    carry_on(draft)


def carry_on(draft: ElementsDraft) -> None:
    """Moves play on past the steps in which nobody has anything to decide."""
    while not (draft.state.questions or draft.state.ending):
        state = draft.state
        if not state.waiting or state.waiting[0] not in turn_takers(draft):
            _next_turn(draft)
        elif state.phase == "arrivals":
            if not state.clashes:
                arrivals.arrive(draft, state.waiting[0])
            if draft.state.clashes:
                return
            draft.change(phase="event")
            events.check_for_event(draft, state.waiting[0])
        elif state.phase == "event":
            draft.change(phase="timed")
        elif state.phase == "timed":
            events.timed_events_happen(draft, state.waiting[0])
            draft.change(phase="orders")
        else:
            return
