"""With whom a computer player wants peace, and whom its diplomats court."""

from collections.abc import Iterator
from functools import cached_property

from rulesets.campaign.model.state import Player
from rulesets.campaign.players.commander import Suggestion
from rulesets.games.realms.computer.position import Position
from rulesets.games.realms.phases.diplomacy import EndTreaty, OfferTreaty, Sway, sway_forms
from rulesets.games.realms.state import treaty_between
from rulesets.language import N_

ONE_FRONT = N_("Peace with {other} frees troops for the other borders.")
_NOTHING_ELSE = N_("There is no land to take but that of {other}.")
_LEADS = N_("{other} is winning, and must be stopped.")
_COURTS = N_("{province} may join without a battle.")

#: A ruler with so many times one's own points gets no treaty, and one that they have is ended.
_AHEAD, _FAR_AHEAD = 1.15, 1.35
#: An offer to the same ruler is repeated every so many rounds.
_PATIENCE = 3
#: With so few rounds left, whoever leads is attacked.
_LAST_ROUNDS = 3


class Statecraft:
    def __init__(self, position: Position) -> None:
        self._position, self._world, self._player = position, position.world, position.player

    @cached_property
    def _borders(self) -> dict[Player | None, float]:
        """The worth of each neighbour's land along the border, whatever the treaties."""
        world, borders = self._world, dict[Player | None, float]()
        for id in sorted({n for own in self._position.lands for n in world.map.neighbours(own)}):
            if not world.is_sea(id) and (owner := world.owner(id)) != self._player:
                borders[owner] = borders.get(owner, 0) + self._position.worth(id)
        return borders

    def objection(self, other: Player, ahead: float = _AHEAD) -> str:
        """Why it wants no treaty with them. Empty if it does."""
        position = self._position
        goals, incomes = position.goals, position.incomes
        fronts = [p for p in self._borders if p != other and not position.is_friend(p)]
        rulers = [p for p, income in incomes.items() if income and p != self._player]
        if rulers == [other] or (other in self._borders and not fronts):
            return _NOTHING_ELSE
        margin = 1 if goals.rounds_left <= _LAST_ROUNDS else ahead
        is_winning = other == goals.rival and incomes[other] > margin * incomes[self._player]
        return _LEADS if is_winning else ""

    def ending(self) -> Suggestion | None:
        """Ends one treaty that stands in the way: the leader's, or else the weakest ruler's."""
        partners = [
            p for p in self._world.state.seats if treaty_between(self._world, self._player, p)
        ]
        reasons = {p: why for p in partners if (why := self.objection(p, _FAR_AHEAD))}
        if not reasons:
            return None
        other = min(reasons, key=lambda p: (reasons[p] != _LEADS, self._position.incomes[p]))
        return Suggestion(EndTreaty(player=self._player, other=other), reasons[other], other=other)

    def welcome(self) -> list[Player]:
        """The neighbours at war whose offer it would accept, the strongest first."""
        foes = [p for p in self._borders if p is not None and self._position.is_foe(p)]
        welcome = [p for p in foes if not self.objection(p)]
        return sorted(welcome, key=lambda p: -self._position.incomes[p])

    def offer(self) -> Suggestion | None:
        for other in self.welcome()[:1]:
            if (self._world.state.round + self._player) % _PATIENCE == 0:
                order = OfferTreaty(player=self._player, other=other, kind="truce")
                return Suggestion(order, ONE_FRONT, other=other)
        return None

    def errands(self) -> Iterator[Suggestion]:
        """Each way to send a diplomat, to the richest province first. Not all can be paid for."""
        world, position = self._world, self._position
        posts = dict.fromkeys(id for id, _force in position.own_forces)
        ways = [
            (option.id, post)
            for post in posts
            for form in sway_forms(world, self._player, post)
            for option in form.inputs[0].options
        ]
        for target, post in sorted(ways, key=lambda way: (-position.worth(way[0]), way)):
            order = Sway(player=self._player, province=post, target=target)
            yield Suggestion(order, _COURTS, target)
