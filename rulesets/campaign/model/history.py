"""Closed rounds. Each keeps what changed in it, as JSON that is read only when it is looked at."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from rulesets.atlas.model.register import Register
from rulesets.campaign.model.chronicle import ChronicleEntry
from rulesets.campaign.model.state import Player, State
from rulesets.campaign.model.world import S
from rulesets.files.errors import FileError
from rulesets.language import _
from rulesets.values import Frozen


class Standing(NamedTuple):
    land: int
    income: int
    strength: int


Standings = Mapping[Player, Standing]


class ClosedRound(NamedTuple):
    #: Leads from the start of the next round back to the start of this one.
    changes: bytes
    chronicle: bytes
    #: The same way back for the map. Empty if it was not edited.
    map_changes: bytes


class _Entries(Frozen):
    entries: tuple[ChronicleEntry, ...]


def damaged() -> FileError:
    return FileError(_("The history of this campaign is damaged."))


def write_entries(entries: Sequence[ChronicleEntry]) -> bytes:
    page = _Entries.model_construct(entries=tuple(entries))
    return page.model_dump_json(exclude_defaults=True).encode()


def read_entries(data: bytes) -> tuple[ChronicleEntry, ...]:
    try:
        return _Entries.model_validate_json(data).entries
    except ValidationError as error:
        raise damaged() from error


def changes_back(later: State, earlier: State) -> bytes:
    """A register's changed entries, null for one that was absent; other fields whole."""
    changed: dict[str, Any] = {}
    absent: dict[str, dict[str, None]] = {}
    for name in type(earlier).model_fields:
        old, new = getattr(earlier, name), getattr(later, name)
        if isinstance(old, Register):
            ids = sorted(id for id in old.differences(new) if old.get(id) != new.get(id))
            changed[name] = Register({id: old[id] for id in ids if id in old})
            absent[name] = {str(id): None for id in ids if id not in old}
        elif old != new:
            changed[name] = old
    tree = earlier.but(**changed).model_dump(
        mode="json", include=set(changed), exclude_defaults=True
    )
    registers = {name: tree.pop(name, {}) | nulls for name, nulls in absent.items()}
    fields = {name: tree.get(name) for name in changed if name not in registers}
    delta = {"fields": fields, "registers": registers}
    return json.dumps(delta, ensure_ascii=False, separators=(",", ":")).encode()


def rewound(state: S, steps: Iterable[bytes]) -> S:
    """The steps are merged first, so that only the values that count are validated."""
    fields: dict[str, Any] = {}
    registers: dict[str, dict[str, Any]] = {}
    try:
        for step in steps:
            delta = json.loads(step)
            fields.update(delta["fields"])
            for name, entries in delta["registers"].items():
                registers.setdefault(name, {}).update(entries)
        tree = {name: _present(entries) for name, entries in registers.items()}
        old = type(state).model_validate(_present(fields) | tree)
        changes = {name: getattr(old, name) for name in fields}
        for name, entries in registers.items():
            gone = [int(id) for id, entry in entries.items() if entry is None]
            changes[name] = getattr(state, name).changed(dict(getattr(old, name).items()), gone)
        return state.but(**changes)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise damaged() from error


def _present(entries: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value is not None}
