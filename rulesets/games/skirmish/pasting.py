"""A group's own hit table, to and from a spreadsheet.

A row is `KW, light, medium, heavy, critical`, perhaps followed by the hit's strength. A two-sided
table has the foes' four rolls, then KW, then the players' four.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulesets.files.errors import FileError
from rulesets.files.tables import SEPARATORS, TableLine, read_lines, read_table
from rulesets.games.skirmish.hit_table import MOST_ROWS, NEVER, HitRow, HitTable, fault_in
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.values import read_whole

_COLUMNS = {
    "KW": ["Kampfwert", "combat value", "from KW", "ab KW"],
    "light": ["leicht", "light hit", "leichter Treffer"],
    "medium": ["mittel", "medium hit", "mittlerer Treffer"],
    "heavy": ["schwer", "heavy hit", "schwerer Treffer"],
    "critical": ["kritisch", "crit", "critical hit", "kritischer Treffer"],
    "strength": ["TRS", "Stärke", "Trefferstärke", "hit strength"],
}
_GRADES = 4
#: Tables run on past 100, which means never. Past this it is a slip of the finger.
_HIGHEST_WRITTEN = 200
_TWO_SIDED = 2 * _GRADES + 1
_NUMBER = r"[+-]?\s*\d+(?:[.,]0+)?"
_SPAN = re.compile(rf"({_NUMBER})(?:\s*(?:\.{{2,3}}|…|to|bis|-)\s*({_NUMBER}))?")


@dataclass(frozen=True)
class _Pasted:
    line: int
    #: The combat values that it covers.
    low: int
    high: int
    #: Whether they were written as a range.
    is_span: bool
    own: Sequence[int]
    foes: Sequence[int]
    strength: int | None


def read_hit_table(text: str, usual: HitTable) -> HitTable:
    """Reads a pasted hit table. Where it gives no strength, that of the `usual` table stays."""
    lines = _table_lines(text)
    if not lines:
        raise Refusal(_("This is no hit table. Each row needs a KW and four rolls: 0 50 74 90 98."))
    if len(lines) > MOST_ROWS:
        raise Refusal(
            _("The table has more rows than the limit of {limit}.").format(limit=MOST_ROWS)
        )
    two_sided = max(len(line.cells) for line in lines) >= _TWO_SIDED
    rows = [_read_row(line, two_sided) for line in lines]
    if rows[0].low > rows[-1].low:
        rows.reverse()
    _refuse_gaps(rows)
    unstated = [row for row in rows if row.strength is None]
    if 0 < len(unstated) < len(rows):
        raise _fault(unstated[0].line, _("The hit's strength is missing."))

    def made(value: int, rolls: Sequence[int], strength: int | None) -> HitRow:
        strength = usual.row(value, player=True).strength if strength is None else strength
        return HitRow(value, rolls[0], rolls[1], rolls[2], rolls[3], strength)

    own = _checked([(row, made(row.low, row.own, row.strength)) for row in rows])
    if not two_sided:
        return HitTable(rows=own)
    # The foes' half may run outwards from the middle, with light next to KW.
    step = -1 if sum(row.foes[0] - row.foes[-1] for row in rows) > 0 else 1
    highs = [following.low - 1 for following in rows[1:]] + [rows[-1].high]
    foes = [
        (row, made(-high, row.foes[::step], None)) for row, high in zip(rows, highs, strict=True)
    ]
    return HitTable(rows=own, foe_rows=_checked(foes[::-1]))


def _table_lines(text: str) -> list[TableLine]:
    """The rows without titles and headings, each with KW and the rolls in our order."""
    text = re.sub("[−–—]", "-", text)
    try:
        table = read_table(text, _COLUMNS, required=HitRow._fields[:-1])
    except FileError:  # no headings, or each of them twice
        return _bare_lines(text)
    keys = [key for key in HitRow._fields if key in table.headings]
    if any(row.stray for row in table.rows) or len(table.headings) >= _TWO_SIDED:
        return _bare_lines(text)
    return [TableLine(row.line, [row.cells.get(key, "") for key in keys]) for row in table.rows]


def _bare_lines(text: str) -> list[TableLine]:
    spaced = re.sub(" +", "\t", text)
    for written, separator in (*((text, each) for each in SEPARATORS), (spaced, "\t")):
        lines = read_lines(written, separator)
        numeric = [*map(_is_row, lines)]
        body = lines[numeric.index(True) :] if any(numeric) else []
        if any(len(line.cells) > _GRADES for line in body):
            indent = min(next(at for at, c in enumerate(line.cells) if c) for line in body)
            return [TableLine(line.number, line.cells[indent:]) for line in body]
    return []


def _is_row(line: TableLine) -> bool:
    """Whether the line is a row and no title. A KW without any rolls is a row with a gap."""
    lone_value = _SPAN.fullmatch("|".join(filter(None, line.cells)))
    return bool(lone_value) or sum(bool(_SPAN.search(cell)) for cell in line.cells) > 1


def _fault(line: int, cause: str) -> Refusal:
    return Refusal(_("Row {row}: {cause}").format(row=line, cause=cause))


def _read_row(line: TableLine, two_sided: bool) -> _Pasted:
    start = _GRADES if two_sided else 0
    width = start + 1 + _GRADES
    cells = [*line.cells, *[""] * width]
    if not all(cells[:width]):
        raise _fault(line.number, _("A cell is empty. Write a dash for a hit that cannot happen."))
    if any(cells[width + 1 :]):
        raise _fault(line.number, _("It has more cells than KW, the rolls and the strength."))
    span = _SPAN.fullmatch(cells[start].strip("<>≤≥=± ").removesuffix("+"))
    try:
        if span is None:
            message = _("“{value}” is no KW such as -10, or range such as -10 to -6.")
            raise ValueError(message.format(value=cells[start][:40]))
        ends = sorted(read_whole("".join(end.split())) for end in span.groups() if end)
        own, foes = ([*map(_read_roll, c)] for c in (cells[start + 1 : width], cells[:start]))
        strength = read_whole(cells[width]) if cells[width] else None
    except ValueError as error:
        raise _fault(line.number, str(error)) from error
    return _Pasted(line.number, ends[0], ends[-1], len(ends) > 1, own, foes, strength)


def _read_roll(cell: str) -> int:
    written = cell.removesuffix("+").strip()
    roll: int = {"-": NEVER, "00": 100}.get(written) or read_whole(written)
    return min(roll, NEVER) if roll <= _HIGHEST_WRITTEN else roll


def _refuse_gaps(rows: Sequence[_Pasted]) -> None:
    """Refuses a missing row: ranges that do not join, or a wide step between equal steps."""
    steps = [after.low - before.low for before, after in pairwise(rows)]
    if any(step <= 0 for step in steps):
        return  # out of order, which is named later
    for at, (before, after) in enumerate(pairwise(rows)):
        if before.is_span and after.low <= before.high:
            raise _fault(after.line, _("Its KW is repeated or out of order."))
        beside = {*steps[max(0, at - 1) : at], *steps[at + 1 : at + 2]}
        stands_out = len(beside) == 1 and steps[at] > max(beside) and len(set(steps)) <= 2
        stands_out |= len(beside) == 1 and steps[at] > max(beside) and 0 < at < len(steps) - 1
        if after.low > before.high + 1 and (before.is_span or (stands_out and len(steps) > 2)):
            message = _(
                "There is a gap between KW {before} and {after}. Add the missing row, or write "
                "ranges such as -10 to -6."
            )
            cause = message.format(before=before.high, after=after.low)
            raise _fault(max(before.line, after.line), cause)


def _checked(rows: Sequence[tuple[_Pasted, HitRow]]) -> tuple[HitRow, ...]:
    table = tuple(row for _pasted, row in rows)
    if fault := fault_in(table):
        raise _fault(rows[fault[0]][0].line, fault[1])
    return table


def write_hit_table(table: HitTable) -> str:
    """The table with tabs, as a spreadsheet takes it. It reads back as the same table."""
    grades = [_("Light"), _("Medium"), _("Heavy"), _("Critical")]
    lines: list[Sequence[object]] = [[*grades * bool(table.foe_rows), "KW", *grades, "TRS"]]
    highs = [row.KW - 1 for row in table.rows[1:]] + [table.rows[-1].KW]
    even = len({after.KW - before.KW for before, after in pairwise(table.rows)}) <= 1
    for row, high in zip(table.rows, highs, strict=True):
        foes = table.row(-row.KW, player=False).thresholds if table.foe_rows else ()
        lines.append([*foes, row.KW if even else f"{row.KW} .. {high}", *row[1:]])
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)
