"""One line as people type it: `1x Kaiser`, `Soldier x 60`, `20 knights with lance and shield`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from rulesets.army.exchange.names import Names
from rulesets.army.exchange.options import ListedOption, Vocabulary
from rulesets.army.exchange.parsed_list import ParsedEntry
from rulesets.army.exchange.price_words import NUMBER, bare_prices, number_of, take_prices
from rulesets.army.exchange.words import any_of, is_word, unescaped

Fields = dict[str, str]

#: Without its name in quotes, no squad takes more to describe.
LONGEST_LINE = 1000
_MOST_PARTS = 40
_NO_NAME = "0123456789,.; "

_SEVERAL = re.compile(r"([1-9]\d?) ?[x×] ?(\d+ .+)")
#: Tournament lists number their characters: `Char1: 1x Lord (100 pts)`.
_NUMBERED = re.compile(r"^Char\d+: ")
_BARE = re.compile("(?P<unit>.+)")
_GLUED = re.compile(r"(?P<count>\d+)[xX]?(?P<unit>[^\W\d].*)")
_COUNT_AND_WORD = re.compile(r"\d+ ?[x×]? [^\W\d]")
#: Two numbers in neighbouring columns are not one with its thousands, as `80 800` is.
_COLUMN_BREAK = re.compile(r"\||(?<=\d)(?:\s{2,}|\t)(?=\d)")
_OPENING_QUOTE = re.compile('["“„«»]')
_CLOSING_QUOTES = '"”“»«'


@dataclass(frozen=True)
class _Patterns:
    count_first: re.Pattern[str]
    count_last: re.Pattern[str]
    article: re.Pattern[str]
    gear_begins: re.Pattern[str]
    next_squad: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    return _Patterns(
        *(
            re.compile(pattern, re.IGNORECASE)
            for pattern in (
                rf"(?P<count>-?(?:{NUMBER}))(?: ?[x×*] | ?[×*,;:] ?| [–-] | )(?P<unit>.+)",
                rf"(?P<unit>.+?)(?: [x×*] ?| ?[×*,;:=] ?| [–-] | ?[(\[]x?| )"
                rf"(?P<count>-?(?:{NUMBER}))(?: ?[x×])?[)\]]?",
                rf"{any_of('one')} (?P<unit>.+)",
                rf" {any_of('with')} | ?[:;,(\[] ?| [–—+-] ",
                rf"(, | ?[;+] ?|(?<!\d),| {any_of('and')} )",
            )
        )
    )


def read_squads(line: str, words: Vocabulary) -> list[ParsedEntry]:
    """The squads on a typed line; none if it has neither a count nor a known unit.

    The first holds the prices of the whole line.
    """
    line, name = _take_name(line)
    line = " ".join(_COLUMN_BREAK.sub(";", line).split()).replace(" ;", ";").strip(" ,;")
    if len(line) > LONGEST_LINE or not line.strip(_NO_NAME):
        return []
    # The name of a unit may look like a price, as in `10 Point Guards`.
    rest, prices = (line, []) if _is_plain(line, words.units) else take_prices(line)
    entries = [] if prices else _with_bare_price(line, words)
    if not entries:
        rest = _NUMBERED.sub("", rest) if prices else rest
        entries = _entries(rest, words, is_priced=bool(prices), is_one=bool(name))
        for entry in entries[:1]:
            entry.prices = prices
    for entry in entries:
        entry.fields |= {"name": name} if name else {}
    return entries


def _is_plain(text: str, units: Names) -> bool:
    """Whether it is a known unit, with a count at most."""
    return any(units.find(reading["unit"]) for reading in _counts(text))


def _with_bare_price(line: str, words: Vocabulary) -> list[ParsedEntry]:
    """The one squad of a line with a number that is, or may be, its price."""
    is_plain, typed = _is_plain(line, words.units), _known(line, words.units) or {}
    for place, number, rest in bare_prices(line):
        entries = _entries(rest, words, is_priced=True)
        if len(entries) != 1 or not words.units.find(entries[0].fields["unit"]):
            continue
        entry, price = entries[0], number_of(number)
        if entry.models and ":" not in rest:
            # `Pikemen - 20, 10 Pikemen` are two squads.
            continue
        is_only_number = "count" not in entry.fields and typed.get("count") == number
        if is_only_number and price.denominator == 1:
            entry.bare = (place, int(price))
        elif (is_plain and not is_only_number) or (place == "last" and not rest[:1].isdigit()):
            continue
        else:
            entry.prices, entry.price_place = [price], place
            entry.may_swap = bool(re.match(rf"(?:{NUMBER}) [–-] \D", rest))
        return entries
    return []


def _entries(
    text: str, words: Vocabulary, *, is_priced: bool, is_one: bool = False
) -> list[ParsedEntry]:
    units = words.units
    # Only a price shows that `2 x 10 Pikemen` are two squads of ten.
    if is_priced and (several := _SEVERAL.fullmatch(text)) and not _known(text, units):
        entries = _entries(several[2], words, is_priced=True, is_one=True)
        for entry in entries:
            entry.copies = int(several[1])
        return entries
    if with_options := _with_options(text, words, is_priced=is_priced):
        return [with_options]
    parts = [text] if is_one else _parts(text, units)
    squads = [_squad(part, units) for part in parts]
    if len(parts) > 1 and not all(squads):
        squads = [_squad(text, units)]
    return [ParsedEntry(0, squad) for squad in squads if squad]


def _with_options(text: str, words: Vocabulary, *, is_priced: bool) -> ParsedEntry | None:
    """The squad of a line with a price, or with numbers among its options.

    In `Rangers: Fire pot, 10x Ranger`, the last option is no second squad.
    """
    if _is_plain(text, words.units):
        return None
    for cut in reversed([*islice(_patterns().gear_begins.finditer(text), 3)]):
        heads = (head for head in _counts(text[: cut.start()]) if words.units.find(head["unit"]))
        if (head := next(heads, None)) is None:
            continue
        entry, options = ParsedEntry(0, head), words.options(text[cut.end() :])
        is_listing = cut[0].strip() in (",", ";", "+")
        if (
            not options
            # A number right after the unit is its count or its price, and no option.
            or (re.match(r"x?-?\d", text[cut.end() :]) and options[0].count is None)
            or re.match(rf"(?i)\d+(?:[,;)\]]| [+&] | {any_of('and')} )", text[cut.end() :])
            or not any(is_priced or option.count is not None for option in options)
            # Without a price, `Knights: 10 Knights` is a squad with a name.
            or (not is_priced and _known(text[cut.end() :], words.units))
            or any(_is_squad(o, entry, words, is_listing, is_priced) for o in options)
        ):
            return None
        words.add_options(entry, options)
        return entry
    return None


def _is_squad(
    option: ListedOption, entry: ParsedEntry, words: Vocabulary, is_listing: bool, is_priced: bool
) -> bool:
    """Whether what seems an option of the entry is rather the next squad of its line."""
    name = option.name
    if words.counts_models(option, entry):
        is_complete = "count" in entry.fields
        return (
            bool(words.units.find(name))
            and (is_listing or not is_priced)
            and (is_complete or (is_listing and not is_priced))
        )
    if is_priced and option.count is None and is_word(name, "role"):
        return False
    if words.units.find(name):
        return is_listing or not words.gear.find(name)
    if option.count is None or words.is_gear(name):
        return False
    return is_listing or not is_priced or words.is_unit(name)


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
