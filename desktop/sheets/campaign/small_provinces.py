"""Orders name provinces. Those too small for their name on a report's map get a number."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from desktop.painter.campaign.pieces import Pieces, Stands
from desktop.painter.ink import RED, pen
from desktop.painter.text import Text, TextStyle
from desktop.painter.viewport import Viewport
from desktop.sheets.atlas.handout import Handout, Layout, MapOptions
from desktop.sheets.atlas.pictures import picture_for
from rulesets.atlas.model.map import Province
from rulesets.campaign.views.view import View
from rulesets.language import _

#: More would be clutter, and the report's table of neighbours has to do.
_MOST = 40
_HAND = TextStyle(RED, bold=True)
#: The side of a number's square, in pixels.
_TAG = 14


def numbered(view: View, handout: Handout, options: MapOptions, width: int) -> tuple[Handout, str]:
    """The handout with numbers on the unnamed land that is in sight, and their key."""
    layout = Layout.of(handout, options)
    picture = picture_for(layout, width)
    named = {piece.subject.id for piece in picture.pieces if isinstance(piece.subject, Province)}
    shown = set(view.map.in_box(picture.viewport.bounds)) - named
    shown = shown if view.known.in_sight is None else shown.intersection(view.known.in_sight)
    small = [each for id in sorted(shown) if (each := view.map.provinces[id]).kind == "land"]
    if "names" not in layout.summary.style.layers or not 0 < len(small) <= _MOST:
        return handout, ""
    pieces = Pieces(view, Stands(view.map), ())

    def paint(painter: QPainter, viewport: Viewport) -> None:
        for number, province in enumerate(small, 1):
            at = viewport.to_pixel(pieces.stands[province.id])
            counters = pieces.placed(viewport, province.id)
            x = counters[0][1].left() - _TAG / 2 if counters else at.x()
            painter.setPen(pen(RED, 1))
            painter.setBrush(QColor("white"))
            painter.drawRect(QRectF(x - _TAG / 2, at.y() - _TAG / 2, _TAG, _TAG))
            Text([str(number)], _HAND, _TAG * 0.75, x, at.y()).draw(painter, halo=False)

    key = ", ".join(f"{number}\N{NBSP}{each.title}" for number, each in enumerate(small, 1))
    overlays = {**handout.overlays, "numbers": paint}
    return replace(handout, overlays=overlays), _("Red numbers: {provinces}.").format(provinces=key)
