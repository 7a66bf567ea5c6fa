"""A game's `rules` as tables, found from their shape and from the game's model of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from rulesets.army.homebrew.catalogue_grids import settings_grid
from rulesets.army.homebrew.draft import Brew
from rulesets.army.homebrew.grid import Field, Grid, Row, rows_of
from rulesets.army.homebrew.shapes import Choice, Data, Shape, Switch, Words, is_wording
from rulesets.army.ruleset_tree import Place, as_text, value_at
from rulesets.language import N_, _
from rulesets.values import Wording

# So many single values fit below the table that they describe.
_FEW = 4
_TITLES = {"name": N_("Name"), "text": N_("Description"), "house": N_("House rules")}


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


@dataclass(frozen=True)
class _Slot:
    """What the model says of one value."""

    title: str
    kind: Any = None
    default: Any = None
    hint: str = ""


def _bare(kind: Any) -> Any:
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = next(each for each in get_args(kind) if each is not NoneType)
    return kind


def _title(key: str | int) -> str:
    if isinstance(key, int):
        return str(key + 1)
    return _(_TITLES[key]) if key in _TITLES else key[:1].upper() + key[1:].replace("_", " ")


def _slots(kind: Any) -> dict[str | int, _Slot]:
    """The fields of a model or a named tuple."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return {
            field.alias or key: _Slot(
                _(field.title) if field.title else _title(key),
                _bare(field.annotation),
                field.default,
                _(field.description) if field.description else "",
            )
            for key, field in kind.model_fields.items()
        }
    if hasattr(kind, "_fields"):
        slots: dict[str | int, _Slot] = {}
        for at, (key, hint) in enumerate(get_type_hints(kind, include_extras=True).items()):
            titles = (_(x.title) for x in get_args(hint)[1:] if getattr(x, "title", None))
            slots[at] = _Slot(next(titles, _title(key)), _bare(hint))
        return slots
    return {}


def _item_kind(kind: Any) -> Any:
    arguments = get_args(kind)
    if not arguments or get_origin(kind) is Literal:
        return None
    return _bare(arguments[-1] if _is_open_mapping(kind) else arguments[0])


def _is_open_mapping(kind: Any) -> bool:
    return get_origin(kind) in (Mapping, dict)


def _is_list_of_rows(kind: Any) -> bool:
    return get_origin(kind) in (tuple, list) and bool(_slots(_item_kind(kind)))


def _is_single(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, str) for item in value)
    return not isinstance(value, Mapping) or is_wording(value)


def _shape(slot: _Slot, samples: Sequence[Any]) -> Shape:
    has_default = isinstance(slot.default, str | int)
    default = as_text(slot.default) if has_default else ""
    structured = [sample for sample in samples if isinstance(sample, Mapping | list)]
    if slot.kind is Wording or (structured and all(map(is_wording, structured))):
        return Words()
    if slot.kind is bool:
        return Switch(default or "false")
    if get_origin(slot.kind) is Literal:
        return Choice(default, {str(word): str(word) for word in get_args(slot.kind)})
    return Shape(default) if slot.kind is str else Data(default)


def _is_table(value: Any, kind: Any) -> bool:
    """A list of rows, or a mapping of entries that are all alike."""
    if isinstance(value, list):
        return True
    if not value or any(isinstance(item, str) or is_wording(item) for item in value.values()):
        return False
    if not all(isinstance(item, Mapping) for item in value.values()):
        return False
    kinds = {slot.kind for slot in _slots(kind).values()}
    is_flat = all(
        _is_single(cell) or isinstance(cell, Mapping)
        for item in value.values()
        for cell in item.values()
    )
    return _is_open_mapping(kind) or (is_flat and len(kinds) <= 1)


def _table(brew: Brew, title: str, place: Place, kind: Any) -> Grid:
    value, own = value_at(brew.tree, place) or [], _slots(kind)
    entries = list(value.values() if isinstance(value, Mapping) else value)
    slots = _slots(next(iter(own.values())).kind if own else _item_kind(kind))
    written = (key for entry in entries for key in _keys_of(entry))
    keys = list(dict.fromkeys(written))
    if not (keys and isinstance(keys[0], int)):
        keys = [*keys, *(key for key in slots if key not in keys)]
    elif any(isinstance(key, str) for key in slots):
        slots = dict(enumerate(slots.values()))  # a model that is written as a list
    fields = []
    for key in sorted(keys, key=lambda key: (key != "name", key == "text")):
        if key != "house":
            slot = slots.get(key) or _Slot(_title(key))
            samples = [value_at(entry, [key]) for entry in entries]
            fields.append(Field(slot.title, (key,), _shape(slot, samples), slot.hint))
    is_named = any(value_at(entry, ["name"]) for entry in entries)
    rows = [
        Row(
            row.place,
            "" if is_named else own.get(row.place[-1], _Slot(_title(row.place[-1]))).title,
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
    slots, is_open = _slots(kind), _is_open_mapping(kind)
    keys = [row.place[-1] for row in rows_of(brew, place)]
    rows, parts = [], []
    for key in (*keys, *(key for key in slots if key not in keys)):
        slot, item = slots.get(key) or _Slot(_title(key), _item_kind(kind)), value.get(key)
        if not _is_single(item) or _is_list_of_rows(slot.kind):
            parts.append(_part(brew, slot.title, (*place, key), slot.kind))
        elif key != "house":
            shape = _shape(slot, [item, value_at(brew.base, (*place, key))])
            rows.append(Row((*place, key), slot.title, shape, slot.hint))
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


def rule_parts(brew: Brew, model: type[BaseModel] | None) -> RulePart:
    return _part(brew, _("General"), ("rules",), model)
