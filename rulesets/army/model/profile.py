"""A unit's values, and how a ruleset describes them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, PlainSerializer, PlainValidator

from rulesets.dice.expression import BadExpression, read_expression
from rulesets.language import _
from rulesets.values import LARGEST_NUMBER, AnyCase, Handwritten, Id, Whole, Wording, fold_key

#: One entry of a list value, such as an attack: `{value: 1, phase: ranged}`.
Record: TypeAlias = Mapping[str, int | str]
StatValue: TypeAlias = int | tuple[int, int] | str | tuple[Record, ...]
Profile: TypeAlias = Mapping[str, StatValue]


def _read_scalar(value: Any) -> int | str:
    if not isinstance(value, int | str):
        raise ValueError(_("A value is a number, a pair such as [3, 5], a text or a list."))
    text = str(value).strip()
    if not re.fullmatch(r"[+-]?\d{1,30}", text):
        return text
    if abs(int(text)) > LARGEST_NUMBER:
        raise ValueError(_("A value is at most 1,000,000,000."))
    return int(text)


def read_stat_value(value: Any) -> StatValue:
    """Reads a profile value: `3`, `3/5` or `[3, 5]`, `1d6+2`, or a list of records."""
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d+\s*/\s*[+-]?\d+\s*", value):
        value = value.split("/")
    if not isinstance(value, list | tuple):
        return _read_scalar(value)
    if all(isinstance(record, Mapping) for record in value):
        return tuple(
            {fold_key(key): _read_scalar(item) for key, item in record.items() if item is not None}
            for record in value
        )
    match [_read_scalar(item) for item in value]:
        case [int(first), int(second)]:
            return first, second
    raise ValueError(_("A pair is two whole numbers, such as [3, 5]."))


WrittenProfile = Mapping[
    str,
    Annotated[
        StatValue,
        PlainValidator(read_stat_value, json_schema_input_type=int | str | list[Any]),
        PlainSerializer(lambda value: value, return_type=Any),
    ],
]


def _reads_as_dice(text: str) -> bool:
    try:
        read_expression(text)
    except BadExpression:
        return False
    return True


class Stat(Handwritten):
    """One column of the profile. Its key in the ruleset's `stats` is its name in files."""

    name: Wording = Wording()
    #: The column heading, where the key is too long or differs by language.
    short: Wording = Wording()
    text: Wording = Wording()
    kind: Annotated[Literal["number", "pair", "text", "dice", "list"], AnyCase] = "number"
    #: Gear never takes a value out of this range.
    least: Whole | None = None
    most: Whole | None = None
    #: It is used up in play, so a unit card has a box for each point.
    boxes: bool = False
    #: What users read in place of the words in a text or a list.
    words: Mapping[Id, Wording] = Field(default_factory=dict)

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data

    def fit(self, value: StatValue) -> StatValue | None:
        """`value` in this stat's shape, or `None` if it has another."""
        match self.kind, value:
            case "pair", int(both):
                return both, both
            case "text", int(number):
                return str(number)
            case "dice", int() | str():
                return str(read_expression(value)) if _reads_as_dice(str(value)) else None
            case ("number", int()) | ("pair", (int(), int())) | ("text", str()):
                return value
            case "list", tuple() if all(isinstance(record, Mapping) for record in value):
                return value
        return None

    def format(self, value: StatValue | None, *, signed: bool = False) -> str:
        written = format_value(value, signed=signed)
        if self.kind == "dice" and _reads_as_dice(written):
            return read_expression(written).shown
        if not self.words:
            return written
        return re.sub(r"\w+", lambda word: str(self.words.get(word[0].lower(), word[0])), written)

    def misfit(self, key: str, written: str) -> str:
        shapes = {
            "number": _("a whole number"),
            "pair": _("a pair such as 3/5"),
            "text": _("a text"),
            "dice": _("dice such as 1d6+2"),
            "list": _("a list"),
        }
        message = _("{key} must be {shape}, not “{value}”.")
        return message.format(key=key, shape=shapes[self.kind], value=written)

    def raised(self, value: StatValue, bonus: StatValue) -> StatValue:
        """A number or pair plus the bonus; a list with the bonus added; a text replaced."""
        match value, self.fit(bonus):
            case int(number), int(more):
                return self._within_range(number, more)
            case (int(first), int(second)), (int(to_first), int(to_second)):
                return self._within_range(first, to_first), self._within_range(second, to_second)
            case tuple(records), tuple(more_records):
                return read_stat_value([*records, *more_records])
            case _, str(text):
                return text
        return value

    def _within_range(self, number: int, more: int) -> int:
        result = number + more
        if self.most is not None:
            result = min(result, max(self.most, number))
        if self.least is not None:
            result = max(result, min(self.least, number))
        return result


def as_number(value: StatValue | None) -> float:
    """What a requirement is compared with: a pair counts as its average."""
    match value:
        case int(number):
            return number
        case (int(first), int(second)):
            return (first + second) / 2
    return 0


def format_value(value: StatValue | None, *, signed: bool = False) -> str:
    sign = "+" if signed else ""
    match value:
        case None | ():
            return "–"
        case int(number):
            return f"{number:{sign}}"
        case (int(first), int(second)):
            return f"{first:{sign}}/{second:{sign}}"
        case str(text):
            return text
    records = (record for record in value or () if isinstance(record, Mapping))
    return ", ".join(" ".join(map(str, record.values())) for record in records)
