"""A document's name as a heading that can be typed in."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QStyle, QStyleOptionFrame

from desktop.widgets.basic import DocumentUndo
from desktop.widgets.theme import heading_font

#: What a line edit leaves free on each side of its text.
_MARGIN = 2


class TitleField(QLineEdit):
    """A name's field. Outside of typing, a long name ends in "…" instead of half a letter."""

    def __init__(self, name: str, placeholder: str, scale: float) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setFont(heading_font(scale))
        self.setProperty("role", "title")
        DocumentUndo(self)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or not self.text():
            super().paintEvent(event)
            return
        frame, style = QStyleOptionFrame(), self.style()
        self.initStyleOption(frame)
        room = style.subElementRect(QStyle.SubElement.SE_LineEditContents, frame, self)
        room.adjust(_MARGIN, 0, -_MARGIN, 0)
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        with QPainter(self) as painter:
            style.drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, frame, painter, self)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
