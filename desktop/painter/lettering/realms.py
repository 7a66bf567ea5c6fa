"""A realm's name in large, spaced letters, on an arc across its land."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress, islice
from math import hypot

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from desktop.painter.colouring import owner_colour
from desktop.painter.ink import mixed, thinned
from desktop.painter.lettering.arcs import SPACINGS, Chart
from desktop.painter.lettering.claims import GAP, Claims, encloses, meet
from desktop.painter.lettering.fixed import claim_fixed
from desktop.painter.lettering.inside import (
    NUMBER_SIZES,
    SMALLEST,
    Site,
    name_inside,
    spellings_of,
    text_inside,
    usual_size,
)
from desktop.painter.placed import Placed, upright, written
from desktop.painter.scene import Scene, within
from desktop.painter.text import Text, TextStyle
from desktop.painter.viewport import Viewport
from rulesets.atlas.model.geometry import Bounds, Geometry
from rulesets.atlas.model.map import Owner, Province
from rulesets.atlas.model.terrain import terrain_of

#: In pixels across a usual province. Below the first, realms matter more than provinces. On the
#: screen their names fade from there to the second.
_FAR, _FADED = 38, 105
#: Above this, the provinces of a sheet have room for numbers.
_NUMBERED = 20
_TRIES = 24
_LONGEST_NAME = 60

#: What else stands in a viewport, such as counters.
Standing = Callable[[Viewport], list[Placed]]


def name_realms(scene: Scene, claims: Claims, standing: Standing) -> None:
    """Adds the realms' names. Except from afar, none costs a province its name or its number."""
    if scene.summary.style.view != "owner" or (claims.sheet is None and scene.grain >= _FADED):
        return
    known = scene.summary.realm_names
    if len(known) > 32 * len(scene.summary.realms):
        known.clear()
    for id in scene.summary.realms:
        owner = scene.map.owners.get(id)
        if not owner or not 0 < len(owner.name.strip()) <= _LONGEST_NAME:
            continue
        if claims.sheet:
            letters = _on_sheet(scene, owner, claims)
        else:
            letters = _on_screen(scene, owner, claims, standing)
        if not any(map(claims.rivals, letters)):
            for letter in letters:
                claims.add(letter)


def _on_sheet(scene: Scene, owner: Owner, claims: Claims) -> list[Placed]:
    """The letters. Readers who see the same pieces on the realm's land share the search."""
    window, land = _window(scene, owner, claims.sheet), scene.realms.get(owner.id)
    if not window or land is None:
        return []
    style = _style(scene, owner, on_sheet=True)
    lands = shapely.bounds(scene.summary.realms[owner.id][0]).tobytes()

    def among(pieces: Sequence[Placed]) -> list[Placed]:
        around = frozenset(piece.footprint for piece in pieces)
        return scene.shared(
            ("realm name", owner, lands, scene.held[owner.id], claims.sheet, around),
            lambda: _on_best_arc(scene, owner, style, window, Claims(pieces, claims.sheet)),
        )

    near = [piece for piece in claims.near(window) if piece.layer != "realms"]
    is_on_land = shapely.dwithin(land, [piece.taken for piece in near], GAP + 1)
    letters = among(list(compress(near, is_on_land)))
    # A slanted letter can reach a little over the border.
    return among(near) if any(map(claims.rivals, letters)) else letters


