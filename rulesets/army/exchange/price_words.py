"""Finding the points that a line states: `[200pts]`, `50 pts – Reeve`, `10 Pikemen - 100`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from rulesets.army.exchange.words import any_of
from rulesets.files.errors import FileError
from rulesets.language import _

NUMBER = r"\d{1,3}(?:[.,'’ ]\d{3})+(?:[.,]\d{1,2})?(?!\d)|\d+(?:[.,]\d{1,2}(?!\d))?"

#: In signs. The dearest army that the limits allow takes fewer.
_LONGEST_NUMBER = 25
_OPEN, _CLOSE = r"[(\[{<]", r"[)\]}>]"
_BRACKETS = re.compile(rf" ?{_OPEN}([^()\[\]{{}}<>]{{1,60}}){_CLOSE}")
#: Where a number without a word for points may be a price, in the order in which they are tried.
_BARE_PRICES = {
    "dash": re.compile(rf" ?(?:[=@–—-]|\.{{2,40}}) ?({NUMBER})(?=$|: |, | {_OPEN})"),
    "round": re.compile(rf" ?\(({NUMBER})\)"),
    "square": re.compile(rf" ?[\[{{<]({NUMBER})[\]}}>]"),
    "first": re.compile(rf"^({NUMBER})(?: ?[–—-] |[:;] ?)"),
    "last": re.compile(rf"(?<=[^\dx×;,: ])(?: ?[;,:] ?| )({NUMBER})$"),
}


def number_of(text: str) -> Fraction:
    """The value of a `NUMBER`. One or two digits after the last point or comma are decimals."""
    if len(text) > _LONGEST_NUMBER:
        raise FileError(_("A price lies between 0 and 1,000,000,000."))
    whole, decimals = re.findall(r"(.*?)(?:[.,](\d{1,2}))?$", text)[0]
    return Fraction(re.sub(r"\D", "", whole) + "." + (decimals or "0"))


@cache
def _price() -> str:
    each = rf"(?: ?{any_of('each')})?"
    limit = rf"(?: ?/ ?(?:{NUMBER}))?"
    return rf"(?<![\d.,])\+?({NUMBER}){limit} ?{any_of('pts')}\b\.?{each}"


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A price between brackets, and one that stands free in its line."""
    free = rf"[ ,;:=@.–—-]{{0,40}}{_price()}(?= ?(?:$|[,;:(\[+–—-]|{any_of('with')} ))|^{_price()} "
    return re.compile(rf"(?i)(?:^|[,;] ?| - ){_price()}(?=$|[,;])"), re.compile(free, re.IGNORECASE)


def take_prices(line: str) -> tuple[str, list[Fraction]]:
    """The line without the numbers that it calls points, and those numbers."""
    bracketed, free = _patterns()
    prices = []

    def from_brackets(brackets: re.Match[str]) -> str:
        if not (price := bracketed.search(brackets[1].strip())):
            return brackets[0]
        prices.append(number_of(price[1]))
        others = bracketed.sub("", brackets[1].strip()).split(",")
        # Other games' currencies, as in `[8 PL, 175pts]`, mean nothing here.
        kept = ",".join(each for each in others if not re.fullmatch(r" ?-?\d+ ?[A-Z]{2}", each))
        return f" ({kept.strip(' ,;')})" if kept.strip(" ,;") else ""

    def from_line(price: re.Match[str]) -> str:
        prices.append(number_of(price[1] or price[2]))
        return ""

    rest = free.sub(from_line, _BRACKETS.sub(from_brackets, line))
    return (re.sub(r"^ ?[:–—-] ", "", rest).strip(" ,;:") if prices else line), prices


def bare_prices(line: str) -> Iterator[tuple[str, str, str]]:
    """Each number that may be a price: where it stands, the number, and the line without it."""
    for place, pattern in _BARE_PRICES.items():
        if found := [*pattern.finditer(line)][-1:]:
            rest = line[: found[0].start()] + line[found[0].end() :]
            yield place, found[0][1], re.sub(r"^ ?[:–—-] ", "", rest).strip()
