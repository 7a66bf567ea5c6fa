"""The picture under the map."""

from functools import lru_cache
from math import floor, log2

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from desktop.painter.ink import density, is_raster
from desktop.painter.viewport import Viewport
from rulesets.atlas.model.artwork import image_size
from rulesets.atlas.model.geometry import Bounds
from rulesets.atlas.model.map import Artwork
from rulesets.files.limits import MEGABYTE, PIXELS

_DOTS_IN_PRINT = 3


def artwork_bounds(artwork: Artwork) -> Bounds:
    (left, top), (width, height) = artwork.at, image_size(artwork.image)
    return left, top, left + width * artwork.scale, top + height * artwork.scale


@lru_cache(maxsize=1)
def _halvings(data: bytes) -> list[QImage]:
    """The picture, then ever smaller copies: Qt samples too few pixels when it shrinks by much."""
    QImageReader.setAllocationLimit(8 * PIXELS.most // MEGABYTE)
    images = [QImage.fromData(data)]
    while min((last := images[-1]).width(), last.height()) > 128:
        images.append(
            last.scaledToWidth(last.width() // 2, Qt.TransformationMode.SmoothTransformation)
        )
    return images


def paint_artwork(painter: QPainter, artwork: Artwork, viewport: Viewport) -> None:
    images = _halvings(artwork.image)
    dots = artwork.scale * viewport.scale
    dots *= density(painter) if is_raster(painter) else _DOTS_IN_PRINT
    image = images[min(max(floor(-log2(dots)), 0), len(images) - 1)]
    if image.isNull():
        return
    whole = viewport.rect_of(artwork_bounds(artwork))
    across, down = whole.width() / image.width(), whole.height() / image.height()
    seen = QRectF(-whole.left() / across, -whole.top() / down, 0, 0)
    seen.setSize(QSizeF(viewport.width / across, viewport.height / down))
    part = (seen.adjusted(-2, -2, 2, 2) & QRectF(image.rect())).toAlignedRect()
    if not part.isEmpty():
        target = QRectF(
            part.x() * across, part.y() * down, part.width() * across, part.height() * down
        )
        painter.setOpacity(artwork.opacity)
        painter.drawImage(target.translated(whole.topLeft()), image.copy(part))
