"""What the victory conditions make worth having."""

from typing import Any

from rulesets.campaign.model.state import Player
from rulesets.campaign.model.world import World
from rulesets.campaign.parts.scoring import ranking

#: How many rounds ahead a player reckons, where the campaign lasts longer.
HORIZON = 8
#: In provinces: what a capital is worth besides, without and with a condition that counts them.
_CAPITAL, _DECIDING_CAPITAL = 0.5, 3.0


class Goals:
    """A player's reading of the victory conditions, by the standings that they know."""

    def __init__(self, world: World[Any], player: Player) -> None:
        self._world, victory = world, world.state.victory
        ranks = ranking(world)
        own = next(rank for rank in ranks if rank.player == player)
        side = own.team or player
        rivals = [rank for rank in ranks if rank.is_in and (rank.team or rank.player) != side]
        #: The best player who is no friend.
        self.rival = rivals[0].player if rivals else None
        #: The rounds that are still scored, this one included, up to the `HORIZON`.
        self.rounds_left = HORIZON
        if victory.last_round:
            self.rounds_left = max(1, min(HORIZON, victory.last_round - world.state.round + 1))
        homes = (world.heir(seat.home) for seat in world.state.seats.values())
        self.capitals = {home for home in homes if home is not None}
        self._capital = _DECIDING_CAPITAL if victory.capitals else _CAPITAL
        self._rivals = {rank.player for rank in rivals}

    def harm(self, other: Player | None) -> float:
        """What a loss of theirs is worth, where an equal gain of one's own is worth 1."""
        if other not in self._rivals:
            return 0
        return min(1, (1.5 if other == self.rival else 0.75) / len(self._rivals))

    def beyond_points(self, province: int) -> float:
        """In points: what ruling a province brings by the conditions that count no points."""
        victory = self._world.state.victory
        is_counted = victory.capitals and province in self.capitals
        return HORIZON * (bool(victory.provinces) / 2 + _DECIDING_CAPITAL * bool(is_counted))

    def weight(self, province: int) -> float:
        """What taking or keeping a province is worth, where plain neutral land is worth 1."""
        capital = self._capital if province in self.capitals else 0
        return (1 + capital) * (1 + self.harm(self._world.owner(province)))
