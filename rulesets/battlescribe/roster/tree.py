"""Finds and replaces the parts of a roster by id, sharing all that stays the same."""

import operator
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import TypeVar

from rulesets.battlescribe.roster.model import (
    NUMBER,
    Force,
    Roster,
    Selection,
    children_of,
    new_id,
    walk,
)
from rulesets.language import _
from rulesets.problems import Refusal

Holder = Roster | Force | Selection
H = TypeVar("H", bound=Holder)
P = TypeVar("P", bound=Force | Selection)


def not_in_roster() -> Refusal:
    return Refusal(_("That is no longer in the roster."))


def path_to(roster: Roster, part_id: str) -> list[Holder]:
    """The roster, and all from there down to the part with this id."""

    def search(holder: Holder) -> list[Holder] | None:
        if holder.id == part_id:
            return [holder]
        for child in children_of(holder):
            if path := search(child):
                return [holder, *path]
        return None

    if path := search(roster):
        return path
    raise not_in_roster()


def find(roster: Roster, part_id: str, kind: type[H]) -> H:
    part = path_to(roster, part_id)[-1]
    if not isinstance(part, kind):
        raise not_in_roster()
    return part


def with_children(holder: H, children: Sequence[Force | Selection]) -> H:
    """The holder with these forces and selections in place of its own."""
    selections = tuple(child for child in children if isinstance(child, Selection))
    forces = tuple(child for child in children if isinstance(child, Force))
    if isinstance(holder, Roster):
        return replace(holder, forces=forces)
    if isinstance(holder, Force):
        return replace(holder, forces=forces, selections=selections)
    assert isinstance(holder, Selection)
    return replace(holder, selections=selections)


def replaced(roster: Roster, part_id: str, *parts: Force | Selection) -> Roster:
    """The roster with these parts, or none, in place of the one with this id."""
    *holders, old = path_to(roster, part_id)
    for holder in reversed(holders):
        children = [
            new for child in children_of(holder) for new in (parts if child is old else (child,))
        ]
        changed = with_children(holder, children)
        if isinstance(changed, Roster):
            return changed
        old, parts = holder, (changed,)
    raise not_in_roster()


def without(holder: H, part_ids: Container[str]) -> H:
    """The holder without the parts that have these ids, at whatever depth."""
    old = children_of(holder)
    new = [without(child, part_ids) for child in old if child.id not in part_ids]
    same = len(new) == len(old) and all(map(operator.is_, new, old))
    return holder if same else with_children(holder, new)


def appended(roster: Roster, holder_id: str, *parts: Force | Selection) -> Roster:
    holder = path_to(roster, holder_id)[-1]
    changed = with_children(holder, (*children_of(holder), *parts))
    return changed if isinstance(changed, Roster) else replaced(roster, holder_id, changed)


def renumbered(selection: Selection, number: int) -> Selection:
    """The selection with another number, and as much of all that it holds for each."""
    NUMBER.enforce(number)
    old = selection.number or 1
    if number == selection.number:
        return selection
    below = tuple(renumbered(c, -(-c.number * number // old)) for c in selection.selections)
    costs = tuple(replace(cost, value=cost.value * number / old) for cost in selection.costs)
    return replace(selection, number=number, selections=below, costs=costs)


def copied(part: P) -> P:
    """A copy with new ids. Ties within it are kept, and those to the outside dropped."""
    ids = {each.id: new_id() for each in (part, *walk(part))}

    def copy(old: Force | Selection) -> Force | Selection:
        new = with_children(old, [copy(child) for child in children_of(old)])
        categories = tuple(replace(category, id=new_id()) for category in old.categories)
        if isinstance(new, Selection):
            ties = tuple(replace(tie, to=ids[tie.to]) for tie in new.ties if tie.to in ids)
            new = replace(new, ties=ties)
        return replace(new, id=ids[old.id], categories=categories)

    result = copy(part)
    assert isinstance(result, type(part))
    return result
