"""Title, legend, scale and caption of a sheet: on open water where they fit, else below the map."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from desktop.painter.layers import furniture
from desktop.painter.layers.frame import FRAME, paint_frame
from desktop.painter.layers.ways import link_course
from desktop.painter.lettering.fixed import placed_by_hand, signs
from desktop.painter.placed import Placed, upright
from desktop.painter.scene import Scene, within
from desktop.painter.sheet.legend import Legend, Section, sections_of_scene
from rulesets.atlas.model.geometry import Bounds

#: On a narrower or wider sheet, frame, title, legend and scale shrink or grow with it.
_NARROW_SHEET, _WIDE_SHEET, _LEAST_GROWTH = 1100, 1500, 0.72
_GAP = 10
#: On a wide sheet, the legend shrinks so far before it leaves the map.
_REDUCED = 0.8
#: So much of a sea zone must stay in sight, for its name.
_SEEN_OF_SEA = 0.28
#: Shares of the width and the height, the dearest first. Then come all others along the edges.
_WISHES = {
    "title": ((0, 0), (0.5, 0), (1, 0), (0.5, 1), (1, 1), (0, 1)),
    "legend": ((0, 1), (1, 1), (0, 0), (1, 0)),
    "caption": ((0.5, 1), (0.5, 0), (1, 1), (0, 1)),
    "compass": ((1, 0), (0, 0), (1, 1), (0, 1)),
    "scale": ((1, 1), (0.5, 1), (0, 1)),
}
_SHARES = [step / 8 for step in range(1, 8)]
_EDGES = [place for it in _SHARES for place in ((it, 1), (it, 0), (0, 1 - it), (1, 1 - it))]


def growth_of(width: float) -> float:
    """The pixels in each unit that the furniture of so wide a sheet is measured in."""
    if width <= _WIDE_SHEET:
        return within(_LEAST_GROWTH, width / _NARROW_SHEET, 1)
    # More slowly than the sheet, whose names do not grow at all.
    return float((width / _WIDE_SHEET) ** 0.6)


class Furnishing:
    """The furniture of one sheet. Its own sizes are pixels divided by `growth`."""

    def __init__(
        self, scene: Scene, caption: str, standing: Sequence[Placed], more: Sequence[Section]
    ) -> None:
        self._scene, self._caption, viewport = scene, caption, scene.viewport
        self.growth = growth_of(viewport.width)
        self.sheet = QRectF(0, 0, viewport.width / self.growth, viewport.height / self.growth)
        self._inner = self.sheet.adjusted(FRAME, FRAME, -FRAME, -FRAME)
        self._room = self._inner.adjusted(_GAP, _GAP, -_GAP, -_GAP)
        pieces = (*standing, *placed_by_hand(scene), *signs(scene, viewport.bounds))
        links = scene.map.links if "links" in scene.layers else ()
        courses = [viewport.project(link_course(scene.map, link)) for link in links]
        self._precious = np.array(
            [*shapely.get_parts(scene.land), *courses, *(piece.taken for piece in pieces)], object
        )
        self.places: dict[str, QRectF] = {}
        sections = [*sections_of_scene(scene), *more] if "legend" in scene.layers else []
        #: The words of the legend.
        self.explained = [entry.title for section in sections for entry in section]
        shapes = partial(Legend.shapes, scene.theme, sections)
        self._legends = scene.shared(("legends", *self.explained), shapes) if sections else []
        wishes = self._sizes()
        homeless = [name for name, sizes in wishes.items() if not self._put_on_map(name, sizes)]
        self._on_map = list(self.places.values())
        #: The pixels that the furniture takes below the map.
        self.foot = self._put_below({name: wishes[name] for name in homeless}) * self.growth

    @property
    def margin(self) -> float:
        """The pixels that the frame takes."""
        return FRAME * self.growth if "frame" in self._scene.layers else 0

    @property
    def within_frame(self) -> Bounds:
        viewport, margin = self._scene.viewport, self.margin
        return margin, margin, viewport.width - margin, viewport.height - margin

    @property
    def claimed(self) -> list[Placed]:
        return [Placed("furniture", None, upright(self.pixels(it, 2))) for it in self._on_map]

    def paint_frame(self, painter: QPainter) -> None:
        theme = self._scene.theme
        paint_frame(painter, theme, self._inner, self.sheet)
        if "title" in self.places:
            furniture.paint_title(painter, theme, self._scene.map.name, self.places["title"])
        if "caption" in self.places:
            furniture.paint_caption(painter, theme, self._caption, self.places["caption"])

    def paint_legend(self, painter: QPainter) -> None:
        if place := self.places.get("legend"):
            slope = place.height() / place.width()
            legend = min(
                self._legends, key=lambda it: abs(it.size.height() / it.size.width() - slope)
            )
            share = place.width() / legend.size.width()
            painter.scale(share, share)
            legend.paint(painter, place.topLeft() * (1 / share))

    def paint_scale(self, painter: QPainter) -> None:
        scene = self._scene
        if scale := scene.map.scale:
            zoom = scene.viewport.scale / self.growth
            furniture.paint_scale_bar(painter, scene.theme, scale, zoom, self.places["scale"])
        furniture.paint_compass(painter, scene.theme, self.places["compass"])

    def _sizes(self) -> dict[str, list[QSizeF]]:
        """The sizes that each piece of furniture can have, the dearest first."""
        scene, room, sizes = self._scene, self._room.size(), {}
        if "frame" in scene.layers and scene.map.name.strip():
            title = furniture.title_size(scene.theme, scene.map.name, room)
            sizes["title"] = [title, title * 0.8, title * 0.65]
        if self._legends:
            shares = (1, _REDUCED) if self.growth * _REDUCED >= 1 else (1,)
            sizes["legend"] = [it.size * share for share in shares for it in self._legends]
        if "frame" in scene.layers and self._caption:
            sizes["caption"] = [furniture.caption_size(scene.theme, self._caption, room)]
        if "scale" in scene.layers:
            sizes["compass"] = [furniture.COMPASS]
        if "scale" in scene.layers and scene.map.scale:
            sizes["scale"] = [furniture.SCALE_BAR]
        return sizes

    def pixels(self, rect: QRectF, grown: float = 0) -> Bounds:
        sides = rect.left() - grown, rect.top() - grown, rect.right() + grown, rect.bottom() + grown
        left, top, right, bottom = (side * self.growth for side in sides)
        return left, top, right, bottom

    def _put_on_map(self, name: str, sizes: Sequence[QSizeF]) -> bool:
        wishes = list(self._wishes(name, sizes))
        boxes = shapely.box(*np.reshape([self.pixels(wish, 5) for wish in wishes], (-1, 4)).T)
        hiding = set(shapely.STRtree(boxes).query(self._precious, "intersects")[1].tolist())
        clear = (wish for row, wish in enumerate(wishes) if row not in hiding)
        place = next(filter(self._leaves_room, clear), None)
        if place:
            self.places[name] = place
        return bool(place)

    def _wishes(self, name: str, sizes: Sequence[QSizeF]) -> Iterator[QRectF]:
        # Halfway down a side, a title would not be taken for one.
        for shares in (_WISHES[name], [it for it in _EDGES if name != "title" or it[1] in (0, 1)]):
            for size in sizes:
                spare = self._room.size() - size
                for x, y in () if spare.isEmpty() else shares:
                    shift = QPointF(spare.width() * x, spare.height() * y)
                    yield QRectF(self._room.topLeft() + shift, size)
        for size, other in product(sizes, self.places.values()):
            top = other.center().y() - size.height() / 2
            for left in (other.right() + _GAP, other.left() - _GAP - size.width()):
                y = within(self._room.top(), top, self._room.bottom() - size.height())
                if self._room.adjusted(-1, -1, 1, 1).contains(it := QRectF(QPointF(left, y), size)):
                    yield it

    def _leaves_room(self, rect: QRectF) -> bool:
        """Whether it keeps off the other furniture, and leaves enough of each sea zone in sight."""
        if any(rect.adjusted(-4, -4, 4, 4).intersects(it) for it in self.places.values()):
            return False
        map, viewport = self._scene.map, self._scene.viewport
        boxes = [shapely.box(*self.pixels(it, 4)) for it in (rect, *self.places.values())]
        boxes = shapely.transform(boxes, lambda xy: xy / viewport.scale + viewport.bounds[:2])
        seas = [map.provinces[id].shape for id in map.meeting(boxes[0])]
        hidden = shapely.area(shapely.intersection(seas, shapely.union_all(boxes)))
        return bool((hidden <= (1 - _SEEN_OF_SEA) * shapely.area(seas)).all())

    def _put_below(self, wishes: dict[str, list[QSizeF]]) -> float:
        """Sets them in centred rows below the map, and returns the height of these."""
        width = self.sheet.width() - 2 * _GAP
        sizes = {name: choices[0] for name, choices in wishes.items()}
        if "legend" in wishes:
            others = sum(it.width() + 2 * _GAP for name, it in sizes.items() if name != "legend")
            room = width - others if others < width * 0.4 else width
            fitting = [it.size for it in self._legends if it.size.width() <= room]
            sizes["legend"] = min(fitting or wishes["legend"][:1], key=QSizeF.height)
        rows: list[list[str]] = []
        for name, size in sizes.items():
            fits = (row for row in rows if _across([size, *map(sizes.__getitem__, row)]) <= width)
            if (row := next(fits, None)) is None:
                rows.append(row := [])
            row.append(name)
        top = self.sheet.bottom() + _GAP / 2
        for row in rows:
            height = max(sizes[name].height() for name in row)
            left = (self.sheet.width() - _across([sizes[name] for name in row])) / 2
            for name in row:
                corner = QPointF(left, top + (height - sizes[name].height()) / 2)
                self.places[name] = QRectF(corner, sizes[name])
                left += sizes[name].width() + 2 * _GAP
            top += height + _GAP
        return top - self.sheet.bottom() if rows else 0


def _across(sizes: Sequence[QSizeF]) -> float:
    return sum(size.width() + 2 * _GAP for size in sizes) - 2 * _GAP
