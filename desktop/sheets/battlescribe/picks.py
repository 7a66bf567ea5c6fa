"""What a unit consists of, in words, with the models that are alike counted together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulesets.battlescribe.evaluation.nodes import SelectionNode
from rulesets.battlescribe.marks import plain
from rulesets.language import format_number


class Pick(NamedTuple):
    """One of a selection, with what it holds. Those that are alike are equal."""

    name: str
    own_name: str
    notes: str
    is_model: bool
    #: Each with its number for all of this selection.
    parts: "tuple[tuple[Pick, int], ...]"


@dataclass(frozen=True)
class Line:
    """A model, or something else in a unit, with what it carries."""

    title: str
    gear: str

    def __str__(self) -> str:
        return (
            f"{self.title} ({self.gear})" if self.title and self.gear else self.title or self.gear
        )


def pick_of(node: SelectionNode) -> Pick:
    """The selection, with the parts that are alike counted together."""
    firsts: dict[object, Pick] = {}
    numbers = Counter[object]()
    for child in node.selections:
        if child.number:
            part = pick_of(child)
            key = _for_one(part, child.number)
            firsts[key] = _joined(firsts[key], part) if key in firsts else part
            numbers[key] += child.number
    stored = node.stored
    parts = tuple((part, numbers[key]) for key, part in firsts.items())
    name, own_name = plain(node.name), one_line(stored.custom_name)
    return Pick(name, own_name, stored.custom_notes.strip(), node.type != "upgrade", parts)


def _for_one(pick: Pick, number: int) -> object:
    """What a single one of `number` is and holds, in any order."""
    return pick[:-1], frozenset((_for_one(part, n), n / number) for part, n in pick.parts)


def _joined(one: Pick, other: Pick) -> Pick:
    """Two selections that are alike as one, which holds the parts of both."""
    others = {_for_one(part, number): (part, number) for part, number in other.parts}
    pairs = ((part, number, *others[_for_one(part, number)]) for part, number in one.parts)
    return one._replace(parts=tuple((_joined(a, b), m + n) for a, m, b, n in pairs))


def lines_of(pick: Pick) -> Iterator[Line]:
    """A line for each model and each choice with parts, and one for all the rest."""
    rest = []
    for part, number in pick.parts:
        if (any(inner.is_model for inner, _number in part.parts) and not part.is_model) or (
            part.is_model and number == 1 and _title(part) == pick.name and len(pick.parts) == 1
        ):
            yield from lines_of(part)
        elif part.is_model or part.parts:
            yield Line(counted(_title(part), number), _gear(part, number))
        else:
            rest.append(counted(_title(part), number))
    if rest:
        yield Line("", ", ".join(rest))


def _gear(pick: Pick, bearers: int) -> str:
    """What each of the bearers has, or all of them together if that does not come out even."""
    each = bearers if all(number % bearers == 0 for _part, number in pick.parts) else 1
    return ", ".join(
        counted(_title(part), number // each) + (f" ({_gear(part, number)})" if part.parts else "")
        for part, number in pick.parts
    )


def notes_of(pick: Pick, *, is_part: bool = False) -> Iterator[str]:
    if pick.notes:
        yield f"{pick.own_name or pick.name}: {pick.notes}" if is_part else pick.notes
    for part, _number in pick.parts:
        yield from notes_of(part, is_part=True)


def _title(pick: Pick) -> str:
    return f"{pick.own_name} ({pick.name})" if pick.own_name else pick.name


def counted(name: str, number: int) -> str:
    return name if number == 1 else f"{format_number(number)}\u00a0×\u00a0{name}"


def one_line(text: str) -> str:
    return " ".join(text.split())
