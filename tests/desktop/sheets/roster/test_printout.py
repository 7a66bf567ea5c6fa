import io
import re
from itertools import pairwise

import pytest
from pypdf import PdfReader

from desktop.sheets.roster import printout
from desktop.sheets.roster.exports import export_roster
from desktop.sheets.roster.printout import RosterStyle, tracks_of
from rulesets.army.model.gear import outfit_of
from rulesets.army.model.roster import Roster, Squad, load_roster
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.audience import OWNER
from rulesets.files.source import read_source
from rulesets.games.library import army_game_ids, ruleset_for
from tests.awkward import NAMES
from tests.rosters import EXAMPLE

HOST = load_roster(read_source(EXAMPLE))
OTTO = outfit_of(HOST.squads[0], ruleset_for("feudal")).price
LAYOUTS = ["full", "muster", "cards", "reference"]


def pdf(roster, **style):
    data = export_roster(roster, ruleset_for(roster.ruleset), ".pdf", RosterStyle(**style), OWNER)
    return PdfReader(io.BytesIO(data))


def pages(roster, **style):
    return [squeezed(page.extract_text()) for page in pdf(roster, **style).pages]


def squeezed(text):
    return "".join(text.split())


def army(squads):
    return Roster(ruleset="feudal", squads=list(squads))


def test_the_full_roster_has_final_values_totals_ladder_and_verdict():
    text = "".join(pages(HOST))
    for words in (
        "Player Event",
        "382 models",
        "Legal",
        "13 per model",
        "160 of 160 places filled",
        "160 here open 80 places in Burghers",
        "Relic (secret)",
    ):
        assert squeezed(words) in text
    assert f"1EmperorOttoEmperor710/10810/1531010{OTTO}Sword,Kiteshield" in text


@pytest.mark.parametrize("layout", ["full", "muster", "cards"])
def test_one_note_names_the_house_values_and_ranks_rise_as_in_the_window(layout):
    text = "".join(pages(HOST, layout=layout))
    assert "†" not in text
    assert text.count(squeezed("Points: all but Emperor, Knight and Soldier.")) == 1
    assert text.index("FirstLevy") < text.index("IronGuard") < text.index("EmperorOtto")


def test_cards_are_equally_high_and_say_how_far_the_squad_moves():
    riders = Squad(unit="knight", count=60, gear=["warhorse"], notes="Hold.\nThen charge.")
    roster = army([*[Squad(unit="soldier")] * 4, riders, *[Squad(unit="emperor")] * 3])
    heights, texts = set(), []

    def note(text, matrix, text_matrix, _font, _size):
        texts.append(text)
        if "pts" in text:
            heights.add(round(matrix[5] + text_matrix[5] * matrix[3], 1))

    pdf(roster, layout="cards").pages[0].extract_text(visitor_text=note)
    assert len(heights) >= 3
    gaps = [below - above for above, below in pairwise(sorted(heights))]
    assert max(gaps) - min(gaps) < 0.5
    for words in ("Soldier #4", "Walk 6, Run 12", "Walk 12, Run 24"):
        assert squeezed(words) in squeezed("".join(texts))


def test_the_reference_has_the_turn_sequence_and_each_table_once():
    text = "".join(pages(HOST, layout="reference"))
    assert squeezed("2 Shooting 3 Melee 4 Attack spells") in text
    assert text.count("16+7+8+9+10–––––") == 1
    for words in ("Ranged hit: WK \\ KK", "Melee hit: KK \\ KK", "80 in Commoners open 20 places."):
        assert squeezed(words) in text


@pytest.mark.parametrize("layout", ["full", "cards"])
@pytest.mark.parametrize(("columns", "paper"), [(1, "letter"), (2, "a4")])
def test_every_squad_is_whole_on_one_page(layout, columns, paper):
    notes = ("and so on " * (at * 7 % 30) + f"end{at}." for at in range(26))
    squads = (
        Squad(unit="soldier", count=9, name=f"top{at}.", gear=["spear"], notes=note)
        for at, note in enumerate(notes)
    )
    found = pages(army(squads), layout=layout, columns=columns, paper=paper)
    assert len(found) > 1
    assert sum(page.count("top") for page in found) == 26
    for number, page in enumerate(found, 1):
        tops = re.findall(r"top(\d+)\.", page)
        assert tops == re.findall(r"end(\d+)\.", page)
        assert page.count("Spear") - page.count("Gear:Spear") == len(tops)
        assert page.endswith(f"{number}/{len(found)}")
        if layout == "cards":
            assert page.count("□") == 9 * len(tops)
        elif tops:
            assert "Commoners" in page
            assert "WKKKKVLPDG" in page


