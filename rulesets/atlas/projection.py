"""Between longitude and latitude and the plane of a map, whose unit is then a kilometre."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from rulesets.atlas.geometry import Floats
from rulesets.values import Frozen

EARTH_RADIUS = 6371.0


class Projection(Frozen):
    """Both directions take and give rows of two, as `shapely.transform` does.

    `azimuthal` (Lambert's equal-area) suits a country or a continent, `miller` the world.
    """

    method: Literal["azimuthal", "miller"]
    #: Of the map's centre, in degrees.
    longitude: Annotated[float, Field(ge=-360, le=360)] = 0
    latitude: Annotated[float, Field(ge=-90, le=90)] = 0

    def to_plane(self, degrees: Floats) -> Floats:
        """Longitudes are not wrapped: on a world map, 190° lies east of 180°."""
        east, north = np.radians(degrees - (self.longitude, 0)).T
        if self.method == "miller":
            x, y = east, 1.25 * np.arcsinh(np.tan(0.8 * north))
        else:
            sin, cos = np.sin(np.radians(self.latitude)), np.cos(np.radians(self.latitude))
            towards = np.cos(north) * np.cos(east)
            stretch = np.sqrt(2 / np.maximum(1 + sin * np.sin(north) + cos * towards, 1e-12))
            x = stretch * np.cos(north) * np.sin(east)
            y = stretch * (cos * np.sin(north) - sin * towards)
        return np.column_stack([x, -y]) * EARTH_RADIUS

    def to_degrees(self, points: Floats) -> Floats:
        """Longitudes run on past ±180°, so that a shape across the date line stays whole."""
        x, y = (points / (EARTH_RADIUS, -EARTH_RADIUS)).T
        if self.method == "miller":
            east, north = x, 1.25 * np.arctan(np.sinh(np.clip(0.8 * y, -20, 20)))
        else:
            sin, cos = np.sin(np.radians(self.latitude)), np.cos(np.radians(self.latitude))
            squared = np.minimum(x * x + y * y, 4)
            shrink, depth = np.sqrt(1 - squared / 4), 1 - squared / 2
            north = np.arcsin(np.clip(depth * sin + y * shrink * cos, -1, 1))
            east = np.arctan2(x * shrink, depth * cos - y * shrink * sin)
        return np.column_stack([np.degrees(east) + self.longitude, np.degrees(north).clip(-90, 90)])
