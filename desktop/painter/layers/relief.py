"""Ranges, woods and the other signs of terrain, on a grid that is fixed to the map."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import shapely

from desktop.painter.glyphs import Glyph
from desktop.painter.layers.ground import band_width
from desktop.painter.layers.ranges import chance, crests_of, smooth_chance
from desktop.painter.paths import box_of, inset
from desktop.painter.scene import Scene, reach_at, within
from rulesets.atlas.model.geometry import Floats, Geometry, Integers, Mask
from rulesets.atlas.model.terrain import terrain_of

#: The share of the grid's places that a symbol takes, and its width in the grid's steps.
_SCATTER = {
    "": (0, 0),
    "mountain": (1, 1),
    "tree": (1, 1.12),
    "hill": (0.8, 0.98),
    "reed": (0.65, 0.8),
    "dune": (0.42, 0.9),
    "snow": (0.3, 0.75),
    "grass": (0.24, 0.85),
    "wave": (0.022, 0.9),
}
_NAMES = list(_SCATTER)
_NOTHING, _MOUNTAIN, _TREE, _WAVE = map(_NAMES.index, ("", "mountain", "tree", "wave"))
#: The distance between rows, in steps.
_PITCH = 0.74
#: The widths of mountains, in steps, from the edge of a range to its crest.
_PEAKS = np.array([1, 1.25, 1.55, 1.9, 2.25])
#: With fewer pixels across a usual province, a crest is not worth finding.
_CRESTS_ABOVE = 30
#: Provinces narrower than so many steps are too small for symbols to keep off their borders.
_ROOMY = 2.5
#: The outline of a symbol, in its widths.
_FOOTPRINT = np.array([(-0.5, 0.38), (-0.42, -0.1), (0, -0.46), (0.42, -0.1), (0.5, 0.38)])
#: Where a symbol has no room, it tries these shares of its size.
_SHRINKING = (1, 0.72, 0.5)


def symbol_step(scene: Scene) -> float:
    """The distance between symbols, in the map's units."""
    least = 10.5 if scene.grain > _CRESTS_ABOVE else 13  # names leave little room in between
    pixels = within(least, scene.grain * 0.19, 25) / scene.viewport.scale
    # In half octaves, so that the symbols stay where they are through a small zoom.
    return float(2 ** (round(2 * np.log2(pixels)) / 2) * scene.theme.symbols.size / 100)


