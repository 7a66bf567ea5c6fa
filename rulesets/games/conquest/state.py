"""What a campaign of conquest keeps besides land and forces.

An army is a force of so many points. Its `duty` is `army` while it holds, `marching` once it is
ordered to the province `road`, and `attacking` when it has come into a battle from `road`.
"""

from collections.abc import Mapping
from typing import TypeAlias

from pydantic import Field

from rulesets.army.model.roster import Squad
from rulesets.atlas.model.register import Register
from rulesets.campaign.model.listed_army import ListedArmy
from rulesets.campaign.model.state import ByProvince, Force, Player, State
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.games.conquest.rules import MOST_POINTS, POINTS, SCORE
from rulesets.language import _
from rulesets.values import Wording


class ConquestState(State):
    factions: Mapping[Player, str] = Field(default_factory=dict)
    #: Players whose teams have the same name are allies.
    teams: Mapping[Player, str] = Field(default_factory=dict)
    #: By `list_key`.
    lists: Mapping[str, ListedArmy] = Field(default_factory=dict)
    #: The battles of armies that ran into each other, in which the land favours nobody.
    meetings: ByProvince[bool] = Field(default_factory=Register)


Conquest: TypeAlias = World[ConquestState]
ConquestDraft: TypeAlias = WorldDraft[ConquestState]


def team_of(world: Conquest, player: Player | None) -> str | Player | None:
    """What allies have in common, and nobody else has."""
    return (player is not None and world.state.teams.get(player)) or player


def join_team(draft: ConquestDraft, player: Player, name: str) -> None:
    """Puts the player into a team, spelt as its other players have it, or for `""` into none."""
    others = (team for other, team in draft.state.teams.items() if other != player)
    name = next((team for team in others if team.casefold() == name.casefold()), name)
    draft.enter("teams", player, name or None)


def allied(world: Conquest, one: Player | None, other: Player | None) -> bool:
    return team_of(world, one) == team_of(world, other)


def is_friendly(world: Conquest, province: int, player: Player | None) -> bool:
    """Whether the province is the player's or an ally's."""
    return allied(world, world.owner(province), player)


def enemies_in(world: Conquest, province: int, player: Player | None) -> list[Force]:
    return [army for army in world.forces(province) if not allied(world, army.owner, player)]


def armies_of(world: Conquest, player: Player | None) -> list[tuple[int, Force]]:
    """The player's armies with their provinces, the oldest first."""
    own = ((province, army) for province, army in world.all_forces() if army.owner == player)
    return sorted(own, key=lambda found: found[1].id)


def with_points(army: Force, points: int) -> Force:
    return army.but(squads=(Squad(unit=POINTS, count=min(points, MOST_POINTS)),))


def at_rest(army: Force) -> Force:
    return army.but(duty="army", road=None)


def add_score(draft: ConquestDraft, player: Player | None, points: int) -> tuple[int, int]:
    """Adds campaign points, and returns how many the player had before and has now."""
    if player is None:
        return 0, 0
    before = draft.seat(player).stock.get(SCORE, 0)
    return before, before + draft.earn(player, {SCORE: points}).get(SCORE, 0)


def scores(world: Conquest) -> dict[Player, int]:
    return {player: seat.stock.get(SCORE, 0) for player, seat in world.state.seats.items()}


def list_key(army: Force) -> str:
    return f"{army.owner}/{army.id}"


def name_of(army: Force) -> Wording:
    """The army's name, for the chronicle."""
    return Wording(en=army.name or _("Army"))


def banner(world: Conquest, player: Player | None) -> str:
    """The player's name, with their faction's if they have named it."""
    faction = "" if player is None else world.state.factions.get(player)
    return f"{world.name(player)} ({faction})" if faction else world.name(player)
