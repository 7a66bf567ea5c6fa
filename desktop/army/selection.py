"""Where the selected squads are after the roster has changed."""

from collections import defaultdict
from collections.abc import Sequence
from operator import is_not

from rulesets.army.roster import Squad


def followed(positions: Sequence[int], old: Sequence[Squad], new: Sequence[Squad]) -> list[int]:
    """A squad that has gone drops out, so that no command falls on the one that took its place.

    Edits share the squads that they leave alone, which are therefore known by identity. One
    that was edited is known by its unit, among those that are new.
    """
    if not positions or (len(old) == len(new) and sum(map(is_not, old, new)) <= 1):
        return list(positions)
    places: dict[int, list[int]] = defaultdict(list)
    for at in reversed(range(len(new))):
        places[id(new[at])].append(at)
    moves = {at: same.pop() for at, squad in enumerate(old) if (same := places[id(squad)])}
    edited: dict[str, list[int]] = defaultdict(list)
    for at in sorted(set(range(len(new))) - set(moves.values()), reverse=True):
        edited[new[at].unit].append(at)
    for at, squad in enumerate(old):
        if at not in moves and (alike := edited[squad.unit]):
            moves[at] = alike.pop()
    return sorted(moves[at] for at in positions if at in moves)
