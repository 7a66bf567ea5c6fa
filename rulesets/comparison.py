"""What differs between two rosters, of whichever kind they are."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeVar

from rulesets.language import _, signed

T = TypeVar("T")
Change = Literal["added", "removed", "changed"]


@dataclass(frozen=True)
class Difference:
    change: Change
    title: str
    details: Sequence[str]
    #: What it adds to the army's cost.
    points: float | Fraction = 0

    @property
    def change_in_words(self) -> str:
        return {"added": _("Added"), "removed": _("Removed"), "changed": _("Changed")}[self.change]

    def __str__(self) -> str:
        points = f" ({signed(self.points)})" if self.points else ""
        parts = self.change_in_words, self.title, ", ".join(self.details)
        return ": ".join(filter(None, parts)) + points


@dataclass(frozen=True)
class Comparison:
    #: The totals before and after.
    summary: str
    differences: Sequence[Difference]
    #: Which version of the rosters it tells of.
    remark: str = ""

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.summary, *map(str, self.differences), self.remark]))


def paired(
    old: Sequence[T], new: Sequence[T], likenesses: Iterable[Callable[[T], Hashable]]
) -> dict[int, int]:
    """The old position of each new item that has one, by the first likeness that they share."""
    partners: dict[int, int] = {}
    for likeness in likenesses:
        taken = set(partners.values())
        waiting: dict[Hashable, deque[int]] = {}
        for at, item in enumerate(old):
            if at not in taken:
                waiting.setdefault(likeness(item), deque()).append(at)
        for at, item in enumerate(new):
            if at not in partners and (alike := waiting.get(likeness(item))):
                partners[at] = alike.popleft()
    return partners
