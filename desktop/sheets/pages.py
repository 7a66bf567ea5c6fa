"""Typeset pages on the screen and on the printer."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QPageLayout,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractScrollArea

from desktop.widgets.theme import colours
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress

SCREEN_PPI, PRINTER_PPI = 144, 300
ZOOM_STEP = 1.25
_GAP = 14


class Page:
    """One result of `to_pages`."""

    def __init__(self, data: bytes, ppi: int) -> None:
        self._data, self._ppi = data, ppi
        self._is_drawing = data.startswith(b"<svg")

    @cached_property
    def size(self) -> QSizeF:
        """The page's size in points."""
        if self._is_drawing:
            opening_tag = self._data[: self._data.index(b">") + 1]
            return QSvgRenderer(opening_tag + b"</svg>").viewBoxF().size()
        return QSizeF(QImage.fromData(self._data).size()) * (72 / self._ppi)

    def paint(self, painter: QPainter, target: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if self._is_drawing:
            QSvgRenderer(self._data).render(painter, target)
        else:
            painter.drawImage(target, QImage.fromData(self._data))


def orientation_of(page: Page) -> QPageLayout.Orientation:
    wide = page.size.width() > page.size.height()
    return QPageLayout.Orientation.Landscape if wide else QPageLayout.Orientation.Portrait


def print_pages(pages: Sequence[Page], printer: QPrinter, progress: Progress) -> None:
    """Prints at true size, so that cards fit their sleeves; smaller only on smaller paper."""
    ranges = printer.pageRanges()
    wanted = [page for at, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(at)]
    if not wanted:
        raise Refusal(_("None of the chosen pages exists."))
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        wanted.reverse()
    if not printer.supportsMultipleCopies():
        wanted *= printer.copyCount()
    printer.setFullPage(True)
    printer.setPageOrientation(orientation_of(wanted[0]))
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal(_("The printer does not answer."))
    try:
        for at, page in enumerate(wanted):
            progress(at / len(wanted))
            if at:
                printer.setPageOrientation(orientation_of(page))
                printer.newPage()
            paper = printer.paperRect(QPrinter.Unit.DevicePixel).size()
            size = page.size * (printer.resolution() / 72)
            size = size.scaled(size.boundedTo(paper), Qt.AspectRatioMode.KeepAspectRatio)
            page.paint(painter, QRectF(0, 0, size.width(), size.height()))
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()


class PageView(QAbstractScrollArea):
    """Pages below each other. Only those in sight are drawn, so a thousand cost no more."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        self._hint = ""
        #: Pixels to a point. `None`: as wide as the view.
        self._zoom: float | None = None
        self._drawn: dict[int, QPixmap] = {}
        self.setAccessibleName(_("Preview"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_pages(self, pages: Sequence[Page], hint: str = "") -> None:
        """Shows the pages, or `hint` if there are none."""
        self.pages, self._hint = pages, hint
        self._arrange()

    def zoom_by(self, factor: float) -> None:
        self._zoom_to(min(5, max(0.2, self.scale * factor)))

    def fit_width(self) -> None:
        self._zoom_to(None)

    def fit_page(self) -> None:
        self._zoom_to(min(self._fitting_width, self._room.height() / self._paper.height()))

    def _zoom_to(self, zoom: float | None) -> None:
        place = self.verticalScrollBar().value() / self._stride
        self._zoom = zoom
        self._arrange()
        self.verticalScrollBar().setValue(round(place * self._stride))

    @property
    def scale(self) -> float:
        return self._zoom or min(self._fitting_width, 1.6)

    @property
    def _room(self) -> QSizeF:
        return QSizeF(self.viewport().size()) - QSizeF(2 * _GAP, 2 * _GAP)

    @property
    def _fitting_width(self) -> float:
        return max(0.1, self._room.width() / self._paper.width())

    @property
    def _paper(self) -> QSizeF:
        return self.pages[0].size if self.pages else QSizeF(595, 842)

    @property
    def _stride(self) -> int:
        return int(self._paper.height() * self.scale) + _GAP

    def _arrange(self) -> None:
        self._drawn.clear()
        view = self.viewport().size()
        width = int(self._paper.width() * self.scale) + 2 * _GAP
        for bar, whole, seen in (
            (self.verticalScrollBar(), self._stride * len(self.pages) + _GAP, view.height()),
            (self.horizontalScrollBar(), width, view.width()),
        ):
            bar.setRange(0, max(0, whole - seen))
            bar.setPageStep(seen)
            bar.setSingleStep(40)
        self.viewport().update()

    def _picture(self, page: Page) -> QPixmap:
        ratio = self.devicePixelRatioF()
        slot = self._paper * self.scale * ratio
        picture = QPixmap(page.size.scaled(slot, Qt.AspectRatioMode.KeepAspectRatio).toSize())
        picture.fill(Qt.GlobalColor.white)
        with QPainter(picture) as painter:
            page.paint(painter, QRectF(picture.rect()))
        picture.setDevicePixelRatio(ratio)
        return picture

    def paintEvent(self, event: QPaintEvent) -> None:
        view, top = self.viewport().rect(), self.verticalScrollBar().value()
        in_sight = range(len(self.pages))[
            top // self._stride : (top + view.height()) // self._stride + 1
        ]
        self._drawn = {at: self._drawn.get(at) or self._picture(self.pages[at]) for at in in_sight}
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, QColor(colours().band))
            if not self.pages:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(view.adjusted(40, 0, -40, 0), flags, self._hint)
            painter.setPen(QColor(colours().line))
            for at, picture in self._drawn.items():
                place = QRect(view.topLeft(), picture.deviceIndependentSize().toSize())
                left = max(_GAP, (view.width() - place.width()) // 2)
                place.moveTo(
                    left - self.horizontalScrollBar().value(), _GAP + at * self._stride - top
                )
                painter.drawPixmap(place.topLeft(), picture)
                painter.drawRect(place.adjusted(-1, -1, 0, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if event.key() == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)
