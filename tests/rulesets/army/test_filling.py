"""Fill and Scale make armies that someone would field."""

import pytest

from rulesets.army.model.gear import outfit_of
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.usual_squads import usual_size, usual_squad
from rulesets.army.planning.filling import fill, scale
from rulesets.army.planning.mix import shares_in
from rulesets.army.planning.plans import NoLegalArmy
from rulesets.games.library import ruleset_for
from tests.rosters import FEUDAL, army

GAMES = {"feudal": 3000, "realms": 150, "elements": 200, "midgard": 400, "skirmish": 500}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_filled_exactly_with_usual_squads(game):
    ruleset = ruleset_for(game)
    after = fill(Roster(ruleset=game, points_limit=GAMES[game]), ruleset).after
    assert after.legal and after.muster.points == GAMES[game]
    squads = after.muster.roster.squads
    assert len({squad.unit for squad in squads}) >= 4
    for squad in squads:
        usual = usual_squad(ruleset, squad.unit)
        assert usual.count <= 2 * squad.count <= 3 * usual.count
        assert squad.gear == usual.gear
    shares = shares_in(after.muster)
    assert all(abs(shares.get(key, 0) - each.share) < 0.2 for key, each in ruleset.mix.items())


@pytest.mark.parametrize("game", GAMES)
def test_each_unit_may_take_its_usual_gear(game):
    ruleset = ruleset_for(game)
    for key, unit in ruleset.units.items():
        assert set(unit.usual_gear) <= set(outfit_of(usual_squad(ruleset, key), ruleset).carried)


def test_leaning_gives_more_of_those_troops():
    roster = army({"points_limit": 4000})
    plain = shares_in(fill(roster, FEUDAL).after.muster)
    for lean in FEUDAL.mix:
        after = fill(roster, FEUDAL, lean).after.muster
        assert after.points == 4000 and shares_in(after)[lean] > plain[lean] + 0.05


def test_a_party_of_foes_is_filled_with_foes():
    midgard = ruleset_for("midgard")
    roster = Roster(ruleset="midgard", points_limit=300, squads=["ogre"])
    assert shares_in(fill(roster, midgard).after.muster) == {"foes": 1}


def test_without_any_data_dear_units_come_in_smaller_squads():
    units = {key: {"points": points} for key, points in {"a": 10, "b": 25, "c": 100}.items()}
    ruleset = Ruleset(id="test", units=units)
    assert [usual_size(ruleset, key) for key in units] == [20, 10, 1]
    filled = fill(Roster(ruleset="test", points_limit=550), ruleset).roster
    assert [(squad.unit, squad.count) for squad in filled.squads] == [
        ("a", 20),
        ("b", 10),
        ("c", 1),
    ]


@pytest.mark.parametrize(("points", "factor"), [(100, 0.5), (200, 1), (600, 3)])
def test_scaling_keeps_the_proportions_and_the_names(points, factor):
    counts = {"levy": 16, "archer": 16, "knight": 6}
    squads = [{"unit": unit, "count": count, "name": unit} for unit, count in counts.items()]
    roster = Roster(ruleset="elements", points_limit=200, squads=squads)
    after = scale(roster, ruleset_for("elements"), points).after.muster
    assert after.points == after.roster.points_limit == points
    assert [squad.name for squad in after.roster.squads[:3]] == list(counts)
    assert {u: after.models_of(u) for u in counts} == {u: n * factor for u, n in counts.items()}


def test_a_ruleset_changes_what_is_usual_and_troops_go_with_their_last_unit(tmp_path):
    path = tmp_path / "club.ruleset.yaml"
    path.write_text(
        "format: heerbann-ruleset/1\nid: club\nextends: feudal\n"
        "units:\n  Soldier: {Usual Size: 40, usual gear: Axe}\n"
        "categories: {mounted: removed}\nmix: {Foot: {share: 90 %}}\n"
    )
    ruleset = ruleset_for(path)
    assert list(ruleset.mix) == ["foot", "shooting", "clergy"]
    soldiers = fill(army({"points_limit": 3000}), ruleset).roster.squads[0]
    assert (soldiers.unit, soldiers.count, soldiers.gear) == ("soldier", 40, ("axe",))


def test_squads_of_a_fixed_size_set_no_end_to_an_army():
    ruleset = Ruleset(id="test", units={"a": {"points": 5, "size": 2}})
    with pytest.raises(NoLegalArmy, match="no largest army"):
        fill(Roster(ruleset="test"), ruleset)
