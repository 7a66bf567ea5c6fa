"""The sheets and commands of BattleScribe rosters, on the invented example game."""

import io
import re
import shutil
import zipfile
from dataclasses import replace

import pytest
from pypdf import PdfReader

import resources
from desktop.battlescribe.files import HANDLER
from rulesets.battlescribe.editing.labels import rename, set_notes
from rulesets.battlescribe.marks import Span, plain, spans_of
from rulesets.battlescribe.roster.model import (
    Characteristic,
    Cost,
    Force,
    Profile,
    Roster,
    Rule,
    Selection,
    new_id,
    walk,
)
from rulesets.battlescribe.roster.reading import parse_roster, read_roster
from rulesets.battlescribe.roster.writing import roster_xml
from rulesets.progress import unwatched
from tests.battles import EXAMPLES

EXAMPLE = EXAMPLES / "saltmarch.rosz"
TIDE = read_roster(EXAMPLE)
COSTS = {"pts": 409, "Favour": 2}


def pages(roster, **options):
    pdf = PdfReader(io.BytesIO(HANDLER.export(roster, ".pdf", options, unwatched)))
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def text(roster, ending, **options):
    if ending == ".pdf":
        return " ".join(pages(roster, **options))
    return HANDLER.export(roster, ending, options, unwatched).decode().replace("\u00a0", " ")


def pick(name, *parts, **more):
    return Selection(id=new_id(), name=name, entry_id=name, selections=parts, **more)


def rule(name, description):
    return (Rule(id=new_id(), name=name, description=description),)


def stored(*units):
    """A roster of a game that is not added."""
    force = Force(id="f", name="Patrol", entry_id="patrol", selections=units)
    return Roster(id="r", name="Far Away", game_id="far", game_name="Far Stars", forces=(force,))


def saved(folder, roster, name="list.ros"):
    (folder / name).write_bytes(roster_xml(roster))
    return folder / name


@pytest.mark.parametrize("ending", [".pdf", ".html", ".md", ".txt"])
def test_the_verdict_and_every_cost_stand_on_top(ending):
    top = text(TIDE, ending).partition("Captain Brandt")[0]
    assert "409 of 500 pts · 2 of 3 Favour" in top
    assert "legal" in top.lower() and "not legal" not in top.lower()


@pytest.mark.parametrize("ending", [".pdf", ".html", ".md"])
def test_rules_and_weapons_that_repeat_are_printed_once(ending):
    values = zip(("Range", "Dice", "Pierce"), ("77cm", "1", "2"), strict=True)
    figures = tuple(Characteristic("", *pair) for pair in values)
    lance = (Profile(id="l", name="Lance", type_name="Weapon", characteristics=figures),)
    units = (
        pick(name, pick("Lance", profiles=lance), rules=rule("Bold", "Never runs."))
        for name in ("Riders", "Scouts")
    )
    written = text(stored(*units), ending)
    assert (written.count("77cm"), written.count("Never runs.")) == (1, 1)


def test_a_card_has_its_own_figures_and_the_muster_is_one_page():
    cards = text(TIDE, ".pdf", layout="cards")
    assert cards.count("This unit may turn on the spot") == 1
    assert 'Round Shot 40" 1 4' in cards
    for count in (90, 300):
        (page,) = pages(stored(*(pick(f"Unit {n}") for n in range(count))), layout="muster")
        assert ("Unit 89" in page, "only the totals" in page) == (count == 90, count == 300)


@pytest.mark.parametrize("layout", ["full", "cards"])
def test_a_huge_roster_is_set_in_plain_lines_with_all_its_values(monkeypatch, layout):
    monkeypatch.setattr("desktop.sheets.battlescribe.printout.MOST_TABULATED", 2)
    written = text(TIDE, ".pdf", layout=layout)
    assert 'Round Shot – Range 40", Dice 1' in written and "ring the bell" in written


