"""A map: an immutable value whose edits share all that they do not change."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

import shapely
from pydantic import Field, GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import core_schema

from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.atlas.model.geometry import Bounds, Geometry, Point
from rulesets.atlas.model.parts import (
    Artwork,
    Label,
    Link,
    Marker,
    Owner,
    Province,
    Route,
    Scale,
    Serial,
)
from rulesets.atlas.model.projection import Projection
from rulesets.atlas.model.register import Register
from rulesets.atlas.model.segments import segments_of
from rulesets.atlas.model.topology import Topology
from rulesets.language import _
from rulesets.values import Frozen

P = TypeVar("P", Province, Owner, Route, Marker, Label)


def by_id(parts: Iterable[P]) -> Register[P]:
    entries: dict[int, P] = {}
    for part in parts:
        if entries.setdefault(part.id, part) is not part:
            raise ValueError(_("The id {id} is used twice.").format(id=part.id))
    return Register(entries)


def _list_schema(register: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
    listed = core_schema.list_schema(handler.generate_schema(register.__args__[0]))

    def entries(value: Any) -> Any:
        return list(value.values()) if isinstance(value, Register) else value

    return core_schema.no_info_wrap_validator_function(
        lambda value, validate: by_id(validate(entries(value))),
        listed,
        serialization=core_schema.plain_serializer_function_ser_schema(
            entries, return_schema=listed
        ),
    )


#: A file holds a register as a list.
_AS_LIST = GetPydanticSchema(_list_schema)


class Map(Frozen):
    """Provinces and all that lies on them. Shapes are valid, never overlap, and share points."""

    name: str = ""
    #: The game whose fields the provinces have.
    ruleset: RulesetChoice | None = None
    scale: Scale = Scale()
    #: Only if the map came from longitude and latitude.
    projection: Projection | None = None
    artwork: Artwork | None = None
    #: Of the next new province. An id is never used again.
    next_id: Serial = 1
    #: For each province that was merged away, the one that took it over.
    heirs: Mapping[Serial, Serial] = Field(default_factory=dict)
    owners: Annotated[Register[Owner], _AS_LIST] = Field(default_factory=Register)
    links: tuple[Link, ...] = ()
    blocked: tuple[Link, ...] = ()
    routes: Annotated[Register[Route], _AS_LIST] = Field(default_factory=Register)
    markers: Annotated[Register[Marker], _AS_LIST] = Field(default_factory=Register)
    labels: Annotated[Register[Label], _AS_LIST] = Field(default_factory=Register)
    provinces: Annotated[Register[Province], _AS_LIST] = Field(default_factory=Register)

    def but(self, **changes: Any) -> Self:
        """A changed copy, which takes the topology along, updated around changed shapes."""
        copy = super().but(**changes)
        if "topology" in self.__dict__:
            reshaped = {
                id: copy.provinces[id].shape if id in copy.provinces else None
                for id in copy.reshaped_since(self)
            }
            topology = self.topology.changed(reshaped) if reshaped else self.topology
            copy.__dict__["topology"] = topology
        if "_exceptions" in self.__dict__ and not changes.keys() & {"links", "blocked"}:
            copy.__dict__["_exceptions"] = self._exceptions
        return copy

    def reshaped_since(self, other: "Map") -> set[int]:
        """The provinces that have another shape in `other`, or are in only one of the two."""
        ours, theirs = self.provinces, other.provinces
        return {
            id
            for id in ours.differences(theirs)
            if id not in ours or id not in theirs or ours[id].shape is not theirs[id].shape
        }

    @cached_property
    def topology(self) -> Topology:
        return Topology.of({id: province.shape for id, province in self.provinces.items()})

    @cached_property
    def _exceptions(self) -> tuple[dict[int, set[int]], dict[int, set[int]]]:
        return partners(self.links), partners(self.blocked)

    def bordering(self, id: int) -> frozenset[int]:
        """The provinces that share a stretch of border with this one."""
        return self.topology.bordering[id]

    def neighbours(self, id: int) -> frozenset[int]:
        """The provinces one step away: across a border that is not blocked, or by a link."""
        linked, blocked = self._exceptions
        return self.bordering(id).difference(blocked.get(id, ())).union(linked.get(id, ()))

    def border(self, one: int, other: int) -> list[Geometry]:
        """The lines that two provinces share."""
        segments = segments_of([self.provinces[one].shape, self.provinces[other].shape])
        return segments.lines(segments.other == 1)

    def meeting(self, geometry: Geometry, reach: float = 0) -> list[int]:
        """The provinces that a Shapely geometry meets, or comes within `reach` of."""
        left, top, right, bottom = geometry.bounds
        ids = self.in_box((left - reach, top - reach, right + reach, bottom + reach))
        met = shapely.dwithin([self.provinces[id].shape for id in ids], geometry, reach)
        return [id for id, meets in zip(ids, met.tolist(), strict=True) if meets]

    def in_box(self, bounds: Bounds) -> list[int]:
        """The provinces whose bounding box meets `bounds`."""
        return self.topology.around(shapely.linestrings([bounds[:2], bounds[2:]]))

    def province_at(self, point: Point) -> Province | None:
        return next((self.provinces[id] for id in self.meeting(shapely.Point(point))), None)

    @cached_property
    def bounds(self) -> Bounds | None:
        """The box around all provinces. It visits each of them."""
        if not self.provinces:
            return None
        shapes = [province.shape for province in self.provinces.values()]
        left, top, right, bottom = shapely.total_bounds(shapes).tolist()
        return left, top, right, bottom

    def successor(self, id: int) -> int | None:
        """The province itself, the one that it was merged into, or `None` if it was deleted."""
        id = self.heirs.get(id, id)
        return id if id in self.provinces else None

    def owner_of(self, province: Province) -> Owner | None:
        return None if province.owner is None else self.owners.get(province.owner)


def partners(links: Iterable[Link]) -> dict[int, set[int]]:
    found: dict[int, set[int]] = {}
    for one, other in (link.ends for link in links):
        found.setdefault(one, set()).add(other)
        found.setdefault(other, set()).add(one)
    return found
