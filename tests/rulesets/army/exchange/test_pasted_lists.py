"""Lists in the shapes of other builders and of forum posts."""

from pathlib import Path

import pytest

from rulesets.army.exchange.reading import read_roster
from rulesets.army.exchange.text import write_text
from rulesets.army.model.muster import muster
from rulesets.army.model.roster import Roster, Squad, load_roster
from rulesets.audience import OWNER
from rulesets.files.source import read_source
from rulesets.games.library import ruleset_for
from rulesets.secrecy import edition_of

LISTS = Path(__file__).with_name("lists")
MARCHES = LISTS / "marches.ruleset.yaml"
REEVE, PIKEMEN, RANGERS = (1, "reeve"), (10, "pikeman"), (10, "ranger", "fire_pot")
HORN = (1, "reeve", "old_horn")


def read(text, game=MARCHES):
    return read_roster(text, {game: ruleset_for(game)})


def squads_of(roster):
    return [(squad.count, squad.unit, *squad.gear) for squad in roster.squads]


@pytest.mark.parametrize(
    ("name", "squads", "points"),
    [
        ("price-after", [REEVE, PIKEMEN], 150),
        ("price-first", [REEVE, PIKEMEN], 150),
        ("count-in-options", [RANGERS], 200),
        ("count-below", [PIKEMEN], 100),
        ("gear-bullets", [RANGERS], 200),
        ("gear-counted", [HORN], 75),
    ],
)
def test_the_command_line(heerbann, tmp_path, name, squads, points):
    out = tmp_path / "watch.roster.yaml"
    assert heerbann("import", LISTS / f"{name}.txt", "-o", out, "--ruleset", MARCHES).status == 0
    roster = load_roster(read_source(out))
    assert (roster.name, squads_of(roster)) == ("Border Watch", squads)
    assert muster(roster, ruleset_for(MARCHES)).points == points


