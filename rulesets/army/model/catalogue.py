"""What a ruleset offers: units and gear."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rulesets.army.model.profile import WrittenProfile
from rulesets.language import _, format_number
from rulesets.values import (
    AnyCase,
    Count,
    Handwritten,
    Id,
    Ids,
    Points,
    Positive,
    Share,
    Whole,
    Wording,
)

#: Data that only the game's own code understands. Its scalars are text until the game reads them.
GameData = Mapping[str, Any]


class Entry(Handwritten):
    """Anything in a ruleset that has a name. Without one, its id stands in."""

    name: Wording = Wording()
    #: One line on what it does.
    text: Wording = Wording()

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        bare_name = isinstance(data, Mapping) and data and data.keys() <= {"en", "de"}
        return {"name": data} if bare_name or isinstance(data, str) else data


def _house_parts(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return value
    whole = {"true": ("profile", "points"), "yes": ("profile", "points"), "false": (), "no": ()}
    return whole.get(str(value).lower(), (value,))


class Size(Handwritten):
    """How many models one squad has."""

    min: Positive = 1
    max: Positive | None = None

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        """Reads `10`, `5-20` and `5+`."""
        if not isinstance(data, str | int):
            return data
        if found := re.fullmatch(r"\s*(\d+)\s*(?:[-–]\s*(\d+)|\+)\s*", str(data)):
            return {"min": found[1]} | ({"max": found[2]} if found[2] else {})
        return {"min": data, "max": data}

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.max is not None and self.max < self.min:
            raise ValueError(_("“min” is more than “max”."))
        return self

    def __str__(self) -> str:
        if self.max is None:
            return f"{self.min}+"
        return "–".join(map(str, sorted({self.min, self.max})))


class Unit(Entry):
    plural: Wording = Wording()
    #: Absent: every people may take it.
    people: Id | None = None
    rank: Id | None = None
    branch: Id | None = None
    points: Points = 0
    profile: WrittenProfile = Field(default_factory=dict)
    categories: Ids = ()
    #: What a new squad of it starts with.
    gear: Ids = ()
    size: Size = Size()
    #: The squads that Fill makes of it. Absent: by its price, and with its `gear`.
    usual_size: Positive | None = None
    usual_gear: Ids = ()
    #: Its own prices, by item.
    gear_points: Mapping[Id, Points] = Field(default_factory=dict)
    #: The most points that one squad may spend, by gear group.
    budgets: Mapping[Id, Points] = Field(default_factory=dict)
    effects: GameData = Field(default_factory=dict)
    #: Which values the game's text does not give. `true` stands for both.
    house: Annotated[
        tuple[Annotated[Literal["profile", "points"], AnyCase], ...], BeforeValidator(_house_parts)
    ] = ()

    @property
    def all_names(self) -> list[str]:
        """Its singular and its plural, in every language."""
        return [*self.name.in_all_languages(), *self.plural.in_all_languages()]

    def named(self, count: int) -> str:
        return str(self.name if count == 1 else self.plural or self.name)

    def counted(self, count: int) -> str:
        return f"{format_number(count)} {self.named(count)}"


class TroopType(Entry):
    """A part of the mix that Fill aims for, such as riders."""

    #: Units or categories. Empty: whatever no other part has.
    of: Ids = ()
    #: Of a usual army's points.
    share: Share = Fraction(0)


class GearGroup(Entry):
    #: How many items of the group one squad may have. Absent: any number.
    most: Positive | None = None
    #: How many a squad must have, as far as it can take them.
    least: Count = 0

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.most is not None and self.most < self.least:
            raise ValueError(_("“least” is more than “most”."))
        return self


class Gear(Entry):
    """Whatever a squad can be given: weapons, armour, mounts, spells, formations."""

    group: Id | None = None
    points: Points = 0
    #: Whether each model carries and pays for one, or the squad has one in all.
    per: Annotated[Literal["model", "squad"], AnyCase] = "model"
    #: Only beside all of these items.
    needs: Ids = ()
    #: Once in an army.
    unique: bool = False
    people: Id | None = None
    #: Units or categories. Empty: anyone.
    only_for: Ids = ()
    #: The least values of the unit's own profile, before any gear.
    requires: Mapping[str, Whole] = Field(default_factory=dict)
    bonus: WrittenProfile = Field(default_factory=dict)
    #: `pair_bonus` is earned only together with the item `pair`.
    pair: Id | None = None
    pair_bonus: WrittenProfile = Field(default_factory=dict)
    #: Weapons and shields take hands, and fall under the ruleset's `wielding`.
    hands: Count = 0
    simple: bool = False
    #: Categories that the squad gains, such as `mounted`.
    grants: Ids = ()
    effects: GameData = Field(default_factory=dict)
    house: bool = False

    def copies(self, models: int) -> int:
        """How many of the item a squad of so many models has."""
        return min(models, 1) if self.per == "squad" else models


class Wielding(Handwritten):
    """What it takes to hold more than one weapon or shield."""

    hands: Positive = 2
    #: The value that two items ask for. Absent: free hands are enough.
    stat: str | None = None
    #: The value needed for two simple items.
    simple_pair: Whole = 0
    #: Otherwise the higher requirement rises by `surcharge`, to at most `cap`.
    surcharge: Whole = 0
    cap: Whole | None = None
