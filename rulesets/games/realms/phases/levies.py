"""The levy phase: raising units, and forming armies."""

from collections import Counter
from collections.abc import Iterator

from rulesets.campaign.model.naming import force_title, unit_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Force, Player, Squads, Tally, divided, joined, squads_of
from rulesets.campaign.orders.basic import PlayerOrder, Text, Units
from rulesets.forms import Input, Option
from rulesets.games.realms.contest import regroup
from rulesets.games.realms.rules import GOLD, abilities, rules_of
from rulesets.games.realms.state import Realms, RealmsDraft, use, used
from rulesets.games.realms.units import (
    housed,
    is_army,
    is_ship,
    is_spy,
    needing_housing,
    production,
)
from rulesets.language import N_, _, format_number, ngettext
from rulesets.problems import Refusal
from rulesets.values import Wording

#: In place of an army's id.
SINGLE, NEW_ARMY = 0, -1


def require_calm(world: Realms, province: int) -> None:
    if province in world.state.clashes:
        message = _("A battle is on in {province}, so nothing can be raised or formed there.")
        raise Refusal(message.format(province=world.place(province)))


def why_not_raise(world: Realms, player: Player, province: int, key: str) -> str:
    unit = world.ruleset.units.get(key)
    if unit is None:
        return _("There is no unit “{name}” in the catalogue.").format(name=key)
    if key not in world.ruleset.units_of(world.seat(player).people):
        return _("Only their own nation can raise {units}.").format(units=unit.named(2))
    if is_ship(world, key):
        on_coast = any(map(world.is_sea, world.map.neighbours(province)))
        return "" if on_coast else _("Ships are built only in a province on the coast.")
    ability = abilities(world.ruleset)[key]
    if world.book.armies and not (ability.spies or ability.sways):
        return _("In this campaign the armies are rosters. Raise one, or reinforce it.")
    return ""


def free_housing(world: Realms, province: int) -> int:
    owners = {force.owner for force in world.forces(province)}
    return production(world, province) - sum(housed(world, province, o).total() for o in owners)


def levies_left(world: Realms, player: Player, province: int) -> int:
    """Units that are levied into armies count too, as far as others are detached there."""
    singles, enrolled, detached = (
        used(world, player, way, province) for way in ("levies", "enrolled", "detached")
    )
    return production(world, province) - singles - min(enrolled, detached)


def _require_room(world: Realms, player: Player, province: int, *, housing: bool) -> None:
    if housing and free_housing(world, province) < 0:
        message = _("{province} houses no more single units than its production, {production}.")
    elif levies_left(world, player, province) >= 0:
        return
    elif used(world, player, "detached", province):
        message = _(
            "{province} raises no more single units a round than its production, {production}. "
            "Units that are detached there count, as far as others are levied into armies."
        )
    else:
        message = _(
            "{province} raises no more single units a round than its production, {production}."
        )
    most = format_number(production(world, province))
    raise Refusal(message.format(province=world.place(province), production=most))


def _enrol(
    draft: RealmsDraft, player: Player, province: int, army: int, name: str, squads: Squads
) -> None:
    if draft.book.armies:
        raise Refusal(_("In this campaign the armies are rosters. Raise one, or reinforce it."))
    if any(is_spy(draft, squad.unit) for squad in squads):
        raise Refusal(_("A spy travels alone, and joins no army."))
    if army != NEW_ARMY:
        force = draft.find(Force(owner=player, id=max(army, 0)).key(province))[1]
        draft.update(province, force.but(squads=joined(force.squads, squads)))
        return
    if not is_army(draft, squads):
        followers = rules_of(draft.ruleset).army_followers
        message = ngettext(
            "An army is a general and at least {count} more unit.",
            "An army is a general and at least {count} more units.",
            followers,
        )
        raise Refusal(message.format(count=followers))
    force = Force(owner=player, id=draft.new_force_id(player), duty="army", name=name)
    draft.place_force(province, force.but(squads=squads))


def _require_units(units: Tally) -> None:
    if not units:
        raise Refusal(_("Choose at least one unit."))


class Levy(PlayerOrder):
    title = N_("Levy Units")
    phases = ("levy",)

    province: int
    units: Units
    army: int = SINGLE
    name: Text = ""

    def carry_out(self, draft: RealmsDraft) -> None:
        draft.require_own(self.province, self.player)
        require_calm(draft, self.province)
        _require_units(self.units)
        for unit in self.units:
            if reason := why_not_raise(draft, self.player, self.province, unit):
                raise Refusal(reason)
        left, count = levies_left(draft, self.player, self.province), sum(self.units.values())
        if self.army == SINGLE:
            draft.add_loose(self.province, self.player, squads_of(self.units))
        else:
            _enrol(draft, self.player, self.province, self.army, self.name, squads_of(self.units))
        use(draft, count, self.player, "enrolled" if self.army else "levies", self.province)
        if levies_left(draft, self.player, self.province) < left:
            housing = bool(needing_housing(draft, self.units))
            _require_room(draft, self.player, self.province, housing=housing)
        cost = {GOLD: sum(count * draft.book.price(unit) for unit, count in self.units.items())}
        draft.pay(self.player, cost)
        draft.tell(
            self.player, "levied", province=self.province, units=self.units, balance=1, stock=cost
        )


