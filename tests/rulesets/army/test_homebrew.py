"""Editing a draft, importing units, and the faults that a ruleset finds in itself."""

import random

import pytest

from rulesets.army.checking.ways import way_to
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.planning.repair import repair
from rulesets.files.source import parse_source
from rulesets.games.library import build_draft, build_over, build_source, builtin_ids
from rulesets.homebrew import revisions
from rulesets.homebrew.balance import appraisals
from rulesets.homebrew.comparison import differences_of
from rulesets.homebrew.draft import RulesetDraft, dump_draft
from rulesets.homebrew.faults import faults_of, gaps_in, line_of_fault
from rulesets.homebrew.grids import catalogue_grids as grids
from rulesets.homebrew.grids import ladder_grids
from rulesets.homebrew.grids.grid import GridRow
from rulesets.homebrew.grids.rule_grids import rule_parts
from rulesets.homebrew.trial_army import trial_army
from rulesets.homebrew.unit_import import import_units, read_spreadsheet, units_csv
from rulesets.language import use_language


def built(text="", extends="feudal"):
    """The text starts at line 4."""
    base = f"extends: {extends}" if extends else "# alone"
    return build_source(parse_source(f"format: heerbann-ruleset/1\nid: t\n{base}\n{text}".encode()))


def grids_of(made):
    catalogue = [grids.units_grid, grids.gear_grid, grids.stats_grid, ladder_grids.steps_grid]
    catalogue += [ladder_grids.rulings_grid, grids.province_fields_grid]
    parts = rule_parts(made).walk()
    return [
        *(make(made) for make in catalogue),
        *(ladder_grids.ranks_grid(made, people) for people in made.ruleset.peoples),
        *(grid for part in parts for grid in part.grids),
    ]


def leaves(value, place):
    if isinstance(value, str):
        yield place
    else:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*place, key))


@pytest.mark.parametrize("game", builtin_ids())
def test_every_built_in_game_is_sound_and_each_of_its_rules_has_a_cell(game):
    made = built(extends=game)
    assert not faults_of(made)
    cells = {g.cell(r, f).place for g in grids_of(made) for r in g.rows for f in g.fields}
    for leaf in leaves(made.tree.get("rules", {}), ("rules",)):
        assert leaf[-1] == "house" or any(leaf[:n] in cells for n in range(len(leaf) + 1)), leaf


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("game", builtin_ids())
def test_typing_what_a_cell_shows_means_what_it_holds(game, language):
    use_language(language)
    made, changes = built(extends=game), []
    for grid in grids_of(made):
        for cell in (grid.cell(row, field) for row in grid.rows for field in grid.fields):
            if cell.value and cell.place[-1] != "name":
                changes.append((cell.place, cell.shape.read(cell.typed, cell.value)))
    again = build_over(revisions.changed(made, changes), made.base).ruleset
    assert again.rules == made.ruleset.rules
    for section in ("units", "gear"):
        for old, new in zip(
            *(getattr(x, section).values() for x in (made.ruleset, again)), strict=True
        ):
            assert new.but(house=old.house) == old


def test_random_edits_survive_saving_and_resetting_them_leaves_nothing():
    rng, made = random.Random(3), built("units:\n  Soldier: {profile: {wk: 3}}")
    places = [("units", "soldier", "points"), ("units", "soldier", "profile", "WK")]
    places += [("rules", "tables", "wound", "cells", 1, 2), ("gear", "spear", "hands")]
    places += [("peoples", "humans", "ranks", "low", "contingent")]
    for _ in range(20):
        place, value = rng.choice(places), str(rng.randint(1, 3))
        made = build_draft(revisions.changed(made, [(place, value)]))
        assert build_source(parse_source(dump_draft(made.draft, None))).ruleset == made.ruleset
    for difference in list(differences_of(made)):
        made = build_draft(difference.undone(made))
    assert made.draft.file_tree(None).keys() == {"format", "id", "extends"}


