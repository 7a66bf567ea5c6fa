"""Deployment and the movement phase of a field battle."""

from math import dist
from random import Random

import pytest

from rulesets.games.feudal.field.actions import (
    AddPiece,
    Attack,
    Deploy,
    GenerateTerrain,
    Join,
    Leave,
    Load,
    Manoeuvre,
    Move,
    RemovePiece,
    Shoot,
    Teleport,
    Unload,
)
from rulesets.games.feudal.field.checking import allowed, why_not
from rulesets.games.feudal.field.geometry import Piece, gap, overlaps
from rulesets.games.feudal.field.movement import furthest, reach
from rulesets.games.feudal.field.offers import can_act, offers
from rulesets.games.feudal.field.saving import field_of
from rulesets.games.feudal.field.strikes import group_value
from tests.battles import engaged, side, squad
from tests.field_battles import do, on_field, skip_to

RIDERS = squad(4, "knight", ["horse"])
FOREST, SWAMP = Piece("forest", 30, 24, 20, 8), Piece("swamp", 30, 24, 30, 20)


@pytest.mark.parametrize(
    ("troop", "reaches"),
    [(squad(5), (3, 6, 12)), (RIDERS, (6, 12, 24)), (squad(1, "feudal_war_wagon"), (5, 10, 20))],
)
def test_each_pace_has_its_reach_and_a_squad_moves_once(troop, reaches):
    for pace, far in zip(("creep", "walk", "run"), reaches, strict=True):
        field = on_field(troop, squad(), (10, 40))
        assert "too far" in why_not(field, Move(0, pace, (10, 39.9 - far)))
        do(field, Move(0, pace, (10, 40 - far)))
        assert (field.squads[0].y, field.squads[0].pace) == (40 - far, pace)
        assert "has moved" in why_not(field, Move(0, pace, (10, 40 - far)))
        assert not can_act(field, field.squads[0])


def test_walkers_engage_and_runners_stop_short():
    field = on_field(squad(10), squad(10), (30, 30), (30, 23))
    assert "Runners" in why_not(field, Move(0, "run", target=1))
    assert "cannot reach" in why_not(field, Move(0, "creep", target=1))
    assert 0.5 < gap(*field.squads, furthest(field, field.squads[0], "run", (30, 0))) < 0.7
    assert "bars the way" in why_not(field, Move(0, "run", (30, 19)))
    do(field, Move(0, "walk", target=1))
    assert [block.foes for block in field.squads] == [(1,), (0,)]


def test_a_second_charge_finds_room_beside_the_first():
    field = on_field(side(squad(10), squad(10)), squad(20), (30, 28), (32, 30.2), (30, 23))
    for id in (0, 1):
        do(field, Move(id, "walk", target=2))
    assert field.squads[2].foes == (0, 1)
    assert not overlaps(field.squads[0], field.squads[1], field.squads[0].place)


def test_only_a_withdrawal_or_great_numbers_get_a_squad_out_of_a_melee():
    field = on_field(squad(10, "squire"), squad(10), (30, 25.1), (30, 23))
    assert why_not(field, Move(0, "walk", (30, 30))) == "It is in melee."
    do(field, Manoeuvre(0, "withdraw"))
    assert "Runners" in why_not(field, Move(0, "run", (30, 30)))
    do(field, Move(0, "walk", (30, 30)))
    assert not field.squads[1].foes
    soldiers = on_field(squad(10), squad(10), (30, 25.1), (30, 23))
    assert "KK is too low" in why_not(soldiers, Manoeuvre(0, "withdraw"))
    host = on_field(squad(40), squad(1, "emperor"), (30, 25.85), (30, 23))
    assert host.squads[0].foes and allowed(host, Move(0, "run", (30, 15)))


def test_a_quick_march_goes_further_and_costs_protection_until_the_next_turn():
    field = on_field(squad(10), squad(10))
    block = field.squads[0]
    do(field, Manoeuvre(0, "quick_march"))
    skip_to(field, "melee", "defender")
    assert (reach(field, block, "walk"), block.values.v) == (9, (2, 4))
    skip_to(field, "movement")
    assert (reach(field, block, "walk"), block.values.v) == (6, (3, 5))


