"""Where an army can march, and the ferries that join a map's islands."""

from collections.abc import Iterator

import numpy as np
import shapely

from rulesets.atlas.model.map import Link, Map
from rulesets.breadth_first import count_steps
from rulesets.campaign.model.state import Player
from rulesets.campaign.parts.battles import Destination
from rulesets.games.conquest.rules import rules_of
from rulesets.games.conquest.state import Conquest, enemies_in, is_friendly


def steps_from(world: Conquest, province: int) -> list[int]:
    """The land that is one step away: next to it, or across one sea zone."""
    map = world.map
    near = set(map.neighbours(province))
    if rules_of(world.ruleset).sailing:
        near.update(*(map.neighbours(id) for id in list(near) if world.is_sea(id)))
    return sorted(id for id in near if id != province and not world.is_sea(id))


def paths_from(world: Conquest, origin: int, player: Player | None) -> dict[int, tuple[int, ...]]:
    """The shortest way to each province in reach. Only its last step may leave friendly land."""
    paths: dict[int, tuple[int, ...]] = {origin: (origin,)}

    def onward(here: int) -> Iterator[int]:
        if here == origin or is_friendly(world, here, player):
            for there in steps_from(world, here):
                paths.setdefault(there, (*paths[here], there))
                yield there

    count_steps([origin], onward, most=rules_of(world.ruleset).march)
    del paths[origin]
    return paths


def guarded_from(world: Conquest, province: int, player: Player | None) -> list[int]:
    """The provinces that an army which holds here defends too."""
    if player is None or not rules_of(world.ruleset).guarding:
        return []
    return [id for id in world.map.neighbours(province) if is_friendly(world, id, player)]


def reach(world: Conquest, key: str) -> dict[int, Destination]:
    origin, army = world.find(key)
    paths = paths_from(world, origin, army.owner)
    return {id: _destination(world, path, army.owner) for id, path in paths.items()}


def _destination(world: Conquest, path: tuple[int, ...], player: Player | None) -> Destination:
    target = path[-1]
    if enemies_in(world, target, player):
        return Destination(path, "battle", False)
    if is_friendly(world, target, player):
        return Destination(path, "free", False)
    is_guarded = any(
        target in guarded_from(world, id, army.owner)
        for id in world.map.neighbours(target)
        for army in enemies_in(world, id, player)
    )
    return Destination(path, "unknown" if is_guarded else "capture", False)


def with_ferries(world: Conquest) -> Map:
    """The map with the shortest links that let an army get from any land to any other."""
    from scipy.spatial import KDTree

    map = world.map
    land = [id for id in map.provinces if not world.is_sea(id)]
    position = {id: at for at, id in enumerate(land)}
    places = shapely.get_coordinates(shapely.centroid([map.provinces[id].shape for id in land]))
    gap, port = np.full(len(land), np.inf), np.zeros(len(land), dtype=int)
    is_cut_off = np.ones(len(land), dtype=bool)
    landing = 0
    ferries: list[Link] = []
    while True:
        reached = count_steps([land[landing]], lambda id: steps_from(world, id))
        island = np.array([position[id] for id in reached])
        is_cut_off[island] = False
        if not is_cut_off.any():
            return map.but(links=(*map.links, *ferries)) if ferries else map
        distance, nearest = KDTree(places[island]).query(places)
        port = np.where(distance < gap, island[nearest], port)
        gap = np.minimum(gap, distance)
        landing = int(np.where(is_cut_off, gap, np.inf).argmin())
        ferries.append(Link.between(land[landing], land[port[landing]]))
