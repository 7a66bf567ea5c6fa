"""Each stated rule and ruling, on the small map of `table`."""

from dataclasses import replace
from itertools import pairwise

import pytest

from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.atlas.model.edits import change_provinces
from rulesets.battle.fighting import fight_out
from rulesets.campaign.campaign import give
from rulesets.campaign.map_fights import battle_at, result_of
from rulesets.campaign.orders.basic import EndPhase, EndTurn
from rulesets.campaign.orders.battles import ResolveBattle, TypeResult
from rulesets.campaign.orders.events import WriteEvent
from rulesets.campaign.orders.overrides import AddRoster
from rulesets.campaign.parts.battles import due_battles
from rulesets.campaign.remapping import with_map
from rulesets.dice.seeded import SeededDice
from rulesets.games.realms.combat.pairing import field_of
from rulesets.games.realms.phases.diplomacy import (
    AnswerOffer,
    EndTreaty,
    OfferTreaty,
    SetTreaty,
    Sway,
)
from rulesets.games.realms.phases.housing import RemoveSurplus
from rulesets.games.realms.phases.levies import NEW_ARMY, Detach, FormArmy, Levy
from rulesets.games.realms.phases.marching import March, MeetIntruder, Retreat
from rulesets.games.realms.phases.rosters import LevyRoster, Refit, Reinforce
from tests.rulesets.campaign.table import ADA, BO, CY, Table, reopened


@pytest.fixture
def table():
    return Table("realms")


def levy(province, army=0, **units):
    return Levy(player=ADA, province=province, units=units, army=army)


def march(force, target, hostile=False, **units):
    player = int(force.split("/")[1])
    return March(player=player, force=force, target=target, hostile=hostile, units=units or None)


def turn_of(table, player):
    while table.state.waiting[0] != player:
        table.give(EndTurn(player=table.state.waiting[0]))
    return table


def treaty(kind, one=ADA, other=BO):
    return SetTreaty(one=one, other=other, kind=kind)


def test_a_round_has_seven_phases_pays_production_and_adds_5_and_a_die_to_the_year(table):
    assert table.stock(ADA) == 20 + 6
    seen = [table.state.phase] + [table.give(EndPhase()).state.phase for _phase in range(6)]
    assert seen == ["levy", "diplomacy", "move", "combat", "second_move", "events", "progress"]
    years = [table.state.year] + [table.until("levy").state.year for _round in range(60)]
    assert {later - earlier for earlier, later in pairwise(years)} == set(range(6, 16))
    assert table.stock(ADA) == 20 + 6 * 61


def test_all_finish_a_phase_before_the_next_and_move_one_after_another(table):
    bo = table.put(3, BO, infantry=1)
    table.give(EndTurn(player=CY), EndTurn(player=ADA))
    table.refuses(levy(1, infantry=1), "not the turn of Ada")
    assert table.give(EndTurn(player=BO)).state.phase == "diplomacy"
    table.refuses(levy(1, infantry=1), "only in the phase “Levy”")
    table.until("move").refuses(march(bo, 4), "not the turn of Bo")
    table.refuses(March(player=ADA, force=bo, target=4), "does not command")
    assert table.give(EndTurn(player=ADA), march(bo, 4)).units(4, BO) == {"infantry": 1}


def test_production_limits_levies_and_housing_but_not_armies(table):
    table.fund(ADA, gold=100).refuses(levy(1, infantry=4), "houses no more")
    table.give(levy(1, infantry=2, general=1))
    table.give(FormArmy(player=ADA, province=1, units={"infantry": 2, "general": 1}))
    table.refuses(levy(1, infantry=1), "raises no more")
    table.give(levy(1, army=1, archers=5), levy(5, army=NEW_ARMY, general=1, infantry=4))
    assert table.stock(ADA) == 100 - 22 - 30 - 34
    table.refuses(levy(5, cavalry=2), "costs 16 Gold, but Ada has 14 Gold")
    table.refuses(levy(2, infantry=1), "does not rule")
    assert table.until("levy").units(1, ADA) == {"infantry": 2, "general": 1, "archers": 5}


