"""One squad against one: the reference cases, icepool, and our three methods against each other."""

import csv
import json
from fractions import Fraction
from pathlib import Path

import icepool
import numpy as np
import pytest

from desktop.battle.lookup import engagement_of
from rulesets.battle.battle import load_battle
from rulesets.battle.fighting import fight_out
from rulesets.battle.simulation import margin_of
from rulesets.battle.state import OUTCOMES, ROLES
from rulesets.dice.seeded import SeededDice
from rulesets.files.source import source_of
from rulesets.games.feudal.simulated import simulate
from rulesets.games.feudal.tables import dice_tables
from rulesets.games.feudal.troops import setup_of
from rulesets.games.library import ruleset_for
from rulesets.progress import unwatched
from tests.battles import engaged, odds_of, side, squad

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

    batch = simulate(setup_of(engagement), 10_000, np.random.default_rng(1), unwatched)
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


def test_a_melee_that_only_one_side_can_lose_ends():
    engagement = engaged(squad(1, V=20), squad(5, LP=1_000_000))
    assert odds_of(engagement).outcomes["attacker_wins"] == 1
    assert fight_out(engagement, SeededDice(0)).outcome == "attacker_wins"


def test_the_chain_behind_a_number():
    engagement = engaged(squad(), squad())
    first, later, answer = engagement.game.why(engagement)
    assert str(first).endswith(
        "hit on 8+ (KK 3 against 3, +2 for walking), wound on 8+ (K 3 against V 5): 9\u00a0%"
    )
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
