"""Finding the messages in pasted text, among greetings, signatures, quotes and time stamps."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulesets.campaign.messages.names import key_of
from rulesets.campaign.messages.terms import QUOTES

_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\b\.?)?"
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_WHEN = rf"(?:{_DATE},?\s*{_TIME}|{_TIME}(?:,?\s*{_DATE})?)"
_DAY = r"(?:today|yesterday|heute|gestern)(?: at| um)?\s*"
#: `[12:30] Anna: …` and `1/2/26, 12:30 - Anna: …`, then `Anna — Today at 12:30` on a line alone.
_STAMPED = re.compile(
    rf"[\[(]?{_WHEN}[\])]?\s*[-–]?\s*(?:<([^>]{{1,60}})>|([^:]{{1,60}}):|$)?", re.I
)
_BYLINE = re.compile(rf"(.{{1,60}}?)(?:,|\s[—–-]|\s)\s*\[?(?:{_DAY})?{_WHEN}\]?(?: Uhr)?:?$", re.I)
_QUOTING = re.compile(r"[>|\s]*")
_BULLET = re.compile(r"(?:[-*•–·]|\d{1,5}[.)])\s+")
_HEADING = re.compile(
    r"(?:^|[:,.!]\s|\b(?:the|my|die|meine)\s)[\W_]{0,9}(?:orders?|(?P<german>befehle?))"
    r"\s+(?:of|from|for|von|für)\s+(?P<name>.{1,300}?)[\s,;:(–—-]{1,9}(?:(?:for|in|für)\s+)?(?:round|runde|turn)\s*"
    r"(?P<round>\d{1,9})(?P<rest>[\W_]*|[:;]\s.*)$",
    re.I,
)
_ROUND = re.compile(r"(?:round|runde|turn)\s*\d", re.I)
_HEADING_BEGUN = re.compile(r"[\W_]*(?:orders?|befehle?)\b", re.I)
_MARK = re.compile(r"[\W_]*(?:campaign|kampagne)\W*([0-9a-f]{6})[\W_]*", re.I)
_EARLIER_MAIL = re.compile(
    r"-+\s*(?:original message|ursprüngliche nachricht)|(?:on|am)\s.*\b(?:wrote|schrieb)\b.*:$",
    re.I,
)
_OPEN_QUOTE = re.compile(rf"(?:^|\s)[{QUOTES}]\w[^{QUOTES}]*$")
_CLOSED_QUOTE = re.compile(rf"[^{QUOTES}]*[{QUOTES}]\.?")
_FAREWELLS = (
    "thanks,thank you,thx,many thanks,cheers,regards,best,kind regards,warm regards,all best,"
    "yours,sincerely,greetings,bye,see you,see ya,cu,good luck,have fun,have a,take care,love,"
    "that s all,that s it,that is all,ps,p s,sent from,sent with,sent via,get outlook,hi,hello,"
    "hey,dear,danke,vielen dank,gruß,grüße,viele grüße,liebe grüße,beste grüße,schöne grüße,"
    "herzliche grüße,mit freundlichen,lg,vg,mfg,bis,tschüss,ciao,viel glück,viel spaß,war s,"
    "dein,deine,euer,eure,gesendet,von iphone,von ipad,von samsung,diese nachricht,hallo,moin"
)
_FAREWELL_KEYS = tuple(f"{key_of(words)} " for words in _FAREWELLS.split(","))


class Line(NamedTuple):
    text: str
    #: It follows a farewell or a new time stamp, so it may well be no order.
    is_aside: bool = False
    #: It directly follows the line before, whose end it may be.
    runs_on: bool = False


@dataclass
class Envelope:
    """One message, not yet understood."""

    name: str
    round: int
    #: How often it is quoted. A quoted message is older than the reply to it.
    depth: int
    language: Literal["en", "de"]
    mark: str = ""
    lines: list[Line] = field(default_factory=list)


class _Bare(NamedTuple):
    text: str
    depth: int
    #: Who wrote it, if the line has a chat's time stamp.
    speaker: str | None


def _bare_lines(text: str) -> Iterator[_Bare]:
    """The lines without quote marks and time stamps."""
    earlier = 0
    visible = re.sub(r"[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
    for whole in unicodedata.normalize("NFC", visible).splitlines():
        quoting = next(_QUOTING.finditer(whole))[0]
        line, speaker = whole[len(quoting) :].rstrip(), None
        if _EARLIER_MAIL.match(line[:300]):
            line, speaker, earlier = "", "", earlier + 1
        elif stamp := _STAMPED.match(line):
            line, speaker = line[stamp.end() :].strip(), stamp[1] or stamp[2] or ""
        elif len(line) < 100 and (byline := _BYLINE.match(line)):
            line, speaker = "", byline[1]
        yield _Bare(line, earlier + quoting.count(">"), speaker)


def _heading_at(lines: Sequence[_Bare], at: int) -> tuple[re.Match[str] | None, int]:
    """The heading that starts there, and the number of lines that it is wrapped over."""
    for count in (1, 2, 3, 4) if _HEADING_BEGUN.match(lines[at].text) else (1,):
        joined = " ".join(line.text for line in lines[at : at + count])
        if len(joined) < 500 and _ROUND.search(joined) and (found := _HEADING.search(joined)):
            return found, count
    return None, 1


def _with_its_quotation(lines: Sequence[_Bare], at: int) -> tuple[str, int]:
    """The line, joined with those that a text in quotes is wrapped over."""
    if _OPEN_QUOTE.search(lines[at].text):
        for end in range(at + 1, min(at + 60, len(lines))):
            if _CLOSED_QUOTE.fullmatch(lines[end].text):
                return " ".join(line.text for line in lines[at : end + 1]), end + 1 - at
            if lines[end].speaker is not None or any(q in lines[end].text for q in QUOTES):
                break
    return lines[at].text, 1


def _is_farewell(text: str, name: str) -> bool:
    key = key_of(text[:100])
    signed = bool(key) and f" {key} " in f" {key_of(name)} "
    return signed or text.startswith(("--", "__", "—", "~")) or f"{key} ".startswith(_FAREWELL_KEYS)


def envelopes_in(text: str) -> list[Envelope]:
    lines, found = list(_bare_lines(text)), list[Envelope]()
    at, speaker, sender, is_aside, runs_on = 0, "", "", False, False
    while at < len(lines):
        line = lines[at]
        if line.speaker is not None:
            speaker, is_aside, runs_on = line.speaker or speaker, True, False
        heading, count = _heading_at(lines, at)
        if heading:
            language: Literal["en", "de"] = "de" if heading["german"] else "en"
            found.append(Envelope(heading["name"], int(heading["round"]), line.depth, language))
            sender, is_aside, runs_on = speaker, False, False
            if key_of(heading["rest"]):
                found[-1].lines.append(Line(heading["rest"][1:].strip()))
        elif found and speaker == sender and not (is_aside and line.depth > found[-1].depth):
            said, count = _with_its_quotation(lines, at)
            is_aside |= line.depth < found[-1].depth and bool(said)
            if mark := _MARK.fullmatch(said[:100]):
                found[-1].mark, said = mark[1].lower(), ""
            elif _is_farewell(said, found[-1].name):
                is_aside = True
            if is_worded := any(map(str.isalnum, said)):
                bullet = _BULLET.match(said)
                said = said[bullet.end() :] if bullet else said
                found[-1].lines.append(Line(said, is_aside, runs_on and not bullet))
            runs_on = is_worded
        at += count
    return found
