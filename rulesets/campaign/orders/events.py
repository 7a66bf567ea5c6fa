"""The event table: drawing from it, and editing it in a running campaign."""

from collections.abc import Mapping
from itertools import accumulate, count
from typing import Any, TypeVar

from pydantic import ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Event, Player, Tally
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.campaign.orders.basic import Override, Text
from rulesets.campaign.parts.reports import CampaignTable, Row
from rulesets.dice.rolls import Dice
from rulesets.files.validation import explain
from rulesets.forms import Input
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import Count, Wording

K = TypeVar("K")


def _numbers(world: World[Any]) -> dict[str, FieldInfo]:
    """The fields that the game adds to an event."""
    fields = world.book.game.event_model.model_fields
    return {key: field for key, field in fields.items() if key not in Event.model_fields}


def draw(weights: Mapping[K, int], dice: Dice) -> tuple[K, int] | None:
    """Draws a key, and returns it with the roll. `None` if nothing has any weight."""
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
    """The text as a `Wording`. An untouched one keeps its translation."""
    return old if text == str(old) else Wording(en=text)


class WriteEvent(Override):
    """Adds or changes an event. Its further keys are the numbers of the game's events."""

    model_config = ConfigDict(extra="allow")
    title = N_("Change the Event")

    #: `None`: a new one.
    event: str | None = None
    name: Text
    text: Text = ""
    weight: Count = 1

    @classmethod
    def of(cls, world: World[Any], key: str | None) -> Form:
        event = world.state.events.get(key) or world.book.game.event_model()
        numbers = [
            Input(
                number,
                _(field.title or ""),
                "number",
                getattr(event, number),
                least=next(limit.ge for limit in field.metadata if hasattr(limit, "ge")),
            )
            for number, field in _numbers(world).items()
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
        try:
            event = draft.book.game.event_model(weight=self.weight, **(self.model_extra or {}))
        except ValidationError as error:
            raise Refusal(explain(error)[0]) from error
        old = events.get(key) or Event()
        event = event.but(
            name=reworded(old.name, self.name), text=reworded(old.text, self.text), house=old.house
        )
        draft.enter("events", key, event)
        fields = (
            {"weight": Event.model_fields["weight"], **_numbers(draft)} if key in events else {}
        )
        for number, field in fields.items():
            before, after = getattr(old, number), getattr(event, number)
            if before != after:
                title = Wording(en=_(field.title or ""))
                draft.record("event_set", (), name=event.name, text=title, change=(before, after))
        if not draft.entries or (old.name, old.text) != (event.name, event.text):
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
    numbers = _numbers(world)
    rows = [
        Row(
            [str(event.name), event.weight, *(getattr(event, n) for n in numbers), str(event.text)],
            forms=[WriteEvent.of(world, key), RemoveEvent.form(None, event=key)],
        )
        for key, event in world.state.events.items()
    ]
    return CampaignTable(
        _("Event Table"),
        [_("Event"), _("Weight"), *(_(f.title or "") for f in numbers.values()), _("Story")],
        rows,
        id="events",
        empty=_("Without events in the table, none will happen."),
        forms=[WriteEvent.of(world, None)],
        reported=False,
    )
