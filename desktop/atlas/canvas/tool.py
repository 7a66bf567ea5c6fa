"""What the canvas hands the mouse to."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from desktop.painter.viewport import Viewport
from rulesets.atlas.model.geometry import Point

#: How near, in pixels, the pointer must come to touch something.
TOUCH = 8


@dataclass(frozen=True)
class Pointer:
    at: Point
    pixel: QPointF
    #: `TOUCH` in the map's units.
    reach: float
    shift: bool = False
    control: bool = False


class Tool:
    """What the mouse and keys do on the canvas, which repaints after each hook. This one pans.

    A press is followed by `click` if the pointer stays, else by `drag`s and a `drop`.
    """

    cursor = Qt.CursorShape.OpenHandCursor

    def press(self, pointer: Pointer) -> bool:
        """Whether the tool wants the drag that may follow. If not, it pans the map."""
        return False

    def click(self, pointer: Pointer) -> None:
        pass

    def double_click(self, pointer: Pointer) -> None:
        """Handles a double click, which follows a `click` at the same place."""

    def drag(self, pointer: Pointer) -> None:
        pass

    def drop(self, pointer: Pointer) -> None:
        pass

    def hover(self, pointer: Pointer | None) -> None:
        """Follows the pointer. `None` means that it has left."""

    def key(self, key: int) -> bool:
        """Whether the tool used the key."""
        return False

    def cancel(self) -> bool:
        """Drop what was begun, and say whether there was anything."""
        return False

    def map_changed(self) -> None:
        """Forget what may be gone now. The owner of the canvas calls it."""

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        pass
