"""The values in an order's wording. Each `Term` writes one, and reads it back."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rulesets.army.exchange.share_code import read_code, write_code
from rulesets.army.model.ruleset import Ruleset
from rulesets.campaign.messages.names import Names
from rulesets.campaign.messages.vocabulary import Typed, Vocabulary
from rulesets.campaign.model.world import World
from rulesets.language import _, current_language
from rulesets.problems import Refusal
from rulesets.values import read_whole

QUOTES = '"“”„«»'
#: Stands for a line break in a text, as an order is one line.
BREAK = "¶"
_ONE = ("a", "an", "one", "ein", "eine", "einen", "einem", "einer")
_AND = ("and", "und")


class Term(ABC):
    #: Whether it takes all that is left of the line, as it was typed.
    is_verbatim = False

    @abstractmethod
    def write(self, value: Any, names: Vocabulary) -> str: ...

    @abstractmethod
    def read(self, typed: Typed, names: Vocabulary) -> Any:
        """The value, or a `Refusal` that says what is not understood."""


class _Province(Term):
    def write(self, value: int, names: Vocabulary) -> str:
        return names.provinces.written(value, names.world.place(value))

    def read(self, typed: Typed, names: Vocabulary) -> int:
        unknown = _("There is no province “{name}”.")
        return names.provinces.find(typed.key, typed.text, unknown, names.patience)


class _Player(Term):
    def write(self, value: int, names: Vocabulary) -> str:
        return names.players.written(value, names.world.name(value))

    def read(self, typed: Typed, names: Vocabulary) -> int:
        unknown = _("There is no player “{name}”.")
        return names.players.find(typed.key, typed.text, unknown, names.patience)


class _Number(Term):
    def write(self, value: int, names: Vocabulary) -> str:
        return str(value)

    def read(self, typed: Typed, names: Vocabulary) -> int:
        try:
            return int(read_whole(typed.text))
        except ValueError as error:
            raise Refusal(str(error)) from error


class _Switch(Term):
    """It has no words. The optional part that holds it is there or not."""

    def write(self, value: bool, names: Vocabulary) -> str:
        return ""

    def read(self, typed: Typed, names: Vocabulary) -> bool:
        return True


class _Text(Term):
    is_verbatim = True

    def write(self, value: str, names: Vocabulary) -> str:
        return '"' + f" {BREAK} ".join(value.splitlines()) + '"'

    def read(self, typed: Typed, names: Vocabulary) -> str:
        text = typed.line[typed.after :].lstrip(":,. \t").rstrip()
        quoted = text.removesuffix(".")
        if len(quoted) > 1 and quoted[0] in QUOTES and quoted[-1] in QUOTES:
            text = quoted[1:-1]
        return text.replace(f" {BREAK} ", "\n")


class _ArmyList(Term):
    is_verbatim = True

    def write(self, value: Any, names: Vocabulary) -> str:
        return "".join(write_code(value.but(ruleset=names.world.book.armies)).split())

    def read(self, typed: Typed, names: Vocabulary) -> Any:
        return read_code(typed.line[typed.after :])


@dataclass(frozen=True)
class Units(Term):
    """So many of each unit: `3 Infantry, 1 General`."""

    catalogue: Callable[[World[Any]], Ruleset] = lambda world: world.ruleset

    def word(self, unit: str, count: int, names: Vocabulary) -> str:
        ruleset = self.catalogue(names.world)
        return names.units(ruleset).written(unit, ruleset.units[unit].named(count))

    def write(self, value: Mapping[str, int], names: Vocabulary) -> str:
        return ", ".join(f"{n} {self.word(unit, n, names)}" for unit, n in value.items() if n)

    def read(self, typed: Typed, names: Vocabulary) -> dict[str, int]:
        known, tally = names.units(self.catalogue(names.world)), Counter[str]()
        while typed.words:
            first = typed.words[0].plain
            if not (first[0].isdecimal() or first in _ONE) or len(typed.words) < 2:
                message = _("Write each unit with its number before it, and not “{text}”.")
                raise Refusal(message.format(text=typed.text))
            count = 1 if first in _ONE else NUMBER.read(typed.part(0, 1), names)
            typed = typed.part(2 if typed.words[1].plain == "x" and typed.words[2:] else 1)
            ends = [
                at
                for at, word in enumerate(typed.words[:20])
                if at and (word.plain[0].isdecimal() or word.plain in (*_AND, *_ONE))
            ] + [len(typed.words)]
            end = next((at for at in reversed(ends) if typed.part(0, at).key in known), ends[0])
            name, unknown = typed.part(0, end), _("There is no unit “{name}” in the catalogue.")
            tally[known.find(name.key, name.text, unknown, names.patience)] += count
            joins = end < len(typed.words) and typed.words[end].plain in _AND
            typed = typed.part(end + joins)
        return dict(tally)


@dataclass(frozen=True)
class OneOf(Term):
    """One of some values. Each has its English and its German word, and then any other spellings.

    A value that is not among them is left to the term `otherwise`.
    """

    words: Mapping[Any, tuple[str, ...]] | Callable[[World[Any]], Mapping[Any, tuple[str, ...]]]
    otherwise: Term | None = None

    def _spellings(self, names: Vocabulary) -> tuple[Mapping[Any, tuple[str, ...]], Names[Any]]:
        words = self.words(names.world) if callable(self.words) else self.words
        return words, Names((value, word) for value, each in words.items() for word in each)

    def write(self, value: Any, names: Vocabulary) -> str:
        words, known = self._spellings(names)
        if value not in words and self.otherwise:
            return self.otherwise.write(value, names)
        return known.written(value, words[value][current_language() == "de"])

    def read(self, typed: Typed, names: Vocabulary) -> Any:
        words, known = self._spellings(names)
        if self.otherwise and typed.key not in known:
            return self.otherwise.read(typed, names)
        possible = ", ".join(self.write(value, names) for value in words)
        unknown = _("“{name}” is none of these: {possible}.").replace(
            "{possible}", possible.replace("{", "{{").replace("}", "}}")
        )
        return known.find(typed.key, typed.text, unknown, names.patience)


PROVINCE, PLAYER, NUMBER, SWITCH, TEXT = _Province(), _Player(), _Number(), _Switch(), _Text()
UNITS = Units()
#: A roster, as its share code.
ARMY_LIST = _ArmyList()
