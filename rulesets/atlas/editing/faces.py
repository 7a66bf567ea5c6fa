"""The areas into which a line and some shapes cut each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from rulesets.atlas.model.geometry import Floats, Geometry, Integers, Shape, hair_of
from rulesets.atlas.model.segments import NOBODY, segments_of
from rulesets.breadth_first import count_steps


@dataclass(frozen=True)
class Faces:
    """Polygons that fit each other exactly, known by their positions."""

    polygons: list[Shape]
    #: The id of the shape that each lies in; `None` in enclosed free space.
    parents: list[int | None]
    #: For each, the length of its border with other faces and with `NOBODY`, the longest first.
    contacts: list[dict[int, float]]

    def of(self, parent: int | None) -> list[int]:
        return [face for face, own in enumerate(self.parents) if own == parent]

    def within(self, area: Shape) -> set[int]:
        return set(_inside(self.polygons, [area])[1].tolist())

    def joined(self, faces: Sequence[int]) -> Shape | None:
        return shapely.union_all([self.polygons[face] for face in faces]) if faces else None

    def grouped(self, cores: Sequence[int], others: Sequence[int]) -> list[Shape]:
        """A shape for each core. Each other face joins the one that it borders most, or is near."""
        groups = [[core] for core in cores]
        group_of = dict(zip(cores, groups, strict=True))
        waiting = list(others)
        tree = shapely.STRtree([self.polygons[core] for core in cores])
        while waiting:
            for face in waiting:
                placed = (other for other in self.contacts[face] if other in group_of)
                if (host := next(placed, None)) is not None:
                    group_of[face] = group_of[host]
            if not any(face in group_of for face in waiting):
                for face in waiting:
                    if face not in group_of:
                        group = groups[tree.nearest(self.polygons[face])]
                        group_of |= dict.fromkeys(self._patch(face, set(waiting)), group)
            waiting = [face for face in waiting if face not in group_of]
        for face in others:
            group_of[face].append(face)
        return [self.joined(group) for group in groups]

    def _patch(self, first: int, among: set[int]) -> set[int]:
        return set(count_steps([first], lambda face: among.intersection(self.contacts[face])))


def cut_into_faces(shapes: Mapping[int, Shape], line: Geometry) -> Faces:
    outlines = shapely.boundary(np.array(list(shapes.values()), dtype=object))
    hair = hair_of(line)
    if shapes:
        # A point that was snapped to a border lies on it only up to rounding. Make that exact.
        line = shapely.snap(line, vertices_near(outlines, [line], hair), hair)
        outlines = shapely.snap(outlines, vertices_near([line], outlines, hair), hair)
    noded = _fused(shapely.union_all([*outlines, line]), shapely.get_coordinates(outlines), hair)
    polygons = list(shapely.get_parts(shapely.polygonize([noded])))
    parents: list[int | None] = [None] * len(polygons)
    ids = list(shapes)
    for shape, face in _inside(polygons, list(shapes.values())).T.tolist():
        parents[face] = ids[shape]
    segments = segments_of(polygons)
    contacts: list[dict[int, float]] = [{} for _face in polygons]
    pairs, pair = np.unique((segments.own << 32) + segments.other - NOBODY, return_inverse=True)
    lengths = np.bincount(pair, segments.lengths)
    order = np.argsort(-lengths, kind="stable")
    for key, length in zip(pairs[order].tolist(), lengths[order].tolist(), strict=True):
        contacts[key >> 32][key % 2**32 + NOBODY] = length
    return Faces(polygons, parents, contacts)


def _fused(lines: Geometry, old: Floats, hair: float) -> Geometry:
    """Makes one of points that differ only by rounding, an `old` one if possible."""
    points = shapely.get_coordinates(lines)
    both = np.vstack([old, points])
    cells = (both / hair).round().view(np.complex128).ravel()
    _cells, first, cell = np.unique(cells, return_index=True, return_inverse=True)
    fused = both[first[cell[len(old) :]]]
    if (fused == points).all():
        return lines
    return shapely.union_all(shapely.transform(lines, lambda _points: fused))


def _inside(polygons: Sequence[Shape], areas: Sequence[Shape]) -> Integers:
    """Two rows: the positions of areas, and of the polygons that lie in them."""
    tree = shapely.STRtree(shapely.point_on_surface(np.array(polygons, dtype=object)))
    return np.asarray(tree.query(np.array(areas, dtype=object), predicate="intersects"))


def vertices_near(
    geometries: Sequence[Geometry], lines: Sequence[Geometry], distance: float
) -> Geometry:
    vertices = shapely.points(shapely.get_coordinates(geometries))
    near = shapely.STRtree(vertices).query(lines, predicate="dwithin", distance=distance)[1]
    return shapely.multipoints(vertices[np.unique(near)]) if len(near) else shapely.MultiPoint()
