import pytest

from rulesets.games.midgard.field import SquareGrid, distance, read_field
from rulesets.problems import Refusal
from tests.encounters import Table, battle_of, fighter

ANN = fighter("Ann", agility=90)
BOB = fighter("Bob")


def table(attackers=(ANN,), defenders=(BOB,), field="none", **squares):
    at = Table(battle_of("midgard", list(attackers), list(defenders), field=field))
    for name, square in squares.items():
        at.play(lambda e, name=name, s=square: e.place(at.who(name), s))
    return at


def on_grid(attackers=(ANN,), defenders=(BOB,), rows=("." * 20,) * 9, **squares):
    return to_movement(table(attackers, defenders, list(rows), **squares))


def to_movement(at):
    return at.do("initiative", dice=[20, 1]).do("first")


def until(at, phase):
    """Everybody stays and does nothing."""
    idle = {"movement": "stay", "spells": "nothing", "actions": "nothing"}
    while at.now.phase != phase:
        to_movement(at) if at.now.phase == "initiative" else at.do(idle[at.now.phase])
    return at


def acting(*sides):
    return until(table(*sides), "actions")


def health(at, name):
    return at[name].LP, at[name].AP


@pytest.mark.parametrize(
    ("action", "die", "numbers", "words"),
    [
        ("check", 60, {"value": 60}, "passes"),
        ("check", 61, {"value": 60}, "fails"),
        ("check", 55, {"value": 60, "modifier": 10}, "fails"),
        ("success", 12, {"value": 8}, "makes"),
        ("success", 11, {"value": 8}, "fails"),
        ("success", 11, {"value": 8, "modifier": 1}, "makes"),
        ("resistance", 11, {"value": 12, "against": 23}, "resists"),
        ("resistance", 10, {"value": 12, "against": 23}, "fails"),
    ],
)
def test_the_three_kinds_of_roll(action, die, numbers, words):
    assert table().master("Ann", action, [die], **numbers).log[-1].startswith(f"Ann {words}")


def test_the_best_tactician_rolls_anyone_has_five_and_a_tie_is_rolled_again():
    at = table([ANN, fighter("Cid", tactics=9)], [fighter("Bob", tactics=0)])
    at.do("initiative", dice=[6, 10, 7, 10])
    assert at.log == [
        "The initiative is tied at 15, and is rolled again.",
        "Cid wins the initiative (16 against 15).",
    ]
    assert at.turn == "Cid"


def test_the_winner_decides_who_moves_first_and_agility_orders_each_party():
    at = table([fighter("Cid", agility=10), ANN], [BOB, fighter("Dag", agility=70)])
    at.do("initiative", dice=[9, 10], attacker=2).do("second")
    assert [at.now.names[who] for who in at.now.due()] == ["Dag", "Bob", "Ann", "Cid"]
    until(at, "actions")
    assert [at.now.names[who] for who in at.now.due()] == ["Ann", "Dag", "Bob", "Cid"]


def test_the_initiative_breaks_a_tie_in_agility():
    at = table([fighter("Ann")]).do("initiative", dice=[1, 20]).do("second")
    assert until(at, "actions").turn == "Bob"


SHORT = {"attack", "dodge", "trip", "grapple", "kneeling", "prone", "other 5"}
LONG = {"wield dagger", "flee", "cover", "other 10"}


@pytest.mark.parametrize(
    ("movement", "squares", "allowed"),
    [(12, 1, SHORT | LONG), (12, 2, SHORT), (12, 6, SHORT), (12, 7, set()), (13, 7, set())],
)
def test_the_distance_moved_decides_what_remains(movement, squares, allowed):
    at = to_movement(table([fighter("Ann", "dagger", agility=90, B=movement), fighter("Cid")]))
    until(at.do("move", squares=squares), "actions")
    legal = {offer.id for offer in at.now.offers() if not offer.why_not}
    assert legal == allowed | {"nothing", "drop", "other 1"}


