"""Typed text as plain words, and finding the name that some of them mean."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from rulesets.language import _, format_list
from rulesets.problems import Refusal, with_suggestion

V = TypeVar("V", bound=Hashable)

_WORD = re.compile(
    r"\d{1,3}(?:[.,]\d{3})+(?!\d)|\d+|(?:[^\W\d_]|[\u0300-\u036f])+|#|(?<!\S)-(?=\d)"
)
#: They may be typed or left out anywhere.
_ARTICLE = re.compile(r"the|my|der|die|das|den|dem|mein(e[nmr]?)?")


class Word(NamedTuple):
    plain: str
    #: Where it stands in its line.
    start: int
    end: int


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return re.sub(r"(?<=[aou])e|[\u0300-\u036f]", "", letters)


def words_in(text: str) -> list[Word]:
    """The words of a text, without letter case, accents, punctuation and articles."""
    found = (Word(_plain(each[0]), *each.span()) for each in _WORD.finditer(text))
    return [word for word in found if not _ARTICLE.fullmatch(word.plain)]


@lru_cache(maxsize=65_536)
def key_of(name: str) -> str:
    """What all ways to type a name have in common."""
    return " ".join(word.plain for word in words_in(name))


def slips_between(one: str, other: str) -> int:
    """How many letters must be added, dropped, changed or swapped to get from one to the other."""
    before: list[int] = []
    row = list(range(len(other) + 1))
    for i, letter in enumerate(one, 1):
        below = [i]
        for j, wanted in enumerate(other, 1):
            best = min(row[j] + 1, below[-1] + 1, row[j - 1] + (letter != wanted))
            if i > 1 and j > 1 and letter == other[j - 2] and one[i - 2] == wanted:
                best = min(best, before[j - 2] + 1)
            below.append(best)
        before, row = row, below
    return row[-1]


class Patience:
    """Limits costly work on one message, such as the searches for misspelt names."""

    def __init__(self, searches: int = 200) -> None:
        self.left = searches

    def allows(self) -> bool:
        self.left -= 1
        return self.left >= 0


class Names(Generic[V]):
    """Things by their spellings. Those that share one are told apart as `Name #id`."""

    def __init__(self, spellings: Iterable[tuple[V, str]]) -> None:
        self._by_key: dict[str, dict[V, str]] = {}
        for value, spelling in spellings:
            self._by_key.setdefault(key_of(spelling), {}).setdefault(value, spelling)
        for key, named in list(self._by_key.items()):
            for value, spelling in named.items() if len(named) > 1 or not key else ():
                numbered = f"{spelling} #{value}"
                self._by_key.setdefault(key_of(numbered), {value: numbered})

    def written(self, value: V, spelling: str) -> str:
        """The spelling, with the id if it would not read back without."""
        key, spelling = key_of(spelling), " ".join(spelling.split())
        is_clear = key and len(self._by_key.get(key, ())) < 2
        return spelling if is_clear else f"{spelling} #{value}".strip()

    def __contains__(self, key: str) -> bool:
        return bool(key) and key in self._by_key

    def find(self, key: str, typed: str, unknown: str, patience: Patience | None) -> V:
        """Finds what was meant, or refuses with `unknown`. With `patience` it forgives slips."""
        keys = [key] if key in self else []
        if not keys and patience and patience.allows():
            close = get_close_matches(key[:100], self._by_key, n=6, cutoff=0.6)
            keys = _meant_by(key, close)
            if not keys and close:
                meant = self._titles(close[:1])[0]
                raise Refusal(with_suggestion(unknown.format(name=typed), meant))
        if not keys:
            raise Refusal(unknown.format(name=typed))
        values = {value for each in keys for value in self._by_key[each]}
        if len(values) > 1:
            names = format_list(self._titles(keys), either=True)
            message = _("“{name}” can mean {names}. Which is it?")
            raise Refusal(message.format(name=typed, names=names))
        return values.pop()

    def _titles(self, keys: Sequence[str]) -> list[str]:
        named = {value: name for key in keys for value, name in self._by_key[key].items()}
        return sorted(self.written(value, name) for value, name in named.items())


def _meant_by(key: str, close: Sequence[str]) -> list[str]:
    """The nearest name if it is within a slip or two, with all that are nearly as near."""
    numbers = re.findall(r"\d+", key)
    slips = {
        name: slips_between(key[:100], name[:100])
        for name in close
        if re.findall(r"\d+", name) == numbers
    }
    fewest = min(slips.values(), default=len(key))
    if fewest > (0 if len(key) < 4 else 1 if len(key) < 8 else 2) or not slips:
        return []
    return [name for name, count in slips.items() if count <= fewest + 1]
