"""One web page that shows the map and its provinces' facts, and needs nothing else."""

from markupsafe import Markup

from desktop.sheets.atlas import svg
from desktop.sheets.atlas.gazetteer import articles
from desktop.sheets.atlas.handout import Handout, MapOptions
from desktop.sheets.atlas.layout import Layout
from desktop.sheets.atlas.pictures import add_outlines, svg_of
from desktop.sheets.markup import to_html
from rulesets.language import _
from rulesets.progress import Progress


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
