"""What the computer does in a field battle, and what it may know."""

from random import Random

import pytest

from rulesets.dice.seeded import SeededDice
from rulesets.games.feudal.field.actions import (
    Attack,
    Cast,
    Join,
    Load,
    Manoeuvre,
    Move,
    Pray,
    Rest,
    Shoot,
    Teleport,
    Unload,
)
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.geometry import Piece, gap
from rulesets.games.feudal.field.performing import perform
from rulesets.games.feudal.field.saving import field_of, fight_of
from rulesets.games.feudal.field.victory import holder
from rulesets.games.feudal.playing import play_phase
from rulesets.games.feudal.rolling import Rolls
from rulesets.games.feudal.tactic.orders import orders
from tests.battles import engaged, side, squad
from tests.field_armies import random_side, random_situation
from tests.field_battles import on_field

ARCHERS = squad(20, "archer", ["longbow"])


def given(field):
    """The actions of the phase, which are carried out and must all be possible."""
    actions, role = [], field.active
    for action in orders(lambda: field.known_to(role), role):
        perform(field, action)
        actions.append(action)
    return actions


def only(kind, actions):
    return [action for action in actions if isinstance(action, kind)]


def begun(attacker, defender, **situation):
    engagement = engaged(attacker, defender, kind="field", **situation)
    return field_of(engagement, engagement.game.begin(engagement))


def planned(engagement, fight):
    """The actions of the attacker's phase. Nobody strikes, so nothing is revealed."""
    field, actions = field_of(engagement, fight), []
    for action in orders(lambda: field.known_to("attacker"), "attacker"):
        actions.append(action)
        if field.phase in ("deployment", "movement") and allowed(field, action):
            perform(field, action)
    return actions


def changed_by_known_gear(seed):
    """Whether the enemy's gear changes an action if it is known. As a secret it must not."""
    random = Random(seed)
    own, enemy, situation = random_side(random), random_side(random), random_situation(random)
    plain = [{**each, "gear": []} for each in enemy["squads"]]
    hiding = [{**each, "secret": each["gear"]} for each in enemy["squads"]]
    without, secret, known = (
        engaged(own, side(*squads), **situation) for squads in (plain, hiding, enemy["squads"])
    )
    begun = without.game.begin(without)
    field, differs = field_of(without, begun), False
    field.rolls = Rolls(SeededDice(seed), None)
    while not field.outcome:
        if field.active == "attacker":
            fight = fight_of(field, begun)
            expected = planned(without, fight)
            assert planned(secret, fight) == expected
            differs = differs or planned(known, fight) != expected
        play_phase(field)
    return differs


def test_the_enemys_secret_gear_changes_no_action():
    assert sum(map(changed_by_known_gear, range(12))) > 6


def test_the_foot_advances_in_a_line_and_takes_the_ground():
    army = side(*[squad(40)] * 4)
    field = on_field(army, army)
    given(field)
    line = sorted(field.side("attacker"), key=lambda block: block.x)
    assert max(block.y for block in line) - min(block.y for block in line) < 1.5 * line[0].depth
    assert holder(field, 1) == "attacker"


def test_heroes_join_a_squad_and_shooters_stand_back_as_far_as_they_reach():
    field = begun(side(squad(1, "emperor"), squad(80), ARCHERS), squad(80))
    archers, enemy = field.squads[2:]
    assert only(Join, given(field)) == [Join(0, 1)]
    assert 24 < gap(archers, enemy) <= archers.troop.weapon.range


def test_archers_concentrate_their_fire_on_those_whom_they_can_hurt():
    enemy = side(squad(20, V=15), squad(30, "peasant"), squad(30, "peasant"))
    places = (30, 40), (42, 40), (36, 30), (26, 22), (46, 22)
    field = on_field(side(ARCHERS, ARCHERS), enemy, *places, phase="shooting")
    first, second = only(Shoot, given(field))
    assert first.target == second.target != 2


def test_archers_creep_back_from_a_charge_and_can_still_shoot():
    field = on_field(ARCHERS, squad(20), (36, 36), (36, 24))
    field.squads[1].pace = "run"
    assert only(Move, given(field)) == [Move(0, "creep", (36, 39))]


def test_a_frail_squad_keeps_out_of_reach_of_a_charge_that_would_ruin_it():
    field = on_field(squad(20, "flagellant", ["axe"]), squad(160, gear=["axe"]), (36, 33), (36, 16))
    given(field)
    assert gap(*field.squads) > 9.5


def test_it_makes_no_charge_that_would_bring_a_second_enemy_onto_it():
    def charges(*others):
        enemy = side(squad(10, "peasant"), *others)
        field = on_field(squad(20, gear=["axe"]), enemy, (36, 32), (36, 24), (36, 17))
        given(field)
        return bool(field.squads[0].foes)

    assert charges() and not charges(squad(60, "burgher", ["sword"]))