def test_removing_an_entry_of_its_own_forgets_it_everywhere():
    text = "stats: {M: Move}\nunits: {a: {gear: [axe], profile: {m: 1}}, b: }\ngear: {axe: }\n"
    made = built(text + "limits: [{units: [a, b], unique: true}, {units: [b], max_models: 1}]", "")
    left = build_draft(revisions.without(made, [("units", "b"), ("gear", "axe"), ("stats", "M")]))
    assert [limit.units for limit in left.ruleset.limits] == [("a",)]
    assert not faults_of(left)


def test_a_ladder_without_any_step_left_still_has_its_table():
    made = built()
    bare = build_draft(
        revisions.without(made, [row.place for row in ladder_grids.steps_grid(made).rows])
    )
    assert (bare.ruleset.ladder.steps, ladder_grids.steps_grid(bare).rows) == ((), [])
    assert [each.mark for each in differences_of(bare)] == ["removed"]


def test_what_is_left_of_a_bases_limit_can_be_removed(tmp_path):
    base = tmp_path / "base.yaml"
    base.write_text(
        "format: heerbann-ruleset/1\nunits: {a: , b: }\nlimits: [{units: [a, b], unique: yes}]"
    )
    made = built("units: {b: removed}", base)
    assert not build_draft(revisions.with_limits(made, made.tree["limits"])).ruleset.limits


LADDER = "peoples: {p: {ranks: {low: {contingent: 10}, high: {contingent: 2}}}}\n"
BOTH = "units: {a: {rank: low}, b: {rank: high}}\n"


@pytest.mark.parametrize(
    ("text", "extends", "rule", "words", "line"),
    [
        ("units:\n  squire: {rank: lwo}", "feudal", "dangling", "Did you mean low?", 5),
        ("units:\n  squire: {gear: [sord]}", "feudal", "dangling", "no gear “sord”", 5),
        ("units:\n  soldeir: {points: 12}", "feudal", "dangling", "Did you mean soldier?", 5),
        ("units:\n  archers: removed", "realms", "dangling", "tables still name it", None),
        ("units:\n  ogre: removed", "feudal", "dangling", "no such entry", 5),
        ("limits:\n  - {units: [knigt], max_models: 1}", "feudal", "dangling", "knight", 5),
        ("limits:\n  - {max_models: 1, removed: true}", "feudal", "stray_removal", "none", 5),
        ("units:\n  peasant: {gear: [halberd]}", "feudal", "starting_gear", "Needs WK", 5),
        ("gear:\n  maul: {requires: {K: 11}}", "feudal", "unusable_gear", "Maul: no unit", 5),
        ("units:\n  ogre: {profile: {Q: 1}}", "feudal", "profile", "no value “Q”", 5),
        (
            "limits:\n  - {max_models: 500}\n  - {units: [soldier], max_models: 79}",
            "feudal",
            "impossible_limits",
            "limits: “Soldiers: at least 80 models per army.” “Soldiers: at most 79 models.”",
            6,
        ),
        (
            "units: {a: {points: 1}, b: {points: 1}}\n"
            "limits: [{units: [a], min_share: 60%}, {units: [b], min_share: 50%}]",
            "",
            "impossible_limits",
            "60",
            5,
        ),
        (
            LADDER + "ladder: {steps: [{below: 50%, allows: 25%}]}\n" + BOTH,
            "",
            "shut_rank",
            "High can never open. No step",
            4,
        ),
        (
            LADDER + "ladder: {steps: [{below: 50%, allows: 100%}]}\nunits: {b: {rank: high}}",
            "",
            "shut_rank",
            "Low, which opens it, has no units",
            4,
        ),
        (
            LADDER + BOTH + "ladder: {steps: [{below: 50%, allows: 1}]}\nlimits: [{max_models: 5}]",
            "",
            "shut_rank",
            "keep High shut",
            7,
        ),
    ],
)
def test_a_ruleset_finds_its_own_fault_and_each_fix_mends_it(text, extends, rule, words, line):
    made = built(text, extends)
    (fault,) = faults_of(made)
    assert (fault.rule, line_of_fault(made, fault)) == (rule, line)
    assert words in fault.message
    for fix in fault.fixes:
        assert not faults_of(build_draft(fix.apply(made.draft))), fix.label


