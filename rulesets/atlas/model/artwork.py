"""Pictures to trace from."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from rulesets.atlas.model.map import Artwork, Map
from rulesets.files.errors import concerning
from rulesets.files.limits import ARCHIVE_BYTES, PIXELS
from rulesets.files.text import read_bytes
from rulesets.language import _
from rulesets.problems import Refusal

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile


def image_size(image: bytes) -> tuple[int, int]:
    """Width and height, from the header. Refuses what is no picture, or is past the limit."""
    return _opened(image).size


def _opened(image: bytes) -> "ImageFile":
    from PIL import BmpImagePlugin, JpegImagePlugin, PngImagePlugin

    # Not `Image.open`, which warns below our limit and has a limit of its own.
    readers = (
        PngImagePlugin.PngImageFile,
        JpegImagePlugin.JpegImageFile,
        BmpImagePlugin.BmpImageFile,
    )
    for reader in readers:
        try:
            picture = reader(io.BytesIO(image))
        except (SyntaxError, OSError, ValueError):
            continue
        PIXELS.enforce(picture.width * picture.height)
        return picture
    raise _damaged()


def _damaged() -> Refusal:
    return Refusal(_("The picture is damaged, or is not a PNG, JPEG or BMP file."))


def _upright(image: bytes) -> bytes:
    """Turns a photo that a camera stored sideways. Refuses one that is cut short."""
    from PIL import ExifTags, ImageOps

    picture = _opened(image)
    try:
        picture.load()
    except (SyntaxError, OSError, ValueError) as error:
        raise _damaged() from error
    if picture.getexif().get(ExifTags.Base.Orientation, 1) == 1:
        return image
    ImageOps.exif_transpose(picture, in_place=True)
    picture.save(turned := io.BytesIO(), picture.format, quality=92)
    return turned.getvalue()


def read_artwork(path: Path, map: Map) -> Artwork:
    """Reads a picture, and lays it under the provinces as large as fits them."""
    with concerning(path):
        image = _upright(read_bytes(path, ARCHIVE_BYTES))
        width, height = image_size(image)
    left, top, right, bottom = map.bounds or (0, 0, width, height)
    scale = min((right - left) / width, (bottom - top) / height)
    return Artwork(image=image, at=(left, top), scale=scale, opacity=0.6)
