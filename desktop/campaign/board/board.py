"""The map with its pieces, as the viewer knows them."""

from collections.abc import Collection

from PySide6.QtGui import QPainter

from desktop.atlas.canvas.tool import Pointer
from desktop.campaign.board.marching import MarchTool, PieceCanvas, spotlight
from desktop.campaign.viewer_state import ViewerState
from desktop.painter.campaign.counters import paint_arrow, paint_halo
from desktop.painter.campaign.pieces import MarchArrow, Pieces, marches_in
from desktop.painter.campaign.standing import Stands
from desktop.painter.layers.highlights import highlight
from desktop.painter.style import USUAL_LAYERS, Style, field_titles
from desktop.painter.viewport import Viewport
from desktop.sheets.campaign.report import force_lines
from desktop.widgets.theme import HANDLE, HANDLE_DARK, icon
from rulesets.language import _

#: With more provinces in view, signs would be clutter.
_MOST_SIGNED = 200


class Board(PieceCanvas):
    def __init__(self, viewing: ViewerState) -> None:
        view = viewing.view
        layers = USUAL_LAYERS - {"legend", "scale"}
        super().__init__(view.map, Style(layers=layers, fields=field_titles(view.ruleset)))
        self.setAccessibleName(_("Board"))
        self._viewing = viewing
        self.pieces = Pieces(view, Stands(view.map), marches_in(viewing.news))
        self._offered: Collection[int] = ()
        self._way: tuple[int, ...] = ()
        #: The keys of the forces that can march, for the provinces that were looked at.
        self._ready: dict[int, set[str]] = {}
        self.hand = MarchTool(self, viewing)
        self.set_tool(self.hand)
        self.set_overlays(self.pieces.overlays)
        self.marks.append(self._paint_marks)
        self.describe = self._describe
        viewing.view_changed.connect(self._follow)
        viewing.selected.connect(self.repaint_soon)
        viewing.reveal_wanted.connect(self._reveal)

    def offer(self, provinces: Collection[int] | None, way: tuple[int, ...] = ()) -> None:
        """Marks the provinces that an open form can take (`None`: none), and a planned march."""
        self.is_picking, self._offered, self._way = provinces is not None, provinces or (), way
        self.update()

    def _reveal(self, province: int) -> None:
        self.reveal([province])
        self.rest_crosshair_at(self.pieces.stands[province])

    def _follow(self, is_other_viewer: bool) -> None:
        old, view = self.pieces, self._viewing.view
        self.offer(None)
        self.interrupt()
        self._ready = {}
        holds = not is_other_viewer and old.stands.holds_for(old.view.map, view.map)
        stands = old.stands if holds else Stands(view.map)
        self.pieces = Pieces(view, stands, self._marches())
        if is_other_viewer:
            self.set_overlays(self.pieces.overlays)
            self.show_other_map(view.map)
            self.fit()
            return
        is_patchable = holds and old.view.map.owners is view.map.owners
        stale = list(self.pieces.stale_since(old, self.viewport)) if is_patchable else None
        self.show_map(view.map)
        self.set_overlays(self.pieces.overlays, stale)

    def _marches(self) -> set[MarchArrow]:
        """This round's marches, and the last round's of those who have not marched since."""
        now = marches_in(self._viewing.news)
        moved = {march.player for march in now}
        earlier = marches_in(self._viewing.last_round_news)
        return {*now, *(march for march in earlier if march.player not in moved)}

    def _paint_signs(self, painter: QPainter, viewport: Viewport) -> None:
        """Paints hints for whoever sits here, which no export has."""
        view, pieces = self._viewing.view, self.pieces
        seen = view.map.in_box(viewport.bounds)
        for id in seen if len(seen) <= _MOST_SIGNED else ():
            if view.map.provinces[id].gm_note:
                place, counters = pieces.pixel_of(viewport, id), pieces.placed(viewport, id)
                left = counters[0][1].left() - 15 if counters else place.x() - 7
                icon("note-text", HANDLE).paint(painter, round(left), round(place.y()) - 7, 14, 14)
            if id not in self._ready:
                self._ready[id] = {
                    c.key for c in view.forces(id) if not view.marches.why_stuck(c.key)
                }
            for card, box in pieces.placed(viewport, id) if self._ready[id] else ():
                if card.key in self._ready[id]:
                    paint_halo(painter, pieces.theme, card.duty, box)

    def _paint_marks(self, painter: QPainter, viewport: Viewport) -> None:
        map, pieces = self._viewing.view.map, self.pieces
        if self._offered:
            spotlight(painter, viewport, map, {*self._offered, *self._way[:1]})
        if (province := self._viewing.province) is not None and not self.hand.held:
            highlight(painter, viewport, map, [province], HANDLE_DARK, opacity=0, line=2.5)
            beside = () if self._offered else map.bordering(province)
            pieces.paint_forces(painter, viewport, {province, *beside})
        if not (self.hand.held or self._offered):
            self._paint_signs(painter, viewport)
        if self._way:
            points = [pieces.pixel_of(viewport, id) for id in self._way]
            paint_arrow(painter, pieces.theme, points, pieces.theme.colours.gold, 5)
            pieces.paint_forces(painter, viewport, self._way)

    def _describe(self, pointer: Pointer) -> list[str]:
        view = self._viewing.view
        card = self.pieces.counter_at(self.viewport, pointer.pixel)
        if (id := self.province_under(pointer)) is None or self.hand.held:
            return []
        province = view.map.provinces[id]
        advice = (view.marches.why_stuck(card.key) or _("Drag it to march.")) if card else ""
        facts = *view.details(province.id), *force_lines(view, province.id)
        return [province.title, *facts, province.gm_note[:300], advice]
