"""The least roll for each grade of hit, by combat value."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from rulesets.language import N_, _
from rulesets.values import BadValue, Handwritten, Whole

#: In place of a least roll: no D100 gets there.
NEVER = 101
MOST_ROWS = 2_000


class HitRow(NamedTuple):
    """The rolls needed from one KW up to the next row's. The first row also covers lower ones."""

    KW: Whole
    light: Annotated[Whole, Field(title=N_("Light"))]
    medium: Annotated[Whole, Field(title=N_("Medium"))]
    heavy: Annotated[Whole, Field(title=N_("Heavy"))]
    critical: Annotated[Whole, Field(title=N_("Critical"))]
    #: Added to the damage.
    strength: Annotated[Whole, Field(title="TRS")] = 0

    @property
    def thresholds(self) -> tuple[int, int, int, int]:
        return self.light, self.medium, self.heavy, self.critical


def fault_in(rows: Sequence[HitRow]) -> tuple[int, str] | None:
    """The position of the first faulty row, and what is wrong with it."""
    for at, row in enumerate(rows):
        if not all(1 <= least <= NEVER for least in row.thresholds):
            return at, _("A least roll lies between 1 and 100; 101 or a dash means never.")
        if any(lower > higher for lower, higher in pairwise(row.thresholds)):
            return at, _("The rolls must not fall from light to medium, heavy and critical.")
    for at, (below, row) in enumerate(pairwise(rows), 1):
        if row.KW <= below.KW:
            return at, _("Its KW is repeated or out of order.")
        if any(now > before for before, now in zip(below.thresholds, row.thresholds, strict=True)):
            return at, _("A hit is harder here than in the row beside it, with a worse KW.")
    return None


def _sound(rows: tuple[HitRow, ...]) -> tuple[HitRow, ...]:
    if fault := fault_in(rows):
        at, cause = fault
        message = _("The row for KW {KW}: {cause}").format(KW=rows[at].KW, cause=cause)
        raise BadValue(message, at)
    return rows


Rows = Annotated[tuple[HitRow, ...], Field(max_length=MOST_ROWS), AfterValidator(_sound)]


class HitTable(Handwritten):
    rows: Annotated[Rows, Field(min_length=1, title=N_("Hit table"))]
    #: The other half of a two-sided table, by the foe's own KW. Absent: foes use `rows` too.
    foe_rows: Annotated[Rows, Field(title=N_("Hit table for the foes"))] = ()

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        return {"rows": data} if isinstance(data, list | tuple) else data

    def half(self, *, player: bool) -> tuple[HitRow, ...]:
        return self.rows if player else self.foe_rows or self.rows

    @cached_property
    def _starts(self) -> dict[bool, list[int]]:
        return {player: [row.KW for row in self.half(player=player)] for player in (True, False)}

    @cached_property
    def greatest_strength(self) -> int:
        return max(row.strength for row in (*self.rows, *self.foe_rows))

    def position(self, value: int, *, player: bool) -> int:
        return max(0, bisect_right(self._starts[player], value) - 1)

    def row(self, value: int, *, player: bool) -> HitRow:
        """The row that applies. `value` is the attacker's own KW."""
        return self.half(player=player)[self.position(value, player=player)]
