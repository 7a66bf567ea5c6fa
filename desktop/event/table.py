"""The words of an event's table, for the screen and for paper."""

from collections import Counter
from collections.abc import Sequence

from desktop.event.results import Result
from rulesets.event.model import Event
from rulesets.language import _, format_number, ngettext


def headings() -> list[str]:
    return [_("Player"), _("Army"), _("Points"), _("Verdict"), _("Problems")]


def player_of(event: Event, position: int) -> str:
    return event.lists[position].player.strip() or _("List {number}").format(number=position + 1)


def cells_of(player: str, result: Result, most_findings: int = 10) -> list[str]:
    findings = result.findings[:most_findings]
    if more := len(result.findings) - len(findings):
        findings.append(f"({_('{count} more').format(count=format_number(more))})")
    points = "" if result.points is None else format_number(result.points)
    return [player, result.army, points, result.verdict, " ".join(findings)]


def tally(results: Sequence[Result]) -> str:
    """Such as `12 lists: 9 legal, 2 not legal, 1 to look into`."""
    counts = Counter(result.legal for result in results)
    lists = ngettext("{count} list", "{count} lists", len(results))
    words = {
        True: _("{count} legal"),
        False: _("{count} not legal"),
        None: _("{count} to look into"),
    }
    parts = (
        text.format(count=format_number(counts[key])) for key, text in words.items() if counts[key]
    )
    return f"{lists.format(count=format_number(len(results)))}: {', '.join(parts)}".rstrip(": ")
