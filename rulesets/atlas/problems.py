"""What keeps a map from being played on."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial

import shapely

from rulesets.atlas.generation.names import name_provinces
from rulesets.atlas.model.edits import change_provinces, link
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.paths import regions
from rulesets.language import _, format_number, ngettext
from rulesets.problems import Fix, Problem


def summary_of(map: Map) -> str:
    count = len(map.provinces)
    at_sea = sum(province.kind == "sea" for province in map.provinces.values())
    message = (
        ngettext("{count} province ({sea} at sea).", "{count} provinces ({sea} at sea).", count)
        if at_sea
        else ngettext("{count} province.", "{count} provinces.", count)
    )
    return message.format(count=format_number(count), sea=format_number(at_sea))


def map_problems(map: Map) -> list[Problem[Map]]:
    """All that is wrong with the map. The unnamed come last, because they can be so many."""
    return [*_doubly_named(map), *unreachable_parts(map), *_unnamed(map)]


def naming_problems(map: Map) -> list[Problem[Map]]:
    return [*_unnamed(map), *_doubly_named(map)]


def _unnamed(map: Map) -> Iterator[Problem[Map]]:
    unnamed = [province for province in map.provinces.values() if not province.name.strip()]
    for province in unnamed:
        message = _("{province} has no name.").format(province=province.title)
        fixes = [Fix(_("Invent a Name"), partial(_rename, ids=[province.id]))]
        if province is unnamed[0] and len(unnamed) > 1:
            fixes.append(Fix(_("Name All"), _name_the_unnamed))
        yield Problem("unnamed", message, (province.id,), fixes=tuple(fixes))


def _doubly_named(map: Map) -> Iterator[Problem[Map]]:
    by_name: dict[str, list[int]] = {}
    for province in map.provinces.values():
        name = " ".join(unicodedata.normalize("NFC", province.name).casefold().split())
        by_name.setdefault(name, []).append(province.id)
    for name, ids in by_name.items():
        if name and len(ids) > 1:
            message = _("{count} provinces are called “{name}”.").format(
                count=format_number(len(ids)), name=map.provinces[ids[0]].name
            )
            fixes = (
                Fix(_("Number Them"), partial(_number, ids=ids)),
                Fix(_("Invent New Names"), partial(_rename, ids=ids[1:])),
            )
            yield Problem("doubly-named", message, tuple(ids), len(ids), 1, fixes)


def unreachable_parts(map: Map) -> Iterator[Problem[Map]]:
    """The parts that no way leads to. They are no fault: a map of real land has islands."""
    for region in regions(map)[1:]:
        others = len(region) - 1
        if others:
            message = ngettext(
                "{province} and {count} more province cannot be reached from the rest of the map.",
                "{province} and {count} more provinces cannot be reached from the rest of the map.",
                others,
            )
        else:
            message = _("{province} cannot be reached from the rest of the map.")
        title = map.provinces[region[0]].title
        ferry = Fix(_("Link to the Nearest Province"), partial(_link_to_nearest, ids=region))
        message = message.format(province=title, count=format_number(others))
        yield Problem("unreachable", message, tuple(region), fixes=(ferry,))


# A fix may be applied to a later map than the one it was found on.
def _remaining(map: Map, ids: Sequence[int]) -> list[int]:
    return [id for id in ids if id in map.provinces]


def _rename(map: Map, ids: Sequence[int]) -> Map:
    return name_provinces(map, _remaining(map, ids))


def _name_the_unnamed(map: Map) -> Map:
    return name_provinces(map, [id for id, p in map.provinces.items() if not p.name.strip()])


def _number(map: Map, ids: Sequence[int]) -> Map:
    taken = {province.name.casefold() for province in map.provinces.values()}
    number = 1
    for id in _remaining(map, ids)[1:]:
        name = stem = map.provinces[id].name.strip()
        while name == stem or name.casefold() in taken:
            number += 1
            name = f"{stem} {number}"
        map = change_provinces(map, [id], name=name)
    return map


def _link_to_nearest(map: Map, ids: Sequence[int]) -> Map:
    inside = _remaining(map, ids)
    outside = sorted(map.provinces.keys() - set(inside))
    if not inside or not outside:
        return map
    pairs, distances = shapely.STRtree([map.provinces[id].shape for id in outside]).query_nearest(
        [map.provinces[id].shape for id in inside], return_distance=True
    )
    here, there = pairs[:, distances.argmin()]
    return link(map, inside[here], outside[there])
