"""Shows where the keyboard's focus is."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QApplication, QFrame, QWidget
from shiboken6 import isValid

# Qt sets this on a window when a key moves the focus, and its styles then mark it on buttons.
_BY_KEYBOARD = Qt.WidgetAttribute.WA_KeyboardFocusChange
# By name, since importing these classes would slow the start.
_MARKED_BY_QT = (
    "QAbstractSpinBox",
    "QCheckBox",
    "QComboBox",
    "QLineEdit",
    "QMenuBar",
    "QPushButton",
    "QRadioButton",
)


def _is_marked_by_qt(widget: QWidget) -> bool:
    return any(kind.__name__ in _MARKED_BY_QT for kind in type(widget).__mro__)


class _Ring(QFrame):
    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        self.setProperty("role", "focus")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fit(around)
        around.installEventFilter(self)
        self.show()

    def _fit(self, around: QWidget) -> None:
        area = around.rect()
        self.setGeometry(area)
        self.setMask(QRegion(area).subtracted(QRegion(area.adjusted(2, 2, -2, -2))))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self._fit(watched)
        return False


class FocusMarker(QObject):
    """Rings what was reached by keyboard, where Qt's style shows it faintly or not at all."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._ring: _Ring | None = None
        application.focusChanged.connect(self._follow)

    def _follow(self) -> None:
        ring, self._ring = self._ring, None
        if ring and isValid(ring):
            ring.hide()
            ring.deleteLater()
        focused = QApplication.focusWidget()
        if focused is None or focused.window().windowType() == Qt.WindowType.Popup:
            return
        window = focused.window()
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            window.setAttribute(_BY_KEYBOARD, False)
        elif window.testAttribute(_BY_KEYBOARD) and not _is_marked_by_qt(focused):
            self._ring = _Ring(focused)
