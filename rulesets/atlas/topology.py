"""What follows from the shapes: what lies where, and who borders whom."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import shapely

from rulesets.atlas.geometry import Geometry, Shape
from rulesets.atlas.register import Register
from rulesets.atlas.segments import Segments, bordering_pairs, segments_of

#: A search tree cannot change. Shapes edited since it was built are searched one by one.
_MOST_OUTSIDE_TREE = 200


class _Tree:
    def __init__(self, shapes: Mapping[int, Shape]) -> None:
        self.ids = np.array(list(shapes), dtype=np.int64)
        self.tree = shapely.STRtree(list(shapes.values()))


@dataclass(frozen=True, eq=False)
class Topology:
    shapes: Register[Shape]
    bordering: Register[frozenset[int]]
    _tree: _Tree
    #: The bounding boxes of the shapes that the tree does not know; `None` for deleted ones.
    _edited: Mapping[int, Geometry | None]

    @classmethod
    def of(cls, shapes: Mapping[int, Shape], segments: Segments | None = None) -> "Topology":
        """`segments`, if at hand, are those of `shapes`."""
        return cls(Register(shapes), Register(_bordering(shapes, segments)), _Tree(shapes), {})

    def around(self, geometry: Geometry) -> list[int]:
        """The ids of the shapes whose bounding box meets that of `geometry`."""
        found = self._tree.ids[self._tree.tree.query(geometry)].tolist()
        if self._edited:
            meets = shapely.intersects(list(self._edited.values()), geometry.envelope)
            found = [id for id in found if id not in self._edited]
            found += [id for id, met in zip(self._edited, meets.tolist(), strict=True) if met]
        return sorted(found)

    def changed(self, reshaped: Mapping[int, Shape | None]) -> "Topology":
        """Looks only at the surroundings of what was reshaped. `None` deletes."""
        put = {id: shape for id, shape in reshaped.items() if shape is not None}
        shapes = self.shapes.changed(put, reshaped.keys() - put.keys())
        near = {id for shape in put.values() for id in self.around(shape)} - reshaped.keys()
        local = _bordering({id: shapes[id] for id in near | put.keys()})
        former = {other for id in reshaped for other in self.bordering.get(id, ())}
        bordering = {id: local[id] for id in put}
        for id in (near | former) - reshaped.keys():
            kept = self.bordering[id].difference(reshaped)
            now = kept.union(other for other in local.get(id, ()) if other in put)
            if now != self.bordering[id]:
                bordering[id] = now
        table = self.bordering.changed(bordering, reshaped.keys() - put.keys())
        boxes = dict(zip(reshaped, shapely.envelope(list(reshaped.values())), strict=True))
        if len(edited := {**self._edited, **boxes}) > _MOST_OUTSIDE_TREE:
            return Topology(shapes, table, _Tree(shapes), {})
        return Topology(shapes, table, self._tree, edited)


def _bordering(
    shapes: Mapping[int, Shape], segments: Segments | None = None
) -> dict[int, frozenset[int]]:
    ids = list(shapes)
    found: list[list[int]] = [[] for _id in ids]
    for one, other in bordering_pairs(segments or segments_of(list(shapes.values()))):
        found[one].append(ids[other])
        found[other].append(ids[one])
    return dict(zip(ids, map(frozenset, found), strict=True))
