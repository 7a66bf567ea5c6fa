"""Turns a kit's solved numbers into squads: which shrink, which grow, and which are new."""

from bisect import bisect_right
from collections.abc import Sequence

from rulesets.army.model import edits
from rulesets.army.model.gear import outfit_of
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.usual_squads import squads_for, usual_size
from rulesets.army.planning.kits import Kit


def squads_of(
    kit: Kit, old: Sequence[Squad], solution: list[int], ruleset: Ruleset, *, evenly: bool
) -> list[Squad]:
    """The old squads with their new counts and gear, and then any new ones."""
    dropped = [item for item, switch in kit.kept.items() if not solution[switch]]
    template = edits.without_gear(kit.squad, dropped, ruleset).but(name="", notes="", locked=False)
    total, size = solution[kit.models], usual_size(ruleset, kit.unit)
    # Unnamed squads give up their models first, from the last.
    order = sorted(range(len(old)), key=lambda at: (not old[at].count, not old[at].name, at))
    counts = [old[at].count for at in order if old[at].count]
    if evenly and counts:
        size = max(size, kit.count // len(counts))
    if kit.squads is not None:
        wanted = solution[kit.squads]
    elif total > kit.count:
        room = sum(max(0, size - count) for count in counts)
        wanted = max(1, len(counts) + squads_for(max(0, total - kit.count - room), size))
    elif evenly and total < kit.count:
        wanted = min(total, len(counts), max(1, squads_for(total, size)))
    else:
        wanted = sum(map(bool, _without_the_last(counts, kit.count - total)))
    counts = [*counts, *[0] * wanted][:wanted]
    if not evenly:
        counts = _without_the_last(counts, max(0, sum(counts) - total))
    counts = _levelled(counts, total, outfit_of(template, ruleset).sizes)
    by_place = dict(zip(order, counts, strict=False))
    resized = [
        edits.without_gear(squad, dropped, ruleset).but(count=by_place.get(at, 0))
        for at, squad in enumerate(old)
    ]
    kept = (new if new != squad else squad for squad, new in zip(old, resized, strict=True))
    return [*kept, *(template.but(count=count) for count in counts[len(old) :])]


def _without_the_last(counts: Sequence[int], models: int) -> list[int]:
    left = []
    for count in reversed(counts):
        left.append(max(0, count - models))
        models = max(0, models - count)
    return left[::-1]


def _levelled(counts: Sequence[int], total: int, sizes: range) -> list[int]:
    """Counts within the sizes that add up to the total. The small grow, or the large shrink."""
    if not counts:
        return []
    if 0 in counts and sum(counts) == total:
        return edits.even_parts(total, len(counts))
    counts = [max(sizes.start, min(count, sizes.stop - 1)) for count in counts]
    level_off = max if sum(counts) < total else min
    level = bisect_right(
        range(total + 1), total, key=lambda n: sum(level_off(c, n) for c in counts)
    )
    low, high = ([level_off(count, n) for count in counts] for n in (level - 1, level))
    rising = [at for at in range(len(counts)) if high[at] > low[at]]
    for at in rising[: total - sum(low)]:
        low[at] += 1
    return low
