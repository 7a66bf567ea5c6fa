"""Shows one page of the manual. Qt reads the Markdown, but sets it without air or anchors."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QPainter,
    QPen,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from desktop.widgets.theme import colours, faded, heading_font

_PICTURE_WIDTH = 780
_HEADING_SCALES = {1: 2.1, 2: 1.5}


def anchor_of(heading: str) -> str:
    """A heading's anchor as GitHub makes it, so that a link works in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class ManualPage(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setOpenExternalLinks(True)
        # If it came only when needed, a long page would keep the width that it had without it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.1)
        self.setFont(font)
        self.document().setDocumentMargin(24)
        self._words = ""
        self.sourceChanged.connect(self._arrive)

    @property
    def file(self) -> Path:
        """The file that is shown. `source()` is a link as it was written, and lags behind."""
        address = self.document().metaInformation(QTextDocument.MetaInformation.DocumentUrl)
        return Path(QUrl(address).toLocalFile()).resolve()

    def mark(self, words: str) -> None:
        """Lights each place that has these words, and goes to the first."""
        self._words = words
        marks = []
        found = QTextCursor(self.document())
        while not (found := self.document().find(words, found)).isNull():
            mark: Any = QTextEdit.ExtraSelection()
            mark.cursor = found
            mark.format.setBackground(faded(colours().gold, 0.35))
            marks.append(mark)
        self.setExtraSelections(marks)
        if marks:
            self.setTextCursor(marks[0].cursor)
            self._centre_match()

    def next_match(self) -> None:
        if self.find(self._words):
            self._centre_match()
        else:
            self.mark(self._words)

    def _centre_match(self) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect().top() - self.viewport().height() // 2)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        resource = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not resource:
            return resource
        width = round(_PICTURE_WIDTH * self.devicePixelRatio())
        picture = QImage.fromData(resource).convertToFormat(QImage.Format.Format_RGB32)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        with QPainter(picture) as painter:  # without a frame, its buttons look like the manual's
            painter.setPen(QPen(QColor(colours().muted), 4 * self.devicePixelRatio()))
            painter.drawRect(picture.rect())
        picture.setDevicePixelRatio(self.devicePixelRatio())
        return picture

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._typeset()

    def _arrive(self, link: QUrl) -> None:
        self._typeset()
        self.scrollToAnchor(link.fragment())

    def _typeset(self) -> None:
        document = self.document()
        editing = QTextCursor(document)
        editing.beginEditBlock()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _set_table(frame)
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            self._set_block(block)
        editing.endEditBlock()

    def _set_block(self, block: QTextBlock) -> None:
        shape = block.blockFormat()
        level = shape.headingLevel()
        if level:
            shape.setTopMargin(0 if level == 1 else 24)
            shape.setBottomMargin(8)
        elif _is_code(block):
            shape.setBackground(QColor(colours().window))
            shape.setNonBreakableLines(False)
            shape.setTextIndent(10)
            shape.setTopMargin(0 if _is_code(block.previous()) else 10)
            shape.setBottomMargin(0 if _is_code(block.next()) else 10)
        elif "\ufffc" in block.text():  # a picture
            shape.setTopMargin(14)
            shape.setBottomMargin(14)
        elif not QTextCursor(block).currentTable():
            shape.setLineHeight(120, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        QTextCursor(block).setBlockFormat(shape)
        for span, letters in list(_spans(block)):
            if level:
                letters.clearProperty(QTextFormat.Property.FontSizeAdjustment)
                letters.setFont(heading_font(_HEADING_SCALES.get(level, 1.2)))
                letters.setAnchor(True)
                letters.setAnchorNames([anchor_of(block.text())])
            elif letters.isImageFormat():
                whole = QTextLength(QTextLength.Type.PercentageLength, 100)
                letters.setProperty(QTextFormat.Property.ImageMaxWidth, whole)
            elif letters.anchorHref():
                letters.setForeground(QColor(colours().accent))
            if not level and (letters.fontFixedPitch() or _is_code(block)):
                fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
                letters.setFontFamilies(fixed.families())
                letters.setFontPointSize(self.font().pointSizeF() * 0.92)
            span.setCharFormat(letters)


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


def _spans(block: QTextBlock) -> Iterator[tuple[QTextCursor, QTextCharFormat]]:
    for part in block.textFormats():
        start, length, letters = (getattr(part, name) for name in ("start", "length", "format"))
        span = QTextCursor(block)
        span.setPosition(block.position() + start)
        span.setPosition(span.position() + length, QTextCursor.MoveMode.KeepAnchor)
        yield span, QTextCharFormat(letters)


def _set_table(table: QTextTable) -> None:
    corner = table.cellAt(0, 0)
    first, last = corner.firstCursorPosition(), corner.lastCursorPosition()
    if first.block() != last.block():  # after a listing, Qt starts a table with an empty line
        first.deleteChar()
        first.setBlockFormat(QTextBlockFormat())
        first.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        first.mergeCharFormat(bold)
    shape = table.format()
    shape.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99.5))
    shape.setCellPadding(5)
    shape.setBorder(0)
    shape.setBorderCollapse(True)
    shape.setTopMargin(8)
    shape.setBottomMargin(12)
    table.setFormat(shape)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            look = cell.format().toTableCellFormat()
            look.setBottomBorder(1)
            look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            look.setBottomBorderBrush(QColor(colours().line))
            if row == 0:
                look.setBackground(QColor(colours().band))
            cell.setFormat(look)