def test_models_and_units_that_are_alike_are_counted_together():
    def squad():
        models = (
            pick("Guard", pick("Pike", number=2), pick("Dirk", number=4), type="model", number=2),
            pick("Guard", pick("Dirk", number=2), pick("Pike"), type="model"),
            pick("Guard", pick("Bow"), type="model"),
        )
        return pick("Squad", *models, type="unit", costs=(Cost("p", "pts", 40),))

    line = "• 2 × Squad – 40 pts each: 3 × Guard (Pike, 2 × Dirk); Guard (Bow)\n"
    assert line in text(stored(squad(), squad()), ".txt")


@pytest.mark.parametrize("layout", ["full", "cards"])
def test_no_unit_is_split_and_one_longer_than_a_page_prints_whole(layout):
    def unit(name, words):
        prose = (Characteristic("", "Text", f"{name}start {'word ' * words}{name}end"),)
        return pick(
            name, profiles=(Profile(id=name, name="Tale", characteristics=prose, type_name="Lore"),)
        )

    names = [f"U{letter}" for letter in "abcdefg"]
    printed = pages(stored(*(unit(n, 330) for n in names), unit("Epic", 3000)), layout=layout)
    for name in names:
        assert any(f"{name}start" in page and f"{name}end" in page for page in printed)
    assert " ".join(printed).count("word") == 7 * 330 + 3000


@pytest.mark.parametrize("ending", [".pdf", ".html", ".md", ".txt"])
def test_names_stay_text_and_marks_leave_no_litter(ending):
    name = '<b>#panic("x")</b>'
    unit = pick(name, pick("**Ace**"), rules=rule("Aura", "Pick a **^^Hero^^** or *two*."))
    written = text(stored(unit), ending)
    shown = {".html": "&lt;b&gt;#panic(", ".md": "&lt;b&gt;\\#panic("}.get(ending, name)
    assert shown in written
    assert not re.search(r"\^\^|\*Ace|Ace\\?\*|\*two", written)


def test_marks_become_styles_and_a_lone_star_stays():
    assert spans_of("a **^^Hero^^** *now*") == [
        Span("a "),
        Span("Hero", bold=True, capitals=True),
        Span(" "),
        Span("now", italic=True),
    ]
    for text in ("***Note: a **hit** or **wound**", "**hit ** or **wound**"):
        assert [span.text.strip() for span in spans_of(text) if span.bold] == ["hit", "wound"]
    for own in ("*", "**", "2*3*4", '6"* or 8"*', "* one * two"):
        assert plain(own) == own
    assert not any(span.capitals for span in spans_of("**^^Hero** used a **^^Fight^^**")[:2])


def test_a_roster_without_its_game_prints_as_stored_and_has_no_verdict(heerbann, tmp_path):
    file = saved(tmp_path, replace(TIDE, game_id="elsewhere"))
    outcome = heerbann("check", "--json", file)
    (line,) = outcome.lines
    assert (outcome.status, line["legal"], line["costs"]) == (2, None, COSTS)
    assert heerbann("export", file, "-o", tmp_path / "list.md").status == 0
    written = (tmp_path / "list.md").read_text(encoding="utf-8")
    assert "Add the game “Saltmarch”" in written and "Round Shot" in written
    assert "Legal" not in written


def test_check_judges_by_the_added_games_or_by_the_given_data(heerbann, tmp_path):
    outcome = heerbann("check", "--json", EXAMPLE)
    assert (outcome.status, outcome.lines[0]["legal"], outcome.lines[0]["costs"]) == (
        0,
        True,
        COSTS,
    )
    tight = replace(TIDE, cost_limits=tuple(replace(c, value=1) for c in TIDE.cost_limits))
    outcome = heerbann("check", "--json", "--data", resources.EXAMPLE_GAME, saved(tmp_path, tight))
    (line,) = outcome.lines
    assert (outcome.status, line["legal"]) == (1, False)
    assert (409, 1) in [(problem["found"], problem["limit"]) for problem in line["problems"]]
    assert heerbann("check", "--data", tmp_path / "nowhere", EXAMPLE).status == 2


