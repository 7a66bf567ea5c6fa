"""Paper, land, the tints and bands of realms, and borders."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial

import numpy as np
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from desktop.painter.colouring import Swatch
from desktop.painter.ink import darkest, density, is_raster, lightness, mixed, pen, thinned
from desktop.painter.layers.sea import paint_sea
from desktop.painter.paths import box_of, fill, inset, stroke
from desktop.painter.patterns import paint_pattern
from desktop.painter.scene import Scene, within
from rulesets.atlas.model.geometry import Geometry, Point
from rulesets.atlas.model.segments import NOBODY, segments_of
from rulesets.atlas.model.theme import Theme

#: Past so many provinces, their borders are hairlines, which Qt draws many times faster.
_CROWD = 600
#: With fewer pixels across a usual province, a broken line no longer reads as a line.
_DASHES_ABOVE = 34
#: The lengths of strokes and gaps, in the line's widths.
_DASHES = {"solid": (), "dashed": (4.5, 2.5), "dotted": (2, 1.5)}
_GRAIN_SIDE = 512

#: A part of a layer: its key, as `Scene.shared` asks for it, and what paints it.
Part = tuple[Hashable, Callable[[QPainter], None]]


def paint_paper(painter: QPainter, scene: Scene) -> None:
    painter.fillRect(scene.viewport.rect, QColor(scene.theme.colours.paper))


@lru_cache(maxsize=2)
def _grain(colour: str, strength: int) -> QImage:
    """A seamless tile of the stains and fibres of old paper."""
    side = _GRAIN_SIDE
    noise = np.random.default_rng(1).normal(size=(side, side))
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side))
    stains = np.fft.irfft2(np.fft.rfft2(noise) / (frequency + 0.008) ** 1.3)
    pixels = np.empty((side, side, 4), np.uint8)
    pixels[..., :3] = tuple(bytes.fromhex(colour[1:]))
    pixels[..., 3] = np.clip(22 + 12 * stains / stains.std(), 0, 66) * strength / 100
    image = QImage(pixels.tobytes(), side, side, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _paint_grain(painter: QPainter, scene: Scene) -> None:
    if scene.theme.paper.grain and scene.summary.is_board:  # old paper darkens towards its edge
        sheet, seen = scene.viewport.rect_of(scene.summary.extent), box_of(scene.viewport.rect, 2)
        shade = thinned(darkest(scene.theme), scene.theme.paper.grain / 2600)
        for depth in range(4, 40, 6):
            fill(painter, (box_of(sheet) - box_of(sheet).buffer(-depth)) & seen, shade)
    if scene.theme.paper.grain and is_raster(painter):
        brush = QBrush(
            _grain(
                mixed(scene.theme.colours.ink, scene.theme.colours.gold, 0.35).name(),
                scene.theme.paper.grain,
            )
        )
        x, y = (round(along) % _GRAIN_SIDE for along in scene.origin)
        brush.setTransform(QTransform.fromTranslate(x, y))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.fillRect(scene.viewport.rect, brush)


def province_parts(scene: Scene) -> Iterator[Part]:
    """Sea, land, the regions' colours and the paper's grain, from the bottom up."""
    theme, colouring = scene.theme, scene.summary.colouring
    artwork = scene.map.artwork if "artwork" in scene.layers else None

    def over_artwork(draw: Callable[[QPainter, Scene], None], painter: QPainter) -> None:
        if artwork:
            painter.setOpacity(1 - 0.68 * artwork.opacity**0.5)
        draw(painter, scene)

    def region(area: Geometry, swatch: Swatch, painter: QPainter, scene: Scene) -> None:
        paint_region(painter, theme, area, swatch, band_width(scene), scene.origin)

    yield ("sea", tuple(map(colouring.key_of, scene.waters))), partial(over_artwork, _paint_ground)
    by_owner = scene.summary.style.view == "owner"
    regions = scene.realms if by_owner else scene.regions(scene.lands, colouring.key_of)
    for key, area in regions.items():
        if swatch := colouring.swatches.get(key):
            yield (swatch, area), partial(over_artwork, partial(region, area, swatch))
    yield "grain", partial(over_artwork, _paint_rim_and_grain)


def _paint_ground(painter: QPainter, scene: Scene) -> None:
    paint_sea(painter, scene)
    if scene.theme.lines.shore == "shelf" and scene.summary.has_sea:
        surf = within(2.5, scene.grain / 13, 7)
        stroke(painter, scene.land, pen(scene.theme.colours.paper, surf))
    fill(painter, scene.land, scene.theme.colours.land)


def _paint_rim_and_grain(painter: QPainter, scene: Scene) -> None:
    if scene.theme.lines.shore == "ripples":
        rim = inset(scene.land, 3)
        fill(painter, [scene.land, rim], thinned(scene.theme.colours.road, 0.13))
    _paint_grain(painter, scene)


def band_width(scene: Scene) -> float:
    return within(6, scene.grain * 0.13, 15)


def paint_region(
    painter: QPainter, theme: Theme, region: Geometry, swatch: Swatch, band: float, origin: Point
) -> None:
    """Tints or hatches a region. A realm gets a band of that width along its border."""
    fill(painter, region, swatch.colour)
    if region.is_empty:
        return
    strength = theme.lines.band / 100
    if not swatch.edge:
        paint_pattern(painter, region, swatch.pattern, QColor(theme.colours.ink), origin, open=True)
    elif strength and theme.lines.areas == "hatched":
        inner, ink = inset(region, band * 0.75), thinned(theme.colours.ink, strength)
        if swatch.pattern == "solid":
            fill(painter, [region, inner], thinned(ink, 0.3 * strength))
        paint_pattern(painter, region - inner, swatch.pattern, ink, origin)
        stroke(painter, inner, pen(ink, 0.35))
    elif strength:
        _paint_band(painter, theme, region, swatch, band, origin)


def _paint_band(
    painter: QPainter, theme: Theme, region: Geometry, swatch: Swatch, band: float, origin: Point
) -> None:
    strength, is_dark = theme.lines.band / 100, lightness(swatch.colour) < 0.3
    # The width of each step as a share of the band's, and how much colour it adds.
    steps = (
        ((0.2, 1.0), (0.35, 0.2), (0.45, 0.12))
        if is_dark
        else ((0.25, 0.5), (0.3, 0.32), (0.45, 0.2))
    )
    inners = [region]
    for share, weight in ((0.5, 1.0),) if theme.lines.band_style == "solid" else steps:
        inners.append(inset(inners[-1], band * share))
        # A path is filled where an odd number of its rings lie around a point.
        fill(painter, [region, inners[-1]], thinned(swatch.edge, strength * weight))
    if swatch.pattern != "solid":
        is_solid = theme.lines.band_style == "solid"
        toward = theme.colours.paper if is_solid else theme.colours.ink
        colour = thinned(mixed(swatch.edge, toward, 0.7 if is_solid else 0.3), 0.5 * strength**0.5)
        paint_pattern(painter, region - inners[:3][-1], swatch.pattern, colour, origin)


def border_parts(scene: Scene) -> Iterator[Part]:
    """The borders of provinces and of realms, and the coast."""
    colours, lines = scene.theme.colours, scene.theme.lines
    if lines.provinces:
        near = scene.grain > _DASHES_ABOVE and len(scene.provinces) <= _CROWD
        paint = _paint_fine_borders if near else _paint_distant_borders
        yield "provinces", partial(paint, scene=scene)
    bold = within(1.2, scene.grain / 44, 2.2)
    if lines.realms:
        ink = mixed(darkest(scene.theme), colours.ink, 0 if lines.shore == "glow" else 1)
        realms, line = tuple(scene.realms.values()), pen(ink, bold * lines.realms / 100)
        yield realms, lambda painter: stroke(painter, list(realms), line)
    if lines.coast:
        coast = pen(colours.coast, bold * 0.8 * lines.coast / 100)
        yield "coast", lambda painter: stroke(painter, scene.land, coast)


def _paint_distant_borders(painter: QPainter, scene: Scene) -> None:
    """Paints each province's whole outline, which is quick. So these inks count twice."""
    colours, weight = scene.theme.colours, scene.theme.lines.provinces / 100
    strength = min(within(0.07, scene.grain / 105, 0.42) * weight, 1)
    width = within(0.5, scene.grain / 80, 1)
    if is_raster(painter):
        width = min(width, 1 / density(painter)) if len(scene.provinces) > _CROWD else width
    sea_ink = thinned(colours.water_ink, strength * 0.5)
    stroke(painter, scene.outlines(scene.waters), pen(sea_ink, width))
    stroke(painter, scene.outlines(scene.lands), pen(thinned(colours.ink, strength), width))


