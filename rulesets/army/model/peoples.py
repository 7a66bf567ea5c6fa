"""Peoples and the shape of their ladders."""

import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rulesets.army.model.catalogue import Entry, GameData
from rulesets.language import _
from rulesets.values import AnyCase, Handwritten, Id, Ids, Positive, Share

Multiplier = Literal["armies", "council", "league"]


class Rank(Entry):
    #: The most models, for each branch.
    contingent: Positive
    #: The roster's field that multiplies the contingent.
    times: Annotated[Multiplier | Literal["once"], AnyCase] = "armies"
    #: On a tie, the first is the chosen one.
    branches: Ids = ()
    #: Always open, and opens nothing.
    outside: bool = False
    house: bool = False


class People(Entry):
    #: From the lowest up.
    ranks: Mapping[Id, Rank] = Field(default_factory=dict)
    #: Ranks from the lowest up, where an overlay puts a new one between those of its base.
    order: Ids = ()
    branches: Mapping[Id, Entry] = Field(default_factory=dict)
    effects: GameData = Field(default_factory=dict)
    house: bool = False

    def branch_name(self, branch: str) -> str:
        return str(self.branches[branch].name) if branch in self.branches else branch


class Step(Handwritten):
    """With this share of the rank `below` filled, a rank `allows` this share of its own."""

    below: Share
    allows: Share


class LadderRules(Handwritten):
    steps: tuple[Step, ...] = ()
    #: What the branch that was not chosen may have.
    other_branch: Share = Fraction(0)

    @field_validator("steps")
    @classmethod
    def _steps_rise(cls, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        if any(a.below >= b.below or a.allows > b.allows for a, b in pairwise(steps)):
            raise ValueError(_("Each step must ask for more, and allow no less, than the last."))
        return steps


class Rulings(Handwritten):
    """Where the ladder can be read in two ways."""

    other_branch_of: Annotated[Literal["contingent", "allowance"], AnyCase] = "contingent"
    rounding: Annotated[Literal["down", "up"], AnyCase] = "down"

    def rounded(self, allowance: Fraction) -> int:
        return math.floor(allowance) if self.rounding == "down" else math.ceil(allowance)
