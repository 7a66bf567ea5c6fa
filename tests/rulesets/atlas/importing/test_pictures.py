import io

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage

from rulesets.atlas.importing.pictures.pixel_borders import NOTHING
from rulesets.atlas.importing.pictures.spreading import widened
from rulesets.atlas.importing.pictures.tracing import trace
from rulesets.atlas.importing.sources import import_map
from rulesets.problems import Refusal
from rulesets.progress import Cancelled
from tests.rulesets.atlas.importing.samples import assert_editable, count_pairs, imported

COLOURS = [(200, 40, 40), (40, 200, 40), (40, 40, 200), (220, 220, 40), (40, 200, 220), (0, 0, 0)]


def pixel_pairs(labels):
    sides = [(labels[1:], labels[:-1]), (labels[:, 1:], labels[:, :-1])]
    pairs = (zip(one.flat, other.flat, strict=True) for one, other in sides)
    return {(min(p), max(p)) for side in pairs for p in side if p[0] != p[1] and NOTHING not in p}


@pytest.mark.parametrize("seed", range(40))
def test_traced_shapes_touch_exactly_where_pixels_share_an_edge(seed):
    random = np.random.default_rng(seed)
    labels = random.integers(NOTHING, random.integers(2, 12), random.integers(2, 24, 2))
    labels = ndimage.median_filter(labels, 3) if seed % 2 else labels
    found, shapes = trace(labels)
    assert shapely.is_valid(shapes).all()
    assert shapely.coverage_is_valid(shapes)
    touching = {
        (found[a], found[b])
        for a in range(len(found))
        for b in range(a + 1, len(found))
        if shapes[a].intersection(shapes[b]).length
    }
    assert touching == pixel_pairs(labels)
    pieces = [ndimage.label(labels == label)[1] for label in found]
    assert shapely.get_num_geometries(shapes).tolist() == pieces


def test_a_staircase_becomes_a_line_and_a_corner_stays_sharp():
    y, x = np.mgrid[:100, :100]
    labels = np.where((x > 70) & (x < 91) & (y > 4) & (y < 25), 2, y > x)
    _found, (_upper, lower, square) = trace(labels)
    assert shapely.get_num_coordinates(lower) < 10
    assert square.equals(shapely.box(71, 5, 91, 25))


def patchwork(scale=1):
    """Three by two slanted patches: 6 provinces, 9 borders."""
    image = Image.new("RGB", (300 * scale, 200 * scale))
    for at, colour in enumerate(COLOURS):
        row, column = divmod(at, 3)
        x, y = column * 100 + row * 30, row * 100
        corners = [
            (x, y) if column else (0, y),
            (400, y),
            (400, 200),
            (x - 20 if column else 0, 200),
        ]
        ImageDraw.Draw(image).polygon([(x * scale, y * scale) for x, y in corners], colour)
    return image


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("plain.png", patchwork),
        ("plain.bmp", patchwork),
        ("a bitmap named.png", lambda: patchwork().convert("RGBA")),
        ("palette.png", lambda: patchwork().quantize(16)),
        ("palette.bmp", lambda: patchwork().quantize(16)),
        ("grey.png", lambda: patchwork().convert("L")),
        ("deep.png", lambda: Image.fromarray(np.asarray(patchwork().convert("L"), "u2") * 257)),
        ("numbered.png", lambda: Image.fromarray(np.asarray(patchwork().convert("L"), "u2") + 512)),
        ("anti-aliased.png", lambda: patchwork(4).resize((300, 200), Image.Resampling.BICUBIC)),
        ("lossy.jpg", patchwork),
    ],
)
def test_a_colour_coded_picture_in_any_encoding(tmp_path, name, make):
    make().save(tmp_path / name, "BMP" if "bitmap" in name else None)
    map = imported(tmp_path / name).map
    assert (len(map.provinces), count_pairs(map)) == (6, 9)
    assert_editable(map)


@pytest.mark.parametrize("quality", [60, 90])
def test_a_jpeg_keeps_similar_colours_and_a_small_province_and_fits_a_table(tmp_path, quality):
    image = Image.new("RGB", (300, 200), (200, 40, 40))
    image.paste((40, 160, 180), (101, 0, 203, 200))
    image.paste((40, 172, 190), (203, 0, 300, 200))
    image.paste((250, 240, 90), (43, 43, 56, 56))
    image.save(tmp_path / "map.jpg", quality=quality)
    (tmp_path / "names.csv").write_text("colour,name\n#c82828,Red\n#28acbe,Light\n")
    map = imported(tmp_path / "map.jpg", table=tmp_path / "names.csv").map
    assert (len(map.provinces), count_pairs(map)) == (4, 3)
    assert [map.province_at((x, 100)).name for x in (20, 280)] == ["Red", "Light"]


