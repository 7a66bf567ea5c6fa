"""The painter's layers as SVG: a named group for each, and every name as one piece of text."""

import re
from base64 import b64encode
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import count
from typing import Any
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import shapely
from PySide6.QtCore import QBuffer, QByteArray, QPointF
from PySide6.QtGui import QFont, QPainter, QPen
from PySide6.QtSvg import QSvgGenerator

from desktop.painter.picture import Draw
from desktop.painter.viewport import Viewport
from desktop.sheets.svg_lettering import font_attributes
from rulesets.atlas.model.map import Province

_NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
}
_XLINK = f"{{{_NAMESPACES['xmlns:xlink']}}}"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONG_DECIMALS = re.compile(r"(?<=\.\d\d)\d+(?![\de])")
#: What Qt spells out on every group, though it is what SVG assumes.
_NEEDLESS = {
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "opacity": "1",
    "vector-effect": "none",
    "transform": "matrix(1,0,0,1,0,0)",
}

#: Keeps a symbol's drawing, and returns the id by which it is used.
Define = Callable[[Hashable, Draw], str]


class _Keeper(QPainter):
    """Keeps texts and symbols aside, and has Qt write only a number in their place.

    Qt would cut a text wherever the font changes, and spell out every tree of a wood.
    """

    def __init__(self, device: QSvgGenerator) -> None:
        super().__init__(device)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)  # Qt opens a group only on a change
        self.texts: list[tuple[str, QFont]] = []
        self.symbols: dict[Hashable, Draw] = {}
        #: Runs of symbols that follow one another, each with its key, place and scale.
        self.runs: list[list[tuple[Hashable, QPointF, float]]] = []

    def clone(self, symbols: Iterable[tuple[Hashable, Draw, QPointF, float]]) -> None:
        self.save()
        self.setPen(QPen())  # without one, Qt writes no text
        super().drawText(QPointF(), f"S{len(self.runs)}")
        self.restore()
        self.runs.append([])
        for key, draw, at, scale in symbols:
            self.symbols[key] = draw
            self.runs[-1].append((key, at, scale))

    def drawText(self, *arguments: Any) -> None:  # type: ignore[override]
        match arguments:
            case (QPointF() as at, str(text)):
                super().drawText(at, f"N{len(self.texts)}")
                self.texts.append((text, QFont(self.font())))
            case _:
                super().drawText(*arguments)


def new_svg(width: float, height: float, title: str) -> Element:
    size = {"width": f"{width:g}", "height": f"{height:g}", "viewBox": f"0 0 {width:g} {height:g}"}
    root = Element("svg", {**_NAMESPACES, **size})
    SubElement(root, "title").text = title
    return root


def svg_text(root: Element) -> str:
    return _NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode"))


def around_png(png: bytes, width: int, height: int) -> bytes:
    """Wraps a PNG in an SVG, since Typst takes only text from memory."""
    root = new_svg(width, height, "")
    source = {"xlink:href": f"data:image/png;base64,{b64encode(png).decode()}"}
    SubElement(root, "image", source, width=str(width), height=str(height))
    return svg_text(root).encode()


def add_layers(
    root: Element, layers: Iterable[tuple[str, Draw]], titles: Mapping[str, str]
) -> None:
    symbols = SubElement(root, "defs")
    for name, draw in layers:
        if drawn := list(elements_of(draw, _numbering(symbols, name))):
            _layer(root, name, titles.get(name, name)).extend(drawn)


def _numbering(symbols: Element, layer: str) -> Define:
    numbers = count()

    def define(_key: Hashable, draw: Draw) -> str:
        id = f"{layer}-symbol-{next(numbers)}"
        SubElement(symbols, "g", id=id).extend(list(elements_of(draw, _numbering(symbols, id))))
        return id

    return define


def add_outlines(
    root: Element, provinces: Iterable[Province], viewport: Viewport, title: str
) -> Element:
    """A layer with one shape for each province, by its id and name."""
    layer = _layer(root, "outlines", title)
    layer.attrib |= {"fill": "none", "fill-rule": "evenodd"}
    for province in provinces:
        shape = shapely.transform(province.shape, viewport.to_pixels)
        rings = shapely.get_rings(shapely.get_parts(shapely.simplify(shape, 0.2)))
        path = "".join(
            f"M{' '.join(f'{x:.1f},{y:.1f}' for x, y in shapely.get_coordinates(ring)[:-1])}Z"
            for ring in rings
        )
        named = {"id": f"province-{province.id}", "inkscape:label": province.title}
        SubElement(layer, "path", named, d=path)
    return layer


def _layer(root: Element, name: str, title: str) -> Element:
    named = {"id": name, "inkscape:groupmode": "layer", "inkscape:label": title}
    return SubElement(root, "g", named)


def elements_of(draw: Draw, define: Define) -> Iterator[Element]:
    """What Qt writes for a layer, with one flat group for each change of pen."""
    data = QByteArray()
    buffer, generator = QBuffer(data), QSvgGenerator()
    generator.setOutputDevice(buffer)
    painter = _Keeper(generator)
    try:
        draw(painter)
    finally:
        painter.end()
    ids = {key: define(key, drawing) for key, drawing in painter.symbols.items()}
    group = None
    for state in fromstring(_NOT_IN_XML.sub("", data.toStdString())).iterfind("{*}g/{*}g"):
        looks = _tidied(state.attrib) if len(state) else {}
        for drawn in state:
            element = Element(drawn.tag.rpartition("}")[2], _tidied(drawn.attrib))
            if element.tag == "text":
                group = None
                if run := re.fullmatch(r"S(\d+)", drawn.text or ""):
                    yield _clones(painter.runs[int(run[1])], ids, looks)
                    continue
                yield _text(element, drawn.text or "", looks, painter.texts)
                continue
            if group is None or group.attrib != looks:
                yield (group := Element("g", looks))
            group.append(element)


def _clones(
    run: Iterable[tuple[Hashable, QPointF, float]],
    ids: Mapping[Hashable, str],
    looks: Mapping[str, str],
) -> Element:
    group = Element("g", {key: looks[key] for key in looks.keys() & {"transform", "opacity"}})
    for key, at, scale in run:
        place = f"translate({at.x():.1f} {at.y():.1f}) scale({scale:.2f})"
        SubElement(group, "use", {"xlink:href": f"#{ids[key]}", "transform": place})
    return group


def _tidied(attributes: Mapping[str, str]) -> dict[str, str]:
    return {
        key.replace(_XLINK, "xlink:"): _LONG_DECIMALS.sub("", value) if key == "d" else value
        for key, value in attributes.items()
        if _NEEDLESS.get(key) != value and not key.startswith("font-")
    }


def _text(
    element: Element, written: str, looks: Mapping[str, str], texts: list[tuple[str, QFont]]
) -> Element:
    element.attrib |= {key: looks[key] for key in looks.keys() & {"transform", "opacity"}}
    if not (number := re.fullmatch(r"N(\d+)", written)):
        element.text = written
        return element
    element.text, font = texts[int(number[1])]
    element.attrib |= font_attributes(font)
    return element
