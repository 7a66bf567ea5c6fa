from pathlib import Path

import pytest

from rulesets.army.exchange.reading import read_roster
from rulesets.games.library import army_game_ids, ruleset_for
from rulesets.problems import Refusal


def read(text):
    return read_roster(text, {game: ruleset_for(game) for game in army_game_ids()})


def squads(text):
    arrival = read(text)
    assert not arrival.doubts
    return [(s.count, s.unit, *filter(None, [s.name]), *s.gear) for s in arrival.roster.squads]


@pytest.mark.parametrize(
    "line",
    [
        *("60 Soldaten", "60x Soldat", "60 x soldiers", "60×Soldier", "60xSoldat", "60 * soldier"),
        *("Soldier x 60", "Soldier x60", "Soldaten 60x", "Soldiers: 60", "Soldiers (60)"),
        *("Soldaten 60", "Soldiers - 60", "SOLDATEN\t60", "60;Soldaten", "soldier,60"),
        *("- 60 Soldaten", "• 060 Soldaten", "3. 60 Soldaten", "> 60\u00a0Soldaten."),
        *("60 Soldiers - 600 pts", "60 Soldaten (600 Punkte)", "**60 Soldaten**", "60,0 Soldaten"),
        *("Soldiers (x60)", "Soldier x 60 = 600 Pkt.", "| 60 | Soldaten |", "60 Soldaten (600)"),
        *("60 Soldaten 600", "60\tSoldaten\t600", "60\tSoldaten\t10 Pkt."),
    ],
)
def test_a_typed_line(line):
    assert squads(line) == [(60, "soldier")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kaiser", [(1, "emperor")]),
        ("ein Kaiser", [(1, "emperor")]),
        ("1.000 Soldaten", [(1000, "soldier")]),
        ("1,000 soldiers", [(1000, "soldier")]),
        ("8 Grossbuerger", [(8, "burgher")]),
        ("5 archers", [(5, "archer", "short_bow")]),
        ("9 knights with lances and kite shields", [(9, "knight", "lance", "kite_shield")]),
        ("9 Ritter mit Schwertern", [(9, "knight", "sword")]),
        ("Ritter x 9 (Lanze, Keil)", [(9, "knight", "lance", "wedge")]),
        ("9 Ritter „Die Alten“: Lanze", [(9, "knight", "Die Alten", "lance")]),
        ("First Levy: 80 soldiers", [(80, "soldier", "First Levy")]),
        ("1 Kaiser, 80 Soldaten und 2 Ritter", [(1, "emperor"), (80, "soldier"), (2, "knight")]),
        ("Soldiers x 80, Knights x 2", [(80, "soldier"), (2, "knight")]),
        ("Gemeine:\n80 Soldaten\n  Ausrüstung: Speer\n---\nSumme 880", [(80, "soldier", "spear")]),
        ("Burghers:\n8 Burghers", [(8, "burgher")]),
        ("```csv\nUnit,Count\nKaiser,1\n```\n", [(1, "emperor")]),
        ("| Unit | Points | Count |\n|:--|--:|--:|\n| Soldaten | 800 | 80 |", [(80, "soldier")]),
        ("Unit\nEmperor", [(1, "emperor")]),
    ],
)
def test_a_typed_list(text, expected):
    assert squads(text) == expected


def test_a_first_line_is_the_name_and_says_so():
    arrival = read("Turnier 2024\nPunktelimit: 3.000 Punkte\n1x Kaiser")
    assert (arrival.roster.name, arrival.roster.points_limit) == ("Turnier 2024", 3000)
    assert arrival.remarks == ["“Turnier 2024” is taken as the army's name."]


def test_the_game_and_the_people_follow_from_the_units():
    assert read("3 Infanterie").roster.ruleset == "realms"
    assert read("30 elf_warrior").roster.people == "high_elves"


