"""Painting the symbols of terrain and markers, in a theme's style and colours."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache, partial
from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from desktop.painter.ink import density, is_raster, pen
from desktop.painter.symbols.heights import hill, mountain
from desktop.painter.symbols.markers import MARKERS, OUTLINED_MARKERS
from desktop.painter.symbols.parts import Drawing, palette_of
from desktop.painter.symbols.plants import SIGNS, trees
from rulesets.atlas.model.theme import Theme

#: A drawing is so many units wide, and reaches at most so far from its middle.
_WIDTH, _REACH = 20, 12
#: These come in several variants, so that a range or a wood is not a wallpaper.
_VARIED: dict[str, Callable[[str, int], Drawing]] = {
    "mountain": mountain,
    "hill": hill,
    "tree": partial(trees, count=3, firs=0.3),
    "wood": partial(trees, count=5, firs=0.08),
    "fir wood": partial(trees, count=5, firs=0.92),
    "lone tree": partial(trees, count=1, firs=0),
    "lone fir": partial(trees, count=1, firs=1),
}
_VARIANTS = 6


class Glyph(NamedTuple):
    """A symbol in its place, in pixels."""

    name: str
    #: Any number. It chooses among the symbol's drawings.
    variant: int
    x: float
    y: float
    width: float


@runtime_checkable
class Cloning(Protocol):
    """A painter of vector pictures that keeps each drawing once, however often it is used."""

    def clone(
        self, symbols: Iterable[tuple[Hashable, Callable[[QPainter], None], QPointF, float]]
    ) -> None:
        """Places symbols: each a key, how it is drawn, its middle and its scale."""


@cache
def _drawing(style: str, name: str, variant: int) -> Drawing:
    if name in _VARIED:
        return _VARIED[name](style, variant)
    return SIGNS.get(name) or (OUTLINED_MARKERS if style == "outlined" else MARKERS)[name]


@cache
def _path(course: str) -> QPainterPath:
    path = QPainterPath()
    words = iter(course.split())
    for verb in words:
        first = QPointF(float(next(words)), float(next(words)))
        if verb == "M":
            path.moveTo(first)
        elif verb == "L":
            path.lineTo(first)
        elif verb == "Q":
            path.quadTo(first, QPointF(float(next(words)), float(next(words))))
        else:
            radius = float(next(words))
            path.addEllipse(first, radius, radius)
    return path


def _draw(theme: Theme, name: str, variant: int, painter: QPainter) -> None:
    palette = palette_of(theme)
    for part in _drawing(theme.symbols.style, name, variant):
        painter.setPen(pen(palette[part.line], part.width) if part.line else Qt.PenStyle.NoPen)
        painter.setBrush(palette[part.fill] if part.fill else Qt.BrushStyle.NoBrush)
        # Qt caches within a path as it draws it, so threads must not share one.
        own = QPainterPath()
        own.addPath(_path(part.course))
        painter.drawPath(own)


def _place(
    painter: QPainter, theme: Theme, name: str, variant: int, at: QPointF, width: float
) -> None:
    painter.save()
    painter.translate(at)
    painter.scale(width / _WIDTH, width / _WIDTH)
    _draw(theme, name, variant, painter)
    painter.restore()


@lru_cache(maxsize=512)
def _sprite(theme: Theme, name: str, variant: int, side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        middle = QPointF(side / 2, side / 2)
        _place(painter, theme, name, variant, middle, side * _WIDTH / (2 * _REACH))
    return image


def variants_of(name: str) -> int:
    """How many drawings a symbol has."""
    return _VARIANTS if name in _VARIED else 1


def draw_glyphs(painter: QPainter, theme: Theme, glyphs: Iterable[Glyph]) -> None:
    """Draws many symbols, the later in front of the earlier."""
    listed = [(g.name, g.variant % variants_of(g.name), *g[2:]) for g in glyphs]
    if listed and isinstance(painter, Cloning):
        painter.clone(
            ((name, variant), partial(_draw, theme, name, variant), QPointF(x, y), width / _WIDTH)
            for name, variant, x, y, width in listed
        )
    elif not is_raster(painter):
        for name, variant, x, y, width in listed:
            _place(painter, theme, name, variant, QPointF(x, y), width)
    else:
        dots, sprite = density(painter), cache(partial(_sprite, theme))  # a theme is slow to hash
        painter.save()
        painter.scale(1 / dots, 1 / dots)
        for name, variant, x, y, width in listed:
            side = max(2, round(width / _WIDTH * 2 * _REACH * dots))
            left, top = round(x * dots - side / 2), round(y * dots - side / 2)
            painter.drawImage(left, top, sprite(name, variant, side))
        painter.restore()


def draw_glyph(painter: QPainter, theme: Theme, name: str, at: QPointF, width: float) -> None:
    if isinstance(painter, Cloning):
        draw_glyphs(painter, theme, [Glyph(name, 0, at.x(), at.y(), width)])
    else:
        _place(painter, theme, name, 0, at, width)
