"""Whole field battles: their kind, their victory, their files and their secrets."""

from pathlib import Path
from random import Random

import pytest

from rulesets.audience import PUBLIC
from rulesets.battle.battle import dump_battle, load_battle
from rulesets.battle.fighting import fight_out, survivors
from rulesets.battle.state import ROLES, enemy_of
from rulesets.battle.tracking import next_phase, set_tally
from rulesets.battle_games import engagement_of
from rulesets.dice.seeded import SeededDice
from rulesets.dice.typed import RecordedDice
from rulesets.files.source import parse_source, read_source
from rulesets.games.feudal.field.actions import Attack, Cast, EndPhase, Hold, Move, Pray, Shoot
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.geometry import CONTACT, gap
from rulesets.games.feudal.field.movement import furthest, wading_on
from rulesets.games.feudal.field.offers import offers
from rulesets.games.feudal.field.performing import perform
from rulesets.games.feudal.field.previews import preview
from rulesets.games.feudal.field.saving import field_of, fight_of
from rulesets.games.feudal.field.victory import holder, score
from rulesets.games.feudal.playing import act, play_out, play_phase
from rulesets.games.feudal.rolling import Rolls
from rulesets.games.library import ruleset_for
from rulesets.problems import Refusal
from rulesets.secrecy import known_battle
from tests.battles import engaged, odds_of, side, squad
from tests.field_battles import do, on_field, skip_to

CASES = Path(__file__).parents[3] / "cases" / "battles"
ARMOUR = ["great_helm", "plate_cuirass", "plate_trousers", "gauntlets", "iron_shoes"]


def case(name):
    return engagement_of(load_battle(read_source(CASES / f"{name}.battle.yaml")))


def reopened(engagement, fight):
    saved = dump_battle(engagement.pinned().but(fight=fight))
    return engagement_of(load_battle(parse_source(saved)))


def wins(engagement, battles):
    won = 0
    for seed in range(battles):
        field = field_of(engagement, engagement.game.begin(engagement))
        field.rolls = Rolls(SeededDice(seed), None)
        play_out(field)
        won += field.outcome == "attacker_wins"
    return won / battles


@pytest.mark.parametrize(
    ("attacker", "situation", "kind"),
    [
        (squad(5, gear=["spear"]), {}, "clash"),
        (side(squad(5), squad(9)), {}, "clash"),
        (squad(5, "knight", ["warhorse"]), {}, "clash"),
        (side(squad(5, gear=["sling"]), pace="creep"), {"attack": "shooting"}, "clash"),
        (squad(5), {"distance": 9}, "field"),
        (side(squad(5), squad(5, gear=["axe"])), {}, "field"),
        (squad(5, gear=["sling"]), {}, "field"),
        (squad(5, gear=["horse"]), {}, "field"),
        (squad(5, gear=["feudal_banner"]), {}, "field"),
        (squad(5, "priest", ["healing"]), {}, "field"),
        (squad(1, "feudal_ballista"), {}, "field"),
        (squad(5, gear=["sling"]), {"kind": "clash"}, "clash"),
        (squad(5), {"kind": "Field"}, "field"),
    ],
)
def test_a_battle_without_a_kind_is_a_clash_only_if_nothing_is_left_out(attacker, situation, kind):
    engagement = engaged(attacker, squad(5), **situation)
    assert engagement.game.facts(engagement) == {"kind": kind}
    changed = engagement.pinned().with_side("attacker", engagement.battle.defender)
    assert engagement_of(changed).settings["kind"] == kind


def test_paid_gear_counts_in_a_field_battle_and_a_clash_says_that_it_does_not():
    bare, paid = case("duel-bare"), case("duel-paid")
    assert (bare.settings["kind"], bare.remarks, paid.settings["kind"]) == ("clash", [], "field")
    clash = engagement_of(paid.battle.with_setting("kind", "clash"))
    assert odds_of(clash).outcomes == odds_of(bare).outcomes
    assert "gear for 530 points does nothing" in clash.remarks[0]
    assert "Spear" in engaged(squad(5, gear=["spear"]), squad(5)).remarks[0]
    assert engaged(squad(5), squad(5, gear=["spear"])).remarks == []


def test_splitting_the_archers_changes_little():
    whole, split = case("split-1"), case("split-2")
    assert whole.settings["kind"] == split.settings["kind"] == "field"
    assert odds_of(whole).outcomes == pytest.approx(odds_of(split).outcomes, abs=0.05)


def test_foot_never_stands_in_a_swamp():
    engagement = case("swamp-stop")
    field, waded = field_of(engagement, engagement.game.begin(engagement)), 0
    while not field.outcome:
        free = [
            b for b in field.standing(field.active) if field.terrain_of(b).wading and not b.foes
        ]
        before = {block: block.place for block in free if field.phase == "movement"}
        play_phase(field)
        assert all(block.place != place for block, place in before.items())
        waded += len(before)
    assert waded > 5


