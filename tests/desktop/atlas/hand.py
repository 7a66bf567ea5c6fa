"""A hand on the mouse, aiming at points of the map."""

from itertools import pairwise

import numpy as np
import shapely
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from desktop.atlas.kind import KIND
from desktop.shell.jobs import finish_all
from rulesets.atlas.model.invariants import build_map
from rulesets.atlas.model.map import Owner, Province

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
Keys = Qt.KeyboardModifier
NAMES = ["Aue", "Berg", "Celle", "Dorn", "Eger", "Furt", "Gau", "Hain", "Isar"]


def chequerboard(**rest):
    """Nine provinces of 100 × 100 with the ids 1 to 9, row by row. Red holds 1 and Blue 9."""
    provinces = [
        Province(
            id=place + 1,
            name=name,
            terrain="plains",
            owner={0: 1, 8: 2}.get(place),
            shape=shapely.box(x := place % 3 * 100, y := place // 3 * 100, x + 100, y + 100),
        )
        for place, name in enumerate(NAMES)
    ]
    owners = [Owner(id=1, name="Red", colour="#d55e00"), Owner(id=2, name="Blue", colour="#0072b2")]
    return build_map(provinces, owners=owners, **rest)


def pixels_of(image):
    """Rows of red, green and blue."""
    plain = image.convertToFormat(image.Format.Format_RGBX8888)
    rows = np.frombuffer(plain.constBits(), np.uint8).reshape(plain.height(), -1, 4)
    return rows[..., :3].astype(int)


def edit_map(user, map):
    """Opens it in a tab."""
    workspace = user.window.add_document(KIND, map, unsaved=False)
    QApplication.processEvents()
    return Hand(workspace.canvas)


class Hand:
    def __init__(self, canvas):
        self.canvas = canvas
        #: While a button is held the map may move, but the hand keeps to its course on the screen.
        self._pressed_in = None

    def _send(self, kind, point, button, held, keys):
        viewport = self._pressed_in or self.canvas.viewport
        pixel = viewport.to_pixel(point)
        self._pressed_in = viewport if held != NO_BUTTON else None
        assert self.canvas.viewport.rect.contains(pixel), f"{point} is out of sight"
        event = QMouseEvent(kind, pixel, self.canvas.mapToGlobal(pixel), button, held, keys)
        QApplication.sendEvent(self.canvas, event)

    def hover(self, point):
        self._send(QEvent.Type.MouseMove, point, NO_BUTTON, NO_BUTTON, Keys.NoModifier)

    def hold(self, *points, button=LEFT, keys=Keys.NoModifier):
        """Presses at the first point and moves through the others."""
        self.canvas.setFocus()
        self.hover(points[0])
        self._send(QEvent.Type.MouseButtonPress, points[0], button, button, keys)
        for start, end in pairwise(points):
            for point in np.linspace(start, end, 4)[1:].tolist():
                self._send(QEvent.Type.MouseMove, point, NO_BUTTON, button, keys)

    def release(self, point, button=LEFT, keys=Keys.NoModifier):
        self._send(QEvent.Type.MouseButtonRelease, point, button, NO_BUTTON, keys)

    def drag(self, *points, button=LEFT, keys=Keys.NoModifier):
        self.hold(*points, button=button, keys=keys)
        self.canvas.repaint()
        self.release(points[-1], button, keys)

    def click(self, *points, button=LEFT, keys=Keys.NoModifier):
        for point in points:
            self.hold(point, button=button, keys=keys)
            self.release(point, button, keys)

    def double_click(self, point):
        self.click(point)
        self._send(QEvent.Type.MouseButtonDblClick, point, LEFT, LEFT, Keys.NoModifier)
        self.release(point)

    def wheel(self, point, notches=0, fingers=None):
        pixel = self.canvas.viewport.to_pixel(point)
        phase = Qt.ScrollPhase.ScrollUpdate if fingers else Qt.ScrollPhase.NoScrollPhase
        deltas = QPoint(*fingers or (0, 0)), QPoint(0, 120 * notches)
        rest = NO_BUTTON, Keys.NoModifier, phase, False
        QApplication.sendEvent(self.canvas, QWheelEvent(pixel, QPointF(), *deltas, *rest))

    def look(self):
        """Waits until the picture is sharp and current, and returns it."""
        for _attempt in range(5):
            self.canvas.repaint()
            if self.canvas.pictures.settled:
                return pixels_of(self.canvas.grab().toImage())
            self.canvas.pictures.paint_missing()
            finish_all()
        raise AssertionError("the picture never settled")

    def colour_at(self, point):
        pixel = self.canvas.viewport.to_pixel(point).toPoint()
        return self.look()[pixel.y() - 2 : pixel.y() + 3, pixel.x() - 2 : pixel.x() + 3].mean(
            (0, 1)
        )
