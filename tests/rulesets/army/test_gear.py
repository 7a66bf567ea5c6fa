from itertools import permutations

import pytest

from rulesets.army.checking.review import review
from rulesets.army.model.catalogue import Gear
from rulesets.army.model.edits import equipped
from rulesets.army.model.gear import outfit_of, why_not
from rulesets.army.model.roster import Roster, Squad
from tests.rosters import FEUDAL


def ruleset_with(**gear):
    return FEUDAL.but(gear={key: Gear(name=key, **item) for key, item in gear.items()})


def weapon(needs, simple=False):
    return {"hands": 1, "simple": simple, "requires": {"WK": needs}}


def test_a_soldier_carries_one_simple_weapon_and_no_shield():
    assert why_not(Squad(unit="soldier"), "spear", FEUDAL) is None
    assert why_not(Squad(unit="soldier"), "shield", FEUDAL) == "Needs WK 3; the squad has 2."
    assert why_not(Squad(unit="soldier", gear=("spear",)), "axe", FEUDAL) == (
        "Together with Spear it needs WK 3; the squad has 2."
    )


@pytest.mark.parametrize(
    ("first", "second", "needed"),
    [
        (weapon(1, True), weapon(2, True), 3),
        (weapon(4), weapon(6), 7),
        (weapon(5), weapon(1, True), 6),
        (weapon(10), weapon(9), 10),
    ],
)
def test_two_items_need_more_weapon_art(first, second, needed):
    ruleset = ruleset_with(a=first, b=second)
    for art, refused in ((needed, False), (needed - 1, True)):
        squad = Squad(unit="soldier", gear=("a", "b"), profile={"WK": art})
        assert bool(outfit_of(squad, ruleset).refused) == refused


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield():
    assert "No hand is free" in why_not(Squad(unit="duke", gear=("greatsword",)), "shield", FEUDAL)


def test_only_the_whole_pair_earns_its_protection():
    ruleset = ruleset_with(
        gloves={"pair": "shoes", "pair_bonus": {"V": 3}, "points": 2},
        shoes={"points": 1},
        heavy_shoes={"requires": {"K": 9}},
    )
    alone = outfit_of(Squad(unit="soldier", gear=("gloves",)), ruleset)
    both = outfit_of(Squad(unit="soldier", gear=("shoes", "gloves")), ruleset)
    assert (alone.profile["V"], alone.price) == ((3, 5), 12)
    assert (both.profile["V"], both.price) == ((6, 8), 13)
    assert both.changes["V"][0].describe(ruleset) == "gloves and shoes: 3/5 → 6/8"
    assert why_not(Squad(unit="soldier"), "heavy_shoes", ruleset) == "Needs K 9; the squad has 3."


def test_protection_ends_at_twenty_in_whatever_order_the_gear_is_listed():
    ruleset = ruleset_with(a={"bonus": {"V": 12}}, b={"bonus": {"V": -1}})
    for gear in permutations("ab"):
        assert outfit_of(Squad(unit="emperor", gear=gear), ruleset).profile["V"] == (16, 20)


def test_formations_go_by_average_skill_and_spells_by_faith():
    ruleset = ruleset_with(wedge={"requires": {"KK": 4}}, bolt={"requires": {"G": 6}})
    assert why_not(Squad(unit="soldier", profile={"KK": (3, 5)}), "wedge", ruleset) is None
    assert "has 3.5" in why_not(Squad(unit="soldier", profile={"KK": (5, 2)}), "wedge", ruleset)
    assert why_not(Squad(unit="soldier"), "bolt", ruleset) == "Needs G 6; the squad has 5."


def test_a_mount_makes_riders_and_a_squad_has_only_one():
    riders = Squad(unit="knight", gear=("horse",))
    assert "mounted" in outfit_of(riders, FEUDAL).categories
    assert "Riding horse" in why_not(riders, "warhorse", FEUDAL)


def test_misspelt_gear_is_a_problem_with_a_suggestion():
    squads = (Squad(unit="emperor"), Squad(unit="soldier", count=80, gear=("speer",)))
    roster = Roster(ruleset="feudal", squads=squads)
    (problem,) = review(roster, FEUDAL).problems
    assert (problem.rule, problem.where) == ("unknown_gear", (1,))
    assert problem.fixes[0].apply(roster).squads[1].gear == ("spear",)


def test_some_unit_can_carry_every_item_and_starts_with_legal_gear():
    for item in FEUDAL.gear:
        assert any(why_not(Squad(unit=unit), item, FEUDAL) is None for unit in FEUDAL.units), item
    for key, unit in FEUDAL.units.items():
        assert not outfit_of(Squad(unit=key, gear=unit.gear), FEUDAL).refused, key


def test_in_a_group_to_choose_one_from_the_new_item_replaces_the_old():
    riders = Squad(unit="knight", gear=("horse", "sword"), secret=("sword",))
    assert equipped(riders, "warhorse", FEUDAL) == riders.but(gear=("sword", "warhorse"))


def test_what_replaces_a_secret_item_is_secret_too():
    riders = Squad(unit="knight", gear=("horse",), secret=("horse",))
    assert equipped(riders, "warhorse", FEUDAL).secret == ("warhorse",)
    assert equipped(riders, "sword", FEUDAL).secret == ("horse",)
