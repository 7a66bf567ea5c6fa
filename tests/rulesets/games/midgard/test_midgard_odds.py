from dataclasses import replace

import numpy as np
import pytest

from rulesets.battle.fighting import fight_out
from rulesets.dice.seeded import SeededDice
from rulesets.games.library import ruleset_for
from rulesets.games.midgard.rules import rules_of
from tests.encounters import Table, battle_of, fighter, in_party

CONDITIONS = list(rules_of(ruleset_for("midgard")).house.conditions)


class SameDice(SeededDice):
    """Shows the same face on every D20, and a 1 on any other die."""

    def __init__(self, face):
        super().__init__(0)
        self.face = face

    def throw(self, roll):
        return replace(
            super().throw(roll), faces=(self.face if roll.sides == 20 else 1,) * roll.count
        )

    def integers(self, least, past, count):
        return np.full(count, self.face)

    def random(self, count):
        return np.zeros(count)


def played_both_ways(at, face, rounds):
    """Everybody's LP after some rounds, by the tracker's rules and by the simulation."""
    engagement, now = at.engagement, at.now
    fight = fight_out(engagement, SameDice(face), now.fight(), rounds=rounds)
    after = engagement.game.take_up(engagement, fight)
    entrants = engagement.game.entrants(engagement, now)
    simulation = engagement.game.simulation(engagement, entrants, 1, SameDice(face))
    list(zip(range(rounds), simulation.play(), strict=False))
    tracked = [after.figures[who].LP for party in now.parties for who in now.standing(party.key)]
    return tracked, np.maximum(simulation.life, 0).tolist()


def crowd():
    def one(name, *gear, **values):
        return fighter(name, *gear, **{"attack": 10, "defence": 11, "damage": "1d6+2"} | values)

    attackers = [
        one("Ann", "dagger", agility=90, tactics=11),
        one("Bea", "longbow", shooting=11, agility=40, tactics=10),
        one("Cy", "fire_lance", magic=14, AP=7, agility=20, LP=5, tactics=9),
    ]
    defenders = [
        one("Dan", agility=30, tactics=7, attack=12),
        one("Eve", agility=80, defence=13, tactics=8),
        in_party("Wolves", one("Fang", agility=60, LP=6, tactics=6)),
        in_party("Wolves", one("Grey", agility=10, defence=9)),
    ]
    return Table(battle_of("midgard", attackers, defenders, field="none"))


@pytest.mark.parametrize("condition", CONDITIONS)
def test_with_the_same_dice_the_odds_play_each_condition_as_the_tracker_does(condition):
    def bring(encounter):
        for who, other, until in ((0, 3, 0), (3, 0, 2), (2, 5, 1), (5, 2, 0), (1, 4, 0), (4, 1, 0)):
            if condition == "exhausted":
                encounter.change(who, AP=0)
            elif condition == "grappling":
                encounter.change(who, grappling=other)
            else:
                encounter.afflict(who, condition, until)

    at, results = crowd().play(bring), []
    for face, rounds in ((9, 2), (12, 5)):
        tracked, simulated = played_both_ways(at, face, rounds)
        assert simulated == tracked
        results.append(tracked != played_both_ways(crowd(), face, rounds)[0])
    assert any(results) == (condition not in ("disengaged", "covered"))


def under_fire(armour=20, **situation):
    archer = fighter("Ann", "longbow", shooting=12, armour=armour, agility=90)
    return Table(battle_of("midgard", [archer], [fighter("Bob", AP=99, tactics=6)], **situation))


def test_a_figure_that_cannot_wound_the_archer_dodges_in_the_odds():
    at = under_fire(field="none")
    assert played_both_ways(at, 12, 3) == ([14, 14], [14, 14])
    fight = fight_out(at.engagement, SameDice(12), rounds=1)
    assert "Bob dodges missiles." in [line.text for line in fight.log]
    for armour, dodges in ((20, True), (0, False)):
        engagement = under_fire(armour).engagement
        game = engagement.game
        assert ("against defence" in game.first_attack(game.duel(engagement)).lines[-1]) == dodges


def test_a_figure_that_cannot_reach_the_archer_is_advised_to_dodge():
    at = under_fire(field=["." * 12]).do("initiative", dice=[20, 1]).do("first")
    now = at.do("stay").do("stay").now
    assert (at.turn, now.suggestion(now.turn).action) == ("Bob", "dodge")
