from hypothesis import given, settings

from rulesets.army.exchange.comparing import compare
from rulesets.army.model.muster import muster
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.games.library import ruleset_for
from tests.awkward import rosters

PRICES = {"gear": {"axe": {"points": "2"}, "spear": {"points": "1"}}}
CLUB = CarriedRuleset.of({"format": "heerbann-ruleset/1", "id": "c", "extends": "feudal", **PRICES})


def compared(*sides):
    return compare(*(muster(roster, ruleset_for(roster.ruleset)) for roster in sides))


def test_added_removed_and_changed_with_their_points():
    levy = {"unit": "soldier", "count": 80, "name": "Levy"}
    before = Roster(ruleset=CLUB, squads=["emperor", levy | {"gear": "axe"}, "soldier"])
    squads = ["soldier", levy | {"count": 90, "gear": "spear"}, {"unit": "knight", "count": 2}]
    after = Roster(ruleset=CLUB, points_limit=3000, squads=squads)
    assert str(compared(before, after)).splitlines() == [
        "82 → 93 models, 1,070 → 1,120 points (+50)",
        "Changed: Points limit: – → 3,000",
        "Changed: Levy: 80 → 90 Soldiers, gains Spear, loses Axe, Points each: 12 → 11 (+30)",
        "Added: Knights: 2 models (+120)",
        "Removed: Emperor: 1 model (−100)",
    ]


def test_own_values_are_named_as_the_sheets_head_them():
    before, after = (
        Roster(ruleset="midgard", squads=[{"unit": "fighter", "profile": profile}])
        for profile in ({"LP": 14, "AP": 20}, {"LP": 15, "AP": 20, "shooting": 12})
    )
    (difference,) = compared(before, after).differences
    assert difference.details == ["LP: 14 → 15", "Sht: – → 12"]


@settings(max_examples=25)
@given(rosters(), rosters())
def test_the_differences_add_up_and_order_is_none(before, after):
    old, new = (muster(roster, ruleset_for(roster.ruleset)) for roster in (before, after))
    assert sum(each.points for each in compare(old, new).differences) == new.points - old.points
    assert not compared(before, before.but(squads=before.squads[::-1])).differences