def test_units_cannot_pass_the_levy_limit_by_way_of_an_army(table):
    army = table.fund(ADA, gold=200).army(1, ADA, general=1, infantry=6)
    start = table.campaign

    def detach(**units):
        return Detach(player=ADA, force=army, units=units)

    table.give(levy(1, army=1, archers=9)).refuses(detach(archers=4), "houses no more")
    table.refuses(detach(general=1), "houses no more")
    table.give(detach(archers=3), FormArmy(player=ADA, province=1, units={"archers": 3}, army=1))
    table.refuses(levy(1, infantry=1), "detached there count")
    table.campaign = start
    table.give(detach(infantry=4)).refuses(levy(1, army=1, infantry=4), "houses no more")


def test_nations_and_coasts_limit_what_is_raised(table):
    assert len({unit.people for unit in table.campaign.book.ruleset.units.values()} - {None}) == 8
    table.refuses(levy(1, militia=1), "own nation")
    table.refuses(levy(1, galleon=1), "on the coast")
    assert table.give(levy(1, chariot=1), levy(5, galleon=1)).stock(ADA) == 9


def test_an_army_is_a_general_and_two_more_and_falls_apart_without_him(table):
    table.fund(ADA, gold=100).refuses(
        levy(1, army=NEW_ARMY, general=1, infantry=1), "at least 2 more"
    )
    table.refuses(levy(1, army=NEW_ARMY, infantry=5), "a general")
    army = table.army(1, ADA, general=1, infantry=3)
    table.give(Detach(player=ADA, force=army, units={"general": 1}))
    assert [(card.duty, card.models) for card in table.view().forces(1)] == [("loose", 4)]


def test_a_single_unit_moves_one_province_in_each_move_phase(table):
    riders = table.hand(ADA, 2, 6).put(1, ADA, cavalry=2)
    assert set(table.until("move").view(ADA).known.reach(riders)) == {2, 5}
    table.refuses(march(riders, 6), "single unit moves 1 province")
    table.give(march(riders, 2, cavalry=1)).refuses(march("2/1/0", 6), "as far as they can")
    table.give(march(riders, 2)).until("second_move").give(march("2/1/0", 6))
    assert table.units(6, ADA) == {"cavalry": 2}


def test_an_army_moves_at_its_slowest_units_mobility(table):
    fast = table.hand(ADA, 2, 6, 7).army(1, ADA, general=1, cavalry=2)
    slow = table.army(1, ADA, general=1, cavalry=1, infantry=1)
    view = table.until("move").view(ADA)
    assert (
        7 in view.known.reach(fast),
        7 in view.known.reach(slow),
        6 in view.known.reach(slow),
    ) == (
        True,
        False,
        True,
    )
    assert "2 steps left" in view.marches.why_not(slow, 7)
    assert set(table.give(march(slow, 2)).view(ADA).known.reach("2/1/2")) == {1, 3, 6}


def test_an_empty_province_changes_owner_at_once_in_either_move_phase(table):
    army = table.army(1, ADA, general=1, cavalry=2)
    assert table.until("move").view(ADA).known.reach(army)[2].kind == "capture"
    assert table.give(march(army, 2)).owner(2) == ADA
    table.refuses(march("2/1/1", 3), "as far as they can")
    assert table.until("second_move").give(march("2/1/1", 3)).owner(3) == ADA


def test_single_units_stay_for_the_round_in_land_that_they_invade(table):
    raiders = table.put(1, ADA, infantry=2)
    table.until("move").give(march(raiders, 2, infantry=1), march(raiders, 2))
    assert set(table.until("second_move").view(ADA).known.reach("2/1/0")) == {1, 3, 6}
    table.give(march("2/1/0", 6, infantry=1)).refuses(march("2/1/0", 3), "stay for the round")
    assert turn_of(table.until("move"), ADA).give(march("2/1/0", 3)).owner(3) == ADA


