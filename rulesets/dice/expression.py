"""Dice expressions such as `1d6+2`."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from rulesets.dice.rolls import Dice, Throw
from rulesets.language import _, pgettext
from rulesets.problems import Refusal

MOST_DICE, MOST_SIDES = 20, 100

_FORM = re.compile(r"\s*(\d{1,9})?\s*[dw]\s*(\d{1,9})\s*(?:([-+−–])\s*(\d{1,4})\s*)?", re.I)


class BadExpression(Refusal, ValueError):
    """A dice expression cannot be read. Also a `ValueError`, so that a validator can raise it."""


@dataclass(frozen=True)
class Expression:
    count: int
    sides: int
    constant: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.constant:+}" if self.constant else "")

    @property
    def shown(self) -> str:
        """The expression as users read it: `1W6+2` in German. Files keep the `d`."""
        return str(self).replace("d", pgettext("the letter in 1d6", "d"))

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.constant

    def roll(self, dice: Dice, *, purpose: str = "", side: str = "") -> Throw:
        """Rolls the dice. The constant is part of the throw's modifier."""
        throw = dice.roll(self.sides, self.count, purpose=purpose, side=side)
        return Throw(throw.faces, throw.modifier + self.constant)

    def chances(self) -> dict[int, Fraction]:
        """The chance of each total."""
        ways = Counter({self.constant: 1})
        for _die in range(self.count):
            before, ways = ways, Counter()
            for total, number in before.items():
                for face in range(1, self.sides + 1):
                    ways[total + face] += number
        return {total: Fraction(ways[total], self.sides**self.count) for total in sorted(ways)}


def read_expression(written: object) -> Expression:
    """Reads `1d6+2`, `1W6+2`, `W6 + 2` or `2D6-1`."""
    match = _FORM.fullmatch(str(written))
    if match is None:
        message = _("“{text}” is not a dice expression. Write it like 1d6+2 or 2W6-1.")
        raise BadExpression(message.format(text=str(written)[:40]))
    count, sides, constant = int(match[1] or 1), int(match[2]), int(match[4] or 0)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        message = _("“{text}”: roll 1 to {dice} dice with 2 to {sides} sides, like 1d6+2.")
        raise BadExpression(message.format(text=match[0].strip(), dice=MOST_DICE, sides=MOST_SIDES))
    return Expression(count, sides, constant if match[3] == "+" else -constant)


WrittenExpression = Annotated[
    Expression,
    PlainValidator(read_expression, json_schema_input_type=str),
    PlainSerializer(str, return_type=str),
]
