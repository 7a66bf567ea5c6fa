"""The manual's pages, offline."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

import resources
from desktop.shell.theme import colours
from desktop.shell.widgets import row
from rulesets.language import _

_PICTURE_WIDTH = 700


def manual_folder() -> Path:
    """A wheel holds the pages among its resources, a checkout in `docs`."""
    installed = resources.FOLDER / "manual"
    return installed if installed.is_dir() else resources.FOLDER.parent / "docs"


class _Pages(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        resource = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not resource:
            return resource
        picture = QImage.fromData(resource)
        picture.setDevicePixelRatio(self.devicePixelRatio())
        width = min(picture.width(), round(_PICTURE_WIDTH * self.devicePixelRatio()))
        return picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def loosen(self) -> None:
        """Qt sets Markdown without air around headings and in tables."""
        document = self.document()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                style = frame.format()
                style.setCellPadding(4)
                style.setBorderCollapse(True)
                style.setBorderBrush(QColor(colours().line))
                frame.setFormat(style)
        for block in map(document.findBlockByNumber, range(1, document.blockCount())):
            if (shape := block.blockFormat()).headingLevel():
                shape.setTopMargin(18)
                shape.setBottomMargin(6)
                QTextCursor(block).setBlockFormat(shape)


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Manual"))
        folder = manual_folder()
        self._files = [*sorted(folder.glob("*.md")), *sorted(folder.glob("*/*.md"))]
        self._contents = QListWidget()
        self._contents.setAccessibleName(_("Pages"))
        self._contents.setFixedWidth(220)
        self._contents.setWordWrap(True)
        self._contents.setSpacing(2)
        for file in self._files:
            title = file.read_text("utf-8").partition("\n")[0]
            self._contents.addItem(title.lstrip("# ").replace("`", ""))
        self.pages = _Pages()
        self.pages.setAccessibleName(_("Manual"))
        self.pages.setOpenExternalLinks(True)
        self.pages.document().setDocumentMargin(16)
        self.setLayout(row(self._contents, self.pages, margin=6))
        self.resize(1000, 640)
        self._contents.currentRowChanged.connect(self._turn_to)
        self.pages.sourceChanged.connect(self._follow_page)

    def show_page(self, page: str) -> None:
        self._turn_to(self._files.index(manual_folder() / f"{page}.md"))
        self.show()
        self.raise_()
        self.activateWindow()

    def _turn_to(self, place: int) -> None:
        if self._shown_file() != self._files[place].resolve():
            self.pages.setSource(QUrl.fromLocalFile(self._files[place]))

    def _shown_file(self) -> Path:
        return Path(self.pages.source().toLocalFile()).resolve()

    def _follow_page(self) -> None:
        self.pages.loosen()
        for place, file in enumerate(self._files):
            if file.resolve() == self._shown_file():
                self._contents.setCurrentRow(place)