def _paint_fine_borders(painter: QPainter, scene: Scene) -> None:
    """Paints each border once, so that it can be a broken line."""
    if not scene.provinces:
        return
    colours, lines = scene.theme.colours, scene.theme.lines
    segments = segments_of([province.shape for province in scene.provinces])
    is_land = np.array([province.kind == "land" for province in scene.provinces])
    once = (segments.other > segments.own) & (is_land[segments.own] == is_land[segments.other])
    at_sea, on_land = (
        scene.viewport.project(np.array(segments.lines(chosen), object))
        for chosen in (
            (once | (segments.other == NOBODY)) & ~is_land[segments.own],
            once & is_land[segments.own],
        )
    )

    def line(colour: str, strength: float, width: float, style: str) -> QPen:
        ink = thinned(colour, 1 if lines.areas == "hatched" else strength)
        return pen(ink, width, *(width * length for length in _DASHES[style]))

    width = within(0.7, scene.grain / 100, 1.1) * lines.provinces / 100
    thin = width * (0.5 if lines.areas == "hatched" else 0.85)
    stroke(painter, at_sea, line(colours.water_ink, 0.5, thin, "dashed"))
    if "terrain" in scene.layers:  # a lane through woods and ranges, or the border would be lost
        lane = thinned(colours.land, 1 if lines.areas == "hatched" else 0.55)
        stroke(painter, on_land, pen(lane, width + (2.6 if lines.areas == "hatched" else 1.4)))
    strength = 0.5 if lightness(colours.land) < 0.3 else 0.78
    stroke(painter, on_land, line(colours.ink, strength, width, lines.province_style))