def test_a_squad_without_enemies_has_nowhere_to_wade():
    engagement = case("swamp-stop")
    field = field_of(engagement, engagement.game.begin(engagement))
    for block in field.standing("defender"):
        block.models = 0
    assert wading_on(field, field.standing("attacker")[0]) is None


def test_riders_outside_may_shoot_a_forest_alight():
    engagement = case("forest-riders")
    assert not engagement.problems
    field = field_of(engagement, engagement.game.begin(engagement))
    skip_to(field, "shooting")
    assert any(allowed(field, Shoot(0, piece=at)) for at in range(len(field.pieces)))


def test_by_hand_both_sides_get_their_turn_and_a_due_urge_test_is_recalled():
    engagement = engaged(side(squad(1, "emperor"), squad(40)), squad(9))
    fight = engagement.game.begin(engagement)
    for _phase in range(2):
        fight = next_phase(engagement, fight)
    fight = set_tally(engagement, fight, "attacker", 0, "models", 0)
    for _phase in range(10):
        assert (
            fight.round == 1 and "a ruler fell" in engagement.game.reminders(engagement, fight)[0]
        )
        fight = next_phase(engagement, fight)
    assert (fight.round, fight.phase) == (2, "movement")
    assert not engagement.game.reminders(engagement, fight)


@pytest.mark.parametrize(
    ("scenario", "faces", "first"),
    [("pitched", [6], "attacker"), ("pitched", [5], "defender"), ("ford", [], "attacker")],
)
def test_a_die_says_who_begins_and_both_sides_have_a_turn_in_each_round(scenario, faces, first):
    field, turns = on_field(squad(5), squad(6), phase="deployment", scenario=scenario, rounds=2), []
    do(field)
    do(field, None, *faces)
    while not field.outcome:
        turns.append((field.round, field.active))
        do(field)
    assert turns == [(round, role) for round in (1, 2) for role in (first, enemy_of(first))]


def end_round(field, *faces):
    skip_to(field, "rally", "defender")
    return do(field, None, *faces)


def test_ground_pays_the_side_with_more_life_there_and_decides_after_the_last_round():
    defender = side(squad(9), squad(1, "baron"))
    field = on_field(squad(22), defender, (36, 28), (36, 19), (14, 24), rounds=2)
    assert [holder(field, at) for at in range(3)] == [None, "attacker", None]
    end_round(field)
    assert (score(field, "attacker"), score(field, "defender"), field.outcome) == (224, 225, None)
    end_round(field)
    assert (field.outcome, field.round) == ("attacker_wins", 2)


def test_at_a_real_table_the_players_say_who_holds_the_ford():
    field = on_field(squad(10), squad(10), real_table=True, scenario="ford")
    do(field, Hold(0, "attacker"))
    end_round(field)
    assert field.held == {"attacker": 8, "defender": 0}


@pytest.mark.parametrize(("left", "outcome"), [(3, None), (2, "defender_wins")])
def test_an_army_breaks_below_the_break_point(left, outcome):
    field = on_field(squad(10), squad(1))
    field.squads[0].models = field.squads[0].models_before = left
    end_round(field)
    assert field.outcome == outcome


def test_an_emperor_whom_nobody_can_wound_neither_beats_nor_stalls_an_army():
    emperor = squad(1, "emperor", [*ARMOUR, "ring_of_warding"])
    field = on_field(squad(80), emperor, (30, 27), (30, 23))
    assert preview(field, Move(0, "walk", target=1)).kills == 0
    assert wins(engaged(squad(80), emperor, kind="field"), 5) == 1
    field = on_field(squad(20), side(emperor, squad(5)))
    field.squads[2].models = field.squads[2].models_before = 0
    end_round(field)
    assert field.outcome == "attacker_wins"


def test_the_computer_refuses_too_many_squads():
    with pytest.raises(Refusal, match="at most 400 squads"):
        fight_out(engaged(side(*[squad()] * 401), squad(), kind="field"), SeededDice(0))