def test_single_units_mean_a_battle_which_the_second_move_may_not_cause(table):
    first, second = table.put(1, ADA, infantry=2), table.put(5, ADA, infantry=1)
    for province in (2, 6):
        table.put(province, None, infantry=1)
    view = table.until("move").view(ADA)
    assert view.known.odds(view.marches.prospect(first, 2).battle).outcomes[
        "attacker_wins"
    ] == pytest.approx(1 - 28 / 92 / 2)
    table.give(march(first, 2))
    assert (table.owner(2), list(table.state.clashes), table.state.questions) == (None, [2], ())
    table.refuses(ResolveBattle(province=2), "not due")
    table.until("combat").refuses(EndPhase(), "must be settled first")
    assert table.give(TypeResult(province=2, losses={"1/0": 1})).owner(2) == ADA
    table.until("second_move").refuses(march(second, 6), "no move may lead to a battle")


def test_unseen_enemies_halt_a_second_move_instead_of_being_given_away(table):
    army = table.give(treaty("passage")).hand(BO, 2, 6).army(1, ADA, general=1, cavalry=2)
    table.put(7, None, infantry=1)
    assert table.until("second_move").view(ADA).known.reach(army)[7].kind == "unknown"
    table.give(march(army, 7))
    assert "halts before P7" in table.told(ADA)
    assert (table.units(7, ADA), table.owner(7), len(table.state.clashes)) == ({}, None, 0)


@pytest.mark.parametrize("singles", [0, 1])
def test_the_owner_of_an_army_chooses_retreat_or_battle(table, singles):
    attacker = table.hand(ADA, 2).put(2, ADA, infantry=1)
    table.army(3, BO, general=1, infantry=2)
    if singles:
        table.put(3, BO, archers=1)
    table.until("move").give(march(attacker, 3)).refuses(EndTurn(player=ADA), "must be answered")
    (question,) = table.view(BO).offers.questions()
    assert [option.id for option in question.inputs[0].options] == [None, 4]
    assert table.view(ADA).offers.questions() == []
    table.refuses(Retreat(player=BO, target=7), "that it may enter")
    assert 3 in give(table.campaign, Retreat(player=BO), BO).state.clashes
    table.give(Retreat(player=BO, target=4))
    assert table.units(4, BO) == {"general": 1, "infantry": 2}
    assert (table.owner(3), 3 in table.state.clashes) == ((BO, True) if singles else (ADA, False))


def test_an_army_that_stood_is_asked_again_when_more_enemies_march_in(table):
    scout, host = (
        table.hand(ADA, 2).put(2, ADA, infantry=1),
        table.army(2, ADA, general=1, cavalry=43),
    )
    table.army(3, BO, general=1, infantry=2)
    table.until("move").give(march(scout, 3), Retreat(player=BO), march(host, 3))
    assert table.give(Retreat(player=BO, target=4)).owner(3) == ADA


def test_an_army_may_retreat_from_guests_who_turn_on_it(table):
    raider = table.give(treaty("peace")).hand(ADA, 2).hand(BO, 7, 8).put(2, ADA, cavalry=1)
    table.army(8, ADA, general=1, archers=9)
    table.army(8, BO, general=1, infantry=2)
    table.until("move").give(march(raider, 3, hostile=True))
    assert table.give(Retreat(player=BO, target=4)).owner(8) == ADA


@pytest.mark.parametrize(("attackers", "is_free"), [(1, True), (3, True), (4, False)])
def test_a_battle_does_not_pin_three_times_as_many(table, attackers, is_free):
    few = table.hand(ADA, 2).put(2, ADA, infantry=attackers)
    host = table.army(3, BO, general=1, infantry=8)
    table.put(7, None, infantry=1)
    table.until("move").give(march(few, 3), Retreat(player=BO), EndTurn(player=ADA))
    if is_free:
        assert list(table.give(march(host, 7)).state.clashes) == [7]
    else:
        table.refuses(march(host, 7), "cannot leave before it has been fought")