def test_transparent_pixels_are_no_province(tmp_path):
    image = Image.new("RGBA", (340, 240), (9, 9, 9, 0))
    image.paste(patchwork(), (20, 20))
    image.save(tmp_path / "map.png")
    outcome = imported(tmp_path / "map.png")
    assert (len(outcome.map.provinces), outcome.map.bounds) == (6, (20, 20, 320, 220))
    assert "Transparent pixels belong to no province." in outcome.remarks


def test_black_outlines_between_colours_are_no_province(tmp_path):
    image = Image.new("RGB", (300, 100))
    for at in range(3):
        ImageDraw.Draw(image).rectangle((at * 100, 0, at * 100 + 99, 99), COLOURS[at], "black", 2)
    image.save(tmp_path / "map.png")
    outcome = imported(tmp_path / "map.png")
    assert (outcome.format, len(outcome.map.provinces)) == ("colours", 3)
    assert count_pairs(outcome.map) == 2


@pytest.mark.parametrize(
    "table",
    [
        "id;R;G;B;name;kind;terrain\n7;200;40;40;Rothenburg;land;Wald\n8;40;40;200;Deep;ocean;\n",
        "Nr,Farbe,Name,Art,Gelände\n7,#C82828,Rothenburg,Land,forest\n8,2828c8,Deep,Meer,\n",
        'id,color,name,terrain\n7,"rgb(200, 40, 40)",Rothenburg,woods\n8,"40,40,200",Deep,ocean\n',
    ],
)
def test_a_table_gives_facts_by_colour(tmp_path, table):
    patchwork().save(tmp_path / "map.png")
    (tmp_path / "facts.txt").write_text(table, "cp1252")
    outcome = imported(tmp_path / "map.png", table=tmp_path / "facts.txt")
    red, blue = outcome.map.provinces[7], outcome.map.provinces[8]
    assert (red.name, red.kind, red.terrain) == ("Rothenburg", "land", "forest")
    assert (blue.name, blue.kind) == ("Deep", "sea")
    assert outcome.map.province_at((10, 10)) is red
    assert any("#28c828" in remark for remark in outcome.remarks)


def test_a_strategy_games_definitions_beside_the_picture_are_found(tmp_path):
    patchwork().save(tmp_path / "provinces.bmp")
    rows = (f"{n};{r};{g};{b};land;false;hills;1\n" for n, (r, g, b) in enumerate(COLOURS, 11))
    (tmp_path / "definition.csv").write_text("".join(rows))
    (tmp_path / "provinces.csv").write_text("unit,count\nsoldier,4\n")
    map = imported(tmp_path / "provinces.bmp").map
    assert {id: p.terrain for id, p in map.provinces.items()} == dict.fromkeys(
        range(11, 17), "hills"
    )
    assert imported(tmp_path / "provinces.bmp", no_table=True).table is None


@pytest.mark.parametrize(
    "form",
    [
        "1\t{}\t{}\t{}\tAue\tx",
        '"1","{}","{}","{}","Aue"',
        "1; {}; {}; {}; Aue",
        "1.0;{};{};{};Aue",
        "province;red;green;blue;x;x\r\n1;{};{};{};Aue;x",
        "# Our provinces;;;;\r\n;;;;\r\n1;{};{};{};Aue",
    ],
)
def test_definitions_as_games_and_spreadsheets_save_them(tmp_path, form):
    patchwork().save(tmp_path / "provinces.bmp")
    (table := tmp_path / "definition.csv").write_text(form.format(*COLOURS[0]), newline="")
    assert imported(tmp_path / "provinces.bmp", table=table).map.provinces[1].name == "Aue"


