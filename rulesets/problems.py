"""What is wrong with a document, and why something cannot be done."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Generic, TypeVar

from rulesets.language import _

D = TypeVar("D")


class Refusal(Exception):
    """Something cannot be done. The message is for the user, and names the cause."""


@dataclass(frozen=True)
class Fix(Generic[D]):
    label: str
    apply: Callable[[D], D]


@dataclass(frozen=True)
class Problem(Generic[D]):
    """A broken rule, worded once for the screen, the printout and the command line."""

    rule: str
    message: str
    #: The parts at fault: positions of squads, ids of provinces.
    where: tuple[int | str, ...] = ()
    found: float | None = None
    limit: float | None = None
    fixes: tuple[Fix[D], ...] = ()


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that a misspelt one most likely means."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def with_suggestion(message: str, meant: object) -> str:
    """The message, and after it the question whether this was meant, if anything was."""
    return f"{message} {_('Did you mean {name}?').format(name=meant)}" if meant else message


def unknown_key(key: str, known: Sequence[str]) -> str:
    """Says that a file cannot have this key, and which it may mean or have."""
    if meant := nearest(key, known):
        return _("Unknown key “{key}”. Did you mean “{meant}”?").format(key=key, meant=meant)
    return _("Unknown key “{key}”. Possible here: {keys}.").format(key=key, keys=", ".join(known))