def test_a_price_that_differs_gives_status_1(heerbann, tmp_path):
    (typed := tmp_path / "list.txt").write_text("10 Pikemen [120 pts]\nTotal: 120 pts")
    outcome = heerbann("import", typed, "-o", tmp_path / "a.roster.yaml", "--ruleset", MARCHES)
    assert outcome.status == 1
    assert outcome.out.splitlines()[1:] == [
        "  - Line 1: The list states 120 points, but the price of 10 Pikemen here is 100 points."
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((line, [REEVE]) for line in ("Reeve - 50", "50 – Reeve", "Reeve [50]", "(50) Reeve")),
        *((line, [REEVE]) for line in ("Reeve {50 pts}", "50 pts Reeve", "Reeve ....... 50")),
        *((line, [HORN]) for line in ("Reeve, Old horn - 75", "Reeve (75): Old horn")),
        ("Reeve (50 pts), Old horn (25 pts)", [HORN]),
        ("Reeve 75 pts with Old horn", [HORN]),
        ("Reeve with Old horn (25) = 75", [HORN]),
        ("Reeve [4 PL, 75pts]: General, Old horn [25pts]", [HORN]),
        ("Reeve (50 pts)\n- Old horn (+25 pts)", [HORN]),
        ("Reeve [75 pts]\nOld horn", [HORN]),
        ("Char1: 1x Reeve (75 pts): Warlord\nEnhancement: Old horn (+25 pts)", [HORN]),
        ("[b]Reeve[/b] - 75\n[list]\n[*]Old horn\n[/list]", [HORN]),
        *((line, [PIKEMEN]) for line in ("Pikemen (10) - 100", "100 - Pikemen (10)")),
        *((line, [PIKEMEN]) for line in ("Pikemen [10] [100pts]", "[100] 10x Pikeman")),
        *((line, [PIKEMEN]) for line in ("Pikemen (10 models, 100 pts)", "Pikemen (100 pts)")),
        *((line, [PIKEMEN]) for line in ("10 Pikemen, 10 pts each", "Pikemen x10 - 100")),
        ("10x Pikeman (100 pts)\n• 1x Pikeman\n• 9x Pikeman", [PIKEMEN]),
        ("Pikemen - 100\n  10 Pikemen", [PIKEMEN]),
        ("Rangers: 10x Ranger, 10x Fire pot", [RANGERS]),
        ("Rangers [200pts]\n. 10x Ranger: 10 with Fire pot", [RANGERS]),
        ("2 x 10 Pikemen - 100", [PIKEMEN, PIKEMEN]),
        ("2x 10 Pikemen (200 pts)\nTotal: 200", [PIKEMEN, PIKEMEN]),
        ("Reeve (50 pts), 10 Pikemen (100 pts)", [REEVE, PIKEMEN]),
        ("Reeve [170 pts]\n  • 1x Wagon", [REEVE, (1, "wagon")]),
        ("++ Lords [100 pts] ++\nLord", [(1, "lord")]),
        ("Core (100)\n10 Pikemen\nLEADERS - 50 pts\nReeve\n150/200 pts", [PIKEMEN, REEVE]),
        # The sum decides what a bare number is.
        ("Pikemen - 100\nTotal: 100 pts", [PIKEMEN]),
        ("Pikemen - 100\nTotal: 1,000 pts", [(100, "pikeman")]),
        ("Reeve - 50\nTotal: 2500", [(50, "reeve")]),
        # Without one, the other lines do.
        ("Pikeman (10)\nRanger (5)", [PIKEMEN, (5, "ranger")]),
        ("Pikeman - 10", [PIKEMEN]),
        ("Reeve (50)\nPikemen (100)", [REEVE, PIKEMEN]),
        ("10 Pikemen - 100\nRangers - 5", [PIKEMEN, (5, "ranger")]),
        ("Pikemen (10)\nReeve - 50", [PIKEMEN, REEVE]),
        ("Reeve - 50\nPikemen - 100\nLord - 100", [REEVE, PIKEMEN, (1, "lord")]),
        # These are squads of their own, however they are indented.
        ("Reeve\n- 10 Pikemen\n  10 Pikemen", [REEVE, PIKEMEN, PIKEMEN]),
        ("10 Pikemen [100 pts]\n 10 Pikemen [100 pts]", [PIKEMEN, PIKEMEN]),
        ("Pikemen:\n- 10 Pikemen\n- 10 Pikemen", [PIKEMEN, PIKEMEN]),
        ("Pikemen: 10 and 10 Pikemen", [PIKEMEN, PIKEMEN]),
        ("10;Pikemen, 10 Pikemen", [PIKEMEN, PIKEMEN]),
        ("Pikemen (10)\n- 10 Pikemen", [PIKEMEN, PIKEMEN]),
        ("10 Pikemen, 10 Pikemen", [PIKEMEN, PIKEMEN]),
    ],
)
def test_a_shape(text, expected):
    arrival = read(text)
    assert (squads_of(arrival.roster), arrival.doubts) == (expected, [])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Reeve - 55\n10 Pikemen - 100", 1, "states 55 points, but the price of 1 Reeve"),
        *((text, 1, "may be a price") for text in ("Reeve - 55", "Reeve: 200", "Wagons (240)")),
        ("Lord - 500\n++ Core [100 pts] ++\n10 Pikemen", 1, "may be a price"),
        ("Points limit: 500\nPikemen - 105", 2, "may be a price"),
        ("Reeve (100 pts)", 1, "is 50 points"),
        ("Pikemen (105 pts)", 1, "states 105 points"),
        ("Watch\n++ Core [90 pts] ++\n10 Pikemen\n++ Rare ++\nWagon", 2, "come to 100 points"),
        ("10 Pikemen\nReeve\n++ Total: [1,150pts] ++", 3, "come to 150 points"),
        ("Reeve\n++ Core ++\n10 Pikemen\nTotal: 100", 4, "come to 150 points"),
        ("Watch (500 Points)\n10 Pikemen", 1, "Points limit:"),
        ("Reeve (50 pts), 10 Pikemen (90 pts)", 1, "come to 150 points"),
        ("10 Rangers\n- 3x Fire pot", 1, "3 × Fire pot, but 10 Rangers would have 10"),
        ("Rangers\n• 1x Ranger: Fire pot\n• 9x Ranger", 1, "1 × Fire pot"),
        ("Reeve\nDragon (300 pts)", 2, "not understood"),
        ("Reeve (50 pts)\n- Moon sabre", 2, "no gear “Moon sabre”"),
    ],
)
def test_what_disagrees_is_said(text, line, words):
    (doubt,) = read(text).doubts
    assert doubt.line == line and words in doubt.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Pikemen - 100", "a count"),
        ("Reeve - 50", "a price"),
        ("Pikemen (100 pts)", "10 Pi"),
    ],
)
def test_a_guess_is_said(text, words):
    (remark,) = read(text).remarks
    assert words in remark


