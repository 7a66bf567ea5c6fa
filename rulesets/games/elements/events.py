"""Random and timed events. The game master sets their outcome."""

from rulesets.campaign.model.naming import player_options
from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.state import Player, Question, cheapest, divided, squads_of
from rulesets.campaign.orders.basic import Answer, Override, Text
from rulesets.campaign.orders.events import draw, grant
from rulesets.forms import Input, Option
from rulesets.games.elements.arrivals import put_right
from rulesets.games.elements.rules import GOLD, ElementsEvent, rules_of
from rulesets.games.elements.state import Elements, ElementsDraft, Outcome, Timed, home_of
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER, Count, Whole, Wording

_MOST_UNITS = 1000
_LONGEST_DELAY = 1000


class WithOutcome(Order):
    text: Text = ""
    gold: Whole = 0
    mana: Whole = 0
    element: str | None = None
    units: Whole = 0
    #: In rounds. 0: at once.
    delay: Count = 0

    def timed(self, draft: ElementsDraft, player: Player | None) -> Timed:
        if self.element not in (None, *rules_of(draft.ruleset).elements):
            raise Refusal(_("There is no such element in this game."))
        outcome = Outcome(**self.model_dump(include=set(Outcome.model_fields)))
        round = min(LARGEST_NUMBER, draft.state.round + self.delay)
        return Timed(round=round, player=player, outcome=outcome)


def outcome_inputs(world: Elements, event: ElementsEvent, delay: int = 0) -> list[Input]:
    elements = [Option(key, str(e.name)) for key, e in rules_of(world.ruleset).elements.items()]
    gains = _("The player gains what is entered below. A minus makes it a loss.")
    home = _("Volunteers join at home. A loss takes the cheapest, at home first.")
    return [
        Input("text", _("What happens"), "lines", hint=gains),
        Input("gold", _("Gold"), "number", event.gold, least=-LARGEST_NUMBER),
        Input("mana", _("Mana"), "number", event.mana, least=-LARGEST_NUMBER),
        Input(
            "element",
            _("Which mana"),
            "choice",
            options=[Option(None, _("Each element")), *elements],
        ),
        Input(
            "units",
            _("Units"),
            "number",
            event.units,
            least=-_MOST_UNITS,
            most=_MOST_UNITS,
            hint=home,
        ),
        Input("delay", _("Delay in rounds"), "number", delay, most=_LONGEST_DELAY),
    ]


def set_off(draft: ElementsDraft, timed: Timed, player: Player) -> None:
    """Schedules an event, or lets it happen at once if it is due."""
    if timed.round <= draft.state.round:
        _befall(draft, player, timed.outcome)
    else:
        _schedule(draft, timed)


def _schedule(draft: ElementsDraft, timed: Timed) -> None:
    draft.change(timed=(*draft.state.timed, timed))
    draft.record("timed_set", (), number=timed.round, text=Wording(en=timed.outcome.text))


def _befall(draft: ElementsDraft, player: Player, outcome: Outcome) -> None:
    rules = rules_of(draft.ruleset)
    draft.tell(
        player, "outcome" if outcome.text else "outcome_untold", text=Wording(en=outcome.text)
    )
    mana = {key: outcome.mana for key in rules.elements if outcome.element in (None, key)}
    grant(draft, player, {GOLD: outcome.gold, **mana})
    if outcome.units > 0:
        _welcome_volunteers(draft, player, min(outcome.units, _MOST_UNITS))
    elif outcome.units < 0:
        _lose_units(draft, player, -outcome.units)


def _welcome_volunteers(draft: ElementsDraft, player: Player, count: int) -> None:
    home, unit = home_of(draft, player), rules_of(draft.ruleset).volunteer
    if home is not None and unit in draft.ruleset.units:
        draft.add_loose(home, player, squads_of({unit: count}))
        draft.tell(player, "gained", province=home, units={unit: count}, balance=1)


def _lose_units(draft: ElementsDraft, player: Player, count: int) -> None:
    """Takes units from the player: at home first, then wherever else they have troops."""
    home = home_of(draft, player)
    own = [(id, force) for id, force in draft.all_forces() if force.owner == player]
    own.sort(key=lambda found: (found[0] != home, found[0], found[1].id))
    for province, force in own:
        if lost := cheapest(force.squads, count, draft.book.price):
            count -= lost.total()
            draft.update(province, force.but(squads=divided(force.squads, lost)[1]))
            draft.tell(player, "lost", province=province, units=lost, balance=-1)
    for province in list(draft.state.clashes):
        put_right(draft, province)


def check_for_event(draft: ElementsDraft, player: Player) -> None:
    dice = draft.dice("event", player)
    throw = dice.roll(100)
    weights = {key: event.weight for key, event in draft.state.events.items()}
    drawn = throw.total <= rules_of(draft.ruleset).event_chance * 100 and draw(weights, dice)
    if not drawn:
        draft.tell(player, "no_event", dice=throw.faces)
        return
    event = draft.state.events[drawn[0]]
    draft.tell(player, "happening", name=event.name, text=event.text, dice=(throw.total, drawn[1]))
    draft.ask(Question(kind="event", asker=player, term=drawn[0]))


def timed_events_happen(draft: ElementsDraft, player: Player) -> None:
    """Lets due events happen. Those for every player do so on the first turn of their round."""
    due = [
        t for t in draft.state.timed if t.round <= draft.state.round and t.player in (None, player)
    ]
    draft.change(timed=tuple(timed for timed in draft.state.timed if timed not in due))
    for timed in due:
        for struck in draft.state.playing if timed.player is None else [player]:
            _befall(draft, struck, timed.outcome)


class SettleEvent(Answer, WithOutcome):
    title = N_("Play Out the Event")
    answers = "event"

    @classmethod
    def pose(cls, world: Elements, question: Question) -> Form:
        event = world.state.events.get(question.term) or ElementsEvent()
        hint = _("{player}: {name}. {text} How the player handles it decides the effect.")
        hint = hint.format(player=world.name(question.asker), name=event.name, text=event.text)
        return cls.form(None, *outcome_inputs(world, event), hint=hint)

    def settle(self, draft: ElementsDraft, question: Question) -> None:
        set_off(draft, self.timed(draft, question.asker), question.asker or 0)


class Schedule(Override, WithOutcome):
    title = N_("Add a Timed Event")

    #: `None`: every player.
    whom: Player | None = None

    @classmethod
    def of(cls, world: Elements) -> Form:
        players = [Option(None, _("Every player")), *player_options(world)]
        whom = Input("whom", _("For"), "choice", options=players)
        hint = _("It happens in the step for timed events. Players learn of it only then.")
        return cls.form(None, whom, *outcome_inputs(world, ElementsEvent(), delay=1), hint=hint)

    def carry_out(self, draft: ElementsDraft) -> None:
        if self.whom is not None:
            draft.seat(self.whom)
        draft.overriding = False
        _schedule(draft, self.timed(draft, self.whom))


class Unschedule(Override):
    title = N_("Remove the Timed Event")

    position: int

    def carry_out(self, draft: ElementsDraft) -> None:
        timed = list(draft.state.timed)
        if self.position not in range(len(timed)):
            raise Refusal(_("This event is over already."))
        draft.record("timed_removed", (), text=Wording(en=timed.pop(self.position).outcome.text))
        draft.change(timed=tuple(timed))
