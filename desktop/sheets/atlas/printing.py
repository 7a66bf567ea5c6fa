"""A map on paper: on one page, or as a poster over several."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil
from string import ascii_uppercase

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from desktop.painter.picture import Draw, Picture
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.handout import Handout, Layout, MapOptions
from desktop.sheets.atlas.pictures import png_bytes, svg_of
from desktop.sheets.typesetting import Sheet
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress

_PIXELS_PER_MM = 96 / 25.4
#: Paper is sharper than a screen, so a crowded map may be drawn this much finer.
_FINEST = 1.5
#: And a poster is seen from afar, so a roomy one may be drawn this much bolder.
_BOLDEST = 2.5
_FURNITURE = ("frame", "legend", "scale")
_PAGE_MARGIN = 10.0
_KEY_PIXELS = 1100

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
        """The poster's sheets, all of one size so that none holds a mere strip."""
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


def map_sheet(handout: Handout, options: MapOptions, progress: Progress) -> Sheet:
    """The map's pages. Without a choice of paper, one page as large as the names need."""
    layout = Layout.of(handout, options)
    if options.poster:
        return _poster_sheet(handout, layout, options, progress)
    if "paper" in options.model_fields_set:
        viewport, page, width = _on_paper(layout, options.paper)
    else:
        viewport = layout.viewport(layout.natural_width)
        width = viewport.width / _PIXELS_PER_MM
        page = (width, viewport.height / _PIXELS_PER_MM)
    picture = _svg(layout.picture(viewport).layers(), viewport, options, progress)
    data = {"page": page, "width": width}
    return Sheet("atlas/page.typ", handout.marked_title, data, options, {"map.svg": picture})


def _viewport_across(layout: Layout, millimetres: float) -> Viewport:
    pixels = millimetres * _PIXELS_PER_MM
    return layout.viewport(min(max(layout.natural_width, pixels / _BOLDEST), pixels * _FINEST))


def _on_paper(layout: Layout, paper: str) -> tuple[Viewport, tuple[float, float], float]:
    """The viewport, the page, and the width of the map on it."""
    short, long = PAPERS[paper]
    page = (long, short) if layout.aspect > 1 else (short, long)
    across, down = (side - 2 * _PAGE_MARGIN for side in page)
    viewport = _viewport_across(layout, min(across, down * layout.aspect))
    return viewport, page, min(across, down * viewport.width / viewport.height)


def _svg(
    layers: Iterable[tuple[str, Draw]], viewport: Viewport, options: MapOptions, progress: Progress
) -> bytes:
    inked = (layer for layer in layers if not (options.ink_saving and layer[0] == "paper"))
    return svg.svg_text(svg_of(inked, viewport, "", progress)).encode()


def poster_of(layout: Layout, options: MapOptions) -> tuple[Poster, Viewport]:
    plan = partial(plan_poster, options.poster or "", options.paper)
    viewport = _viewport_across(layout, plan(layout.aspect).width)
    return plan(viewport.width / viewport.height), viewport  # now with its frame


def _poster_sheet(
    handout: Handout, layout: Layout, options: MapOptions, progress: Progress
) -> Sheet:
    poster, viewport = poster_of(layout, options)
    whole, tiles = layout.picture(viewport), list(poster.tiles())
    pixels = viewport.width / poster.width
    key = whole.image(_KEY_PIXELS / max(viewport.width, viewport.height))
    pictures = {"key.svg": svg.around_png(png_bytes(key), key.width(), key.height())}
    for done, tile in enumerate(tiles):
        rect = QRectF(*(side * pixels for side in (tile.left, tile.top, tile.width, tile.height)))

        def report(share: float, done: int = done) -> None:
            progress((done + share) / len(tiles))

        layers = _tile_layers(layout, whole, rect)
        pictures[f"{tile.name}.svg"] = _svg(layers, viewport.part(rect), options, report)
    data = {
        **vars(poster),
        "grid": poster.grid,
        "tiles": tiles,
        "margin": MARGIN,
        "overlap": OVERLAP,
        "subtitle": poster.summary,
        "steps": _steps(),
    }
    return Sheet("atlas/poster.typ", handout.title, data, options, pictures, handout.mark)


def _tile_layers(layout: Layout, whole: Picture, rect: QRectF) -> Iterator[tuple[str, Draw]]:
    """The layers of one tile: its own part of the map, with the lettering of the whole."""
    part = layout.picture(whole.viewport.part(rect), furnished=False)
    part.pieces = [piece.moved(-rect.topLeft()) for piece in whole.pieces]
    yield from (layer for layer in part.layers() if layer[0] not in _FURNITURE)
    for name, draw in whole.layers():
        if name in _FURNITURE:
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
