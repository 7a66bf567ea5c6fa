import json

import pytest
import shapely

import resources
from desktop.loading import load_file
from rulesets.atlas.editing.drawing import delete
from rulesets.atlas.mapfile import dump_map
from rulesets.atlas.model.edits import change_provinces
from tests.rulesets.atlas.grid import grid


def test_generate_check_and_export(heerbann, tmp_path):
    map, again, out = (tmp_path / name for name in ("a.hbmap", "b.hbmap", "a.geojson"))
    for file in (map, again):
        assert (
            heerbann("generate", "-o", file, "--provinces", 37, "--seed", 4, "--players", 2).status
            == 0
        )
    assert map.read_bytes() == again.read_bytes()
    (report,) = heerbann("check", map, "--json").lines
    assert (report["legal"], report["problems"], report["provinces"]) == (True, [], 37)
    assert heerbann("export", map, "-o", out).status == 0
    features = json.loads(out.read_text(encoding="utf-8"))["features"]
    shapes = {f["properties"]["id"]: shapely.geometry.shape(f["geometry"]) for f in features}
    assert len(shapes) == 37
    for facts in (feature["properties"] for feature in features):
        assert facts.keys() >= {"id", "name", "kind", "owner", "neighbours", "note"}
        assert facts["kind"] == "sea" or facts["production"] > 0
        own = shapes[facts["id"]]
        touching = [id for id, other in shapes.items() if own.relate_pattern(other, "F***1****")]
        assert facts["neighbours"] == touching


def test_a_new_seed_is_told_so_that_the_map_can_be_made_again(heerbann, tmp_path):
    told = heerbann("generate", "-o", tmp_path / "a.hbmap", "--hexes", "--islands").out
    seed = told.split()[-1].rstrip(".")
    heerbann("generate", "-o", tmp_path / "b.hbmap", "--hexes", "--islands", "--seed", seed)
    assert (tmp_path / "a.hbmap").read_bytes() == (tmp_path / "b.hbmap").read_bytes()


def test_home_brew_is_carried_in_the_map(heerbann, tmp_path):
    club, out = tmp_path / "club.ruleset.yaml", tmp_path / "a.hbmap"
    club.write_text(
        "format: heerbann-ruleset/1\nid: club\nextends: realms\n"
        "province_fields: {wine: {usual: [3, 3]}}\n"
    )
    heerbann("generate", "-o", out, "--provinces", 1, "--ruleset", club)
    club.unlink()
    assert load_file(out)[1].provinces[1].fields["wine"] == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--provinces", 0], "at least one"),
        (["--provinces", 50_001], "50,000"),
        (["--sea", "95%"], "90 %"),
        (["--sea", "much"], "not a share"),
        (["--provinces", 3, "--players", 4], "more players"),
        (["--ruleset", "chess"], "no game"),
    ],
)
def test_a_wrong_recipe_writes_nothing(heerbann, tmp_path, options, cause):
    outcome = heerbann("generate", "-o", tmp_path / "a.hbmap", *options)
    assert (outcome.status, cause in outcome.err) == (2, True)
    assert not (tmp_path / "a.hbmap").exists()


def test_a_map_is_not_written_under_another_formats_name(heerbann, tmp_path):
    outcome = heerbann("generate", "-o", tmp_path / "a.geojson")
    assert (outcome.status, ".hbmap" in outcome.err) == (2, True)
    assert not (tmp_path / "a.geojson").exists()


def test_check_tells_problems_from_damage(heerbann, tmp_path):
    file = tmp_path / "a.hbmap"
    file.write_bytes(data := dump_map(change_provinces(grid(), [2], name="")))
    outcome = heerbann("check", file, "--json")
    assert (outcome.status, outcome.lines[0]["problems"][0]["rule"]) == (1, "unnamed")
    file.write_bytes(data[:-30])
    assert heerbann("check", file).status == 2


def test_check_remarks_on_islands_but_does_not_fault_them(heerbann, tmp_path):
    file = tmp_path / "a.hbmap"
    file.write_bytes(dump_map(delete(grid(), [2, 4])))
    outcome = heerbann("check", file, "--json")
    assert (outcome.status, outcome.lines[0]["problems"]) == (0, [])
    assert "cannot be reached" in outcome.lines[0]["remarks"][0]


def test_the_example_has_no_problems(heerbann):
    assert heerbann("check", resources.FOLDER / "examples" / "four-crowns.hbmap").status == 0
