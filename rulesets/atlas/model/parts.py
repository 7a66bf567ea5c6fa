"""What a map is made of."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import numpy as np
import shapely
from pydantic import Field, PlainSerializer, PlainValidator

from rulesets.atlas.model.geometry import FARTHEST, Shape
from rulesets.language import _
from rulesets.values import LARGEST_NUMBER, Frozen

ProvinceKind = Literal["land", "sea"]
Pattern = Literal["solid", "stripes", "dots", "grid", "diagonal", "crosshatch"]
RouteKind = Literal["river", "road"]
MarkerKind = Literal["capital", "town", "castle", "harbour"]

Serial = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Length = Annotated[float, Field(gt=0, le=FARTHEST)]
Place = tuple[Coordinate, Coordinate]
#: Merging adds numbers up, so they may be larger than one can type.
FieldValue = Annotated[int, Field(ge=-(2**53), le=2**53)] | str

_WKT = ("POLYGON (", "MULTIPOLYGON (")


def _read_shape(value: Any) -> Shape:
    if isinstance(value, str) and value.startswith(_WKT) and "EMPTY" not in value.upper():
        with np.errstate(all="ignore"):
            value = shapely.from_wkt(value, on_invalid="ignore")
    if not isinstance(value, shapely.Polygon | shapely.MultiPolygon) or value.has_z:
        raise ValueError(_("The outline of a province is damaged."))
    return value


def _write_shape(shape: Shape) -> str:
    # With places to spare, GEOS writes the shortest text that reads back as the same number.
    return str(shapely.to_wkt(shape, rounding_precision=30))


class Province(Frozen):
    id: Serial
    name: str = ""
    kind: ProvinceKind = "land"
    #: A key of `terrains()`, an imported map's own word, or empty.
    terrain: str = ""
    owner: Serial | None = None
    note: str = ""
    gm_note: str = ""
    #: The values that the game asks for, by the keys of `Ruleset.province_fields`.
    fields: Mapping[str, FieldValue] = Field(default_factory=dict)
    #: Where the label was moved by hand.
    label_at: Place | None = None
    #: The province that this one was cut from.
    split_from: Serial | None = None
    shape: Annotated[Shape, PlainValidator(_read_shape), PlainSerializer(_write_shape)]

    @property
    def title(self) -> str:
        if self.name.strip():
            return self.name
        unnamed = _("Sea zone {number}") if self.kind == "sea" else _("Province {number}")
        return unnamed.format(number=self.id)


class Owner(Frozen):
    id: Serial
    name: str
    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
    pattern: Pattern = "solid"


class Link(Frozen):
    """Two provinces that are joined (a ferry, a pass) or kept apart (a cliff)."""

    #: The lower id first.
    ends: tuple[Serial, Serial]
    name: str = ""

    @classmethod
    def between(cls, one: int, other: int, name: str = "") -> "Link":
        return cls(ends=(min(one, other), max(one, other)), name=name)


class Route(Frozen):
    """A road, or a river from its source to its mouth."""

    id: Serial
    kind: RouteKind
    points: Annotated[tuple[Place, ...], Field(min_length=2)]
    name: str = ""
    #: Relative to the usual width.
    weight: Length = 1


class Marker(Frozen):
    id: Serial
    kind: MarkerKind
    at: Place
    name: str = ""


class Label(Frozen):
    """Free text, centred on `at`."""

    id: Serial
    text: str
    at: Place
    #: The height of its letters, in map units.
    size: Length = 30
    #: Degrees, clockwise.
    angle: Annotated[float, Field(ge=-360, le=360)] = 0


class Artwork(Frozen):
    """A picture under the map."""

    #: A PNG, JPEG or BMP file. It is a part of the zip, not of the JSON.
    image: bytes = Field(default=b"", exclude=True, repr=False)
    #: Of its top left corner.
    at: Place = (0, 0)
    #: Map units for each pixel.
    scale: Length = 1
    opacity: Annotated[float, Field(ge=0, le=1)] = 1


class Scale(Frozen):
    """The map's scale: one map unit is `distance` `unit`s."""

    distance: Length = 1
    unit: str = "km"
