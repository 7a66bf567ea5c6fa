"""A battle as it is to be played on the table: who, at what points, and with what advantage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.campaign.model.state import Force, Player
from rulesets.campaign.parts.battles import Sides
from rulesets.games.conquest.rules import (
    OPEN_GROUND,
    POINTS_WORD,
    REWARD,
    WRITTEN_NUMBER,
    Advantage,
    rules_of,
)
from rulesets.games.conquest.state import Conquest, allied, team_of
from rulesets.values import read_whole

_MORE_POINTS = re.compile(rf"\+\s*{WRITTEN_NUMBER}\s*{POINTS_WORD}", re.IGNORECASE)


@dataclass(frozen=True)
class Party:
    """One side of a battle."""

    #: The first leads and is played on the table. The others support it.
    armies: Sequence[Force]
    #: What the others add to its points.
    support: int
    #: Whether it holds the province, and keeps it in a draw.
    holds: bool
    advantage: Advantage | None
    #: Those of all the provinces that the leading army's player rules.
    rewards: Sequence[str]

    @property
    def player(self) -> Player | None:
        return self.armies[0].owner

    @property
    def players(self) -> list[Player]:
        return [*dict.fromkeys(army.owner for army in self.armies if army.owner is not None)]

    @property
    def points(self) -> int:
        """What it may field."""
        own = self.armies[0].models
        from_land = share(own, self.advantage.percent) if self.advantage else 0
        return own + self.support + from_land + sum(map(points_in, self.rewards))


def share(points: int, percent: int) -> int:
    """So many per cent, rounded down: from 50 on, to a multiple of 5."""
    exact = points * percent // 100
    return exact - exact % 5 if exact >= 50 else exact


def points_in(reward: str) -> int:
    """The points of a reward that begins like `+100 points`."""
    found = _MORE_POINTS.match(reward)
    return int(read_whole(found[1])) if found else 0


def reward_of(world: Conquest, province: int) -> str:
    return str(world.map.provinces[province].fields.get(REWARD, "")).strip()


def rewards_of(world: Conquest, player: Player | None) -> list[str]:
    lands = [] if player is None else world.lands(player)
    return sorted(filter(None, (reward_of(world, id) for id in lands)))


def advantage_in(world: Conquest, province: int) -> Advantage | None:
    rules = rules_of(world.ruleset)
    usual = rules.advantages.get(OPEN_GROUND)
    own = rules.advantages.get(world.map.provinces[province].terrain, usual)
    return own if rules.land_advantage else None


def sides_of(world: Conquest, province: int, armies: Sequence[Force] | None = None) -> Sides:
    """The armies in a province by team, each side's strongest first. Its holder comes last."""
    teams: dict[object, list[Force]] = {}
    present = world.forces(province) if armies is None else armies
    for army in sorted(present, key=lambda army: (-army.models, army.owner or 0, army.id)):
        teams.setdefault(team_of(world, army.owner), []).append(army)
    return sorted(teams.values(), key=lambda side: _holds(world, province, side))


def _holds(world: Conquest, province: int, side: Sequence[Force]) -> bool:
    return allied(world, world.owner(province), side[0].owner)


def parties_in(world: Conquest, province: int, sides: Sides | None = None) -> list[Party]:
    """The sides of the battle that is noted there, or of one between these `sides`."""
    support = rules_of(world.ruleset).support
    advantage = None if province in world.state.meetings else advantage_in(world, province)
    return [
        Party(
            side,
            share(sum(army.models for army in side[1:]), support),
            holds := _holds(world, province, side),
            advantage if holds else None,
            rewards_of(world, side[0].owner),
        )
        for side in (sides_of(world, province) if sides is None else sides)
    ]