def drawing(gap=0, width=3, ink="black", paper="white", mode="RGB"):
    """Three by two squares in a margin, with a gap in a wall and one before a junction."""
    image = Image.new(mode, (400, 300), paper)
    pen = ImageDraw.Draw(image)
    pen.rectangle((50, 50, 350, 250), outline=ink, width=width)
    pen.line((150, 50, 150, 250), ink, width)
    pen.line((250, 50 + gap + width * bool(gap), 250, 250), ink, width)
    pen.line((50, 150, 95, 150), ink, width)
    pen.line((96 + gap, 150, 350, 150), ink, width)
    return image


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("hairlines.png", drawing(width=1)),
        ("thick.png", drawing(width=9)),
        ("gaps.png", drawing(gap=6)),
        ("gaps.jpg", drawing(gap=6)),
        ("one bit.bmp", drawing(gap=3, mode="1")),
        ("pencil.jpg", drawing(ink="#999", paper="#f2ead0")),
        ("chalk.png", drawing(ink="white", paper="#123").resize((500, 375))),
        ("no paper.png", drawing(paper=(0, 0, 0, 0), mode="RGBA")),
        ("askew.png", drawing(gap=4).rotate(7, Image.Resampling.BICUBIC, fillcolor="white")),
        ("print.jpg", drawing().convert("CMYK")),
    ],
)
def test_each_enclosed_area_of_a_drawing_is_a_province(tmp_path, name, image):
    image.save(tmp_path / name, quality=35)
    outcome = imported(tmp_path / name)
    # Where two lines cross, the squares across the corner are no neighbours.
    assert (outcome.format, len(outcome.map.provinces), count_pairs(outcome.map)) == ("lines", 6, 7)
    assert outcome.map.artwork.image == (tmp_path / name).read_bytes()
    assert_editable(outcome.map)


def test_a_wide_gap_is_closed_only_on_request(tmp_path):
    drawing(gap=30).save(tmp_path / "map.png")
    assert len(imported(tmp_path / "map.png").map.provinces) < 6
    outcome = imported(tmp_path / "map.png", gap=32)
    assert len(outcome.map.provinces) == 6
    assert "2 gaps in lines were closed." in outcome.remarks


def test_a_narrow_neck_is_no_gap(tmp_path):
    image = Image.new("L", (400, 300), "white")
    dumbbell = shapely.union_all(
        [
            shapely.box(30, 50, 170, 250),
            shapely.box(230, 50, 370, 250),
            shapely.box(99, 146, 300, 154),
        ]
    )
    ImageDraw.Draw(image).line(list(dumbbell.exterior.coords), "black", 2)
    image.save(tmp_path / "map.png")
    assert len(imported(tmp_path / "map.png").map.provinces) == 1


def test_a_scan_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    drawing().save(tmp_path / "map.jpg", exif=exif)
    map = imported(tmp_path / "map.jpg").map
    assert map.bounds == pytest.approx((50, 50, 250, 350), abs=4)
    assert Image.open(io.BytesIO(map.artwork.image)).size == (300, 400)


def landscape(grain):
    random = np.random.default_rng(0)
    clouds = Image.fromarray(random.integers(0, 255, (9, 12, 3), "u1")).resize((400, 300))
    return Image.fromarray(
        (clouds + random.normal(0, grain, (300, 400, 3))).clip(0, 255).astype("u1")
    )


@pytest.mark.parametrize(
    ("name", "image", "cause"),
    [
        ("grainy.jpg", landscape(12), "photograph"),
        ("soft.png", landscape(0), "photograph"),
        ("dithered.png", landscape(4).convert("P"), "photograph"),
        ("noise.png", landscape(200), "photograph"),
        ("blank.png", Image.new("RGB", (90, 90), "white"), "no areas"),
        ("blank.jpg", Image.new("RGB", (90, 90), "white"), "no areas"),
        ("clear.png", Image.new("RGBA", (90, 90)), "no areas"),
        ("dot.jpg", Image.new("RGB", (1, 1)), "no areas"),
        ("huge.png", Image.new("1", (10_001, 10_000)), "limit of 100 megapixels"),
    ],
)
def test_a_picture_without_provinces_is_refused_by_cause(tmp_path, name, image, cause):
    image.save(tmp_path / name)
    with pytest.raises(Refusal, match=cause):
        imported(tmp_path / name)


def test_a_truncated_picture_is_refused(tmp_path):
    patchwork().save(path := tmp_path / "map.png")
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(Refusal, match="damaged"):
        imported(path)


def test_an_import_can_be_cancelled(tmp_path):
    def cancel(done):
        if done > 0.3:
            raise Cancelled

    patchwork().save(tmp_path / "map.png")
    with pytest.raises(Cancelled):
        import_map(tmp_path / "map.png", progress=cancel)


@pytest.mark.parametrize("radius", [0, 1, 2, 5, 12, 40])
def test_spreading_agrees_with_scipy(radius):
    values = np.random.default_rng(radius).integers(0, 255, (30, 47), "u1")
    assert (widened(values, radius) == ndimage.maximum_filter(values, 2 * radius + 1)).all()
