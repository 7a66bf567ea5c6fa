import pytest

from rulesets.army.model import edits
from rulesets.army.model.roster import Roster, Squad
from rulesets.problems import Refusal
from tests.rosters import FEUDAL, army


def test_splitting_and_merging_gives_the_squad_back():
    squad = Squad(
        unit="soldier", count=80, name="Levy", gear=("spear",), secret=("spear",), notes="x"
    )
    roster = Roster(ruleset="feudal", squads=(squad,))
    split = edits.split_squad(roster, FEUDAL, 0, 30)
    assert [(each.count, each.gear) for each in split.squads] == [
        (50, ("spear",)),
        (30, ("spear",)),
    ]
    assert edits.merge_squads(split, FEUDAL, [0, 1]) == roster


def test_squads_with_different_gear_do_not_merge():
    roster = edits.insert_squads(army(soldier=1), [Squad(unit="soldier", gear=("axe",))])
    with pytest.raises(Refusal, match="same gear"):
        edits.merge_squads(roster, FEUDAL, [0, 1])


def test_moved_squads_land_before_the_target():
    moved = edits.move_squads(army(a=1, b=1, c=1, d=1), [0, 1], 3)
    assert [squad.unit for squad in moved.squads] == ["c", "a", "b", "d"]


def test_no_edit_makes_a_roster_that_could_not_be_opened_again():
    with pytest.raises(Refusal, match="limit of 1,000,000"):
        edits.add_models(army(soldier=1_000_000), FEUDAL, "emperor", 1)
    with pytest.raises(Refusal, match="limit of 5,000"):
        edits.insert_squads(army(soldier=1), [Squad(unit="soldier")] * 5000)
