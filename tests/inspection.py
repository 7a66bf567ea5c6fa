"""Looks over a window or a dialog as it stands, for what any user would trip over."""

import re

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QDockWidget,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QScrollBar,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QTextEdit,
    QToolButton,
    QWidget,
)

from rulesets.language import current_language

SMALL_SCREEN = QSize(1280, 720)
FIELDS = (QLineEdit, QPlainTextEdit, QTextEdit, QComboBox, QAbstractSpinBox, QAbstractSlider)
CONTROLS = (*FIELDS, QAbstractItemView, QAbstractButton)
SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "into", "of", "on", "or"}
SMALL_WORDS |= {"per", "the", "to", "with"}


def is_title_case(title):
    """What is quoted or follows a colon is the user's."""
    words = re.split("[:“]", title)[0].split()
    return "..." not in title and all(not w[0].islower() or w in SMALL_WORDS for w in words)


def faults_of(top):
    """None in Qt's own dialogs, for which most systems put up theirs."""
    if any(map(top.inherits, ("QColorDialog", "QFileDialog", "QPrintDialog"))):
        return []
    # Qt discards the old tab bars of panes only in a running event loop.
    for bar in top.findChildren(QTabBar):
        QApplication.sendPostedEvents(bar, QEvent.Type.DeferredDelete)
    # A change of size climbs through the layouts one level at a time.
    for _level in range(8):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    shown = [w for w in top.findChildren(QWidget) if w.isVisible() and w.window() is top]
    checks = (_unnamed, _miswritten, _out_of_reach, _silent, _clipped)
    faults = (f"{_name(w)} {fault}" for w in shown for check in checks for fault in check(w))
    return [*_of_window(top), *faults]


def _name(widget):
    text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    return f"{type(widget).__name__} “{text or widget.accessibleName()}”"


def _of_window(top):
    size = top.size() if isinstance(top, QDialog) else top.minimumSizeHint()
    if size.boundedTo(SMALL_SCREEN) != size:
        yield f"“{top.windowTitle()}” takes {size.width()}×{size.height()}"
    is_english = current_language() == "en"
    if isinstance(top, QDialog) and is_english and not is_title_case(top.windowTitle()):
        yield f"“{top.windowTitle()}” is not in Title Case"


def _is_control(widget):
    """Qt speaks for the inner parts of its own controls."""
    if not isinstance(widget, CONTROLS) or isinstance(widget, QScrollBar | QHeaderView):
        return False
    is_inner = isinstance(widget.parent(), (*FIELDS, QTabBar)) or widget.inherits(
        "QTableCornerButton"
    )
    return not is_inner and not widget.objectName().startswith("qt_")


def _unnamed(widget):
    labelled = isinstance(widget, QAbstractButton) and widget.text()
    if _is_control(widget) and not (widget.accessibleName() or labelled):
        yield f"in {type(widget.parent()).__name__} has no accessible name"


def _miswritten(widget):
    """A problem's fixes are sentences, which the command line prints too."""
    is_english = current_language() == "en"
    if isinstance(widget, QPushButton) and is_english and not is_title_case(widget.text()):
        pane = widget.window().findChildren(QDockWidget, "problems")
        if not any(each.isAncestorOf(widget) for each in pane):
            yield "is not in Title Case"


def _out_of_reach(widget):
    if not _is_control(widget) or not widget.isEnabled():
        return
    in_a_menu = isinstance(widget, QToolButton) and widget.defaultAction() is not None
    # The arrow keys move among exclusive buttons.
    in_a_group = isinstance(widget, QAbstractButton) and (widget.autoExclusive() or widget.group())
    if not (widget.focusPolicy() & Qt.FocusPolicy.TabFocus or in_a_menu or in_a_group):
        yield "is not reached by Tab"
    if isinstance(widget, QAbstractItemView) and widget.tabKeyNavigation():
        yield "is not left by Tab"
    takes_text = isinstance(widget, QPlainTextEdit | QTextEdit) and not widget.isReadOnly()
    if takes_text and not widget.tabChangesFocus():
        yield "is not left by Tab"


def _silent(view):
    if isinstance(view, QAbstractItemView) and not isinstance(view, QHeaderView):
        is_empty = view.model() and not view.model().rowCount()
        hints = (each for each in view.findChildren(QLabel) if each.isVisible() and each.text())
        if is_empty and not view.visibleRegion().isEmpty() and not any(hints):
            yield "is empty, and says nothing"


def _clipped(widget):
    if widget.visibleRegion().isEmpty():
        return
    if isinstance(widget, QLabel) and widget.text():
        wanted = widget.minimumSizeHint()
        if widget.wordWrap():
            wanted.setHeight(widget.heightForWidth(widget.width()))
        if wanted.width() > widget.width() or wanted.height() > widget.height():
            yield "is clipped"
    elif isinstance(widget, QAbstractButton) and widget.objectName() == "qt_toolbar_ext_button":
        yield "hides the rest of a tool bar"
    elif isinstance(widget, QAbstractButton) and widget.text() and _is_control(widget):
        if widget.sizeHint().width() > widget.width():
            yield "is clipped"
    elif isinstance(widget, QComboBox) and _room_in(widget) < _width(widget, widget.currentText()):
        yield f"clips “{widget.currentText()}”"
    elif isinstance(widget, QLineEdit) and not widget.text():
        if _width(widget, widget.placeholderText()) > widget.width():
            yield f"clips “{widget.placeholderText()}”"
    elif isinstance(widget, QScrollArea) and widget.widgetResizable():
        if widget.widget().minimumSizeHint().width() > widget.viewport().width():
            yield "scrolls sideways"
    elif isinstance(widget, QTabBar) and not widget.tabsClosable():
        titles = [widget.tabText(at) for at in range(widget.count())]
        if widget.sizeHint().width() > widget.width():
            yield f"has no room for {titles}"


def _width(widget, text):
    return widget.fontMetrics().horizontalAdvance(text)


def _room_in(box):
    option = QStyleOptionComboBox()
    box.initStyleOption(option)
    field = box.style().subControlRect(
        QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, box
    )
    return field.width() - (0 if option.currentIcon.isNull() else box.iconSize().width() + 4)


def each_view(top):
    """Brings every pane and every tab to the front in turn."""
    yield
    for pane in top.findChildren(QDockWidget):
        pane.raise_()
        yield
    for tabs in top.findChildren(QTabBar):
        for index in range(tabs.count() if tabs.isVisible() else 0):
            tabs.setCurrentIndex(index)
            yield