def test_riders_neither_enter_nor_cross_a_forest():
    field = on_field(side(RIDERS, squad(5)), squad(), (30, 32), (24, 32), pieces=[FOREST])
    for to in ((30, 24), (30, 16)):
        assert "cannot enter" in why_not(field, Move(0, "run", to))
    assert furthest(field, field.squads[0], "run", (30, 16)) == (30, 28.1)
    assert allowed(field, Move(1, "run", (24, 24)))


def test_in_a_swamp_foot_moves_exactly_4_and_never_stands():
    field = on_field(squad(5, gear=["sling"]), squad(), (30, 24), (30, 10), pieces=[SWAMP])
    assert "stop or slow" in why_not(field, Move(0, "creep", (30, 21)))
    assert "too far" in why_not(field, Move(0, "run", (30, 19)))
    assert "speed up" in why_not(field, Manoeuvre(0, "quick_march"))
    do(field)
    assert (field.squads[0].place, field.squads[0].pace) == ((30, 20), "walk")
    assert field.active == "defender"


def test_a_swamp_slows_those_who_run_into_it():
    field = on_field(squad(5), squad(), (30, 36), pieces=[SWAMP])
    assert furthest(field, field.squads[0], "run", (30, 0)) == (30, 30)


def test_the_furthest_place_is_allowed_and_no_place_beyond_it_is():
    random = Random(0)
    armies = side(squad(12), RIDERS, squad(30), squad(1, "baron"))
    for _field in range(25):
        places = [(random.uniform(15, 45), random.uniform(12, 36)) for _squad in range(8)]
        field = on_field(armies, armies, *places, pieces=[FOREST, Piece("swamp", 20, 32)])
        for block in field.side("attacker"):
            stuck = block.troop.mounted and block.piece == 0
            if block.foes or stuck or field.terrain_of(block).wading:
                continue
            pace, toward = random.choice(["walk", "run"]), random.choice(places[4:])
            way = [
                (block.x + (toward[0] - block.x) * t / 50, block.y + (toward[1] - block.y) * t / 50)
                for t in range(1, 51)
            ]
            best = max(
                (dist(block.place, p) for p in way if allowed(field, Move(block.id, pace, p))),
                default=0,
            )
            found = furthest(field, block, pace, toward)
            assert found is None or allowed(field, Move(block.id, pace, found))
            assert dist(block.place, found or block.place) > best - 1


def test_a_hero_who_joins_goes_along_is_hidden_and_leads_the_tests():
    army = side(squad(10), squad(1, "baron"), squad(1, "baron", ["horse"]))
    field = on_field(army, squad(5, gear=["short_bow"]), (30, 36), (36, 36), (24, 36), (30, 20))
    assert "only join riders" in why_not(field, Join(2, 0))
    assert "single hero" in why_not(field, Join(0, 1))
    do(field, Join(1, 0))
    do(field, Move(0, "walk", (30, 30)))
    assert field.squads[1].place == (30, 30)
    assert [group_value(field, field.squads[0], stat) for stat in "dk"] == [8, 6]
    skip_to(field, "shooting", "defender")
    assert "singled out" in why_not(field, Shoot(3, 1))
    skip_to(field, "movement")
    do(field, Leave(1))
    assert not overlaps(field.squads[1], field.squads[0], field.squads[1].place)
    assert allowed(field, Move(1, "walk", (field.squads[1].x + 1, field.squads[1].y + 5)))


def test_a_wagon_loads_what_fits_and_unloads_anywhere_but_in_a_swamp():
    army = side(squad(1, "feudal_war_wagon"), squad(20, gear=["sling"]), squad(2))
    field = on_field(army, squad(5), (30, 44), (38, 44), (24, 44), (60, 5), pieces=[SWAMP])
    do(field, Load(1, 0))
    assert "too little room" in why_not(field, Load(2, 0))
    do(field, Move(0, "run", (30, 28)))
    skip_to(field, "shooting")
    assert "rides in a vehicle" in why_not(field, Shoot(1, 3))
    skip_to(field, "movement")
    assert "swamp" in why_not(field, Unload(1))
    do(field, Move(0, "walk", (30, 36)))
    assert "not near" in why_not(field, Unload(1, (60, 40)))
    do(field, Unload(1, (30, 41)))
    assert (field.squads[1].place, field.squads[1].pace) == ((30, 41), "walk")


