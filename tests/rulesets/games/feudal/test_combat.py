"""The combat and rally phases of a field battle."""

import numpy as np
import pytest

from rulesets.dice.seeded import SeededDice
from rulesets.dice.typed import RecordedDice
from rulesets.games.feudal.field.actions import (
    Attack,
    Cast,
    Join,
    Move,
    Pray,
    React,
    Rest,
    Shoot,
)
from rulesets.games.feudal.field.checking import allowed, why_not
from rulesets.games.feudal.field.geometry import Piece
from rulesets.games.feudal.field.performing import perform
from rulesets.games.feudal.field.previews import describe, preview
from rulesets.games.feudal.field.rally import take_urge_tests, urge_cause
from rulesets.games.feudal.rolling import Counted, Rolls
from rulesets.problems import Refusal
from tests.battles import side, squad
from tests.field_battles import do, on_field, skip_to

ARCHERS = squad(4, "archer", ["short_bow"])
FOREST = Piece("forest", 30, 20, 12, 8)
NEAR = (30, 30), (30, 20)
TOUCHING = (30, 25.1), (30, 23)


@pytest.mark.parametrize(("pace", "chance"), [("run", 0.18), ("walk", 0.12), ("creep", 0.06)])
def test_a_slow_target_is_harder_to_hit(pace, chance):
    field = on_field(ARCHERS, squad(9), *NEAR, phase="shooting")
    field.squads[1].pace = pace
    shown = preview(field, Shoot(0, 1))
    assert (shown.blows[0].strike.chance, shown.kills) == pytest.approx((chance, 4 * chance))


def test_only_those_who_crept_shoot_and_only_once():
    field = on_field(side(ARCHERS, ARCHERS), squad(9), (30, 30), (40, 30), (30, 20))
    do(field, Move(0, "walk", (30, 29)))
    do(field)
    assert "too fast" in why_not(field, Shoot(0, 2))
    assert do(field, Shoot(1, 2), 9, 10, 8, 1, 8, 7)[-1] == "Soldiers: 1 fallen, 8 left"
    assert "has shot" in why_not(field, Shoot(1, 2))


def test_what_was_counted_at_the_table_is_not_rolled():
    def volley(counted, *faces):
        field = on_field(
            squad(20, "archer", ["short_bow"]), squad(9), real_table=True, phase="shooting"
        )
        do(field, Shoot(0, 1, counted=counted), *faces)
        return field.squads[1].models

    assert volley(Counted(hits=2), 8, 7) == 8
    assert volley(Counted(hits=12, wounds=5)) == volley(Counted(wounds=5)) == 4
    for impossible in (Counted(hits=21), Counted(hits=2, wounds=3), Counted(wounds=2, saved=1)):
        with pytest.raises(Refusal, match="at most"):
            volley(impossible)


def test_shots_that_are_left_over_go_to_a_squad_nearby():
    field = on_field(ARCHERS, side(squad(1), squad(9)), *NEAR, (36, 20), phase="shooting")
    do(field, Shoot(0, 1), *[10] * 14)
    assert [block.models for block in field.side("defender")] == [0, 6]


def test_artillery_hits_by_wk_has_a_least_range_and_must_stand():
    foes = side(squad(9), squad(9))
    field = on_field(
        squad(1, "feudal_catapult"), foes, (30, 44), (30, 35), (30, 5), phase="shooting"
    )
    assert "too near" in why_not(field, Shoot(0, 1))
    (shots,) = preview(field, Shoot(0, 2)).blows
    assert (shots.count, shots.strike.hit.own, shots.strike.harm.own) == (6, 5, 5)
    skip_to(field, "movement")
    do(field, Move(0, "creep", (31, 44)))
    skip_to(field, "shooting")
    assert "in which it moved" in why_not(field, Shoot(0, 2))


def test_riders_shoot_a_forest_alight_and_it_burns_only_those_in_it():
    riders, foes = squad(2, "burgher", ["fire_bow", "horse"]), side(squad(2), squad(2))
    field = on_field(riders, foes, (30, 36), (30, 20), (50, 20), pieces=[FOREST], phase="shooting")
    assert preview(field, Shoot(0, piece=0)).ignites == 0.5
    assert do(field, Shoot(0, piece=0), 6)[-1] == "Forest: caught fire"
    do(field)
    do(field, None, 6, 5, 1)
    assert [block.models for block in field.squads] == [2, 1, 2]


def test_a_forest_saves_and_a_plain_bow_lights_nothing():
    field = on_field(ARCHERS, squad(9), *NEAR, pieces=[FOREST], phase="shooting")
    assert "Only a flame" in why_not(field, Shoot(0, piece=0))
    do(field, Shoot(0, 1), 9, 9, 1, 1, 8, 8, 8, 7)
    assert field.squads[1].models == 8


