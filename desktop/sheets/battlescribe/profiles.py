"""Lays out the profiles of any game: figures as tables, and prose as named paragraphs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesets.battlescribe.marks import Span, plain, spans_of
from rulesets.battlescribe.roster.model import Profile, Rule

#: In letters. A value that can be longer stands below its row, and not in a column.
WIDEST_COLUMN = 18
_FEWEST_COLUMNS = 3
_BLANK = ("", "-", "–", "—")


class Fact(NamedTuple):
    """A profile or a rule by what it says. Data often has the same one under several ids."""

    #: The type of a profile, such as `Weapon`. Empty for a rule.
    kind: str
    name: str
    values: tuple[tuple[str, str], ...]


def fact_of(info: Profile | Rule) -> Fact:
    if isinstance(info, Rule):
        return Fact("", plain(info.name), (("", _compact(info.description)),))
    values = tuple((plain(each.name), _compact(each.value)) for each in info.characteristics)
    return Fact(plain(info.type_name), plain(info.name), values)


def _compact(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


@dataclass(frozen=True)
class Row:
    name: str
    #: One for each column.
    values: Sequence[str]
    text: Sequence[Span]
    #: What links to it are called. Empty if there are none.
    anchor: str = ""


@dataclass(frozen=True)
class Profiles:
    """Those of one type. Without columns they are paragraphs."""

    title: str
    columns: Sequence[str]
    #: In letters, and the same for the whole roster, so that tables line up.
    widths: Sequence[int]
    rows: Sequence[Row]


class Layout:
    """Which values of each type of profile get a column, judged by all that a roster has."""

    def __init__(self, facts: Iterable[Fact], model_names: Iterable[str]) -> None:
        longest: dict[str, dict[str, int]] = {}
        names, of_models = {name.casefold() for name in model_names}, set[str]()
        for fact in facts:
            lengths = longest.setdefault(fact.kind, {})
            for key, value in fact.values:
                lengths[key] = max(lengths.get(key, 0), len(plain(value)) * (value not in _BLANK))
            if fact.name.casefold() in names:
                of_models.add(fact.kind)
        self._columns = {kind: _columns(lengths) for kind, lengths in longest.items()}
        self._order = {kind: at for at, kind in enumerate(longest)}
        self._model_kinds = {kind for kind in of_models if self._columns[kind]}

    def is_tabular(self, fact: Fact) -> bool:
        return bool(self._columns[fact.kind])

    def is_of_model(self, fact: Fact) -> bool:
        """Whether it is of a type that gives a model's own values."""
        return fact.kind in self._model_kinds

    def arrange(self, facts: Iterable[Fact], anchors: dict[Fact, str]) -> list[Profiles]:
        """By type: the models' values, the other tables, prose, and last the rules."""
        kinds: dict[str, list[Row]] = {}
        for fact in sorted(facts, key=self._place):
            kinds.setdefault(fact.kind, []).append(self._row(fact, anchors.get(fact, "")))
        return [
            Profiles(kind, [*self._columns[kind]], [*self._columns[kind].values()], rows)
            for kind, rows in kinds.items()
        ]

    def _place(self, fact: Fact) -> tuple[bool, bool, bool, int]:
        is_prose = not self.is_tabular(fact)
        return not self.is_of_model(fact), is_prose, not fact.kind, self._order[fact.kind]

    def _row(self, fact: Fact, anchor: str) -> Row:
        columns, values = self._columns[fact.kind], dict(fact.values)
        rest = [(k, v) for k, v in fact.values if k not in columns and v not in _BLANK]
        text: list[Span] = []
        for key, value in rest:
            if len(rest) > 1 or (key and value[0].isdigit() and len(value) <= WIDEST_COLUMN):
                text.append(Span(f"{key}: ", italic=True))
            text += [*spans_of(value), Span(" " if value[-1] in ".:!" else " · ")]
        return Row(fact.name, [plain(values.get(key, "")) for key in columns], text[:-1], anchor)


def _columns(lengths: dict[str, int]) -> dict[str, int]:
    short = {key: most for key, most in lengths.items() if 0 < most <= WIDEST_COLUMN}
    is_all_short = len(short) > 1 and max(lengths.values()) <= WIDEST_COLUMN
    if len(short) < _FEWEST_COLUMNS and not is_all_short:
        return {}
    return {key: max(most, *map(len, key.split() or [""])) for key, most in short.items()}
