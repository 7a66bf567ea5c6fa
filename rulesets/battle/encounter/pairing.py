"""Who fights whom under the odds' tactic, in one fight and in many at once.

The first standing figure of a side takes the first standing foe, the second the second, and so
on; past the last foe it starts again at the first. Those beyond `most` on one foe wait.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulesets.battle.odds import Integers


def pair_off(attackers: Sequence[int], defenders: Sequence[int], most: int) -> dict[int, int]:
    return {
        who: foes[place % len(foes)]
        for own, foes in ((attackers, defenders), (defenders, attackers))
        for place, who in enumerate(own[: most * len(foes)])
    }


@dataclass(frozen=True)
class Pairs:
    """Who faces whom: one entry for each figure with a foe, in any of the fights."""

    run: Integers
    actor: Integers
    target: Integers
    #: How many comrades come before it on the same foe.
    place: Integers


def pair_off_all(runs: Integers, standing: NDArray[np.bool_], split: int, most: int) -> Pairs:
    """Pairs foes in all `runs`. `standing` has a row for each, with defenders from `split` on."""
    sides = []
    for first, columns in ((0, standing[:, :split]), (split, standing[:, split:])):
        row, column = np.nonzero(columns)
        count = columns.sum(axis=1)
        sides.append((row, column + first, count, np.cumsum(count) - count))
    parts = []
    for (row, actor, _count, start), (_row, foe, foes, foes_start) in (sides, sides[::-1]):
        against = foes[row]
        place, nth = np.divmod(np.arange(len(row)) - start[row], against)
        part = runs[row], actor, foe[foes_start[row] + nth], place
        has_room = place < most
        parts.append(part if has_room.all() else tuple(values[has_room] for values in part))
    return Pairs(*map(np.concatenate, zip(*parts, strict=True)))
