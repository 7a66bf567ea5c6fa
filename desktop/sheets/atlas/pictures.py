"""A map as a PNG, an SVG, or a web page that also shows its provinces' facts."""

import io
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

import shapely
from markupsafe import Markup
from PIL import Image
from PySide6.QtGui import QImage

from desktop.painter.picture import Draw, Picture
from desktop.painter.style import LAYERS
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.gazetteer import articles
from desktop.sheets.atlas.handout import OTHER_LAYERS, Handout, Layout, MapOptions
from desktop.sheets.markup import to_html
from rulesets.files.limits import PIXELS
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress

#: Qt cannot paint further.
LONGEST_SIDE = 32_000
#: A smaller picture is a reduced copy of one this wide, so that its frame and legend still fit.
_NARROWEST_LAYOUT = 900
_USUAL_DOTS, _USUAL_MOST_PIXELS = 2, 16_000_000


def _usual_png_width(layout: Layout) -> int:
    width = layout.natural_width
    return max(width, min(width * _USUAL_DOTS, int((_USUAL_MOST_PIXELS * layout.aspect) ** 0.5)))


def picture_for(layout: Layout, width: int) -> Picture:
    """The picture at this width. Beyond what the names need, it only gets sharper and bolder."""
    natural = layout.natural_width
    return layout.picture(
        layout.viewport(min(max(width, min(_NARROWEST_LAYOUT, natural)), natural))
    )


def _size(layout: Layout, width: int) -> tuple[int, int]:
    viewport = picture_for(layout, width).viewport
    return width, max(round(viewport.height * width / viewport.width), 1)


def png_size(layout: Layout, options: MapOptions) -> tuple[int, int]:
    """The picture's size in pixels. Refuses one that is past a limit."""
    width, height = _size(layout, options.width or _usual_png_width(layout))
    PIXELS.enforce(width * height)
    if max(width, height) > LONGEST_SIDE:
        message = _("A side of the picture is longer than the limit of {limit} pixels.")
        raise Refusal(message.format(limit=format_number(LONGEST_SIDE)))
    return width, height


def to_png(handout: Handout, options: MapOptions, progress: Progress) -> bytes:
    layout = Layout.of(handout, options)
    width, height = png_size(layout, options)
    picture = picture_for(layout, width)
    image = picture.image(width / picture.viewport.width, lambda done: progress(0.7 * done))
    return png_bytes(image, (width, height))


def png_bytes(image: QImage, size: tuple[int, int] | None = None) -> bytes:
    """Encodes a PNG through Pillow, which packs faster than Qt and raises when it fails."""
    if image.isNull():
        raise Refusal(_("There is not enough memory for a picture of this size."))
    size = size or (image.width(), image.height())
    copy = Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX", image.bytesPerLine())
    buffer = io.BytesIO()
    copy.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def to_svg(handout: Handout, options: MapOptions, progress: Progress) -> bytes:
    layout = Layout.of(handout, options)
    picture = picture_for(layout, options.width or layout.natural_width)
    root = svg_of(picture.layers(), picture.viewport, handout.marked_title, progress)
    if options.width:
        width, height = _size(layout, options.width)
        root.attrib |= {"width": str(width), "height": str(height)}
    add_outlines(root, layout, picture).attrib |= {"style": "display:none", "stroke": "#000000"}
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{svg.svg_text(root)}\n'.encode()


def svg_of(
    layers: Iterable[tuple[str, Draw]], viewport: Viewport, title: str, progress: Progress
) -> Element:
    root, listed = svg.new_svg(viewport.width, viewport.height, title), list(layers)

    def watched() -> Iterator[tuple[str, Draw]]:
        for done, layer in enumerate(listed):
            progress(done / len(listed))
            yield layer

    svg.add_layers(root, watched(), {name: _(t) for name, t in (LAYERS | OTHER_LAYERS).items()})
    return root


def add_outlines(root: Element, layout: Layout, picture: Picture) -> Element:
    map, seen = layout.summary.map, shapely.box(*picture.viewport.bounds)
    provinces = (map.provinces[id] for id in map.meeting(seen))
    if "names" not in layout.summary.style.layers:
        provinces = (province.but(name="") for province in provinces)
    return svg.add_outlines(root, provinces, picture.viewport, _("Outlines of the provinces"))


def to_web_page(handout: Handout, options: MapOptions, progress: Progress) -> bytes:
    layout = Layout.of(handout, options)
    picture = layout.picture(layout.viewport(layout.natural_width))
    # The page shows the game master's notes in full, among a province's facts.
    layers = (layer for layer in picture.layers() if layer[0] != "notes")
    root = svg_of(layers, picture.viewport, "", progress)
    add_outlines(root, layout, picture)
    shown = articles(handout, options.but(region=layout.region and picture.viewport.bounds))
    words = {
        "find": _("Find a province"),
        "not_found": _("No province has such a name."),
        "zoom_in": _("Zoom In"),
        "zoom_out": _("Zoom Out"),
        "fit": _("Zoom to Fit"),
        "close": _("Close"),
        "hint": _("Tap a province for its facts. Drag to move, pinch or scroll to zoom."),
        "neighbours": _("Neighbours"),
        "game_master": _("Game master"),
    }
    return to_html(
        "atlas/map.html",
        handout.marked_title,
        picture=Markup(svg.svg_text(root)),  # ElementTree has escaped all text in it
        provinces=[vars(article) for article in shown],
        words=words,
    )