def test_no_line_is_dropped_in_silence():
    arrival = read("Kaisr\n100 Soldten\n5 Ritter mit Lnze\nand bring snacks\n  Gear: Spear")
    assert [(doubt.line, doubt.meant) for doubt in arrival.doubts] == [
        *[(1, "Kaiser"), (2, "Soldaten"), (3, "Lanze"), (4, ""), (5, "")]
    ]
    assert [(s.unit, s.gear) for s in arrival.roster.squads] == [
        *[("soldten", ()), ("knight", ("lnze",))]
    ]


@pytest.mark.parametrize(
    "line", ["Soldaten\t80\t800", "Soldaten   80   800", "Soldaten;80;800", "2x 40 Soldaten"]
)
def test_of_two_numbers_none_is_guessed_to_be_the_count(line):
    arrival = read(f"1 Kaiser\n{line}")
    assert ([doubt.line for doubt in arrival.doubts], arrival.roster.models) == ([2], 1)


def test_numbers_under_an_unknown_heading_may_be_the_counts():
    (doubt,) = read("Unit,Strong,Colour\nSoldier,80,red").doubts
    assert (doubt.line, doubt.written, doubt.meant) == (1, "Strong", "Count")
    assert not read("Unit,#,Count\nSoldier,1,80").doubts


def test_a_german_spreadsheet():
    arrival = read(
        "Heer des Südens;;;;\r\n;;;;\r\nEinheit;Anzahl;Name;Ausrüstung;Farbe\r\nKaiser;;;;\r\n"
        ';;;;\r\nSoldaten;1.200;"Ærø; Süd";Speer, Keil;rot\r\n;7;;;\r\nSumme;1.208;;;\r\n'
    )
    roster = arrival.roster
    assert (roster.name, roster.models) == ("Heer des Südens", 1201)
    assert (roster.squads[1].name, roster.squads[1].gear) == ("Ærø; Süd", ("spear", "wedge"))
    assert [doubt.line for doubt in arrival.doubts] == [7]
    assert arrival.remarks == ["The column “Farbe” is not used."]


def test_a_party_in_a_table_keeps_its_own_values():
    roster = read("Game: midgard\nUnit,Name,Angriff,LP\nfighter,Sigrid,11,17\n").roster
    assert roster.squads[0].profile == {"attack": 11, "LP": 17}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("  \n", "empty"),
        ("Dear Anna,\nhow are you?", "No squad was found"),
        ("1 Kaiser\n-5 Soldaten", "line 2.*negative"),
        ("1 Kaiser\n2,5 Soldaten", "line 2.*not a whole number"),
        ("Unit,Count\nSoldier,many", "line 2.*“many” is not a whole number"),
        (f"Kaiser ({'9' * 30} pts)", "A price lies between"),
        ("1 Kaiser\nSoldiers (90,000,000 pts)", "limit of 1,000,000"),
        ("99 x 10 Soldiers - 100\n" * 60, "limit of 5,000"),
        ("2000000 Soldaten", "limit of 1,000,000"),
        ("Unit,Count\n" + "Kaiser,1\n" * 6000, "limit of 5,000"),
        ("Unit,Gear\nKaiser," + "a;" * 200_001, "limit of 200,000"),
        ("1 Kaiser" + "\n" * 100_001, "limit of 100,000"),
        ("1 Kaiser\n" * 5001, "limit of 5,000"),
        ("1 Kaiser\n" + "what?\n" * 5002, "no army list"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_names_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_the_list_in_the_manual():
    manual = (Path(__file__).parents[4] / "docs" / "printing.md").read_text("utf-8")
    assert squads(manual.split("```text")[1].split("```")[0]) == [
        (1, "emperor"),
        (100, "soldier"),
        (60, "soldier"),
        (20, "knight", "Iron Guard", "lance", "kite_shield"),
        (8, "burgher", "crossbow"),
    ]


def test_a_long_list_finds_its_game_by_its_start_and_is_read_to_its_end():
    games = {game: ruleset_for(game) for game in ("feudal", "realms")}
    roster = read_roster(f'2 Infantry "{"n" * 100}"\n' * 400, games).roster
    assert (roster.ruleset, roster.models) == ("realms", 800)
