"""A text or a sign in its place, and which of them stay where they would overlap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import shapely
from PySide6.QtCore import QPointF

from desktop.painter.text import Text
from rulesets.atlas.model.geometry import Geometry, Point
from rulesets.atlas.model.map import Label, Marker, Owner, Province, Route

Subject = Province | Marker | Label | Owner | Route


@dataclass(frozen=True)
class Placed:
    """A text or a marker's sign, and the pixels that it takes."""

    layer: str
    subject: Subject
    corners: Sequence[Point]
    text: Text | None = None

    @property
    def box(self) -> Geometry:
        return shapely.polygons(self.corners)

    @property
    def middle(self) -> Point:
        (left, top), (right, bottom) = self.corners[0], self.corners[2]
        return (left + right) / 2, (top + bottom) / 2

    def moved(self, by: QPointF) -> "Placed":
        dx, dy = by.x(), by.y()
        text = self.text and replace(self.text, x=self.text.x + dx, y=self.text.y + dy)
        return replace(self, corners=[(x + dx, y + dy) for x, y in self.corners], text=text)


def boxes_of(pieces: Sequence[Placed]) -> list[Geometry]:
    return list(shapely.polygons([piece.corners for piece in pieces])) if pieces else []


def written(layer: str, subject: Subject, it: Text) -> Placed:
    return Placed(layer, subject, it.corners(), it)


def without_overlaps(wanted: list[Placed]) -> list[Placed]:
    """Those that fit without overlap. A subject may apply several times, best wish first."""
    if not wanted:
        return []
    boxes = boxes_of(wanted)
    rivals: list[list[int]] = [[] for _piece in wanted]
    for one, other in shapely.STRtree(boxes).query(boxes, "intersects").T.tolist():
        rivals[one].append(other)
    kept: dict[int, Placed] = {}
    served = set()
    for row, piece in enumerate(wanted):
        applicant = (piece.layer, id(piece.subject))
        is_orphan = isinstance(piece.subject, Marker) and piece.text is not None
        is_orphan = is_orphan and ("markers", id(piece.subject)) not in served
        if applicant not in served and not is_orphan and kept.keys().isdisjoint(rivals[row]):
            kept[row] = piece
            served.add(applicant)
    return list(kept.values())
