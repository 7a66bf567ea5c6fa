"""Parts a text into the lists that it holds, each with its player if the text names one."""

import re
from dataclasses import dataclass, field

from rulesets.army.exchange.words import any_of
from rulesets.event.model import Submission
from rulesets.files.limits import TEXT_BYTES

_PLAYER = re.compile(r"(?im)^[ \t>*#]*(?:player|spieler(?:in)?)[ \t*]*:([^\r\n]*)")
_BEFORE_CODE = re.compile(r"(?i)(?=HEERBANN\d{1,4}-)")
_SENDER = re.compile(r"[ \t>*]*(.{1,80}):[ \t`*]*")
_SQUAD = re.compile(r"[-*•\s]{0,9}\d{1,6} ?[x×]? [^\W\d][a-zäöü]")
_COUNT = re.compile(r"[^:]*\d")


@dataclass
class _Part:
    player: str | None = None
    lines: list[str] = field(default_factory=list)
    has_title: bool = False
    has_code: bool = False
    #: Whether it holds anything but a heading, or a greeting without numbers.
    has_squads: bool = False


def without_player(text: str) -> str:
    """The text with its `Player:` line emptied, so that the others keep their numbers."""
    return _PLAYER.sub("", text)


def submissions_in(text: str) -> list[Submission]:
    """A list begins at each `Player:` line, each share code and each further `Army:` line."""
    TEXT_BYTES.enforce(len(text))
    title, parts = re.compile(rf"(?i){any_of('army')} ?:"), [_Part()]

    def next_part(is_new: bool) -> _Part:
        if is_new or parts[-1].has_code:
            parts.append(_Part())
        return parts[-1]

    for line in re.split(r"\r\n?|\n", text):
        last, (before, *codes) = parts[-1], _BEFORE_CODE.split(line)
        # An indented line is a squad's note, which may quote a code.
        if codes and not (last.has_title and line[:1].isspace()):
            for code in codes:
                part = next_part(parts[-1].has_squads or parts[-1].has_title)
                if part.player is None and (sender := _SENDER.fullmatch(before)):
                    part.player = sender[1]
                part.lines, part.has_code = [code], True
        elif named := _PLAYER.fullmatch(line):
            next_part(last.player is not None or last.has_squads).player = named[1]
        elif title.match(line):
            part = next_part(last.has_title)
            part.has_title = True
            part.lines.append(line)
        elif last.has_code and _SQUAD.match(line):
            parts.append(_Part(lines=[line], has_squads=True))
        else:
            last.lines.append(line)
            last.has_squads |= bool(_COUNT.match(line))
    lists = ((part.player, "\n".join(part.lines).strip("\n")) for part in parts)
    return [
        Submission(player=(player or "").strip(" \t*"), text=text)
        for player, text in lists
        if player or text.strip()
    ]
