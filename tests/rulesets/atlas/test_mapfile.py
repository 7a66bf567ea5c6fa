import io
import json
import struct
import zlib

import pytest
from PIL import Image

from rulesets.atlas.editing.drawing import merge
from rulesets.atlas.mapfile import dump_map, load_map, map_tree
from rulesets.atlas.model import edits
from rulesets.atlas.model.artwork import image_size, read_artwork
from rulesets.atlas.model.map import Map
from rulesets.files.archive import pack
from rulesets.files.errors import FileError
from rulesets.files.source import MAIN_PART, parse_source
from rulesets.problems import Refusal
from tests.rulesets.atlas.grid import grid


def picture(format="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (60, 20)).save(file, format)
    return file.getvalue()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "BMP"])
def test_artwork_travels_inside_the_file(tmp_path, format):
    (scan := tmp_path / "scan").write_bytes(picture(format))
    map = merge(edits.link(grid(), 1, 6, "Fähre"), [1, 2])
    map = map.but(artwork=read_artwork(scan, map))
    scan.unlink()
    assert map.artwork.scale == 0.5
    assert load_map(parse_source(dump_map(map))) == map


def test_an_empty_map_can_be_saved():
    assert load_map(parse_source(dump_map(Map()))) == Map()


def test_a_picture_past_the_limit_is_refused_by_its_header():
    header = b"IHDR" + struct.pack(">II", 10_001, 10_000) + picture()[24:29]
    huge = picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]
    with pytest.raises(Refusal, match="100 megapixels"):
        image_size(huge)
    for damaged in (b"", b"GIF89a", picture()[:20], picture("JPEG")[:30], picture("BMP")[:20]):
        with pytest.raises(Refusal, match="damaged"):
            image_size(damaged)


def one(**changes):
    return {"provinces": [{"id": 1, "shape": "POLYGON ((0 0, 1 0, 1 1, 0 0))"} | changes]}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "heerbann-map/2"}, "newer version"),
        ({"provinces": 5}, "must be a list"),
        ({"provinces": [{}] * 50_001}, "limit of 50,000"),
        (one(shape="," * 5_000_000), "limit of 5,000,000"),
        ({"provinces": one()["provinces"] * 2}, "id 1 is used twice"),
        ({"provinces": one()["provinces"] + one(id=2)["provinces"]}, "overlaps"),
        (one(shape="POLYGON ((0 0, 1 0"), "damaged"),
        (one(shape="POINT (0 0)"), "damaged"),
        (one(shape="POLYGON ((0 0, 1 0, nan 1, 0 0))"), "damaged"),
        (one(shape="POLYGON ((0 0, 1e300 0, 1 1e300, 0 0))"), "damaged"),
        (one(shape="POLYGON ((0 0 1, 1 0 1, 1 1 1, 0 0 1))"), "damaged"),
        (one(shape="MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0)), EMPTY)"), "damaged"),
        (one(shape="POLYGON ((0 0, 1 1, 1 0, 0 1, 0 0))"), "crosses itself"),
        (one(owner=4), "owner"),
        (one(kind="air"), "land, sea"),
        (one(label_at=[float("nan"), 0]), "label_at"),
        ({"links": [{"ends": [1, 77]}]}, "link"),
        ({"next_id": 3}, "ids"),
        ({"next_id": 20, "heirs": {"8": 9, "9": 8}}, "ids"),
        ({"artwork": {}}, "artwork is missing"),
        ({"ruleset": "../club.ruleset.yaml"}, "may not refer to a file"),
    ],
)
def test_a_bad_file_is_refused_by_cause(changes, cause):
    tree = {"format": "heerbann-map/1"} | map_tree(grid()) | changes
    with pytest.raises(FileError, match=cause):
        load_map(parse_source(pack({MAIN_PART: json.dumps(tree).encode()})))
