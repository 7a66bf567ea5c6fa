"""A player's orders for their troops: recruiting, marching, and who dies first."""

from collections import Counter
from collections.abc import Iterator

from rulesets.army.model.gear import outfit_of
from rulesets.army.model.roster import Squad
from rulesets.campaign.model.naming import force_title, province_options, unit_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Force, Player, Tally, divided, joined, squads_of
from rulesets.campaign.orders.basic import PlayerOrder, Units
from rulesets.campaign.parts.battles import Destination
from rulesets.forms import Input, Option
from rulesets.games.elements.rules import GOLD
from rulesets.games.elements.sides import number_of
from rulesets.games.elements.state import Elements, ElementsDraft, holds_ground, report_on, welcomes
from rulesets.language import N_, _
from rulesets.problems import Refusal

_ARRIVALS = {
    "free": N_("They arrive on your next turn."),
    "battle": N_("Troops were seen there. Expect a battle next turn."),
    "capture": N_("It was undefended in round {round}. If it still is, it becomes yours."),
    "unknown": N_("Nothing is known of its troops. It may be defended."),
}


class Recruit(PlayerOrder):
    title = N_("Recruit")
    phases = ("orders",)

    province: int
    units: Units

    def carry_out(self, draft: ElementsDraft) -> None:
        draft.require_own(self.province, self.player)
        if not self.units:
            raise Refusal(_("Choose at least one unit."))
        if not self.units.keys() <= draft.ruleset.units_of(draft.seat(self.player).people).keys():
            raise Refusal(_("You can recruit the common troops and those of your own race."))
        cost = {GOLD: sum(count * draft.book.price(unit) for unit, count in self.units.items())}
        draft.pay(self.player, cost)
        own = (f for f in draft.forces(self.province) if f.owner == self.player)
        if earlier := next((force for force in own if force.duty == "mustering"), None):
            draft.update(
                self.province, earlier.but(squads=joined(earlier.squads, squads_of(self.units)))
            )
        else:
            recruits = Force(
                owner=self.player, id=draft.new_force_id(self.player), duty="mustering"
            )
            draft.place_force(self.province, recruits.but(squads=squads_of(self.units)))
        facts = {"province": self.province, "units": self.units, "stock": cost}
        draft.tell(self.player, "recruited", balance=1, **facts)


def why_stuck(world: Elements, force: Force) -> str:
    if force.duty == "mustering":
        return _("Recruits arrive when the next round begins.")
    if force.duty != "loose":
        return _("They are on their way already.")
    return March.why_not_now(world, force.owner)


def why_not(world: Elements, origin: int, target: int) -> str:
    if target == origin:
        return _("They are there already.")
    if target not in world.map.neighbours(origin):
        return _("A march goes to a neighbouring province.")
    return _("Troops cannot march onto the sea.") if world.is_sea(target) else ""


def reach(world: Elements, key: str, _units: Tally | None, hostile: bool) -> dict[int, Destination]:
    origin, force = world.find(key)
    targets = (id for id in sorted(world.map.neighbours(origin)) if not world.is_sea(id))
    return {id: _destination(world, (origin, id), force.owner, hostile) for id in targets}


def _destination(
    world: Elements, path: tuple[int, int], player: Player | None, hostile: bool
) -> Destination:
    target = path[-1]
    if world.owner(target) == player or (welcomes(world, target, player) and not hostile):
        return Destination(path, "free", hostile)
    if any(force.owner != player and holds_ground(force) for force in world.forces(target)):
        return Destination(path, "battle", hostile)
    report = None if player is None else report_on(world, target, player)
    return Destination(
        path, "capture" if report and report.presence is False else "unknown", hostile
    )


def describe(world: Elements, player: Player | None, destination: Destination) -> str:
    report = None if player is None else report_on(world, destination.path[-1], player)
    return _(_ARRIVALS[destination.kind]).format(round=report and report.round)


