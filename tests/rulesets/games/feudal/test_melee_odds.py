"""One squad against one: the reference cases, icepool, and our three methods against each other."""

import csv
import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import icepool
import numpy as np
import pytest

from rulesets.battle.battle import load_battle
from rulesets.battle.fighting import fight_out, take_step
from rulesets.battle.simulation import margin_of
from rulesets.battle.state import OUTCOMES, ROLES, Fight, SquadState
from rulesets.battle.tracking import next_phase
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice
from rulesets.files.source import source_of
from rulesets.games.feudal.clash.setup import setup_of
from rulesets.games.feudal.clash.simulated import simulate
from rulesets.games.feudal.tables import dice_tables
from rulesets.games.library import ruleset_for
from rulesets.progress import unwatched
from tests.battles import engaged, odds_of, side, squad
from tests.encounters import RecordingDice

CASES = Path(__file__).parents[3] / "cases"


def test_every_cell_of_the_wound_table():
    _heading, *rows = csv.reader((CASES / "wound-table.csv").read_text().splitlines())
    cells = {(int(row[0]), v): cell for row in rows for v, cell in enumerate(row[1:], start=1)}
    assert len(cells) == 200
    for (strength, protection), cell in cells.items():
        needs = [11] if cell == "-" else [int(need.rstrip("+")) for need in cell.split("/")]
        chance = np.prod([(11 - need) / 10 for need in needs])
        sure_hit = squad(KK=10, K=strength)
        odds = odds_of(engaged(sure_hit, side(squad(KK=1, V=protection), pace="run")))
        assert odds.first_round["defender"].chances[1] == pytest.approx(chance), cell


@pytest.mark.parametrize("key", ["ranged_hit", "melee_hit", "spell_hit", "spell_effect"])
def test_the_four_even_tables(key):
    needs = [[min(max(6 + foe - own, 1), 11) for foe in range(1, 11)] for own in range(1, 11)]
    assert dice_tables(ruleset_for("feudal"))[key].needs[..., 0].tolist() == needs


def test_the_reference_cases():
    for line in (CASES / "melee.jsonl").read_text().splitlines():
        case = json.loads(line)
        odds = odds_of(engagement_of(load_battle(source_of(case["input"]))))
        assert odds.method == "exact"
        assert odds.outcomes == pytest.approx(case["answer"]["outcomes"], abs=1e-9)
        for role in ROLES:
            losses = case["answer"]["first_round"][f"{role}_losses"]
            assert odds.first_round[role].dense() == pytest.approx(losses, abs=1e-9)


def _coin(percent):
    share = Fraction(percent) / 100
    return icepool.coin(share.numerator, share.denominator)


def _outcomes(end):
    stands = end.map(lambda state: (state[0] > 0, state[1] > 0), star=False)
    orders = ((True, False), (False, True), (False, False), (True, True))
    return {key: float(stands.probability(o)) for key, o in zip(OUTCOMES, orders, strict=True)}


