"""Giving provinces to another owner by a ruling, and what becomes of the troops there."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from rulesets.atlas.model.paths import steps_from
from rulesets.atlas.model.register import Register
from rulesets.campaign.model.state import Force, Player
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.campaign.parts.setup import Consistency, Founding
from rulesets.forms import Option
from rulesets.language import _

Fate = Literal["withdraw", "join", "disband", "stay"]


def fate_options() -> list[Option]:
    withdrawing = _("They go to their owner's nearest province. A neutral garrison is disbanded.")
    return [
        Option("withdraw", _("Withdraw"), withdrawing),
        Option("join", _("Change Sides"), _("They serve the new owner.")),
        Option("disband", _("Disband"), _("They are removed from the map.")),
        Option("stay", _("Stay"), _("They may fight for the province, and take it back.")),
    ]


def displaced(world: World[Any], province: int, owner: Player | None) -> list[Force]:
    """The troops whose fate is open if `owner` gets the province: its holder's and neutrals."""
    losers = {None, world.owner(province)} - {owner}
    return [force for force in world.forces(province) if force.owner in losers]


def hand_over(draft: WorldDraft[Any], owners: Mapping[int, Player | None], fate: Fate) -> None:
    """Gives the provinces these owners. A player who gets their first land gets an army too."""
    changes = {id: owner for id, owner in owners.items() if owner != draft.owner(id)}
    if not changes:
        return
    troops = [(id, force) for id, owner in changes.items() for force in displaced(draft, id, owner)]
    homes = {
        owner: id
        for id, owner in reversed(changes.items())
        if owner is not None and draft.seat(owner).home is None
    }
    homes = {player: home for player, home in homes.items() if not _has_anything(draft, player)}
    for id, owner in changes.items():
        former = draft.owner(id)
        draft.enter("owners", id, owner)
        draft.record("owner_changed", [owner, former], player=owner, other=former, province=id)
    touched = set(changes)
    for id, force in troops:
        if fate == "join":
            change_sides(draft, id, force, changes[id])
        elif fate == "disband":
            draft.lose(id, force, "lost")
        elif fate == "withdraw":
            touched.add(withdraw(draft, id, force))
    for player, home in homes.items():
        _settle_latecomer(draft, player, home)
    put_in_order(draft, touched)


def put_in_order(draft: WorldDraft[Any], provinces: Iterable[int]) -> None:
    for id in sorted(provinces):
        draft.book.part(Consistency).disturbed(draft, id)


def change_sides(draft: WorldDraft[Any], province: int, force: Force, owner: Player | None) -> None:
    draft.lose(province, force, "lost")
    force = draft.book.part(Consistency).halted(force)
    draft.place_force(province, force.but(owner=owner, id=force.id and draft.new_force_id(owner)))
    draft.tell(owner, "gained", province=province, units=force.tally, balance=1)


def withdraw(draft: WorldDraft[Any], province: int, force: Force) -> int:
    """Moves a force to its owner's nearest other land, or else removes it. Returns where it is."""
    lands = [] if force.owner is None else [id for id in draft.lands(force.owner) if id != province]
    if not lands:
        draft.lose(province, force, "lost")
        return province
    steps = steps_from(draft.map, [province])
    target = min(lands, key=lambda id: (id in draft.state.clashes, steps.get(id, len(steps)), id))
    draft.remove(province, force)
    draft.place_force(target, draft.book.part(Consistency).halted(force))
    draft.tell(force.owner, "force_placed", origin=province, province=target, units=force.tally)
    return target


def _has_anything(world: World[Any], player: Player) -> bool:
    return bool(world.lands(player)) or any(f.owner == player for _id, f in world.all_forces())


def usual_answers(world: World[Any], position: int) -> dict[str, Any]:
    inputs = world.book.part(Founding).player_inputs(world.book, position)
    return {input.key: input.start for input in inputs}


def give_turn(draft: WorldDraft[Any], player: Player) -> None:
    """Lets a newcomer act after those who are still to."""
    if draft.state.waiting and player not in draft.state.waiting:
        draft.change(waiting=(*draft.state.waiting, player))


def _settle_latecomer(draft: WorldDraft[Any], player: Player, home: int) -> None:
    """Gives a home and its army to one who joined without land. All else that they have stays."""
    before, seat = draft.state, draft.seat(player)
    draft.change_seat(player, home=home)
    draft.book.part(Founding).seat_player(draft, player, usual_answers(draft, 0))
    kept = {n: value for n, value in before if n != "seats" and not isinstance(value, Register)}
    draft.change(**kept)
    draft.change_seat(player, people=seat.people, stock=seat.stock)
    give_turn(draft, player)