class _Ground:
    """The places of the grid in rows from the top, and what grows or stands on each."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self.step = scene, (step := symbol_step(scene))
        left, top, right, bottom = scene.viewport.grown(reach_at(scene.grain)).bounds
        pitch = step * _PITCH
        columns, rows = (
            axis.ravel()
            for axis in np.meshgrid(
                np.arange(left // step - 1, right // step + 1),
                np.arange(top // pitch, bottom // pitch + 2),
            )
        )
        xs = (columns + rows % 2 / 2 + (chance(columns, rows) - 0.5) * 0.44) * step
        ys = (rows + (chance(columns, rows, 1) - 0.5) * 0.4) * pitch
        self.places, self.dice = np.column_stack([xs, ys]), chance(columns, rows, 2)
        self._points = shapely.STRtree(shapely.points(self.places))
        self.symbols = np.full(len(xs), _NOTHING)
        #: Of mountains, from 0 at the edge of a range to 1 on its crest.
        self.heights = np.zeros(len(xs))
        self._follow_terrain()
        self._follow_brush()

    def _follow_terrain(self) -> None:
        scene = self._scene
        named = {id: terrain_of(id).symbol for id in {p.terrain for p in scene.lands}}
        of_sea = "wave" if scene.theme.symbols.style != "outlined" else ""
        symbols = [named[p.terrain] if p.kind == "land" else of_sea for p in scene.provinces]
        provinces = [p for p, symbol in zip(scene.provinces, symbols, strict=True) if symbol]
        shapes = np.array([province.shape for province in provinces], object)
        owners, spots = self._points.query(shapes, "contains")
        self.symbols[spots] = np.array([_NAMES.index(it) for it in symbols if it], int)[owners]
        is_high = self.symbols[spots] == _MOUNTAIN
        owners, places = owners[is_high], self.places[spots[is_high]]
        # Lesser ridges, for provinces that are too wide or too small for one crest.
        heights = 0.62 - 3 * np.abs(smooth_chance(places, 5 * self.step, 3) - 0.5)
        if scene.grain > _CRESTS_ABOVE and len(owners):
            rows = list(set(owners.tolist()))
            lines = crests_of(scene.map, [provinces[row] for row in rows])
            crests = dict(zip(rows, lines, strict=True))
            grain = scene.summary.grain
            sway = np.column_stack([smooth_chance(places, grain * 0.6, seed) for seed in (4, 5)])
            swayed = shapely.points(places + (sway - 0.5) * grain * 0.3)
            away = shapely.distance([crests[row] for row in owners.tolist()], swayed)
            heights = np.maximum(heights, 1.15 - away / max(1.5 * self.step, grain * 0.27))
        self.heights[spots[is_high]] = heights

    def _follow_brush(self) -> None:
        scene = self._scene
        for stroke in scene.summary.scenery.within(scene.surroundings):
            spots = self._points.query(course := stroke.course, "dwithin", stroke.radius)
            spots = spots[self.symbols[spots] != _WAVE]
            spots = spots[
                shapely.contains_xy(scene.land, *scene.viewport.to_pixels(self.places[spots]).T)
            ]
            if stroke.terrain is None:
                self.symbols[spots] = _NOTHING
                continue
            self.symbols[spots] = _NAMES.index(terrain_of(stroke.terrain).symbol)
            away = shapely.distance(course, self._points.geometries[spots])
            self.heights[spots] = 1.15 - away / stroke.radius

    def chosen(self) -> tuple[Integers, Floats]:
        """The places that get a symbol, and its width in steps."""
        shares, widths = np.array(list(_SCATTER.values()))[self.symbols].T
        is_high, is_wood = self.symbols == _MOUNTAIN, self.symbols == _TREE
        rank = np.clip(self.heights + (self.dice * 97 % 1 - 0.5) * 0.3, 0, 0.99) * len(_PEAKS)
        widths[is_high] = _PEAKS[rank.astype(int)][is_high]
        shares[is_high] = np.clip(0.36 + self.heights[is_high], 0.36, 0.85)
        glades = smooth_chance(self.places[is_wood], 2.4 * self.step, 6)
        shares[is_wood] = np.clip((glades - 0.1) * 7, 0, 1)
        if self._scene.theme.symbols.style in ("flat", "outlined"):
            shares *= 0.82
        spots = np.flatnonzero(self.dice < shares)
        return spots, widths[spots]


def _outlines(at: Floats, widths: Floats) -> Geometry:
    return shapely.polygons(at[:, None] + _FOOTPRINT * widths[:, None, None])


def _meeting(outlines: Geometry, obstacles: Sequence[Geometry]) -> Mask:
    meets = np.zeros(len(outlines), bool)
    if len(outlines) and len(obstacles):
        meets[shapely.STRtree(outlines).query(np.array(obstacles, object), "intersects")[1]] = True
    return meets


class _Size:
    """The symbols at one of their sizes. What is found out about one is kept for other readers."""

    def __init__(self, at: Floats, widths: Floats) -> None:
        self._at, self._widths = at, widths
        self._outlines = np.full(len(at), None, object)
        self._is_tried, self._hides = np.zeros((2, len(at)), bool)

    def outlines(self, rows: Integers) -> Geometry:
        new = rows[shapely.is_missing(self._outlines[rows])]
        self._outlines[new] = _outlines(self._at[new], self._widths[new])
        return self._outlines[rows]

    def hiding(self, rows: Integers, ways: Sequence[Geometry]) -> Mask:
        """Which of them have one of the ways near their middle."""
        new = rows[~self._is_tried[rows]]
        self._hides[new] = _meeting(_outlines(self._at[new], self._widths[new] * 0.62), ways)
        self._is_tried[new] = True
        hides: Mask = self._hides[rows]
        return hides


class _Relief:
    """The symbols that the land has room for, before anything is written on it."""

    def __init__(self, scene: Scene, bands: Sequence[Geometry]) -> None:
        ground = _Ground(scene)
        spots, self._steps = ground.chosen()
        self._symbols, pixels = ground.symbols[spots], ground.step * scene.viewport.scale
        self._at, reach = scene.viewport.to_pixels(ground.places[spots]), reach_at(scene.grain)
        self._full = np.minimum(self._steps * pixels, 2 * reach)
        self._variants = (ground.dice[spots] * 9973).astype(int)
        wavelength = 2 ** round(np.log2(scene.summary.grain * 1.5))
        self._is_fir = smooth_chance(ground.places[spots], wavelength, 7) > 0.52
        # The land is cut off around the picture, and that edge is no shore.
        around = box_of(scene.viewport.rect, reach - 0.5).bounds
        coast = shapely.get_rings(shapely.get_parts(scene.land))
        self._shore = shapely.clip_by_rect(coast, *around)
        self._ways = [shapely.linestrings(points) for _route, points in scene.routes]
        self._ways += [realm - inset(realm, band_width(scene) * 0.6) for realm in bands]
        self._is_open = is_open = ~np.isin(self._symbols, (_MOUNTAIN, _TREE))
        self._on_border = np.zeros(len(spots), bool)
        if scene.grain > _ROOMY * pixels:  # only ranges and woods run across borders
            outlines = _outlines(self._at[is_open], self._full[is_open] * 0.8)
            self._on_border[is_open] = _meeting(outlines, scene.outlines(scene.lands))
        self._sizes = {share: _Size(self._at, self._widths(share)) for share in _SHRINKING}

    def _widths(self, share: float) -> Floats:
        # Waves would be lost among the lines along the shore.
        return self._full * share * np.where(self._symbols == _WAVE, 3, 1)

    def around(self, taken: Sequence[Geometry]) -> list[Glyph]:
        shares, waiting = np.zeros(len(self._at)), np.flatnonzero(~self._on_border)
        for share, size in self._sizes.items():
            blocked = _meeting(size.outlines(waiting), [*self._shore, *taken])
            rest = ~blocked
            blocked[rest] = size.hiding(waiting[rest], self._ways)
            shares[waiting[~blocked]] = share
            waiting = waiting[blocked & ~self._is_open[waiting]]
        shares[(self._symbols == _MOUNTAIN) & (self._steps * shares < 0.7)] = 0
        columns = self._symbols, self._variants, self._at, self._full, shares, self._is_fir
        glyphs = []
        for symbol, variant, (x, y), full, share, is_fir in zip(
            *(column[shares > 0].tolist() for column in columns), strict=True
        ):
            name, width = _NAMES[symbol], full * share
            if name == "tree":  # a wood thins out, while a mountain shrinks
                kinds = ("fir wood", "lone fir") if is_fir else ("wood", "lone tree")
                name, width = kinds[share < 1], full
            glyphs.append(Glyph(name, variant, x, y, width))
        return glyphs


def relief_of(scene: Scene, taken: Sequence[Geometry]) -> list[Glyph]:
    """The terrain's symbols, clear of the coast, the routes and the pixels that are `taken`."""
    if not scene.theme.symbols.strength:
        return []
    # A solid band may be all that tells whose a realm is, so nothing hides it.
    is_solid = scene.theme.lines.band_style == "solid" and scene.summary.style.view == "owner"
    bands = tuple(scene.realms.values()) if is_solid else ()
    return scene.shared(("relief", bands), partial(_Relief, scene, bands)).around(taken)
