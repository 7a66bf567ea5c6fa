"""What holds of every map, whether it was drawn, generated, imported or opened."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely

from rulesets.atlas.model.geometry import FARTHEST, Shape
from rulesets.atlas.model.map import Map, Province, by_id
from rulesets.atlas.model.segments import NOBODY, Segments, segments_of
from rulesets.atlas.model.topology import Topology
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
    if faulty := misfits(shapes, segments):
        message = _("“{name}” overlaps another province, or their shared border does not match.")
        raise Refusal(message.format(name=provinces[faulty[0]].title))
    if "topology" not in map.__dict__:
        by_province = dict(zip(map.provinces, shapes, strict=True))
        map.__dict__["topology"] = Topology.of(by_province, segments)
    return map


def misfits(shapes: Sequence[Shape], segments: Segments | None = None) -> list[int]:
    """The positions of the valid shapes that overlap, or share a line but not its points.

    Either fault shows in a segment without a twin, so only those are tested. Shapely's
    `coverage_is_valid` is slower, and rejects some sound shapes whose parts touch.
    """
    segments = segments or segments_of(shapes)
    alone = segments.other == NOBODY
    own, number = np.unique(segments.own[alone], return_inverse=True)
    pieces = shapely.linestrings(np.stack([segments.starts[alone], segments.ends[alone]], axis=1))
    exposed = shapely.multilinestrings(pieces, indices=number)
    tree = shapely.STRtree(shapes)
    line, other = tree.query(exposed)
    line, other = line[own[line] != other], other[own[line] != other]
    shapely.prepare(exposed)
    meet = shapely.intersects(exposed[line], tree.geometries[other])
    line, other = line[meet], other[meet]
    # A DE-9IM matrix begins with how the line meets the other's interior, then its boundary.
    relations = shapely.relate(exposed[line], tree.geometries[other])
    faulty = [not relation.startswith(("FF", "F0")) for relation in relations]
    return sorted({*own[line[faulty]].tolist(), *other[faulty].tolist()})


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
