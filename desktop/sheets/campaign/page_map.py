"""The map of a report's web page: a picture of the land, and over it what the reader knows."""

from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from markupsafe import Markup
from PySide6.QtCore import QPointF

from desktop.painter.campaign.pieces import Pieces, marches_in
from desktop.painter.lettering.key import Squares
from desktop.painter.lettering.placing import Wishes, letter
from desktop.painter.picture import Picture
from desktop.painter.scene import MapSummary
from desktop.painter.sheet.legend import Legend, sections_of_scene
from desktop.sheets.atlas import svg
from desktop.sheets.atlas.emblem_files import arms_address
from desktop.sheets.atlas.handout import MapOptions
from desktop.sheets.campaign.land import LETTERED, Land
from desktop.sheets.campaign.printed_map import key_in_words
from desktop.sheets.campaign.report import TurnReport
from rulesets.language import _

#: In the page's pixels, across the part that is shown first.
_WINDOW = 430
#: In pixels, what a narrow phone has room for.
_WIDEST_LEGEND = 340


def page_map(report: TurnReport, land: Land, options: MapOptions) -> dict[str, Any]:
    """What the template draws."""
    view, viewport = report.view, land.viewport
    pieces = Pieces(view, land.stands, marches_in(report.latest_moves()))
    summary = MapSummary(view.map, land.style)
    summary.shared = land.shared
    picture = Picture(summary, viewport, pieces.overlays)
    sheet = 0, 0, viewport.width, viewport.height
    wishes = Wishes(sheet, titles=True)
    picture.lettering = lettering = letter(picture.scene, picture.standing, wishes)
    layers, drawn = dict(picture.layers()), Element("g")
    if any(entry.square for entry in lettering.key):
        layers["squares"] = partial(Squares(sheet).paint_lines, theme=picture.theme)
        layers["key"] = partial(Squares(sheet).paint_names, theme=picture.theme, margin=0)
    wanted = ("squares", "marches", "realms", *LETTERED, "forces", "key")
    svg.add_layers(drawn, ((name, layers[name]) for name in wanted if name in layers), {})
    _add_halos(drawn, picture)
    in_sight, provinces = view.known.in_sight, []
    for id, outline in land.outlines.items():
        province = view.map.provinces[id]
        owner, at = view.map.owner_of(province), pieces.pixel_of(viewport, id)
        provinces.append(
            {
                "id": id,
                "outline": outline,
                "colour": owner.colour if owner and options.view is None else "",
                "is_fogged": in_sight is not None and id not in in_sight,
                "at": [round(at.x()), round(at.y())],
            }
        )
    return {
        "width": round(viewport.width),
        "height": round(viewport.height),
        "home": _home(report, land),
        "picture": land.picture,
        "colours": picture.theme.colours,
        "provinces": provinces,
        "pieces": Markup(svg.svg_text(drawn)),  # ElementTree has escaped all text in it
        "owners": view.players if options.view is None else [],
        "arms": {it.id: arms_address(picture.theme, it) for it in view.players},
        "key": key_in_words(lettering.key),
        "legend": _legend(picture, pieces, with_colours=options.view is not None),
    }


def _add_halos(drawn: Element, picture: Picture) -> None:
    """Gives each name a rim in the colour of its ground, which hides the lines under it."""
    halos = {
        piece.text.style.colour[-6:]: piece.text.style.halo
        for piece in picture.pieces
        if piece.text
    }
    for layer in drawn:
        if layer.get("id") in ("names", "labels"):
            for text in layer.iter("text"):
                halo = halos.get(text.get("fill", "")[-6:], picture.theme.colours.paper)
                text.attrib |= {"class": "name", "stroke": halo}


def _legend(picture: Picture, pieces: Pieces, *, with_colours: bool) -> Markup:
    """The legend as an SVG. The page itself lists the owners."""
    sections = [*sections_of_scene(picture.scene), *pieces.legend(picture.viewport)]
    title = picture.scene.summary.colouring.title
    sections = [section for section in sections if with_colours or section[0].title != title]
    if not (shapes := Legend.shapes(picture.theme, sections)):
        return Markup()
    legend = max(shapes, key=lambda it: it.size.width() * (it.size.width() <= _WIDEST_LEGEND))
    root = svg.new_svg(legend.size.width() + 2, legend.size.height() + 2, _("Legend"))
    svg.add_layers(root, [("legend", partial(legend.paint, corner=QPointF()))], {})
    return Markup(svg.svg_text(root))


def _home(report: TurnReport, land: Land) -> list[int]:
    """The square that is shown first: where the reader has most, or else the whole map."""
    viewport = land.viewport
    own = [land.stands[id] for id in sorted(report.own_provinces()) if id in land.outlines]
    if not own:
        return [0, 0, round(viewport.width), round(viewport.height)]
    points = viewport.to_pixels(np.array(own))
    heart = points[np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin()]
    near = points[np.abs(points - heart).max(axis=1) < _WINDOW / 2]
    corner = (near.min(axis=0) + near.max(axis=0) - _WINDOW) / 2
    spare = np.array([viewport.width, viewport.height]) - _WINDOW
    corner = np.where(spare < 0, spare / 2, np.clip(corner, 0, np.abs(spare)))
    return [round(corner[0]), round(corner[1]), _WINDOW, _WINDOW]