@pytest.mark.parametrize("layout", ["full", "muster", "cards"])
def test_names_stay_text_and_an_illegal_list_says_so_first(layout):
    names = [*NAMES, "Donaudampfschifffahrtsgesellschaftskapitän" * 3]
    roster = army(Squad(unit="soldier", name=name) for name in names).but(name=NAMES[2])
    (page, *_rest) = pages(roster, layout=layout)
    assert all(page.rindex(squeezed(name)) > page.index("Notlegal") for name in names)


def test_notes_longer_than_a_page_lose_no_word():
    roster = army([Squad(unit="soldier", notes="verse\n" * 120 + "last")])
    for layout in ("full", "cards"):
        text = "".join(pages(roster, layout=layout))
        assert (text.count("verse"), text.count("last")) == (120, 1)


@pytest.mark.parametrize("count", [60, 400])
def test_the_muster_is_one_page(count):
    squads = (HOST.squads[at % len(HOST.squads)].but(name=f"No{at}.") for at in range(count))
    (page,) = pages(army(squads), layout="muster")
    assert page.count("No") >= count if count < 100 else "addedup" in page


@pytest.mark.parametrize("layout", ["full", "cards"])
def test_a_huge_roster_in_plain_lines_says_the_same(layout, monkeypatch):
    monkeypatch.setattr(printout, "MOST_TABULATED", 5)
    text = "".join(pages(HOST, layout=layout))
    assert f"1×EmperorOttoEmperor{OTTO}ptsWK7,KK10/10,K8,V10/15,LP3,D10,G10Sword," in text


def test_a_card_explains_only_the_gear_that_its_values_do_not_show():
    gear = ruleset_for("feudal").gear
    (page,) = pages(army([Squad(unit="priest", gear=["club", "healing"])]), layout="cards")
    assert squeezed(f"Club Healing hands: {gear['healing'].text}") in page
    assert squeezed(str(gear["club"].text)) not in page


def test_paper_sizes():
    widths = [round(pdf(army([]), paper=p).pages[0].mediabox.width) for p in ("A4", "letter")]
    assert widths == [595, 612]


def test_the_appendix_holds_only_what_the_army_uses():
    roster = army([Squad(unit="soldier", gear=["spear", "leather_cuirass"])])
    assert "Keepsanattacker" not in "".join(pages(roster))
    text = "".join(pages(roster, appendix=True))
    assert "Keepsanattacker" in text
    assert "Halberd" not in text


def test_the_quick_reference_has_the_dice_tables_paces_and_terrain():
    text = "".join(pages(HOST, layout="reference")).lower()
    assert all(words in text for words in ("10/3+", "creep", "swamp", "forest"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_game_prints(layout):
    bare = CarriedRuleset.of({"format": "heerbann-ruleset/1", "id": "bare", "units": {"ant": {}}})
    for game in (*army_game_ids(), bare):
        unit = next(iter(ruleset_for(game).units))
        roster = Roster(name="Ants", ruleset=game, squads=[unit, {"unit": "lost", "count": 0}])
        assert "Ants" in pages(roster, layout=layout, appendix=True, ink_saving=True)[0]
    assert "Unnamedarmy" in pages(army([]), layout=layout)[0]


@pytest.mark.parametrize(
    ("game", "squad", "boxes"),
    [
        ("feudal", {"unit": "soldier", "count": 12}, [[5, 5, 2]]),
        ("feudal", {"unit": "soldier", "count": 2001}, [[5, 5, 5, 5, 1]]),
        ("feudal", {"unit": "emperor", "count": 2}, [[3, 3]]),
        ("feudal", {"unit": "emperor", "count": 70}, [[5] * 14, [3]]),
        ("skirmish", {"unit": "fighter", "count": 2, "profile": {"LP": 11}}, [[5, 5, 1]] * 2),
        ("midgard", {"unit": "fighter", "profile": {"LP": 17, "AP": 6}}, [[5, 5, 5, 2], [5, 1]]),
    ],
)
def test_a_card_has_boxes_for_wounds_and_losses(game, squad, boxes):
    squad, ruleset = Squad(**squad), ruleset_for(game)
    assert [t.runs for t in tracks_of(squad.count, outfit_of(squad, ruleset), ruleset)] == boxes
