"""The boxes on a unit card, to tick off wounds and losses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.army.gear import Outfit
from rulesets.army.ruleset import Ruleset
from rulesets.language import _, format_number

#: Past this, one box stands for 10, 100 or more.
MOST_BOXES = 200
_RUN, _LONGEST_RUN, _MOST_TRACKS = 5, 10, 8


@dataclass(frozen=True)
class Track:
    title: str
    #: How many boxes stand together, run by run.
    runs: Sequence[int]


def tracks_of(count: int, outfit: Outfit, ruleset: Ruleset) -> Iterator[Track]:
    pools = [
        (ruleset.stat_name(key), value)
        for key, stat in ruleset.stats.items()
        if stat.boxes and isinstance(value := outfit.profile.get(key), int) and value > 0
    ]
    if count == 1 and pools:
        yield from (_track(name, value) for name, value in pools)
        return
    pools = [(name, value) for name, value in pools if value > 1]
    sizes = [value for _name, value in pools]
    if count and pools and max(sizes) <= _LONGEST_RUN and count * sum(sizes) <= MOST_BOXES:
        for name, value in pools:
            title = _("{stat}, model by model").format(stat=name)
            yield Track(title, [value] * count)
    elif pools and count * len(pools) <= _MOST_TRACKS:
        for number in range(1, count + 1):
            for name, value in pools:
                yield _track(_("{stat} of model {number}").format(stat=name, number=number), value)
    elif count:
        yield _track(_("Losses"), count)
        for name, value in pools:
            yield _track(_("{stat} of the wounded model").format(stat=name), value)


def _track(title: str, amount: int) -> Track:
    worth = 1
    while amount > worth * MOST_BOXES:
        worth *= 10
    if worth > 1:
        title = _("{track}, {count} to a box").format(track=title, count=format_number(worth))
    full, rest = divmod(-(-amount // worth), _RUN)
    return Track(title, [_RUN] * full + [rest] * bool(rest))
