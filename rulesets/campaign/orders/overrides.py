"""What the game master can change in any game, whatever the rules say, and the forms for it."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from rulesets.army.model.roster import Roster
from rulesets.campaign.model.naming import force_title, player_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Force, Listing, Player, squads_of
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.campaign.orders.basic import Amounts, ArmyList, Override, Text, Units
from rulesets.campaign.orders.handover import Fate, fate_options, hand_over
from rulesets.campaign.orders.map_news import record_values
from rulesets.campaign.parts.setup import Consistency
from rulesets.files.limits import MODELS
from rulesets.forms import Input, Option
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import Count, Wording


def record_difference(draft: WorldDraft[Any], province: int, old: Force, new: Force) -> None:
    for kind, balance, units in (
        ("gained", 1, new.tally - old.tally),
        ("lost", -1, old.tally - new.tally),
    ):
        if units:
            draft.tell(old.owner, kind, province=province, units=units, balance=balance)


def enlisted(world: World[Any], force: Force, roster: Roster) -> Force:
    """The force with the roster's squads. It need not be a legal army, but must be understood."""
    ruleset = world.book.army_ruleset
    for squad in roster.squads:
        unknown = [item for item in squad.gear if item not in ruleset.gear]
        if squad.unit not in ruleset.units or unknown:
            message = _("The armies of this campaign are from {game}, which has no “{name}”.")
            raise Refusal(message.format(game=ruleset.title, name=(*unknown, squad.unit)[0]))
    squads = tuple(squad for squad in roster.squads if squad.count)
    listing = Listing(**{key: getattr(roster, key) for key in Listing.model_fields})
    return force.but(duty="army", name=roster.name or force.name, squads=squads, listing=listing)


def _require_change(draft: WorldDraft[Any]) -> None:
    if not draft.entries:
        raise Refusal(_("This changes nothing."))


def _require_units(world: World[Any], units: Mapping[str, int]) -> None:
    for unit in units.keys() - world.ruleset.units.keys():
        raise Refusal(_("There is no unit “{name}” in the catalogue.").format(name=unit))


class SetSeat(Override):
    title = N_("Change a Player")

    whose: Player
    stock: Amounts
    people: str | None = None
    #: `None` leaves it as it is. Unlike `RetirePlayer`, it leaves land and troops alone.
    retired: bool | None = None

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        seat = draft.seat(self.whose)
        if self.people not in (None, *draft.ruleset.peoples):
            raise Refusal(_("There is no such people in this game."))
        if self.retired and draft.state.playing == (self.whose,):
            raise Refusal(_("The last player cannot retire."))
        for key, title in draft.book.resources.items():
            before, after = seat.stock.get(key, 0), self.stock.get(key, 0)
            if draft.earn(self.whose, {key: after - before}):
                draft.tell(self.whose, "stock_set", name=Wording(en=title), change=(before, after))
        if self.people not in (None, seat.people):
            names = draft.ruleset.people(seat.people).name, draft.ruleset.people(self.people).name
            draft.tell(self.whose, "people_set", change=names)
            draft.change_seat(self.whose, people=self.people)
        if self.retired not in (None, seat.retired):
            draft.record(
                "player_left" if self.retired else "player_joined", None, player=self.whose
            )
            draft.change_seat(self.whose, retired=self.retired)
        _require_change(draft)


class SetOwner(Override):
    title = N_("Change the Owner")

    province: int
    owner: Player | None
    troops: Fate = "stay"

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        draft.require(self.province, land=True)
        if self.owner is not None:
            draft.seat(self.owner)
        hand_over(draft, {self.province: self.owner}, self.troops)
        _require_change(draft)


