"""Pictures to trace from."""

import io
from pathlib import Path

from rulesets.atlas.model import Map
from rulesets.atlas.parts import Artwork
from rulesets.files.errors import concerning
from rulesets.files.limits import ARCHIVE_BYTES, PIXELS
from rulesets.files.text import read_bytes
from rulesets.language import _
from rulesets.problems import Refusal


def image_size(image: bytes) -> tuple[int, int]:
    """From the header alone. Refuses what is no picture, or is past the limit."""
    from PIL import BmpImagePlugin, JpegImagePlugin, PngImagePlugin

    # Not `Image.open`, which warns below our limit and has a limit of its own.
    readers = (
        PngImagePlugin.PngImageFile,
        JpegImagePlugin.JpegImageFile,
        BmpImagePlugin.BmpImageFile,
    )
    for reader in readers:
        try:
            width, height = reader(io.BytesIO(image)).size
        except (SyntaxError, OSError, ValueError):
            continue
        PIXELS.enforce(width * height)
        return width, height
    raise Refusal(_("The picture is damaged, or is not a PNG, JPEG or BMP file."))


def read_artwork(path: Path, map: Map) -> Artwork:
    """Laid under the map's provinces, as large as fits them."""
    with concerning(path):
        image = read_bytes(path, ARCHIVE_BYTES)
        width, height = image_size(image)
    left, top, right, bottom = map.bounds or (0, 0, width, height)
    scale = min((right - left) / width, (bottom - top) / height)
    return Artwork(image=image, at=(left, top), scale=scale, opacity=0.6)
