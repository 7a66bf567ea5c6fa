"""A ruleset as plain mappings, lists and text, in one spelling, so that two can be compared."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rulesets.army.model.catalogue import Entry, Size
from rulesets.files.limits import YAML_DEPTH
from rulesets.values import fold_key

Tree = Mapping[str, Any]
#: The keys and positions that lead to a value, such as `("units", "soldier", "points")`.
Place = tuple[str | int, ...]

#: In place of a value, it takes the base's entry out.
REMOVED = "removed"
#: The parts that hold named entries by id.
SECTIONS = ("categories", "peoples", "units", "gear_groups", "gear", "mix", "province_fields")
#: Those whose `order` can be changed. Not peoples: the first is what a roster means by none.
ORDERED = ("stats", "categories", "units", "gear_groups", "gear")
_ID_LISTS = {
    *("categories", "gear", "usual_gear", "of", "needs", "only_for", "grants"),
    *("branches", "order", "rich_in", "poor_in"),
}
#: The keys of a unit that hold points by id.
POINTS_BY_ID = ("gear_points", "budgets")
_IDS = {"people", "rank", "branch", "group", "pair"}


def as_text(value: Any, depth: int = 0) -> Any:
    """The value with scalars as YAML's reader leaves them, and without empty values."""
    if isinstance(value, str):
        return value
    YAML_DEPTH.enforce(depth)
    if isinstance(value, Mapping):
        return {str(k): as_text(item, depth + 1) for k, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [as_text(item, depth + 1) for item in value if item is not None]
    return str(value).lower()


def as_written(value: Any) -> Any:
    """The reverse of `as_text`: gives back the numbers and truth values that need no quotes."""
    if isinstance(value, Mapping):
        return {key: as_written(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_written(item) for item in value]
    if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", value):
        return int(value)
    if re.fullmatch(r"(0|[1-9][0-9]{0,9})\.[0-9]?[1-9]", value):
        return float(value)
    return {"true": True, "false": False}.get(value, value)


def tidied(written: Tree) -> dict[str, Any]:
    """The tree with keys and ids in one spelling, and short forms spelt out. Faults stay."""
    tree = _with_folded_keys(written)
    for section in (*SECTIONS, "stats"):
        if isinstance(entries := tree.get(section), Mapping):
            tree[section] = _entries(entries, section)
    return dict(as_text(tree))


def _with_folded_keys(written: Tree) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in written.items():
        name = key if key.isidentifier() and key.islower() else fold_key(key)
        folded[f"{key} " if name in folded else name] = value  # a repeat is the model's to report
    return folded


def _entries(entries: Tree, section: str) -> dict[str, Any]:
    return {
        key if section == "stats" else key.strip().lower(): _entry(entry, section)
        for key, entry in entries.items()
    }


def _entry(written: Any, section: str) -> Any:
    if written is None:
        return {}
    if isinstance(written, str) and written.strip().lower() == REMOVED:
        return REMOVED
    written = Entry.expand_shorthand(written)
    if not isinstance(written, Mapping):
        return written
    entry = _with_folded_keys(written)
    for key, value in entry.items():
        if section == "peoples" and key in ("ranks", "branches"):
            entry[key] = _entries(value, key) if isinstance(value, Mapping) else value
        elif key in _IDS and isinstance(value, str):
            entry[key] = value.strip().lower()
        elif key in _ID_LISTS and value != REMOVED:
            entry[key] = _ids(value)
        elif key in POINTS_BY_ID and isinstance(value, Mapping):
            entry[key] = {name.strip().lower(): points for name, points in value.items()}
        elif key == "size" and section == "units" and isinstance(value, str) and value != REMOVED:
            entry[key] = {"max": REMOVED} | Size.expand_shorthand(value)
    return entry


def _ids(written: Any) -> Any:
    if isinstance(written, str):
        written = [part for part in written.split(",") if part.strip()]
    if not isinstance(written, list):
        return written
    return [part.strip().lower() if isinstance(part, str) else part for part in written]


def value_at(tree: Any, place: Sequence[str | int]) -> Any:
    """The value at that place in the tree, or `None` if there is none."""
    for step in place:
        if isinstance(tree, Mapping):
            tree = tree.get(step)
        elif isinstance(tree, list) and isinstance(step, int) and step < len(tree):
            tree = tree[step]
        else:
            return None
    return tree


def with_value(tree: Any, place: Sequence[str | int], value: Any) -> Any:
    """A copy of the tree with the value at that place. `None` takes the value out."""
    if not place:
        return value
    step, *below = place
    changed = with_value(value_at(tree, [step]), below, value)
    if isinstance(step, int):
        return [*tree[:step], *([] if changed is None else [changed]), *tree[step + 1 :]]
    copy = dict(tree) if isinstance(tree, Mapping) else {}
    if changed is not None:
        copy[step] = changed
    elif copy.pop(step, None) is None:
        return tree
    return copy


def respelt(tree: Tree, like: Any) -> Tree:
    """The tree with each key spelt as in `like`, so that places mean the same in both."""
    if not isinstance(like, Mapping):
        return tree
    spelling = {fold_key(key): key for key in like} if tree.keys() - like.keys() else {}
    renamed = ((k if k in like else spelling.get(fold_key(k), k), v) for k, v in tree.items())
    return {k: respelt(v, like.get(k)) if isinstance(v, Mapping) else v for k, v in renamed}


def entries_in(tree: Tree, *place: str) -> dict[str, Tree]:
    """The well-formed entries of a section."""
    section = value_at(tree, place)
    entries = section.items() if isinstance(section, Mapping) else ()
    return {key: entry for key, entry in entries if isinstance(entry, Mapping)}
