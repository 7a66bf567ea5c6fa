"""Sea, land, tints and borders."""

import shapely
from PySide6.QtGui import QBrush, QColor, QPainter, QTransform

from desktop.painter import ink
from desktop.painter.colouring import Swatch
from desktop.painter.ink import mixed, pen, thinned
from desktop.painter.paths import box_of, fill, stroke
from desktop.painter.patterns import paint_pattern
from desktop.painter.scene import Scene, within
from rulesets.atlas.model.geometry import Geometry

#: From the shore outwards: the pixels to each ripple, and how strong its line is.
_RIPPLES = ((2.5, 0.36), (6, 0.24), (11, 0.14), (18, 0.07))
#: Past so many provinces, their borders are hairlines, which Qt draws many times faster.
_CROWD = 600


def paint_paper(painter: QPainter, scene: Scene) -> None:
    painter.fillRect(scene.viewport.rect, QColor(ink.PAPER))


def paint_grain(painter: QPainter, scene: Scene) -> None:
    if ink.is_raster(painter):
        brush, origin = QBrush(ink.grain()), scene.viewport.to_pixel((0, 0))
        side = ink.grain().width()
        brush.setTransform(
            QTransform.fromTranslate(round(origin.x()) % side, round(origin.y()) % side)
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.fillRect(scene.viewport.rect, brush)


def paint_provinces(painter: QPainter, scene: Scene) -> None:
    artwork = scene.map.artwork if "artwork" in scene.layers else None
    if artwork:
        painter.setOpacity(1 - 0.68 * artwork.opacity**0.5)
    _paint_sea(painter, scene)
    fill(painter, scene.land, ink.LAND)
    colouring = scene.summary.colouring
    by_owner = scene.summary.style.view == "owner"
    regions = scene.realms if by_owner else scene.regions(scene.lands, colouring.key_of)
    origin = scene.viewport.to_pixel((0, 0))
    width = within(6, scene.grain * 0.11, 13)
    for key, region in regions.items():
        if swatch := colouring.swatches.get(key):
            paint_region(painter, region, swatch, width, (origin.x(), origin.y()))
    rim = _inset(scene.land, 2.5)
    fill(painter, [scene.land, rim], thinned("#7a5a2a", 0.16))
    paint_grain(painter, scene)


def paint_region(
    painter: QPainter, region: Geometry, swatch: Swatch, band: float, origin: tuple[float, float]
) -> None:
    """Tints a region. A realm's tint grows stronger in a band along its border."""
    fill(painter, region, swatch.colour)
    if not swatch.edge or region.is_empty:
        return
    inner = region
    for step in (0.3, 0.3, 0.4):
        inner = _inset(inner, band * step)
        # A path is filled where an odd number of its rings lie around a point.
        fill(painter, [region, inner], thinned(swatch.edge, 0.2))
    if swatch.pattern != "solid":
        area = _inset(region, 0.5).difference(inner)
        colour = thinned(mixed(swatch.edge, ink.INK, 0.45), 0.55)
        paint_pattern(painter, area, swatch.pattern, colour, origin)


def _inset(area: Geometry, pixels: float) -> Geometry:
    plain = shapely.simplify(area, min(0.4, abs(pixels) / 2), preserve_topology=False)
    return shapely.buffer(plain, -pixels, quad_segs=4)


def _paint_sea(painter: QPainter, scene: Scene) -> None:
    colouring = scene.summary.colouring
    waters = scene.regions(scene.waters, colouring.key_of)
    for key, water in waters.items():
        swatch = colouring.swatches.get(key)
        fill(
            painter, water, mixed(ink.SEA, swatch.edge or swatch.colour, 0.3) if swatch else ink.SEA
        )
    board = box_of(scene.viewport.rect_of(scene.summary.extent))
    closeness = within(0.6, scene.grain / 70, 1.2)
    shallows, reached = scene.land, 0.0
    for distance, strength in _RIPPLES:
        shallows = _inset(shallows, (reached - distance) * closeness)
        reached = distance
        seen = shallows.intersection(board) if scene.summary.is_board else shallows
        fill(painter, seen, thinned(ink.SHALLOWS, 0.3))
        stroke(painter, seen, pen(thinned(ink.WATER_INK, strength), 0.6))


def paint_borders(painter: QPainter, scene: Scene) -> None:
    # Each border is drawn by both its provinces, so these inks count twice.
    strength = within(0.07, scene.grain / 105, 0.42)
    width = within(0.5, scene.grain / 80, 1)
    if len(scene.provinces) > _CROWD and ink.is_raster(painter):
        width = min(width, 1 / ink.density(painter))
    sea_ink = thinned(ink.WATER_INK, strength * 0.5)
    stroke(painter, scene.outlines(scene.waters), pen(sea_ink, width))
    stroke(painter, scene.outlines(scene.lands), pen(thinned(ink.INK, strength), width))
    bold = within(1.2, scene.grain / 38, 2.4)
    stroke(painter, list(scene.realms.values()), pen(ink.INK, bold))
    stroke(painter, scene.land, pen(ink.INK, max(0.9, bold * 0.62)))