def _on_screen(scene: Scene, owner: Owner, claims: Claims, standing: Standing) -> list[Placed]:
    """The letters, found once for each zoom, since all parts of the screen must agree on them."""
    known, viewport = scene.summary.realm_names, scene.viewport
    key, origin, seen = (owner, viewport.scale), viewport.to_pixel((0, 0)), _bounds(viewport.rect)
    if (kept := known.get(key)) is not None:
        letters = [letter.moved(origin) for letter in kept]
        if not any(map(claims.rivals, letters)):
            return letters
    # Finding the window visits the whole realm, which no small patch of the screen may do.
    if (frames := known.get((*key, "window"))) is None:
        found = filter(None, [_window(scene, owner, None)])
        frames = [Placed("realms", owner, upright(it)).moved(-origin) for it in found]
        known[*key, "window"] = frames
    if not frames or not meet(window := frames[0].moved(origin).bounds, seen):
        return []
    style = _style(scene, owner, on_sheet=False)
    if encloses(seen, window):
        letters = _on_best_arc(scene, owner, style, window, claims)
    else:
        rect = QRectF(QPointF(*window[:2]), QPointF(*window[2:]))
        there = Scene(scene.summary, viewport.part(rect))
        claim_fixed(there, its_claims := Claims(standing(there.viewport)))
        letters = _on_best_arc(there, owner, style, _bounds(there.viewport.rect), its_claims)
        letters = [letter.moved(rect.topLeft()) for letter in letters]
    known[key] = [letter.moved(-origin) for letter in letters]
    return letters


def _bounds(rect: QRectF) -> Bounds:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def _sizes(scene: Scene, owner: Owner) -> list[float]:
    """The sizes to try, the largest first."""
    lands, area = scene.summary.realms[owner.id]
    across, is_far = area**0.5 * scene.viewport.scale, scene.grain < _FAR
    least = 9 if is_far else usual_size(scene) * 1.15
    most = min(across * 0.17, 32 if is_far else max(scene.grain * 0.45, 24))
    if len(lands) > 1:
        most = max(most, least)
    return [round(size) for size in np.geomspace(most, least, 4)] if most >= least else []


def _window(scene: Scene, owner: Owner, sheet: Bounds | None) -> Bounds | None:
    """The pixels in which the name is sought: the realm, or the middle of a very large one."""
    if not (sizes := _sizes(scene, owner)):
        return None
    corners = shapely.bounds(scene.summary.realms[owner.id][0]).reshape(-1, 2)
    boxes = scene.viewport.to_pixels(corners).reshape(-1, 2, 2)
    if sheet:
        boxes = boxes.clip(sheet[:2], sheet[2:])
    if not len(boxes := boxes[(boxes[:, 1] > boxes[:, 0]).all(axis=1)]):
        return None
    middles = boxes.mean(axis=1)
    heart = middles[np.hypot(*(middles - np.median(middles, axis=0)).T).argmin()]
    reach = within(250, len(owner.name) * sizes[0] * 1.7, 900 if sheet else 420)
    left, top = np.maximum(boxes[:, 0].min(axis=0), heart - reach).tolist()
    right, bottom = np.minimum(boxes[:, 1].max(axis=0), heart + reach).tolist()
    return left, top, right, bottom


def _style(scene: Scene, owner: Owner, *, on_sheet: bool) -> TextStyle:
    nearness = within(0, (scene.grain - _FAR) / (_FADED - _FAR), 1)
    opacity = 0.85 - 0.85 * nearness
    colour = mixed(owner_colour(scene.theme, owner), scene.theme.colours.ink, 0.7)
    ink = thinned(colour, max(opacity, 0.72) if on_sheet else opacity)
    return scene.letters.realm.inked(ink.name(QColor.NameFormat.HexArgb))


def _parted(name: str) -> str:
    """The name with a space between words that only their capitals part, as in RomanRepublic."""
    return re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])", " ", name)


def _glyphs(name: str) -> list[str]:
    """The letters one by one, or the whole name in a script whose letters join or combine."""
    joins = (
        unicodedata.category(letter)[0] in "MC" or unicodedata.bidirectional(letter) in ("AL", "R")
        for letter in name
    )
    return [name] if any(joins) else list(name)