def test_limits_that_only_an_agreed_limit_can_meet_are_no_fault():
    assert not faults_of(built("units: {a: {points: 7}}\nlimits: [{max_share: 1/3}]", ""))


def imported(text, made=None):
    made = made or built()
    sheet = read_spreadsheet(text, made)
    outcome = import_units(made, sheet, sheet.guess)
    return build_draft(outcome.draft).ruleset, [verdict.effect for verdict in outcome.verdicts]


CLEAN = (
    "Name,Points,People,Rank,K,V,Categories\nOgre,12.5,Humans,Commoners,7,4/6,Monsters\nSoldier,11"
)


@pytest.mark.parametrize(
    "text",
    [
        "Our ogres;;\n\nEinheit;Punkte;Volk;Rang;Kraft;V;Kategorie\r\n;;\r\n"
        "Ogre;12,5;humans;commoners;7,0;4 / 6;Monsters\r\n\r\nThe old guard;;\r\n"
        "soldier;11;;\r\nSumme;23,5",
        "sep=;\nNAME ;pts;people;rank;k;v;category\n"
        '"Ogre";"12,50";Humans;Commoners;07;[4, 6];Monsters\n'
        "Soldiers;11",
        CLEAN.replace(",", "\t"),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(text):
    ruleset = imported(text)[0]
    assert ruleset == imported(CLEAN)[0]
    ogre = ruleset.units["ogre"]
    assert (ogre.points, ogre.rank, ogre.profile) == (12.5, "commoners", {"K": 7, "V": (4, 6)})
    assert ruleset.category_name(ogre.categories[0]) == "Monsters"
    assert ruleset.units["soldier"].but(points=10, house=()) == built().ruleset.units["soldier"]


def test_a_row_that_cannot_be_read_is_left_out_and_the_rest_comes_in():
    ruleset, effects = imported("name;points;K\nA;x;1\nB;1;2,5\n;3;1\nC;1;1\nc;2;2\nKnight;60;")
    assert effects == ["faulty", "faulty", "faulty", "new", "faulty", "same"]
    assert ruleset.units.keys() - built().ruleset.units.keys() == {"c"}


def test_a_list_of_bare_names_under_full_headings_is_no_list_of_titles():
    assert imported("name;points\nOgre\nTroll")[1] == ["new", "new"]


def test_a_game_of_its_own_takes_its_values_from_the_headings():
    ruleset, _ = imported("Model\tCost\tM\tSave\nOrc\t6\t4\t3/5", built(extends=""))
    assert ruleset.units["orc"].profile == {"M": 4, "Save": (3, 5)}
    assert ruleset.stats["Save"].kind == "pair"


@pytest.mark.parametrize("game", builtin_ids())
def test_exported_units_read_back_unchanged(game):
    made = built(extends=game)
    assert set(imported(units_csv(made).decode("utf-8-sig"), made)[1]) == {"same"}


def test_outliers_come_first_whatever_the_scale_of_the_values():
    ruleset = build_draft(
        RulesetDraft({"id": "t", "units": {k: {"points": "10"} for k in "abcde"}})
    ).ruleset
    found = appraisals(ruleset, {"a": 1, "b": 2, "c": 0.5, "d": 1, "e": 0})
    assert [(each.unit, each.verdict, each.fair_points) for each in found[:3]] == [
        ("b", "50 % too cheap", 20),
        ("c", "100 % too dear", 5),
        ("a", "fair", 10),
    ]
    assert not found[-1].is_outlier


def test_a_few_who_hardly_fight_do_not_make_the_others_look_cheap():
    ruleset = build_draft(
        RulesetDraft({"id": "t", "units": {k: {"points": "10"} for k in "abcde"}})
    ).ruleset
    found = appraisals(ruleset, {"a": 1, "b": 1, "c": 1, "d": 0.2, "e": 0.1})
    assert [each.unit for each in found if each.is_outlier] == ["e", "d"]


def test_a_limit_on_an_empty_category_is_remarked_on():
    text = "categories: {chief: Chiefs}\nlimits: [{categories: [chief], max_models: 1}]\n"
    assert list(gaps_in(built(text))) == ["A limit counts Chiefs, but no unit is in that category."]
    assert not list(gaps_in(built(text + "units: {knight: {categories: [chief]}}")))
    assert not list(gaps_in(built(text + "gear: {sword: {grants: [chief]}}")))


def test_the_trial_ladder_says_what_it_lacks():
    verdict = trial_army(built().ruleset, Roster(ruleset="trial"), 0)
    assert way_to(verdict.rungs[1], verdict.muster).hint == "80 more models"


def test_dice_are_shown_and_typed_in_german_and_saved_as_ever():
    made = built(extends="midgard")
    use_language("de")
    grid = grids.gear_grid(made)
    for item, path, shown, typed, saved in (
        ("dagger", ("effects", "weapon", "damage"), "1W6-1", "2W6", "2d6"),
        ("mace", ("bonus",), "Sch 1W6", "Sch 2W6", {"damage": "2d6"}),
    ):
        row, field = GridRow(("gear", item)), next(f for f in grid.fields if f.path == path)
        assert grid.cell(row, field).shown == shown
        assert grid.edits(row, {field: typed}) == [((*row.place, *path), saved)]


def test_a_german_sheet_names_ranks_and_categories_in_german():
    made = built()
    sheet = read_spreadsheet("Name;Punkte;Rang;Kategorie\nSöldner;12,5;Gemeine;Helden\n", made)
    ruleset = build_draft(import_units(made, sheet, sheet.guess).draft).ruleset
    unit = ruleset.units["söldner"]
    assert (unit.people, unit.rank, unit.categories) == ("humans", "commoners", ("hero",))
    assert ruleset.categories == made.ruleset.categories


@pytest.mark.parametrize(("written", "kept"), [("soldjer", 1), ("Soldat", 1), ("dragon", 0)])
def test_repair_keeps_a_squad_whose_unit_is_only_misspelt(written, kept):
    squads = [{"unit": written, "count": 80, "name": "Süd", "gear": ["spear"]}, "emperor"]
    mended = repair(Roster(ruleset="feudal", squads=squads), built().ruleset).roster
    meant = Squad(unit="soldier", count=80, name="Süd", gear=["spear"])
    assert (mended.models, mended.squads.count(meant)) == (81, kept)


def test_a_comma_within_braces_stays_part_of_its_number():
    ruleset = built(
        "units: {soldier: {points: 12,5}}\n"
        "limits: [{units: [priest], max_models: 2, per_points: 1,000}]"
    ).ruleset
    assert (ruleset.units["soldier"].points, ruleset.limits[-1].per_points) == (12.5, 1000)


def test_an_entry_without_a_name_differs_by_its_id():
    (difference,) = differences_of(built("gear: {boulder: ''}"))
    assert (difference.place, difference.mark) == (("gear", "boulder"), "added")


def test_an_accent_is_the_same_whether_it_is_one_sign_or_two():
    def imported(made, name):
        sheet = read_spreadsheet(f"Name,Points\n{name},7", made)
        return build_over(import_units(made, sheet, sheet.guess).draft, made.base)

    first = imported(built(), "Ja\u0308ger zu Pferd")
    assert "jäger_zu_pferd" in first.ruleset.units
    assert imported(first, "Jäger zu Pferd").ruleset.units.keys() == first.ruleset.units.keys()
