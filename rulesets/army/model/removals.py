"""What goes with an entry that is removed: a people takes its units along, a unit its limits."""

from collections.abc import Mapping, Set
from typing import Any

from rulesets.army.model.ruleset_tree import Tree, entries_in, with_value
from rulesets.values import fold_key

_PROFILES = ("profile", "requires", "bonus", "pair_bonus")
_OUTLINE = ("name", "people", "rank", "branch", "group", "points")


def without_orphans(before: Tree, after: Tree) -> dict[str, Any]:
    """`after`, without what depends on the entries that `before` had and it has not."""
    tree = dict(after)

    def gone(section: str) -> set[str]:
        if before.get(section) is tree.get(section):
            return set()
        return entries_in(before, section).keys() - entries_in(tree, section).keys()

    if peoples := gone("peoples"):
        for section in ("units", "gear"):
            if lost := {
                k for k, e in entries_in(tree, section).items() if _names(e, "people", peoples)
            }:
                tree[section] = {k: entry for k, entry in tree[section].items() if k not in lost}
    units, categories, gear = gone("units"), gone("categories"), gone("gear")
    for section, keys in (("units", units), ("gear", gear)):
        if keys:
            old = entries_in(before, section).items()
            retired = {key: _outline(entry) for key, entry in old if key in keys}
            place = ("retired", section)
            tree = with_value(tree, place, entries_in(tree, *place) | retired)
    _strike(tree, "units", gear=gear, categories=categories)
    _strike(tree, "units", gear_points=gear, budgets=gone("gear_groups"))
    _strike(tree, "units", usual_gear=gear)
    _strike(tree, "mix", of=units | categories)
    # Troops that are made of nothing would stand for all the rest.
    if emptied := {
        k for k, e in entries_in(after, "mix").items() if "of" in e.keys() - tree["mix"][k].keys()
    }:
        tree["mix"] = {key: entry for key, entry in tree["mix"].items() if key not in emptied}
    _strike(tree, "gear", only_for=units | categories, grants=categories)
    _strike(tree, "gear", pair=gear, needs=gear, group=gone("gear_groups"))
    if stats := set(map(fold_key, gone("stats"))):
        for section in ("units", "gear"):
            if entries := entries_in(tree, section):
                tree[section] = tree[section] | {
                    k: _without_stats(e, stats) for k, e in entries.items()
                }
    if isinstance(tree.get("limits"), list) and (peoples or units or categories):
        kept = (limit for limit in tree["limits"] if limit.get("people") not in peoples)
        tree["limits"] = [
            left for limit in kept if (left := rest_of_limit(limit, units | categories))
        ]
    return tree


def _without_stats(entry: Tree, gone: Set[str]) -> Tree:
    profiles = {key: entry[key] for key in _PROFILES if isinstance(entry.get(key), Mapping)}
    return dict(entry) | {
        key: {stat: value for stat, value in profile.items() if fold_key(stat) not in gone}
        for key, profile in profiles.items()
    }


def _outline(entry: Tree) -> Tree:
    return {key: value for key, value in entry.items() if key in _OUTLINE}


def _names(entry: Tree, key: str, ids: Set[str]) -> bool:
    value = entry.get(key)
    named = value if isinstance(value, list | Mapping) else [value]
    return any(isinstance(name, str) and name in ids for name in named)


def _strike(tree: dict[str, Any], section: str, **gone_by_key: Set[str]) -> None:
    for key, gone in gone_by_key.items():
        if gone and (entries := entries_in(tree, section)):
            struck = {k: _struck(e, key, gone) for k, e in entries.items() if _names(e, key, gone)}
            tree[section] = {**tree[section], **struck}


def _struck(entry: Tree, key: str, gone: Set[str]) -> Tree:
    if isinstance(entry[key], Mapping):
        return {**entry, key: {name: each for name, each in entry[key].items() if name not in gone}}
    listed = entry[key] if isinstance(entry[key], list) else []
    if left := [name for name in listed if str(name) not in gone]:
        return {**entry, key: left}
    if key == "only_for":
        return entry  # an empty list would hand it to everyone
    return {name: value for name, value in entry.items() if name != key}


def rest_of_limit(limit: Tree, gone: Set[str]) -> Tree | None:
    """What the limit still says without these units and categories."""
    rest = limit
    for key in ("units", "categories", "of", "requires", "excludes"):
        if _names(rest, key, gone):
            rest = _struck(rest, key, gone)
    subject = {"units", "categories"}
    if limit.keys() & subject and not rest.keys() & subject:
        return None
    if "of" in limit and "of" not in rest:
        scaled = ("per_models", "min_models", "max_models", "min_squads", "max_squads")
        rest = {key: value for key, value in rest.items() if key not in scaled}
    return rest if rest.keys() - {*subject, "people"} else None
