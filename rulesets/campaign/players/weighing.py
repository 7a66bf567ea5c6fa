"""How a battle is likely to go, by the game's own odds, quickly enough to weigh many attacks."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulesets.campaign.model.state import Force
from rulesets.campaign.model.world import World
from rulesets.campaign.orders.battles import BattleLine, battle_between, line_of
from rulesets.campaign.parts.battles import Battles
from rulesets.problems import Refusal
from rulesets.progress import unwatched

#: A side that is so many times as strong wins without any reckoning.
_CRUSHING = 4
_MOST_MODELS = 12
_MOST_REMEMBERED = 20_000


@dataclass(frozen=True)
class Outlook:
    #: That the attacker wins.
    chance: float


def weigh(
    world: World[Any],
    province: int,
    attackers: Sequence[Force],
    defenders: Sequence[Force],
) -> Outlook:
    """The outlook of a battle that is fought to its end.

    Sides above a dozen models are scaled down alike, which makes the outcome look less sure.
    """
    lines = [line_of(world, province, side) for side in (attackers, defenders)]
    ours, theirs = (_strength(world, line) for line in lines)
    if not (ours * _CRUSHING > theirs and theirs * _CRUSHING > ours):
        return by_strength(ours, theirs)
    scale = _MOST_MODELS / max(_MOST_MODELS, *(sum(s.count for s in line.squads) for line in lines))
    lines = [_scaled(line, scale) for line in lines]
    remembered: dict[Hashable, Outlook | None] = world.ruleset.remember(Outlook, dict)
    key = _key(world, province, lines)
    outlook = remembered.get(key, ...)
    if outlook is ...:
        if len(remembered) >= _MOST_REMEMBERED:
            remembered.clear()
        outlook = remembered[key] = _by_odds(world, province, lines)
    return outlook or by_strength(ours, theirs)


def by_strength(ours: float, theirs: float) -> Outlook:
    """A rough outlook, for troops of which only the strength is known or guessed."""
    if not ours or not theirs:
        return Outlook(float(not theirs))
    return Outlook(ours**4 / (ours**4 + theirs**4))


def _strength(world: World[Any], line: BattleLine) -> int:
    return sum(world.book.strength(f.but(squads=(f.squads[at],))) for f, at in line.places)


def _scaled(line: BattleLine, scale: float) -> BattleLine:
    """The line with fewer models. Remainders carry over, so that many small squads shrink too."""
    if scale == 1:
        return line
    places, total, placed = [], 0, 0
    for force, at in line.places:
        total += force.squads[at].count
        if count := max(1, round(total * scale)) - placed:
            places.append((force.but(squads=(force.squads[at].but(count=count),)), 0))
            placed += count
    return replace(line, places=places)


def _key(world: World[Any], province: int, lines: Sequence[BattleLine]) -> Hashable:
    """All that the odds depend on."""
    situation = world.book.part(Battles).situation
    sides = [
        (
            repr(line.squads),
            repr(situation(world, line.forces)),
            tuple(force.listing.people for force in line.forces if force.listing),
        )
        for line in lines
    ]
    return repr(world.book.armies), world.map.provinces[province].terrain, *sides


def _by_odds(world: World[Any], province: int, lines: Sequence[BattleLine]) -> Outlook | None:
    try:
        engagement = world.book.engage(battle_between(world, province, lines))
        if engagement.problems:
            return None
        odds = next(engagement.game.odds(engagement, unwatched))
    except Refusal:
        return None
    return Outlook(odds.outcomes.get("attacker_wins", 0))