def test_an_illegal_action_is_refused_with_its_reason():
    at = until(to_movement(table()).do("move", squares=7), "actions")
    with pytest.raises(Refusal, match="Squares moved: 7, limit 6"):
        at.do("attack", "Bob")


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ([11], (14, 16)),
        ([12, 8, 4], (14, 13)),  # exactly 20 hits, and the tie goes to the defender
        ([12, 7, 4], (12, 11)),
        ([20, 15, 4], (12, 11)),  # 27 is a success, but not enough against 28
        ([12, 7, 1], (14, 14)),
        ([12, 8, 1], (14, 16)),
    ],
)
def test_light_and_heavy_hits_with_shield_and_armour(dice, left):
    at = acting([ANN], [fighter("Bob", armour=3, shield=2)]).do("attack", "Bob", dice=dice)
    assert health(at, "Bob") == left


def test_modifiers_reach_all_three_rolls():
    at = acting().do("attack", "Bob", dice=[10, 10, 3], attack=2, defence=-3, damage=2)
    assert health(at, "Bob") == (8, 10)


def test_a_two_handed_weapon_leaves_no_hand_for_the_shield():
    at = acting([ANN], [fighter("Bob", "long_spear", "large_shield")])
    assert health(at.do("attack", "Bob", dice=[12, 20, 4]), "Bob") == (14, 11)


def test_without_stamina_one_is_defenceless_and_without_life_down():
    at = acting([ANN], [fighter("Bob", AP=0, LP=5)]).do("attack", "Bob", dice=[12, 4])
    assert at.battle.fight.outcome == "attacker_wins"
    assert at.battle.fight.models("defender") == [0]


@pytest.mark.parametrize(
    ("weapon", "squares", "lost"), [("long_spear", 6, 8), ("long_spear", 5, 5), ("longsword", 6, 5)]
)
def test_a_charge_helps_long_weapons(weapon, squares, lost):
    at = to_movement(table([fighter("Ann", weapon, agility=90)])).do("move", squares=squares)
    assert ("+3 for the charge" in until(at, "actions").offer("attack").hint) == (lost == 8)
    assert 14 - lost == at.do("attack", "Bob", dice=[12, 1, 4])["Bob"].LP


ARCHER = fighter("Ann", "crossbow", agility=90, shooting=10)


def test_a_shot_uses_ammunition_and_only_dodging_defends():
    at = acting([ARCHER]).do("attack", "Bob", dice=[10, 2, 2])
    assert health(at, "Bob") == (11, 13)
    until(at, "spells").do("dodge").do("attack", "Bob", dice=[10, 8, 2, 2])
    assert health(at, "Bob") == (11, 10)
    assert at.now.round == 3, "dodging was Bob's action"
    assert not at["Bob"].conditions
    for _shot in range(6):
        until(at, "actions").do("attack", "Bob", dice=[1]).do("nothing")
    assert until(at, "actions").offer("attack").why_not == "No ammunition is left."
    assert at.master("Ann", "restock").offer("attack").why_not is None


def test_shots_need_range_sight_and_elbow_room():
    foes = [fighter(name) for name in ("Far", "Hidden", "Open")]
    slinger = fighter("Ann", "sling", agility=90, shooting=10)
    rows = ["." * 20, "." * 20, "X" + "." * 19, "." * 20]
    at = on_grid([slinger], foes, rows, Ann=(0, 0), Far=(13, 0), Hidden=(0, 3), Open=(12, 0))
    why_not = until(at, "actions").offer("attack").aim.why_not
    assert [why_not(who) for who in (1, 2, 3)] == [
        "Out of range.",
        "An obstacle is in the way.",
        None,
    ]
    at.play(lambda encounter: encounter.place(3, (1, 0)))
    assert at.offer("attack").why_not == "Not within a foe's zone of control."


def test_entering_a_zone_of_control_ends_the_move():
    at = on_grid(rows=["." * 20] * 3, Ann=(0, 1), Bob=(4, 1))
    reachable = at.now.reachable(0)
    assert set(reachable) == {(x, y) for x in range(4) for y in range(3)}
    with pytest.raises(Refusal, match="cannot reach"):
        at.do("move", square=(6, 1))
    assert at.master("Bob", "condition prone").now.reachable(0)[6, 1] == 6


