"""The forms by which the game master overrules."""

from collections.abc import Iterator
from typing import Any

from rulesets.campaign.model.naming import force_title, player_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Force, Listing
from rulesets.campaign.model.world import World
from rulesets.campaign.orders.overrides import (
    AddRoster,
    AddUnits,
    DropQuestions,
    EditProvince,
    PlaceForce,
    Remark,
    RemoveForce,
    SetForce,
    SetOwner,
    SetSeat,
    SetTurn,
)
from rulesets.files.limits import MODELS
from rulesets.forms import Input, Option
from rulesets.language import _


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
            Input("retired", _("Has left the game"), "switch", seat.retired),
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
        yield SetOwner.form(None, owner, province=id)
    yield EditProvince.form(
        None,
        *values,
        Input("note", _("Note for everyone"), "lines", province.note),
        Input("gm_note", _("Game master's note"), "lines", province.gm_note),
        province=id,
    )
    yield AddUnits.form(
        None, owner, Input("units", _("Units"), "counts", {}, catalogue), province=id
    )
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
