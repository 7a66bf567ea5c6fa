"""The steps that turn drawn land into a map to play on."""

from rulesets.atlas.generation.names import name_provinces
from rulesets.atlas.generation.realms import deal_realms
from rulesets.atlas.model import edits
from rulesets.atlas.model.map import Map
from rulesets.language import _
from rulesets.problems import Refusal


def surround_with_sea(map: Map, seed: int = 0) -> Map:
    """Fills the free space around the land with named sea zones."""
    from rulesets.atlas.importing.outlines.sea_zones import frame_around, with_sea

    land = [province.shape for province in map.provinces.values() if province.kind == "land"]
    shapes = land or [province.shape for province in map.provinces.values()]
    wider = with_sea(map, frame_around(shapes, map.projection))
    if wider.next_id == map.next_id:
        raise Refusal(_("There is no free space around the land."))
    return name_provinces(wider, range(map.next_id, wider.next_id), seed)


def deal_afresh(map: Map, players: int, seed: int = 0) -> Map:
    """Deals the land anew to so many realms. The first owners keep names and colours."""
    for id in list(map.owners)[players:]:
        map = edits.remove_owner(map, id)
    while len(map.owners) < players:
        map = edits.put_owner(map, edits.new_owner(map))
    return deal_realms(map, list(map.owners.values()), seed=seed)
