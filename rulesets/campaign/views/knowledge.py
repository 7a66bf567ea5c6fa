"""What one viewer knows of a campaign, as numbers and ids. `View` puts it into words."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulesets.army.model.roster import Roster
from rulesets.battle.battle import Battle
from rulesets.battle.odds import Odds, settled
from rulesets.campaign.model.state import GAME_MASTER, ONLOOKER, Player, Question, Tally
from rulesets.campaign.model.world import World
from rulesets.campaign.parts.battles import Destination, Marching
from rulesets.campaign.parts.fog import Fog
from rulesets.progress import Progress, unwatched


@dataclass(frozen=True)
class Knowledge:
    """All that a computer player or the reader of a message may go by."""

    #: The land, forces, stocks and questions. For a player it holds only what that player knows.
    world: World[Any]
    #: A player, the `GAME_MASTER` or the `ONLOOKER`.
    player: Player | None
    #: False in the past, where no orders can be given.
    live: bool

    def commands(self, player: Player | None) -> bool:
        """Whether the viewer may give orders in that name."""
        return self.live and not self.world.state.ending and self.player in (GAME_MASTER, player)

    @property
    def commanded(self) -> list[Player]:
        """Those players who may act now, and for whom the viewer gives orders."""
        return [player for player in self.world.acting if self.commands(player)]

    def questions(self) -> list[Question]:
        """The questions that the viewer may answer now, the first of each player."""
        asked = self.world.state.questions
        first = {question.player: question for question in reversed(asked)}
        return [each for each in asked if first[each.player] is each and self.commands(each.player)]

    @property
    def acting(self) -> tuple[Player | None, ...]:
        """Whom play waits for. `None` is the game master."""
        if questions := self.world.state.questions:
            return tuple(dict.fromkeys(question.player for question in questions))
        return self.world.acting or (None,)

    @property
    def turn(self) -> Player | None:
        """Whose turn it is, where players act one after another."""
        return (
            None
            if self.world.phase.acts == "together"
            else next(iter(self.world.state.waiting), None)
        )

    @cached_property
    def in_sight(self) -> Collection[int] | None:
        """The provinces that are not under fog. `None`: all."""
        if self.player is None or self.player == ONLOOKER:
            return None
        return self.world.book.part(Fog).in_sight(self.world, self.player)

    def knows(self, province: int, field: str) -> bool:
        """Whether a value that the map lacks is 0, or is not yet discovered."""
        return self._sees_all_fields or field in self.world.map.provinces[province].fields

    def discovered_fields(self) -> set[str]:
        """The province fields of which the viewer has found out a value by playing."""
        provinces = () if self._sees_all_fields else self.world.map.provinces.values()
        return {key for province in provinces for key in province.fields}

    @property
    def _sees_all_fields(self) -> bool:
        return self.player is None or not self.world.book.part(Fog).discovers_fields

    def occupied(self) -> list[int]:
        return list(self.world.state.forces)

    def changed_since(self, other: "Knowledge") -> set[int]:
        """The provinces whose forces or battle differ. For the rest, compare the maps."""
        changed: set[int] = set()
        for name in ("forces", "clashes"):
            ours, theirs = getattr(self.world.state, name), getattr(other.world.state, name)
            changed.update(id for id in ours.differences(theirs) if ours.get(id) != theirs.get(id))
        return changed

    def roster(self, key: str) -> Roster:
        """The force as an army list, for the army workspace."""
        force = self.world.find(key)[1]
        roster = self.world.book.roster_of(force)
        if force.listing or force.owner is None:
            return roster
        return roster.but(people=self.world.seat(force.owner).people)

    def shows_more_than(self, other: "Knowledge") -> bool:
        """Whether land has come into sight, or strangers' troops that were not known."""

        def strangers(known: Knowledge, province: int) -> set[object]:
            forces = (f for f in known.world.forces(province) if f.owner != known.player)
            return {(f.owner, *f.tally.items(), f.models or f.headcount, f.seen) for f in forces}

        return not set(self.in_sight or ()).issubset(other.in_sight or ()) or any(
            strangers(self, id) - strangers(other, id) for id in self.changed_since(other)
        )

    def reach(
        self, key: str, units: Tally | None = None, *, hostile: bool = False
    ) -> Mapping[int, Destination]:
        """Where a force can march now: with these of its loose units, or else all that can."""
        (province, force), marching = self.world.find(key), self.world.book.part(Marching)
        is_own = force.owner is not None and self.commands(force.owner)
        if not is_own or marching.why_stuck(self.world, province, force):
            return {}
        return marching.reach(self.world, key, units, hostile)

    def destinations(self, key: str) -> dict[int, Destination]:
        """All that a force can reach: in peace where that is possible, else as an enemy."""
        return {**self.reach(key, hostile=True), **self.reach(key)}

    def odds(self, battle: Battle | None, progress: Progress = unwatched) -> Odds | None:
        """Computes the odds of a battle that is fought to its end. This can take seconds."""
        if battle is None or (engagement := self.world.book.engage(battle)).problems:
            return None
        return settled(engagement.game.odds(engagement, progress))
