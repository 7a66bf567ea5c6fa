"""The gaps that lines leave for names, in an SVG: one clipping path that their layers share."""

from xml.etree.ElementTree import Element, SubElement

import shapely

from desktop.painter.lettering.painting import GIVING_WAY
from desktop.painter.picture import Picture

_ID = "between-names"
#: The value of `clip-path` that leaves the gaps.
BETWEEN_NAMES = f"url(#{_ID})"


def define_gaps(root: Element, picture: Picture) -> None:
    rings = shapely.get_coordinates(picture.between_names).reshape(-1, 5, 2)[:, :4].tolist()
    path = "".join(f"M{' '.join(f'{x:.1f},{y:.1f}' for x, y in ring)}Z" for ring in rings)
    clip = SubElement(SubElement(root, "defs"), "clipPath", id=_ID)
    SubElement(clip, "path", {"clip-rule": "evenodd"}, d=path)


def give_way(parent: Element) -> None:
    """Makes the layers of lines among its children leave the gaps."""
    for layer in parent:
        if layer.get("id") in GIVING_WAY:
            layer.set("clip-path", BETWEEN_NAMES)