@pytest.mark.parametrize(
    ("text", "line", "meant"),
    [
        ("Reeve (75 Points)\n  • 1x Old hron", 2, "Old horn"),
        ("10 Rangers\n\n- Fire pott", 3, "Fire pot"),
        ("10 Rangers\nFier pot", 2, "Fire pot"),
        ("Rangers [200pts]: 10x Ranger, 10x Fire pit", 1, "Fire pot"),
        ("Reeve, 1x Old hron", 1, "Old horn"),
        ("Reeve [50 pts]\n- 10 Pikmen", 2, "Pikemen"),
    ],
)
def test_a_misspelt_item_is_told_from_a_misspelt_unit(text, line, meant):
    assert [(doubt.line, doubt.meant) for doubt in read(text).doubts] == [(line, meant)]


@pytest.mark.parametrize(
    ("text", "gear"),
    [
        ("5 Archers [50 pts]", ("short_bow",)),
        ("5 Archers [35 pts]", ()),
        ("5 Archers [50 pts]\n- Helmet", ("helmet",)),
        ("5 Archers [65 pts]\n- Helmet", ("short_bow", "helmet")),
        ("5 Archers\n- Helmet\nTotal: 65 pts", ("short_bow", "helmet")),
    ],
)
def test_the_price_says_whether_the_usual_gear_is_meant(text, gear):
    arrival = read(text, "feudal")
    assert (arrival.roster.squads[0].gear, arrival.doubts) == (gear, [])


def test_our_text_has_one_line_for_each_squad():
    knights = Squad(unit="knight", count=2, name="Old | New", gear=["lance", "helmet"])
    knights = knights.but(secret=("lance",), notes="Hold.\nThen charge.", profile={"LP": 3})
    roster = Roster(ruleset="feudal", squads=[knights, "archer"])
    text = write_text(edition_of(roster, ruleset_for("feudal"), OWNER))
    assert [line for line in text.splitlines() if line[:1] in tuple("12 ")] == [
        "1x Archer [7 pts]: –",
        '2x Knights "Old | New" [156 pts]: Lance, Iron helmet | Secret: Lance | Own values: LP: 3'
        " | Notes: Hold. | Notes: Then charge.",
    ]
    assert read(text, "feudal").roster == roster.but(squads=roster.squads[::-1])


def test_the_text_of_the_first_release_is_read_whole():
    released = Path(__file__).parents[3] / "released" / "0.1.0"
    roster = load_roster(read_source(released / "host.roster.yaml"))
    arrival = read((LISTS / "written-by-0.1.0.txt").read_text("utf-8"), roster.ruleset)
    assert (arrival.roster, arrival.doubts) == (roster.but(people=None), [])


def test_a_bare_number_past_the_ladder_is_doubted():
    assert not read("Soldiers - 160", "feudal").doubts
    (doubt,) = read("Soldiers - 880", "feudal").doubts
    assert "may be a price" in doubt.message
