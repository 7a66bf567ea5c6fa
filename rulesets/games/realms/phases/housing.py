"""The progress phase: single units that a province cannot house are removed."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from rulesets.campaign.model.naming import count_units, unit_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Player, Tally, cheapest, divided, squads_of
from rulesets.campaign.orders.basic import PlayerOrder, Units
from rulesets.forms import Input
from rulesets.games.realms.contest import regroup
from rulesets.games.realms.state import Realms, RealmsDraft
from rulesets.games.realms.units import housed, production
from rulesets.language import N_, _
from rulesets.problems import Refusal


def surplus_in(world: Realms, province: int) -> Mapping[Player, int]:
    """The ruler's units are housed first, then the guests' in the order of play."""
    if world.is_sea(province) or province in world.state.clashes:
        return {}
    present = {force.owner for force in world.forces(province)}
    players = [player for player in world.state.seats if player in present]
    room, surplus = production(world, province), {}
    for player in sorted(players, key=lambda player: player != world.owner(province)):
        count = housed(world, province, player).total()
        if count > room:
            surplus[player] = count - room
        room = max(0, room - count)
    return surplus


def surpluses(world: Realms, players: Collection[Player]) -> Iterator[tuple[int, Player, int]]:
    for province, forces in world.state.forces.items():
        if not any(force.owner in players for force in forces):
            continue
        if sum(force.models for force in forces if not force.id) > production(world, province):
            for player, count in surplus_in(world, province).items():
                if player in players:
                    yield province, player, count


def surplus_text(world: Realms, province: int, player: Player, count: int) -> str:
    return _("{player} must remove {units} from {province}, which cannot house them.").format(
        player=world.name(player), units=count_units(count), province=world.place(province)
    )


def cheapest_singles(world: Realms, province: int, player: Player, count: int) -> Counter[str]:
    return cheapest(squads_of(housed(world, province, player)), count, world.book.price)


def dismiss(
    draft: RealmsDraft, player: Player, province: int, units: Tally, cause: str = "dismissed"
) -> None:
    singles = draft.loose(province, player)
    draft.update(province, singles.but(squads=divided(singles.squads, units)[1]))
    draft.tell(player, cause, province=province, units=units, balance=-1)
    regroup(draft, province)


class RemoveSurplus(PlayerOrder):
    title = N_("Remove Surplus Units")
    phases = ("progress",)

    province: int
    units: Units

    def carry_out(self, draft: RealmsDraft) -> None:
        draft.require(self.province)
        surplus = surplus_in(draft, self.province).get(self.player, 0)
        missing = Counter(self.units) - housed(draft, self.province, self.player)
        if missing or not 0 < sum(self.units.values()) <= surplus:
            message = _("Choose from the single units there. The surplus is {units}.")
            raise Refusal(message.format(units=count_units(surplus)))
        dismiss(draft, self.player, self.province, self.units)


def surplus_forms(world: Realms, player: Player, province: int) -> Iterator[Form]:
    if count := surplus_in(world, province).get(player):
        options = unit_options(world, housed(world, province, player))
        chosen = dict(cheapest_singles(world, province, player, count))
        yield RemoveSurplus.form(
            player,
            Input("units", _("Remove"), "counts", chosen, options),
            title=_("Remove Surplus Units: {province}").format(province=world.place(province)),
            hint=surplus_text(world, province, player, count),
            province=province,
        )


def dismiss_unchosen(draft: RealmsDraft) -> None:
    """Dismisses the surplus that nobody chose: of retired players, or after an override."""
    for province, player, count in list(surpluses(draft, draft.state.seats)):
        dismiss(draft, player, province, cheapest_singles(draft, province, player, count))
