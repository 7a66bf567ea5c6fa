"""A round, and the five steps of each player's turn."""

from rulesets.campaign.model.game import Phase
from rulesets.campaign.parts.scoring import turn_takers
from rulesets.campaign.parts.turns import finish_round
from rulesets.games.elements import arrivals, events, scouting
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
        draft.tell(player, "income", stock=draft.earn(player, income))
    arrivals.recruits_arrive(draft)
    scouting.scout_returns(draft, draft.state.waiting[0])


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
