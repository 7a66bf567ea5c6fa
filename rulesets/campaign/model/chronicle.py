"""What happened. Entries hold facts, and are put into words when they are read."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from rulesets.campaign.model.state import Player
from rulesets.values import Frozen, Wording

Changed = bool | int | Wording


class ChronicleEntry(Frozen):
    kind: str
    phase: str = ""
    #: The players who know of it. `None`: all.
    seen_by: tuple[Player, ...] | None = None
    player: Player | None = None
    other: Player | None = None
    province: int | None = None
    #: Where troops came from, and where they are sent.
    origin: int | None = None
    target: int | None = None
    units: Mapping[str, int] = Field(default_factory=dict)
    #: Whether `units` appear for `player`, or vanish. They never do without such an entry.
    balance: Literal[-1, 0, 1] = 0
    stock: Mapping[str, int] = Field(default_factory=dict)
    number: int = 0
    #: A key of the game's `terms`.
    term: str = ""
    name: Wording | None = None
    text: Wording | None = None
    #: What a ruling changed: the value before, and after. `term` or `name` says of what.
    change: tuple[Changed, Changed] | None = None
    dice: tuple[int, ...] = ()
    #: The log of a battle.
    details: tuple[str, ...] = ()
    override: bool = False
    #: The first entry that an order makes holds the order, for `read_order`.
    order: Mapping[str, Any] | None = None
