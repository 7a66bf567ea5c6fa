"""The chain of rolls behind a number, and where each stands in the game's tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.battle.odds import format_chance
from rulesets.battle.state import Role, title_of


@dataclass(frozen=True)
class TableCell:
    table: str
    #: Positions in `Table.rows` and in that row.
    row: int
    column: int


@dataclass(frozen=True)
class RollStep:
    """One roll in an explanation, such as `hit on 8+ (KK 3 against 3, +2 for walking)`."""

    text: str
    chance: float | None = None
    cell: TableCell | None = None


@dataclass(frozen=True)
class Reason:
    """One explained attack: a heading, its rolls, and the chance that all succeed."""

    title: str
    links: Sequence[RollStep]
    chance: float | None = None
    side: Role | None = None

    @property
    def heading(self) -> str:
        return f"{title_of(self.side)} · {self.title}" if self.side else self.title

    @property
    def lines(self) -> list[str]:
        """The rolls in words: one line for a chain, or one for each roll that stands alone."""
        if self.chance is not None:
            chain = ", ".join(link.text for link in self.links)
            return [": ".join(filter(None, (chain, format_chance(self.chance))))]
        return [
            link.text if link.chance is None else f"{link.text}: {format_chance(link.chance)}"
            for link in self.links
        ]
