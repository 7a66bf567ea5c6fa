"""Rosters for tests."""

import json
from pathlib import Path

from hypothesis import strategies as st

import resources
from rulesets.army.model.roster import Roster, Squad
from rulesets.games.library import ruleset_for

FEUDAL = ruleset_for("feudal")
EXAMPLE = resources.FOLDER / "examples" / "feudal.roster.yaml"
#: Ten knights and a priest, without the ranks below them.
KNIGHTS = Roster(
    ruleset="feudal",
    points_limit=3000,
    squads=(
        Squad(unit="emperor"),
        Squad(unit="soldier", count=80),
        Squad(unit="archer", count=20),
        Squad(unit="knight", count=10, gear=("lance", "warhorse")),
        Squad(unit="priest"),
    ),
)


def cases(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def army(fields=None, **counts):
    squads = tuple(Squad(unit=unit, count=count) for unit, count in counts.items())
    return Roster(ruleset="feudal", squads=squads, **(fields or {}))


@st.composite
def feudal_rosters(draw):
    """Mostly illegal: any counts, gear that may be forbidden, and now and then an unknown unit."""
    people = draw(st.sampled_from(list(FEUDAL.peoples)))
    squad = st.builds(
        Squad,
        unit=st.sampled_from([*FEUDAL.units_of(people), "dragon"]),
        count=st.integers(0, 130),
        name=st.sampled_from(["", "Guard", "Ærø"]),
        gear=st.lists(st.sampled_from(list(FEUDAL.gear)), max_size=3, unique=True).map(tuple),
    )
    ranks = FEUDAL.peoples[people].ranks
    pins = {key: st.sampled_from(rank.branches) for key, rank in ranks.items() if rank.branches}
    return Roster(
        ruleset="feudal",
        people=people,
        points_limit=draw(st.none() | st.integers(2600, 20_000)),
        armies=draw(st.integers(1, 3)),
        council=draw(st.integers(1, 3)),
        league=draw(st.integers(1, 4)),
        branches=draw(st.fixed_dictionaries({}, optional=pins)),
        squads=tuple(draw(st.lists(squad, max_size=8))),
    )
