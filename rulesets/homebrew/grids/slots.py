"""What a game's models say of its own data, and the cells that follow from that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from rulesets.army.model.profile import Stat
from rulesets.army.model.ruleset_tree import Place, Tree, as_text, entries_in, value_at
from rulesets.dice.expression import Expression
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids import shapes
from rulesets.homebrew.grids.grid import GridField
from rulesets.homebrew.grids.profile_shapes import ValuesShape
from rulesets.homebrew.grids.shapes import ChoiceShape, ChoicesShape
from rulesets.homebrew.grids.vocabulary import Names, categories_of, vocabulary_for
from rulesets.homebrew.suggested import Suggested
from rulesets.language import N_, _
from rulesets.values import Wording, written_share

_TITLES = {"name": N_("Name"), "text": N_("Description"), "house": N_("House rules")}


@dataclass(frozen=True)
class Slot:
    """What the model says of one value."""

    title: str
    kind: Any = None
    default: Any = None
    hint: str = ""
    is_needed: bool = False
    suggested: Suggested | None = None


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
                field.is_required(),
                next((each for each in field.metadata if isinstance(each, Suggested)), None),
            )
            for key, field in kind.model_fields.items()
        }
    if hasattr(kind, "_fields"):
        slots: dict[str | int, Slot] = {}
        for at, (key, hint) in enumerate(get_type_hints(kind, include_extras=True).items()):
            titles = (_(x.title) for x in get_args(hint)[1:] if getattr(x, "title", None))
            slots[at] = Slot(next(titles, title_of(key)), _bare(hint), is_needed=True)
        return slots
    return {}


def item_kind(kind: Any) -> Any:
    arguments = get_args(kind)
    if not arguments or get_origin(kind) is Literal:
        return None
    return _bare(arguments[-1] if is_open_mapping(kind) else arguments[0])


def is_open_mapping(kind: Any) -> bool:
    return get_origin(kind) in (Mapping, dict)


def is_list(kind: Any) -> bool:
    return get_origin(kind) in (tuple, list)


def is_group(kind: Any) -> bool:
    """Several values that belong together, such as the speeds on foot and mounted."""
    return isinstance(kind, type) and issubclass(kind, BaseModel) and kind is not Wording


def fixed_words(built: BuiltRuleset, kind: Any) -> dict[str, str | Wording]:
    """The words that a `Literal` allows, with their names. Empty for any other kind."""
    words = get_args(kind) if get_origin(kind) is Literal else ()
    names = vocabulary_for(built, words) if words else {}
    return {word: names.get(word) or title_of(word) for word in words}


def shape_of(built: BuiltRuleset, slot: Slot, samples: Sequence[Any]) -> shapes.Shape:
    """How to show and read a slot. `samples` are the values in it now, or `None`."""
    kind, written = slot.kind, [sample for sample in samples if sample is not None]
    default = as_text(slot.default) if isinstance(slot.default, str | int | Fraction) else ""
    if slot.suggested:
        return ChoicesShape(options=slot.suggested.names(), is_open=True)
    if kind is Wording or any(map(shapes.is_wording, written)):
        return shapes.WordsShape()
    if kind is bool:
        return shapes.Switch(default or "false")
    if kind is int:
        return shapes.NumberShape(default)
    if kind is Expression:
        return shapes.DiceRoll()
    if kind is Fraction:
        return shapes.Portion(default and written_share(slot.default))
    if words := fixed_words(built, kind):
        return ChoiceShape(default, words)
    if kind is str:
        ids = [text for text in written if isinstance(text, str) and text.islower()]
        names = vocabulary_for(built, ids) if ids else {}
        # In a campaign, the rosters of another game bring categories of their own.
        is_open = bool(names) and names == categories_of(built.ruleset)
        return ChoiceShape(default, names, is_open=is_open) if names else shapes.Shape(default)
    if is_list(kind) and (words := fixed_words(built, item_kind(kind))):
        return ChoicesShape(options=words)
    if is_list(kind) and item_kind(kind) in (str, int):
        return shapes.Items()
    if is_open_mapping(kind) and (names := vocabulary_for(built, chain(*written))):
        return _named_numbers(names)
    return (
        shapes.Data(default)
        if kind is None or is_list(kind) or is_open_mapping(kind)
        else shapes.Shape()
    )


def _named_numbers(names: Names, *, signed: bool = False) -> ValuesShape:
    stats = {key: Stat(short=name) for key, name in names.items()}
    return ValuesShape(stats=stats, signed=signed)


def fields_of(
    built: BuiltRuleset, slot: Slot, path: Place, entries: Sequence[Any]
) -> Iterator[GridField]:
    """The column of one value of these entries, or for a group the column of each of its values."""
    samples = [value_at(entry, path) for entry in entries]
    if not is_group(slot.kind):
        yield GridField(slot.title, path, shape_of(built, slot, samples), slot.hint, slot.is_needed)
        return
    slots = slots_of(slot.kind)
    # A group is valid only with all that it needs, so a new one borrows that from another row.
    example: Tree = next(filter(None, samples), {})
    start = {key: value for key, value in example.items() if key in slots and slots[key].is_needed}
    if slot.default is None:
        yield GridField(slot.title, path, shapes.Presence(start=start), slot.hint, group=slot.title)
    for key, each in slots.items():
        inner = replace(each, title=f"{slot.title}: {each.title}")
        for column in fields_of(built, inner, (*path, key), entries):
            yield replace(column, group=slot.title, holder=column.holder or start)


def effect_fields(built: BuiltRuleset, model_name: str, section: str) -> Iterator[GridField]:
    """A column for each effect that the game knows for the entries of this section."""
    ruleset = built.ruleset
    headings = set(map(ruleset.stat_heading, ruleset.stats))
    entries = [entry for entry in entries_in(built.tree, section).values() if "effects" in entry]
    for key, slot in slots_of(built.game_model(model_name)).items():
        title = f"{_('Effect')}: {slot.title}" if slot.title in headings else slot.title
        if is_open_mapping(slot.kind):
            yield _bonus_field(built, replace(slot, title=title), ("effects", key))
        else:
            columns = fields_of(built, replace(slot, title=title), ("effects", key), entries)
            yield from map(_without_default, columns)


def _bonus_field(built: BuiltRuleset, slot: Slot, path: Place) -> GridField:
    entries = {**built.ruleset.categories, **built.ruleset.province_fields}
    names = {key: entry.name for key, entry in entries.items()}
    hint = _("Names, each with its number: {names}")
    listed = ", ".join(map(str, names.values()))
    return GridField(
        slot.title, path, _named_numbers(names, signed=True), hint.format(names=listed)
    )


def _without_default(column: GridField) -> GridField:
    """The column without its default, which would fill the table: most entries lack the effect."""
    shape = column.shape_in({})
    if isinstance(shape, shapes.Switch) or not shape.default:
        return column
    usual = _("Empty: {value}").format(value=shape.shown(shape.default))
    hint = "\n".join(filter(None, (column.hint, usual)))
    return replace(column, shape=replace(shape, default=""), hint=hint)