def test_the_first_move_passes_on_each_round(table):
    orders = [table.until(phase).state.waiting for phase in ("move", "second_move") * 4]
    assert orders[::2] == orders[1::2] == [(1, 2, 3), (2, 3, 1), (3, 1, 2), (1, 2, 3)]


def test_no_seat_can_count_on_the_last_move_of_the_campaign(table):
    victory = table.state.victory.but(last_round=20)
    final = table.until("diplomacy").campaign.but(state=table.state.but(round=20, victory=victory))
    orders = {give(final.but(seed=seed), EndPhase(), None).state.waiting for seed in range(20)}
    assert orders == {(1, 2, 3), (2, 3, 1), (3, 1, 2)}


def test_an_army_with_nowhere_to_go_must_fight(table):
    attacker = table.hand(ADA, 7).put(7, ADA, infantry=1)
    table.army(8, CY, general=1, infantry=2)
    table.until("move").give(march(attacker, 8))
    assert (table.state.questions, list(table.state.clashes)) == ((), [8])


def test_treaties_are_made_and_ended_only_in_the_diplomacy_phase(table):
    offer = OfferTreaty(player=ADA, other=BO, kind="peace", text="Ten casks a year")
    table.refuses(offer, "only in the phase “Diplomacy”")
    table.until("diplomacy").give(offer, AnswerOffer(player=BO, accept=False))
    assert not table.state.treaties
    table.give(offer).refuses(EndTurn(player=ADA), "must be answered")
    table.give(EndTurn(player=CY), AnswerOffer(player=BO, accept=True))
    assert table.rows("relations", CY)[0] == ["Ada", "–", "Peace", "No treaty"]
    assert [table.rows("treaties", p)[0][-1] for p in (BO, CY)] == ["Ten casks a year", ""]
    table.until("move").refuses(EndTreaty(player=ADA, other=BO), "Diplomacy")


@pytest.mark.parametrize("kind", ["peace", "passage"])
def test_under_peace_or_passage_troops_cross_or_stay(table, kind):
    army = table.give(treaty(kind)).hand(ADA, 2).army(2, ADA, general=1, cavalry=2)
    table.put(3, BO, infantry=1)
    assert table.until("move").give(march(army, 4)).until("diplomacy").owner(4) == BO
    assert table.give(EndTreaty(player=BO, other=ADA)).until("move").owner(4) == BO
    assert table.until("combat").owner(4) == ADA


@pytest.mark.parametrize(
    ("reply", "stands_in", "battle"),
    [("tolerate", 3, False), ("turn_back", 2, False), ("fight", 3, True)],
)
def test_under_a_truce_the_owner_decides(table, reply, stands_in, battle):
    intruder = table.give(treaty("truce")).hand(ADA, 2).put(2, ADA, infantry=1, spy=1)
    table.put(3, BO, infantry=1)
    table.until("move").give(march(intruder, 3))
    assert table.view(BO).offers.questions()[0].hint == "Ada wants to enter P3 with 1 Infantry."
    table.give(MeetIntruder(player=BO, reply=reply))
    assert table.units(stands_in, ADA) == {"infantry": 1, "spy": 1}
    assert (bool(table.state.clashes), not table.state.treaties, table.owner(3)) == (
        battle,
        battle,
        BO,
    )
    assert "Spy" not in table.told(BO)


def test_a_hostile_entry_breaks_the_treaty_removes_singles_and_leaves_armies_to_fight(table):
    attacker = table.give(treaty("peace")).hand(ADA, 2).put(2, ADA, cavalry=1)
    table.put(3, ADA, archers=1)
    table.put(4, ADA, infantry=2)
    table.army(4, ADA, general=1, archers=2)
    for province in (3, 4):
        table.put(province, BO, infantry=1)
    table.until("move").give(march(attacker, 3, hostile=True))
    assert not table.state.treaties
    assert (table.units(3, ADA), table.units(4, ADA)) == (
        {"cavalry": 1},
        {"general": 1, "archers": 2},
    )
    assert list(table.state.clashes) == [3, 4]
    assert "Ada breaks the treaty with Bo" in table.told(CY)


