"""A game's `rules` as tables, found from their shape and from the game's model of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_origin

from rulesets.army.homebrew.catalogue_grids import names, settings_grid
from rulesets.army.homebrew.draft import Brew
from rulesets.army.homebrew.grid import Field, Grid, Row, rows_of
from rulesets.army.homebrew.shapes import Choice, is_wording
from rulesets.army.homebrew.slots import (
    Slot,
    is_open_mapping,
    item_kind,
    shape_of,
    slots_of,
    title_of,
)
from rulesets.army.ruleset_tree import Place, value_at
from rulesets.language import _

# So many single values fit below the table that they describe.
_FEW = 4


@dataclass(frozen=True)
class RulePart:
    title: str
    place: Place
    #: Its table, if it has one, then its single values.
    grids: Sequence[Grid]
    parts: Sequence["RulePart"] = ()

    def walk(self) -> Iterator["RulePart"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def _is_list_of_rows(kind: Any) -> bool:
    return get_origin(kind) in (tuple, list) and bool(slots_of(item_kind(kind)))


def _is_single(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, str) for item in value)
    return not isinstance(value, Mapping) or is_wording(value)


def _is_table(value: Any, kind: Any) -> bool:
    """A list of rows, or a mapping of entries that are all alike."""
    if isinstance(value, list):
        return True
    if not value or any(isinstance(item, str) or is_wording(item) for item in value.values()):
        return False
    if not all(isinstance(item, Mapping) for item in value.values()):
        return False
    kinds = {slot.kind for slot in slots_of(kind).values()}
    is_flat = all(
        _is_single(cell) or isinstance(cell, Mapping)
        for item in value.values()
        for cell in item.values()
    )
    return is_open_mapping(kind) or (is_flat and len(kinds) <= 1)


def _table(brew: Brew, title: str, place: Place, kind: Any) -> Grid:
    value, own = value_at(brew.tree, place) or [], slots_of(kind)
    entries = list(value.values() if isinstance(value, Mapping) else value)
    slots = slots_of(next(iter(own.values())).kind if own else item_kind(kind))
    written = (key for entry in entries for key in _keys_of(entry))
    keys = list(dict.fromkeys(written))
    if not (keys and isinstance(keys[0], int)):
        keys = [*keys, *(key for key in slots if key not in keys)]
    elif any(isinstance(key, str) for key in slots):
        slots = dict(enumerate(slots.values()))  # a model that is written as a list
    fields = []
    for key in sorted(keys, key=lambda key: (key != "name", key == "text")):
        if key != "house":
            slot = slots.get(key) or Slot(title_of(key))
            samples = [value_at(entry, [key]) for entry in entries]
            fields.append(Field(slot.title, (key,), shape_of(slot, samples), slot.hint))
    is_named = any(value_at(entry, ["name"]) for entry in entries)
    rows = [
        Row(
            row.place,
            "" if is_named else own.get(row.place[-1], Slot(title_of(row.place[-1]))).title,
        )
        for row in rows_of(brew, place)
    ]
    return Grid(brew, title, rows, fields, () if own else place, is_list=isinstance(value, list))


def _keys_of(entry: Any) -> Sequence[str | int]:
    if isinstance(entry, Mapping):
        return list(entry)
    return range(len(entry)) if isinstance(entry, list) else ()


def _part(brew: Brew, title: str, place: Place, kind: Any) -> RulePart:
    value: Any = value_at(brew.tree, place) or ([] if _is_list_of_rows(kind) else {})
    if _is_table(value, kind):
        return RulePart(title, place, [_table(brew, title, place, kind)])
    slots, is_open = slots_of(kind), is_open_mapping(kind)
    keys = [row.place[-1] for row in rows_of(brew, place)]
    rows, parts = [], []
    for key in (*keys, *(key for key in slots if key not in keys)):
        slot, item = slots.get(key) or Slot(title_of(key), item_kind(kind)), value.get(key)
        if not _is_single(item) or _is_list_of_rows(slot.kind):
            parts.append(_part(brew, slot.title, (*place, key), slot.kind))
        elif key != "house":
            shape = shape_of(slot, [item, value_at(brew.base, (*place, key))])
            if str(key).endswith("unit") and str(item) in brew.ruleset.units:
                shape = Choice(options=names(brew.ruleset.units))
            unit = brew.ruleset.units.get(str(key)) if brew.is_keyed_by_units(place) else None
            rows.append(
                Row((*place, key), str(unit.name) if unit else slot.title, shape, slot.hint)
            )
    values = [settings_grid(brew, title, rows, place if is_open else ())] if rows else []
    if (
        len(parts) == 1
        and len(parts[0].grids) == 1
        and not parts[0].parts
        and len(rows) <= _FEW
        and len(place) > 1
    ):
        inner = (replace(grid, title=f"{title}: {grid.title}") for grid in parts[0].grids)
        return RulePart(title, place, [*inner, *values])
    return RulePart(title, place, values, parts)


def rule_parts(brew: Brew) -> RulePart:
    return _part(brew, _("General"), ("rules",), brew.game_model("RULES"))
