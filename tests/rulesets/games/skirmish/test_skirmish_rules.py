import pytest

from rulesets.dice.seeded import SeededDice
from rulesets.games.skirmish.hits import grade_titles
from rulesets.games.skirmish.rolls import CRITICAL, FUMBLE, HEAVY, LIGHT, MEDIUM, MISS
from rulesets.problems import Refusal
from tests.encounters import Table, battle_of, fighter

#: The same rolls at any KW, so that the tests do not depend on the house table.
FLAT = [[0, 51, 71, 81, 91, 0]]
ANN, BOB = fighter("Ann", KG=60), fighter("Bob")


def table(attackers=(ANN,), defenders=(BOB,), **situation):
    attackers, defenders = (s if isinstance(s, dict) else list(s) for s in (attackers, defenders))
    return Table(battle_of("skirmish", attackers, defenders, **{"hit_table": FLAT} | situation))


def declaring(*sides, **situation):
    """They declare in the order in which they are listed."""
    at = table(*sides, **situation)
    return at.do("roll_all", dice=range(1, len(at.now.figures) + 1))


def exchange(at, *rolls):
    """Ann and Bob attack each other, and the round is played out."""
    at.do("attack", "Bob").do("attack", "Ann")
    for dice in rolls:
        at.do("roll", dice=dice)
    return resolved(at)


def resolved(at):
    while at.now.phase == "damage" and not at.now.outcome:
        at.do("resolve")
    return at


def life(at, name):
    return at.now.life(at.who(name))


def due(at):
    return [at.now.names[who] for who in at.now.due()]


def test_initiative_is_rolled_once_with_flat_values_and_morale():
    at = table([fighter("Ann", initiative=2), fighter("Cid")], [fighter("Orc", count=2), BOB])
    at.do("roll", dice=[7], modifier=1).do("roll", dice=[1]).do("flat", value=3).do(
        "roll", dice=[5]
    )
    assert due(at) == ["Cid", "Orc 1", "Orc 2", "Bob", "Ann"]
    at.master("Bob", "side morale", value=-3)
    assert due(at) == ["Orc 1", "Orc 2", "Cid", "Bob", "Ann"]
    for _figure in range(5):
        at.do("other")
    assert (at.now.round, at.now.phase, at.now.initiative(0)) == (2, "declaration", 10)


def test_a_declaration_binds_even_when_its_target_has_fallen():
    at = declaring([ANN, fighter("Cid", KG=55)], [fighter("Bob", LP=1), fighter("Dag")])
    at.do("attack", "Bob").do("attack", "Bob").do("other").do("other")
    resolved(at.do("roll", dice=[60]).do("roll", dice=[95]))
    assert (len(at["Bob"].wounds), life(at, "Dag")) == (1, 20)


def test_waiting_leaves_only_a_standard_action():
    at = declaring([fighter("Ann", "sweep", "feint")]).do("wait").do("flee")
    assert (at.turn, at.now.phase) == ("Ann", "waiting")
    assert {o.id for o in at.now.offers() if not o.why_not} == {"attack", "flee", "other"}


def quick_table():
    mage = {"magic": 70}
    return declaring(
        [
            fighter("Slow", "flash", **mage),
            fighter("Ann", "flash", **mage),
            fighter("Cid", "counterspell", **mage),
        ],
        [fighter("Bob", "counterspell", **mage), fighter("Dag", "foil")],
    ).do("other")


def test_an_initiative_action_is_rolled_at_once_and_the_action_is_declared_after():
    at = quick_table().do("flash", "Bob", dice=[30])
    assert (at.turn, at.now.phase) == ("Ann", "declaration")
    assert at.offer("flash").why_not == "Only one initiative action in a round."
    assert at["Bob"].edge.offence == 0


def test_only_the_quicker_answer_and_only_with_something_that_fits():
    at = quick_table().do("flash", "Bob", dice=[31])
    assert due(at) == ["Cid", "Bob"]
    at.do("pass").do("pass")
    assert (at["Bob"].edge.offence, at.turn) == (-30, "Ann")


@pytest.mark.parametrize(("second_answer", "offence"), [(30, 0), (31, -30)])
def test_an_answer_can_itself_be_answered(second_answer, offence):
    at = quick_table().do("flash", "Bob", dice=[99]).do("counterspell", dice=[99])
    assert at.do("counterspell", dice=[second_answer])["Bob"].edge.offence == offence


def test_equal_initiative_cannot_answer():
    at = quick_table().master("Cid", "initiative", value=2).master("Bob", "initiative", value=2)
    assert at.do("flash", "Bob", dice=[99]).now.phase == "declaration"


def test_combat_values_come_from_kg_or_from_og_and_dg_and_are_told_from_the_players_side():
    at = declaring([fighter("Ann", KG=60, OG=75)], [fighter("Bob", KG=50, DG=45)])
    at.do("attack", "Bob").do("attack", "Ann").do("roll", dice=[10], KW=-5)
    lines = at.offer("roll").forecast(at.order("roll")).lines
    assert lines[1] == "KW +10 for Ann, so the foe attacks at -10"
    at.do("roll", dice=[60])
    assert (at["Ann"].blows[0].KW, at["Bob"].blows[0].KW) == (25, -10)