def test_a_roster_is_not_called_legal_if_something_went_unchecked(heerbann, tmp_path):
    data = shutil.copytree(resources.EXAMPLE_GAME, tmp_path / "game")
    for file in data.glob("*.cat"):
        strange = '<constraints><constraint id="x" type="sometimes" value="1"/>'
        file.write_text(file.read_text("utf-8").replace("<constraints>", strange), "utf-8")
    outcome = heerbann("check", "--json", "--data", data, EXAMPLE)
    (line,) = outcome.lines
    assert (outcome.status, line["legal"], bool(line["unchecked"])) == (2, None, True)


@pytest.mark.parametrize("ending", [".ros", ".rosz"])
def test_an_exported_roster_has_its_answers_worked_out_anew(heerbann, tmp_path, ending):
    answers = rb"<(costs|profiles|rules|categories)>.*?</\1>"
    (bare := tmp_path / "bare.ros").write_bytes(re.sub(answers, b"", roster_xml(TIDE), flags=re.S))
    assert not any(part.profiles or part.costs for part in walk(read_roster(bare)))
    heerbann("export", bare, "-o", out := tmp_path / f"out{ending}")
    assert zipfile.is_zipfile(out) == (ending == ".rosz")

    def facts(roster):
        return [
            (
                p.id,
                [c for c in p.costs if c.value],
                [x.characteristics for x in p.profiles],
                p.rules,
                len(p.categories),
            )
            for p in walk(roster)
        ]

    assert facts(read_roster(out)) == facts(TIDE)


def test_the_owners_roster_file_keeps_its_notes():
    noted = set_notes(TIDE, TIDE.forces[0].selections[0].id, "Ambush")
    own, others = (HANDLER.export(noted, ".ros", o, unwatched) for o in ({}, {"opponent": True}))
    assert parse_roster(own).forces[0].selections[0].custom_notes == "Ambush"
    assert b"Ambush" not in others


def test_compare_lists_the_differences_of_two_rosters_of_one_kind(heerbann, tmp_path):
    force = TIDE.forces[0]
    smaller = replace(TIDE, forces=(replace(force, selections=force.selections[1:]),))
    file = saved(tmp_path, set_notes(rename(smaller, TIDE.id, "Ebb"), TIDE.id, "Ambush"))
    own, public = (heerbann("compare", EXAMPLE, file, *more).out for more in ([], ["--opponent"]))
    assert "Removed: Captain Brandt" in public and "409 → 330 pts" in public
    assert ("notes changed" in own, "notes changed" in public) == (True, False)
    mixed = heerbann("compare", EXAMPLE, EXAMPLES / "feudal.roster.yaml")
    assert (mixed.status, "same kind" in mixed.err) == (2, True)


def zipped(name):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, roster_xml(TIDE))
    return buffer.getvalue()


BAD_ROSTERS = {
    "cut": roster_xml(TIDE)[:900],
    "cut zip": EXAMPLE.read_bytes()[:900],
    "empty": b"",
    "wrong": b"<html><body/></html>",
    "entities": b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>',
    "outside": zipped("../list.ros"),
    "oversized": b"<roster>" + b"<selection/>" * 50_001 + b"</roster>",
}


@pytest.mark.parametrize("fault", BAD_ROSTERS)
def test_a_bad_roster_gets_one_message(heerbann, tmp_path, fault):
    (file := tmp_path / "bad.rosz").write_bytes(BAD_ROSTERS[fault])
    for outcome in (heerbann("check", file), heerbann("export", file, "-o", tmp_path / "a.txt")):
        assert (outcome.status, outcome.err.count("\n"), "bad.rosz" in outcome.err) == (2, 1, True)
    assert not (tmp_path / "a.txt").exists()