class FormArmy(PlayerOrder):
    title = N_("Form or Join an Army")
    phases = ("levy",)

    province: int
    units: Units
    army: int = NEW_ARMY
    name: Text = ""

    def carry_out(self, draft: RealmsDraft) -> None:
        singles = draft.loose(self.province, self.player)
        _require_units(self.units)
        if Counter(self.units) - singles.tally or self.army == SINGLE:
            raise Refusal(_("Only single units that stand there can join an army."))
        require_calm(draft, self.province)
        joining, staying = divided(singles.squads, self.units)
        draft.update(self.province, singles.but(squads=staying))
        _enrol(draft, self.player, self.province, self.army, self.name, joining)
        draft.tell(self.player, "formed", province=self.province, units=self.units)


class Detach(PlayerOrder):
    title = N_("Detach Units")
    phases = ("levy",)

    force: str
    units: Units

    def carry_out(self, draft: RealmsDraft) -> None:
        province, army = draft.find_own(self.force, self.player)
        require_calm(draft, province)
        _require_units(self.units)
        if not army.id or army.listing or Counter(self.units) - army.tally:
            raise Refusal(_("Only units of an army can be detached from it."))
        leaving, staying = divided(army.squads, self.units)
        singles = draft.loose(province, self.player).models
        draft.update(province, army.but(squads=staying))
        draft.add_loose(province, self.player, leaving)
        draft.tell(self.player, "detached", province=province, units=self.units)
        regroup(draft, province)
        count = draft.loose(province, self.player).models - singles
        use(draft, count, self.player, "detached", province)
        if levies_left(draft, self.player, province) < production(draft, province):
            _require_room(draft, self.player, province, housing=True)


class NameArmy(PlayerOrder):
    title = N_("Name the Army")
    phases = ("levy",)

    force: str
    name: Text

    def carry_out(self, draft: RealmsDraft) -> None:
        province, army = draft.find_own(self.force, self.player)
        draft.update(province, army.but(name=self.name))
        draft.tell(self.player, "force_named", province=province, text=Wording(en=self.name))


def levy_forms(world: Realms, player: Player, province: int) -> Iterator[Form]:
    if province in world.state.clashes:
        return
    armies = [force for force in world.forces(province) if force.owner == player and force.id]
    joinable = [Option(a.id, force_title(world, a)) for a in armies if not a.listing]
    into = [] if world.book.armies else [Option(NEW_ARMY, _("A new army")), *joinable]
    name = Input("name", _("Name of a new army"), "text")
    if world.owner(province) == player:
        yield _levy_form(world, player, province, into, name)
    singles = needing_housing(world, world.loose(province, player).tally)
    founds = is_army(world, squads_of(singles))
    if into and singles and (founds or joinable):
        yield FormArmy.form(
            player,
            Input("units", _("Units"), "counts", dict(singles), unit_options(world, singles)),
            Input("army", _("Into"), "choice", options=into if founds else joinable),
            name,
            province=province,
        )
    for army in armies:
        key, names = army.key(province), {"force": force_title(world, army)}
        if not army.listing:
            units = Input("units", _("Units"), "counts", options=unit_options(world, army.tally))
            title = _("Detach Units: {force}").format(**names)
            yield Detach.form(player, units, title=title, force=key).at(province)
        new_name = Input("name", _("Name"), "text", army.name)
        title = _("Rename: {force}").format(**names)
        yield NameArmy.form(player, new_name, title=title, force=key).at(province)


def _levy_form(
    world: Realms, player: Player, province: int, into: list[Option], name: Input
) -> Form:
    stock = {GOLD: world.seat(player).stock.get(GOLD, 0)}
    affordable = {
        unit: stock[GOLD] // max(1, world.book.price(unit))
        for unit in world.ruleset.units
        if not why_not_raise(world, player, province, unit)
    }
    room = max(0, min(free_housing(world, province), levies_left(world, player, province)))
    hint = ngettext(
        "{stock} in the treasury. Room for {room} more single unit; armies need none.",
        "{stock} in the treasury. Room for {room} more single units; armies need none.",
        room,
    ).format(stock=world.amounts(stock), room=format_number(room))
    inputs = [
        Input("units", _("Units"), "counts", options=unit_options(world, affordable, priced=True))
    ]
    if into:
        inputs += [
            Input("army", _("As"), "choice", options=[Option(SINGLE, _("Single units")), *into]),
            name,
        ]
    return Levy.form(player, *inputs, hint=hint, province=province)
