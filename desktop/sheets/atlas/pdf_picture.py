"""A map for Typst: an SVG below the terrain's symbols, the symbols' places, and an SVG above.

Typst would spell out every tree of an SVG, whereas a PDF holds a page of another PDF only once.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from xml.etree.ElementTree import Element

from desktop.painter.glyphs import Glyph, draw_glyphs, variants_of
from desktop.painter.picture import Draw, Picture
from desktop.sheets.atlas import svg
from desktop.sheets.typesetting import pictures_as_pages
from rulesets.atlas.model.theme import Theme

#: In pixels: a symbol's width, and the side of the page that it stands in the middle of.
_WIDTH, _PAGE = 20, 28

Layers = Sequence[tuple[str, Draw]]


def pdf_picture(
    name: str, picture: Picture, layers: Layers, to_svg: Callable[[Layers], str]
) -> dict[str, bytes]:
    """The files from which `map-picture(name, …)` of atlas/picture.typ sets these layers."""
    names = [layer for layer, _draw in layers]
    if "terrain" in names:
        at = names.index("terrain")
        below, glyphs, above = to_svg(layers[:at]), picture.relief(), to_svg(layers[at + 1 :])
    else:
        below, glyphs, above = to_svg(()), [], to_svg(layers)
    kinds = sorted({glyph.name for glyph in glyphs})
    symbols = tuple((kind, variant) for kind in kinds for variant in range(variants_of(kind)))
    pages = {symbol: page for page, symbol in enumerate(symbols, 1)}
    places = []
    for kind, variant, x, y, width in glyphs:
        side = width * _PAGE / _WIDTH
        box = (round(pixels, 2) for pixels in (x - side / 2, y - side / 2, side))
        places.append((pages[kind, variant % variants_of(kind)], *box))
    drawn = picture.scene.shared(("symbols", symbols), partial(_drawings, picture.theme, symbols))
    plan = {"size": picture.size.toTuple(), "places": places}
    return {
        f"{name}-below.svg": below.encode(),
        f"{name}-above.svg": above.encode(),
        f"{name}-symbols.json": drawn,
        f"{name}.json": json.dumps(plan).encode(),
    }


def _drawings(theme: Theme, symbols: Iterable[tuple[str, int]]) -> bytes:
    """The symbols as SVG, and as a PDF in a list of numbers, since Typst takes only text."""
    pictures, definitions = [], Element("defs")
    for page, (kind, variant) in enumerate(symbols, 1):
        root = svg.new_svg(_PAGE, _PAGE, "")
        glyph = Glyph(kind, variant, _PAGE / 2, _PAGE / 2, _WIDTH)
        draw = partial(draw_glyphs, theme=theme, glyphs=[glyph])
        svg.add_layers(root, [(f"page-{page}", draw)], {})
        pictures.append(svg.svg_text(root))
        definitions.extend(root)
    pages = list(pictures_as_pages(pictures)) if pictures else []
    return json.dumps({"side": _PAGE, "svg": svg.svg_text(definitions), "pdf": pages}).encode()
