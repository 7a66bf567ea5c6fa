"""Which part of a map is seen, and how large."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF

from rulesets.atlas.model.geometry import Bounds, Floats, Geometry, Point


@dataclass(frozen=True)
class Viewport:
    """The part of the map that is seen: `width` × `height` pixels from the point (`left`, `top`).

    Lines, symbols and letters have a fixed size in these pixels, which are 1/96 inch on paper. For
    a sharper or a bolder picture, scale the `QPainter`.
    """

    left: float
    top: float
    #: Pixels per unit of the map.
    scale: float
    width: float
    height: float

    @classmethod
    def fitting(cls, bounds: Bounds, width: float, height: float, margin: float = 0) -> Self:
        """A viewport with the bounds in its middle, as large as fits within `margin` pixels."""
        left, top, right, bottom = bounds
        scale = min(
            max(width - 2 * margin, 1) / ((right - left) or 1),
            max(height - 2 * margin, 1) / ((bottom - top) or 1),
        )
        return cls(0, 0, scale, width, height).centred_on(((left + right) / 2, (top + bottom) / 2))

    @property
    def bounds(self) -> Bounds:
        right, bottom = self.left + self.width / self.scale, self.top + self.height / self.scale
        return self.left, self.top, right, bottom

    @property
    def centre(self) -> Point:
        return self.to_map(self.rect.center())

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def to_map(self, pixel: QPointF) -> Point:
        return self.left + pixel.x() / self.scale, self.top + pixel.y() / self.scale

    def to_pixel(self, point: Point) -> QPointF:
        return QPointF((point[0] - self.left) * self.scale, (point[1] - self.top) * self.scale)

    def to_pixels(self, points: Floats) -> Floats:
        pixels: Floats = (points - np.array((self.left, self.top))) * self.scale
        return pixels

    def rect_of(self, bounds: Bounds) -> QRectF:
        (left, top, right, bottom), scale = bounds, self.scale
        x, y = (left - self.left) * scale, (top - self.top) * scale
        return QRectF(x, y, (right - left) * scale, (bottom - top) * scale)

    def project(self, geometry: Geometry, detail: float = 0.3) -> Geometry:
        """The geometry in pixels, without the bends that are smaller than `detail` pixels."""
        plain = shapely.simplify(geometry, detail / self.scale, preserve_topology=False)
        return shapely.transform(plain, self.to_pixels)

    def part(self, rect: QRectF) -> Self:
        left, top = self.to_map(rect.topLeft())
        return replace(self, left=left, top=top, width=rect.width(), height=rect.height())

    def grown(self, pixels: float) -> Self:
        return self.part(self.rect.adjusted(-pixels, -pixels, pixels, pixels))

    def centred_on(self, point: Point) -> Self:
        left, top = point[0] - self.width / 2 / self.scale, point[1] - self.height / 2 / self.scale
        return replace(self, left=left, top=top)

    def zoomed(self, scale: float, around: QPointF) -> Self:
        """A zoomed copy, in which the map's point under the pixel `around` stays there."""
        x, y = self.to_map(around)
        return replace(self, left=x - around.x() / scale, top=y - around.y() / scale, scale=scale)
