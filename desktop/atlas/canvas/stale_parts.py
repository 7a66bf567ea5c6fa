"""Which parts of a picture an edit makes stale."""

from collections.abc import Iterator

from desktop.painter.layers.ways import link_course
from desktop.painter.lettering.placing import NAME_REACH
from desktop.painter.summary import bounds_of
from rulesets.atlas.model.geometry import Bounds
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.parts import Province

_MOST_CHANGES = 80


def stale_bounds(old: Map, new: Map, scale: float) -> list[Bounds] | None:
    """The parts to paint again after an edit. `None`: too much to mend piece by piece."""
    owners = new.owners.differences(old.owners)
    if (
        new.artwork is not old.artwork
        or any(id in old.owners and id in new.owners for id in owners)
        or len(new.provinces.differences(old.provinces)) > _MOST_CHANGES
    ):
        return None
    boxes = [*_changed_in(old, new, scale), *_changed_in(new, old, scale)]
    return boxes if len(boxes) <= 4 * _MOST_CHANGES else None


def _look(province: Province) -> Province:
    return province.but(note="", gm_note="")


def _changed_in(map: Map, other: Map, scale: float) -> Iterator[Bounds]:
    across, down = NAME_REACH / scale / 2, 12 / scale
    changed = map.provinces.differences(other.provinces)
    for province in filter(None, [map.provinces.get(id) for id in changed]):
        if (twin := other.provinces.get(province.id)) and _look(twin) == _look(province):
            continue
        yield province.shape.bounds
        if province.label_at:
            x, y = province.label_at
            yield x - across, y - down, x + across, y + down
    for marker in filter(
        None, [map.markers.get(id) for id in map.markers.differences(other.markers)]
    ):
        x, y = marker.at
        yield x - across, y - down, x + across, y + down
        if around := map.province_at(marker.at):
            yield around.shape.bounds  # its name steps aside
    for route in filter(None, [map.routes.get(id) for id in map.routes.differences(other.routes)]):
        yield bounds_of(route)
    for label in filter(None, [map.labels.get(id) for id in map.labels.differences(other.labels)]):
        yield bounds_of(label)
    if map.links is not other.links:
        yield from (link_course(map, link).bounds for link in {*map.links} - {*other.links})
    if map.blocked is not other.blocked:
        for link in {*map.blocked} - {*other.blocked}:
            yield from (line.bounds for line in map.border(*link.ends))
