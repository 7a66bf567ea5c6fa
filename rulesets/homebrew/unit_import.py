"""Units from a spreadsheet: what each column means, and what each row would do."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulesets.army.model.profile import Stat
from rulesets.army.model.ruleset_tree import Place, value_at
from rulesets.files import tables
from rulesets.homebrew import revisions
from rulesets.homebrew.draft import BuiltRuleset, RulesetDraft
from rulesets.homebrew.grids.catalogue_grids import units_grid
from rulesets.homebrew.grids.grid import Grid, GridField, GridRow
from rulesets.homebrew.grids.profile_shapes import ValueShape
from rulesets.homebrew.grids.shapes import NumberShape, Price
from rulesets.homebrew.grids.squad_shapes import SizeShape
from rulesets.language import _, format_list
from rulesets.problems import Refusal
from rulesets.values import fold_key, read_points

#: What a column can mean besides one of the units' fields.
ID: Place = ("id",)
NEW_VALUE: Place = ("new value",)
SKIPPED: Place = ()

_NAME: Place = ("name",)
_SUMS = {"total", "sum", "subtotal", "grand_total", "summe", "gesamt"}
_OTHER_HEADINGS = {
    "unit": "Einheit, Units, Einheiten, Model, Modell",
    "points": "Pts, Cost, Costs, Price, Punkte, Pkt, Kosten, Preis",
    "people": "Faction, Volk, Fraktion",
    "rank": "Rang, Stand",
    "branch": "Zweig",
    "categories": "Category, Kategorie, Kategorien",
    "gear": "Equipment, Starts with, Ausrüstung",
    "size": "Size, Unit size, Squad size, Größe, Truppgröße",
    "size.min": "Min, Minimum, Min size, Min models, Mindestgröße",
    "size.max": "Max, Maximum, Max size, Max models, Höchstgröße",
    "gear_points": "Own prices, Eigene Preise",
    "plural": "Mehrzahl",
    "text": "Description, Notes, Beschreibung",
}


@dataclass(frozen=True)
class Spreadsheet:
    headings: Sequence[str]
    #: Each with one cell for each heading.
    lines: Sequence[tables.TableLine]
    #: For each column, the path of the field that it seems to be.
    guess: Sequence[Place]


@dataclass(frozen=True)
class Verdict:
    effect: Literal["new", "changed", "same", "title", "faulty"]
    cause: str = ""


@dataclass(frozen=True)
class UnitImport:
    draft: RulesetDraft
    #: One for each line.
    verdicts: Sequence[Verdict]
    places: Sequence[Place]


def import_grid(built: BuiltRuleset) -> Grid:
    """The units' table, with a column for each end of a squad's size too."""
    grid = units_grid(built)
    ends = (
        GridField(_("Least squad size"), ("size", "min"), NumberShape()),
        GridField(_("Largest squad size"), ("size", "max"), NumberShape()),
    )
    return replace(grid, fields=(*grid.fields, *ends))


def _known_headings(built: BuiltRuleset, fields: Mapping[str, GridField]) -> dict[str, list[str]]:
    known = {
        f"profile.{key}": [key, *stat.name.in_all_languages(), *stat.short.in_all_languages()]
        for key, stat in built.ruleset.stats.items()
    }
    of_stats = {fold_key(heading) for headings in known.values() for heading in headings}
    known |= {key: [column.title] for key, column in fields.items() if key not in known}
    known |= {"id": [], "unit": []}
    for key in known.keys() & _OTHER_HEADINGS.keys():
        known[key] += [h for h in _OTHER_HEADINGS[key].split(", ") if fold_key(h) not in of_stats]
    return known


def read_spreadsheet(text: str, built: BuiltRuleset) -> Spreadsheet:
    fields = {".".join(map(str, column.path)): column for column in import_grid(built).fields}
    known = _known_headings(built, fields)
    try:
        table = tables.read_table(text, known)
    except tables.NoHeader:
        return _without_headings(text)
    found = table.headings.keys() & known.keys()
    if len(found) < 2 and not found & {"name", "unit"}:
        return _without_headings(text)  # one cell that looks like a heading may be a unit's name
    width = len(table.headings) + max((len(row.stray) for row in table.rows), default=0)
    lines = []
    for row in table.rows:
        cells = [*(row.cells.get(key, "") for key in table.headings), *row.stray]
        lines.append(tables.TableLine(row.line, _padded(cells, width)))
    paths = {key: column.path for key, column in fields.items()}
    paths |= {"id": ID, "unit": ID if "name" in table.headings else _NAME}
    guess = [paths.get(key, SKIPPED) for key in table.headings]
    for at in (at for at, meaning in enumerate(guess) if meaning == SKIPPED):
        if not {_NAME, ID} & set(guess):
            guess[at] = _NAME
        elif not built.ruleset.game and _kind_of(lines, at) != "text":
            guess[at] = NEW_VALUE
    guess += [SKIPPED] * (width - len(guess))
    return Spreadsheet(_padded([*table.headings.values()], width), lines, guess)


def _padded(cells: Sequence[str], width: int) -> list[str]:
    return [*cells, *[""] * (width - len(cells))]


def _without_headings(text: str) -> Spreadsheet:
    separator = next((mark for mark in "\t;" if mark in text), ",")
    lines = tables.read_lines(text, separator)
    if not lines:
        raise Refusal(_("There is no table in this text."))
    width = max(len(line.cells) for line in lines)
    lines = [replace(line, cells=_padded(line.cells, width)) for line in lines]
    return Spreadsheet([""] * width, lines, [_NAME, ("points",), *[SKIPPED] * width][:width])


def _kind_of(lines: Sequence[tables.TableLine], at: int) -> Literal["number", "pair", "text"]:
    cells = [line.cells[at] for line in lines if line.cells[at] and sum(map(bool, line.cells)) > 1]
    if cells and all(re.fullmatch(r"[+-]?\d{1,9}( */ *[+-]?\d{1,9})?", cell) for cell in cells):
        return "pair" if any("/" in cell for cell in cells) else "number"
    return "text"


def _with_new_values(
    grid: Grid, sheet: Spreadsheet, meanings: Sequence[Place]
) -> tuple[Grid, list[Place], list[revisions.Change]]:
    paths, fields, changes = list(meanings), list(grid.fields), []
    taken = {fold_key(key) for key in revisions.ids_taken(grid.built, ("stats",))}
    for at in (at for at, meaning in enumerate(meanings) if meaning == NEW_VALUE):
        name, kind = sheet.headings[at] or _("Value"), _kind_of(sheet.lines, at)
        key = revisions.new_id(name, taken)
        taken.add(key)
        key = name if key == name.lower() else key
        stat = {"name": name, "kind": kind} | ({} if key == name else {"short": name})
        changes.append((("stats", key), stat))
        paths[at] = ("profile", key)
        fields.append(GridField(name, paths[at], ValueShape(stat=Stat.model_validate(stat))))
    return replace(grid, fields=fields), paths, list(changes)


class _Reader:
    def __init__(
        self, grid: Grid, paths: Sequence[Place], lines: Sequence[tables.TableLine]
    ) -> None:
        self._grid, self._paths = grid, paths
        #: Among rows with values, a row of one cell is a title.
        self._has_values = any(sum(map(bool, line.cells)) > 1 for line in lines)
        self._fields = {column.path: column for column in grid.fields}
        self._taken = revisions.ids_taken(grid.built, ("units",))
        self._seen: dict[object, int] = {}
        self._by_name: dict[str, list[str]] = {}
        for key, unit in grid.built.ruleset.units.items():
            for name in {*unit.all_names, key}:
                self._by_name.setdefault(fold_key(name), []).append(key)

    def read(self, line: tables.TableLine) -> tuple[Verdict, Place, list[revisions.Change]]:
        cells = {
            path: cell for path, cell in zip(self._paths, line.cells, strict=True) if path and cell
        }
        if not cells or (sum(map(bool, line.cells)) == 1 and self._has_values):
            return Verdict("title"), (), []
        written_id, name = cells.pop(ID, "").lower(), cells.get(_NAME, "")
        if fold_key(name.rstrip(":")) in _SUMS and not self._by_name.get(fold_key(name)):
            return Verdict("title"), (), []
        if not (written_id or name):
            raise Refusal(_("It has no name."))
        texts = {self._fields[path]: cell for path, cell in cells.items()}
        people = self._grid.typed_into(GridRow(("units", "")), texts, {})[0].get("people")
        key = written_id or self._known(name, people)
        first = self._seen.setdefault(key or (fold_key(name), people), line.number)
        if first != line.number:
            raise Refusal(_("It repeats the unit of line {line}.").format(line=first))
        self._require_sound_size(GridRow(("units", key)), texts)
        if key in self._grid.built.ruleset.units:
            if key in self._by_name.get(fold_key(name), ()):
                del texts[self._fields[_NAME]]
            changes = self._grid.edits(row := GridRow(("units", key)), texts)
            return Verdict("changed" if changes else "same"), row.place, changes
        place = ("units", revisions.new_id(key or name, self._taken))
        self._taken.add(place[1])
        entry, changes = self._grid.typed_into(GridRow(place), texts, {})
        peoples = self._grid.built.ruleset.peoples
        holders = [each for each in peoples if entry.get("rank") in peoples[each].ranks]
        if len(holders) == 1:
            entry = {"people": holders[0], **entry}
        beside = [change for change in changes if change[0][:2] != place]
        return Verdict("new"), place, [*beside, (place, entry)]

    def _require_sound_size(self, row: GridRow, texts: Mapping[GridField, str]) -> None:
        """Refuses a row whose two ends of the size, or one beside the old other, do not fit."""
        size = self._grid.typed_into(row, texts, self._grid.entry(row) or {})[0].get("size", {})
        ends = f"–{size['max']}" if "max" in size else "+"
        try:
            SizeShape().read(f"{size.get('min', 1)}{ends}", None)
        except ValueError as error:
            raise Refusal(str(error)) from error

    def _known(self, name: str, people: str | None) -> str:
        units = self._grid.built.ruleset.units
        alike = dict.fromkeys(self._by_name.get(fold_key(name), ()))
        keys = [key for key in alike if people is None or units[key].people in (None, people)]
        if len(keys) > 1:
            message = _("Several units have this name: {ids}. Add a column “id”.")
            raise Refusal(message.format(ids=format_list(keys)))
        return "".join(keys)


def import_units(built: BuiltRuleset, sheet: Spreadsheet, meanings: Sequence[Place]) -> UnitImport:
    """Each row changes the unit with its id or name, or adds one. Empty cells change nothing."""
    if not {_NAME, ID} & set(meanings):
        raise Refusal(_("Choose the column that holds the names."))
    single = [meaning for meaning in meanings if meaning not in (SKIPPED, NEW_VALUE)]
    if len(single) > len(set(single)):
        raise Refusal(_("Two columns have the same meaning. Skip one of them."))
    grid, paths, changes = _with_new_values(import_grid(built), sheet, meanings)
    reader, verdicts, places = _Reader(grid, paths, sheet.lines), [], []
    for line in sheet.lines:
        try:
            verdict, place, more = reader.read(line)
        except Refusal as refusal:
            verdict, place, more = Verdict("faulty", str(refusal)), (), []
        verdicts.append(verdict)
        places += [place] if more else []
        changes += more
    return UnitImport(revisions.changed(built, changes), verdicts, places)


def units_csv(built: BuiltRuleset) -> bytes:
    """A table that `read_spreadsheet` reads back."""
    grid = units_grid(built)

    def written(row: GridRow, column: GridField) -> tables.Cell:
        cell = grid.cell(row, column)
        if isinstance(cell.shape, Price):
            return read_points(cell.value or 0)
        if isinstance(cell.shape, NumberShape | ValueShape) and re.fullmatch(
            r"-?\d{1,10}", cell.typed
        ):
            return int(cell.typed)
        if isinstance(cell.shape, ValueShape) and cell.shape.stat.kind == "pair" and cell.typed:
            return f"[{cell.typed.replace('/', ', ')}]"  # a spreadsheet takes 3/5 for a date
        return cell.typed

    rows = (row for row in grid.rows if value_at(built.tree, row.place) is not None)
    body: list[Sequence[tables.Cell]] = [
        [row.place[-1], *(written(row, column) for column in grid.fields)] for row in rows
    ]
    return tables.write_table([["id", *(column.title for column in grid.fields)], *body])
