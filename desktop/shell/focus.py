"""Moves the keyboard's focus from pane to pane."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QSplitter, QToolBar, QWidget

from desktop.widgets.basic import children_of


def focus_next_pane(workspace: QWidget, step: int) -> None:
    """Focuses the next tool bar, dock or part of a splitter. A `step` of -1 goes back."""
    stops = _stops_by_pane(workspace)
    panes = sorted(stops, key=_column_first)
    if not panes:
        return
    focused = QApplication.focusWidget()
    here = _pane_of(focused, _panes(workspace)) if focused else None
    place = panes.index(here) + step if here in stops else min(step, 0)
    pane = panes[place % len(panes)]
    _entrance(pane, stops[pane]).setFocus(Qt.FocusReason.ShortcutFocusReason)


def _panes(workspace: QWidget) -> list[QWidget]:
    """The workspace's panes, each before those that lie within it."""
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
