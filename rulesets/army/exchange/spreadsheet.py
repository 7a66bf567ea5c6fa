"""A roster as CSV: a row for each squad, with the army's own fields at the end of the first."""

import json
from collections.abc import Iterator, Mapping

from rulesets.army.exchange.edition import Edition
from rulesets.army.exchange.fields import (
    DERIVED_FIELDS,
    ROSTER_FIELDS,
    SQUAD_FIELDS,
    gear_list,
    house_values,
    own_values,
    roster_fields,
)
from rulesets.army.exchange.names import unit_names
from rulesets.army.exchange.parsed_list import Doubt, ParsedList
from rulesets.army.exchange.words import key_of, spellings, word
from rulesets.army.model.gear import Outfit
from rulesets.army.model.profile import Stat, StatValue
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.files.limits import SQUADS
from rulesets.files.tables import (
    Cell,
    NoHeader,
    ReadTable,
    SheetRow,
    fold_heading,
    read_table,
    write_table,
)
from rulesets.language import _

_FIELDS = (*SQUAD_FIELDS, *ROSTER_FIELDS, *DERIVED_FIELDS)
#: Written even if they are empty, so that there is a place to fill in.
_ALWAYS = ("unit", "count", "name", "gear", "points")


def write_csv(edition: Edition) -> bytes:
    roster, review = edition.roster, edition.review
    rows = [
        _squad_cells(squad, outfit, edition)
        for squad, outfit in zip(roster.squads, review.muster.outfits, strict=True)
    ] or [dict.fromkeys(map(word, _ALWAYS))]
    army = roster_fields(roster, edition.ruleset)
    army |= {"verdict": review.verdict, "version": edition.remark}
    rows[0] |= {word(key): value for key, value in army.items()}
    filled = {heading for row in rows for heading, cell in row.items() if cell not in ("", None)}
    header = [heading for heading in rows[0] if heading in filled or key_of(heading, _ALWAYS)]
    return write_table([header, *([row.get(heading) for heading in header] for row in rows)])


def _squad_cells(squad: Squad, outfit: Outfit, edition: Edition) -> dict[str, Cell]:
    roster, ruleset = edition.roster, edition.ruleset
    place = edition.review.places.get(squad.unit)
    fields: dict[str, Cell] = {
        "unit": unit_names(ruleset, roster.people).spell(squad.unit),
        "count": squad.count,
        "name": squad.name,
        "gear": gear_list(squad.gear, roster, ruleset),
        "secret": gear_list(squad.secret_gear, roster, ruleset),
        "price": outfit.price,
        "points": outfit.cost(squad.count),
        "rank": place[0].name if place else "",
        "house": house_values(squad, ruleset),
        "profile": own_values(squad),
        "notes": squad.notes,
    }
    cells = {word(key): cell for key, cell in fields.items()}
    for key, stat in ruleset.stats.items():
        headings = _stat_headings(key, ruleset.stat_heading(key), ruleset)
        cells |= zip(headings, _stat_cells(stat, outfit.profile.get(key)), strict=False)
    return cells


def _stat_headings(key: str, name: str, ruleset: Ruleset) -> list[str]:
    """A stat's column titles. A pair takes two: a spreadsheet would make a date of `3/5`."""
    if ruleset.stats[key].kind == "pair":
        return [f"{name} 1", f"{name} 2"]
    return [f"{name} 1" if key_of(name, _FIELDS) else name]


def _stat_cells(stat: Stat, value: StatValue | None) -> tuple[Cell, ...]:
    match value:
        case None:
            return None, None
        case int(number):
            return (number,)
        case (int(first), int(second)):
            return first, second
    return (stat.format(value),)


def find_table(text: str) -> ReadTable | None:
    """The table of squads in the text, or `None` if it is no such table."""
    try:
        table = read_table(text, {key: spellings(key) for key in _FIELDS}, limit=SQUADS)
    except NoHeader:
        return None
    names_units = "unit" in table.headings or {"name", "count"} <= table.headings.keys()
    return table if names_units and len(table.headings) > 1 else None


def read_csv(table: ReadTable, ruleset: Ruleset) -> ParsedList:
    draft = ParsedList()
    stats = dict(_stat_columns(table, ruleset))
    for key, heading in table.headings.items():
        if key in _FIELDS or key in stats:
            continue
        if "count" not in table.headings and _holds_numbers(table, key):
            message = _("The column “{name}” is not used. If it counts models, head it “{count}”.")
            doubt = message.format(name=heading, count=word("count"))
            draft.doubts.append(Doubt(table.header_line, doubt, heading, word("count")))
        else:
            draft.remarks.append(_("The column “{name}” is not used.").format(name=heading))
    for row in table.rows:
        for key in row.cells.keys() & ROSTER_FIELDS:
            draft.settings.setdefault(key, (row.line, row.cells[key]))
        first = next(iter(row.cells.values()), "")
        if not key_of(first.rstrip(":"), ["total"]) or unit_names(ruleset, None).find(first):
            _read_row(row, table, stats if ruleset.own_profiles else {}, draft)
    for title in table.titles:
        _read_title(title.number, [cell for cell in title.cells if cell], draft)
    return draft


def _holds_numbers(table: ReadTable, column: str) -> bool:
    return any(row.cells.get(column, "").isdecimal() for row in table.rows)


def _stat_columns(table: ReadTable, ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """The columns that hold a stat, each with the stat's key."""
    stats = {
        fold_heading(heading): key
        for key, stat in ruleset.stats.items()
        for name in (key, *stat.short.in_all_languages(), *stat.name.in_all_languages())
        for heading in (name, *_stat_headings(key, name, ruleset))
    }
    for column in table.headings:
        if column not in _FIELDS and fold_heading(column) in stats:
            yield column, stats[fold_heading(column)]


def _read_row(row: SheetRow, table: ReadTable, stats: Mapping[str, str], draft: ParsedList) -> None:
    fields = {key: row.cells[key] for key in SQUAD_FIELDS if key in row.cells}
    if "unit" not in table.headings and "name" in fields:
        fields["unit"] = fields.pop("name")
    if row.stray:
        draft.leave_out(row.line, ", ".join(row.stray))
    if not fields.get("unit", "").strip():
        if fields:
            draft.leave_out(row.line, ", ".join(row.cells.values()))
        return
    if "gear" in table.headings:
        fields.setdefault("gear", "")
    # In our own files the stats follow from the gear. In a typed party they are the heroes' own.
    if not table.headings.keys() & {"profile", "verdict"}:
        values: dict[str, list[str]] = {}
        for column, key in stats.items():
            if column in row.cells:
                values.setdefault(key, []).append(row.cells[column])
        fields["profile"] = json.dumps({k: "/".join(v) for k, v in values.items()})[1:-1]
    draft.add(row.line, fields)


def _read_title(line: int, cells: list[str], draft: ParsedList) -> None:
    """Reads a line above the table: the army's name, or `Points limit: 3000`."""
    label, _colon, rest = cells[0].partition(":")
    value = rest.strip() or "".join(cells[1:2])
    if value and (key := key_of(label, ROSTER_FIELDS)):
        draft.settings.setdefault(key, (line, value))
    elif "army" not in draft.settings:
        draft.settings["army"] = (line, ", ".join(cells))
    else:
        message = _("Line {line} stands above the table, and is not used: {text}")
        draft.remarks.append(message.format(line=line, text=", ".join(cells)[:200]))