def _on_best_arc(
    scene: Scene, owner: Owner, style: TextStyle, window: Bounds, claims: Claims
) -> list[Placed]:
    if (land := scene.realms.get(owner.id)) is None:
        return []
    glyphs = _glyphs(unicodedata.normalize("NFC", style.spelt(_parted(owner.name))))
    widths = np.array([style.width([it]) if it.strip() else 0.25 for it in glyphs])
    longest, least = hypot(window[2] - window[0], window[3] - window[1]), SPACINGS[0] + widths
    if not (
        sizes := [size for size in _sizes(scene, owner) if least.sum() * size < 0.85 * longest]
    ):
        return []
    names = _ProvinceNames(scene, owner, window, claims)
    chart = Chart(window, land, claims.near(window), list(names.claims))
    if scene.grain >= _FAR:
        chart.spare(*_worth_seeing(scene, owner))
    arcs = [arc for size in dict.fromkeys(sizes) for arc in chart.best_arcs(widths, size)]
    for _worth, size, points, angles in islice(sorted(arcs, key=lambda arc: -arc[0]), _TRIES):
        letters = [
            written("realms", owner, Text([glyph], style, size, at.real, at.imag, angle))
            for glyph, at, angle in zip(glyphs, points.tolist(), angles.tolist(), strict=True)
            if glyph.strip()
        ]
        boxes = [letter.box for letter in letters]
        if (
            not shapely.intersects(boxes[1:], boxes[:-1]).any()
            and land.contains(shapely.multipoints([letter.middle for letter in letters]))
            and all(map(claims.has_room, letters := _closed_up(letters)))
            and names.can_dodge(letters)
        ):
            return letters
    return []


def _worth_seeing(scene: Scene, owner: Owner) -> tuple[list[Geometry], list[Geometry]]:
    """In pixels: the realm's borders and routes, and its woods and ranges."""
    own = [province for province in scene.lands if province.owner == owner.id]
    tall = [it.shape for it in own if terrain_of(it.terrain).symbol in ("tree", "mountain")]
    routes = [shapely.linestrings(points) for _route, points in scene.routes]
    return [*scene.outlines(own), *routes], list(scene.viewport.project(np.array(tall, object)))


def _closed_up(letters: Sequence[Placed]) -> list[Placed]:
    """The letters with boxes that meet, so that no name, line or symbol stands within the word."""
    corners = np.array([letter.corners for letter in letters])
    joints = (corners[:-1, [1, 2]] + corners[1:, [0, 3]]) / 2
    corners[:-1, [1, 2]] = corners[1:, [0, 3]] = joints
    return [
        replace(letter, corners=list(map(tuple, its)))
        for letter, its in zip(letters, corners.tolist(), strict=True)
    ]


class _ProvinceNames:
    """The names or numbers of a realm's provinces, where they would stand without the realm's."""

    def __init__(self, scene: Scene, owner: Owner, window: Bounds, fixed: Claims) -> None:
        self._scene, self._fixed, self.claims = scene, fixed, Claims()
        self._sites: dict[int, Site] = {}
        if scene.grain < (_NUMBERED if fixed.sheet else _FAR):
            return
        seen = scene.viewport.part(
            QRectF(*window[:2], window[2] - window[0], window[3] - window[1])
        )
        for province in (scene.map.provinces[id] for id in scene.map.in_box(seen.bounds)):
            if province.owner == owner.id and not province.label_at:
                self._sites[province.id] = Site(scene, province, fixed.sheet)
                if name := self._name(province, ()):
                    self.claims.add(name)

    def _name(self, province: Province, letters: Sequence[Placed]) -> Placed | None:
        site, spellings = self._sites[province.id], spellings_of(self._scene.summary, province)
        if not site.area:
            return None
        near, style = [*self._fixed.near(site.bounds), *letters], self._scene.letters.bold
        if self._scene.grain >= _FAR and (name := name_inside(site, near, spellings)):
            return name
        if not self._fixed.sheet or not spellings:
            return None
        least = NUMBER_SIZES[0]
        return text_inside(site, near, (("000",),), style, (least, least), level=True)

    def can_dodge(self, letters: Sequence[Placed]) -> bool:
        """Whether each name that the letters meet finds another place, at nearly its size."""
        met = {id(name): name for letter in letters for name in self.claims.rivals(letter)}
        for old in met.values():
            new = isinstance(old.subject, Province) and self._name(old.subject, letters)
            if not (new and new.text and old.text):
                return False
            is_demoted = new.text.size < SMALLEST <= old.text.size
            if is_demoted or new.text.size < 0.8 * old.text.size:
                return False
        return True
