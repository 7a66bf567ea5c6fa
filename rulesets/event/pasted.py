"""Parts a text into the lists that it holds, each with its player if the text names one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rulesets.army.exchange.share_code import holds_code
from rulesets.army.exchange.words import any_of
from rulesets.event.model import Submission
from rulesets.files.limits import TEXT_BYTES

_PLAYER = re.compile(r"(?im)^[ \t>*#]*(?:player|spieler(?:in)?)[ \t*]*:(.*)$")
_CODE = r"HEERBANN\d{1,4}-"
_SENDER = re.compile(rf"(?im)^(.{{1,80}}?):[ \t`]*{_CODE}")


def submissions_in(text: str) -> list[Submission]:
    """A list begins at each `Player:` line, each share code and each further `Army:` line."""
    TEXT_BYTES.enforce(len(text))
    unnamed, *named = _PLAYER.split(re.sub(r"\r\n?", "\n", text))
    players = [("", unnamed), *zip(named[::2], named[1::2], strict=True)]
    if len(players) == 2 and unnamed.strip() and not holds_code(unnamed):
        # One name in the midst of a list's heading belongs to all of it.
        players = [(named[0], unnamed + named[1])]
    return [
        Submission(player=player.strip(" \t*") or sender, text=part.strip("\n"))
        for player, lists in players
        if player or lists.strip()
        for sender, part in _parts(lists)
    ]


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Each list, after the name that stands before its share code, as in a chat."""
    starts = [found.start() for found in _start_of_list().finditer(text)]
    # What stands above the first list is a part of it, so that no line goes unread.
    for start, end in pairwise([0, *starts[1:], len(text)]):
        sender = _SENDER.search(text[start:end])
        yield sender[1].strip(" >*") if sender else "", text[start:end]


def _start_of_list() -> re.Pattern[str]:
    """Finds an `Army:` line, or a share code with its sender."""
    sender = r"^(?:.{1,80}?:)?[ \t>`]*"
    return re.compile(rf"(?im)^{any_of('army')} ?:|(?:{sender})?{_CODE}")
