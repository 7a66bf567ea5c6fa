"""Where pasted cells go in the table of provinces."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from rulesets.atlas.editing.facts import Fact
from rulesets.atlas.importing.province_table import ProvinceRow, ProvinceTable, match_entries
from rulesets.atlas.importing.remarks import Remarks
from rulesets.atlas.importing.words import words
from rulesets.atlas.model.map import Map
from rulesets.files.cells import read_cells, spaced
from rulesets.files.tables import NoHeader, ReadTable, TableLine, read_table
from rulesets.language import _, format_number
from rulesets.problems import Refusal

#: By row and column of the table.
Texts = dict[tuple[int, int], str]


class ShownTable(Protocol):
    """A map with the provinces in its rows and the facts in its columns."""

    map: Map
    ids: list[int]
    facts: list[Fact]


def placed(
    text: str, shown: ShownTable, rows: list[int], columns: list[int]
) -> tuple[Texts, list[str]]:
    """The cells that pasting into the selection sets, and the headings that name no column."""
    if not text:
        raise Refusal(_("There are no cells on the clipboard."))
    places = {fact.key: column for column, fact in enumerate(shown.facts)}
    if not (table := _headed(text, shown)):
        block = read_cells(text)
        if len(block) == len(block[0]) == len(columns) == 1:
            block *= len(rows)
        first = min(columns, default=0)
        return _laid(block, range(first, first + len(block[0])), shown, rows), []
    unused = [heading for key, heading in table.headings.items() if key not in {"id", *places}]
    keys = [key for key in table.headings if key in places]
    matched = _matched(table, shown)
    by_key = {
        (row, places[key]): entry.facts.get(key, "")
        for row, entry in matched.items()
        for key in keys
        if key != "name" or key in entry.facts
    }
    if len(matched) == len(table.rows):
        return by_key, unused
    # Some rows name no province. They bring new names, if the others lie where they would land.
    first = min(rows, default=0) - table.header_line - 1
    if any(row != first + entry.line for row, entry in matched.items()) or "id" in table.headings:
        fitting = {entry.line for entry in matched.values()}
        stray = next(row for row in table.rows if row.line not in fitting)
        message = _("Nothing was changed. The row “{name}” fits no single province of the map.")
        raise Refusal(message.format(name=stray.cells.get("name") or stray.cells.get("id", "")))
    lines = [
        TableLine(row.line, [row.cells.get(key, "") for key in (*keys, *unused)])
        for row in table.rows
    ]
    block = [cells[: len(keys)] for cells in spaced(lines, table.header_line + 1)]
    return _laid(block, [places[key] for key in keys], shown, rows), unused


def _headed(text: str, shown: ShownTable) -> ReadTable | None:
    """The text as a table with a header. One known word, like “Reich”, counts only on top."""
    synonyms = words().headings
    known = {fact.key: (fact.title, *synonyms.get(fact.key, ())) for fact in shown.facts}
    known["id"] = synonyms["id"]
    try:
        table = read_table(text, known)
    except NoHeader:
        return None
    count = len(table.headings.keys() & known.keys())
    is_header = count > 1 or (count == len(table.headings) and not table.titles)
    return table if is_header and table.rows else None


def _matched(table: ReadTable, shown: ShownTable) -> dict[int, ProvinceRow]:
    """By shown row, the pasted rows that say by id or name which province they mean."""
    if table.headings.keys() == {"name"}:
        return {}
    entries = tuple(ProvinceRow(row.line, row.cells, None) for row in table.rows)
    matches = match_entries(shown.map, ProvinceTable(Path(), entries, (), ()), Remarks())
    return {row: matches[id] for row, id in enumerate(shown.ids) if id in matches}


def _laid(
    block: list[list[str]], columns: Sequence[int], shown: ShownTable, rows: Sequence[int]
) -> Texts:
    """Lays a block into the selected rows if they are as many, or else from the first on."""
    if not rows:
        raise Refusal(_("First select the cell of the province table to paste into."))
    if len(block) != len(rows):
        rows = range(rows[0], rows[0] + len(block))
    if rows[-1] >= len(shown.ids) or max(columns) >= len(shown.facts):
        message = _("The pasted cells, {rows} by {columns}, reach past the end of the table.")
        size = {"rows": format_number(len(block)), "columns": format_number(len(columns))}
        raise Refusal(message.format(**size))
    return {
        (row, column): cell
        for row, cells in zip(rows, block, strict=True)
        for column, cell in zip(columns, cells, strict=True)
    }
