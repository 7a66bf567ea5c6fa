"""The event table: drawing from it, and editing it in a running campaign."""

from collections.abc import Mapping
from itertools import accumulate, count
from typing import Any, TypeVar

from rulesets.campaign.forms import CampaignTable, Form, Row
from rulesets.campaign.model.state import Event, Player, Tally
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.campaign.orders.order import Override, Text
from rulesets.dice.rolls import Dice
from rulesets.forms import Input
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER, Count, Whole, Wording

K = TypeVar("K")


def _heading(number: str) -> str:
    return _(Event.model_fields[number].title or "")


def draw(weights: Mapping[K, int], dice: Dice) -> tuple[K, int] | None:
    """A key, and the roll that chose it. `None` if nothing has any weight."""
    total = sum(weights.values())
    if not total:
        return None
    face = dice.roll(total).total
    bounds = zip(weights, accumulate(weights.values()), strict=True)
    return next(key for key, bound in bounds if face <= bound), face


def grant(draft: WorldDraft[Any], player: Player, amounts: Tally) -> None:
    """Changes a stock either way, and says so."""
    changes = draft.earn(player, amounts)
    if gains := {key: amount for key, amount in changes.items() if amount > 0}:
        draft.tell(player, "stock_gained", stock=gains)
    if losses := {key: -amount for key, amount in changes.items() if amount < 0}:
        draft.tell(player, "stock_lost", stock=losses)


def reworded(old: Wording, text: str) -> Wording:
    """An untouched text keeps its translation."""
    return old if text == str(old) else Wording(en=text)


class WriteEvent(Override):
    title = N_("Change the Event")

    #: `None`: a new one.
    event: str | None = None
    name: Text
    text: Text = ""
    weight: Count = 1
    gold: Whole = 0
    units: Whole = 0
    mana: Whole = 0
    production: Whole = 0
    rounds: Count = 0

    @classmethod
    def of(cls, world: World[Any], key: str | None) -> Form:
        event = world.state.events.get(key) or Event()
        numbers = [
            Input(
                number,
                _heading(number),
                "number",
                getattr(event, number),
                least=0 if number == "rounds" else -LARGEST_NUMBER,
            )
            for number in world.book.game.event_numbers
        ]
        often = _("How often it is drawn, against the other weights.")
        return cls.form(
            None,
            Input("name", _("Name"), "text", str(event.name)),
            Input("text", _("Story"), "lines", str(event.text)),
            Input("weight", _("Weight"), "number", event.weight, hint=often),
            *numbers,
            hint=_("Its numbers are added to what the player has. A negative one takes away."),
            title="" if key else _("Add an Event"),
            event=key,
        )

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        if not self.name:
            raise Refusal(_("An event needs a name."))
        events = draft.state.events
        key = self.event or next(f"own_{n}" for n in count(1) if f"own_{n}" not in events)
        old = events.get(key) or Event()
        event = old.but(
            name=reworded(old.name, self.name),
            text=reworded(old.text, self.text),
            **self.model_dump(include={"weight", *draft.book.game.event_numbers}),
        )
        draft.enter("events", key, event)
        draft.record("event_changed", (), name=event.name)


class RemoveEvent(Override):
    title = N_("Remove the Event")

    event: str

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        if self.event not in draft.state.events:
            raise Refusal(_("This event is no longer in the table."))
        draft.record("event_removed", (), name=draft.state.events[self.event].name)
        draft.enter("events", self.event, None)


def event_table(world: World[Any]) -> CampaignTable:
    numbers = world.book.game.event_numbers
    rows = [
        Row(
            [str(event.name), event.weight, *(getattr(event, n) for n in numbers), str(event.text)],
            forms=[WriteEvent.of(world, key), RemoveEvent.form(None, event=key)],
        )
        for key, event in world.state.events.items()
    ]
    return CampaignTable(
        _("Event Table"),
        [_("Event"), _("Weight"), *(_heading(number) for number in numbers), _("Story")],
        rows,
        id="events",
        empty=_("Without events in the table, none will happen."),
        forms=[WriteEvent.of(world, None)],
        reported=False,
    )
