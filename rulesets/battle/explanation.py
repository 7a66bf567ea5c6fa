"""A game's quick-reference tables, and the chain of rolls behind a number."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.battle.odds import format_chance
from rulesets.battle.state import Role


@dataclass(frozen=True)
class ReferenceTable:
    """Plain text in the user's language, ready to show or print."""

    id: str
    title: str
    #: The first one stands above the rows' own headings.
    columns: Sequence[str]
    #: The first cell of each is its heading.
    rows: Sequence[Sequence[str]]
    note: str = ""
    house: bool = False


@dataclass(frozen=True)
class Cell:
    table: str
    #: Positions in `ReferenceTable.rows` and in that row.
    row: int
    column: int


@dataclass(frozen=True)
class Link:
    """Such as `hit on 8+ (KK 3 against 3, +2 for walking)`."""

    text: str
    chance: float | None = None
    cell: Cell | None = None


@dataclass(frozen=True)
class Reason:
    """Such as `Soldiers strike Knights`, its rolls, and the chance that all succeed."""

    title: str
    links: Sequence[Link]
    chance: float | None = None
    side: Role | None = None

    def __str__(self) -> str:
        alone = self.chance is None
        links = (
            f"{link.text} {format_chance(link.chance)}"
            if alone and link.chance is not None
            else link.text
            for link in self.links
        )
        chance = "" if self.chance is None else format_chance(self.chance)
        return ": ".join(filter(None, (self.title, ", ".join(links), chance)))
