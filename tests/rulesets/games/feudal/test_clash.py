"""A clash with given dice, and the situations that it forbids."""

import pytest

from rulesets.atlas.model.terrain import terrains
from rulesets.battle.fighting import fight_out, take_step
from rulesets.battle.state import SquadState
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice
from rulesets.dice.typed import RecordedDice
from rulesets.games.feudal.field.saving import field_of
from tests.battles import engaged, odds_of, side, squad


def stepped(engagement, *faces, fight=None):
    return take_step(engagement, fight or engagement.game.begin(engagement), RecordedDice(*faces))


def texts(fight):
    return [line.text for line in fight.log]


def test_both_sides_strike_at_once_and_a_second_die_follows_a_ten():
    fight = stepped(engaged(squad(2), squad(1, V=[3, 9])), 8, 9, 10, 9, 3, 6, 6)
    assert (fight.outcome, fight.models("attacker")) == ("attacker_wins", [1])
    assert [line.dice for line in fight.log[:3]] == [(8, 9), (10, 9), (3,)]
    assert texts(fight)[1] == "Soldiers → Soldier: wounds on 10/3+: 1 of 2"


def test_wounds_go_on_one_model_and_the_swamp_takes_it():
    engagement = engaged(squad(1), squad(2, LP=3), terrain="swamp")
    assert stepped(engagement, 8, 8, 1, 1, 3, 3).defender == (SquadState(models=2, wounds=1),)
    assert stepped(engagement, 8, 8, 1, 1, 3, 4).defender == (SquadState(models=1),)


def test_the_forest_saves_from_blows_but_not_from_its_fire():
    engagement = engaged(squad(1, gear=["torch"]), squad(1), terrain="forest")
    hit, wound, saved, lit, answer = 8, 8, 8, 6, 1
    fight = stepped(engagement, hit, wound, saved, lit, answer, 5, 6)
    assert "The forest is ablaze." in texts(fight)
    assert fight.outcome == "attacker_wins"


@pytest.mark.parametrize(
    ("attacker", "situation", "rule", "cause"),
    [
        (side(), {}, "empty_side", "Attacker: this side is empty"),
        (squad(0), {}, "empty_side", "empty"),
        (squad(1, "soldir"), {}, "unknown_unit", "Did you mean soldier"),
        (squad(1, gear=["laser"]), {}, "unknown_gear", "laser"),
        (squad(1, LP=0), {}, "profile", "LP must be at least 1"),
        (squad(1, Q=1), {}, "profile", "There is no value “Q”"),
        (squad(1, "knight", ["horse"]), {"terrain": "forest"}, "riders_in_forest", "Knight"),
        (side(squad(), squad(1, "peasant")), {}, "mixed_clash", "one sort"),
        (side(squad(), pace="run"), {}, "attacker_ran", "ran"),
        (squad(), {"attack": "shooting"}, "nothing_to_shoot", "nothing to shoot"),
        (squad(), {"attack": "spell"}, "nothing_to_shoot", "nothing to cast"),
        (squad(gear=["sling"]), {"attack": "shooting"}, "walker_shoots", "walked"),
        (
            side(squad(gear=["sling"]), pace="creep"),
            {"attack": "shooting", "terrain": "swamp"},
            "shooting_in_swamp",
            "swamp",
        ),
    ],
)
def test_a_forbidden_situation_names_its_cause_and_its_fix_works(attacker, situation, rule, cause):
    engagement = engaged(attacker, squad(), kind="clash", **situation)
    (problem,) = engagement.problems
    assert problem.rule == rule and cause in problem.message
    for fix in problem.fixes:
        assert not engagement_of(fix.apply(engagement.battle)).problems


def test_a_campaign_dismounts_riders_for_a_forest():
    plain = engaged(squad(3, "knight", ["warhorse"]), squad(20))
    in_forest = engagement_of(plain.game.on_terrain(plain, "forest", 1))
    on_foot = engaged(squad(3, "knight"), squad(20), terrain="forest")
    assert odds_of(in_forest).outcomes == odds_of(on_foot).outcomes
    assert plain.game.on_terrain(plain, "desert", 1).situation == {}


def test_each_province_has_its_landscape_and_a_layout_of_its_own():
    def field_in(terrain, province, soldiers=20):
        plain = engaged(squad(soldiers), squad(20), kind="field")
        engagement = engagement_of(plain.game.on_terrain(plain, terrain, province))
        return field_of(engagement, engagement.game.begin(engagement), None)

    landscapes = {terrain: field_in(terrain, 1).plan.landscape for terrain in (*terrains(), "")}
    assert landscapes == {
        **dict.fromkeys(("plains", "hills", "mountains", "desert", "tundra", ""), "open"),
        "forest": "forest",
        "swamp": "swamp",
    }
    assert field_in("hills", 7).pieces == field_in("hills", 7, soldiers=35).pieces
    assert field_in("hills", 7).pieces != field_in("hills", 8).pieces


@pytest.mark.parametrize(
    ("squads", "stat", "value"), [([0, 1], "K", 5), ([0, 1, 2], "K", 4), ([1, 2], "D", 9)]
)
def test_a_group_tests_on_its_highest_value_or_its_heros(squads, stat, value):
    engagement = engaged(side(squad(), squad(1, "templar"), squad(1, "abbot")), squad())
    for face, verdict in ((value, "passed"), (value + 1, "failed")):
        (line,) = engagement.game.test_value(
            engagement, "attacker", squads, stat, RecordedDice(face)
        )
        assert line.text.endswith(f"{value} or less: {verdict}")


@pytest.mark.parametrize("models", [15, 200])
def test_squads_of_one_sort_fight_as_one(models):
    foe, half = squad(2 * models, "burgher", LP=2), squad(models, LP=2)
    whole, split = (
        engaged(attacker, foe, terrain="swamp")
        for attacker in (squad(2 * models, LP=2), side(half, squad(0), half))
    )
    assert odds_of(split).outcomes == odds_of(whole).outcomes
    assert odds_of(split).losses["attacker"].points == odds_of(whole).losses["attacker"].points
    one, two = (fight_out(each, SeededDice(1), rounds=3) for each in (whole, split))
    assert two.models("attacker") == [one.models("attacker")[0] - models, 0, models]


def test_the_card_gives_a_vehicle_its_own_speeds():
    engagement = engaged(squad(1, "feudal_war_wagon"), squad())
    told = engagement.game.movement(engagement.attacker.outfits[0], engagement.ruleset)
    assert told == "Creep or stand 5, Walk 10, Run 20"
