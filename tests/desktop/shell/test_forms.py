from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent

from desktop.widgets.forms import Choice, spin_box


def test_the_wheel_changes_no_field_that_it_merely_passes_over(application, qtbot):
    number, choice = spin_box(0, 5, 9), Choice("Pace", {"walk": "Walk", "run": "Run"})
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    for field in (number, choice):
        qtbot.addWidget(field)
        turn = QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, -120)
        application.sendEvent(field, QWheelEvent(*turn, *keys, Qt.ScrollPhase.NoScrollPhase, False))
    assert (number.value(), choice.value) == (5, "walk")
