"""A part of a ruleset as a table: rows of places, and the fields that each row has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rulesets.army.model.ruleset_tree import Place, Tree, value_at, with_value
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.shapes import ChoiceShape, Presence, Shape, WordsShape
from rulesets.homebrew.revisions import Change, ids_taken, new_id
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.values import fold_key

_NEIGHBOURLY = ("people", "rank", "branch", "group")


@dataclass(frozen=True, eq=False)
class GridField:
    title: str
    #: From the row's entry to the value.
    path: Place
    #: A function, where it depends on the rest of the row's entry.
    shape: Shape | Callable[[Tree], Shape] = field(default_factory=Shape)
    hint: str = ""
    is_needed: bool = False
    #: The title that it shares with its neighbours, such as "Weapon". Its own may begin with it.
    group: str = ""
    #: What the mapping that holds it starts with, if that is absent.
    holder: Tree = field(default_factory=dict)

    @property
    def label(self) -> str:
        """Its title within its group."""
        return self.title.removeprefix(f"{self.group}: ")

    @property
    def is_numeric(self) -> bool:
        """Whether it holds a number, or a roll of a dice table."""
        is_numbered = any(isinstance(step, int) for step in self.path)
        return is_numbered or (isinstance(self.shape, Shape) and self.shape.is_number)

    def shape_in(self, entry: Any) -> Shape:
        return self.shape if isinstance(self.shape, Shape) else self.shape(entry)

    def has_lost(self, value: Any, entry: Any) -> bool:
        """Whether the value no longer fits its entry, as a rank after a change of people."""
        shape = self.shape_in(entry)
        return (
            shape is not self.shape
            and isinstance(shape, ChoiceShape)
            and value not in shape.options
        )

    def path_in(self, entry: Any) -> Place:
        """The field's place, in the spelling that the entry uses."""
        if not self.path or not isinstance(holder := value_at(entry, self.path[:-1]), Mapping):
            return self.path
        last = self.path[-1]
        alike = (key for key in holder if fold_key(key) == fold_key(last))
        return self.path if last in holder else (*self.path[:-1], next(alike, last))


@dataclass(frozen=True)
class GridRow:
    place: Place
    #: Its heading, in a table whose rows have no name of their own.
    title: str = ""
    #: In a table of settings, each row has its own.
    shape: Shape | None = None
    hint: str = ""


@dataclass(frozen=True)
class GridCell:
    place: Place
    shape: Shape
    #: `None`: absent.
    value: Any

    @property
    def shown(self) -> str:
        if self.value is None:
            return self.shape.shown(self.shape.default) if self.shape.default else ""
        return self.shape.shown(self.value)

    @property
    def typed(self) -> str:
        value = self.shape.default if self.value is None else self.value
        return self.shape.typed(value) if value != "" else ""