def test_a_betrayal_in_the_second_move_may_not_start_a_battle_elsewhere(table):
    raider = table.give(treaty("peace")).hand(ADA, 2).put(2, ADA, cavalry=1)
    guests = table.army(4, ADA, general=1, archers=2)
    table.put(4, BO, infantry=1)
    table.until("second_move").refuses(march(raider, 3, hostile=True), "may lead to a battle")
    assert 3 not in table.view(ADA).known.reach(raider, hostile=True)
    table.give(march(guests, 3, hostile=True))
    assert (table.owner(3), list(table.state.clashes)) == (ADA, [])


def test_a_battle_can_outlast_the_round_and_then_be_left(table):
    attackers = table.put(1, ADA, infantry=300)
    table.put(2, None, infantry=300)
    table.until("move").give(march(attackers, 2)).until("combat").give(ResolveBattle(province=2))
    table.refuses(ResolveBattle(province=2), "not due")
    assert 0 < table.units(2, ADA)["infantry"] < 300
    assert set(turn_of(table.until("move"), ADA).view(ADA).known.reach("2/1/0")) == {1}
    assert give(table.campaign, march("2/1/0", 1), ADA).state.clashes.get(2) is None
    assert table.until("combat").view().battles()[0].forms


def three_rulers(table, each):
    ada = table.hand(BO, 7).hand(ADA, 6).put(6, ADA, infantry=each)
    cy = table.put(8, CY, cavalry=each)
    table.put(7, BO, archers=each)
    turn_of(table.until("move").give(march(ada, 7)), CY).give(march(cy, 7))
    return table.until("combat")


def bouts(table):
    """Fights each bout of the phase through the battle panel, and names its sides."""
    fought = []
    while due_battles(table.campaign.world):
        battle = battle_at(table.campaign, 7)
        fought.append((battle.attacker.name, battle.defender.name))
        assert table.view().battle_prospect(7).battle.attacker == battle.attacker
        engagement = table.campaign.book.engage(battle)
        fight = fight_out(engagement, SeededDice(battle.seed), rounds=1)
        at_once = give(table.campaign, ResolveBattle(province=7), None)
        assert table.give(result_of(table.campaign, 7, engagement, fight)).state == at_once.state
    return fought


def test_among_three_sides_the_rivals_fight_first_and_each_two_enemies_once_a_phase(table):
    (card,) = three_rulers(table, 300).view().battles()
    assert card.text == "Ada against Bo and Cy. Ada and Cy fight next."
    assert len(card.forms) == 2
    fought = bouts(table)
    assert fought[:2] == [("Ada", "Cy"), ("Ada", "Bo")]
    assert len(set(fought)) == len(fought) <= 3
    assert table.give(EndPhase()).state.phase == "second_move"
    assert not any(clash.met for clash in table.state.clashes.values())


def test_allies_attack_one_after_another_and_never_each_other(table):
    three_rulers(table.give(treaty("peace", ADA, CY)), 300)
    assert bouts(table) == [("Ada", "Bo"), ("Cy", "Bo")]


def test_a_battle_of_three_rulers_may_be_typed_in(table):
    three_rulers(table, 2)
    table.give(TypeResult(province=7, losses={"0/0": 2, "1/0": 1}, winner=2))
    assert (table.owner(7), table.units(3, BO), table.units(7, CY)) == (
        CY,
        {"archers": 1},
        {"cavalry": 2},
    )


def test_the_ruler_chooses_which_surplus_units_go(table):
    table.put(1, ADA, infantry=3, cavalry=2, spy=1)
    table.until("progress").refuses(EndTurn(player=ADA), "must remove 2 units from P1")
    table.refuses(
        RemoveSurplus(player=ADA, province=1, units={"infantry": 3}), "surplus is 2 units"
    )
    table.give(RemoveSurplus(player=ADA, province=1, units={"cavalry": 2}), EndPhase())
    assert table.units(1, ADA) == {"infantry": 3, "spy": 1}


