"""The one way in which new shapes enter a map: fitted to their neighbours, checked, or refused."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import shapely

from rulesets.atlas.editing.faces import vertices_near
from rulesets.atlas.model.geometry import Shape, hair_of
from rulesets.atlas.model.invariants import misfits
from rulesets.atlas.model.map import FieldValue, Link, Map, Province
from rulesets.files.limits import PROVINCES, VERTICES
from rulesets.language import _
from rulesets.problems import Refusal


def reshape(
    map: Map,
    shapes: Mapping[int, Shape | None],
    born: Sequence[Province] = (),
    heirs: Mapping[int, int] | None = None,
) -> Map:
    """Gives provinces new shapes. `None` removes one in favour of `heirs`; `born` are new."""
    shapes = {**shapes, **{province.id: province.shape for province in born}}
    if not all(shape is None or (shape.is_valid and shape.area > 0) for shape in shapes.values()):
        raise _crossing()
    near = {id: map.provinces[id].shape for id in map.topology.affected_by(shapes)}
    new = [shape for shape in shapes.values() if shape is not None]
    welded = _welded(near, new)
    if not shapely.is_valid(list(welded.values())).all() or (
        new and misfits([*new, *(near | welded).values()])
    ):
        raise _crossing()
    put = {province.id: province for province in born}
    for id, shape in (shapes | welded).items():
        if shape is not None and id not in put:
            put[id] = _with_shape(map.provinces[id], shape)
    gone = [id for id, shape in shapes.items() if shape is None]
    next_id = max([map.next_id, *(province.id + 1 for province in born)])
    result = map.but(provinces=map.provinces.changed(put, gone), next_id=next_id)
    PROVINCES.enforce(len(result.provinces))
    VERTICES.enforce(result.topology.vertices)
    return _with_lineage(result, born, heirs or {}) if born or gone else result


def _crossing() -> Refusal:
    return Refusal(_("Borders would cross each other. Stay clear of the other borders."))


def _welded(neighbours: Mapping[int, Shape], new: Sequence[Shape]) -> dict[int, Shape]:
    """Those neighbours that get a vertex, where a new shape has one on their border."""
    if not neighbours or not new:
        return {}
    old = np.array(list(neighbours.values()), dtype=object)
    hair = max(hair_of(shape) for shape in new)
    known, vertices = (shapely.get_coordinates(s).view(np.complex128).ravel() for s in (old, new))
    fresh = np.setdiff1d(vertices, known)
    points = shapely.points(fresh.real, fresh.imag)
    on_border = vertices_near(points, shapely.boundary(old), hair)
    if on_border.is_empty:
        return {}
    touched = np.flatnonzero(shapely.dwithin(old, on_border, hair))
    ids = list(neighbours)
    return {ids[n]: shapely.snap(old[n], on_border, hair) for n in touched}


def _with_shape(province: Province, shape: Shape) -> Province:
    if at := province.label_at:
        was_inside, is_inside = shapely.contains_xy([province.shape, shape], *at)
        if was_inside and not is_inside:
            return province.but(shape=shape, label_at=None)
    return province.but(shape=shape)


def _with_lineage(map: Map, born: Sequence[Province], heirs: Mapping[int, int]) -> Map:
    """Passes links and blocked borders to heirs, and a blocked border to the pieces along it."""
    if heirs:
        map = map.but(
            heirs={old: heirs.get(new, new) for old, new in map.heirs.items()} | {**heirs}
        )
    families: dict[int, set[int]] = {}
    for piece in born:
        if piece.split_from is not None:
            families.setdefault(piece.split_from, {piece.split_from}).add(piece.id)
    blocked = []
    for cliff in _inherited(map, map.blocked):
        these, those = (families.get(end, {end}) for end in cliff.ends)
        pairs = [(one, other) for one in sorted(these) for other in map.bordering(one) & those]
        blocked += [Link.between(*pair, cliff.name) for pair in pairs] or [cliff]
    links = _inherited(map, map.links)
    if links == map.links and tuple(blocked) == map.blocked:
        return map
    return map.but(links=links, blocked=tuple(blocked))


def _inherited(map: Map, links: Iterable[Link]) -> tuple[Link, ...]:
    kept: dict[tuple[int, int], Link] = {}
    for link in links:
        one, other = (map.successor(end) for end in link.ends)
        if one is not None and other is not None and one != other:
            passed = link if (one, other) == link.ends else Link.between(one, other, link.name)
            kept.setdefault(passed.ends, passed)
    return tuple(kept.values())


def divide(map: Map, pieces: Mapping[int, Sequence[Shape]]) -> Map:
    """Cuts provinces into pieces. The largest keeps the id, and numbers are shared by area."""
    kept: dict[int, Province] = {}
    shapes: dict[int, Shape] = {}
    born: list[Province] = []
    for id, own in pieces.items():
        province = map.provinces[id]
        shapes[id], *rest = by_size = sorted(own, key=shapely.area, reverse=True)
        first_share, *shares = _shared_out(province.fields, [shape.area for shape in by_size])
        kept[id] = province.but(fields=first_share)
        blank = province.but(name="", note="", gm_note="", label_at=None, split_from=id)
        for shape, fields in zip(rest, shares, strict=True):
            born.append(blank.but(id=map.next_id + len(born), shape=shape, fields=fields))
    return reshape(map.but(provinces=map.provinces.changed(kept)), shapes, born)


def _shared_out(
    fields: Mapping[str, FieldValue], areas: Sequence[float]
) -> list[dict[str, FieldValue]]:
    shares: list[dict[str, FieldValue]] = [dict(fields), *({} for _piece in areas[1:])]
    reached = np.cumsum([0, *areas]) / sum(areas)
    for key, value in fields.items():
        if isinstance(value, int):
            for share, number in zip(shares, np.diff((reached * value).round()), strict=True):
                share[key] = int(number)
    return shares
