"""What a game's models say of its own data, and the cells that follow from that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from rulesets.army.homebrew.draft import Brew
from rulesets.army.homebrew.grid import Field
from rulesets.army.homebrew.shapes import (
    Choice,
    Data,
    Number,
    Presence,
    Shape,
    Switch,
    Values,
    Words,
    is_wording,
)
from rulesets.army.profile import Stat
from rulesets.army.ruleset_tree import Place, as_text
from rulesets.language import N_, _
from rulesets.values import Wording

_TITLES = {"name": N_("Name"), "text": N_("Description"), "house": N_("House rules")}


@dataclass(frozen=True)
class Slot:
    """What the model says of one value."""

    title: str
    kind: Any = None
    default: Any = None
    hint: str = ""


def _bare(kind: Any) -> Any:
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = next(each for each in get_args(kind) if each is not NoneType)
    return kind


def title_of(key: str | int) -> str:
    if isinstance(key, int):
        return str(key + 1)
    return _(_TITLES[key]) if key in _TITLES else key[:1].upper() + key[1:].replace("_", " ")


def slots_of(kind: Any) -> dict[str | int, Slot]:
    """The fields of a model or a named tuple."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return {
            field.alias or key: Slot(
                _(field.title) if field.title else title_of(key),
                _bare(field.annotation),
                field.default,
                _(field.description) if field.description else "",
            )
            for key, field in kind.model_fields.items()
        }
    if hasattr(kind, "_fields"):
        slots: dict[str | int, Slot] = {}
        for at, (key, hint) in enumerate(get_type_hints(kind, include_extras=True).items()):
            titles = (_(x.title) for x in get_args(hint)[1:] if getattr(x, "title", None))
            slots[at] = Slot(next(titles, title_of(key)), _bare(hint))
        return slots
    return {}


def item_kind(kind: Any) -> Any:
    arguments = get_args(kind)
    if not arguments or get_origin(kind) is Literal:
        return None
    return _bare(arguments[-1] if is_open_mapping(kind) else arguments[0])


def is_open_mapping(kind: Any) -> bool:
    return get_origin(kind) in (Mapping, dict)


def shape_of(slot: Slot, samples: Sequence[Any]) -> Shape:
    has_default = isinstance(slot.default, str | int)
    default = as_text(slot.default) if has_default else ""
    structured = [sample for sample in samples if isinstance(sample, Mapping | list)]
    if slot.kind is Wording or (structured and all(map(is_wording, structured))):
        return Words()
    if slot.kind is bool:
        return Switch(default or "false")
    if get_origin(slot.kind) is Literal:
        return Choice(default, {str(word): title_of(str(word)) for word in get_args(slot.kind)})
    return Shape(default) if slot.kind is str else Data(default)


def effect_fields(brew: Brew, model_name: str) -> list[Field]:
    """A column for each effect that the game knows for this kind of entry."""
    return list(_effect_fields(brew, brew.game_model(model_name), ("effects",), ""))


def _effect_fields(brew: Brew, kind: Any, path: Place, group: str) -> Iterator[Field]:
    ruleset = brew.ruleset
    headings = set(map(ruleset.stat_heading, ruleset.stats))
    for key, slot in slots_of(kind).items():
        within = group or (_("Effect") if slot.title in headings else "")
        title, place = f"{within}: {slot.title}" if within else slot.title, (*path, key)
        if hasattr(slot.kind, "model_fields"):
            if slot.default is None:
                yield Field(title, place, Presence(), slot.hint)
            yield from _effect_fields(brew, slot.kind, place, title)
        elif is_open_mapping(slot.kind):
            named = {**ruleset.categories, **ruleset.province_fields}
            stats = {each: Stat(short=entry.name) for each, entry in named.items()}
            hint = _("Names, each with its number: {names}")
            names = ", ".join(str(entry.name) for entry in named.values())
            yield Field(title, place, Values(stats=stats, signed=True), hint.format(names=names))
        elif isinstance(shape := shape_of(slot, ()), Switch):
            yield Field(title, place, shape, slot.hint)
        else:
            # Most entries do not have the effect, so its default would only fill the table.
            usual = shape.default and _("Empty: {value}").format(value=shape.default)
            plain = Number() if slot.kind is int else replace(shape, default="")
            yield Field(title, place, plain, "\n".join(filter(None, (slot.hint, usual))))
