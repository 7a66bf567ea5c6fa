"""Mountains, woods and waves, scattered on a grid that is fixed to the map."""

from collections.abc import Sequence

import numpy as np
import shapely
from PySide6.QtGui import QPainter

from desktop.painter.glyphs import draw_glyphs
from desktop.painter.scene import Scene, within
from rulesets.atlas.model.geometry import Floats, Geometry
from rulesets.atlas.model.terrain import terrain_of

#: The share of the grid's places that a symbol takes, and its width in the grid's steps.
_SCATTER = {
    "mountain": (1, 1.12),
    "tree": (0.95, 0.92),
    "hill": (0.72, 0.9),
    "reed": (0.6, 0.78),
    "dune": (0.45, 0.85),
    "snow": (0.3, 0.75),
    "grass": (0.3, 0.85),
    "wave": (0.045, 0.85),
}
#: Provinces narrower than so many steps are too small for symbols to keep off their borders.
_ROOMY = 2.2


def _grid(scene: Scene, step: float) -> tuple[Floats, Floats]:
    """Places in rows from the top, each with a chance number of its own."""
    left, top, right, bottom = scene.viewport.grown(step * scene.viewport.scale * 0.8).bounds
    pitch = step * 0.74
    columns, rows = np.meshgrid(
        np.arange(left // step - 1, right // step + 1), np.arange(top // pitch, bottom // pitch + 2)
    )
    columns, rows = columns.ravel(), rows.ravel()
    seeds = columns % 4096 * 12.9898 + rows % 4096 * 78.233
    dice = np.sin(seeds[:, None] + np.arange(3)) * 43758.5453 % 1
    xs = (columns + rows % 2 / 2 + (dice[:, 0] - 0.5) * 0.44) * step
    ys = (rows + (dice[:, 1] - 0.5) * 0.4) * pitch
    return np.column_stack([xs, ys]), dice[:, 2]


def paint_relief(painter: QPainter, scene: Scene, taken: Sequence[Geometry]) -> None:
    """Paints the terrain's symbols, clear of the pixels `taken` by names and markers."""
    scale = scene.viewport.scale
    # In half octaves, so that the symbols stay where they are through a small zoom.
    step = 2 ** (round(2 * np.log2(within(13, scene.grain * 0.2, 27) / scale)) / 2)
    pixels = step * scale
    of_terrain = {id: terrain_of(id).symbol for id in {p.terrain for p in scene.lands}}
    symbols = {p.id: of_terrain[p.terrain] if p.kind == "land" else "wave" for p in scene.provinces}
    provinces = [province for province in scene.provinces if symbols[province.id] in _SCATTER]
    if not provinces:
        return
    shapes = np.array([province.shape for province in provinces], object)
    shares = np.array([_SCATTER[symbols[province.id]][0] for province in provinces])
    places, dice = _grid(scene, step)
    points = shapely.points(places)
    owners, spots = shapely.STRtree(points).query(shapes, "contains")
    chosen = dice[spots] < shares[owners]
    owners, spots = owners[chosen], spots[chosen]
    at = scene.viewport.to_pixels(places[spots])
    on_paper = shapely.STRtree(shapely.points(at))
    free = np.ones(len(spots), bool)
    if scene.grain > _ROOMY * pixels:
        free = ~shapely.dwithin(shapely.boundary(shapes)[owners], points[spots], step * 0.36)
    shore = shapely.get_rings(shapely.get_parts(scene.land))
    free[on_paper.query(np.array([*shore, *taken], object), "dwithin", pixels * 0.42)[1]] = False
    ways = [shapely.linestrings(points) for _route, points in scene.routes]
    free[on_paper.query(np.array(ways, object), "dwithin", pixels * 0.25)[1]] = False
    glyphs = []
    for row in np.flatnonzero(free)[np.argsort(spots[free])].tolist():
        symbol, variant = symbols[provinces[owners[row]].id], int(dice[spots[row]] * 9973)
        width = pixels * _SCATTER[symbol][1] * (0.9 + 0.1 * (variant // 6 % 3))
        glyphs.append((symbol, variant, at[row, 0], at[row, 1], width))
    draw_glyphs(painter, glyphs)
