import io

import pytest
from PIL import ExifTags, Image

from rulesets.atlas.model.artwork import read_artwork
from rulesets.atlas.model.map import Map
from rulesets.problems import Refusal


def test_a_photo_is_turned_as_its_camera_noted(tmp_path):
    photo, note = Image.new("RGB", (60, 20), "white"), Image.Exif()
    photo.paste("black", (0, 0, 20, 20))
    note[ExifTags.Base.Orientation] = 6
    photo.save(file := tmp_path / "photo.jpg", exif=note)
    laid = Image.open(io.BytesIO(read_artwork(file, Map()).image)).convert("L")
    assert laid.size == (20, 60)
    assert laid.getpixel((10, 5)) < 30 < 220 < laid.getpixel((10, 55))


@pytest.mark.parametrize("ending", ["png", "jpg", "bmp"])
def test_a_whole_picture_is_kept_as_it_is_and_half_a_one_refused(tmp_path, ending):
    Image.effect_noise((99, 99), 50).save(file := tmp_path / f"scan.{ending}")
    data = file.read_bytes()
    assert read_artwork(file, Map()).image == data
    file.write_bytes(data[: len(data) // 2])
    with pytest.raises(Refusal, match="damaged"):
        read_artwork(file, Map())
