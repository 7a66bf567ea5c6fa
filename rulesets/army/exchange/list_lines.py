"""The lines of a text list, without their bullets and ornaments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.army.exchange.fields import DERIVED_FIELDS, ROSTER_FIELDS, SQUAD_FIELDS
from rulesets.army.exchange.words import key_of

#: The labels that only other builders write.
FOREIGN_FIELDS = ("options", "faction", "game_size", "rules", "aside")
LABELS = (*ROSTER_FIELDS, *SQUAD_FIELDS, *DERIVED_FIELDS, *FOREIGN_FIELDS)
DECORATION = " \t=#*_~:+-–—"

_BULLET = re.compile(r"([\s>]*(?:\. )*)((?:[-*+•·–▪◦]|\d{1,4}[.)])\s+|[•◦]|\[\*\] ?)?")
_FORUM_TAG = re.compile(
    r"(?i)\[/?(?:[biu]|list|spoiler|quote|code|center|size|color|font)(?:=[^\]]{0,40})?\]|\*\*"
)
_FRAME = re.compile(r"([+=~-]{1,9}) ?[^\W_].*[^+=~-]\1|(#{1,6}) .*")


@dataclass(frozen=True)
class ListLine:
    number: int
    #: The key of its label, if it has one.
    key: str | None
    #: What follows the bullet and the label.
    text: str
    #: How far its indent and its bullet move it to the right.
    depth: int = 0
    #: The signs that make it look like a heading, such as `++`.
    frame: str = ""
    #: With its label.
    whole: str = ""


def list_lines(text: str) -> Iterator[ListLine]:
    """Each line that holds more than ornaments."""
    for number, written in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        start = _BULLET.match(written)
        assert start
        line = written[start.end() :].strip()
        is_dashed = re.match(r"-[^\W\d]", line)
        depth = len(start[1].replace(">", "").expandtabs(4)) + 2 * bool(start[2] or is_dashed)
        label, colon, rest = line.partition(":")
        if colon and (key := key_of(label, LABELS)):
            yield ListLine(number, key, rest.strip(), depth, whole=line)
            continue
        # A squad's name between quotes, and its details after a bar, stay as they are.
        if '"' not in line and " | " not in line:
            line, written = (_FORUM_TAG.sub("", each).strip() for each in (line, written))
        if line.strip(DECORATION + ",;"):
            framed = _FRAME.fullmatch(written.strip())
            yield ListLine(
                number, None, line, depth, framed[framed.lastindex or 0] if framed else ""
            )
