"""Raising armies, and finding room for one that is beaten or has no land to return to."""

from collections.abc import Callable, Iterator
from itertools import count
from math import inf

from rulesets.breadth_first import count_steps
from rulesets.campaign.model.state import Force, Player
from rulesets.games.conquest.routes import steps_from
from rulesets.games.conquest.rules import rules_of
from rulesets.games.conquest.state import (
    Conquest,
    ConquestDraft,
    armies_of,
    enemies_in,
    is_friendly,
    name_of,
    with_points,
)


def _outwards(world: Conquest, start: int) -> Iterator[int]:
    """All provinces, the nearest first. The whole map is searched only if they are all wanted."""
    for most in (3, inf):
        yield from count_steps([start], lambda id: steps_from(world, id), most=most)
    yield from sorted(world.map.provinces)


def refuge(world: Conquest, near: int, player: Player | None) -> int | None:
    """The nearest province without enemies: friendly, else neutral, else of the largest realm.

    Where players can be put out, only friendly land will do.
    """

    def is_safe(id: int) -> bool:
        is_calm = id not in world.state.clashes and not world.is_sea(id)
        return is_calm and not enemies_in(world, id, player)

    def nearest(suits: Callable[[int], bool]) -> int | None:
        return next((id for id in _outwards(world, near) if is_safe(id) and suits(id)), None)

    found = nearest(lambda id: is_friendly(world, id, player))
    if found is not None or player is None or rules_of(world.ruleset).elimination:
        return found
    if (found := nearest(lambda id: world.owner(id) is None)) is not None:
        return found
    for lands in sorted(world.realms().values(), key=len, reverse=True):
        if len(lands) > 1 and (found := nearest(set(lands).__contains__)) is not None:
            return found
    return None


def settle(draft: ConquestDraft, province: int, player: Player | None) -> None:
    """Gives a player the province in which they have found refuge, unless it is friendly."""
    if not is_friendly(draft, province, player):
        draft.enter("owners", province, player)
        draft.record("new_home", None, player=player, province=province)


def free_name(world: Conquest, player: Player | None) -> str:
    """The first of the ruleset's names that none of the player's armies has."""
    taken = {army.name.casefold() for _province, army in armies_of(world, player)}
    names = [str(each.name) or id for id, each in rules_of(world.ruleset).army_names.items()]
    numbered = (f"{name} {n}" if n > 1 else name for n in count(1) for name in names)
    return next(name for name in numbered if name.casefold() not in taken)


def raise_army(
    draft: ConquestDraft, province: int, player: Player | None, points: int, name: str = ""
) -> None:
    name = name or free_name(draft, player)
    army = Force(owner=player, id=draft.new_force_id(player), duty="army", name=name)
    draft.place_force(province, army := with_points(army, points))
    facts = {"player": player, "province": province, "units": army.tally, "balance": 1}
    draft.record("army_raised", None, name=name_of(army), **facts)


def muster(draft: ConquestDraft, player: Player) -> None:
    """Gives a player who has no army their armies, each in a province of its own if possible."""
    if armies_of(draft, player):
        return
    rules, home = rules_of(draft.ruleset), draft.heir(draft.seat(player).home)
    safe = [id for id in sorted(draft.lands(player)) if not enemies_in(draft, id, player)]
    posts = sorted(safe, key=lambda id: id != home)
    if not posts:
        found = refuge(draft, min(draft.map.provinces) if home is None else home, player)
        if found is None:
            return
        settle(draft, found, player)
        posts = [found]
    points = rules.army_points + rules.growth * (draft.state.round - 1)
    for number in range(rules.armies):
        raise_army(draft, posts[number % len(posts)], player, points)
