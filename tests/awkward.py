"""Names that some format would take for markup, and rosters that hold anything at all."""

from hypothesis import strategies as st

from rulesets.army.model.roster import Roster, Squad
from rulesets.games.library import army_game_ids, ruleset_for

NAMES = [
    "=1+2 Wache",
    "<b>Orcs</b> & co",
    "#pagebreak() $x$ *y*",
    "[b]x[/b]",
    'Ærø | Süd, "alte"; Garde',
    "Σπαρτιάτες Дружина",
]

_SIGNS = st.sampled_from([*"\"'“„,;:\t\n\r =+-@#\\{}[]x1", "\\u{a}", "Gear: ", "null", "sep=;"])
texts = st.one_of(st.sampled_from(NAMES), st.text(max_size=12), st.lists(_SIGNS).map("".join))


@st.composite
def squads(draw, ruleset):
    items = st.sampled_from([*ruleset.gear, "old boot"])
    gear = draw(st.lists(items, max_size=4, unique=True))
    values = st.one_of(st.integers(-5, 99), st.just((3, 5)), st.just("1d6+2"))
    return Squad(
        unit=draw(st.sampled_from([*ruleset.units, "tarrasque"])),
        count=draw(st.one_of(st.integers(0, 3), st.integers(0, 20_000))),
        name=draw(texts),
        gear=gear,
        secret=[item for item in gear if draw(st.booleans())],
        notes=draw(texts),
        profile=draw(st.dictionaries(st.sampled_from(list(ruleset.stats)), values, max_size=2)),
    )


@st.composite
def rosters(draw):
    game = draw(st.sampled_from(army_game_ids()))
    ruleset = ruleset_for(game)
    people = draw(st.sampled_from([None, *list(ruleset.peoples)[1:]]))
    ranks = ruleset.people(people).ranks.items()
    return Roster(
        name=draw(texts),
        ruleset=game,
        people=people,
        points_limit=draw(st.one_of(st.none(), st.integers(0, 10**6))),
        armies=draw(st.integers(1, 3)),
        council=draw(st.integers(1, 2)),
        branches={key: r.branches[-1] for key, r in ranks if r.branches and draw(st.booleans())},
        notes=draw(texts),
        squads=draw(st.lists(squads(ruleset), max_size=5)),
    )
