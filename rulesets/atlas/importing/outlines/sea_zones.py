"""Sea zones in the free space around the land."""

from collections.abc import Sequence

import numpy as np
import shapely

from rulesets.atlas.importing.outlines.mending import fit_together
from rulesets.atlas.importing.outlines.shapes import Array, distinct_pairs, pieces_of, unite
from rulesets.atlas.model.geometry import Bounds, Shape
from rulesets.atlas.model.invariants import checked
from rulesets.atlas.model.map import Map, Province
from rulesets.atlas.model.projection import Projection
from rulesets.atlas.model.segments import segments_of
from rulesets.files.limits import PROVINCES

_MARGIN = 0.05
#: A zone is so many times an average province, but there are fewer zones than provinces.
_ZONE_SIZE, _FEWEST, _MOST = 3, 4, 400
#: A piece of less than this share of a zone joins the zone beside it.
_SCRAP = 0.3


def frame_around(shapes: Sequence[Shape] | Array, projection: Projection | None) -> Bounds:
    """The provinces with a margin, but no further than the poles or once around the world."""
    box = np.reshape(shapely.total_bounds(shapes), (2, 2))
    frame = box + np.ptp(box, axis=0).max() * _MARGIN * np.array([[-1], [1]])
    if projection:
        pole = 85 if projection.method == "mercator" else 90
        corners = np.array([[-180, pole], [180, -pole]]) + np.array([projection.longitude, 0])
        world = projection.to_plane(corners)
        frame = frame.clip(np.minimum(world[0], box[0]), np.maximum(world[1], box[1]))
    left, top, right, bottom = frame.ravel().tolist()
    return left, top, right, bottom


def with_sea(map: Map, frame: Bounds) -> Map:
    """Fills the frame's free space with unnamed sea zones. A small lake stays a gap."""
    land = np.array([province.shape for province in map.provinces.values()])
    water = shapely.box(*frame).difference(shapely.coverage_union_all(land))
    usual = float(shapely.area(land).mean())
    waters = pieces_of(np.array([water]))[0]
    is_open = shapely.intersects(waters, shapely.box(*frame).boundary)
    waters = waters[shapely.area(waters) > usual * np.where(is_open, 1e-6, 0.05)]
    if not len(waters):
        return map
    area = float(shapely.area(waters).sum())
    zone = area / max(min(area / usual / _ZONE_SIZE, len(land) / 2, _MOST), _FEWEST)
    pieces = _cut(waters, _hex_grid(frame, zone))
    shapes = fit_together(np.concatenate([land, pieces]))
    land, pieces = shapes[: len(land)], pieces_of(shapes[len(land) :])[0]
    zones = _without_scraps(pieces, zone * _SCRAP)
    PROVINCES.enforce(len(land) + len(zones))
    provinces = {
        old.id: old.but(shape=shape)
        for old, shape in zip(map.provinces.values(), land, strict=True)
    }
    for id, shape in enumerate(zones, map.next_id):
        provinces[id] = Province(id=id, kind="sea", shape=shape)
    rest = {name: getattr(map, name) for name in Map.model_fields}
    rest |= {"provinces": list(provinces.values()), "next_id": map.next_id + len(zones)}
    return checked(Map(**rest))


def _hex_grid(frame: Bounds, area: float) -> Array:
    """Slightly irregular cells of about this area."""
    left, top, right, bottom = frame
    columns, rows = (max(2, round(side / area**0.5)) for side in (right - left, bottom - top))
    y, x = np.mgrid[:rows, :columns].astype(float)
    x += 0.25 + y % 2 / 2
    seeds = np.column_stack([x.ravel(), y.ravel() + 0.5])
    seeds += np.random.default_rng(0).uniform(-0.18, 0.18, seeds.shape)
    seeds = seeds / (columns, rows) * (right - left, bottom - top) + (left, top)
    cells = shapely.voronoi_polygons(shapely.multipoints(seeds), extend_to=shapely.box(*frame))
    parts: Array = shapely.get_parts(cells)
    return parts


def _cut(waters: Array, cells: Array) -> Array:
    cell, water = shapely.STRtree(waters).query(cells)
    return pieces_of(shapely.intersection(cells[cell], waters[water]))[0]


def _without_scraps(pieces: Array, smallest: float) -> Array:
    segments = segments_of(list(pieces))
    shared = segments.other > segments.own
    pairs, pair = distinct_pairs(segments.own[shared], segments.other[shared])
    lengths = np.bincount(pair, segments.lengths[shared], len(pairs))
    zone_of, areas = np.arange(len(pieces)), shapely.area(pieces)
    for one, other in pairs[np.argsort(-lengths)]:
        one, other = zone_of[one], zone_of[other]
        if one != other and min(areas[one], areas[other]) < smallest:
            zone_of[zone_of == other] = one
            areas[one] += areas[other]
    kept, groups = np.unique(zone_of, return_inverse=True)
    zones = unite(pieces, groups, len(kept))
    left, top = shapely.bounds(zones)[:, :2].T
    in_reading_order: Array = zones[np.lexsort((left, top))]
    return in_reading_order
