"""What a picture of a map shows: one view, and a choice of layers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulesets.army.model.ruleset import Ruleset
from rulesets.atlas.model.map import Map
from rulesets.language import N_, _

#: Their titles by id, from the bottom up.
LAYERS = {
    "artwork": N_("Artwork"),
    "provinces": N_("Provinces"),
    "terrain": N_("Terrain symbols"),
    "rivers": N_("Rivers"),
    "borders": N_("Borders"),
    "roads": N_("Roads"),
    "links": N_("Links"),
    "neighbours": N_("All neighbours"),
    "markers": N_("Markers"),
    "names": N_("Names"),
    "labels": N_("Free labels"),
    "frame": N_("Frame and title"),
    "legend": N_("Legend"),
    "scale": N_("Scale and compass"),
}
USUAL_LAYERS = frozenset(LAYERS) - {"neighbours"}
_FIELD = "field:"


def field_view(key: str) -> str:
    return _FIELD + key


def telling_view(map: Map) -> str:
    """The first of owners, terrain and mere provinces that the map has anything to show of."""
    if map.owners or not map.provinces:
        return "owner"
    return "terrain" if any(each.terrain for each in map.provinces.values()) else "provinces"


def field_titles(ruleset: Ruleset | None) -> dict[str, str]:
    fields = ruleset.province_fields if ruleset else {}
    return {key: str(entry.name) or key for key, entry in fields.items()}


@dataclass(frozen=True)
class Style:
    #: What the colours say: a key of `views`.
    view: str = "owner"
    layers: frozenset[str] = USUAL_LAYERS
    #: The titles of the game's fields by key; see `field_titles`.
    fields: Mapping[str, str] = field(default_factory=dict)

    @property
    def views(self) -> dict[str, str]:
        fields = {field_view(key): title for key, title in self.fields.items()}
        return {
            "owner": _("Owners"),
            "terrain": _("Terrain"),
            **fields,
            "provinces": _("Provinces"),
        }

    @property
    def shown_field(self) -> str | None:
        return self.view.removeprefix(_FIELD) if self.view.startswith(_FIELD) else None
