"""What a game hides from its players."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from rulesets.atlas.model.map import FieldValue
from rulesets.campaign.model.state import Player
from rulesets.campaign.model.world import S, World

ProvinceValues = Mapping[int, Mapping[str, FieldValue]]


def open_fields(world: World[Any], public: Collection[str] = ()) -> ProvinceValues | None:
    """The provinces' values without the secret ones, unless `public`. `None`: none is secret."""
    fields = world.ruleset.province_fields
    secret = {key for key, field in fields.items() if field.secret and key not in public}
    if not secret:
        return None
    return {
        id: {key: value for key, value in province.fields.items() if key not in secret}
        for id, province in world.map.provinces.items()
    }


@dataclass(frozen=True)
class Fog(Generic[S]):
    """What players know. By default, all but the event table and the secret fields.

    Each function gets a viewer: a player, or the `ONLOOKER`, who has no seat.
    """

    #: Builds a state from the viewer's knowledge alone.
    known: Callable[[World[S], Player], S] = lambda world, _viewer: world.state.but(events={})
    #: The provinces' values that the viewer knows. `None`: all.
    known_fields: Callable[[World[S], Player], ProvinceValues | None] = lambda world, _viewer: (
        open_fields(world)
    )
    #: The provinces of which the viewer knows more than the map shows. `None`: there is no fog.
    in_sight: Callable[[World[S], Player], Collection[int] | None] = lambda *_any: None
    #: Whether players must find out the values of provinces, also those that are not secret.
    discovers_fields: bool = False
    #: Whether it is a secret where the players live. Then they see no capitals on the map.
    hides_homes: bool = False
