"""A printed report's map. Readers share the parts that look the same to them."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial
from hashlib import sha256
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element

from desktop.painter.lettering.key import KeyEntry, key_title
from desktop.painter.lettering.painting import GIVING_WAY
from desktop.painter.map_sheet import MapSheet
from desktop.painter.picture import IN_PARTS, Draw
from desktop.painter.scene import Scene
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.gaps import BETWEEN_NAMES, define_gaps
from desktop.sheets.atlas.handout import Handout, Layout, MapOptions
from desktop.sheets.atlas.pdf_picture import Layers, pdf_picture
from desktop.sheets.campaign.land import Land
from rulesets.progress import Progress

#: In pixels. Wider, and the names would be too small on paper.
_WIDTH = 1000
#: The layers that depend on the land alone.
_OF_LAND = ("paper", "artwork", "rivers", "roads", "links", "neighbours")


class _Drawing(NamedTuple):
    """A piece of SVG, and the definitions of the symbols that it uses, by their ids."""

    markup: str
    symbols: dict[str, str]


def printed_map(
    handout: Handout, options: MapOptions, land: Land, progress: Progress
) -> tuple[dict[str, bytes], str]:
    """The files of the picture `map`, and the key to the numbers on it."""
    layout = Layout.of(handout, options)
    layout.summary.shared = land.shared
    sheet = layout.sheet(min(_WIDTH, layout.natural_width))
    sheet.bears_key = False
    layers, keys, done = list(sheet.layers()), _keys(sheet, handout.caption), count()

    def to_svg(some: Layers) -> str:
        root, markup = svg.new_svg(sheet.size.width(), sheet.size.height(), ""), []
        symbols: dict[str, str] = {}
        if any(name in GIVING_WAY for name, _draw in some):
            define_gaps(root, sheet)
        for name, draw in some:
            progress(next(done) / len(layers))
            parts = list(_parts(sheet, name, draw, keys))
            symbols |= {id: symbol for part in parts for id, symbol in part.symbols.items()}
            if drawn := "".join(part.markup for part in parts):
                clip = f' clip-path="{BETWEEN_NAMES}"' if name in GIVING_WAY else ""
                markup.append(f'<g id="{name}"{clip}>{drawn}</g>')
        opening = svg.svg_text(root).removesuffix("</svg>")
        return "".join((opening, "<defs>", *symbols.values(), "</defs>", *markup, "</svg>"))

    return pdf_picture("map", sheet, layers, to_svg), key_in_words(sheet.lettering.key)


def key_in_words(key: Sequence[KeyEntry]) -> str:
    return f"{key_title()}: {', '.join(map(str, key))}." if key else ""


def _keys(sheet: MapSheet, caption: str) -> dict[str, Hashable]:
    """For the layers that are shared whole, all that they depend on beside the land."""
    places = {name: place.getRect() for name, place in sheet.furnishing.places.items()}
    return dict.fromkeys(_OF_LAND) | {
        "frame": (places.get("title"), places.get("caption"), caption),
        "legend": (places.get("legend"), *sheet.furnishing.explained),
        "scale": (places.get("scale"), places.get("compass")),
    }


def _parts(
    sheet: MapSheet, layer: str, whole: Draw, keys: Mapping[str, Hashable]
) -> Iterator[_Drawing]:
    if layer not in (*IN_PARTS, *keys):
        yield _drawn(sheet.scene, whole)
        return
    for key, draw in sheet.parts(layer) if layer in IN_PARTS else [(keys[layer], whole)]:
        yield sheet.scene.shared(("layer", layer, key), partial(_drawn, sheet.scene, draw))


def _drawn(scene: Scene, draw: Draw) -> _Drawing:
    symbols: dict[str, str] = {}

    def define(key: Hashable, draw: Draw) -> str:
        id, definitions = scene.shared(("symbol", key), partial(_symbol, scene, draw))
        symbols.update(definitions)
        return id

    group = Element("g")
    group.extend(list(svg.elements_of(draw, define)))
    return _Drawing(svg.svg_text(group) if len(group) else "", symbols)


def _symbol(scene: Scene, draw: Draw) -> tuple[str, dict[str, str]]:
    """A symbol's id and definitions. A running number would tell what earlier readers saw."""
    markup, inner = _drawn(scene, draw)
    id = f"s{sha256(markup.encode()).hexdigest()[:12]}"
    return id, inner | {id: f'<g id="{id}">{markup}</g>'}