class EditProvince(Override):
    """Sets a province's notes and values. Its further keys are the game's province fields."""

    model_config = ConfigDict(extra="allow")
    title = N_("Change Values and Notes")

    province: int
    note: Text = ""
    gm_note: Text = ""

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        draft.require(self.province)
        province = draft.map.provinces[self.province]
        fields = dict(province.fields)
        for key, value in (self.model_extra or {}).items():
            try:
                fields[key.removeprefix("field ")] = TypeAdapter(Count).validate_python(value)
            except ValidationError:
                raise Refusal(_("A province's value is a whole number, at least 0.")) from None
        draft.put_province(province.but(note=self.note, gm_note=self.gm_note, fields=fields))
        record_values(draft, province, draft.map.provinces[self.province])
        if (province.note, province.gm_note) != (self.note, self.gm_note):
            draft.record("notes_changed", (), province=self.province)
        _require_change(draft)


class AddUnits(Override):
    title = N_("Add Units")

    province: int
    owner: Player | None
    units: Units

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        draft.require(self.province)
        _require_units(draft, self.units)
        if self.owner is not None:
            draft.seat(self.owner)
        if self.units:
            draft.add_loose(self.province, self.owner, squads_of(self.units))
            draft.tell(self.owner, "gained", province=self.province, units=self.units, balance=1)
        _require_change(draft)
        draft.book.part(Consistency).disturbed(draft, self.province)


class AddRoster(Override):
    title = N_("Add an Army")

    province: int
    owner: Player | None
    roster: ArmyList

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        draft.require(self.province)
        if not draft.book.armies:
            raise Refusal(_("The armies of this campaign are not rosters."))
        empty = Force(owner=self.owner, id=draft.new_force_id(self.owner))
        force = enlisted(draft, empty, self.roster)
        record_difference(draft, self.province, empty, force)
        _require_change(draft)
        draft.place_force(self.province, force)
        draft.book.part(Consistency).disturbed(draft, self.province)


class SetForce(Override):
    """Replaces a force's troops: the game's own by `units`, and a roster by `roster`."""

    title = N_("Change the Force")

    force: str
    name: Text = ""
    units: Units | None = None
    roster: ArmyList | None = None

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        province, old = draft.find(self.force)
        new = old
        if old.listing and self.roster:
            new = enlisted(draft, old, self.roster)
        elif not old.listing and self.units is not None:
            _require_units(draft, self.units)
            in_old_order = dict.fromkeys(old.tally, 0) | dict(self.units)
            new = old.but(squads=squads_of(in_old_order), name=self.name if old.id else "")
        record_difference(draft, province, old, new)
        if new != old and not draft.entries:
            names = Wording(en=old.name), Wording(en=new.name)
            kind = "force_changed" if old.name == new.name else "force_renamed"
            draft.tell(old.owner, kind, province=province, change=names)
        _require_change(draft)
        draft.update(province, new)
        draft.book.part(Consistency).disturbed(draft, province)


class PlaceForce(Override):
    title = N_("Put the Force Elsewhere")

    force: str
    target: int

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        origin, force = draft.find(self.force)
        draft.require(self.target)
        draft.remove(origin, force)
        draft.place_force(self.target, force)
        draft.tell(
            force.owner, "force_placed", origin=origin, province=self.target, units=force.tally
        )
        for province in (origin, self.target):
            draft.book.part(Consistency).disturbed(draft, province)


class RemoveForce(Override):
    title = N_("Remove the Force")

    force: str

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        province, force = draft.find(self.force)
        draft.lose(province, force, "lost")
        draft.book.part(Consistency).disturbed(draft, province)


class SetTurn(Override):
    """Jumps to a phase and a player's turn. Skipped phases pay and roll nothing."""

    title = N_("Set Phase and Turn")

    phase: str
    first: Player

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        playing = draft.state.playing
        if self.phase not in (phase.id for phase in draft.book.game.phases()):
            raise Refusal(_("There is no such phase in this game."))
        if self.first not in playing:
            raise Refusal(_("There is no such player in this campaign."))
        if self.phase != draft.state.phase:
            draft.state = draft.book.part(Consistency).leave_phase(draft.state)
        # How far a turn had got can be a secret, so only the game master is told.
        draft.record("turn_left", (), term=draft.state.phase)
        draft.change(phase=self.phase, waiting=playing[playing.index(self.first) :])
        draft.record("turn_set", None, term=self.phase)


