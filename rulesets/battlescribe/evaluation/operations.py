"""What each type of modifier does to a number or a text."""

import math
import re
from collections.abc import Callable, Iterable

from rulesets.battlescribe.data.elements import LARGEST, as_number, bounded, number_text
from rulesets.battlescribe.data.logic import Modifier

#: A modifier, and how often it applies.
Applied = tuple[Modifier, int]

_LONGEST_TEXT = 100_000
_NUMBER_IN_TEXT = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?")


def _geometric_sum(ratio: float, terms: int) -> float:
    return terms if ratio == 1 else (math.pow(ratio, terms) - 1) / (ratio - 1)


#: From the old number, the modifier's value, and how often it applies. The cumulative ones give
#: the price of one, such that `times` of them cost the sum of the rising prices.
_ARITHMETIC: dict[str, Callable[[float, float, int], float]] = {
    "increment": lambda old, value, times: old + value * times,
    "decrement": lambda old, value, times: old - value * times,
    "multiply": lambda old, value, times: old * math.pow(value, times),
    "exponent": lambda old, value, times: old * math.pow(value, times),
    "divide": lambda old, value, times: old / math.pow(value, times),
    "modulo": lambda old, value, times: math.fmod(old, value),
    "power": lambda old, value, times: math.pow(old, math.pow(value, times)),
    "triangular": lambda old, value, times: old + value * times * (times + 1) / 2,
    "floor": lambda old, value, times: max(old, value),
    "ceil": lambda old, value, times: min(old, value),
    "cumulative-add": lambda old, value, times: old + value * (times + 1) / 2,
    "cumulative-multiply": lambda old, value, times: old * value * _geometric_sum(value, times),
    "cumulative-power": lambda old, value, times: old * _geometric_sum(value, times) / times,
}
_STAGES = {
    **dict.fromkeys(_ARITHMETIC, 2),
    **dict.fromkeys(("append", "prepend"), 1),
    **dict.fromkeys(("floor", "ceil"), 3),
    **dict.fromkeys(("cumulative-add", "cumulative-multiply", "cumulative-power", "replace"), 4),
}


def in_order(applied: list[Applied]) -> list[Applied]:
    """BattleScribe keeps the order of the file; New Recruit sets first, and calculates later."""
    if len(applied) > 1 and any(modifier.by_type for modifier, _times in applied):
        return sorted(applied, key=lambda each: _STAGES.get(each[0].type, 0))
    return applied


def changed_number(value: float, applied: Iterable[Applied]) -> float:
    for modifier, times in applied:
        value = _calculated(value, modifier, times)
    return value


def _calculated(old: float, modifier: Modifier, times: int) -> float:
    if modifier.number is None:
        return old
    if modifier.type == "set":
        return modifier.number
    calculate = _ARITHMETIC.get(modifier.type)
    try:
        return bounded(calculate(old, modifier.number, times)) if calculate else old
    except OverflowError:
        return LARGEST
    except (ZeroDivisionError, ValueError):
        return old


def changed_text(text: str, applied: Iterable[Applied]) -> str:
    calculated = False
    for modifier, times in applied:
        kind = modifier.type
        if kind == "set":
            text = modifier.value
        elif kind in ("append", "prepend"):
            text = _joined(text, modifier, times)
        elif kind == "replace":
            text = _replaced(text, modifier)
        elif kind in _ARITHMETIC:
            text, calculated = _calculated_in(text, modifier, times), True
    return text.replace("+-", "-") if calculated else text


def _joined(text: str, modifier: Modifier, times: int) -> str:
    if modifier.skip_if_present and modifier.skip_if_present in text:
        return text
    room = (_LONGEST_TEXT - len(text)) // (len(modifier.value) + len(modifier.join) + 1)
    parts = [modifier.value] * min(room, 1 if modifier.by_type else times)
    if text:
        parts.insert(0 if modifier.type == "append" else len(parts), text)
    return modifier.join.join(parts)


def _replaced(text: str, modifier: Modifier) -> str:
    if not modifier.arg:
        return text or modifier.value
    if len(text) + text.count(modifier.arg) * len(modifier.value) > _LONGEST_TEXT:
        return text
    pattern = re.compile(re.escape(modifier.arg))
    return _substituted(text, pattern, modifier.position, lambda _old: modifier.value)


def _calculated_in(text: str, modifier: Modifier, times: int) -> str:
    def calculate(old: str) -> str:
        return number_text(_calculated(as_number(old) or 0, modifier, times))

    if not text and modifier.type not in ("floor", "ceil"):
        text = "0"
    return _substituted(text, _NUMBER_IN_TEXT, modifier.position, calculate)


def _substituted(
    text: str, pattern: re.Pattern[str], position: int, change: Callable[[str], str]
) -> str:
    """Changes the match at this position, or all of them at position 0."""
    if not position:
        return pattern.sub(lambda match: change(match[0]), text)
    matches = list(pattern.finditer(text))
    if abs(position) > len(matches):
        return text
    match = matches[position - 1 if position > 0 else position]
    return text[: match.start()] + change(match[0]) + text[match.end() :]
