"""Laying a ruleset that holds only what differs over the one that it extends."""

from collections.abc import Mapping
from typing import Any

from rulesets.values import fold_key

#: In place of a value, it takes the base's entry out.
REMOVED = "removed"


def overlaid(base: Mapping[str, Any], differences: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key, `limits` add to the base's, and any other value replaces."""
    merged = _merge(base, differences)
    own_limits = next((v for key, v in differences.items() if fold_key(key) == "limits"), None)
    if isinstance(own_limits, list) and isinstance(base.get("limits"), list):
        merged["limits"] = [*base["limits"], *own_limits]
    return merged


def _merge(base: Mapping[str, Any], differences: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    spelling = {fold_key(key): key for key in base}
    for written, value in differences.items():
        key = spelling.get(fold_key(written), written)
        if value == REMOVED:
            merged.pop(key, None)
        elif isinstance(value, Mapping):
            old = base.get(key)
            merged[key] = _merge(old if isinstance(old, Mapping) else {}, value)
        elif value is not None:
            merged[key] = value
    return merged