def test_ships_carry_units_along_the_coast(table):
    harbour = table.put(5, ADA, galleon=1, infantry=7)
    table.until("move").refuses(march(harbour, 6, galleon=1), "overland")
    table.refuses(march(harbour, 9, infantry=1), "only on their ruler's ships")
    table.refuses(march(harbour, 9, galleon=1, infantry=7), "too few berths")
    table.give(march(harbour, 9, galleon=1), march(harbour, 9, infantry=6))
    table.until("second_move").refuses(march("9/1/0", 10, infantry=1), "cannot cross the sea")
    assert table.give(march("9/1/0", 10, galleon=1)).units(10, ADA) == {"galleon": 1, "infantry": 6}
    assert turn_of(table.until("move"), ADA).give(march("10/1/0", 6, infantry=2)).owner(6) == ADA


def test_units_that_fall_out_of_an_army_on_the_march_have_had_their_move(table):
    fleet = table.army(9, ADA, general=1, galleon=1, infantry=1)
    table.until("move").give(march(fleet, 5), march("5/1/1", 1))
    assert table.units(1, ADA) == {"general": 1, "infantry": 1}
    table.refuses(march("1/1/0", 2), "as far as they can")
    table.refuses(march("5/1/0", 9), "as far as they can")


@pytest.mark.parametrize("halt", ["enemies", "truce"])
def test_an_army_that_lands_and_is_halted_falls_apart_like_any_other(table, halt):
    fleet = table.hand(ADA, 6).hand(None, 1, 5).army(10, ADA, general=1, galleon=1, cavalry=1)
    table.give(treaty("peace"), treaty("truce", ADA, CY)).hand(BO, 6)
    if halt == "truce":
        table.hand(CY, 2).until("second_move").give(march(fleet, 2))
        table.give(MeetIntruder(player=CY, reply="tolerate"))
    else:
        table.put(2, None, infantry=1)
        table.until("second_move").give(march(fleet, 2))
    assert table.units(2 if halt == "truce" else 6, ADA).keys() >= {"general", "cavalry"}
    assert all(f.models > 2 for _id, f in table.campaign.world.all_forces() if f.id)


def test_at_sea_only_ships_fight_and_their_passengers_sink_with_them(table):
    fleet = table.put(9, ADA, galleon=2, infantry=6, cavalry=2)
    table.put(10, BO, war_galley=1)
    table.until("move").give(march(fleet, 10)).until("combat")
    assert [squad.unit for squad in battle_at(table.campaign, 10).attacker.squads] == ["galleon"]
    table.give(TypeResult(province=10, losses={"0/0": 1, "1/0": 1}))
    assert (table.units(10, ADA), table.owner(10)) == (
        {"galleon": 1, "infantry": 4, "cavalry": 2},
        None,
    )


def test_a_diplomat_is_on_the_agenda_until_sent(table):
    table.put(1, ADA, diplomat=1)
    table.until("diplomacy")
    assert [task.province for task in table.view(ADA).tasks() if "diplomat" in task.text] == [1]
    table.give(Sway(player=ADA, province=1, target=2))
    assert not any("diplomat" in task.text for task in table.view(ADA).tasks())


def test_a_diplomat_wins_a_neutral_province_with_its_garrison_on_six(table):
    table.put(1, ADA, diplomat=1)
    table.put(2, None, infantry=1)
    order = Sway(player=ADA, province=1, target=2)
    table.until("diplomacy").refuses(order.but(target=3), "neutral neighbour")
    tries = [give(table.campaign.but(seed=seed), order, order.player) for seed in range(12)]
    rolls = {next(e.dice[0] for e in c.chronicle if e.dice): c for c in tries}
    assert {roll >= 6 for roll in rolls} == {True, False}
    for roll, table.campaign in rolls.items():
        assert (table.owner(2), table.units(2, ADA)) == (
            (ADA, {"infantry": 1}) if roll >= 6 else (None, {})
        )
        assert table.stock(ADA) == 26 - 6
    table.refuses(order, "No diplomat")


