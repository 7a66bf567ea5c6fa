"""The terrain's symbols, which Typst places between two pictures."""

import io

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from desktop.sheets.atlas.handout import Layout, MapOptions
from desktop.sheets.atlas.printing import map_sheet
from desktop.sheets.typesetting import to_pages, to_pdf
from rulesets.progress import unwatched
from tests.desktop.sheets.atlas.realm import handout_of, realm

pytestmark = pytest.mark.usefixtures("application")
#: In the sheet's pixels.
POINT = 96 / 72


def test_each_symbol_stands_in_its_place_on_paper_and_in_the_preview():
    handout, options = handout_of(realm()), MapOptions(layers=("terrain",))
    layout = Layout.of(handout, options)
    glyphs = layout.sheet(layout.natural_width).relief()
    middles = np.array([(glyph.x, glyph.y) for glyph in glyphs])
    sheet = map_sheet(handout, options, unwatched)

    (page,), placed = PdfReader(io.BytesIO(to_pdf(sheet))).pages, []
    for arguments, operator in page.get_contents().operations:
        if operator == b"cm":
            across, _, _, down, x, y = map(float, arguments)
        elif operator == b"Do":  # its page is 21 points wide
            placed.append((x + 10.5 * across, float(page.mediabox.height) - y - 10.5 * down))
    assert np.array(placed) * POINT == pytest.approx(middles, abs=0.1)
    assert len(page["/Resources"]["/XObject"]) < len(glyphs) / 4

    dots = np.asarray(Image.open(io.BytesIO(to_pages(sheet, 24)[0])).convert("L"), int)
    inked = np.argwhere(dots < dots[0, 0] - 20)[:, ::-1] * 4
    assert inked.min(axis=0) == pytest.approx(middles.min(axis=0), abs=20)
    assert inked.max(axis=0) == pytest.approx(middles.max(axis=0), abs=20)
