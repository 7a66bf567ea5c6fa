"""One line as people type it: `1x Kaiser`, `Soldier x 60`, `20 knights with lance and shield`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rulesets.army.exchange.names import Names
from rulesets.army.exchange.words import any_of, unescaped

Fields = dict[str, str]

#: Without its name in quotes, no squad takes more to describe.
LONGEST_LINE = 1000

_NUMBER = r"\d{1,3}(?:[.,'’ ]\d{3})+(?!\d)|\d+(?:[.,]\d{1,2}(?!\d))?"
_OPENING_QUOTE = re.compile('["“„«»]')
_CLOSING_QUOTES = '"”“»«'


@dataclass(frozen=True)
class _Patterns:
    points: re.Pattern[str]
    count_first: re.Pattern[str]
    count_last: re.Pattern[str]
    article: re.Pattern[str]
    gear_begins: re.Pattern[str]
    next_squad: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    points = rf"(?<![\d.,])(?:{_NUMBER}) ?{any_of('points')}\b\.?"
    return _Patterns(
        *(
            re.compile(pattern, re.IGNORECASE)
            for pattern in (
                rf" ?[(\[]{points}[)\]]|[ ,;:=@–—-]{{0,3}}{points}$",
                rf"(?P<count>-?(?:{_NUMBER}))(?: ?[x×*] | ?[×*,;:] ?| [–-] | )(?P<unit>.+)",
                rf"(?P<unit>.+?)(?: [x×*] ?| ?[×*,;:=] ?| [–-] | ?[(\[]x?| )"
                rf"(?P<count>-?(?:{_NUMBER}))(?: ?[x×])?[)\]]?",
                rf"{any_of('one')} (?P<unit>.+)",
                rf" {any_of('with')} | ?[:;,(\[] ?| [–—+-] ",
                rf"(?:[,;] | ?[;+] ?|,(?!\d{{3}})| {any_of('and')} )(?=\d)",
            )
        )
    )


def read_squads(line: str, units: Names) -> list[Fields]:
    """Nothing if the line has neither a count nor a known unit."""
    line, name = _take_name(line)
    line = " ".join(line.split())
    if len(line) > LONGEST_LINE:
        return []
    line = _patterns().points.sub("", line).strip(" ,;")
    parts = _patterns().next_squad.split(line)
    if len(parts) > 1 and not name:
        several = [_squad(part, units) for part in parts]
        if all(squad and ("count" in squad or ", " in line) for squad in several):
            return [squad for squad in several if squad]
    squad = _squad(line, units)
    return [({"name": name} if name else {}) | squad] if squad else []


def _take_name(line: str) -> tuple[str, str]:
    """From the first quote to the last, so that a name may hold quotes of its own."""
    opening = _OPENING_QUOTE.search(line)
    end = max(map(line.rfind, _CLOSING_QUOTES))
    if opening is None or end <= opening.start():
        return line, ""
    return f"{line[: opening.start()]} {line[end + 1 :]}", unescaped(line[opening.end() : end])


def _squad(text: str, units: Names) -> Fields | None:
    """The first reading with a known unit; failing that, the shortest unit that has a count."""
    counted = []
    for reading in _readings(text):
        reading["unit"] = unescaped(reading["unit"].strip())
        if units.find(reading["unit"]):
            return reading
        if "count" in reading and re.search(r"[^\W\d]", reading["unit"]):
            counted.append(reading)
    label, _colon, rest = text.partition(": ")
    for reading in _readings(rest):
        if units.find(reading["unit"]):
            return reading | {"name": label}
    return min(counted, key=lambda reading: len(reading["unit"]), default=None)


def _readings(text: str) -> Iterator[Fields]:
    yield from _counts(text)
    for at, cut in enumerate(_patterns().gear_begins.finditer(text)):
        if at == 3:
            return
        gear = re.sub(r" ?[()\[\]]", ",", text[cut.end() :])
        # A number here is a count or a price, and a reading that takes it for gear is wrong.
        if not re.match(r"x?-?\d", gear):
            yield from (reading | {"gear": gear} for reading in _counts(text[: cut.start()]))


def _counts(text: str) -> Iterator[Fields]:
    patterns = _patterns()
    yield {"unit": text}
    for pattern in (patterns.count_first, patterns.count_last, patterns.article):
        if match := pattern.fullmatch(text):
            yield match.groupdict()
    if glued := re.fullmatch(r"(?P<count>\d+)[xX]?(?P<unit>[^\W\d].*)", text):
        yield glued.groupdict()
