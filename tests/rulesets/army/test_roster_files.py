import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.army.model.roster import Roster, Squad, dump_roster, load_roster
from rulesets.files.errors import FileError
from rulesets.files.source import parse_source, read_source
from tests.rosters import feudal_rosters

HEAD = "format: heerbann-roster/1\nruleset: feudal\n"
CLEAN = (
    HEAD
    + """name: Große Wächter
points_limit: 3000
branches: {burghers: clergy}
squads:
  - {unit: emperor}
  - {unit: soldier, count: 80, name: Ærø, gear: [spear]}
"""
)
EXPECTED = Roster(
    ruleset="feudal",
    name="Große Wächter",
    points_limit=3000,
    branches={"burghers": "clergy"},
    squads=(Squad(unit="emperor"), Squad(unit="soldier", count=80, name="Ærø", gear=("spear",))),
)


def read(data):
    return load_roster(parse_source(data.encode() if isinstance(data, str) else data))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("soldier", "Soldier").replace("feudal", "Feudal").replace("clergy", "CLERGY"),
        CLEAN.replace("points_limit", "Points limit")
        .replace("unit", "Unit")
        .replace("form", "Form"),
        CLEAN.replace("80", "080"),
        CLEAN.replace("3000", "3,000"),
        CLEAN.replace("3000", "3.000"),
        CLEAN.replace("[spear]", "spear").replace("{unit: emperor}", "emperor"),
        "---\n# My army\n\n" + CLEAN + "  -\n\narmies:\n",
        CLEAN.replace("{unit: soldier,", "{<<: {unit: soldier, count: 3},"),
    ],
    ids=lambda data: "",
)
def test_a_file_as_people_type_it_reads_like_the_clean_one(data):
    assert read(data) == EXPECTED


@pytest.mark.parametrize(
    "name", ["1066", "No", "3:1", "010", "1e3", "2026-12-30", "Null", "Ω Ж", "½"]
)
def test_a_name_stays_text(name):
    assert read(f"{HEAD}name: {name}\n").name == name


BOMB = "a: &a [x,x,x,x,x,x,x,x,x,x]\n" + "".join(
    f"{key}: &{key} [{','.join([f'*{last}'] * 10)}]\n"
    for last, key in zip("abcdef", "bcdefg", strict=True)
)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD + "point_limit: 3\n", 3, "Unknown key “point_limit”. Did you mean “points_limit”?"),
        (HEAD + "squads:\n- unit: a\n  cuont: 3\n", 5, "“cuont”. Did you mean “count”?"),
        ("fromat: heerbann-roster/1\n", 1, "“fromat”. Did you mean “format”?"),
        (HEAD + "name: a\nname: b\n", 4, "The key “name” is repeated."),
        (HEAD + "name: a\nName: b\n", 4, "The key “Name” is repeated."),
        (HEAD + "squads:\n- {unit: a}\n- {unit: a, count: -3}\n", 5, "-3, but cannot be negative"),
        (HEAD + "squads:\n-\n- {unit: a}\n- {unit: a, count: -3}\n", 6, "cannot be negative"),
        (HEAD + "squads:\n- {unit: a, count: 2.5}\n", 4, "“2.5” is not a whole number"),
        (HEAD + "squads:\n- {count: 2}\n", 4, "The key “unit” is missing."),
        (HEAD + "armies: 0\n", 3, "must be at least 1"),
        (HEAD + "squads:\n\t- {unit: a}\n", 4, "tab"),
        (HEAD + "squads:\n- {unit: a\n- {unit: b}\n", 4, "not valid YAML"),
        ("", 1, "The file is empty."),
        ("# nothing\n", 1, "The file is empty."),
        ("format: heerbann-roster/2\nwings: 2\n", 1, "newer version"),
        (HEAD + "name: " + "[" * 100_000, 3, "limit of 50 levels"),
        (HEAD + BOMB, 8, "limit of 1,000,000 values"),
        (HEAD + "squads:\n" + "- a\n" * 5001, 5004, "squads than the limit of 5,000"),
        (HEAD + "Squads:\n" + "- a\n" * 5002 + "- {never read", 5004, "limit of 5,000"),
        (HEAD + "squads:\n- {unit: a, count: 99999999999}\n", 4, "limit of 1,000,000"),
        (HEAD + "squads:\n" + "- {unit: a, count: 500001}\n" * 2, 3, "limit of 1,000,000"),
        (HEAD + "#" * 10_000_000, None, "limit of 10 MB"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_faulty_file_is_refused_with_its_name_line_and_cause(tmp_path, text, line, cause):
    path = tmp_path / "bad.roster.yaml"
    path.write_text(text, "utf-8")
    with pytest.raises(FileError) as refused:
        load_roster(read_source(path))
    assert cause in refused.value.cause
    assert (refused.value.path, refused.value.line) == (path, line)


@given(
    feudal_rosters(), st.text() | st.sampled_from(["null", "~", "No", "<<", " a ", "a\n\nb", "*a"])
)
def test_a_roster_comes_back_equal(roster, text):
    squads = tuple(squad.but(name=text, notes=text) for squad in roster.squads)
    roster = roster.but(name=text, notes=text, squads=squads)
    assert read(dump_roster(roster)) == roster


def test_the_path_of_a_ruleset_follows_the_file_to_another_folder(tmp_path):
    old = tmp_path / "lists" / "host.roster.yaml"
    roster = load_roster(parse_source(HEAD.replace("feudal", "club.ruleset.yaml").encode(), old))
    assert b"ruleset: lists/club.ruleset.yaml\n" in dump_roster(roster, tmp_path / "copy.yaml")
