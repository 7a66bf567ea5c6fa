"""The painter's layers as SVG: a named group for each, and every name as one piece of text."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import shapely
from PySide6.QtCore import QBuffer, QByteArray, QPointF
from PySide6.QtGui import QFont, QFontInfo, QPainter
from PySide6.QtSvg import QSvgGenerator

from desktop.painter.picture import Draw
from desktop.painter.viewport import Viewport
from rulesets.atlas.model.map import Province

_NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
}
_XLINK = f"{{{_NAMESPACES['xmlns:xlink']}}}"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OF_SYMBOLS = ("terrain", "markers")
_LONG_DECIMALS = re.compile(r"(?<=\.\d\d)\d+(?![\de])")
#: What Qt spells out on every group, though it is what SVG assumes.
_NEEDLESS = {
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "opacity": "1",
    "vector-effect": "none",
    "transform": "matrix(1,0,0,1,0,0)",
}


class _TextKeeper(QPainter):
    """Keeps texts aside under numbers, since Qt would cut them wherever the font changes."""

    def __init__(self, device: QSvgGenerator) -> None:
        super().__init__(device)
        self.texts: list[tuple[str, QFont]] = []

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
        drawn = list(_drawn(draw))
        if name in _OF_SYMBOLS:
            drawn = list(_with_clones(drawn, symbols, name))
        if drawn:
            _layer(root, name, titles.get(name, name)).extend(drawn)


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


def _drawn(draw: Draw) -> Iterator[Element]:
    """What Qt writes for a layer, with one flat group for each change of pen."""
    data = QByteArray()
    buffer, generator = QBuffer(data), QSvgGenerator()
    generator.setOutputDevice(buffer)
    painter = _TextKeeper(generator)
    try:
        draw(painter)
    finally:
        painter.end()
    group = None
    for state in fromstring(_NOT_IN_XML.sub("", data.toStdString())).iterfind("{*}g/{*}g"):
        looks = _tidied(state.attrib) if len(state) else {}
        for drawn in state:
            element = Element(drawn.tag.rpartition("}")[2], _tidied(drawn.attrib))
            if element.tag == "text":
                group = None
                yield _text(element, drawn.text or "", looks, painter.texts)
                continue
            if group is None or group.attrib != looks:
                yield (group := Element("g", looks))
            group.append(element)


def _with_clones(drawn: list[Element], symbols: Element, layer: str) -> Iterator[Element]:
    """Defines only once each tree or town that is drawn again and again, each time moved."""
    ids: dict[str, str] = {}
    for transform, run in groupby(drawn, lambda each: each.tag == "g" and each.get("transform")):
        groups = list(run)
        if not transform or any(part.tag == "image" for group in groups for part in group):
            yield from groups
            continue
        for group in groups:
            del group.attrib["transform"]
        key = repr([part.attrib for group in groups for part in group.iter()])
        if key not in ids:
            ids[key] = f"{layer}-symbol-{len(symbols)}"
            SubElement(symbols, "g", id=ids[key]).extend(groups)
        yield Element("use", {"xlink:href": f"#{ids[key]}", "transform": transform})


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
    # The font that the names were measured in comes first.
    found = QFontInfo(font).family().partition(" [")[0]  # without its foundry
    families = (f"'{family}'" for family in dict.fromkeys([found, *font.families()[:3]]))
    element.set("font-family", ", ".join([*families, "serif"]))
    element.set("font-size", str(QFontInfo(font).pixelSize()))
    if font.bold():
        element.set("font-weight", "bold")
    if font.italic():
        element.set("font-style", "italic")
    if font.letterSpacingType() == QFont.SpacingType.AbsoluteSpacing:
        element.set("letter-spacing", f"{font.letterSpacing():.2f}")
    return element
