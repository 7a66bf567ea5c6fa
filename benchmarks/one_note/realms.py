"""One-note players of realms. Within its one idea, each plays as well as `hard`."""

from collections.abc import Iterator

from rulesets.campaign.players.commander import Suggestion
from rulesets.games.realms.computer import raising
from rulesets.games.realms.computer.players import Hard
from rulesets.games.realms.computer.position import Position
from rulesets.games.realms.computer.spending import ranked
from rulesets.games.realms.phases.levies import NEW_ARMY, Levy


class OnlySwarms(Hard):
    """Raises nothing but single units. It keeps the army that it starts with."""

    def general(self) -> None:
        return None


class OneBigArmy(Hard):
    """Puts all its gold into its largest army, and raises another only when that is lost."""

    def orders(self) -> Iterator[Suggestion]:
        if self.world.state.phase != "levy":
            yield from super().orders()
            return
        yield from raising.gatherings(self.look())
        position, price = self.look(), self.world.book.price
        sites = self.in_order_of_need(position, raising.sites_of(position))
        unit = ranked(position, self.soldiers(), position.enemy_mix)[0]
        gold = raising.gold_of(position.world, self.player)
        armies = [(force.models, id, force.id) for id, force in position.own_forces if force.id]
        if armies:
            _models, site, army = max(armies)
            units = {unit: gold // price(unit)}
        else:
            site, army = next(iter(sites), 0), NEW_ARMY
            units = {"general": 1, unit: (gold - price("general")) // price(unit)}
        if site in sites and units[unit] >= (1 if armies else 2):
            yield Suggestion(Levy(player=self.player, province=site, units=units, army=army), "")


class NeverAttacks(Hard):
    """Conquers neutral land and defends its own, but enters no other ruler's."""

    def may_enter(self, position: Position, province: int) -> bool:
        return position.world.owner(province) in (None, self.player)


def _only(unit: str) -> type[Hard]:
    class OneUnit(Hard):
        def soldiers(self) -> list[str]:
            return [unit]

    return OneUnit


PLAYERS = {
    "only swarms": OnlySwarms,
    "one big army": OneBigArmy,
    "never attacks": NeverAttacks,
    **{f"only {unit}": _only(unit) for unit in ("infantry", "archers", "cavalry")},
}
