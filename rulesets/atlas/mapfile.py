"""The `.hbmap` file: a zip of the map as JSON, with shapes in WKT, and its pictures."""

from collections.abc import Mapping
from typing import Any

from rulesets.atlas.model.artwork import image_size
from rulesets.atlas.model.invariants import checked
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.own_pictures import images_of, with_images
from rulesets.files.errors import concerning
from rulesets.files.limits import PROVINCES, VERTICES
from rulesets.files.source import Format, Source, zip_bytes
from rulesets.files.validation import Location
from rulesets.language import _

MAP_FORMAT = Format("heerbann-map", 1)
_ARTWORK_PART = "artwork"
_PICTURE_PART = "pictures/{key}.png"


def load_map(source: Source) -> Map:
    source.expect(MAP_FORMAT)
    return read_map(source, source.data)


def dump_map(map: Map) -> bytes:
    # Straight to JSON, since a tree of many provinces would set off a full garbage collection.
    members = f'"format":"{MAP_FORMAT}"', map.model_dump_json(exclude_defaults=True)[1:-1]
    return zip_bytes(("{" + ",".join(filter(None, members)) + "}").encode(), map_attachments(map))


def map_tree(map: Map) -> dict[str, Any]:
    return map.model_dump(mode="json", exclude_defaults=True)


def map_attachments(map: Map) -> dict[str, bytes]:
    parts = {_PICTURE_PART.format(key=key): image for key, image in images_of(map).items()}
    return parts | ({_ARTWORK_PART: map.artwork.image} if map.artwork else {})


def read_map(source: Source, tree: Any, at: Location = ()) -> Map:
    """Reads a map from what `map_tree` made: the whole of `source`, or its part at `at`."""
    with concerning(source.path):
        _enforce_limits(tree)
        map = source.validate(Map, tree, at)
        if map.artwork:
            if _ARTWORK_PART not in source.attachments:
                raise source.error(_("The file is damaged: its artwork is missing."))
            image = source.attachments[_ARTWORK_PART]
            image_size(image)
            map = map.but(artwork=map.artwork.but(image=image))
        parts = {key: _PICTURE_PART.format(key=key) for key in images_of(map)}
        held = source.attachments
        return checked(with_images(map, {key: held[it] for key, it in parts.items() if it in held}))


def _enforce_limits(tree: Any) -> None:
    """Refuses too large a map before any shape is parsed, by counting the commas in its WKT."""
    rows = tree.get("provinces") if isinstance(tree, Mapping) else None
    if isinstance(rows, list):
        PROVINCES.enforce(len(rows))
        shapes = (row.get("shape") for row in rows if isinstance(row, Mapping))
        VERTICES.enforce(sum(shape.count(",") + 1 for shape in shapes if isinstance(shape, str)))