def test_the_active_side_attacks_and_the_pace_counts_only_in_the_first_melee():
    field = on_field(squad(10), squad(10), (30, 28), (30, 23))
    charge = preview(field, Move(0, "walk", target=1))
    assert (charge.kills, charge.losses) == pytest.approx((0.9, 1.5))
    do(field, Move(0, "walk", target=1))
    skip_to(field, "melee")
    assert describe(field, preview(field, Attack(0, 1))) == describe(field, charge)
    skip_to(field, "melee", "defender")
    answer = preview(field, Attack(1, 0))
    assert (answer.kills, answer.losses) == pytest.approx((1.5, 2.5))


def test_all_strike_at_once_and_a_melee_must_be_fought():
    field = on_field(squad(1), squad(1), (30, 24.6), (30, 23), phase="melee")
    do(field, None, *[10] * 4)
    assert field.outcome == "both_destroyed"


def test_return_blows_are_shared_by_models_so_a_decoy_draws_few():
    army = side(squad(1), squad(19))
    field = on_field(army, squad(20), (30, 20.65), (30, 26.1), (30, 23), phase="melee")
    assert [preview(field, Attack(id, 2)).returns[0].count for id in (0, 1)] == [1, 19]
    do(field, Attack(1, 2, counted=Counted(wounds=19), returned=Counted(wounds=0)))
    assert preview(field, Attack(0, 2)).returns[0].count == 1


@pytest.mark.parametrize(("enemies", "blows"), [(2, 20), (5, 30), (17, 100)])
def test_only_so_many_blows_find_room_in_attack_and_in_return(enemies, blows):
    field = on_field(squad(100), squad(enemies), real_table=True, phase="melee")
    shown = preview(field, Attack(0, 1))
    assert shown.blows[0].count == blows
    cause = f"Only {blows} of 100 blows find room against a squad of {enemies}."
    assert (cause in describe(field, shown)) == (blows < 100)
    misses = Counted(hits=0)
    for each in (field, on_field(squad(enemies), squad(100), real_table=True, phase="melee")):
        log = do(each, Attack(0, 1, counted=misses, returned=misses))
        assert sum(line.endswith(f"0 of {blows}") for line in log) == 1
        assert any(line.startswith(f"Only {blows} of 100 blows") for line in log) == (blows < 100)


def test_blows_without_room_go_to_the_next_enemy_in_contact():
    foes = side(squad(2), squad(20))
    field = on_field(squad(50), foes, (30, 23), (30, 19.9), (30, 27.1), phase="melee")
    log = do(field, Attack(0, 1, counted=Counted(hits=0)), *[1] * (30 + 22))
    assert [line.rpartition(" ")[2] for line in log[1:3]] == ["20", "30"]


def test_a_preview_says_why_a_blow_is_in_vain():
    field = on_field(squad(5), squad(1, V=[20, 20], KK=[10, 10]), real_table=True, phase="melee")
    assert "No roll hits" in "".join(describe(field, preview(field, Attack(0, 1))))
    field = on_field(squad(5), squad(1, V=[20, 20], KK=[1, 1]), real_table=True, phase="melee")
    assert "No roll wounds" in "".join(describe(field, preview(field, Attack(0, 1))))


def test_the_preview_is_the_mean_of_the_dice():
    field = on_field(squad(20, "burgher"), squad(6, "knight"), (30, 25.6), (30, 23), phase="melee")
    action, lost = Attack(0, 1, "mighty_blow"), []
    for seed in range(1500):
        trial = field.copy()
        trial.rolls = Rolls(SeededDice(seed), None)
        perform(trial, action)
        lost.append([block.count - block.models for block in trial.squads])
    shown = preview(field, action)
    assert np.mean(lost, axis=0) == pytest.approx((shown.losses, shown.kills), abs=0.08)


def test_wk_decides_on_techniques_and_they_count_for_the_return_blows_too():
    assert "technique" in why_not(
        on_field(squad(10), squad(10), *TOUCHING, phase="melee"), Attack(0, 1, "mighty_blow")
    )
    field = on_field(squad(10, "burgher"), squad(10), *TOUCHING, phase="melee")
    shown = preview(field, Attack(0, 1, "mighty_blow"))
    blow, answer = shown.blows[0].strike, shown.returns[0].strike
    assert (blow.hit.own, blow.harm.own, answer.hit.against) == (3, 5, 3)


def test_reactions_answer_a_charge_or_a_volley():
    field = on_field(
        squad(3, gear=["sling"]),
        squad(2, "burgher", ["sling"], KK=[6, 4], WK=5),
        (30, 27),
        (30, 23),
    )
    assert "reaction" in why_not(field, React(0, "brace"))
    do(field, React(1, "take_cover"))
    assert preview(field, Shoot(0, 1)).blows[0].strike.harm.against == 7
    do(field, React(1, "brace"))
    assert preview(field, Move(0, "walk", target=1)).returns[0].strike.harm.own == 4
    do(field, React(1, "parting_shot"))
    do(field, Move(0, "walk", target=1))
    do(field)
    log = do(field, Attack(0, 1), 10, 10, 10, 10, 1, 1, 1)
    assert log[0].startswith("Burghers (Last volley) → ") and "melee hits on 9+: 0 of 1" in log[3]