class March(PlayerOrder):
    title = N_("March")
    phases = ("orders",)

    force: str
    target: int
    #: `None`: all.
    units: Units | None = None
    apart: bool = False
    hostile: bool = False

    def carry_out(self, draft: ElementsDraft) -> None:
        origin, force = draft.find_own(self.force, self.player)
        draft.require(self.target)
        if reason := why_stuck(draft, force) or why_not(draft, origin, self.target):
            raise Refusal(reason)
        units = force.tally if self.units is None else Counter(self.units)
        if not units or units - force.tally:
            raise Refusal(_("Choose at least one of the units that stand there."))
        going, staying = divided(force.squads, units)
        draft.update(origin, force.but(squads=staying))
        column = Force(
            owner=self.player,
            id=draft.new_force_id(self.player),
            duty="marching",
            road=self.target,
            apart=self.apart,
            hostile=self.hostile,
        )
        draft.place_force(origin, column.but(squads=going))
        draft.tell(self.player, "sets_out", province=origin, target=self.target, units=units)


def march_form(world: Elements, key: str, target: int | None) -> Form:
    origin, force = world.find(key)
    targets = [id for id in reach(world, key, None, False) if target in (None, id)]
    alone = _("Otherwise all your troops that are bound there arrive, and fight, together.")
    inputs = [
        Input("units", _("Units"), "counts", dict(force.tally), unit_options(world, force.tally)),
        Input("apart", _("Arrive apart"), "switch", hint=alone),
    ]
    if any(welcomes(world, id, force.owner) and world.owner(id) != force.owner for id in targets):
        inputs.append(Input("hostile", _("Attack even an ally"), "switch"))
    if target is not None:
        return March.form(force.owner, *inputs, force=key, target=target).at(origin)
    to = Input("target", _("To"), "province", options=province_options(world, targets))
    return March.form(force.owner, to, *inputs, force=key).at(origin)


class CallBack(PlayerOrder):
    title = N_("Call Off the March")
    phases = ("orders",)

    force: str

    def carry_out(self, draft: ElementsDraft) -> None:
        origin, force = draft.find_own(self.force, self.player)
        if force.duty != "marching":
            raise Refusal(_("These troops are not on the march."))
        draft.remove(origin, force)
        draft.add_loose(origin, self.player, force.squads)
        draft.tell(self.player, "called_back", province=origin, units=force.tally)


class PutFirst(PlayerOrder):
    title = N_("Change Who Falls First")
    phases = ("orders",)

    force: str
    unit: str

    def carry_out(self, draft: ElementsDraft) -> None:
        province, force = draft.find_own(self.force, self.player)
        if self.unit not in force.tally:
            raise Refusal(_("Choose at least one of the units that stand there."))
        squads = sorted(force.squads, key=lambda squad: squad.unit != self.unit)
        draft.update(province, force.but(squads=tuple(squads)))
        draft.tell(self.player, "reordered", province=province, units={self.unit: squads[0].count})


def troop_forms(world: Elements, player: Player, province: int) -> Iterator[Form]:
    if world.owner(province) == player:
        seat = world.seat(player)
        gold = seat.stock.get(GOLD, 0)
        most = {u: gold // max(1, world.book.price(u)) for u in world.ruleset.units_of(seat.people)}
        hint = _("{stock} in stock. Recruits are paid now, and arrive when the next round begins.")
        units = Input("units", _("Units"), "counts", options=unit_options(world, most, priced=True))
        hint = hint.format(stock=world.amounts({GOLD: gold}))
        yield Recruit.form(player, units, hint=hint, province=province)
    for force in world.forces(province):
        if force.owner != player:
            continue
        key = force.key(province)
        if force.duty == "loose" and reach(world, key, None, False):
            yield march_form(world, key, None)
        if force.duty == "marching":
            title = _("Call Off the March to {province}").format(province=world.place(force.road))
            yield CallBack.form(player, title=title, force=key).at(province)
        if tied := _equally_important(world, force):
            options = [Option(squad.unit, squad.unit_name(world.ruleset)) for squad in tied]
            first = Input("unit", _("List first"), "choice", options=options)
            title = _("Who Falls First: {force}").format(force=force_title(world, force))
            hint = _("Among units of equal importance, the squad that is listed first dies first.")
            yield PutFirst.form(player, first, title=title, hint=hint, force=key).at(province)


def _equally_important(world: Elements, force: Force) -> list[Squad]:
    """The squads of equal importance, for which alone the order of the list matters."""
    ranks = [number_of(outfit_of(squad, world.ruleset), "importance") for squad in force.squads]
    return [squad for squad, rank in zip(force.squads, ranks, strict=True) if ranks.count(rank) > 1]
