"""Moving the keyboard's focus from pane to pane, and showing where it is."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QFrame,
    QLineEdit,
    QMenuBar,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QSplitter,
    QToolBar,
    QWidget,
)
from shiboken6 import isValid

from desktop.shell.widgets import children_of

# Qt sets this on a window at the first Tab, and its styles then mark the focus on buttons.
_BY_KEYBOARD = Qt.WidgetAttribute.WA_KeyboardFocusChange
_MARKED_BY_QT = (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenuBar,
    QPushButton,
    QRadioButton,
)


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
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            focused.window().setAttribute(_BY_KEYBOARD, False)
        elif focused.window().testAttribute(_BY_KEYBOARD) and not isinstance(
            focused, _MARKED_BY_QT
        ):
            self._ring = _Ring(focused)


def focus_next_pane(workspace: QWidget, step: int) -> None:
    """Tool bars, docks and the parts of a splitter are panes. A `step` of -1 goes back."""
    stops = _stops_by_pane(workspace)
    panes = sorted(stops, key=_column_first)
    if not panes:
        return
    focused = QApplication.focusWidget()
    here = _pane_of(focused, _panes(workspace)) if focused else None
    place = panes.index(here) + step if here in stops else min(step, 0)
    pane = panes[place % len(panes)]
    workspace.window().setAttribute(_BY_KEYBOARD)
    _entrance(pane, stops[pane]).setFocus(Qt.FocusReason.TabFocusReason)


def _panes(workspace: QWidget) -> list[QWidget]:
    """Each comes before those that lie within it."""
    holders = [workspace, *children_of(workspace, QSplitter)]
    return [part for holder in holders for part in holder.children() if isinstance(part, QWidget)]


def _pane_of(widget: QWidget, panes: list[QWidget]) -> QWidget | None:
    return next((pane for pane in reversed(panes) if pane.isAncestorOf(widget)), None)


def _stops_by_pane(workspace: QWidget) -> dict[QWidget, list[QWidget]]:
    panes = _panes(workspace)
    stops: dict[QWidget, list[QWidget]] = {}
    for widget in filter(_takes_focus, children_of(workspace, QWidget)):
        if pane := _pane_of(widget, panes):
            stops.setdefault(pane, []).append(widget)
    return stops


def _takes_focus(widget: QWidget) -> bool:
    by_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not widget.focusProxy()
    # A dock behind a tab counts as visible, but lies outside the window.
    return by_tab and widget.isEnabled() and not widget.visibleRegion().isEmpty()


def _corner(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint())


def _column_first(pane: QWidget) -> tuple[bool, int, int]:
    return not isinstance(pane, QToolBar), _corner(pane).x(), _corner(pane).y()


def _entrance(pane: QWidget, stops: list[QWidget]) -> QWidget:
    """Where the focus last was, else the list or map that fills the pane, else its first field."""
    if (last := pane.focusWidget()) and last in stops:
        return last
    fields = [stop for stop in stops if not isinstance(stop, QScrollArea)] or stops
    large = [f for f in fields if 3 * f.width() * f.height() > pane.width() * pane.height()]
    return min(large or fields, key=lambda field: (_corner(field).y() // 16, _corner(field).x()))
