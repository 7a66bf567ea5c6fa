"""A game's `rules` as tables, found from their shape and from the game's model of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from rulesets.army.model.ruleset_tree import Place, value_at
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.grid import Grid, GridField, GridRow, rows_of
from rulesets.homebrew.grids.settings_grids import settings_grid
from rulesets.homebrew.grids.shapes import ChoiceShape, ChoicesShape, is_wording
from rulesets.homebrew.grids.slots import (
    Slot,
    fields_of,
    fixed_words,
    is_list,
    is_open_mapping,
    item_kind,
    shape_of,
    slots_of,
    title_of,
)
from rulesets.homebrew.grids.vocabulary import Names, vocabulary_for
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
    return is_list(kind) and bool(slots_of(item_kind(kind)))


def _is_single(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, str) for item in value)
    return not isinstance(value, Mapping) or is_wording(value)


def _is_table(value: Any, kind: Any) -> bool:
    """Whether the value is a list of rows, or a mapping of entries that are all alike."""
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


def _table(built: BuiltRuleset, title: str, place: Place, kind: Any) -> Grid:
    value, own = value_at(built.tree, place) or [], slots_of(kind)
    entries = list(value.values() if isinstance(value, Mapping) else value)
    row_kind = next(iter(own.values())).kind if own else item_kind(kind)
    is_named = any(value_at(entry, ["name"]) for entry in entries)
    rows = [
        GridRow(row.place, "" if is_named else own[key].title if key in own else title_of(key))
        for row in rows_of(built, place)
        for key in row.place[-1:]
    ]
    grid = Grid(built, title, rows, (), () if own else place, is_list=isinstance(value, list))
    if isinstance(words := shape_of(built, Slot(title, row_kind), ()), ChoicesShape):
        return replace(grid, fields=[GridField(title, (), words)])
    fields = list(_columns(built, row_kind, entries))
    return replace(grid, fields=fields, is_matrix=grid.is_list and is_list(row_kind))


def _columns(built: BuiltRuleset, row_kind: Any, entries: Sequence[Any]) -> Iterator[GridField]:
    slots = slots_of(row_kind)
    written = dict.fromkeys(key for entry in entries for key in _keys_of(entry))
    keys = [*slots, *(key for key in written if key not in slots)]
    for key in sorted(keys, key=lambda key: (key != "name", key == "text")):
        if key != "house":
            # In a row that is a list, an emptied cell would shift those after it.
            plain = Slot(title_of(key), item_kind(row_kind), is_needed=isinstance(key, int))
            yield from fields_of(built, slots.get(key, plain), (key,), entries)


def _keys_of(entry: Any) -> Sequence[str | int]:
    if isinstance(entry, Mapping):
        return list(entry)
    return range(len(entry)) if isinstance(entry, list) else ()


def _key_names(built: BuiltRuleset, place: Place, kind: Any) -> Names:
    """All the keys that a mapping from ids, such as a starting army, could hold."""
    if not is_open_mapping(kind):
        return {}
    keys = value_at(built.tree, place) or value_at(built.base, place) or ()
    return fixed_words(built, get_args(kind)[0]) or vocabulary_for(built, keys)


def _part(built: BuiltRuleset, title: str, place: Place, kind: Any) -> RulePart:
    value: Any = value_at(built.tree, place) or ([] if _is_list_of_rows(kind) else {})
    if _is_table(value, kind):
        return RulePart(title, place, [_table(built, title, place, kind)])
    slots, names = slots_of(kind), _key_names(built, place, kind)
    keys = [row.place[-1] for row in rows_of(built, place)]
    rows, parts = [], []
    for key in (*keys, *(key for key in slots if key not in keys)):
        name = str(names.get(str(key)) or title_of(key))
        slot, item = slots.get(key) or Slot(name, item_kind(kind)), value.get(key)
        if not _is_single(item) or _is_list_of_rows(slot.kind):
            parts.append(_part(built, slot.title, (*place, key), slot.kind))
        elif key != "house":
            shape = shape_of(built, slot, [item, value_at(built.base, (*place, key))])
            rows.append(GridRow((*place, key), slot.title, shape, slot.hint))
    settings = settings_grid(built, title, rows, place if is_open_mapping(kind) else ())
    if unused := {key: name for key, name in names.items() if key not in value}:
        settings = replace(settings, keys=ChoiceShape(options=unused))
    values = [settings] if rows else []
    if len(place) > 1 and len(rows) <= _FEW and _is_one_table(parts):
        table = parts[0].grids[0]
        return RulePart(title, place, [replace(table, title=f"{title}: {table.title}"), *values])
    return RulePart(title, place, values, parts)


def _is_one_table(parts: Sequence[RulePart]) -> bool:
    return len(parts) == 1 and len(parts[0].grids) == 1 and not parts[0].parts


def rule_parts(built: BuiltRuleset) -> RulePart:
    return _part(built, _("General"), ("rules",), built.game_model("RULES"))
