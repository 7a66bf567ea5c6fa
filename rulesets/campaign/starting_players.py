"""The players of a campaign that is being founded, and their starting lands."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from rulesets.atlas.generation.cultures import culture_of
from rulesets.atlas.generation.realms import choose_realms
from rulesets.atlas.model.edits import new_owner, put_provinces
from rulesets.atlas.model.map import Map, by_id
from rulesets.campaign.founding import Founder
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.parts.fog import Fog
from rulesets.language import _

USUAL_PLAYERS = 3
#: Of a map's own realms, the largest become players.
MOST_ADOPTED = 8
_SMALLEST_RANDOM_MAP, _LARGEST_RANDOM_MAP = 48, 500
_SOLO_NAMES = ("Aldmark", "Brennor", "Corvane")


def owners_of(map: Map) -> list[Founder]:
    """The realms that a map has already, the largest first, each with its capital as its home."""
    seats = (map.province_at(m.at) for m in map.markers.values() if m.kind == "capital")
    capitals = {province.id for province in seats if province}
    lands: dict[int, list[int]] = {}
    for province in sorted(map.provinces.values(), key=lambda each: each.id not in capitals):
        if province.owner is not None and province.kind == "land":
            lands.setdefault(province.owner, []).append(province.id)
    largest_first = sorted(lands, key=lambda owner: -len(lands[owner]))
    return [Founder(map.owners[owner], lands[owner]) for owner in largest_first]


def homes_for(book: Rulebook, realms: Sequence[Founder], seed: int) -> list[Founder]:
    """Draws secret homes by lot within the realms, since the capitals may be known.

    Where the realms' names are of several cultures, which tell their regions, these are drawn too.
    """
    if not book.part(Fog).hides_homes:
        return list(realms)
    lots = random.Random(seed)
    regions = [lots.sample(each.lands, len(each.lands)) for each in realms]
    if len({culture_of([each.owner.name]) for each in realms} - {None}) > 1:
        lots.shuffle(regions)
    return [replace(each, lands=lands) for each, lands in zip(realms, regions, strict=True)]


def usual_name(map: Map) -> str:
    name = map.name.strip()
    return _("The War for {map}").format(map=name) if name else _("Campaign")


def settled_in(founders: Sequence[Founder], realms: Sequence[Founder]) -> list[Founder]:
    """The players take over the first realms. Empty if there are too few."""
    pairs = zip(founders, realms, strict=False) if len(realms) >= len(founders) else ()
    return [replace(founder, lands=realm.lands) for founder, realm in pairs]


def joined(founders: Sequence[Founder]) -> list[Founder]:
    """Adds one more player, who has no land yet."""
    names = {founder.owner.name for founder in founders}
    free = (_("Player {number}").format(number=n) for n in count(len(founders) + 1))
    company = Map().but(owners=by_id(founder.owner for founder in founders))
    owner = new_owner(company, next(name for name in free if name not in names))
    return [*founders, Founder(owner, ())]


def usual_founders(*, solo: bool) -> list[Founder]:
    """The players that a new campaign starts with. In a solo one, only the first is a person."""
    founders: list[Founder] = []
    while len(founders) < USUAL_PLAYERS:
        founders = joined(founders)
    named = (
        replace(each, owner=each.owner.but(name=name), level="hard" if at else None)
        for at, (each, name) in enumerate(zip(founders, _SOLO_NAMES, strict=True))
    )
    return list(named) if solo else founders


def random_map_size(starting_lands: int) -> int:
    """How many provinces, sea zones included, leave about half of the land free to fight for."""
    return min(max(_SMALLEST_RANDOM_MAP, round(starting_lands * 2.5)), _LARGEST_RANDOM_MAP)


def crowds(map: Map, starting_lands: int) -> bool:
    """Whether so many starting provinces would leave less than a quarter of the land free."""
    return starting_lands > 0.75 * sum(each.kind == "land" for each in map.provinces.values())


def dealt(founders: Sequence[Founder], map: Map, size: int, seed: int) -> list[Founder]:
    realms = choose_realms(map, len(founders), size, seed)
    return [replace(each, lands=lands) for each, lands in zip(founders, realms, strict=True)]


def toggled(founders: Sequence[Founder], at: int, province: int, most: int | None) -> list[Founder]:
    """Gives a player the province, or takes it away. Beyond `most`, the oldest is given up."""
    was_theirs = province in founders[at].lands
    rest = [replace(f, lands=[id for id in f.lands if id != province]) for f in founders]
    if not was_theirs:
        rest[at] = replace(rest[at], lands=[*rest[at].lands, province][-(most or 0) :])
    return rest


def painted(map: Map, founders: Sequence[Founder]) -> Map:
    owners = {id: founder.owner.id for founder in founders for id in founder.lands}
    changed = [
        p.but(owner=owners.get(id)) for id, p in map.provinces.items() if p.owner != owners.get(id)
    ]
    return put_provinces(map.but(owners=by_id(founder.owner for founder in founders)), changed)