@pytest.mark.parametrize(("situation", "room"), [({}, 4), ({"extra_attackers": 1}, 2)])
def test_up_to_three_join_the_main_attacker(situation, room):
    at = declaring([fighter("Ann", count=5)], **situation)
    for _attacker in range(room):
        at.do("attack", "Bob")
    with pytest.raises(Refusal, match=f"room for only {room}"):
        at.do("attack", "Bob")
    while at.now.phase == "declaration":
        at.do("other")
    assert 5 * (room - 1) == at.do("roll", dice=[10])["Ann 1"].blows[0].KW


@pytest.mark.parametrize(
    ("roll", "grade", "left"),
    [
        (3, FUMBLE, 30), (4, MISS, 30), (50, MISS, 30), (51, LIGHT, 27), (70, LIGHT, 27),
        (71, MEDIUM, 24), (81, HEAVY, 21), (90, HEAVY, 21), (91, CRITICAL, 16),
    ],
)  # fmt: skip
def test_the_four_grades(roll, grade, left):
    at = declaring([fighter("Ann", "sword")], [fighter("Bob", armour=1, LP=30)])
    at.do("attack", "Bob").do("other").do("roll", dice=[roll])
    assert at.log[-1].endswith(f": {grade_titles()[grade]}.")
    assert life(resolved(at), "Bob") == left


def test_kw_sets_the_hits_strength():
    at = declaring(hit_table=[[0, 51, 71, 81, 91, 0], [10, 51, 71, 81, 91, 4]])
    assert life(exchange(at, [60], [10]), "Bob") == 14


@pytest.mark.parametrize(
    ("gear", "chance"), [((), 0.03), (("great_axe",), 0.06), (("mace", "parrying_dagger"), 0.05)]
)
def test_heavy_and_second_weapons_fumble_more(gear, chance):
    assert declaring([fighter("Ann", *gear)]).chances("attack", "Bob")["Fumble"] == chance


@pytest.mark.parametrize(("rolls", "cost"), [([1], -30), ([2], -10), ([40, 1], -10)])
def test_only_01_on_the_first_blow_is_the_worst_fumble(rolls, cost):
    at = declaring([fighter("Ann", "double_strike")]).do("double_strike", "Bob").do("other")
    for roll in rolls:
        at.do("roll", dice=[roll])
    assert resolved(at)["Ann"].edge.offence == cost
    assert at.do("other").do("other")["Ann"].edge.offence == 0


def test_a_fumble_overrides_a_hit_and_cannot_be_rerolled():
    at = declaring([fighter("Ann", rerolls=1)]).do("attack", "Bob").do("other")
    at.do("roll", dice=[3], roll=90)
    assert (at["Ann"].blows[0].grade, at.now.phase) == (FUMBLE, "damage")


def test_a_reroll_cannot_fumble_and_is_used_up():
    at = (
        declaring([fighter("Ann", rerolls=1)]).do("attack", "Bob").do("other").do("roll", dice=[60])
    )
    assert at.offer("keep").hint == "The die shows 60: Light."
    assert at.chances("reroll")["Fumble"] == 0
    assert at.do("reroll", dice=[1]).log[-1] == "Ann rolls 1 against Bob at KW +0: Miss."
    at.do("attack", "Bob").do("other").do("roll", dice=[10])
    assert (at.now.round, life(at, "Bob")) == (3, 20)


def test_a_sweep_strikes_each_target():
    at = declaring([fighter("Ann", "sweep")], [fighter("Orc", count=2)])
    at.do("sweep", "Orc 1", "Orc 2").do("other").do("other")
    at.do("roll", dice=[60]).do("roll", dice=[75])
    assert [blow.KW for blow in at["Ann"].blows] == [-25, -25]
    assert (life(resolved(at), "Orc 1"), life(at, "Orc 2")) == (18, 15)


@pytest.mark.parametrize(
    ("dice", "limb", "left"),
    [([44], None, 40), ([55, 1], 0, 38), ([100, 20], 5, 24), ([56], None, 38)],
)
def test_doubles_strike_a_limb_only_on_a_hit(dice, limb, left):
    at = exchange(declaring([ANN], [fighter("Bob", LP=40)]), dice, [10])
    assert (next((wound.limb for wound in at["Bob"].wounds), None), life(at, "Bob")) == (limb, left)


def test_foes_draw_each_card_once_before_the_deck_is_reshuffled():
    armoured = [fighter("Ann", armour=99, count=25)]
    at = table(armoured, [fighter("Orc", count=101)], cards=True, extra_attackers=3)
    engagement = at.engagement
    encounter = engagement.game.take_up(engagement, dice=SeededDice(1))
    encounter.scene = encounter.scene.but(endless=True)
    while encounter.round < 3:
        encounter.perform(encounter.suggestion(encounter.turn))
    cards = [line.dice[0] for line in encounter.lines if " draws " in line.text]
    assert sorted(cards[:100]) == list(range(1, 101))
    assert len(set(cards[100:])) == len(cards[100:]) > 20
    assert all(line.side == "defender" for line in encounter.lines if " draws " in line.text)


