"""The wording of one kind of order: written from an order, and matched against a typed line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import islice, product
from typing import Any, NamedTuple

from pydantic import ValidationError

from rulesets.campaign.messages.names import words_in
from rulesets.campaign.messages.terms import SWITCH, Term
from rulesets.campaign.messages.vocabulary import Typed, Vocabulary
from rulesets.campaign.model.order import Order
from rulesets.files.validation import explain
from rulesets.language import current_language
from rulesets.problems import Refusal

_PIECE = re.compile(r"\[([^{\]]*)\{(\w+)\}([^\]]*)\]|\{(\w+)\}|([^\[{]+)")
#: Bounds on the work for a line that repeats the wording's own words.
_LONGEST_VALUE, _MOST_SPLITS = 40, 10


class Piece(NamedTuple):
    """Fixed words, or a value with the words around it."""

    before: str
    key: str = ""
    after: str = ""
    optional: bool = False


class _Slot(NamedTuple):
    key: str


Pattern = tuple[str | _Slot, ...]


def _pieces_of(template: str) -> list[Piece]:
    return [
        Piece(before, inner, after, True) if inner else Piece(fixed, key)
        for before, inner, after, key, fixed in _PIECE.findall(template)
    ]


def _patterns_of(template: str) -> Iterator[Pattern]:
    """The template as plain words and slots, with and without each optional part."""
    ways = []
    for piece in _pieces_of(template):
        before, after = ([w.plain for w in words_in(text)] for text in (piece.before, piece.after))
        whole: list[str | _Slot] = [*before, *([_Slot(piece.key)] if piece.key else []), *after]
        ways.append([whole, []] if piece.optional else [whole])
    return (tuple(each for part in parts for each in part) for parts in product(*ways))


@dataclass(frozen=True, eq=False)
class Phrase:
    """How one kind of order is worded, such as `March {force} to {target}[ with {units}]`.

    A template starts with a word. A part in square brackets holds one value, and is left out
    while that has its default. A `TEXT` comes last.
    """

    #: It stands in files and must never change.
    id: str
    makes: type[Order]
    #: The phase in which it is carried out. Empty for a standing answer.
    phase: str
    en: str
    de: str
    #: By the order's fields.
    terms: Mapping[str, Term] = field(default_factory=dict)
    _: KW_ONLY
    #: Other templates that are understood.
    also: Sequence[str] = ()
    #: Values that the words themselves stand for.
    fixed: Mapping[str, Any] = field(default_factory=dict)
    #: The phase in which dice or another player decide what it makes possible afterwards.
    settled_in: str = ""

    @property
    def pieces(self) -> list[Piece]:
        return _pieces_of(self.de if current_language() == "de" else self.en)

    @cached_property
    def _patterns(self) -> list[Pattern]:
        return [each for text in (self.en, self.de, *self.also) for each in _patterns_of(text)]

    @cached_property
    def openings(self) -> dict[str, str]:
        """The words with which it can start: as they are written, by their plain form."""
        templates = (self.en, self.de, *self.also)
        return {word.plain: t[word.start : word.end] for t in templates for word in words_in(t)[:1]}

    @property
    def outline(self) -> str:
        """Its wording with the values left open: `March … to …`."""
        return "".join(p.before + "…" * bool(p.key) for p in self.pieces if not p.optional)

    def default(self, key: str) -> Any:
        return self.makes.model_fields[key].get_default(call_default_factory=True)

    def write_piece(self, piece: Piece, value: Any, names: Vocabulary) -> str:
        if not piece.key:
            return piece.before
        if piece.optional and value == self.default(piece.key):
            return ""
        return piece.before + self.terms[piece.key].write(value, names) + piece.after

    def write(self, order: Order, names: Vocabulary) -> str:
        return "".join(self.write_piece(p, getattr(order, p.key, 0), names) for p in self.pieces)

    def splits(self, line: Typed) -> Iterator[dict[str, Typed]]:
        """The ways in which the line fits: the words for each value, the fullest wording first."""
        for pattern in self._patterns:
            if pattern[0] == line.words[0].plain:
                yield from islice(self._split(pattern, line, 0), _MOST_SPLITS)

    def _split(self, pattern: Pattern, line: Typed, at: int) -> Iterator[dict[str, Typed]]:
        words = line.words
        while pattern and isinstance(pattern[0], str):
            if at == len(words) or words[at].plain != pattern[0]:
                return
            pattern, at = pattern[1:], at + 1
        if not pattern:
            yield from [{}] if at == len(words) else []
            return
        key, rest = pattern[0][0], pattern[1:]
        if self.terms[key].is_verbatim:
            yield {key: Typed(line.line, (), words[at - 1].end)}
            return
        longest = min(len(words), at + _LONGEST_VALUE)
        ends = range(at, at + 1) if self.terms[key] is SWITCH else range(at + 1, longest + 1)
        for end in ends if rest else [len(words)] * (len(words) in ends):
            for others in self._split(rest, line, end):
                yield {key: line.part(at, end), **others}

    def order(self, values: Mapping[str, Any], player: int) -> Order:
        try:
            return self.makes.model_validate({**values, **self.fixed, "player": player})
        except ValidationError as error:
            raise Refusal(explain(error)[0]) from error