def test_a_swamp_and_life_points_agree_with_icepool():
    def sunk(life, lp):
        models = -(-life // lp)
        return _coin(30).if_else(life, max(models - 1, 0) * lp)

    def round_of(attacker, defender, kill):
        if not (attacker and defender):
            return attacker, defender, kill
        return icepool.map(
            lambda dealt, taken: icepool.tupleize(
                sunk(max(attacker - taken, 0), 2), sunk(max(defender - dealt, 0), 1), 15
            ),
            -(-attacker // 2) @ _coin(kill),
            defender @ _coin(25),
        )

    end = icepool.Die([(6, 4, 9)]).map(round_of, star=True, repeat="inf")
    odds = odds_of(engaged(squad(3, LP=2), side(squad(4), pace="creep"), terrain="swamp"))
    assert odds.outcomes == pytest.approx(_outcomes(end), abs=1e-12)


def test_a_forest_fire_agrees_with_icepool():
    def burnt(models, burning):
        return (
            (models @ _coin(50)).map(lambda dead: models - dead) if burning and models else models
        )

    def round_of(attacker, defender, burning):
        if not (attacker and defender):
            return attacker, defender, burning
        return icepool.map(
            lambda dealt, taken, lit: icepool.tupleize(
                burnt(max(attacker - taken, 0), burning or lit),
                burnt(max(defender - dealt, 0), burning or lit),
                burning or lit,
            ),
            attacker @ _coin("10.5"),
            defender @ _coin("17.5"),
            _coin(50),
        )

    end = icepool.Die([(3, 2, False)]).map(round_of, star=True, repeat="inf")
    odds = odds_of(engaged(squad(3, gear=["torch"]), side(squad(2), pace="run"), terrain="forest"))
    assert odds.outcomes == pytest.approx(_outcomes(end), abs=1e-12)


MELEES = {
    "open": (squad(8), squad(5), {}),
    "heroes": (squad(3, "knight"), squad(14), {}),
    "swamp": (squad(2, "knight", ["horse"]), squad(14), {"terrain": "swamp"}),
    "fire": (squad(14, gear=["torch"]), squad(1, "knight"), {"terrain": "forest"}),
    "volleys": (
        side(squad(8, "archer", ["fire_bow"]), pace="creep"),
        squad(6),
        {"attack": "shooting", "volleys": 2, "terrain": "forest"},
    ),
    "spells": (
        side(squad(2, "abbot", ["holy_fire"]), pace="creep"),
        squad(11),
        {"attack": "spell", "volleys": 2},
    ),
}


@pytest.mark.parametrize("name", MELEES)
def test_exact_odds_simulation_and_rolled_dice_agree(name):
    attacker, defender, situation = MELEES[name]
    engagement = engaged(attacker, defender, **situation)
    *_first, exact = engagement.game.odds(engagement, unwatched)
    assert 0.1 < exact.outcomes["attacker_wins"] < 0.9
    assert exact.length.mean == pytest.approx(exact.rounds, abs=0.01)

    batch = simulate(
        setup_of(engagement),
        engagement.game.begin(engagement),
        10_000,
        np.random.default_rng(1),
        unwatched,
    )
    dice = SeededDice(1)
    fights = [fight_out(engagement, dice) for _fight in range(60)]
    rolled = np.array([OUTCOMES.index(fight.outcome) for fight in fights])
    for outcomes in (batch.outcomes, rolled):
        for code, chance in enumerate(exact.outcomes.values()):
            share = (outcomes == code).mean()
            assert abs(share - chance) <= 1.5 * margin_of(share, len(outcomes))
    assert batch.rounds.mean() == pytest.approx(exact.rounds, rel=0.03)
    assert np.mean([fight.round for fight in fights]) == pytest.approx(exact.rounds, rel=0.2)
    for role in ROLES:
        lost = engagement.force(role).models - batch.survivors[role].mean()
        assert lost == pytest.approx(exact.losses[role].models.mean, rel=0.03)
        first = exact.first_round[role].mean
        assert batch.first_round[role].mean() == pytest.approx(first, abs=0.1)


@pytest.mark.parametrize("name", MELEES)
@pytest.mark.parametrize("rounds", [1, 2])
def test_the_odds_from_a_fight_under_way_agree_with_simulating_on(name, rounds):
    attacker, defender, situation = MELEES[name]
    engagement = engaged(attacker, defender, **situation)
    fight = fight_out(engagement, SeededDice(3), rounds=rounds)
    assert fight.outcome is None
    *_first, exact = engagement.game.odds_from(engagement, fight, unwatched)
    assert exact.length.mean == pytest.approx(exact.rounds, abs=0.01)

    setup = setup_of(engagement)
    batch = simulate(setup, fight, 4000, np.random.default_rng(1), unwatched)
    share = (batch.outcomes == 0).mean()
    assert abs(share - exact.outcomes["attacker_wins"]) <= 1.5 * margin_of(share, 4000)
    assert batch.rounds.mean() == pytest.approx(exact.rounds, rel=0.03)
    lost = engagement.defender.models - batch.survivors["defender"].mean()
    assert lost == pytest.approx(exact.losses["defender"].models.mean, rel=0.05)


def test_a_melee_under_way_has_the_odds_of_those_left_without_the_pace_bonus():
    engagement = engaged(squad(1000), squad(1000))
    fight = next_phase(engagement, engagement.game.begin(engagement))
    fight = fight.but(attacker=(SquadState(models=7),), defender=(SquadState(models=5),))
    odds = next(engagement.game.odds_from(engagement, fight, unwatched))
    fresh = odds_of(engaged(squad(7), side(squad(5), pace="run")))
    assert odds.method == "exact" and odds.outcomes == pytest.approx(fresh.outcomes)
    assert odds.rounds == pytest.approx(1 + fresh.rounds)
    assert odds.losses["attacker"].points == pytest.approx(9930 + fresh.losses["attacker"].points)


def test_160_a_side_are_exact_and_a_million_are_simulated():
    exact = odds_of(engaged(squad(160, V=3), side(squad(160, V=3), pace="run")))
    assert exact.method == "exact"
    assert sum(exact.outcomes.values()) == pytest.approx(1)
    assert exact.outcomes["attacker_wins"] == pytest.approx(exact.outcomes["defender_wins"])
    huge = odds_of(engaged(squad(1_000_000), squad(1_000_000)))
    assert (huge.method, huge.outcomes["defender_wins"]) == ("simulated", 1)
    assert huge.first_round["defender"].mean == pytest.approx(90_000, rel=0.001)


def test_only_the_impossible_reads_zero():
    odds = odds_of(engaged(squad(200), squad(1)))
    shown = [odds.describe(outcome).replace("\u00a0", " ") for outcome in OUTCOMES]
    assert shown == ["> 99.9 %", "< 0.1 %", "< 0.1 %", "0 %"]
    assert odds_of(engaged(squad(1, "emperor"), squad(9))).describe("attacker_wins") == "100\u00a0%"


@pytest.mark.parametrize("count", [3, 300])
def test_nobody_can_be_hurt(count):
    engagement = engaged(squad(count, V=20), squad(count, V=20))
    odds = odds_of(engagement)
    assert (odds.outcomes["stalemate"], odds.rounds) == (1, 1)
    fight = fight_out(engagement, SeededDice(0))
    assert (fight.outcome, fight.round) == ("stalemate", 1)


SLOW_MELEES = {
    "5,000 rounds": (squad(1, LP=200, V=9), squad(1, LP=200, V=9), {}),
    "few models": (squad(3, LP=16, V=11), squad(5, LP=6, V=11), {}),
    "one-sided": (squad(1, V=20), squad(60), {}),
    "swamp": (squad(240, K=5, V=20), squad(235, K=5, V=20), {"terrain": "swamp"}),
    "fire": (
        squad(2, "soldier", ["torch"], V=15, LP=9),
        squad(2, V=15, LP=8),
        {"terrain": "forest"},
    ),
}


@pytest.mark.parametrize("name", SLOW_MELEES)
def test_a_slow_melee_ends_as_the_exact_odds_say(name):
    attacker, defender, situation = SLOW_MELEES[name]
    engagement = engaged(attacker, defender, **situation)
    *_first, exact = engagement.game.odds(engagement, unwatched)
    assert exact.rounds > 150 and exact.length is None

    batch = simulate(
        setup_of(engagement),
        engagement.game.begin(engagement),
        1500,
        np.random.default_rng(1),
        unwatched,
    )
    for code, chance in enumerate(exact.outcomes.values()):
        share = (batch.outcomes == code).mean()
        assert abs(share - chance) <= 1.5 * margin_of(share, 1500)
    assert batch.rounds.mean() == pytest.approx(exact.rounds, rel=0.02)
    fight = fight_out(engagement, SeededDice(1))
    assert exact.outcomes[fight.outcome] > 0.1
    assert batch.rounds.min() <= fight.round <= batch.rounds.max()


def test_a_fight_of_billions_of_rounds_ends_and_can_be_saved():
    engagement = engaged(squad(1, V=20), squad(5, LP=1_000_000_000))
    fight = fight_out(engagement, SeededDice(0))
    assert fight.outcome == "attacker_wins"
    assert fight.round == pytest.approx(5e9 / 0.15, rel=0.001)
    assert any("are rolled together" in line.text for line in fight.log)
    assert Fight.model_validate(fight.model_dump(mode="json")).round == fight.round


def test_a_million_dice_are_drawn_at_once_and_none_are_rolled_in_vain():
    engagement, dice = (
        engaged(squad(1_000_000, V=20), squad(1_000_000)),
        RecordingDice(SeededDice(0)),
    )
    fight = fight_out(engagement, dice, rounds=1)
    assert fight.models("defender") == [pytest.approx(910_000, rel=0.002)]
    assert [(roll.side, roll.count) for roll in dice.rolls] == [("attacker", 12)] * 2
    assert fight == fight_out(engagement, SeededDice(0), rounds=1)


def test_a_round_set_by_hand_is_rolled_as_that_round():
    engagement = engaged(
        side(squad(1, gear=["short_bow"]), pace="creep"), squad(), attack="shooting"
    )

    def first_roll(fight):
        return take_step(engagement, fight, SeededDice(0)).log[0].text

    second = next_phase(engagement, engagement.game.begin(engagement))
    third = next_phase(engagement, second)
    assert [(each.round, each.phase) for each in (second, third)] == [(2, "melee"), (3, "melee")]
    assert "melee hits on 8+" in first_roll(second) and "melee hits on 6+" in first_roll(third)
    assert "on 8+" in first_roll(engagement.game.turn_to(engagement, third, 2, "melee"))


def test_a_caster_has_at_most_g_volleys():
    priest = side(squad(1, "priest", ["smite"]), pace="creep")
    seven, ten = (engaged(priest, squad(9), attack="spell", volleys=n) for n in (7, 10))
    assert odds_of(ten).outcomes == odds_of(seven).outcomes
    assert fight_out(ten, SeededDice(0)) == fight_out(seven, SeededDice(0))


def test_why_names_a_value_that_is_clamped():
    first, *_others = (e := engaged(squad(K=14), squad(KK=9))).game.why(e)
    assert [link.text for link in first.links] == [
        "cannot hit (KK 3 against 9, +2 for walking, read as 3 against 10)",
        "wound on 1+ (K 14 against V 5, read as 10 against 5)",
    ]


def test_a_simulation_claims_no_more_than_its_runs_allow():
    odds = odds_of(engaged(squad(50), squad(), distance=1))
    assert odds.settled and odds.runs == 10_000
    assert replace(odds, runs=600).describe("defender_wins") == "<\u00a00.5\u00a0%"
    assert odds.describe("attacker_wins") == ">\u00a099.9\u00a0%"


def test_the_chain_behind_a_number():
    engagement = engaged(squad(), squad())
    first, later, answer = engagement.game.why(engagement)
    assert first.lines == [
        "hit on 8+ (KK 3 against 3, +2 for walking), wound on 8+ (K 3 against V 5): 9\u00a0%"
    ]
    assert (later.chance, answer.chance) == pytest.approx((0.15, 0.25))
    tables = {table.id: table for table in engagement.game.tables(engagement.ruleset)}
    cells = [link.cell for link in first.links]
    assert [(c.row, c.column, tables[c.table].rows[c.row][c.column]) for c in cells] == [
        (2, 5, "8+"),
        (2, 5, "8+"),
    ]


@pytest.mark.parametrize(
    ("attacker", "attack", "chance"),
    [
        (squad(1, "archer", ["short_bow"]), "shooting", 0.4 * 0.3),
        (squad(1, "archer", ["short_bow", "axe"]), "shooting", 0.4 * 0.3),
        (squad(1, "marksman", ["handgun"]), "shooting", 0.6 * 0.8),
        (squad(1, "priest", ["smite"]), "spell", 0.7 * 0.7),
        (squad(1, "abbot", ["holy_fire"]), "spell", 1 - (1 - 0.8 * 0.8) ** 2),
    ],
)
def test_an_opening_volley_against_a_walking_soldier(attacker, attack, chance):
    odds = odds_of(engaged(side(attacker, pace="creep"), squad(), attack=attack))
    assert odds.first_round["defender"].dense() == pytest.approx([1 - chance, chance])
    assert odds.first_round["attacker"].dense() == [1, 0]