def test_the_chances_of_a_draw_know_which_cards_are_out():
    at = exchange(declaring(cards=True), [10], [2])
    at.do("other").do("attack", "Ann")
    assert at.chances("roll")["Fumble"] == pytest.approx(2 / 99)
    with pytest.raises(Refusal, match="drawn already"):
        at.do("roll", dice=[2])


def test_the_higher_skill_wounds_first_and_the_victim_loses_the_action():
    at = exchange(declaring(), [60], [95])
    assert (life(at, "Ann"), life(at, "Bob")) == (20, 18)
    assert "Bob loses the action." in at.log


def test_a_miss_a_failed_spell_and_a_parry_need_no_turn_for_their_damage():
    others = [fighter("Cid", "mend", magic=50), fighter("Dag", "full_parry")]
    at = declaring([ANN, *others]).master("Ann", "wound plain", LP=1).master("Ann", "disturbed")
    at.do("attack", "Bob").do("mend", "Ann").do("full_parry").do("attack", "Dag")
    at.do("roll", dice=[10]).do("roll", dice=[10]).do("roll", dice=[60])
    assert (at.now.phase, due(at)) == ("damage", ["Bob"])


def test_a_blow_that_armour_stops_costs_no_action():
    assert life(exchange(declaring([ANN], [fighter("Bob", armour=2)]), [60], [60]), "Ann") == 18


def test_equal_skills_strike_at_once():
    at = exchange(declaring([fighter("Ann", LP=2)], [fighter("Bob", LP=2)]), [60], [60])
    assert at.battle.fight.outcome == "both_destroyed"


def test_the_surprised_do_not_strike_back_in_that_round():
    at = declaring([ANN], {"squads": [BOB], "surprised": True}).do("other")
    assert at.offer("attack").why_not.startswith("Surprised")
    assert at.do("other").do("other").offer("attack").why_not is None


def test_a_late_surprise_takes_a_declared_attack_away():
    at = declaring().do("attack", "Bob").do("attack", "Ann").master("Bob", "surprised")
    assert resolved(at.do("roll", dice=[10])).now.round == 2


def test_the_disturbed_do_nothing_more_in_this_round():
    at = declaring().master("Bob", "disturbed").do("other")
    assert (at.now.round, due(at)) == (2, ["Ann", "Bob"])


@pytest.mark.parametrize("cure", ["heal 0", "still"])
def test_dazed_until_healed_or_stilled(cure):
    at = exchange(declaring([ANN], [fighter("Bob", "sweep", OG=55)]), [85], [10])
    assert (due(at), at.now.initiative(1), at.now.defence(1)) == (["Bob", "Ann"], -8, 0)
    assert at.offer("sweep").why_not == at.offer("aid").why_not == "Dazed: no manoeuvres."
    assert at.offer("attack").forecast(at.order("attack", "Ann")).lines[1].endswith("-55")
    twice = Table(at.battle).master("Bob", "wound dazed", LP=1)
    assert twice.now.defence(1) == 0
    assert (at.master("Bob", cure).now.defence(1), at.now.initiative(1)) == (50, 2)


def test_the_unconscious_wake_dazed_when_healing_begins_and_recover_when_it_ends():
    at = declaring([ANN], [BOB, fighter("Cid", "mend", "still_pain", magic=99)])
    resolved(at.do("attack", "Bob").do("other").do("other").do("roll", dice=[95]))
    assert due(at) == ["Ann", "Cid"]
    resolved(at.do("other").do("aid", "Bob"))
    assert (due(at), at.now.defence(1)) == (["Bob", "Ann", "Cid"], 0)
    resolved(at.do("other").do("other").do("still_pain", "Bob").do("roll", dice=[50]))
    assert at.now.defence(1) == 0
    resolved(at.do("other").do("other").do("mend", "Bob").do("roll", dice=[50]))
    assert (at.now.defence(1), life(at, "Bob")) == (50, 20)


def test_flight_fails_for_the_wounded():
    start = declaring().do("attack", "Bob").do("flee").battle
    assert not resolved(Table(start).do("roll", dice=[60]))["Bob"].gone
    assert resolved(Table(start).do("roll", dice=[10])).battle.fight.outcome == "attacker_wins"


def test_a_faulty_table_in_a_file_names_its_row():
    with pytest.raises(Refusal, match="KW 10"):
        table(hit_table=[*FLAT, [10, 60, 71, 81, 91]]).now.turn  # noqa: B018


def test_all_damage_at_once_is_the_same_as_step_by_step():
    at = declaring([ANN, fighter("Cid", KG=10)], [BOB])
    at.do("attack", "Bob").do("attack", "Bob").do("attack", "Ann")
    for _fighter in range(3):
        at.do("roll", dice=[60])
    assert Table(at.battle).do("resolve_all").battle == resolved(at).battle
    assert (at.now.round, at.log.count("Bob loses the action.")) == (2, 1)
