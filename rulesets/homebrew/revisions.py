"""Edits of a ruleset. Each gives the draft that holds just what then differs from the base."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count, pairwise, takewhile
from typing import Any

from rulesets.army.model.overlay import difference, limit_key
from rulesets.army.model.removals import rest_of_limit, without_orphans
from rulesets.army.model.ruleset_tree import (
    REMOVED,
    SECTIONS,
    Place,
    Tree,
    entries_in,
    respelt,
    value_at,
    with_value,
)
from rulesets.homebrew.draft import BuiltRuleset, RulesetDraft

#: A new value for a place. `None` takes the value out.
Change = tuple[Place, Any]


def _keys(place: Place) -> Place:
    """The place up to its first list, since an overlay replaces a list whole."""
    return tuple(takewhile(lambda step: isinstance(step, str), place))


def _put(own: Tree, base: Tree, place: Place, value: Any) -> Tree:
    old = value_at(base, place)
    if value is None and old is not None:
        value = REMOVED
    elif value == old or (value == [] and old is None):
        value = None
    elif isinstance(value, Mapping) and isinstance(old, Mapping):
        value = difference(old, value)
    own = with_value(own, place, value)
    for depth in reversed(range(1, len(place))):
        above = place[:depth]
        is_entry = depth > 1 and above[-2] in (*SECTIONS, "stats", "ranks", "branches")
        if value_at(own, above) == {} and (not is_entry or value_at(base, above) is not None):
            own = with_value(own, above, None)
    return dict(own)


def changed(built: BuiltRuleset, changes: Iterable[Change]) -> RulesetDraft:
    own, lists = respelt(built.draft.tree, built.base), dict[Place, Any]()
    for place, value in changes:
        if (keys := _keys(place)) != place:
            whole = lists.get(keys, value_at(built.tree, keys) or [])
            value = lists[keys] = with_value(whole, place[len(keys) :], value)
        own = _put(own, built.base, keys, value)
    return built.draft.holding(own)


def reset(built: BuiltRuleset, places: Iterable[Place]) -> RulesetDraft:
    """The draft with these places back at the base's values."""
    return without(built, places, restoring=True)


def without(
    built: BuiltRuleset, places: Iterable[Place], *, restoring: bool = False
) -> RulesetDraft:
    """The draft without these entries. What refers to one forgets it."""
    # From the last backwards, so that the positions in a list stay true.
    ordered = sorted(places, key=lambda place: [(str(type(s)), s) for s in place], reverse=True)
    changes = [(place, value_at(built.base, place) if restoring else None) for place in ordered]
    own = changed(built, changes).tree
    before = own
    for place, value in changes:
        if value is None and len(place) == 2 and place[0] in (*SECTIONS, "stats"):
            before = with_value(before, place, {})
    if before is not own:
        retired = own.get("retired")  # lists that were saved with it remember its price
        own = with_value(without_orphans(before, own), ("retired",), retired)
    return built.draft.holding(own)


def new_id(name: str, taken: Collection[str]) -> str:
    stem = (
        re.sub(r"\W+", "_", unicodedata.normalize("NFC", name).lower()).strip("_")[:40] or "entry"
    )
    candidates = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(key for key in candidates if key not in taken and key != REMOVED)


def ids_taken(built: BuiltRuleset, section: Place) -> set[str]:
    """The ids in use. Units and categories share theirs, since limits name both alike."""
    shared: list[Place] = [("units",), ("categories",)]
    sections = shared if section in shared else [section]
    trees = (built.base, built.tree)
    return {key for tree in trees for place in sections for key in value_at(tree, place) or ()}


def own_limits(built: BuiltRuleset) -> list[Tree]:
    """The draft's own limits, with `limits: removed` spelt out."""
    own = built.draft.tree.get("limits", [])
    if own == REMOVED:
        return [{**limit, REMOVED: "true"} for limit in built.base.get("limits", [])]
    return list(own)


def _in_the_base(built: BuiltRuleset, limit: Tree) -> list[Tree]:
    """The base's limit that this one is, or that it is left of after units were removed."""
    inherited: list[Tree] = built.base.get("limits", [])
    if limit in inherited:
        return [limit]
    sections = ("units", "categories")
    gone = {
        k for s in sections for k in entries_in(built.base, s).keys() - entries_in(built.tree, s)
    }
    return [each for each in inherited if rest_of_limit(each, gone) == limit]


def with_limits(
    built: BuiltRuleset, gone: Sequence[Tree] = (), added: Sequence[Tree] = ()
) -> RulesetDraft:
    """Exchanges limits. The added ones go where the first that goes was, if it is the draft's."""
    own, at = own_limits(built), None
    for limit in gone:
        if limit in own:
            del own[at := own.index(limit)]
        else:
            own += [{**x, REMOVED: "true"} for x in _in_the_base(built, limit)]
    for limit in reversed(added):
        undone = [x for x in own if REMOVED in x and limit_key(x) == limit_key(limit)]
        if undone:
            own.remove(undone[0])
        else:
            own.insert(at := len(own) if at is None else at, limit)
    return built.draft.holding({**built.draft.tree, "limits": own})


def ranks_in_order(built: BuiltRuleset, people: str, rising: Sequence[str]) -> Change:
    """The change that puts a people's ranks in this order, from the lowest up."""
    written = list(value_at(built.tree, ("peoples", people, "ranks")) or ())
    written += [rank for rank in rising if rank not in written]
    return ("peoples", people, "order"), None if written == list(rising) else list(rising)


def entries_in_order(built: BuiltRuleset, section: str, keys: Sequence[str]) -> Change:
    """The change that orders a section. It lists no more keys than it must: the rest follow."""
    unsorted = {**(built.base.get(section) or {}), **(built.draft.tree.get(section) or {})}
    positions = {key: at for at, key in enumerate(unsorted)}
    pairs = enumerate(pairwise(positions.get(key, 0) for key in keys), 1)
    listed = max((at for at, (first, second) in pairs if first > second), default=0)
    return ("order", section), list(keys[:listed]) or None
