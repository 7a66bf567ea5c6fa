"""The hatching by which realms differ without their colours."""

import numpy as np
import shapely
from PySide6.QtGui import QColor, QPainter

from desktop.painter.ink import pen
from desktop.painter.paths import stroke
from rulesets.atlas.model.geometry import Floats, Geometry, Point
from rulesets.language import N_

PATTERNS = {
    "solid": N_("Plain"),
    "stripes": N_("Stripes"),
    "dots": N_("Dots"),
    "grid": N_("Grid"),
    "diagonal": N_("Diagonal"),
    "crosshatch": N_("Crosshatch"),
}
#: The angles of its lines, and the pixels between them.
_HATCHES = {
    "stripes": ((0,), 4),
    "grid": ((0, 90), 5),
    "diagonal": ((-45,), 4),
    "crosshatch": ((-45, 45), 5),
}
_DOTS_APART = 4.5


def paint_pattern(
    painter: QPainter, area: Geometry, pattern: str, colour: QColor, origin: Point = (0, 0)
) -> None:
    """Fills an area in pixels. Pictures whose `origin` is one map point join without a seam."""
    if area.is_empty or pattern == "solid":
        return
    corners = (shapely.get_coordinates(area.envelope) - origin) @ (1, 1j)
    if pattern == "dots":
        rows = _steps(corners.imag, _DOTS_APART)
        xs, ys = np.meshgrid(_steps(corners.real, _DOTS_APART), rows)
        xs += ys / _DOTS_APART % 2 * _DOTS_APART / 2
        dots = np.column_stack([xs.ravel(), ys.ravel()]) + origin
        shapely.prepare(area)
        dots = dots[shapely.contains_xy(area, *dots.T)]
        specks = np.stack([dots, dots + np.array((0.05, 0))], axis=1)
        stroke(painter, shapely.linestrings(specks), pen(colour, 1.7))
        return
    angles, apart = _HATCHES[pattern]
    for angle in angles:
        turn = np.exp(1j * np.radians(angle))
        upright = corners / turn
        span = np.array([upright.real.min(), upright.real.max()])
        ends = (span + 1j * _steps(upright.imag, apart)[:, None]) * turn
        lines = shapely.linestrings(np.stack([ends.real, ends.imag], axis=-1) + origin)
        stroke(painter, area.intersection(shapely.multilinestrings(lines)), pen(colour, 0.8))


def _steps(values: Floats, apart: float) -> Floats:
    steps: Floats = np.arange(np.floor(values.min() / apart), values.max() / apart + 1)
    return steps * apart
