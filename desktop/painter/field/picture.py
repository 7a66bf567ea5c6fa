"""The whole field as a picture, for the screen and for the battle's page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from desktop.painter.field.ground import RIM, paint_ground
from desktop.painter.field.marks import DARK, RED, WHITE, Mark, Note, Ring, spread
from desktop.painter.field.scene import LIVERIES, FieldScene, Frame, Goal, Point, Unit
from desktop.painter.field.sprites import blank, stand
from desktop.painter.field.squads import paint_block, paint_plaque, place_plaques
from desktop.painter.ink import pen, thinned


class FieldPicture:
    """A scene in a frame. What lies under the squads is painted once, and kept."""

    def __init__(
        self,
        scene: FieldScene,
        frame: Frame,
        size: tuple[int, int],
        dots: float = 1,
        earlier: "FieldPicture | None" = None,
    ) -> None:
        self.scene, self.frame, self._size, self._dots = scene, frame, size, dots
        self.plaques = place_plaques(scene.units, frame, QRectF(0, 0, *size))
        self._units = [
            (unit, frame.rect(unit.box)) for unit in sorted(scene.units, key=lambda u: u.box.y)
        ]
        self.placement = frame, size, dots
        self._key = scene.ground, self.placement
        self._ground: QImage = (
            earlier._ground if earlier and earlier._key == self._key else self._paint_ground()
        )

    @classmethod
    def whole(cls, scene: FieldScene, width: int, dots: float) -> "FieldPicture":
        height = round((width - 2 * RIM) * scene.ground.depth / scene.ground.width) + 2 * RIM
        height = min(height, 2 * width)
        return cls(scene, Frame.fitting(scene.ground, width, height, RIM), (width, height), dots)

    def on_the_way(self, origins: Mapping[int, Point], left: float) -> "FieldPicture":
        """A copy in which squads have this share of the way from their origins still to go."""
        moving, pixel = copy(self), self.frame.pixel
        shifts = {
            unit.id: (pixel(origins[unit.id]) - rect.center()) * left
            for unit, rect in self._units
            if unit.id in origins
        }
        moving._units = [
            (u, rect.translated(shifts.get(u.id, QPointF()))) for u, rect in self._units
        ]
        moving.plaques = {
            id: (text, rect.translated(shifts.get(id, QPointF())))
            for id, (text, rect) in self.plaques.items()
        }
        return moving

    def _paint_ground(self) -> QImage:
        image = blank(*self._size, self._dots)
        with QPainter(image) as painter:
            paint_ground(painter, self.scene.ground, self.frame)
        return image

    def image(self) -> QImage:
        image = blank(*self._size, self._dots)
        image.fill(QColor(WHITE))
        with QPainter(image) as painter:
            self.paint(painter, self.background())
        return image

    def background(self, marks: Sequence[Mark] = ()) -> QImage:
        """The ground with its zones and objectives, and the marks that lie under the squads."""
        image, frame = self._ground.copy(), self.frame
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(frame.rect(self.scene.ground.box))
            for role, box in self.scene.zones:
                painter.setPen(pen(LIVERIES[role].base, 1.5, 8, 5))
                painter.setBrush(thinned(LIVERIES[role].base, 0.2))
                painter.drawRect(frame.rect(box))
            for goal in self.scene.goals:
                livery = LIVERIES[goal.holder] if goal.holder else None
                painter.setPen(pen(livery.coat, 3) if livery else pen(WHITE, 2, 3, 4))
                painter.setBrush(thinned(livery.coat if livery else WHITE, 0.16))
                painter.drawEllipse(frame.rect(goal.box))
                stand(painter, "banner", frame.pixel(goal.box.middle), 3.4 * frame.scale, livery)
            for patch in self.scene.ground.patches:
                if patch.cover == "other":
                    Note(patch.box.middle, patch.title).paint(painter, frame)
            for mark in (*marks, *self.goal_titles, *self.ring_titles(marks)):
                mark.paint(painter, frame)
        return image

    @cached_property
    def goal_titles(self) -> list[Note]:
        """What each objective pays, at a place in its circle that nothing covers."""
        return list(self._uncovered(map(_title_places, self.scene.goals)))

    def ring_titles(self, marks: Iterable[Mark]) -> Iterator[Note]:
        rings = (mark.title_places() for mark in marks if isinstance(mark, Ring))
        return self._uncovered(rings, self.goal_titles)

    def _uncovered(
        self, titles: Iterable[Sequence[Note]], earlier: Iterable[Note] = ()
    ) -> Iterator[Note]:
        """Each title at the first of its places that is free. One without any is left out."""
        frame = self.frame
        room = frame.rect(self.scene.ground.box) & QRectF(0, 0, *self._size)
        taken = [rect.adjusted(-3, -7, 3, 3) for _unit, rect in self._units]
        taken += (rect for _text, rect in self.plaques.values())
        taken += (note.rect(frame) for note in earlier)
        for places in titles:
            for note in places:
                rect = note.rect(frame)
                if room.contains(rect) and not any(map(rect.intersects, taken)):
                    taken.append(rect)
                    yield note
                    break

    def paint(
        self,
        painter: QPainter,
        background: QImage,
        marks: Iterable[Mark] = (),
        carried: tuple[int, Point] | None = None,
    ) -> None:
        """Paints the squads on a `background`, and marks on top. One squad may be `carried` off."""
        painter.drawImage(0, 0, background)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        held = None
        for unit, rect in self._units:
            if carried and unit.id == carried[0]:
                held = unit, self.frame.rect(unit.box.at(carried[1]))
                painter.setOpacity(0.35)
            paint_block(painter, unit, rect)
            painter.setOpacity(1)
        for at in self._melees:
            _paint_swords(painter, at)
        for unit, _rect in self._units:
            if unit.id in self.plaques:
                paint_plaque(painter, unit, *self.plaques[unit.id])
        if held:
            paint_block(painter, *held)
        for mark in spread(marks, self.frame):
            mark.paint(painter, self.frame)

    @cached_property
    def _melees(self) -> list[QPointF]:
        """Where blocks in melee touch."""
        rects = {unit.id: rect for unit, rect in self._units}
        pairs = [(u.id, foe) for u, _rect in self._units for foe in u.foes if u.id < foe in rects]
        return [_between(rects[one], rects[other]) for one, other in pairs]

    def unit_at(self, pixel: QPointF) -> Unit | None:
        """The squad whose block, or else whose plaque, is there."""
        for margin in (0, 5):
            for unit, rect in reversed(self._units):
                if rect.adjusted(-margin, -2 * margin, margin, margin).contains(pixel):
                    return unit
        named = (unit for unit, _rect in self._units if unit.id in self.plaques)
        return next((unit for unit in named if self.plaques[unit.id][1].contains(pixel)), None)


def _title_places(goal: Goal) -> list[Note]:
    """Below its banner, and then ever nearer to its edge."""
    (x, y), radius = goal.box.middle, goal.box.width / 2
    around = (
        (x + share * radius * sin(turn * pi / 4), y + share * radius * cos(turn * pi / 4))
        for share in (0.7, 1)
        for turn in (0, 1, -1, 2, -2, 3, -3, 4)
    )
    return [Note((x, y), goal.title, rise=-14), *(Note(at, goal.title) for at in around)]


def _between(one: QRectF, other: QRectF) -> QPointF:
    x = max(one.left(), other.left()) + min(one.right(), other.right())
    y = max(one.top(), other.top()) + min(one.bottom(), other.bottom())
    return QPointF(x / 2, y / 2)


def _paint_swords(painter: QPainter, at: QPointF) -> None:
    painter.setPen(pen(DARK, 1))
    painter.setBrush(QColor(RED))
    painter.drawEllipse(at, 8, 8)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(WHITE, 1.5))
    for way in (1, -1):
        painter.drawLine(at + QPointF(-4.2 * way, 4.2), at + QPointF(4.2 * way, -4.2))
        painter.drawLine(at + QPointF(-4.2 * way, 1), at + QPointF(-way, 4.2))
