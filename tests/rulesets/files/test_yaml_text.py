import pytest

from rulesets.files.errors import FileError
from rulesets.files.yaml_text import parse_yaml


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{points: 12,5}", {"points": "12,5"}),
        ("\ufeff{ä: 😀, count: 1,000,000, b: 2}", {"ä": "😀", "count": "1,000,000", "b": "2"}),
        ("#\r\n{share: 33,3 %}", {"share": "33,3 %"}),
        ("{1: 3,4: 5}", {"1": "3", "4": "5"}),
        ("{name: Guard, notes: }", {"name": "Guard", "notes": None}),
        ("name: Guard\nnotes:", {"name": "Guard", "notes": None}),
    ],
)
def test_a_comma_in_a_number_does_not_cut_it_short(text, expected):
    assert parse_yaml(text) == expected


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("{categories: hero, noble}", "noble"),
        ("{name: Guard, count 80}", "count 80"),
        ("{points: 12, 5}", "5"),
    ],
)
def test_any_other_word_without_a_colon_is_named(text, word):
    with pytest.raises(FileError, match=f"line 2: “{word}” is not a key with a value"):
        parse_yaml(f"units:\n  a: {text}")


@pytest.mark.parametrize(
    "lines",
    [
        "name:\xa0Host\nruleset: feudal",
        "\xa0\xa0name: Guard",  # valid YAML, in which the squad's name is the roster's
        "- {unit:\xa0knight}",
        "-\xa0unit: knight\n  count: 2",
    ],
)
def test_a_no_break_space_from_a_web_page_is_named(lines):
    with pytest.raises(FileError, match=r"line 3.*no-break space"):
        parse_yaml(f"squads:\n- unit: soldier\n{lines}\n")


@pytest.mark.parametrize("lines", ["  count:80\n  name: Levy", "- {unit: knight, count:80}"])
def test_a_colon_without_its_space_is_named(lines):
    with pytest.raises(FileError, match=r"line 3.*space after the colon"):
        parse_yaml(f"squads:\n- unit: soldier\n{lines}\n")


def test_a_no_break_space_in_a_text_stays():
    assert parse_yaml("name: 50\xa0%\nAlte\xa0Garde: x") == {
        "name": "50\xa0%",
        "Alte\xa0Garde": "x",
    }
