import pytest

import resources
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing.forces import add_force, new_roster
from rulesets.battlescribe.editing.selections import select
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.library.summary import summarise
from rulesets.battlescribe.sources.finding import read_games
from rulesets.problems import Refusal
from tests.game_files import catalogue, system, written


def summary_of(folder, game_system, *catalogues):
    files = {"t.gst": game_system} | {f"{at}.cat": data for at, data in enumerate(catalogues)}
    return summarise(*read_games(*written(folder, files)))


def entries(*chain):
    def entry(name, target):
        link = f'<entryLinks><entryLink id="to-{target}" targetId="{target}"/></entryLinks>'
        return f'<selectionEntry id="{name}" name="{name.title()}">{link}</selectionEntry>'

    return (
        f"<sharedSelectionEntries>{''.join(map(entry, chain, chain[1:]))}</sharedSelectionEntries>"
    )


def test_dangling_links_and_catalogues_that_import_each_other_do_no_harm(tmp_path):
    one = catalogue("One", inside=entries("a", "gone"), links=["Two"])
    two = catalogue("Two", links=["One", "Three"], library=True)
    assert summary_of(tmp_path, system(), one, two).missing == {"one": ["Three"]}


@pytest.mark.parametrize(
    "files",
    [
        [system(inside=entries("a", "b", "a"))],
        [system(inside=entries("b", "a")), catalogue("One", inside=entries("a", "b"))],
        [
            system(),
            catalogue("One", inside=entries("a", "b"), links=["Two"]),
            catalogue("Two", inside=entries("b", "a"), links=["One"]),
        ],
    ],
    ids=["one file", "with the system", "two catalogues"],
)
def test_entries_that_contain_themselves_are_refused(files, tmp_path):
    with pytest.raises(Refusal, match="circle: A → B → A"):
        summary_of(tmp_path, *files)


def test_what_is_not_understood_is_counted_over_all_files(tmp_path):
    def modifiers(*attributes):
        inside = "".join(f"<modifier {each} value='1'/>" for each in attributes)
        entry = f"<selectionEntry id='e'><modifiers>{inside}</modifiers></selectionEntry>"
        return f"<selectionEntries>{entry}</selectionEntries>"

    odd = "type='shuffle' field='name'"
    one = catalogue("One", inside=modifiers(odd, "type='set' field='gold'"))
    two = catalogue("Two", inside="<costTypes><costType id='gold'/></costTypes>")
    summary = summary_of(tmp_path, system(inside=modifiers(odd)), one, two)
    assert summary.unsupported == {"modifier type=shuffle": 2}


def test_the_example_is_whole():
    (game,) = read_games(resources.EXAMPLE_GAME)
    summary = summarise(game)
    assert list(summary.catalogues.values()) == ["Fen Clans", "Harbour League"]
    assert not summary.missing
    assert not summary.unsupported
    elements = [element for file in game.files for element in file.parse().iter()]
    ids = [element.get("id") for element in elements if element.get("id")]
    assert len(ids) == len(set(ids))
    assert {e.get(key) for e in elements for key in ("targetId", "childId")} <= {*ids, "any", None}


@pytest.mark.parametrize(
    ("faction", "units", "points"),
    [
        ("harbour-league", ["harbour-captain", "dike-watch", "deckhands", "free-blades"], 175),
        ("fen-clans", ["bog-witch", "clan-spears", "fowlers", "peat-sleepers"], 205),
    ],
)
def test_the_example_makes_a_legal_warband(faction, units, points):
    game = Game(*read_games(resources.EXAMPLE_GAME))
    roster = add_force(game, new_roster(game, "Ours"), faction, "warband")
    assert evaluate(game, roster).breaches
    for unit in units:
        roster = select(game, roster, roster.forces[0].id, f"take-{unit}::{unit}")
    result = evaluate(game, roster)
    assert (list(result.breaches), result.totals[0].value) == ([], points)
