"""Wording for the report of an import."""

from collections.abc import Collection
from itertools import islice

from rulesets.language import _, format_list, format_number

_MOST_NAMED = 6


def some_of(names: Collection[str]) -> str:
    """A shortened list of names: `a, b, c and 12 more`."""
    shown = [name[:60] for name in islice(names, _MOST_NAMED)]
    if rest := len(names) - len(shown):
        shown.append(_("{count} more").format(count=format_number(rest)))
    return format_list(shown)


class Remarks(list[str]):
    def tally(self, message: str, count: int) -> None:
        """Adds a remark whose `message` has a `{count}`, unless that is 0."""
        if count:
            self.append(message.format(count=format_number(count)))

    def name(self, message: str, names: Collection[str]) -> None:
        """Adds a remark whose `message` has `{names}`."""
        if names:
            self.append(message.format(names=some_of(names)))
