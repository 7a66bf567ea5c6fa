"""Between longitude and latitude and the plane of a map, whose unit is then a kilometre."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from rulesets.atlas.model.geometry import Floats
from rulesets.values import Frozen

EARTH_RADIUS = 6371.0
#: Miller's projection is Mercator's of latitudes shrunk by this much.
_SHRINKING = {"mercator": 1.0, "miller": 0.8}


class Projection(Frozen):
    """Converts between degrees and the plane, in rows of two as `shapely.transform` does.

    North is up everywhere. `mercator` stretches no shape, `miller` can show the poles, and `plate`
    is the even grid that invented worlds are drawn on.
    """

    method: Literal["mercator", "miller", "plate"]
    #: Of the map's centre, in degrees. Distances are true along this latitude.
    longitude: Annotated[float, Field(ge=-360, le=360)] = 0
    latitude: Annotated[float, Field(gt=-90, lt=90)] = 0

    @property
    def _radius(self) -> float:
        return EARTH_RADIUS * float(np.cos(np.radians(self.latitude)))

    def to_plane(self, degrees: Floats) -> Floats:
        """Projects degrees, without wrapping longitudes: 190° lies east of 180°."""
        east, north = np.radians(degrees - (self.longitude, 0)).T
        if shrink := _SHRINKING.get(self.method):
            north = np.arcsinh(np.tan(shrink * north)) / shrink
        return np.column_stack([east * self._radius, -north * self._radius])

    def to_degrees(self, points: Floats) -> Floats:
        """Gives degrees. They run on past ±180°, so a shape across the date line stays whole."""
        east, north = (points / (self._radius, -self._radius)).T
        if shrink := _SHRINKING.get(self.method):
            north = np.arctan(np.sinh(np.clip(shrink * north, -20, 20))) / shrink
        return np.column_stack([np.degrees(east) + self.longitude, np.degrees(north).clip(-90, 90)])
