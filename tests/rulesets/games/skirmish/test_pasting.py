import pytest

from rulesets.games.library import ruleset_for
from rulesets.games.skirmish.pasting import read_hit_table, write_hit_table
from rulesets.games.skirmish.rules import rules_of
from rulesets.problems import Refusal

ROWS = ["-10 60 80 95 101", "0 50 75 90 100", "10 40 70 85 95"]
WANTED = [(-10, 60, 80, 95, 101, 0), (0, 50, 75, 90, 100, 0), (10, 40, 70, 85, 95, 0)]


@pytest.fixture
def house():
    return rules_of(ruleset_for("skirmish")).house.hit_table


def pasted(*rows, separator="\t"):
    return "\r\n".join(row.replace(" ", separator).replace("_", " ") for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        pasted(*ROWS),
        pasted(*ROWS, separator=";"),
        pasted(*ROWS, separator="  "),
        pasted(*ROWS[::-1]),
        pasted("Our_table_2024", "", "KW light medium heavy critical", *ROWS, ""),
        pasted("Wert L M S K", *ROWS),
        pasted(*(f" {row} " for row in ROWS)),
        pasted(
            "kritisch schwer mittel leicht Kampfwert", *(" ".join(r.split()[::-1]) for r in ROWS)
        ),
        pasted("≤_−10 60+ 80 95 –", "±0 50.0 75 90 00", "+10 40 70 85 95"),
        pasted("-10_bis_-1 60 80 95 120", "0-9 50 75 90 100", "10..19 40 70 85 95"),
    ],
)
def test_a_table_as_spreadsheets_give_it(text, house):
    assert list(read_hit_table(text, house).rows) == WANTED


def test_a_row_holds_up_to_the_next_and_the_ends_hold_beyond(house):
    table = read_hit_table(pasted(*ROWS), house)
    assert [table.row(kw, player=True).light for kw in (-99, -1, 0, 9, 99)] == [60, 60, 50, 50, 40]


def test_strength_is_the_sixth_column_or_stays_the_usual(house):
    assert read_hit_table("40 20 30 40 50 7", house).rows[0].strength == 7
    assert read_hit_table("40 20 30 40 50", house).rows[0].strength == 2


@pytest.mark.parametrize("step", [1, -1])
def test_the_left_half_of_a_two_sided_table_is_for_the_foes(step, house):
    left = ["30 60 80 90", "55 76 91 99", "65 85 96 100"]
    rows = (" ".join([*foes.split()[::step], own]) for foes, own in zip(left, ROWS, strict=True))
    table = read_hit_table(
        pasted("light medium heavy critical KW light medium heavy critical", *rows), house
    )
    assert list(table.rows) == WANTED
    foes_light = [table.row(-kw, player=False).light for kw in (-99, -10, -1, 0, 9, 10, 99)]
    assert foes_light == [30, 30, 30, 55, 55, 65, 65]
    assert read_hit_table(write_hit_table(table), house) == table


def test_the_house_table_reads_back(house):
    assert read_hit_table(write_hit_table(house), house) == house


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([ROWS[0], "0 50  90 100", ROWS[2]], "Row 2: A cell is empty"),
        (["KW light medium heavy critical", ROWS[0], "0 50 75 90"], "Row 3: A cell is empty"),
        ([ROWS[0], "0 76 75 90 100"], "Row 2: The rolls must not fall"),
        ([*ROWS, "20 41 70 85 95"], "Row 4: A hit is harder"),
        ([*ROWS, "10 40 70 85 95"], "Row 4: Its KW is repeated"),
        ([*ROWS, "30 30 60 80 90", "40 20 50 70 80"], "Row 4: There is a gap between KW 10 and 30"),
        (["-10..-2 60 80 95 101", *ROWS[1:]], "Row 2: There is a gap between KW -2 and 0"),
        ([ROWS[0], "0 fifty 75 90 100"], "Row 2: “fifty”"),
        ([ROWS[0], "0 0 75 90 100"], "Row 2: A least roll"),
        ([f"{ROWS[0]} 1", ROWS[1]], "Row 2: The hit's strength is missing"),
        (["-20", *ROWS], "Row 1: A cell is empty"),
        ([ROWS[0], "0 50 75 90 980"], "Row 2: A least roll"),
        (["hello"], "no hit table"),
    ],
)
def test_a_faulty_table_names_the_row(rows, message, house):
    with pytest.raises(Refusal, match=message):
        read_hit_table(pasted(*rows), house)