@dataclass(frozen=True)
class Grid:
    built: BuiltRuleset
    title: str
    rows: Sequence[GridRow]
    fields: Sequence[GridField]
    #: The mapping or list that rows can be added to and taken from.
    home: Place = ()
    #: What else a new row changes, given its place and the row that was selected.
    placing: Callable[[Place, GridRow | None], list[Change]] | None = None
    #: The change that puts the rows' keys in this order, if they can be moved.
    ordering: Callable[[Sequence[str]], Change] | None = None
    #: Its rows have positions, not ids.
    is_list: bool = False
    #: Like a dice table, it may have any number of columns.
    is_matrix: bool = False
    #: What a new row is chosen from, where it stands for a unit or the like.
    keys: ChoiceShape | None = None

    def entry(self, row: GridRow) -> Any:
        """The row's entry; for a removed row, the base's."""
        entry = value_at(self.built.tree, row.place)
        return value_at(self.built.base, row.place) if entry is None and self.home else entry

    def is_removed(self, row: GridRow) -> bool:
        return bool(self.home) and value_at(self.built.tree, row.place) is None

    def cell(self, row: GridRow, column: GridField) -> GridCell:
        entry = self.entry(row)
        path = column.path_in(entry)
        value = value_at(entry, path)
        if value is None and path == ("name",) and isinstance(row.place[-1], str):
            value = row.place[-1].replace("_", " ").capitalize()
        elif value is None and path == ("short",):
            value = row.place[-1]  # without a heading of its own, a value's id heads its column
        return GridCell((*row.place, *path), row.shape or column.shape_in(entry), value)

    def differs(self, cell: GridCell) -> bool:
        """Whether the cell differs from the base. A group leaves that to its own columns."""
        if isinstance(cell.shape, Presence):
            return self.built.mark(cell.place) in ("added", "removed")
        return bool(self.built.mark(cell.place))

    def name_of(self, row: GridRow) -> str:
        named = (self.cell(row, column).shown for column in self.fields if column.path == ("name",))
        return next(named, row.title)

    def typed_into(
        self, row: GridRow, texts: Mapping[GridField, str], entry: Any
    ) -> tuple[Any, list[Change]]:
        """The entry once the texts are typed into it, and the changes. Raises a `Refusal`."""
        changes: list[Change] = []
        for column in self.fields:
            shape, path = row.shape or column.shape_in(entry), column.path_in(entry)
            old, place = value_at(entry, path), (*row.place, *path)
            if column in texts:
                try:
                    *others, (place, value) = shape.changes(self.built, place, texts[column], old)
                except ValueError as error:
                    raise Refusal(f"{row.title or column.title}: {error}") from error
                changes += others
            else:
                value = None if changes and column.has_lost(old, entry) else old
            if value is None and old is not None and column.is_needed:
                raise Refusal(_("Fill in “{field}”.").format(field=column.title))
            if value != old:
                if column.holder and value_at(entry, path[:-1]) is None:
                    changes.append((place[:-1], column.holder))
                    entry = with_value(entry, path[:-1], column.holder)
                changes.append((place, value))
                entry = with_value(entry, path, value)
        return entry, changes

    def edits(self, row: GridRow, texts: Mapping[GridField, str]) -> list[Change]:
        return self.typed_into(row, texts, self.entry(row))[1]

    def with_columns(self, columns: Sequence[int]) -> Change:
        """A matrix of just these columns. One that is named twice is doubled."""
        return self.home, [[self.entry(row)[at] for at in columns] for row in self.rows]

    @cached_property
    def _kept_keys(self) -> list[str]:
        return [str(row.place[-1]) for row in self.rows if not self.is_removed(row)]

    def can_move(self, row: GridRow | None, step: int) -> bool:
        if not (self.ordering and row) or self.is_removed(row):
            return False
        return 0 <= self._kept_keys.index(str(row.place[-1])) + step < len(self._kept_keys)

    def moving(self, row: GridRow, step: int) -> list[Change]:
        """The changes that move the row so far down."""
        keys = list(self._kept_keys)
        at = keys.index(str(row.place[-1]))
        keys.insert(at + step, keys.pop(at))
        return [self.ordering(keys)] if self.ordering else []

    @property
    def names_its_rows(self) -> bool:
        return any(c.path == ("name",) and isinstance(c.shape, WordsShape) for c in self.fields)

    @property
    def blank(self) -> Any:
        """An entry with nothing in it."""
        is_numbered = any(isinstance(step, int) for each in self.fields for step in each.path)
        return [] if is_numbered else {}

    def start_beside(self, selected: GridRow | None) -> Any:
        """What a new row holds at first: in a list a copy, else where its neighbour belongs."""
        if self.is_list:
            return self.entry(selected or self.rows[-1]) if self.rows else self.blank
        if self.fields[0].path == ():
            return None
        entry = self.entry(selected) if selected else {}
        return {key: entry[key] for key in _NEIGHBOURLY if key in entry}

    def rows_from(self, first: int, block: Sequence[Sequence[str]]) -> Change:
        """The change that sets whole rows of a list, which grows to take them."""
        items = value_at(self.built.tree, self.home) or []
        texts = (dict(zip(self.fields, cells, strict=True)) for cells in block)
        new = [self.typed_into(GridRow((*self.home, 0)), each, self.blank)[0] for each in texts]
        return self.home, [*items[:first], *new, *items[first + len(new) :]]

    def addition(
        self, name: str, texts: Mapping[GridField, str], start: Any, after: GridRow | None
    ) -> tuple[Place, list[Change]]:
        """The place of a new row, and the changes that make it. `name` gives it its id."""
        if self.is_list:
            items = value_at(self.built.tree, self.home) or []
            at = int(after.place[-1]) + 1 if after else len(items)
            entry = self.typed_into(GridRow((*self.home, at)), texts, start)[0]
            return (*self.home, at), [(self.home, [*items[:at], entry, *items[at:]])]
        taken = ids_taken(self.built, self.home)
        key = new_id(name, {key.lower() for key in taken})
        if self.home == ("stats",):
            # Without a heading, the id heads its column: `Move` may, `hit_points` may not.
            if key == name.lower():
                key = name
            else:
                texts = {c: t or name if c.path == ("short",) else t for c, t in texts.items()}
        if self.keys:
            key = self.keys.read(name, None)
        place = (*self.home, key)
        entry, changes = self.typed_into(
            GridRow(place, shape=after.shape if after else None), texts, start
        )
        beside = [change for change in changes if change[0][: len(place)] != place]
        placing = self.placing(place, after) if self.placing else []
        return place, [*beside, (place, entry), *placing]


def rows_of(built: BuiltRuleset, home: Place) -> list[GridRow]:
    """The base's entries, with those that the draft itself removes, and then the added."""
    kept, inherited = value_at(built.tree, home) or {}, value_at(built.base, home) or {}
    if isinstance(kept, list) or (not kept and isinstance(inherited, list)):
        return [GridRow((*home, at)) for at in range(len(kept))]
    inherited = inherited if isinstance(inherited, Mapping) else {}
    own = value_at(built.draft.tree, home) or {}
    is_moved = built.mark(("order", *home))
    every = {**kept, **inherited} if is_moved else {**inherited, **kept}
    keys = (key for key in every if key in kept or key in own)
    return [GridRow((*home, key)) for key in keys]
