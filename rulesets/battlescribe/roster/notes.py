"""The notes in a roster, which are its owner's."""

from dataclasses import replace
from typing import TypeVar

from rulesets.battlescribe.roster.model import NOTHING, Force, Roster, Selection, children_of, walk
from rulesets.battlescribe.roster.tree import with_children

H = TypeVar("H", bound=Roster | Force | Selection)


def has_notes(roster: Roster) -> bool:
    parts = (each for part in walk(roster) for each in (part, *part.categories))
    return bool(roster.custom_notes) or any(part.custom_notes for part in parts)


def without_notes(holder: H) -> H:
    """Without any notes, nor what other programs added, since that may be notes too."""
    bare: Roster | Force | Selection = holder
    bare = replace(bare, custom_notes="", unknown=NOTHING)
    if not isinstance(bare, Roster):
        categories = (replace(each, custom_notes="", unknown=NOTHING) for each in bare.categories)
        bare = replace(bare, categories=tuple(categories))
    bare = with_children(bare, [without_notes(child) for child in children_of(bare)])
    assert isinstance(bare, type(holder))
    return bare