@pytest.mark.parametrize(("face", "place"), [(8, (50, 24)), (9, (36, 36))])
def test_a_teleport_takes_a_g_test_and_mana_and_counts_as_running(face, place):
    army = side(squad(1, "abbot", ["feudal_hidden_path"]), squad(20), squad(21))
    field = on_field(army, squad(), (30, 36), (36, 36), (22, 36))
    assert "so many" in why_not(field, Teleport(0, 2, (22, 24)))
    assert "out of range" in why_not(field, Teleport(0, 1, (66, 24)))
    do(field, Teleport(0, 1, (50, 24)), face)
    assert (field.squads[1].place, field.squads[0].mana) == (place, 4)
    assert (field.squads[1].pace == "run") == (face == 8)


def test_deployment_keeps_to_the_zones_and_terrain_can_be_changed():
    field = on_field(side(squad(10), RIDERS), squad(10), phase="deployment")
    assert "zone" in why_not(field, Deploy(0, (10, 30)))
    assert "other side" in why_not(field, Deploy(2, (10, 5)))
    do(field, Deploy(0, (10, 40)))
    assert "Riders stand" in why_not(field, AddPiece(Piece("forest", *field.squads[1].place)))
    do(field, AddPiece(Piece("forest", 10, 40)))
    assert field.terrain_of(field.squads[0]).save == 8
    do(field, RemovePiece(0))
    assert field.terrain_of(field.squads[0]).save is None
    layouts = [do(field, GenerateTerrain(seed)) or field.pieces for seed in (1, 2, 1)]
    assert layouts[0] == layouts[2] != layouts[1]
    for one, other in zip(field.pieces[::2], field.pieces[1::2], strict=True):
        assert (one.x + other.x, one.y + other.y) == pytest.approx((72, 48), abs=0.02)
    do(field)
    do(field, None, 6)
    assert "not done in this phase" in why_not(field, GenerateTerrain(1))


@pytest.mark.parametrize("terrain", ["open", "forest", "swamp"])
def test_large_armies_are_set_up_apart_on_ground_that_they_may_enter(terrain):
    army = side(
        *[squad(20), RIDERS, squad(1, "baron"), squad(1, "feudal_catapult"), squad(300)] * 8
    )
    engagement = engaged(army, army, terrain=terrain)
    field = field_of(engagement, engagement.game.begin(engagement))
    assert all(allowed(field, Deploy(block.id, block.place)) for block in field.side("attacker"))
    kinds = [field.ground, *(piece.terrain for piece in field.pieces)]
    assert field.ground == terrain or max(kinds, key=kinds.count) == terrain


def test_at_a_real_table_the_player_states_pace_terrain_and_target():
    field = on_field(side(squad(10), RIDERS, squad(3)), squad(10), real_table=True)
    assert "cannot enter" in why_not(field, Move(1, "walk", terrain="forest"))
    do(field, Move(0, "walk", terrain="forest", target=3))
    do(field, Move(2, "run"))
    assert (field.terrain_of(field.squads[0]).save, field.squads[3].foes) == (8, (0,))
    do(field)
    assert allowed(field, Attack(1, 3)) and "It ran" in why_not(field, Attack(2, 3))


def test_offers_give_the_reason_for_what_is_not_possible():
    field = on_field(
        squad(5, gear=["sling"]), side(squad(5), squad(5)), (30, 30), (30, 20), (60, 5)
    )
    charge = next(offer for offer in offers(field, field.squads[0]) if offer.title == "Charge")
    assert charge.reason == "It cannot reach them at this pace."
    skip_to(field, "shooting")
    shoot = offers(field, field.squads[0])[0]
    assert (shoot.reason, shoot.action) == (None, Shoot(0, 1))
    assert [target.reason for target in shoot.targets] == [None, "That is out of range."]


def test_offers_say_what_bars_a_charge_who_may_join_and_what_a_spell_does():
    own = side(RIDERS, squad(1, "priest", ["healing"]), squad(5))
    places = (30, 30), (60, 40), (60, 44), (30, 18)
    field = on_field(own, squad(5), *places, pieces=[FOREST])

    def offer(id, title):
        return next(each for each in offers(field, field.squads[id]) if each.title == title)

    assert offer(0, "Charge").reason == "The way to them is barred."
    assert offer(1, "Join a squad").reason == "Only a single hero can join a squad."
    skip_to(field, "rally")
    hint = offer(1, "Healing hands").hint
    assert "undoes a wound" in hint and hint.endswith(" mana.")
