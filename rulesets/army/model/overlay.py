"""Laying a ruleset that holds only what differs over the one that it extends, and the reverse.

Both are tidied trees, and their limits are in the form of `Limit.tree`.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from rulesets.army.model.removals import without_orphans
from rulesets.army.model.ruleset_tree import ORDERED, REMOVED, Tree, entries_in, respelt, value_at
from rulesets.language import LANGUAGES
from rulesets.values import fold_key

#: Not handed down: what names a ruleset, and the order, which its entries already have.
_OWN_KEYS = ("name", "text", "order")
_WORDINGS = ("name", "plural", "text", "short")
_UNIT_VALUES = ("profile", "points")


def overlaid(base: Tree, own: Tree) -> dict[str, Any]:
    """Lays `own` over `base`: mappings merge, `limits` add up, and other values replace."""
    own = respelt(own, base)
    merged = _merge(
        handed_down(base), {key: value for key, value in own.items() if key != "limits"}
    )
    own_limits = own.get("limits", [])
    added = [] if own_limits == REMOVED else [x for x in own_limits if REMOVED not in x]
    if own_limits == REMOVED:
        merged["limits"] = []
    elif struck := {limit_key(limit) for limit in own_limits if REMOVED in limit}:
        merged["limits"] = [x for x in base.get("limits", []) if limit_key(x) not in struck]
    if base:
        merged = _with_consequences(base, own, without_orphans(base, merged))
    for section in ORDERED:
        if isinstance(first := value_at(own, ("order", section)), list) and section in merged:
            merged[section] = _beginning_with(first, merged[section])
    retired = {"retired": merged.pop("retired")} if "retired" in merged else {}
    limits = [*merged.pop("limits", []), *added]
    return merged | retired | {"limits": limits}


def _beginning_with(first: Sequence[Any], entries: Any) -> Any:
    if not isinstance(entries, Mapping):
        return entries
    positions = {fold_key(key): at for at, key in enumerate(first)}
    return dict(sorted(entries.items(), key=lambda e: positions.get(fold_key(e[0]), len(first))))


def handed_down(base: Tree) -> dict[str, Any]:
    return {key: value for key, value in base.items() if key not in _OWN_KEYS}


def limit_key(limit: Tree) -> str:
    """A text to compare limits by, equal for those that say the same."""
    parts = {k: sorted(v) if isinstance(v, list) else v for k, v in limit.items() if k != REMOVED}
    return json.dumps(parts, sort_keys=True)


def _merge(base: Tree, own: Tree) -> dict[str, Any]:
    merged = dict(base)
    for key, value in own.items():
        old = base.get(key)
        if value == REMOVED:
            merged.pop(key, None)
        elif not isinstance(value, Mapping):
            merged[key] = value
        elif key in _WORDINGS and isinstance(old, str) and value.keys() <= LANGUAGES.keys():
            merged[key] = _merge({"en": old}, value)
        else:
            merged[key] = _merge(old if isinstance(old, Mapping) else {}, value)
    return merged


def _with_consequences(base: Tree, own: Tree, merged: dict[str, Any]) -> dict[str, Any]:
    """Marks what an overlay changes as `house`, since it is no longer the game's own word."""
    for section, revise in (("units", _unit), ("gear", _made_up), ("peoples", _people)):
        if written := entries_in(own, section):
            entries = dict(merged[section])
            for key in written.keys() & entries.keys():
                entries[key] = revise(
                    value_at(base, (section, key)) or {}, written[key], entries[key]
                )
            merged[section] = entries
    return merged


def _unit(old: Tree, changes: Tree, new: Tree) -> Tree:
    if old and "plural" not in changes and _is_renamed(old, changes):
        new = {key: value for key, value in new.items() if key != "plural"}
    changed = [key for key in _UNIT_VALUES if not old or old.get(key) != new.get(key)]
    if "points" not in changed and old.get("gear_points") != new.get("gear_points"):
        changed.append("points")
    house = old.get("house", [])
    if "house" in changes or not changed or str(house).lower() in ("true", "yes"):
        return new
    before = str(house).lower()
    return {**new, "house": [key for key in _UNIT_VALUES if key in changed or key in before]}


def _is_renamed(old: Tree, changes: Tree) -> bool:
    """Whether the changes rename the entry. A name in one more language does not."""
    return isinstance(changes.get("name"), str) and changes["name"] != old.get("name")


def _made_up(old: Tree, changes: Tree, new: Tree) -> Tree:
    values = changes.keys() - _WORDINGS
    is_changed = not old or any(old.get(key) != new.get(key) for key in values)
    return {**new, "house": "true"} if is_changed and "house" not in changes else new


def _people(old: Tree, changes: Tree, new: Tree) -> Tree:
    if written := entries_in(changes, "ranks"):
        ranks = dict(new["ranks"])
        for key in written.keys() & ranks.keys():
            ranks[key] = _made_up(value_at(old, ("ranks", key)) or {}, written[key], ranks[key])
        new = {**new, "ranks": ranks}
    return new if old else _made_up(old, changes, new)


def differences(base: Tree, merged: Tree) -> dict[str, Any]:
    """What has to be laid over `base` to give `merged`."""
    inherited = {k: v for k, v in base.items() if k not in (*_OWN_KEYS, "limits")}
    own = difference(inherited, {k: v for k, v in merged.items() if k != "limits"})
    lost = _limits_only_in(base.get("limits", []), merged["limits"])
    own["limits"] = [{**limit, REMOVED: "true"} for limit in lost]
    own["limits"] += _limits_only_in(merged["limits"], base.get("limits", []))
    return own


def _limits_only_in(limits: Sequence[Tree], others: Sequence[Tree]) -> list[Tree]:
    known = set(map(limit_key, others))
    return [limit for limit in limits if limit_key(limit) not in known]


def difference(old: Tree, new: Tree) -> dict[str, Any]:
    """What has to be laid over the mapping `old` to give `new`."""
    own: dict[str, Any] = {key: REMOVED for key in old if key not in new}
    for key, value in new.items():
        if isinstance(value, Mapping) and isinstance(old.get(key), Mapping):
            if value != old[key]:
                own[key] = difference(old[key], value)
        elif value != old.get(key):
            own[key] = value
    return own