class DropQuestions(Override):
    title = N_("Drop the Open Questions")

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        draft.change(questions=())
        draft.record("question_dropped", ())


class Remark(Override):
    title = N_("Write in the Chronicle")
    after_the_end = True

    text: Text
    #: A player, `all`, or `None` for the game master alone.
    readers: Player | str | None = "all"

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        if not self.text:
            raise Refusal(_("Write something first."))
        draft.overriding = False
        readers = None if isinstance(self.readers, str) else [self.readers]
        draft.record("remark", readers, text=Wording(en=self.text))


def general_overrides(world: World[Any]) -> Iterator[Form]:
    state, game = world.state, world.book.game
    players = player_options(world)
    readers = [Option("all", _("Everyone")), *players, Option(None, _("Only the game master"))]
    yield Remark.form(
        None,
        Input("text", _("Text"), "lines"),
        Input("readers", _("For"), "choice", options=readers),
    )
    resources = [Option(key, title) for key, title in world.book.resources.items()]
    peoples = [Option(key, str(people.name)) for key, people in world.ruleset.peoples.items()]
    for player, seat in state.seats.items():
        yield SetSeat.form(
            None,
            Input("stock", _("Stock"), "counts", seat.stock, resources),
            Input("people", _("People"), "choice", seat.people, peoples),
            title=_("Change {player}").format(player=world.name(player)),
            whose=player,
        )
    phases = [Option(phase.id, phase.title) for phase in game.phases()]
    playing = [option for option in players if option.id in state.playing]
    yield SetTurn.form(
        None,
        Input("phase", _("Phase"), "choice", state.phase, phases),
        Input("first", _("Turn of"), "choice", next(iter(state.waiting), None), playing),
        hint=_("Skipped phases pay and roll nothing."),
    )
    if state.questions:
        yield DropQuestions.form(None)


def province_overrides(world: World[Any], id: int) -> Iterator[Form]:
    province = world.map.provinces[id]
    owners = [Option(None, world.name(None)), *player_options(world)]
    owner = Input("owner", _("Owner"), "choice", world.owner(id), owners)
    catalogue = [
        Option(key, str(unit.name), str(unit.text), MODELS.most)
        for key, unit in world.ruleset.units.items()
    ]
    values = [
        Input(f"field {key}", str(field.name), "number", world.number(id, key))
        for key, field in world.ruleset.province_fields.items()
        if field.kind == "number" and province.kind == "land"
    ]
    if province.kind == "land":
        troops = Input("troops", _("What the troops there do"), "choice", options=fate_options())
        yield SetOwner.form(None, owner, *([troops] if world.forces(id) else []), province=id)
    yield EditProvince.form(
        None,
        *values,
        Input("note", _("Note for everyone"), "lines", province.note),
        Input("gm_note", _("Game master's note"), "lines", province.gm_note),
        province=id,
    )
    if not world.ruleset.campaigns_only:
        units = Input("units", _("Units"), "counts", {}, catalogue)
        yield AddUnits.form(None, owner, units, province=id)
    if world.book.armies:
        empty = world.book.roster_of(Force(listing=Listing()))
        yield AddRoster.form(
            None, owner, Input("roster", _("Roster"), "roster", empty), province=id
        )
    for force in world.forces(id):
        names = {"force": force_title(world, force), "player": world.name(force.owner)}
        key = force.key(id)
        inputs = (
            [Input("roster", _("Roster"), "roster", world.book.roster_of(force))]
            if force.listing
            else [
                *([Input("name", _("Name"), "text", force.name)] if force.id else []),
                Input("units", _("Units"), "counts", dict(force.tally), catalogue),
            ]
        )
        title = _("Change: {force} of {player}").format(**names)
        yield SetForce.form(None, *inputs, title=title, force=key)
        title = _("Put Elsewhere: {force} of {player}").format(**names)
        yield PlaceForce.form(None, Input("target", _("To"), "province"), title=title, force=key)
        title = _("Remove: {force} of {player}").format(**names)
        yield RemoveForce.form(None, title=title, force=key)
