"""Blocks of cells, as spreadsheets put them on the clipboard."""

import csv
import io
from collections.abc import Iterable

from rulesets.files.tables import TableLine, guarded, read_lines


def write_cells(rows: Iterable[Iterable[str]]) -> str:
    """The cells as text for the clipboard. No name becomes a formula."""
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(map(guarded, r) for r in rows)
    return out.getvalue()


def read_cells(text: str) -> list[list[str]]:
    """Pasted cells as a full rectangle. Empty rows stay, or those below would move up."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
    return spaced(read_lines(text), 1)


def spaced(lines: Iterable[TableLine], next_number: int) -> list[list[str]]:
    """The filled lines of a text from that number on, with the empty ones between them."""
    rows: list[list[str]] = []
    for line in lines:
        rows += [[] for _empty in range(line.number - next_number)]
        rows.append(list(line.cells))
        next_number = line.number + 1 + sum(cell.count("\n") for cell in line.cells)
    width = max(map(len, rows), default=1)
    return [cells + [""] * (width - len(cells)) for cells in rows or [[]]]
