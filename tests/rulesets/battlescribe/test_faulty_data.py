"""Data that is damaged, odd or newer than we are."""

import pytest

from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.breaches import Fault
from rulesets.battlescribe.evaluation.details import rules_of
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.library.summary import summarise
from rulesets.battlescribe.sources.finding import read_games
from rulesets.problems import Refusal
from tests import game_files
from tests.small_games import (
    Army,
    category,
    entry,
    game_of,
    group,
    limit,
    link,
    modifier,
    tag,
    when,
)


def test_dangling_links_and_doubled_ids_leave_the_rest_working():
    dangling = link("a1", "a2"), category("a3"), tag("infoLink", targetId="a4", type="rule")
    lost = (
        modifier("add", "category", "a5"),
        modifier("set", "a6", 1, when("atLeast", 1, "a7", "a8")),
    )
    twice = [entry("pike", pts=pts, shared_list=True) for pts in (1, 2)]
    army = Army(entry("pikes", *dangling, *lost, link("arms", "pike"), pts=10), *twice, dangling[0])
    army.add("arms", army.add("pikes"))
    assert (army.points, army.faults, army.evaluation.unchecked) == (11, [], {})


@pytest.mark.parametrize(
    "circle",
    [
        [
            entry("a", link("to-b", "b"), shared_list=True),
            group("b", link("to-a", "a"), shared_list=True),
        ],
        [entry("a", entry("b", link("up", "a")))],
        [entry("c", shared_list=True), entry("a", link("b", "c", link("up", "a")))],
        [tag("infoGroup", tag("infoLink", targetId="a"), id="a", shared_list=True)],
        [tag("forceEntry", tag("forceEntryLink", targetId="a"), id="a")],
    ],
)
def test_links_in_a_circle_are_refused_with_their_names(circle):
    with pytest.raises(Refusal, match=r"“Realm”, links go in a circle: A → (B → )?A"):
        Army(*circle)


def test_links_that_go_on_or_double_without_end_are_refused():
    def chain(make, levels, *ways):
        made = [
            make(f"e{n}", *(link(f"{way}{n}", f"e{n + 1}") for way in ways), shared_list=True)
            for n in range(levels)
        ]
        return entry("pikes", link("start", "e0")), *made

    with pytest.raises(Refusal, match="60 levels"):
        Army(*chain(entry, 2000, "a"))
    with pytest.raises(Refusal, match="20,000"):
        Army(*chain(group, 40, "a", "b")).add("pikes")


def test_catalogues_may_link_to_each_other_but_not_to_a_missing_one(tmp_path):
    files = {
        "a.gst": game_files.system(),
        "b.cat": game_files.catalogue("Knights", links=["Squires"]),
        "c.cat": game_files.catalogue("Squires", links=["Knights"]),
        "d.cat": game_files.catalogue("Pages", links=["Armoury"]),
    }
    game = Game(read_games(*game_files.written(tmp_path, files))[0])
    assert game.catalogue("knights").name == "Knights"
    with pytest.raises(Refusal, match=r"“Pages” needs .*: Armoury"):
        game.catalogue("pages")


UNKNOWN = {
    "modifier type=twist": modifier("twist", "pts", 1),
    "modifier field=colour": modifier("set", "colour", 1),
    "modifier affects=group": modifier("set", "pts", 1, affects="self.group"),
    "condition type=near": modifier("set", "pts", 1, when("near", 1, "self", "any")),
    "condition scope=table": modifier("set", "pts", 1, when("atLeast", 1, "table", "any")),
    "conditionGroup type=xor": modifier("set", "pts", 1, tag("conditionGroup", type="xor")),
    "constraint type=even": limit("even", 1),
    "constraint field=wounds": limit("max", 1, field="wounds"),
    "constraint value": limit("max", "many"),
    "constraint across": limit("max", 1, across=True),
    "<spells> in selectionEntry": tag("spell"),
    "rule glows": tag("rule", glows=True),
}


@pytest.mark.parametrize("what", UNKNOWN)
def test_what_we_do_not_understand_is_counted_and_touches_only_rosters_that_use_it(what):
    army = Army(entry("pikes", entry("odd", UNKNOWN[what])), entry("bows"))
    assert summarise(army.game.data).unsupported == {what: 1}
    army.add("bows")
    assert not army.evaluation.unchecked
    army.add("odd", army.add("pikes"))
    assert army.evaluation.unchecked == {what: 1}


def test_an_unknown_rule_on_an_option_that_is_not_chosen_goes_unchecked_too():
    raised = modifier("twist", "min", 1)
    army = Army(entry("pikes", entry("a", limit("even", 0)), entry("b", limit("min", 0), raised)))
    army.add("pikes")
    assert army.evaluation.unchecked == {"constraint type=even": 1, "modifier type=twist": 1}


def test_a_selection_whose_entry_has_gone_stays_as_it_was_stored():
    wall = tag("rule", id="wall")
    army = Army(
        entry("pikes", wall, entry("flag", limit("min", 1), pts=2), pts=10), entry("bows", pts=5)
    )
    unit, _bows = army.add("pikes"), army.add("bows")
    saved = with_answers(army.evaluation)
    later = evaluate(game_of(entry("bows", pts=6)), saved)
    assert [(b.fault, b.place.id) for b in later.breaches] == [(Fault.GONE, unit)]
    assert (later.totals[0].value, rules_of(later.node(unit))[0].name) == (18, "Wall")
    assert with_answers(later).forces[0].selections[0] is saved.forces[0].selections[0]
    stored = evaluate(None, saved)
    assert (stored.totals[0].value, stored.breaches, stored.node(unit).total) == (
        17,
        [],
        {"pts": 12},
    )
