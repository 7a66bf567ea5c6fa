"""What follows from the shapes: what lies where, and who borders whom."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import shapely

from rulesets.atlas.model.geometry import Geometry, Shape
from rulesets.atlas.model.register import Register
from rulesets.atlas.model.segments import Segments, altered_box, bordering_pairs, segments_of

#: A search tree cannot change. Shapes edited since it was built are searched one by one.
_MOST_OUTSIDE_TREE = 100
_NONE: frozenset[int] = frozenset()


class _Tree:
    def __init__(self, shapes: Mapping[int, Shape]) -> None:
        self.ids = np.array(list(shapes), dtype=np.int64)
        self.tree = shapely.STRtree(list(shapes.values()))


@dataclass(frozen=True, eq=False)
class Topology:
    shapes: Register[Shape]
    bordering: Register[frozenset[int]]
    vertices: int
    _tree: _Tree
    #: The bounding boxes of the shapes that the tree does not know; `None` for deleted ones.
    _edited: Mapping[int, Geometry | None]

    @classmethod
    def of(cls, shapes: Mapping[int, Shape], segments: Segments | None = None) -> "Topology":
        """Works out how the shapes meet. `segments`, if at hand, are those of `shapes`."""
        bordering = Register(_bordering(shapes, segments))
        return cls(Register(shapes), bordering, _vertices(shapes.values()), _Tree(shapes), {})

    def around(self, geometry: Geometry) -> list[int]:
        """The ids of the shapes whose bounding box meets that of `geometry`."""
        found = self._tree.ids[self._tree.tree.query(geometry)].tolist()
        if self._edited:
            meets = shapely.intersects(list(self._edited.values()), geometry.envelope)
            found = [id for id in found if id not in self._edited]
            found += [id for id, met in zip(self._edited, meets.tolist(), strict=True) if met]
        return sorted(found)

    def affected_by(self, reshaped: Mapping[int, Shape | None]) -> set[int]:
        """The other shapes near the places where these differ from what they were."""
        boxes = (altered_box(self.shapes.get(id), shape) for id, shape in reshaped.items())
        return {id for box in boxes for id in self.around(box)} - reshaped.keys()

    def changed(self, reshaped: Mapping[int, Shape | None]) -> "Topology":
        """A copy that is updated only around what was reshaped. `None` deletes."""
        put = {id: shape for id, shape in reshaped.items() if shape is not None}
        gone = reshaped.keys() - put.keys()
        shapes = self.shapes.changed(put, gone)
        near = self.affected_by(reshaped)
        summarised = near | reshaped.keys()
        local = _bordering({id: shapes[id] for id in summarised - gone})
        now = {
            id: found | (self.bordering.get(id, _NONE) - summarised) for id, found in local.items()
        }
        bordering = self.bordering.changed(
            {id: found for id, found in now.items() if found != self.bordering.get(id)}, gone
        )
        vertices = self.vertices + _vertices(put.values())
        vertices -= _vertices(self.shapes.get(id) for id in reshaped)
        boxes = dict(zip(reshaped, shapely.envelope(list(reshaped.values())), strict=True))
        if len(edited := {**self._edited, **boxes}) > _MOST_OUTSIDE_TREE:
            return Topology(shapes, bordering, vertices, _Tree(shapes), {})
        return Topology(shapes, bordering, vertices, self._tree, edited)


def _vertices(shapes: Iterable[Shape | None]) -> int:
    return int(shapely.get_num_coordinates(np.array(list(shapes), dtype=object)).sum())


def _bordering(
    shapes: Mapping[int, Shape], segments: Segments | None = None
) -> dict[int, frozenset[int]]:
    ids = list(shapes)
    found: list[list[int]] = [[] for _id in ids]
    for one, other in bordering_pairs(segments or segments_of(list(shapes.values()))):
        found[one].append(ids[other])
        found[other].append(ids[one])
    return dict(zip(ids, map(frozenset, found), strict=True))
