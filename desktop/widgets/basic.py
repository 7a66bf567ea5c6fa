"""Small widgets that every workspace uses. They show users' text as text."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from desktop.widgets.theme import heading_font, icon
from desktop.widgets.timers import delayed

T = TypeVar("T", bound=QObject)
W = TypeVar("W", bound=QWidget)
#: What a row or a column holds. `None` is stretchable space.
Part = QWidget | QLayout | None


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """A label of plain text. `role` is `muted`, `good`, `bad` or `house`."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def heading(text: str = "", scale: float = 1.25, *, wrap: bool = False) -> QLabel:
    widget = label(text, wrap=wrap)
    widget.setFont(heading_font(scale))
    return widget


def centred(line: QLabel) -> QLabel:
    line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return line


def narrowable(widget: W) -> W:
    """Lets the widget take what width there is, so that its text cannot widen the window."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def show_text(line: QLabel, text: str, role: str) -> None:
    line.setText(text)
    set_role(line, role)


def show_or_hide(line: QLabel, text: str) -> None:
    """Shows the text in the label. An empty text hides it."""
    line.setText(text)
    line.setVisible(bool(text))


def named(widget: W, name: str) -> W:
    """Gives the widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def tooltip(*lines: str) -> str:
    """A tooltip of these lines, escaped because tooltips are rich text."""
    text = html.escape("\n".join(filter(None, lines))).replace("\n", "<br>")
    return f"<qt>{text}</qt>" if text else ""


def literal(text: str) -> str:
    """Escapes `&` for menus, tabs and buttons, where it would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object], icon_name: str = "") -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setAutoDefault(False)
    if icon_name:
        widget.setIcon(icon(icon_name))
    widget.clicked.connect(lambda: clicked())
    return widget


def icon_button(name: str, picture: QIcon, clicked: Callable[[], object]) -> QToolButton:
    """A flat button without a text. `name` is its tooltip, and what a screen reader says."""
    tool = named(QToolButton(), name)
    tool.setAutoRaise(True)
    tool.setIcon(picture)
    tool.setToolTip(tooltip(name))
    tool.clicked.connect(lambda: clicked())
    return tool


def tool_button(action: QAction, *, titled: bool = False) -> QToolButton:
    tool = QToolButton()
    tool.setDefaultAction(action)
    tool.setAutoRaise(True)
    if titled:
        show_title(tool)
    return tool


def show_title(tool: QToolButton) -> None:
    tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)


def _fill(
    layout: QBoxLayout, parts: Iterable[Part], margin: int, spacing: int, grow: int | None
) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for place, part in enumerate(parts):
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(place == grow))
        else:
            layout.addWidget(part, int(place == grow))


def row(*parts: Part, margin: int = 0, spacing: int = -1, grow: int | None = None) -> QHBoxLayout:
    """Lays things out side by side. The part at the index `grow` takes the spare room."""
    layout = QHBoxLayout()
    _fill(layout, parts, margin, spacing, grow)
    return layout


def column(
    *parts: Part, margin: int = 0, spacing: int = -1, grow: int | None = None
) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, margin, spacing, grow)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def children_of(parent: QObject, kind: type[T]) -> list[T]:
    return list(parent.findChildren(kind))


def direct_children_of(parent: QObject, kind: type[T]) -> list[T]:
    """Far quicker than `children_of`, which wraps every object below `parent` for Python."""
    return list(parent.findChildren(kind, options=Qt.FindChildOption.FindDirectChildrenOnly))


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


class EmptyHint(QLabel):
    """Says what to do next while a list is empty. Give the view its model first."""

    def __init__(self, view: QAbstractItemView, text: str) -> None:
        super().__init__(text)
        self._view = view
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "muted")
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.viewport().setLayout(column(self, margin=12))
        model = view.model()
        for signal in (model.modelReset, model.rowsInserted, model.rowsRemoved):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setVisible(self._view.model().rowCount() == 0)


class Toast(QLabel):
    """A message that floats over the foot of a window for a few seconds."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._timer = delayed(self, self.hide)
        window.installEventFilter(self)

    def announce(self, text: str) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # slow to import

        self.setText(text)
        self._place()
        self.show()
        self.raise_()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        self._timer.start(2500 + 45 * len(text))

    def _place(self) -> None:
        window = self.window()
        self.setWordWrap(False)
        width = min(self.sizeHint().width() + 2, window.width() * 2 // 3)
        self.setWordWrap(True)
        height = self.heightForWidth(width)
        self.setGeometry(
            (window.width() - width) // 2, window.height() - height - 36, width, height
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False


class DocumentUndo(QObject):
    """Lets the keys for undo and redo in a field reach the document. The field would keep them."""

    def __init__(self, field: QWidget) -> None:
        super().__init__(field)
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        keys = QKeySequence.StandardKey
        return event.matches(keys.Undo) or event.matches(keys.Redo)


def search_field(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setPlaceholderText(name)
    field.setAccessibleName(name)
    field.setClearButtonEnabled(True)
    field.addAction(icon("magnify"), QLineEdit.ActionPosition.LeadingPosition)
    DocumentUndo(field)
    return field


def scrolling(content: QWidget) -> QScrollArea:
    """Wraps a pane's content, which can be taller than the pane, in a scroll area."""
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setWidget(content)
    return area


class Banner(QFrame):
    """A notice across the top of a workspace, with what can be done about it."""

    def __init__(self, *buttons: QPushButton) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._text = label(wrap=True)
        self.setLayout(row(self._text, *buttons, margin=6, grow=0))
        self.hide()

    def announce(self, text: str) -> None:
        """Shows the text in the banner. An empty text hides it."""
        self._text.setText(text)
        self.setVisible(bool(text))


class ClickableLabel(QLabel):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()
