"""What holds of every map, whether it was drawn, generated, imported or opened."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely

from rulesets.atlas.geometry import FARTHEST, Shape
from rulesets.atlas.model import Map, by_id
from rulesets.atlas.parts import Province
from rulesets.atlas.segments import NOBODY, Segments, segments_of
from rulesets.atlas.topology import Topology
from rulesets.files.limits import PROVINCES, VERTICES
from rulesets.language import _
from rulesets.problems import Refusal


def build_map(provinces: Iterable[Province], **rest: Any) -> Map:
    """A checked map of many provinces. `rest` are its other fields; registers may be lists."""
    register = by_id(provinces)
    return checked(Map(provinces=register, **{"next_id": register.free_id(), **rest}))


def checked(map: Map) -> Map:
    """Refuses a map that is past a limit or breaks an invariant."""
    provinces = list(map.provinces.values())
    shapes = [province.shape for province in provinces]
    PROVINCES.enforce(len(shapes))
    VERTICES.enforce(int(shapely.get_num_coordinates(shapes).sum()))
    _check_references(map)
    if not shapes:
        return map
    sound = shapely.is_valid(shapes) & (np.abs(shapely.bounds(shapes)) <= FARTHEST).all(axis=-1)
    if not sound.all():
        message = _("The outline of “{name}” is damaged: it crosses itself or has no area.")
        raise Refusal(message.format(name=provinces[sound.argmin()].title))
    segments = segments_of(shapes)
    if (misfit := _first_misfit(shapes, segments)) is not None:
        message = _("“{name}” overlaps another province, or their shared border does not match.")
        raise Refusal(message.format(name=provinces[misfit].title))
    if "topology" not in map.__dict__:
        by_province = dict(zip(map.provinces, shapes, strict=True))
        map.__dict__["topology"] = Topology.of(by_province, segments)
    return map


def _first_misfit(shapes: Sequence[Shape], segments: Segments) -> int | None:
    """Any overlap is bounded by segments without a twin, so only their surroundings are tested."""
    all_shapes = np.array(shapes, dtype=object)
    exposed = all_shapes[np.unique(segments.own[segments.other == NOBODY])]
    suspects = np.unique(shapely.STRtree(all_shapes).query(exposed)[1])
    if not len(suspects) or shapely.coverage_is_valid(all_shapes[suspects]):
        return None
    return int(
        suspects[shapely.is_empty(shapely.coverage_invalid_edges(all_shapes[suspects])).argmin()]
    )


def _check_references(map: Map) -> None:
    for province in map.provinces.values():
        if province.owner is not None and province.owner not in map.owners:
            raise Refusal(_("The owner of “{name}” does not exist.").format(name=province.title))
    for one, other in (link.ends for link in map.links + map.blocked):
        if one >= other or one not in map.provinces or other not in map.provinces:
            raise Refusal(_("A link or a blocked border does not join two provinces."))
    merged_away = map.heirs.keys()
    if (
        max(map.provinces.free_id() - 1, *merged_away, 0) >= map.next_id
        or any(id in map.provinces for id in merged_away)
        or not merged_away.isdisjoint(map.heirs.values())
    ):
        raise Refusal(_("The ids of the provinces contradict each other."))
