"""What all games share, tried on feudal battles."""

from dataclasses import replace

import numpy as np
import pytest

from rulesets.army.model.roster import Squad
from rulesets.battle import fighting
from rulesets.battle.battle import dump_battle, load_battle
from rulesets.battle.game import BattleGame
from rulesets.battle.odds import format_chance
from rulesets.battle.overrides import overridden
from rulesets.battle.simulation import Batch, sharpen
from rulesets.battle.state import ROLES, SquadState
from rulesets.battle.tracking import set_tally
from rulesets.battle.worth import cheapest_to_win, fewest_more_to_win, fewest_to_win
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice
from rulesets.files.source import parse_source, read_source
from rulesets.games.library import ruleset_for
from rulesets.problems import Refusal
from rulesets.progress import Cancelled, unwatched
from tests.battles import EXAMPLES, battle, engaged, odds_of, side, squad


def test_a_file_holds_the_games_keys_among_the_others(tmp_path):
    roster = {"roster": str(tmp_path / "host.roster.yaml"), "pace": "creep"}
    value = battle(roster, squad(2), terrain="forest")
    data = dump_battle(value, tmp_path / "ford.battle.yaml")
    assert b"\nterrain: forest\n" in data and b"roster: host.roster.yaml" in data
    assert load_battle(parse_source(data, tmp_path / "ford.battle.yaml")) == value


def test_a_file_that_is_opened_and_saved_gains_no_quotes():
    engagement = engaged(squad(9), side(squad(9), dismounted=True), volleys=2)
    fight = fighting.fight_out(engagement, SeededDice(0), rounds=1).but(log=())
    saved = dump_battle(engagement.battle.but(fight=fight))
    assert b"volleys: 2\n" in saved and b"'" not in saved
    assert dump_battle(load_battle(parse_source(saved))) == saved


def test_a_fight_saved_after_every_step_ends_as_an_unbroken_one():
    value = load_battle(read_source(EXAMPLES / "feudal.battle.yaml"))
    engagement = engagement_of(value)
    unbroken = fighting.fight_out(engagement, SeededDice(4))
    fight, dice = engagement.game.begin(engagement), SeededDice(4)
    log = []
    while not fight.outcome:
        fight = fighting.take_step(engagement, fight, dice)
        fight = load_battle(parse_source(dump_battle(value.but(fight=fight)))).fight
        log += fight.log
        fight = fight.but(log=())
    assert (fight.outcome, fight.attacker, fight.defender, tuple(log)) == (
        unbroken.outcome,
        unbroken.attacker,
        unbroken.defender,
        unbroken.log,
    )
    assert fighting.fight_out(engagement, SeededDice(5)).log != unbroken.log


def test_a_fight_can_stop_after_some_rounds_and_its_log_is_bounded(monkeypatch):
    monkeypatch.setattr(fighting, "MOST_LOG_LINES", 5)
    fight = fighting.fight_out(engaged(squad(500), squad(500)), SeededDice(0), rounds=2)
    assert (fight.round, fight.outcome, len(fight.log)) == (3, None, 5)
    assert fight.log[0].text == "Earlier lines are left out."


def test_a_saved_fight_must_match_the_squads():
    engagement = engaged(squad(3), squad(3))
    fight = engagement.game.begin(engagement).but(attacker=(SquadState(models=4),))
    with pytest.raises(Refusal, match="does not match"):
        engagement_of(engagement.battle.but(fight=fight))


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0 %"), (1e-30, "< 0.1 %"), (0.09, "9 %"), (0.3144, "31.4 %"), (0.99999, "> 99.9 %")],
)
def test_chances_in_words(chance, text):
    assert format_chance(chance).replace("\u00a0", " ") == text


@pytest.mark.parametrize("chance", [0, 0.03, 0.5])
def test_estimates_sharpen_until_the_margin_is_one_point(chance):
    def coin(runs, generator, progress):
        lost = (generator.random(runs) < chance).astype(int)
        left = {"attacker": 1 - lost[:, None], "defender": lost[:, None]}
        return Batch(lost, left, np.ones(runs))

    *rough, last = sharpen(engaged(squad(), squad()), coin, unwatched)
    assert rough and all(odds.margin > 0.01 for odds in rough)
    assert 0 < last.margin <= 0.01 and last.runs >= 3000
    assert last.outcomes["defender_wins"] == pytest.approx(chance, abs=last.margin)
    assert last.losses["attacker"].points == pytest.approx(10 * last.outcomes["defender_wins"])