def test_obstacles_lengthen_the_way_and_comrades_are_passed_but_not_stood_on():
    rows = [".X.......", ".X.......", "........."]
    at = on_grid([ANN, fighter("Cid")], rows=rows, Ann=(0, 0), Cid=(1, 2), Bob=(8, 0))
    assert (1, 2) not in at.now.reachable(0)
    assert at.do("move", square=(2, 0))["Ann"].moved == 4


def test_nobody_squeezes_between_obstacles_that_touch():
    field = read_field([".X", "X."])
    assert field.ways((0, 0), 5, (), ()) == {(0, 0): 0}
    assert not field.in_sight((0, 0), (1, 1))


@pytest.mark.parametrize(("die", "free"), [(8, True), (7, False)])
def test_a_zone_of_control_holds_until_one_disengages(die, free):
    at = on_grid(Ann=(3, 1), Bob=(4, 1))
    with pytest.raises(Refusal, match="disengage first"):
        at.do("move", square=(2, 1))
    until(until(at, "actions").do("disengage", dice=[die]), "movement")
    assert ((0, 1) in at.now.reachable(0)) == free


def test_melee_needs_a_neighbour():
    at = until(on_grid(Ann=(2, 1), Bob=(4, 1)), "actions")
    assert at.offer("attack").why_not == "Out of reach."


def test_a_tripped_figure_fights_worse_crawls_and_must_stand_up():
    assert not acting().do("trip", "Bob", dice=[15])["Bob"].conditions
    at = acting().do("trip", "Bob", dice=[16, 7])
    assert at.chances("attack", "Ann")["Miss"] == 0.75
    assert at.now.movement(1) == 1
    assert at.offer("flee").why_not == "Must stand up first."
    assert not at.do("stand")["Bob"].conditions


def test_a_grapple_binds_both_and_leaves_them_open_to_others():
    at = acting([ANN, fighter("Cid", agility=80)]).do("grapple", "Bob", dice=[12, 7])
    assert at.chances("attack", "Bob")["Light"] == 0
    at.do("nothing")
    assert at.now.movement(2) == 0
    assert at.offer("attack").title == "Attack: Bare hands"
    with pytest.raises(Refusal, match="only the opponent"):
        at.do("attack", "Cid")
    assert Table(at.battle).do("disengage", dice=[51]).now.partner(0) == 2
    assert at.do("disengage", dice=[50]).now.partner(0) is None


def test_flight_draws_a_parting_blow_unless_a_comrade_covers_it():
    sides = [fighter("Cid", agility=95), ANN], [BOB]
    at = until(on_grid(*sides, Cid=(3, 2), Ann=(3, 1), Bob=(4, 1)), "actions")
    alone = Table(at.battle).do("nothing").do("flee", dice=[12, 3])
    assert (alone["Ann"].gone, alone["Ann"].LP) == (True, 10)
    at.do("cover", "Ann").do("flee")
    assert (at["Ann"].gone, at["Ann"].LP) == (True, 14)
    assert at.battle.fight.attacker[1].fled == 1


def test_weapons_are_changed_dropped_and_picked_up():
    at = acting([fighter("Ann", "hand_axe", agility=90, damage_bonus=2)]).do("wield hand_axe")
    until(at.do("nothing"), "actions").do("attack", "Bob", dice=[13, 1, 1])
    assert at["Bob"].LP == 10
    until(at.do("nothing"), "actions").do("drop").do("nothing")
    assert until(at, "actions").offer("attack").title == "Attack: Bare hands"
    assert at.do("pick hand_axe")["Ann"].weapon == "hand_axe"


def wizard(*spells, **values):
    caster = fighter("Ann", *spells, agility=40, magic=14, **values)
    return until(
        table([caster], [fighter("Bob", armour=2, mental=5, bodily=10, physical=15)]), "spells"
    )


@pytest.mark.parametrize(
    ("spell", "dice", "left", "conditions"),
    [
        ("fire_lance", [5], (14, 16), set()),
        ("fire_lance", [6, 4, 4, 3], (9, 9), set()),
        ("fire_lance", [6, 5, 4, 3], (14, 13), set()),
        ("wither", [6, 9, 4], (10, 12), set()),
        ("wither", [6, 10], (14, 16), set()),
        ("terror", [6, 14], (14, 16), {"afraid"}),
        ("terror", [6, 15], (14, 16), set()),
    ],
)
def test_a_spell_is_announced_paid_rolled_and_resisted(spell, dice, left, conditions):
    at = wizard(spell).do(f"cast {spell}", "Bob")
    paid = at["Ann"].AP
    assert paid == (13 if spell == "fire_lance" else 14)
    assert at.turn == "Bob", "announced first, but cast in order of agility"
    at.do("nothing").do("cast", dice=dice)
    assert (health(at, "Bob"), set(at["Bob"].conditions), at["Ann"].AP) == (left, conditions, paid)


