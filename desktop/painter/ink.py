"""The colours, pens and letters of the printed map. It is paper in the dark theme too."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPaintEngine, QPainter, QPen

PAPER = "#f4ebd2"
LAND = "#eee2bf"
SEA = "#83adb0"
SHALLOWS = "#d2e5df"
WATER_INK = "#1f4859"
RIVER = "#6a9fb4"
INK = "#382a1c"
ROAD = "#7c4a25"
RED = "#a02c22"
GOLD = "#e9b83f"

_SERIFS = [
    "Palatino Linotype",
    "Palatino",
    "P052",
    "Book Antiqua",
    "Georgia",
    "Noto Serif",
    "Liberation Serif",
]


def mixed(base: str | QColor, other: str | QColor, share: float) -> QColor:
    """`base` with that share of `other`."""
    first, second = QColor(base), QColor(other)
    return QColor.fromRgbF(
        first.redF() + (second.redF() - first.redF()) * share,
        first.greenF() + (second.greenF() - first.greenF()) * share,
        first.blueF() + (second.blueF() - first.blueF()) * share,
    )


def thinned(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def pen(colour: str | QColor, width: float, *dashes: float) -> QPen:
    """A pen. `dashes` are the lengths of strokes and gaps in turn, in pixels."""
    result = QPen(QColor(colour), width)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setDashPattern([length / width for length in dashes])
    return result


def serif(size: int, *, bold: bool = False, italic: bool = False) -> QFont:
    """The map's font, unhinted so that a text has the same width on every device."""
    font = QFont(_SERIFS)
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setItalic(italic)
    return font


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def density(painter: QPainter) -> float:
    """The device's dots per pixel of the viewport."""
    transform = painter.deviceTransform()
    step = transform.map(QPointF(1, 0)) - transform.map(QPointF(0, 0))
    return float(np.hypot(step.x(), step.y()))


@cache
def grain() -> QImage:
    """A seamless tile of the stains and fibres of old paper."""
    side = 384
    noise = np.random.default_rng(1).normal(size=(side, side))
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side))
    stains = np.fft.irfft2(np.fft.rfft2(noise) / (frequency + 0.012) ** 1.15)
    pixels = np.empty((side, side, 4), np.uint8)
    pixels[..., :3] = (96, 66, 28)
    pixels[..., 3] = np.clip(9 + 4.5 * stains / stains.std(), 0, 26)
    image = QImage(pixels.tobytes(), side, side, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
