"""A player's message for the current round, as the campaign keeps it."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from rulesets.values import Count, Frozen


class MessageLine(Frozen):
    """A line that was meant as an order."""

    typed: str
    #: The id of its phrase, and the order's values. Empty if it was refused.
    phrase: str = ""
    values: Mapping[str, Any] = Field(default_factory=dict)
    #: What it was taken for, if a name had a slip.
    read_as: str = ""
    refusal: str = ""
    #: Why it is impossible as things stand, though an earlier order may change that.
    doubt: str = ""

    @property
    def shown(self) -> str:
        return self.typed if len(self.typed) <= 200 else f"{self.typed[:199]}…"


class Message(Frozen):
    """It is secret from the other players. Its lines are in the order of their phases."""

    lines: tuple[MessageLine, ...] = ()
    #: In which it is written, and so its lines' refusals are.
    language: Literal["en", "de"] = "en"
    #: How many of the lines resolving has dealt with.
    done: Count = 0