def test_casting_time_and_materials():
    at = wizard("thunderbolt", AP=30)
    for _casting in range(2):
        until(at, "spells").do("cast thunderbolt", "Bob").do("nothing").do("cast")
        assert at.now.movement(0) == 1
        until(at, "actions").do("nothing").do("cast", dice=[1])
    assert until(at, "spells").offer("cast thunderbolt").why_not == "Its materials are used up."


def test_a_spell_must_be_affordable_and_announced():
    at = wizard("fire_lance", AP=2)
    assert at.offer("cast fire_lance").why_not == "Costs 3 AP, and 2 are left."
    assert "announced" in at.do("nothing").do("nothing").offer("cast").why_not


def test_a_sleeper_has_no_turn_until_it_is_hit():
    at = wizard("sleep").do("cast sleep", "Bob").do("nothing").do("cast", dice=[20, 1])
    assert until(at, "actions").turn == "Ann"
    assert at.do("attack", "Bob", dice=[12, 1]).turn == "Bob"


def test_healing_raises_the_fallen_but_not_above_their_values():
    healer = fighter("Ann", "heal_wounds", magic=14, agility=90)
    at = table([healer, fighter("Cid", LP=5)]).master("Cid", "health", LP=0, AP=0)
    until(at, "spells").do("cast heal_wounds", "Cid").do("cast", dice=[6, 6])
    assert health(at, "Cid") == (5, 8)
    assert at.battle.fight.models("attacker") == [1, 1]


@pytest.mark.parametrize(("down", "up"), [({"LP": 0}, {"LP": 1}), (None, None)])
def test_who_gets_up_under_another_figure_steps_aside(down, up):
    at = on_grid([ANN, fighter("Cid")], Ann=(9, 4), Cid=(0, 0))
    action = "health" if down else "leave"
    at.master("Ann", action, **down or {}).play(lambda encounter: encounter.place(2, (9, 4)))
    at.master("Ann", action, **up or {})
    assert (at["Bob"].square, distance(at["Ann"].square, (9, 4))) == ((9, 4), 1)


@pytest.mark.parametrize("rows", [["..", ".X"], ".. .x", [". .", ". #"]])
def test_the_field_as_people_type_it(rows):
    assert read_field(rows) == SquareGrid(2, 2, frozenset({(1, 1)}))


def test_a_ragged_field_names_the_row():
    with pytest.raises(Refusal, match="Row 2"):
        table(field=["...", ".."]).now.turn  # noqa: B018


def suggested(at):
    return at.now.suggestion(at.now.turn)


@pytest.mark.parametrize(("foe", "stop"), [(7, 6), (10, 6), (19, 12)])
def test_the_suggestion_does_not_run_up_to_a_foe_without_time_to_strike(foe, stop):
    at = on_grid([fighter("Ann", B=12)], rows=["." * 20], Ann=(0, 0), Bob=(foe, 0))
    assert suggested(at).square == (stop, 0)


def test_one_suggestion_does_for_a_party_that_has_nothing_to_decide():
    foes = [fighter("Bob", "longbow", shooting=12), fighter("Dag", "wither", magic=12)]
    places = {"Ann": (1, 1), "Cid": (1, 2), "Dag": (2, 1), "Bob": (9, 1)}
    at = on_grid([ANN, fighter("Cid")], foes, **places)
    for phase, action in [("movement", "all_stay")] * 2 + [("spells", "none_of_us")]:
        assert (at.now.phase, suggested(at).action) == (phase, action)
        at.do(action)
    assert (at.turn, suggested(at).action) == ("Dag", "cast wither")
    far = on_grid([ANN, fighter("Cid")], foes, **places | {"Cid": (15, 8)})
    assert suggested(far).action == "stay"
