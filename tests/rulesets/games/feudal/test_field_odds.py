"""The odds of a field battle against the game itself."""

from random import Random

import numpy as np
import pytest

from benchmarks.field_battles import fought
from rulesets.battle.odds import settled
from rulesets.battle.state import OUTCOMES, ROLES
from rulesets.games.feudal.chances import passing, reaching
from rulesets.games.feudal.field.actions import Shoot
from rulesets.games.feudal.field.geometry import CONTACT, gap
from rulesets.games.feudal.field.saving import field_of, fight_of
from rulesets.games.feudal.odds import combat, simulation
from rulesets.games.feudal.odds.crowds import MOST_SQUADS, Crowds
from rulesets.games.feudal.odds.runs import Runs
from rulesets.games.feudal.playing import imagine_positions, play_out, play_phase
from rulesets.games.feudal.rolling import Rolls
from rulesets.progress import unwatched
from tests.battles import engaged, odds_of, side, squad
from tests.field_armies import random_battle
from tests.field_battles import on_field


class RiggedRolls(Rolls):
    """Gives the expected number of successes, rounded up from a fraction of 1 - `luck`."""

    def __init__(self, luck):
        super().__init__(None, None)
        self.luck = luck

    def binomial(self, count, chance):
        return np.floor(count * chance + self.luck).astype(np.int64)

    def random(self, size):
        return np.full(size, 1 - self.luck)

    def integers(self, _most):
        return 0

    def wounds(self, role, made, count, *_names):
        return int(self.binomial(count, made.chance))

    def on_table(self, role, message, needs, count, counted=None, **names):
        return int(self.binomial(count, reaching(needs[0]) * reaching(needs[1])))

    def test(self, role, message, value, count=1, **names):
        return int(self.binomial(count, passing(value)))


def begun(engagement):
    return field_of(engagement, engagement.game.begin(engagement))


@pytest.mark.parametrize("seed", range(30))
def test_with_the_same_dice_a_run_is_the_battle_on_the_field(seed, monkeypatch):
    random = Random(seed)
    field = begun(random_battle(random))
    field.rolls = rigged = RiggedRolls(random.uniform(0.2, 0.8))
    monkeypatch.setattr(simulation, "Rolls", lambda *_dice: rigged)
    for _phase in range(random.choice([0, 0, random.randrange(20)])):
        if field.round < 3 and not field.outcome:
            play_phase(field)
    batch = simulation.simulate(field, 1, rigged, unwatched)
    play_out(field)
    survivors = {role: batch.survivors[role][0].tolist() for role in ROLES}
    assert survivors == {role: [block.models for block in field.side(role)] for role in ROLES}
    assert (OUTCOMES[batch.outcomes[0]], batch.rounds[0]) == (field.outcome, field.round)


def test_runs_that_share_a_field_win_as_often_as_battles_on_their_own():
    army = side(squad(30, gear=["axe"]), squad(12, "mendicant", ["prayer_of_shelter"]))
    engagement = engaged(army, side(squad(28), squad(14, "archer", ["fire_bow"])), terrain="forest")
    outcomes = fought(engagement, 120, seed=1)
    share = outcomes.count("attacker_wins") / len(outcomes)
    assert 0.15 < share < 0.85
    assert odds_of(engagement).outcomes["attacker_wins"] == pytest.approx(share, abs=0.1)


@pytest.mark.parametrize(("on_first", "shown"), [(False, [15, 0, 36, 9]), (True, [30, 5, 0, 9])])
def test_a_group_shows_its_average_or_its_first_run_and_drops_what_is_gone_there(on_first, shown):
    field = on_field(side(squad(40), squad(9)), side(squad(40), squad(9)))
    runs = Runs(field, 4, np.random.default_rng(1))
    runs.life[:] = [[30, 10, 10, 10], [5, 0, 0, 0], [0, 36, 36, 36], [9, 9, 9, 9]]
    runs.settle(on_first=on_first)
    assert [block.life for block in field.squads] == shown
    assert runs.life.any(axis=1).tolist() == [life > 0 for life in shown]


def test_even_clear_odds_rest_on_a_large_batch():
    engagement = engaged(squad(40), squad(2), kind="field")
    estimates = [(o.runs, o.settled) for o in engagement.game.odds(engagement, unwatched)]
    assert estimates == [(200, False), (1_000, False), (10_000, True)]


def test_the_odds_of_a_fight_count_its_losses_and_its_ground():
    engagement = engaged(squad(30), squad(30), kind="field")
    field = begun(engagement)
    field.round, field.phase, field.active = field.last_round, "rally", "defender"
    field.squads[0].models = field.squads[0].models_before = 20

    def odds():
        fight = fight_of(field, engagement.game.begin(engagement))
        return settled(engagement.game.odds_from(engagement, fight, unwatched))

    assert (odds().outcomes["defender_wins"], odds().losses["attacker"].points) == (1, 100)
    field.held["attacker"] = 101
    assert odds().outcomes["attacker_wins"] == 1


def test_each_run_shoots_at_the_target_that_is_best_in_it():
    enemy = side(squad(20, "peasant"), squad(20, "peasant"))
    places = (36, 40), (26, 20), (46, 20)
    field = on_field(squad(30, "archer", ["longbow"]), enemy, *places, phase="shooting")
    runs = Runs(field, 2, RiggedRolls(0.5))
    runs.life[1:] = [[20, 0], [0, 20]]
    combat.shoot(runs, Shoot(0, 1))
    assert 0 < runs.life[1, 0] == runs.life[2, 1] < 20


@pytest.mark.parametrize(("round", "fight", "apart"), [(1, False, 18), (2, False, 6), (1, True, 3)])
def test_at_a_real_table_the_lines_are_taken_to_have_come_nearer(round, fight, apart):
    army = side(squad(20), squad(20), squad(20))
    field = on_field(army, army, real_table=True, phase="melee")
    field.round = round
    field.engage(field.squads[1], [field.squads[5]] * fight)
    imagine_positions(field)
    assert gap(field.squads[0], field.squads[3]) == pytest.approx(apart)
    assert (gap(field.squads[1], field.squads[5]) <= CONTACT) == fight


def test_the_losses_of_merged_crowds_go_back_to_their_squads():
    crowd = side(*[squad(2), squad(3, "knight")] * 30)
    engagement = engaged(crowd, squad(200), kind="field")
    crowds = Crowds(engagement)
    merged = crowds.merged.attacker
    assert len(merged.squads) <= MOST_SQUADS and merged.points == engagement.attacker.points
    batch = simulation.simulate(begun(crowds.merged), 5, np.random.default_rng(1), unwatched)
    left = crowds.parted(batch).survivors["attacker"]
    assert (left <= [2, 3] * 30).all() and left.sum() < 5 * 150
    assert (left @ engagement.attacker.prices == batch.survivors["attacker"] @ merged.prices).all()
