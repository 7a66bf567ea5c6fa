"""Of a side that far outnumbers the other, only those at the front of its list ever fight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rulesets.battle.encounter.simulation import Entrant
from rulesets.battle.odds import Integers
from rulesets.battle.state import Role, enemy_of


def foes_of(entrants: Sequence[Entrant]) -> Counter[Role]:
    """How many figures each side has against it."""
    foes: Counter[Role] = Counter()
    for entrant in entrants:
        foes[enemy_of(entrant.side)] += entrant.count
    return foes


def front_of(entrants: Sequence[Entrant], depth: int) -> tuple[list[Entrant], Integers]:
    """The first `depth` figures for each foe, and how many of each entrant are left in reserve.

    One figure of every entrant stays, since the best values of a side count.
    """
    room = {side: depth * foes for side, foes in foes_of(entrants).items()}
    front, reserves = [], []
    for entrant in entrants:
        count = max(1, min(entrant.count, room[entrant.side]))
        front.append(replace(entrant, count=count))
        reserves.append(entrant.count - count)
        room[entrant.side] -= entrant.count
    return front, np.array(reserves)
