"""The values that make up a roster.

Costs, profiles, rules and categories are the answers that were stored with it. They are stale
after an edit: an evaluation has the present ones, and `with_answers` stores them.
"""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.files.limits import InputLimit
from rulesets.language import N_

SELECTIONS = InputLimit(50_000, N_("There are more selections than the limit of {limit}."))
NUMBER = InputLimit(1_000_000, N_("A selection's number is larger than the limit of {limit}."))
#: The entry id of the category that holds what has no primary one.
NO_CATEGORY = "(No Category)"


def new_id() -> str:
    digits = secrets.token_hex(8)
    return "-".join(digits[at : at + 4] for at in range(0, 16, 4))


@dataclass(frozen=True, slots=True)
class Unknown:
    """The attributes and child elements that we do not know, and write back as they came."""

    attributes: tuple[tuple[str, str], ...] = ()
    #: Each as XML.
    children: tuple[str, ...] = ()


NOTHING = Unknown()


@dataclass(frozen=True, slots=True)
class Cost:
    type_id: str
    name: str
    value: float
    unknown: Unknown = NOTHING


@dataclass(frozen=True, slots=True)
class Characteristic:
    type_id: str
    name: str
    value: str
    unknown: Unknown = NOTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    id: str
    name: str
    type_id: str = ""
    type_name: str = ""
    characteristics: tuple[Characteristic, ...] = ()
    #: Values for other programs' layouts, which are not shown.
    attributes: tuple[Characteristic, ...] = ()
    hidden: bool = False
    publication_id: str = ""
    page: str = ""
    unknown: Unknown = NOTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    id: str
    name: str
    description: str = ""
    hidden: bool = False
    publication_id: str = ""
    page: str = ""
    unknown: Unknown = NOTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class Publication:
    id: str
    name: str
    unknown: Unknown = NOTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """What categories, selections and forces have in common."""

    id: str
    name: str
    entry_id: str
    custom_name: str = ""
    custom_notes: str = ""
    publication_id: str = ""
    page: str = ""
    rules: tuple[Rule, ...] = ()
    profiles: tuple[Profile, ...] = ()
    unknown: Unknown = NOTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class Category(Part):
    primary: bool = False


@dataclass(frozen=True, slots=True)
class Tie:
    """Says that a selection is associated with the one whose id is `to`."""

    association_id: str
    to: str
    name: str = ""
    unknown: Unknown = NOTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection(Part):
    #: How many there are in all, not for each of the parent's.
    number: int = 1
    type: str = "upgrade"
    group_id: str = ""
    selections: "tuple[Selection, ...]" = ()
    #: For all `number` of it, without the selections that it holds.
    costs: tuple[Cost, ...] = ()
    categories: tuple[Category, ...] = ()
    ties: tuple[Tie, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Force(Part):
    catalogue_id: str = ""
    catalogue_name: str = ""
    catalogue_revision: str = ""
    selections: tuple[Selection, ...] = ()
    forces: "tuple[Force, ...]" = ()
    costs: tuple[Cost, ...] = ()
    categories: tuple[Category, ...] = ()
    publications: tuple[Publication, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster:
    id: str
    name: str
    game_id: str
    game_name: str = ""
    game_revision: str = ""
    version: str = "2.03"
    custom_notes: str = ""
    costs: tuple[Cost, ...] = ()
    #: A negative value means no limit.
    cost_limits: tuple[Cost, ...] = ()
    forces: tuple[Force, ...] = ()
    unknown: Unknown = NOTHING


def walk(part: Roster | Force | Selection) -> Iterator[Force | Selection]:
    """All forces and selections below, each before what it holds."""
    waiting = list(reversed(children_of(part)))
    while waiting:
        child = waiting.pop()
        yield child
        waiting += reversed(children_of(child))


def children_of(part: Roster | Force | Selection) -> tuple[Force | Selection, ...]:
    if isinstance(part, Selection):
        return part.selections
    return part.forces if isinstance(part, Roster) else part.selections + part.forces


def count_selections(part: Roster | Force | Selection) -> int:
    return sum(isinstance(child, Selection) for child in walk(part))
