import pytest
from shapely import box

from rulesets.atlas.importing.province_table import import_table
from rulesets.atlas.model.invariants import build_map
from rulesets.atlas.model.map import Province
from rulesets.problems import Refusal
from tests.rulesets.atlas.importing.samples import fields_of

NAMES = ["Aue", "Bühl", "Twin", "Twin"]
MAP = build_map(
    Province(id=id, name=name, note="old", shape=box(id, 0, id + 1, 1))
    for id, name in enumerate(NAMES, 1)
)


@pytest.fixture
def filled(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "table.csv").write_bytes(text.encode(encoding))
        return import_table(MAP, tmp_path / "table.csv", fields_of("elements"))

    return run


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,owner,gold,terrain\nBühl,Jörg,1200,forest\n", "utf-8"),
        (
            "Meine Karte;;;\r\n\r\nProvinz;Besitzer;Gold;Gelände\r\n BÜHL ;Jörg;1.200;Wald\r\n",
            "cp1252",
        ),
        ("ID\tOwner\tGold\tTerrain\tNote\n2.0\tJörg\t1,200\tForest\t\n", "utf-16"),
        ("sep=;\nid;state;GOLD;type\nP002;Jörg;1200;woods", "utf-8-sig"),
    ],
)
def test_a_table_as_spreadsheets_save_it(filled, text, encoding):
    map, remarks = filled(text, encoding)
    row = map.provinces[2]
    assert (row.name, row.terrain, row.note, row.fields) == (
        "Bühl",
        "forest",
        "old",
        {"gold": 1200},
    )
    assert map.owner_of(row).name == "Jörg"
    assert map.provinces.differences(MAP.provinces) == {2}
    assert remarks == ["1 province was filled in from “table.csv”."]


def test_a_row_with_an_id_renames(filled):
    assert filled("id,name\n3,Castor\n4,Pollux\n")[0].provinces[4].name == "Pollux"


def test_a_dash_or_a_failed_look_up_is_an_empty_cell(filled):
    map, remarks = filled("Name;Art;Besitzer;Gelände;Gold\nAue;Land;-;–;-\nBühl;Seezone;#NV;;\n")
    assert (map.provinces[1], map.provinces[2].kind) == (MAP.provinces[1], "sea")
    assert (len(map.owners), len(remarks)) == (0, 1)


def test_row_numbers_are_not_taken_for_ids(filled):
    map, remarks = filled("nr,name,gold\n1,Bühl,5\n2,Aue,7\n")
    assert [(p.name, p.fields) for p in map.provinces.values()][:2] == [
        ("Aue", {"gold": 7}),
        ("Bühl", {"gold": 5}),
    ]
    assert "matched by name" in remarks[-1]


def test_nothing_is_dropped_in_silence(filled):
    _map, remarks = filled("name,gold,mood\nAue,-3,glum\nTwin,1\nAtlantis,2\nAue,4\nBühl,1,,x\n")
    assert remarks[1:] == [
        "Rows that fit no single province, or repeat one, were left out: "
        "Twin (line 3), Atlantis (line 4) and Aue (line 5).",
        "Columns that were not used: mood.",
        "Cells under no heading were left out, in these lines: 6.",
        "Values that do not fit their field were left out: -3 (Aue, Gold).",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("unit,count\nsoldier,3\n", "needs a column"), ("name\nAtlantis\n", "No row")],
)
def test_a_table_of_something_else_is_refused(filled, text, cause):
    with pytest.raises(Refusal, match=cause):
        filled(text)