def test_a_spy_travels_unseen_sees_far_and_reads_the_treasury(table):
    spy = table.hand(ADA, 2).put(2, ADA, spy=1)
    table.put(8, CY, cavalry=1)
    table.hand(None, 2).until("move")
    assert (table.view(ADA).forces(8), table.view(ADA).stock(BO)) == ([], "")
    table.give(march(spy, 3))
    assert (table.owner(3), table.view(BO).forces(3)) == (BO, [])
    assert table.view(ADA).stock(BO) == "26 Gold"
    assert (
        table.until("second_move").give(march("3/1/0", 4)).view(ADA).forces(8)[0].text
        == "1 Cavalry"
    )
    while table.units(4, ADA):
        table.until("events")
    assert "Bo catches 1 Spy of Ada in P4" in table.told(BO)


def test_a_lasting_event_changes_income_for_its_rounds(table):
    table.give(WriteEvent(name="Boom", production=2, rounds=2)).until("events")
    table.give(WriteEvent(event="own_1", name="Boom", weight=0))
    stocks = [table.stock(CY)] + [table.until("levy").stock(CY) for _round in range(3)]
    assert stocks == [23, 28, 33, 36]


def test_home_brew_can_switch_off_the_house_rules_for_numbers_and_order(table):
    rules = {
        "outnumbering": {"most": 0},
        "pinned_below": 0,
        "singles_occupy": False,
        "first_mover_rotates": False,
    }
    units = {"general": {"effects": {"commands": 0}}}
    club = {"format": "heerbann-ruleset/1", "id": "club", "extends": "realms"}
    choice = CarriedRuleset.of(club | {"rules": rules, "units": units})
    table.campaign = table.campaign.but(book=replace(table.campaign.book, choice=choice))
    few, host = table.put(1, ADA, infantry=2), table.army(3, BO, general=1, infantry=8)
    table.until("move").give(march(few, 2, infantry=1)).until("second_move").give(march("2/1/0", 6))
    table.until("second_move").give(march(few, 2)).until("move")
    assert table.state.waiting == (ADA, BO, CY)
    table.give(march("2/1/0", 3), Retreat(player=BO), EndTurn(player=ADA))
    table.refuses(march(host, 4), "cannot leave")
    battle = battle_at(table.until("combat").campaign, 3)
    assert field_of(table.campaign.book.engage(battle)).support([1], [1, 8]) == 0
    assert table.give(ResolveBattle(province=3)).campaign.world.find(host)[1].duty == "army"


def test_no_volunteers_come_where_home_brew_has_removed_their_unit(table):
    table.give(WriteEvent(name="Volunteers", units=2))
    before = table.campaign
    assert "Cy gains 2 Infantry" in table.until("events").told(CY)
    club = {"format": "heerbann-ruleset/1", "id": "club", "extends": "realms"}
    choice = CarriedRuleset.of(club | {"units": {"infantry": "removed"}})
    table.campaign = before.but(book=replace(before.book, choice=choice))
    assert "Volunteers in" in table.until("events").told(CY)
    assert not table.state.forces


def test_the_odds_of_relieving_a_defence_are_those_of_the_battle_that_follows(table):
    table.hand(BO, 2, 3).army(1, ADA, general=1, infantry=2)
    table.put(2, BO, infantry=1)
    relief = table.put(3, BO, archers=2)
    table.until("move").give(march("1/1/1", 2), EndTurn(player=ADA))
    foreseen = table.view(BO).marches.contest(relief, 2)
    assert "join the defenders" in foreseen.text
    fought = table.give(march(relief, 2)).view(BO).battle_prospect(2).battle
    assert foreseen.battle.attacker == fought.attacker
    assert sum(squad.count for squad in foreseen.battle.defender.squads) == 3