def test_a_hero_strikes_with_his_squad_and_outlives_it():
    defender = side(squad(2), squad(1, "baron"))
    field = on_field(squad(10), defender, (30, 24.6), (30, 23), (40, 10), phase="deployment")
    skip_to(field, "deployment", "defender")
    do(field, Join(2, 1))
    skip_to(field, "melee")
    assert [each.striker.id for each in preview(field, Attack(0, 1)).returns] == [1, 2]
    do(field, Attack(0, 1, counted=Counted(wounds=9)), 1, 1, 1)
    do(field)
    assert (field.squads[2].inside, field.squads[2].life, field.outcome) == (None, 2, None)


def test_in_a_swamp_each_foot_squad_in_melee_takes_a_k_test():
    field = on_field(squad(10), squad(10), *TOUCHING, terrain="swamp", phase="melee")
    do(field, Attack(0, 1, counted=Counted(hits=0), returned=Counted(hits=0)))
    do(field, None, 3, 4)
    assert [block.models for block in field.squads] == [10, 9]


def test_spells_cost_mana_which_the_rally_and_rest_bring_back():
    field = on_field(squad(1, "priest", ["smite"]), squad(9), *NEAR, phase="spells")
    priest = field.squads[0]
    do(field, Cast(0, "smite", 1), 6, 4)
    assert (field.squads[1].models, priest.mana) == (8, 5)
    priest.spent_mana = 7
    skip_to(field, "rally")
    assert priest.mana == 1 and "did not fight" in why_not(field, Rest(0))
    skip_to(field, "spells")
    assert "mana" in why_not(field, Cast(0, "smite", 1))
    priest.wounds = 1
    skip_to(field, "rally")
    do(field, Rest(0))
    assert (priest.mana, priest.wounds) == (6, 0)


@pytest.mark.parametrize(("face", "protection"), [(6, 6), (7, 4)])
def test_a_prayer_counts_only_when_it_is_heard_and_for_one_round(face, protection):
    field = on_field(squad(5, "mendicant", ["prayer_of_shelter"]), squad(), phase="rally")
    do(field, Pray(0, "prayer_of_shelter"), face)
    assert not allowed(field, Pray(0, "prayer_of_shelter"))
    skip_to(field, "melee")
    assert field.squads[0].values.v[1] == protection
    skip_to(field, "rally")
    assert field.squads[0].values.v[1] == 4


def test_healing_undoes_fresh_deaths_revival_old_ones_and_support_boosts():
    casters = (
        squad(3, "priest", ["healing"]),
        squad(1, "cardinal", ["revival", "feudal_blessed_arms"]),
    )
    field = on_field(side(squad(9), *casters), squad(), (30, 30), (36, 30), (24, 30), phase="rally")
    field.squads[0].models, field.squads[0].life_before = 5, 6
    do(field, Cast(1, "healing", 0), 7, 7, 8)
    assert field.squads[0].models == 6
    other = field.copy()
    do(field, Cast(2, "revival", 0), 9)
    do(other, Cast(2, "feudal_blessed_arms", 0), 9)
    assert (field.squads[0].models, other.squads[0].values.k) == (7, 4)


HOST = side(squad(1, "emperor"), squad(5, "baron"), squad(1), squad(1), squad(40))


@pytest.mark.parametrize(
    ("left", "cause"),
    [
        ({1: 3}, None),
        ({1: 2}, "heroes"),
        ({2: 0}, None),
        ({2: 0, 3: 0}, "squads"),
        ({0: 0}, "ruler"),
        ({4: 3}, "shaken"),
    ],
)
def test_when_the_whole_side_tests_its_urge(left, cause):
    field = on_field(HOST, squad(9))
    for id, models in left.items():
        field.squads[id].models = models
    assert urge_cause(field, "attacker") == cause
    skip_to(field, "movement", "defender")
    skip_to(field, "movement")
    assert urge_cause(field, "attacker") is None


@pytest.mark.parametrize(
    ("gear", "left", "fled"),
    [([], 11, 0), ([], 10, 5), (["feudal_musician"], 10, 3), (["feudal_banner"], 10, 0)],
)
def test_half_flee_after_heavy_losses_unless_a_banner_or_a_musician_helps(gear, left, fled):
    field = on_field(squad(15, gear=gear), squad(5))
    field.squads[0].models = left
    field.rolls = Rolls(RecordedDice(7), None)
    take_urge_tests(field, "attacker")
    assert (field.squads[0].fled, field.squads[0].models) == (fled, left - fled)
