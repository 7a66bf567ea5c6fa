"""How a poster is spread over sheets of paper. All lengths are millimetres."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from string import ascii_uppercase

from rulesets.language import _, format_number
from rulesets.problems import Refusal

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
#: Printers leave the edge blank; the cut marks and the sheet's name stand in the rest.
MARGIN = 12.0
OVERLAP = 10.0
MOST_SHEETS = 100


@dataclass(frozen=True)
class Tile:
    name: str
    column: int
    row: int
    #: Of its part of the poster.
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Poster:
    page: tuple[float, float]
    width: float
    height: float

    @property
    def _room(self) -> tuple[float, float]:
        return self.page[0] - 2 * MARGIN, self.page[1] - 2 * MARGIN

    @property
    def grid(self) -> tuple[int, int]:
        columns, rows = (
            max(ceil((side - OVERLAP) / (room - OVERLAP) - 1e-6), 1)
            for side, room in zip((self.width, self.height), self._room, strict=True)
        )
        return columns, rows

    @property
    def summary(self) -> str:
        columns, rows = self.grid
        return _("A poster of {width} × {height} cm, on {columns} × {rows} sheets").format(
            width=format_number(self.width / 10, 0),
            height=format_number(self.height / 10, 0),
            columns=columns,
            rows=rows,
        )

    def tiles(self) -> Iterator[Tile]:
        """All of one size, so that no sheet holds a mere strip."""
        columns, rows = self.grid
        across, down = (self.width - OVERLAP) / columns, (self.height - OVERLAP) / rows
        for row in range(rows):
            for column in range(columns):
                place = (column * across, row * down, across + OVERLAP, down + OVERLAP)
                yield Tile(tile_name(column, row), column, row, *place)


def tile_name(column: int, row: int) -> str:
    again, letter = divmod(column, len(ascii_uppercase))
    return f"{ascii_uppercase[letter] * (again + 1)}{row + 1}"


def plan_poster(wish: str, paper: str, aspect: float) -> Poster:
    """The largest poster of this shape on so many sheets, or on columns by rows of them."""
    asked = re.fullmatch(r"\s*(\d{1,4})\s*(?:[x×*]\s*(\d{1,4})\s*)?", wish, re.IGNORECASE)
    count = int(asked[1]) * int(asked[2] or 1) if asked else 0
    if not asked or not 1 <= count <= MOST_SHEETS:
        message = _("A poster takes from 1 to {most} sheets, given as a number or as in 3x2.")
        raise Refusal(message.format(most=MOST_SHEETS))
    choices = [int(asked[1])] if asked[2] else range(1, count + 1)
    short, long = PAPERS[paper]
    posters = []
    for page in ((short, long), (long, short)):
        for columns in choices:
            width, height = (
                sheets * (side - 2 * MARGIN - OVERLAP) + OVERLAP
                for sheets, side in zip((columns, count // columns), page, strict=True)
            )
            posters.append(Poster(page, min(width, height * aspect), min(height, width / aspect)))
    return max(posters, key=lambda poster: poster.width)