def test_friends_nearby_do_not_lure_a_small_squad_into_its_death():
    army = side(squad(9, "peasant", ["club"]), squad(60), squad(60))
    field = on_field(army, squad(190), (36, 33), (20, 40), (52, 40), (36, 22))
    given(field)
    assert not field.squads[0].foes


def test_shooters_creep_the_last_stretch_into_range_and_stay_out_of_swamps():
    field = on_field(ARCHERS, squad(20), (36, 46), (36, 2))
    assert 3 < gap(*field.squads) - field.squads[0].troop.weapon.range < 6
    assert [move.pace for move in only(Move, given(field))] == ["creep"]
    swamp = Piece("swamp", 36, 36, 30, 12)
    field = on_field(
        squad(20, "archer", ["short_bow"]), squad(20), (36, 43), (36, 4), pieces=[swamp]
    )
    for _turn in range(4):
        field.squads[0].done = frozenset()
        given(field)
        assert field.squads[0].piece == -1
    assert gap(*field.squads) <= field.squads[0].troop.weapon.range + 3


def test_fighters_who_would_lose_by_waiting_cross_the_fire_in_time():
    field = on_field(squad(40, gear=["axe"]), squad(30, "archer", ["longbow"]), (36, 38), (36, 8))
    field.rolls = Rolls(SeededDice(0), None)
    while not (field.squads[0].foes or field.outcome):
        play_phase(field)
    assert field.squads[0].foes


def test_riders_go_round_a_forest_and_foot_leaves_one_that_burns():
    wood = Piece("forest", 36, 31, 12, 8)
    field = on_field(squad(5, "knight", ["warhorse"]), ARCHERS, (36, 38), (36, 8), pieces=[wood])
    for _phase in range(30):
        if not (field.squads[0].foes or field.outcome):
            play_phase(field)
    assert field.squads[0].foes
    fire = Piece("forest", 36, 40, 12, 8, burning=True)
    field = on_field(ARCHERS, squad(20, V=9), (36, 40), (36, 8), pieces=[fire])
    given(field)
    assert field.squads[0].piece == -1


def test_a_quick_march_brings_a_charge_home_and_a_technique_suits_the_armour():
    field = on_field(squad(20, "burgher"), ARCHERS, (36, 35), (36, 24))
    assert only(Manoeuvre, given(field)) == [Manoeuvre(0, "quick_march")]
    assert field.squads[0].foes
    for protection, technique in ((9, "mighty_blow"), (1, "")):
        foe = squad(20, V=protection)
        field = on_field(squad(20, "burgher", K=5), foe, (36, 27.1), (36, 24), phase="melee")
        assert given(field) == [Attack(0, 1, technique)]


def test_in_the_rally_phase_it_heals_blesses_prays_and_rests():
    army = side(
        squad(20, "mendicant", ["prayer_of_shelter"]),
        squad(2, "priest", ["healing"]),
        squad(2, "abbot", ["feudal_blessed_arms"]),
        squad(2, "priest", ["smite"]),
    )
    places = (36, 27.1), (30, 34), (36, 34), (42, 34), (36, 24)
    field = on_field(army, squad(20), *places, phase="rally")
    field.squads[0].life -= 3
    field.squads[3].spent_mana = 7
    assert set(given(field)) == {
        Pray(0, "prayer_of_shelter"),
        Cast(1, "healing", 0),
        Cast(2, "feudal_blessed_arms", 0),
        Rest(3),
    }


def test_artillery_stands_and_shoots():
    field = on_field(squad(1, "feudal_catapult"), squad(40), (36, 44), (36, 8))
    assert not only(Move, given(field))
    field.phase = "shooting"
    assert [shot.target for shot in given(field)] == [1]


def test_a_wagon_and_a_spell_take_squads_to_distant_ground():
    field = begun(side(squad(20), squad(1, "feudal_war_wagon")), squad(5), scenario="raid")
    assert only(Load, given(field)) == [Load(0, 1)]
    actions = []
    while field.round < 3 and not field.outcome:
        actions += given(field) if field.active == "attacker" else []
        play_phase(field, lambda _see, _role: iter(()))
    assert only(Unload, actions) and field.held["attacker"]
    army = side(squad(10), squad(2, "cardinal", ["feudal_hidden_path"]))
    field = on_field(army, squad(20), (54, 36), (60, 38), (8, 6), scenario="raid")
    (jump,) = only(Teleport, given(field))
    assert jump.to[1] < 20


@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_a_walk_that_just_reaches_the_ground_holds_it_from_either_edge(role):
    field = on_field(squad(160), squad(160))
    block = field.side(role)[0]
    field.put(block, (block.x, block.y + (-6 if role == "attacker" else 6)))
    assert holder(field, 1) == role
