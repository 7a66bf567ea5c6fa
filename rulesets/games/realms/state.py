"""What a campaign of realms keeps besides land and forces."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from pydantic import Field

from rulesets.campaign.model.state import Player, State
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.games.realms.rules import RealmsEvent
from rulesets.values import Count, Frozen, Wording

TreatyKind = Literal["truce", "peace", "passage"]
#: In a key of `used`, before a province and a unit.
INVADED = "invaded"


class Treaty(Frozen):
    #: The lower id first.
    parties: tuple[Player, Player]
    kind: TreatyKind
    text: str = ""
    round: Count = 0


class Lasting(Frozen):
    """An event that changes a province's income up to and including a round."""

    name: Wording
    province: int
    production: int
    until: Count


class Intrusion(Frozen):
    """Units at the border of a province under a truce, while its owner decides."""

    force: str
    units: Mapping[str, Count]


class RealmsState(State):
    events: Mapping[str, RealmsEvent] = Field(default_factory=dict)
    year: int = 0
    #: By `treaty_key`.
    treaties: Mapping[str, Treaty] = Field(default_factory=dict)
    lasting: tuple[Lasting, ...] = ()
    knock: Intrusion | None = None
    #: What was used up in this phase, by keys that start with the player: steps of an army,
    #: single units that have moved, levies of a province, errands of diplomats.
    #: Single units that have invaded a province are counted until the second move ends.
    used: Mapping[str, Count] = Field(default_factory=dict)


Realms: TypeAlias = World[RealmsState]
RealmsDraft: TypeAlias = WorldDraft[RealmsState]


def treaty_key(one: Player, other: Player) -> str:
    return f"{min(one, other)}-{max(one, other)}"


def treaty_between(world: Realms, one: Player | None, other: Player | None) -> Treaty | None:
    if one is None or other is None:
        return None
    return world.state.treaties.get(treaty_key(one, other))


def are_foes(world: Realms, one: Player | None, other: Player | None) -> bool:
    return one != other and treaty_between(world, one, other) is None


def used(world: Realms, player: Player | None, *what: object) -> int:
    return world.state.used.get("/".join(map(str, (player, *what))), 0)


def still_used(state: RealmsState) -> dict[str, int]:
    """What stays used up as this phase begins: the single units that have invaded."""
    if state.phase not in ("combat", "second_move"):
        return {}
    return {key: count for key, count in state.used.items() if f"/{INVADED}/" in key}


def use(draft: RealmsDraft, amount: int, player: Player | None, *what: object) -> None:
    key = "/".join(map(str, (player, *what)))
    draft.enter("used", key, draft.state.used.get(key, 0) + amount)