def test_a_ruler_without_troops_is_told_that_nothing_can_march(table):
    (task,) = table.until("move").view(ADA).tasks()
    assert (task.text, task.province) == ("Ada has no force left that can march.", None)


def roster(**units):
    return Roster(ruleset="feudal", squads=tuple(Squad(unit=u, count=n) for u, n in units.items()))


def test_a_roster_is_levied_for_its_points_under_the_ladder():
    table = Table("realms", "feudal")
    assert table.stock(ADA) == 1500 + 6 * 25
    table.refuses(levy(1, infantry=1), "armies are rosters")
    table.refuses(LevyRoster(player=ADA, province=1, roster=roster(soldier=80)), "legal army")
    table.refuses(LevyRoster(player=ADA, province=1, roster=roster(ogre=1)), "has no “ogre”")
    table.give(LevyRoster(player=ADA, province=1, roster=roster(emperor=1, soldier=80)))
    table.refuses(Reinforce(player=ADA, force="1/1/1", units={"knight": 1}), "no room.*Locked")
    table.give(Reinforce(player=ADA, force="1/1/1", units={"soldier": 10}))
    assert table.stock(ADA) == 1650 - 900 - 100
    army = table.view(ADA).known.roster("1/1/1")
    armed = army.but(squads=(army.squads[0], army.squads[1].but(gear=("spear",))))
    armed = armed.but(squads=(*armed.squads, Squad(unit="archer")))
    assert table.give(Refit(player=ADA, force="1/1/1", roster=armed)).stock(ADA) == 650 - 90 - 7
    assert "1 Archer in P1 for 7 Points. Ada refits an army in P1 for 90 Points." in table.told()
    rosters = [
        i.start for f in table.view(ADA).offers.forms(1) for i in f.inputs if i.kind == "roster"
    ]
    assert [each.points_limit for each in rosters] == [553, 1650]


def test_an_unfinished_battle_goes_on_in_the_situation_that_it_was_given():
    table = Table("realms", "feudal")
    table.give(
        AddRoster(province=1, owner=ADA, roster=roster(soldier=40)),
        AddRoster(province=2, owner=None, roster=roster(soldier=6)),
    )
    table.until("move").give(march("1/1/1", 2)).until("combat")
    battle = battle_at(table.campaign, 2).with_setting("kind", "field")
    battle = battle.with_setting("scenario", "ford").with_setting("dismounted", True, "defender")
    engagement = table.campaign.book.engage(battle)
    fight = fight_out(engagement, SeededDice(1), rounds=1)
    paused = reopened(table.give(result_of(table.campaign, 2, engagement, fight)).campaign)
    assert battle_at(paused, 2) == battle.but(fight=fight)
    assert table.view(ADA).known.world.state.clashes[2].situations is None
    resumed = paused.book.engage(battle_at(paused, 2))
    assert result_of(paused, 2, resumed, fight_out(resumed, SeededDice(1), fight)).altered


def test_rosters_fight_on_the_provinces_terrain_and_losses_never_bar_them():
    table = Table("realms", "feudal")
    table.campaign = with_map(
        table.campaign, change_provinces(table.campaign.map, [2], terrain="forest")
    )
    secret = Squad(unit="soldier", count=6, gear=("spear",), secret=("spear",), notes="Ambush")
    table.give(
        AddRoster(province=1, owner=ADA, roster=roster(soldier=40)),
        AddRoster(province=2, owner=None, roster=roster().but(squads=(secret,))),
    )
    assert table.view(ADA).known.roster("2/None/1").squads == (Squad(unit="soldier", count=6),)
    table.until("move").give(march("1/1/1", 2)).until("combat")
    battle = battle_at(table.campaign, 2)
    assert (battle.ruleset, battle.situation["terrain"]) == ("feudal", "forest")
    assert table.give(ResolveBattle(province=2)).owner(2) == ADA
    assert 0 < table.view(ADA).known.roster("2/1/1").models < 40
    assert table.until("levy").give(Reinforce(player=ADA, force="2/1/1", units={"soldier": 1}))
