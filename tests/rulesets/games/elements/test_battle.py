"""The diceless battle: the reference cases, spells, and a slow version that counts unit by unit."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.battle.battle import BATTLE_FORMAT, Battle
from rulesets.battle.fighting import fight_out
from rulesets.battle.state import ROLES
from rulesets.battle_games import engagement_of
from rulesets.dice.typed import RecordedDice
from rulesets.files.source import source_of
from rulesets.games.library import ruleset_for
from rulesets.problems import Refusal
from tests.battles import engaged, odds_of, side, squad

CASES = (Path(__file__).parents[3] / "cases" / "elements.jsonl").read_text("utf-8").splitlines()


def fought(attacker, defender):
    return fight_out(engaged(attacker, defender, ruleset="elements"), RecordedDice())


def unit(count, survivability=1, ranged=0, melee=0, importance=1, type=None):
    values = (("ranged", ranged), ("melee", melee))
    attacks = [{"value": value, "phase": phase, "type": type} for phase, value in values if value]
    return squad(
        count, "archer", survivability=survivability, importance=importance, attacks=attacks
    )


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES], ids=range(len(CASES)))
def test_reference_case(case):
    engagement = engagement_of(source_of(case["input"]).read_as(BATTLE_FORMAT, Battle))
    fight = fight_out(engagement, RecordedDice())
    survivors = {role: fight.models(role) for role in ROLES}
    assert {"outcome": fight.outcome, "survivors": survivors} == case["answer"]
    assert odds_of(engagement).outcomes[fight.outcome] == 1


def slowly(sides):
    """Point by point. A squad is the arguments of `unit`."""
    armies = [
        [[s[1], at, s] for at, s in enumerate(squads) for _n in range(s[0])] for squads in sides
    ]
    phase, melees = 2, 0
    while all(armies):
        sums = [sum(each[2][phase] for each in army) for army in armies]
        melees += phase == 3
        if phase == 3 and not any(sums):
            break
        for army, damage in zip(armies, reversed(sums), strict=True):
            for _point in range(damage):
                if tough := next((each for each in army if each[0] > 1), None):
                    tough[0] -= 1
                elif army:
                    army.remove(min(army, key=lambda each: each[2][4]))
        phase = 3
    left = [
        [sum(e[1] == at for e in army) for at in range(len(s))]
        for army, s in zip(armies, sides, strict=True)
    ]
    return left, max(1, melees)


SQUADS = st.lists(
    st.tuples(
        st.integers(1, 12),
        st.sampled_from([1, 2, 30]),
        st.integers(0, 2),
        st.sampled_from([0, 0, 1]),
        st.integers(1, 3),
    ),
    min_size=1,
    max_size=3,
)


@given(SQUADS, SQUADS)
def test_skipping_like_phases_changes_nothing(attacker, defender):
    fight = fought(*(side(*(unit(*each) for each in squads)) for squads in (attacker, defender)))
    assert ([fight.models(role) for role in ROLES], fight.round) == slowly([attacker, defender])


def test_a_million_models_and_a_billion_phases_take_a_few_steps():
    fight = fought(unit(1, melee=1), unit(1_000_000, survivability=1000))
    assert (fight.outcome, fight.round, len(fight.log)) == ("attacker_wins", 1_000_000_000, 7)


@pytest.mark.parametrize(
    ("own", "enemy", "type", "killed"),
    [
        ("none", "none", "piercing", 10),
        ("fireball", "none", "piercing", 15),
        ("tailwind", "none", "piercing", 15),
        ("none", "earth_wall", "piercing", 4),
        ("none", "stone_skin", "piercing", 0),
        ("tailwind", "mist", "piercing", 8),
        ("none", "gale", "piercing", 0),
        ("none", "gale", "crushing", 10),
        ("none", "gale", None, 10),
        ("burning_blades", "none", "slashing", 15),
    ],
)
def test_spells_apply_together_and_to_the_types_that_they_name(own, enemy, type, killed):
    fight = fought(side(unit(10, ranged=1, type=type), spell=own), side(unit(40), spell=enemy))
    assert (fight.outcome, fight.models("defender")) == ("stalemate", [40 - killed])


@pytest.mark.parametrize(
    ("guests", "killed"), [("Fireball", 20), (["fireball", "tailwind"], 28), (["mist"], 15)]
)
def test_the_spells_of_guests_add_up(guests, killed):
    host = side(unit(10, ranged=1), spell="tailwind", guest_spells=guests)
    assert fought(host, unit(40)).models("defender") == [40 - killed]


def test_a_guests_unknown_spell_is_named():
    with pytest.raises(Refusal, match="“guest_spells” cannot be “hail”"):
        fought(side(unit(1), guest_spells=["hail"]), unit(1))


def test_a_ward_is_used_up_over_the_phases():
    assert fought(unit(1, ranged=2, melee=1), side(unit(1), spell="earth_wall")).round == 5


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        ({"importance": 11}, "between 1 and 10"),
        ({"survivability": 0}, "at least 1"),
        ({"attacks": [{"value": 1, "phase": "magic"}]}, "cannot be “magic”"),
        ({"attacks": [{"value": -1, "phase": "melee"}]}, "cannot be negative"),
        ({"attacks": [{"phase": "melee"}]}, "“value” is missing"),
    ],
)
def test_a_bad_value_is_named(profile, cause):
    (problem,) = engaged(squad(1, "archer", **profile), unit(1), ruleset="elements").problems
    assert cause in problem.message


def test_why_gives_the_sums_and_the_shield():
    engagement = engaged(
        side(squad(3, "crossbowman"), spell="fireball"), unit(1), ruleset="elements"
    )
    assert [reason.title for reason in engagement.game.why(engagement)][:3] == [
        "Attacker deals 11 in the ranged phase",
        "Attacker deals 3 in a melee phase, before losses",
        "Attacker takes 3 damage before anyone dies",
    ]


@pytest.mark.parametrize("points", [420, 1000])
def test_at_equal_points_every_unit_beats_some_and_loses_to_some(points):
    units = ruleset_for("elements").units
    armies = [squad(round(points / each.points), key) for key, each in units.items()]
    for own in armies:
        assert {"attacker_wins", "defender_wins"} <= {fought(own, foe).outcome for foe in armies}, (
            own
        )
