"""Tabs and squads of one name can be told apart."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop.army.kind import KIND
from desktop.army.opponents import open_armies
from desktop.army.roster.roster_model import NAME
from rulesets.army.checking.review import review
from rulesets.army.model.roster import Roster, Squad, dump_roster
from rulesets.battle.battle import Battle
from rulesets.battle.sides import with_roster
from rulesets.battle_games import engagement_of
from rulesets.naming import told_apart
from tests.rosters import FEUDAL

LEVY = Squad(unit="soldier", count=40)
HOST = Roster(name="Host", ruleset="feudal", squads=[LEVY, Squad(unit="emperor"), LEVY])


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "a #1", "a (x)", "b"]), st.sampled_from(["", "x", "y"]))
    )
)
def test_all_names_differ_and_a_single_one_stays(pairs):
    names, hints = [name for name, _hint in pairs], [hint for _name, hint in pairs]
    titles = told_apart(names, hints)
    assert len(set(titles)) == len(names)
    for name, title in zip(names, titles, strict=True):
        assert title == name if names.count(name) == 1 else title.startswith(name)


@pytest.mark.parametrize(
    ("files", "titles"),
    [
        (["a/old", "a/new"], ["Host (old.roster.yaml)", "Host (new.roster.yaml)"]),
        (["spring/host", "autumn/host"], ["Host (spring)", "Host (autumn)"]),
        ([None, None], ["Host #1", "Host #2"]),
    ],
)
def test_tabs_and_their_menu_entries(user, tmp_path, files, titles):
    for name in files:
        if name:
            path = tmp_path / f"{name}.roster.yaml"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(dump_roster(HOST, path))
            user.open(path)
        else:
            user.window.add_document(KIND, HOST, unsaved=False)
    assert [user.window.tabs.tabText(at) for at in (1, 2)] == titles
    assert [title for title, _roster in open_armies(user.window, "feudal")] == titles
    user.press("Ctrl+W")
    assert user.window.tabs.tabText(1) == "Host"


def test_squads_in_the_roster(user):
    model = user.window.add_document(KIND, HOST, unsaved=False).roster_model
    assert [model.cell(at, NAME).text for at in range(3)] == [
        "Soldiers #1",
        "Emperor",
        "Soldiers #2",
    ]


def test_squads_in_problems_and_battles():
    roster = HOST.but(squads=[LEVY, LEVY.but(gear=("old boot",))])
    assert any(p.message.startswith("Soldiers #2: ") for p in review(roster, FEUDAL).problems)
    battle = with_roster(with_roster(Battle(ruleset="feudal"), "attacker", HOST), "defender", HOST)
    force = engagement_of(battle).attacker
    assert [force.squad_title(at) for at in range(3)] == ["Soldiers #1", "Emperor", "Soldiers #2"]
