"""A whole picture of a map, layer by layer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import groupby
from math import ceil

import numpy as np
import shapely
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter

from desktop.painter.artwork import paint_artwork
from desktop.painter.glyphs import Glyph, draw_glyphs
from desktop.painter.ink import is_raster
from desktop.painter.layers import clearings, ground, ways
from desktop.painter.layers.frame import paint_frame
from desktop.painter.layers.relief import relief_of
from desktop.painter.lettering.painting import GIVING_WAY, gaps_for, paint_pieces
from desktop.painter.lettering.placing import Lettering, letter
from desktop.painter.paths import box_of, path_of
from desktop.painter.placed import Placed, boxes_of
from desktop.painter.scene import MapSummary, Scene
from desktop.painter.sheet.legend import Section
from desktop.painter.viewport import Viewport
from rulesets.atlas.model.geometry import Geometry
from rulesets.progress import Progress, unwatched

#: Draws on top of the map, in the viewport's pixels. It may be called in the background.
Overlay = Callable[[QPainter, Viewport], None]
Draw = Callable[[QPainter], None]
#: The layers that are shown and hidden with another.
_PART_OF = {"clearings": "names", "realms": "names"}
IN_PARTS = {"provinces": ground.province_parts, "borders": ground.border_parts}


class StandingOverlay(ABC):
    """An overlay of things that stand on the map, so that names and the legend keep off them."""

    @abstractmethod
    def __call__(self, painter: QPainter, viewport: Viewport) -> None: ...

    @abstractmethod
    def standing(self, viewport: Viewport) -> list[Placed]:
        """What it puts into the viewport, and near it."""

    @abstractmethod
    def legend(self, viewport: Viewport) -> list[Section]:
        """What explains them."""


class Picture:
    """A map that is ready to paint, in one viewport, as the screen shows it."""

    def __init__(
        self, summary: MapSummary, viewport: Viewport, overlays: Mapping[str, Overlay] | None = None
    ) -> None:
        self.scene = Scene(summary, viewport)
        self.viewport = viewport
        self.theme = summary.theme
        self._overlays = overlays or {}
        self._standing = [it for it in self._overlays.values() if isinstance(it, StandingOverlay)]

    @cached_property
    def lettering(self) -> Lettering:
        return letter(self.scene, self.standing)

    @property
    def pieces(self) -> list[Placed]:
        return self.lettering.pieces

    @property
    def size(self) -> QSizeF:
        """Of all that is painted, in pixels."""
        return self.viewport.rect.size()

    def standing(self, viewport: Viewport) -> list[Placed]:
        return [piece for overlay in self._standing for piece in overlay.standing(viewport)]

    @cached_property
    def between_names(self) -> Geometry:
        """Where lines may run: within an odd number of these boxes."""
        return np.append(self._gaps, box_of(self.viewport.rect, 99))

    @cached_property
    def _gaps(self) -> Geometry:
        return gaps_for(self.pieces)

    def layers(self) -> Iterator[tuple[str, Draw]]:
        """The layers from the bottom up: `paper`, the style's, and overlays below the frame.

        Whoever paints them must clip those in `GIVING_WAY` to `between_names`.
        """
        return ((name, partial(_apart, draw)) for name, draw in (*self._on_map(), *self._around()))

    def parts(self, layer: str) -> Iterator[ground.Part]:
        """A layer of `IN_PARTS` from the bottom up, in parts that readers can share."""
        parts = IN_PARTS[layer](self.scene)
        return ((key, partial(_apart, draw)) for key, draw in parts)

    def relief(self) -> list[Glyph]:
        """The symbols of the layer `terrain`, which keep clear of the lettering."""
        signs = boxes_of([piece for piece in self.pieces if not piece.text])
        taken = shapely.buffer([*self._gaps, *signs], 2, join_style="mitre")
        lines = [shapely.linestrings(piece.line) for piece in self.pieces if piece.line]
        return relief_of(self.scene, [*taken, *lines])

    def paint(self, painter: QPainter, progress: Progress = unwatched) -> None:
        """Paints the map, a little past the viewport's edge: clip, if the device is larger."""
        layers = list(self.layers())
        # Layers that follow each other share one clip, which is slow to set among many names.
        for gives_way, run in groupby(enumerate(layers), lambda it: it[1][0] in GIVING_WAY):
            painter.save()
            try:
                if gives_way and is_raster(painter) and len(self.between_names) > 1:
                    painter.setClipPath(path_of(self.between_names))
                for done, (_name, draw) in run:
                    progress(done / len(layers))
                    draw(painter)
            finally:
                painter.restore()

    def image(self, density: float = 1, progress: Progress = unwatched) -> QImage:
        """Paints an image with so many dots for each pixel of the viewport."""
        sides = self.size.width(), self.size.height()
        width, height = (ceil(side * density - 1e-6) for side in sides)
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(self.theme.colours.paper)
        with QPainter(image) as painter:
            painter.scale(density, density)
            self.paint(painter, progress)
        return image

    def _on_map(self) -> Iterator[tuple[str, Draw]]:
        scene = self.scene
        on_map: dict[str, Draw] = {
            "artwork": self._paint_artwork,
            "provinces": partial(self._paint_parts, "provinces"),
            "clearings": self._paint_clearings,
            "terrain": self._paint_relief,
            "rivers": partial(ways.paint_rivers, scene=scene),
            "borders": partial(self._paint_parts, "borders"),
            "roads": partial(ways.paint_roads, scene=scene),
            "links": partial(ways.paint_links, scene=scene),
            "neighbours": partial(ways.paint_neighbours, scene=scene),
        }
        yield "paper", partial(ground.paint_paper, scene=scene)
        yield from (it for it in on_map.items() if _PART_OF.get(it[0], it[0]) in scene.layers)
        overlays = [
            (name, it, partial(_paint_overlay, it, self.viewport))
            for name, it in self._overlays.items()
        ]
        # Fog and arrows lie under the names, which must stay legible.
        yield from ((name, draw) for name, it, draw in overlays if it not in self._standing)
        for name in ("markers", "realms", "names", "labels"):
            if _PART_OF.get(name, name) in scene.layers:
                yield name, partial(self._paint_pieces, name)
        yield from ((name, draw) for name, it, draw in overlays if it in self._standing)

    def _around(self) -> Iterator[tuple[str, Draw]]:
        if "frame" in self.scene.layers:
            yield "frame", self._paint_frame

    def _paint_artwork(self, painter: QPainter) -> None:
        if artwork := self.scene.map.artwork:
            paint_artwork(painter, artwork, self.viewport)

    def _paint_clearings(self, painter: QPainter) -> None:
        """What lies right behind the names. Unlike the land's layers, it moves with them."""
        if "provinces" in self.scene.layers:
            clearings.clear_bands(painter, self.scene, self._gaps)
        if "borders" in self.scene.layers:
            letters = [piece for piece in self.pieces if piece.layer == "realms"]
            clearings.paint_faint_borders(painter, self.scene, gaps_for(letters))

    def _paint_parts(self, layer: str, painter: QPainter) -> None:
        for _key, draw in self.parts(layer):
            draw(painter)

    def _paint_relief(self, painter: QPainter) -> None:
        draw_glyphs(painter, self.theme, self.relief())

    def _paint_pieces(self, layer: str, painter: QPainter) -> None:
        paint_pieces(painter, self.scene, self.pieces, layer)

    def _paint_frame(self, painter: QPainter) -> None:
        if (summary := self.scene.summary).is_board:
            paint_frame(
                painter, self.theme, self.viewport.rect_of(summary.extent), self.viewport.rect
            )


def _paint_overlay(overlay: Overlay, viewport: Viewport, painter: QPainter) -> None:
    overlay(painter, viewport)


def _apart(draw: Draw, painter: QPainter) -> None:
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing
        | QPainter.RenderHint.TextAntialiasing
        | QPainter.RenderHint.SmoothPixmapTransform
    )
    try:
        draw(painter)
    finally:
        painter.restore()
