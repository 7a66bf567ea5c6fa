"""A map on paper: on one page, or as a poster over several."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from desktop.painter.lettering.claims import meet
from desktop.painter.lettering.key import column_name, key_title
from desktop.painter.lettering.placing import Lettering
from desktop.painter.map_sheet import AROUND, MapSheet
from desktop.painter.paths import box_of
from desktop.painter.picture import Draw, Picture
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.handout import Handout, Layout, MapOptions
from desktop.sheets.atlas.paper import PIXELS_PER_MM, on_paper, sheet_across
from desktop.sheets.atlas.pdf_picture import Layers, pdf_picture
from desktop.sheets.atlas.pictures import png_bytes, svg_of
from desktop.sheets.typesetting import PAPERS, Sheet
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress

_KEY_PIXELS = 1100
#: Of the height of a poster. A longer key to its numbers goes on pages of its own.
_LONGEST_KEY = 0.12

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
        """The poster's sheets, all of one size so that none holds a mere strip."""
        columns, rows = self.grid
        across, down = (self.width - OVERLAP) / columns, (self.height - OVERLAP) / rows
        for row in range(rows):
            for column in range(columns):
                place = (column * across, row * down, across + OVERLAP, down + OVERLAP)
                yield Tile(tile_name(column, row), column, row, *place)


def tile_name(column: int, row: int) -> str:
    return f"{column_name(column)}{row + 1}"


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


def map_sheet(handout: Handout, options: MapOptions, progress: Progress) -> Sheet:
    """The map's pages. Without a choice of paper, one page as large as the names need."""
    layout = Layout.of(handout, options)
    if options.poster:
        return _poster_sheet(handout, layout, options, progress)
    if options.is_on_paper:
        fitted = on_paper(layout, options.paper, has_more_pages=True)
        sheet, page, width = fitted.sheet, fitted.page, fitted.width
    else:
        sheet = layout.sheet(layout.natural_width)
        page = (sheet.size.width() / PIXELS_PER_MM, sheet.size.height() / PIXELS_PER_MM)
        width = page[0]
    pictures = _files("map", sheet, sheet.layers(), options, progress)
    data = {"page": page, "width": width, "key": _key_apart(sheet)}
    return Sheet("atlas/page.typ", handout.marked_title, data, options, pictures, handout.mark)


def _key_apart(sheet: MapSheet) -> dict[str, object]:
    """The key for the pages that follow, if the sheet does not bear it."""
    entries = () if sheet.bears_key else sheet.lettering.key
    return {"title": key_title(), "entries": [(entry.number, entry.words) for entry in entries]}


def _files(
    name: str,
    picture: Picture,
    layers: Iterable[tuple[str, Draw]],
    options: MapOptions,
    progress: Progress,
) -> dict[str, bytes]:
    # The foot of a region also covers the land that goes on below it.
    filled = ("paper", *["foot"] * (options.region is None)) if options.ink_saving else ()
    inked, done = [layer for layer in layers if layer[0] not in filled], count()

    def to_svg(some: Layers) -> str:
        root = svg_of(picture, some, "", lambda _share: progress(next(done) / len(inked)))
        return svg.svg_text(root)

    return pdf_picture(name, picture, inked, to_svg)


def poster_of(layout: Layout, options: MapOptions) -> tuple[Poster, MapSheet]:
    plan = partial(plan_poster, options.poster or "", options.paper)
    sheet = sheet_across(layout, plan(layout.aspect).width)
    sheet.bears_key = sheet.key_height < _LONGEST_KEY * sheet.viewport.height
    return plan(sheet.aspect), sheet  # now with its frame and foot


def _poster_sheet(
    handout: Handout, layout: Layout, options: MapOptions, progress: Progress
) -> Sheet:
    poster, whole = poster_of(layout, options)
    tiles, pixels = list(poster.tiles()), whole.size.width() / poster.width
    key = whole.image(_KEY_PIXELS / max(whole.size.width(), whole.size.height()))
    pictures = {"key.svg": svg.around_png(png_bytes(key), key.width(), key.height())}
    for done, tile in enumerate(tiles):
        rect = QRectF(*(side * pixels for side in (tile.left, tile.top, tile.width, tile.height)))

        def report(share: float, done: int = done) -> None:
            progress((done + share) / len(tiles))

        part = _part_of(layout, whole, rect)
        pictures |= _files(tile.name, part, _tile_layers(part, whole, rect), options, report)
    data = {
        **vars(poster),
        "grid": poster.grid,
        "tiles": tiles,
        "margin": MARGIN,
        "overlap": OVERLAP,
        "subtitle": poster.summary,
        "steps": _steps(),
        "key": _key_apart(whole),
    }
    return Sheet("atlas/poster.typ", handout.title, data, options, pictures, handout.mark)


def _part_of(layout: Layout, whole: MapSheet, rect: QRectF) -> Picture:
    """One tile's own part of the map, with the lettering of the whole."""
    part, seen = (
        Picture(layout.summary, whole.viewport.part(rect), layout.overlays),
        box_of(rect, 40).bounds,
    )
    pieces = (piece for piece in whole.pieces if meet(piece.bounds, seen))
    part.lettering = Lettering([piece.moved(-rect.topLeft()) for piece in pieces])
    return part


def _tile_layers(part: Picture, whole: MapSheet, rect: QRectF) -> Iterator[tuple[str, Draw]]:
    yield from (layer for layer in part.layers() if layer[0] not in AROUND)
    for name, draw in whole.layers():
        if name in AROUND:
            yield name, partial(_shifted, draw, -rect.topLeft())


def _shifted(draw: Draw, by: QPointF, painter: QPainter) -> None:
    painter.translate(by)
    draw(painter)


def _steps() -> list[str]:
    return [
        _("Print all sheets at actual size, on one side."),
        _("Cut each sheet along its solid marks, at the left and at the top."),
        _("Start with A1. Glue each next sheet on top, with its cut edge on the dotted marks."),
    ]