def test_any_game_has_odds_from_a_fight_under_way():
    engagement = engaged(squad(9), squad(9))
    last = (SquadState(models=1),)
    fight = engagement.game.begin(engagement).but(attacker=last, defender=last)
    rolled = next(BattleGame.odds_from(engagement.game, engagement, fight, unwatched))
    assert rolled.outcomes == pytest.approx(
        odds_of(engaged(squad(), squad())).outcomes, abs=rolled.margin
    )
    assert 8 < rolled.losses["defender"].models.mean < 9

    diceless = engaged(squad(9, "archer"), squad(3, "archer"), ruleset="elements")
    fight = diceless.game.begin(diceless).but(attacker=last)
    (odds,) = diceless.game.odds_from(diceless, fight, unwatched)
    assert odds_of(diceless).outcomes["attacker_wins"] == odds.outcomes["defender_wins"] == 1


def test_long_work_can_be_cancelled():
    def cancel(done):
        raise Cancelled

    engagement = engaged(squad(1_000_000), squad(1_000_000))
    with pytest.raises(Cancelled):
        next(engagement.game.odds(engagement, cancel))
    with pytest.raises(Cancelled):
        fighting.fight_out(engagement, SeededDice(0), progress=cancel)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("wanted", [0.05, 0.5, 0.99])
def test_the_fewest_that_win_agree_with_counting_up(role, wanted):
    def chance(count):
        sides = (squad(count), squad(2, "knight"))
        odds = odds_of(engaged(*(sides if role == "attacker" else sides[::-1])))
        return odds.outcomes[f"{role}_wins"]

    engagement = engaged(squad(2, "knight"), squad(2, "knight"))
    need = fewest_to_win(engagement, role, Squad(unit="soldier"), wanted, unwatched)
    assert need.squad.count == next(n for n in range(1, 99) if chance(n) >= wanted)
    assert need.points == 10 * need.squad.count


@pytest.mark.parametrize("search", [fewest_to_win, fewest_more_to_win])
def test_a_rough_estimate_that_flatters_does_not_lower_the_need(search, monkeypatch):
    engagement, soldier = engaged(squad(2), squad(8)), Squad(unit="soldier")
    true = search(engagement, "attacker", soldier, 0.75, unwatched)
    exact = engagement.game.odds

    def flattering(_game, trial, progress):
        *_rough, odds = exact(trial, progress)
        wins = min(odds.outcomes["attacker_wins"] + 0.9, 1)
        yield replace(odds, outcomes={**odds.outcomes, "attacker_wins": wins}, margin=0.02)
        yield odds

    monkeypatch.setattr(type(engagement.game), "odds", flattering)
    assert search(engagement, "attacker", soldier, 0.75, unwatched).squad == true.squad


def test_more_models_join_only_as_far_as_the_ladder_allows():
    def more(own, enemies):
        engagement = engaged(squad(own), squad(enemies))
        return fewest_more_to_win(
            engagement, "attacker", engagement.attacker.squads[0], 0.5, unwatched
        )

    alone = fewest_to_win(
        engaged(squad(), squad(100)), "attacker", Squad(unit="soldier"), 0.5, unwatched
    )
    assert more(90, 100).side == alone.side
    assert more(90, 100).points == alone.points - 900
    assert more(150, 100).squad.count == 0
    assert more(90, 140) is None, "160 commoners are the most"


def test_the_cheapest_unit_comes_first_and_the_hopeless_are_left_out():
    *_growing, needs = cheapest_to_win(engaged(side(), squad(1, V=14)), "attacker", 0.9, unwatched)
    assert [need.points for need in needs] == sorted(need.points for need in needs)
    units = {need.squad.unit for need in needs}
    assert "knight" in units and "soldier" not in units


@pytest.mark.parametrize(
    ("game", "unit", "stat", "typed", "kept"),
    [
        ("midgard", "fighter", "damage", "2W6+1", "2d6+1"),
        ("elements", "archer", "attacks", "4 fern", ({"value": 4, "phase": "ranged"},)),
        ("feudal", "soldier", "V", "3 / 9", (3, 9)),
    ],
)
def test_a_value_is_typed_in_either_language_and_kept_in_one(game, unit, stat, typed, kept):
    assert overridden(Squad(unit=unit), ruleset_for(game), stat, typed).profile == {stat: kept}


def test_tracking_by_hand():
    engagement = engaged(squad(3, "knight"), squad(1))
    fight = set_tally(engagement, engagement.game.begin(engagement), "attacker", 0, "wounds", 3)
    assert fight.attacker == (SquadState(models=2, wounds=1),)
    with pytest.raises(Refusal, match="began with 3"):
        set_tally(engagement, fight, "attacker", 0, "models", 4)
    fight = set_tally(engagement, fight, "defender", 0, "fled", 1)
    assert (fight.outcome, fight.defender) == ("attacker_wins", (SquadState(models=0, fled=1),))
    assert set_tally(engagement, fight, "defender", 0, "fled", 0).outcome is None
