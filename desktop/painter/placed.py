"""A text, a sign or a group of counters in its place."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import shapely
from PySide6.QtCore import QPointF

from desktop.painter.text import Text
from rulesets.atlas.model.geometry import Bounds, Geometry, Point
from rulesets.atlas.model.map import Label, Marker, Owner, Province, Route

Subject = Province | Marker | Label | Owner | Route


@dataclass(frozen=True)
class Placed:
    """A piece on the map, and the pixels that it takes."""

    layer: str
    #: `None`: it belongs to the sheet, as the legend does.
    subject: Subject | None
    corners: Sequence[Point]
    text: Text | None = None
    #: From a point in its province to itself, if it stands outside.
    line: tuple[Point, Point] | None = None

    @cached_property
    def box(self) -> Geometry:
        return shapely.polygons(self.corners)

    @cached_property
    def taken(self) -> Geometry:
        """The box together with the line."""
        if self.line is None:
            return self.box
        return shapely.geometrycollections([self.box, shapely.linestrings(self.line)])

    @cached_property
    def bounds(self) -> Bounds:
        xs, ys = zip(*self.corners, *(self.line or ()), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def footprint(self) -> Hashable:
        """Equal for pieces that take the same pixels."""
        return tuple(self.corners), self.line

    @property
    def middle(self) -> Point:
        (left, top), (right, bottom) = self.corners[0], self.corners[2]
        return (left + right) / 2, (top + bottom) / 2

    def moved(self, by: QPointF) -> "Placed":
        dx, dy = by.x(), by.y()
        text = self.text and replace(self.text, x=self.text.x + dx, y=self.text.y + dy)
        points = [(x + dx, y + dy) for x, y in (*self.corners, *(self.line or ()))]
        line = (points[4], points[5]) if self.line else None
        return Placed(self.layer, self.subject, points[:4], text, line)


def upright(bounds: Bounds) -> list[Point]:
    left, top, right, bottom = bounds
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def boxes_of(pieces: Sequence[Placed]) -> list[Geometry]:
    return list(shapely.polygons([piece.corners for piece in pieces])) if pieces else []


def written(layer: str, subject: Subject, it: Text) -> Placed:
    return Placed(layer, subject, it.corners(), it)
