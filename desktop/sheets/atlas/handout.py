"""A map as one viewer gets it, and the choices of an export."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

import shapely
from pydantic import Field

from desktop.sheets.typesetting import PageStyle
from rulesets.atlas.importing.words import fold_name
from rulesets.atlas.model.fields import Fields
from rulesets.atlas.model.geometry import Bounds
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.parts import Province
from rulesets.language import _
from rulesets.problems import Refusal, nearest, with_suggestion
from rulesets.secrecy import KnownMap
from rulesets.values import Ids, Positive

if TYPE_CHECKING:
    from desktop.painter.picture import Overlay

NARROWEST = 16
_REGION_MARGIN = 0.06


class MapOptions(PageStyle):
    #: `owner`, `terrain`, `provinces` or one of the game's fields. `None`: the most telling.
    view: str | None = None
    #: `None`: the usual ones.
    layers: Ids | None = None
    hide: Ids = ()
    #: Bounds, ids of provinces, or names of provinces and owners. `None`: the whole map.
    region: Bounds | frozenset[int] | str | None = None
    #: Of a PNG or SVG, in pixels. `None`: as wide as the names need.
    width: Annotated[Positive, Field(ge=NARROWEST)] | None = None
    #: A number of sheets, or columns by rows as in `3x2`.
    poster: str | None = None
    gazetteer: bool = False


@dataclass(frozen=True)
class Handout:
    """A map as its audience may know it, with what a campaign adds to it."""

    known: KnownMap
    #: Drawn over the map, each as a layer of this name.
    overlays: "Mapping[str, Overlay]" = field(default_factory=dict)
    #: Further facts by province, as a title and a text, for the web page and the gazetteer.
    facts: Mapping[int, Sequence[tuple[str, str]]] = field(default_factory=dict)
    #: Further properties by province, for GeoJSON.
    properties: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    #: A sentence that stands on every picture of it.
    caption: str = ""

    @property
    def map(self) -> Map:
        return self.known.map

    @property
    def fields(self) -> Fields:
        return self.known.fields

    @property
    def title(self) -> str:
        return " ".join(self.map.name.split()) or _("Map")

    @property
    def mark(self) -> str:
        """What marks the game master's copy; empty for any other."""
        return self.known.audience.mark(game_master=True)

    @property
    def marked_title(self) -> str:
        return " – ".join(filter(None, [self.title, self.mark]))

    def region(self, options: MapOptions) -> Bounds | None:
        if isinstance(options.region, tuple | None):
            return options.region
        return _bounds_around(self.provinces_in(options))

    def provinces_in(self, options: MapOptions) -> list[Province]:
        if isinstance(options.region, str):
            return _provinces_called(self.map, options.region)
        if isinstance(options.region, frozenset):
            return [self.map.provinces[id] for id in sorted(options.region)]
        if options.region is None:
            return list(self.map.provinces.values())
        return [self.map.provinces[id] for id in self.map.meeting(shapely.box(*options.region))]


def _bounds_around(provinces: Sequence[Province]) -> Bounds:
    left, top, right, bottom = shapely.total_bounds([each.shape for each in provinces]).tolist()
    margin = _REGION_MARGIN * max(right - left, bottom - top)
    return left - margin, top - margin, right + margin, bottom + margin


def _provinces_called(map: Map, names: str) -> list[Province]:
    known: dict[str, list[Province]] = {}
    for province in map.provinces.values():
        owner = map.owner_of(province)
        for name in (province.title, str(province.id), *([owner.name] if owner else [])):
            known.setdefault(fold_name(name), []).append(province)
    found: dict[int, Province] = {}
    for name in [names] if fold_name(names) in known else names.split(","):
        if fold_name(name) not in known:
            message = _("No province, and no owner of one, is called “{name}”.").format(name=name)
            titles = [each.title for each in map.provinces.values()]
            titles += [owner.name for owner in map.owners.values()]
            raise Refusal(with_suggestion(message, nearest(name, titles)))
        found |= {province.id: province for province in known[fold_name(name)]}
    return list(found.values())
