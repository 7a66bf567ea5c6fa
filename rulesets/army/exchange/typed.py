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
_MOST_PARTS = 40
_NO_NAME = "0123456789,.; "

_NUMBER = r"\d{1,3}(?:[.,'’ ]\d{3})+(?!\d)|\d+(?:[.,]\d{1,2}(?!\d))?"
_BARE = re.compile("(?P<unit>.+)")
_GLUED = re.compile(r"(?P<count>\d+)[xX]?(?P<unit>[^\W\d].*)")
_COUNT_AND_WORD = re.compile(r"\d+ ?[x×]? [^\W\d]")
#: Two numbers in neighbouring columns are not one with its thousands, as `80 800` is.
_COLUMN_BREAK = re.compile(r"\||(?<=\d)(?:\s{2,}|\t)(?=\d)")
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
    points = rf"(?<![\d.,])(?:{_NUMBER}) ?{any_of('pts')}\.?"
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
                rf"(, | ?[;+] ?|(?<!\d),| {any_of('and')} )",
            )
        )
    )


def read_squads(line: str, units: Names) -> list[Fields]:
    """The squads on a typed line; none if it has neither a count nor a known unit."""
    line, name = _take_name(line)
    line = " ".join(_COLUMN_BREAK.sub(";", line).split()).replace(" ;", ";")
    if len(line) > LONGEST_LINE or not line.strip(_NO_NAME):
        return []
    line = _patterns().points.sub("", line).strip(" ,;")
    parts = [line] if name else _parts(line, units)
    squads = [_squad(part, units) for part in parts]
    if len(parts) > 1 and not all(squads):
        squads = [_squad(line, units)]
    return [squad | ({"name": name} if name else {}) for squad in squads if squad]


def _parts(line: str, units: Names) -> list[str]:
    """Splits a line into squads: `1 Kaiser, 80 Soldaten` is two, `Soldaten, 80` is one."""
    first, *rest = _patterns().next_squad.split(line, maxsplit=_MOST_PARTS)
    parts = [first]
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        is_squad = _known(piece, units) or _COUNT_AND_WORD.match(piece)
        # A name may hold a comma or an "and" itself.
        if is_squad and (_known(parts[-1], units) or not _known(parts[-1] + joint + piece, units)):
            parts.append(piece)
        else:
            parts[-1] += joint + piece
    return parts


def _take_name(line: str) -> tuple[str, str]:
    """Parts a quoted name from the line. It runs to the last quote, so it may hold quotes."""
    opening = _OPENING_QUOTE.search(line)
    end = max(map(line.rfind, _CLOSING_QUOTES))
    if opening is None or end <= opening.start():
        return line, ""
    return f"{line[: opening.start()]} {line[end + 1 :]}", unescaped(line[opening.end() : end])


def _squad(text: str, units: Names) -> Fields | None:
    """Reads one squad: with a known unit, or else the shortest unit that has a count."""
    # After a count in front, a last number can only be the price.
    priceless = re.sub(r"(?<=\D)(?: ?[;,=:–-] ?| ?[(\[]| )[\d.,]+[)\]]?$", "", text)
    if squad := _known(text, units) or (text[:1].isdigit() and _known(priceless, units)):
        return squad
    label, _colon, rest = text.partition(": ")
    if re.search(r"\d", rest) and (squad := _known(rest, units)):
        return squad | {"name": label}
    counted = (r for r in _readings(text) if "count" in r and re.search(r"[^\W\d]", r["unit"]))
    squad = min(counted, key=lambda reading: len(reading["unit"]), default=None)
    # In `2x 40 Soldaten`, nothing tells which of the numbers is the count.
    return None if squad and "count" in (_known(squad["unit"], units) or ()) else squad


def _known(text: str, units: Names) -> Fields | None:
    if not text.strip(_NO_NAME):
        return None
    return next((reading for reading in _readings(text) if units.find(reading["unit"])), None)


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
    for pattern in (_BARE, patterns.count_first, patterns.count_last, patterns.article, _GLUED):
        if match := pattern.fullmatch(text):
            yield match.groupdict() | {"unit": unescaped(match["unit"].strip())}
