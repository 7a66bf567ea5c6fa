"""The way back to the map of an earlier round: borders, links, terrain and values, as JSON.

Names, notes and scenery are not part of it. What the game master has corrected or made secret
there stays so in every round.
"""

import json
from collections.abc import Iterable
from functools import reduce
from typing import Any

from rulesets.atlas.model.invariants import checked
from rulesets.atlas.model.map import Map, Province
from rulesets.campaign.model.history import damaged
from rulesets.problems import Refusal

_OF_PROVINCE = ("shape", "kind", "terrain", "fields", "label_at")
_OF_MAP = ("links", "blocked", "heirs", "next_id")

#: Under `map` its earlier values, and under `provinces` theirs, or null for one that was not there.
_Step = dict[str, dict[str, Any]]


def map_changes_back(later: Map, earlier: Map, further: bytes) -> bytes:
    """Encodes the way from `later` back to `earlier`, and `further` back. Empty if none."""
    if later is earlier:
        return further
    provinces = {
        str(id): _province_back(later.provinces.get(id), earlier.provinces.get(id))
        for id in sorted(later.provinces.differences(earlier.provinces))
    }
    step = {
        "map": _differing(earlier, later, _OF_MAP),
        "provinces": {id: values for id, values in provinces.items() if values != {}},
    }
    if not any(step.values()):
        return further
    step = _joined(step, json.loads(further)) if further else step
    return json.dumps(step, ensure_ascii=False, separators=(",", ":")).encode()


def _province_back(later: Province | None, earlier: Province | None) -> dict[str, Any] | None:
    if earlier is None:
        return None
    if later is None:
        return earlier.model_dump(mode="json", exclude={"owner"})
    return _differing(earlier, later, _OF_PROVINCE)


def _differing(earlier: Map | Province, later: object, names: Iterable[str]) -> dict[str, Any]:
    changed = {name for name in names if getattr(earlier, name) != getattr(later, name)}
    return earlier.model_dump(mode="json", include=changed)


def _joined(first: _Step, then: _Step) -> _Step:
    provinces = dict(first["provinces"])
    for id, values in then["provinces"].items():
        provinces[id] = None if values is None else (provinces.get(id) or {}) | values
    return {"map": first["map"] | then["map"], "provinces": provinces}


def rewound_map(map: Map, steps: Iterable[bytes]) -> Map:
    """The latest step comes first. The provinces keep today's owners."""
    try:
        read = [json.loads(step) for step in steps if step]
        return checked(_before(map, reduce(_joined, read))) if read else map
    except (Refusal, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise damaged() from error


def _before(map: Map, step: _Step) -> Map:
    earlier = {int(id): values for id, values in step["provinces"].items()}
    restored = {
        id: Province.model_validate({**dict(map.provinces.get(id) or {}), **values, "id": id})
        for id, values in earlier.items()
        if values is not None
    }
    provinces = map.provinces.changed(restored, earlier.keys() - restored.keys())
    old = Map.model_validate(step["map"])
    parts = {name: getattr(old if name in step["map"] else map, name) for name in Map.model_fields}
    parts["provinces"] = provinces
    return Map.model_construct(**parts)  # `but` would work on the shapes before they are checked