def random_action(random, field):
    """One of the things that the window would offer, or the end of the phase."""
    block = random.choice(field.living(field.active) or field.squads)
    possible = [offer for offer in offers(field, block) if offer.reason is None]
    if not possible or random.random() < 0.1:
        return EndPhase()
    offer = random.choice(possible)
    targets = [target.action for target in offer.targets if target.reason is None]
    action = random.choice(targets) if targets else offer.action
    if not offer.needs_point:
        assert allowed(field, action)
        return action
    to = random.choice(field.enemies(block)).place if field.enemies(block) else (30, 24)
    if isinstance(action, Move):
        to = furthest(field, block, action.pace, to)
    return type(action)(**vars(action) | {"to": to or (random.uniform(0, 72), 24)})


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_offered_can_be_done_and_saved_and_the_battle_ends(seed):
    random, feudal = Random(seed), ruleset_for("feudal")
    special = [key for key, gear in feudal.gear.items() if gear.effects or gear.grants]

    def army():
        units = random.choices(list(feudal.units), k=2)
        squads = [squad(random.randint(0, 9), unit, random.sample(special, 6)) for unit in units]
        heroes = squad(1, "cardinal", random.sample(special, 9))
        return side(
            squad(12),
            *squads,
            heroes,
            squad(1, random.choice(["feudal_war_wagon", "feudal_catapult"])),
        )

    terrain, scenario = (("open", "raid"), ("forest", "pitched"), ("swamp", "ford"))[seed % 3]
    engagement = engaged(
        army(), army(), terrain=terrain, scenario=scenario, distance=12, real_table=seed == 3
    )
    fight = engagement.game.begin(engagement)
    field = field_of(engagement, fight)
    field.rolls, dice = Rolls(SeededDice(seed), None), SeededDice(seed)
    for _step in range(120):
        if allowed(field, action := random_action(random, field)):
            perform(field, action)
            fight = act(engagement, fight, action, dice)
            assert fight_of(field, fight) == fight
    again = reopened(engagement, fight)
    end = fight_out(engagement, SeededDice(1), fight)
    assert fight_out(again, SeededDice(1), again.battle.fight).log == end.log
    for force in engagement.forces:
        for left, each in zip(end.side(force.role), force.squads, strict=True):
            assert 0 <= left.models <= left.models + left.fled <= each.count


@pytest.mark.parametrize(
    "damage",
    [{"foes": [0]}, {"foes": [9]}, {"inside": 0}, {"piece": 99}, {"at": "nan 3"}, {"pace": "fly"}],
)
def test_a_damaged_field_is_refused(damage):
    engagement = engaged(squad(5), squad(5), kind="field")
    fight = engagement.game.begin(engagement)
    first, second = fight.own["squads"]
    with pytest.raises(Refusal, match="fight"):
        field_of(engagement, fight.but(own=fight.own | {"squads": [first | damage, second]}))


@pytest.mark.parametrize(
    ("foes", "hero"), [([1, 1], {"inside": 1}), ([1, 2], {"inside": 1, "foes": [0]})]
)
def test_a_saved_foe_counts_once_and_a_hero_only_with_his_squad(foes, hero):
    engagement = engaged(squad(5), side(squad(5), squad(1, "baron")), kind="field")
    fight = engagement.game.begin(engagement)
    changes = {"foes": foes}, {"foes": [0]}, hero
    squads = [each | change for each, change in zip(fight.own["squads"], changes, strict=True)]
    field = field_of(engagement, fight.but(phase="melee", own=fight.own | {"squads": squads}))
    returns = preview(field, Attack(0, 1)).returns
    assert [(each.striker.id, each.count) for each in returns] == [(1, 5), (2, 1)]


@pytest.mark.parametrize("name", ["lines-marching", "lines-melee"])
def test_a_fight_of_version_0_1_0_gets_positions_and_goes_on(name):
    engagement = case(name)
    fight = engagement.battle.fight
    field = field_of(engagement, fight)
    assert (engagement.settings["kind"], field.phase) == ("field", fight.phase)
    assert field.last_round == fight.round + 5
    for role in ROLES:
        assert [block.models for block in field.side(role)] == fight.models(role)
        for block, melee in zip(field.side(role), fight.own[role]["melee"], strict=True):
            assert bool(block.foes) == (melee != "0" and block.models > 0)
            assert all(gap(block, foe) <= CONTACT for foe in field.foes_of(block))
    assert field.squads[2].y < field.plan.squads[2].start[1]
    end = fight_out(engagement, SeededDice(3, position=fight.throws), fight)
    assert end.outcome and end.log[: len(fight.log)] == fight.log
    assert survivors(engagement, end, "attacker" if end.outcome == "attacker_wins" else "defender")


def test_the_enemy_and_the_public_see_no_secret_gear():
    gear = ["smite", "prayer_of_shelter", "relic"]
    priests = squad(3, "priest", gear) | {"secret": gear}
    secretive, bare = (
        engaged(squad(9), each, kind="field", distance=9) for each in (priests, squad(3, "priest"))
    )
    seen, plain = (field_of(e, e.game.begin(e), "attacker") for e in (secretive, bare))
    assert vars(seen.squads[1]) == vars(plain.squads[1])
    field = field_of(secretive, secretive.game.begin(secretive))
    skip_to(field, "spells", "defender")
    fight = fight_of(field, secretive.game.begin(secretive))
    for action in (Cast(1, "smite", 0), EndPhase(), Pray(1, "prayer_of_shelter")):
        fight = act(secretive, fight, action, RecordedDice(1, 1, 1))
    whole = secretive.continued(secretive.battle.but(fight=fight))
    assert b"Smite" in dump_battle(whole.battle) and b"prayer " in dump_battle(whole.battle)
    known = known_battle(whole, PUBLIC)
    told = dump_battle(known.battle).lower()
    assert not any(word in told for word in (b"smite", b"shelter", b"relic", b"mana"))
    places = [[block.place for block in field_of(e, e.battle.fight).squads] for e in (known, whole)]
    assert places[0] == places[1]
