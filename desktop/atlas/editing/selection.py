"""What is selected: some provinces, or one river, road, marker or label."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from rulesets.atlas.model.edits import Feature
from rulesets.atlas.model.map import Map, Marker, Route


def current(map: Map, feature: Feature) -> Feature | None:
    """The feature as this map has it."""
    if isinstance(feature, Route):
        return map.routes.get(feature.id)
    return (
        map.markers.get(feature.id) if isinstance(feature, Marker) else map.labels.get(feature.id)
    )


class Selection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        #: In the order in which they were chosen.
        self.provinces: tuple[int, ...] = ()
        self.feature: Feature | None = None

    def __bool__(self) -> bool:
        return bool(self.provinces or self.feature)

    def choose(self, ids: Iterable[int] = (), feature: Feature | None = None) -> None:
        chosen = tuple(dict.fromkeys(ids)), feature
        if chosen != (self.provinces, self.feature):
            self.provinces, self.feature = chosen
            self.changed.emit()

    def add(self, ids: Iterable[int]) -> None:
        self.choose([*self.provinces, *ids])

    def toggle(self, ids: Iterable[int]) -> None:
        given, before = dict.fromkeys(ids), dict.fromkeys(self.provinces)
        self.choose(id for id in before | given if (id in before) != (id in given))

    def follow(self, map: Map) -> None:
        kept = (id for id in self.provinces if id in map.provinces)
        self.choose(kept, self.feature and current(map, self.feature))
