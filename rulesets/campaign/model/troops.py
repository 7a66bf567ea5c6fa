"""Counting, dividing and joining squads."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from rulesets.army.model.roster import Squad, within_limits
from rulesets.campaign.model.state import Force, Tally

Squads = tuple[Squad, ...]


def squads_of(tally: Tally) -> Squads:
    return tuple(Squad(unit=unit, count=count) for unit, count in tally.items() if count > 0)


def tally_of(squads: Iterable[Squad]) -> Counter[str]:
    tally: Counter[str] = Counter()
    for squad in squads:
        tally[squad.unit] += squad.count
    return tally


def joined(*groups: Iterable[Squad]) -> Squads:
    """Merges the plain squads of each unit into one, where the first of them stood."""
    squads: dict[str, Squad] = {}
    for group in groups:
        for squad in group:
            first = squads.get(squad.unit)
            squads[squad.unit] = first.but(count=first.count + squad.count) if first else squad
    return within_limits(list(squads.values()))


def divided(squads: Iterable[Squad], wanted: Tally) -> tuple[Squads, Squads]:
    """Splits squads into as many of the wanted units as there are, and the rest."""
    missing = dict(wanted)
    taken, left = [], []
    for squad in squads:
        count = min(squad.count, missing.get(squad.unit, 0))
        if count:
            missing[squad.unit] -= count
            taken.append(squad if count == squad.count else squad.but(count=count))
        if count < squad.count:
            left.append(squad.but(count=squad.count - count) if count else squad)
    return tuple(taken), tuple(left)


def cheapest(squads: Iterable[Squad], count: int, price: Callable[[str], float]) -> Counter[str]:
    chosen: Counter[str] = Counter()
    for squad in sorted(squads, key=lambda squad: price(squad.unit)):
        chosen[squad.unit] += min(squad.count, count - chosen.total())
    return +chosen


def with_counts(force: Force, counts: Sequence[int]) -> Force:
    """Gives each squad of the force a new count. Empty squads go."""
    pairs = zip(force.squads, counts, strict=True)
    return force.but(squads=tuple(squad.but(count=count) for squad, count in pairs if count))
