"""Parting the runs whose battles have gone different ways."""

from heapq import heapify, heappop, heappush

import numpy as np

from rulesets.battle.state import ROLES
from rulesets.games.feudal.field.transport import teleport_spell
from rulesets.games.feudal.odds.runs import Mask, Runs
from rulesets.games.feudal.tactic.appraisal import points_of

#: Whether a squad still stands matters as much as this share of both armies' points.
_PRESENCE = 0.06
#: The same for a fire, and for the roll of a teleporting spell, which a whole group shares.
_FIRE, _TELEPORT = 0.12, 0.02
#: Whether a squad has a prayer's or spell's boost matters as much as this share of its points.
_BOOST = 0.3


def _may_teleport(runs: Runs) -> bool:
    return any(block.models and teleport_spell(block) for block in runs.field.squads)


def _best_cut(runs: Runs) -> tuple[float, Mask]:
    """How much the runs differ, and those on one side of their greatest difference.

    That is who leads, how strong a squad is, whether it stands at all, whether it has a boost, or
    whether a forest burns.
    """
    field = runs.field
    whole = sum(block.count * block.price for block in field.squads) or 1
    points = runs.life.astype(np.float32) * (runs.prices[:, None] / runs.lp).astype(np.float32)
    first, second = (points[runs.rows[role]].sum(axis=0) for role in ROLES)
    lead = first - second + runs.held[0] - runs.held[1]
    standing = [block.id for role in ROLES for block in field.standing(role)]
    alive = runs.life[standing] > 0
    shares = np.count_nonzero(alive, axis=1) / len(runs)
    presence, strength = shares * (1 - shares) * (_PRESENCE * whole) ** 2, points.var(axis=1)
    varied = points[strength.argmax()]
    cuts = [
        (float(lead.var()), lead > lead.mean()),
        (float(strength.max()), varied > varied.mean()),
        (float(presence.max()), alive[presence.argmax()]),
    ]
    cuts += [(float(burns.var()) * (_FIRE * whole) ** 2, burns) for burns in runs.fires.values()]
    for id, boosts in runs.luck.items():
        worth = _BOOST * points_of(field.squads[id])
        cuts += [(float(has.var()) * worth**2, has) for has in boosts.values()]
    if _may_teleport(runs):
        cuts.append(((_TELEPORT * whole) ** 2 / 4, np.arange(len(runs)) % 2 == 0))
    spread, cut = max(cuts, key=lambda each: each[0])
    return spread * len(runs) * (0 < np.count_nonzero(cut) < len(runs)), cut


def regrouped(groups: list[Runs], most: int) -> list[Runs]:
    """Halves the group whose runs differ most, again and again, until there are so many."""
    if len(groups) >= most:
        return groups

    def entry(runs: Runs) -> tuple[float, int, Runs, Mask]:
        spread, cut = _best_cut(runs)
        return -spread, int(runs.ids[0]), runs, cut

    heap = list(map(entry, groups))
    heapify(heap)
    while len(heap) < most and heap[0][0] < 0:
        _spread, _id, runs, cut = heappop(heap)
        heappush(heap, entry(runs.only(cut)))
        heappush(heap, entry(runs.only(~cut)))
    return [runs for _spread, _id, runs, _cut in heap]
