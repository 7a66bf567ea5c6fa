"""An invented game of regiments, which uses every key for squad sizes and gear."""

from pathlib import Path

from hypothesis import strategies as st

from rulesets.army.model.roster import Roster, Squad
from rulesets.games.library import ruleset_for

REGIMENTS_FILE = Path(__file__).with_name("regiments.ruleset.yaml")
REGIMENTS = ruleset_for(REGIMENTS_FILE)


def squad(unit, count=1, *gear, **fields):
    return Squad(unit=unit, count=count, gear=gear, **fields)


def regiments(*squads, **fields):
    return Roster(ruleset=REGIMENTS_FILE, squads=squads, **fields)


@st.composite
def regiment_rosters(draw):
    """Mostly illegal: any sizes, and any gear."""
    any_squad = st.builds(
        Squad,
        unit=st.sampled_from(list(REGIMENTS.units)),
        count=st.integers(0, 3) | st.integers(0, 45),
        gear=st.lists(st.sampled_from(list(REGIMENTS.gear)), max_size=5, unique=True).map(tuple),
    )
    limit = draw(st.none() | st.integers(400, 3000))
    return regiments(*draw(st.lists(any_squad, max_size=6)), points_limit=limit)
