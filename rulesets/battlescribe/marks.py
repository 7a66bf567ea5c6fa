"""New Recruit's marks in names and rule texts: `**bold**`, `*italic*` and `^^capitals^^`."""

import re
from typing import NamedTuple

_BOLD, _ITALIC, _CAPITALS = "\ufdd0", "\ufdd1", "\ufdd2"
#: A star that has no partner is the text's own, as in the value `*` or in `2*3`.
_IN_BOLD = r"\*\*(?=\*?[^*\s])((?:[^*]|\*(?!\*)){1,500}\*?)"
_PAIRS = (
    (re.compile(r"\^\^(\*{0,3}[^^*]{1,200}\*{0,3})\^\^"), _CAPITALS),
    # Marks that hug their words pair first, so that one left open does not invert all that follow.
    (re.compile(_IN_BOLD + r"(?<!\s)\*\*"), _BOLD),
    (re.compile(_IN_BOLD + r"\*\*"), _BOLD),
    (re.compile(r"(?<![\w*\"+)])\*(?=[^*\s)])([^*]{1,500})(?<![\s(])\*(?![\w*])"), _ITALIC),
)
_SWITCHES = re.compile(f"([{_BOLD}{_ITALIC}{_CAPITALS}])")


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    capitals: bool = False


def spans_of(text: str) -> list[Span]:
    """The text without its marks, in runs of one style."""
    for pair, switch in _PAIRS:
        text = pair.sub(rf"{switch}\1{switch}", text)
    spans, style = [], dict.fromkeys((_BOLD, _ITALIC, _CAPITALS), False)
    for part in filter(None, _SWITCHES.split(text.replace("^^", ""))):
        if part in style:
            style[part] = not style[part]
        else:
            spans.append(Span(part, *style.values()))
    return spans


def plain(text: str) -> str:
    """The text on one line, without its marks."""
    if "*" in text or "^^" in text:
        text = "".join(span.text for span in spans_of(text))
    return " ".join(text.split())
