"""Editing the map under a running campaign."""

from typing import Any

from rulesets.atlas.model.map import Map
from rulesets.atlas.model.register import Register
from rulesets.campaign.campaign import Campaign, concluded, with_owners
from rulesets.campaign.model.state import Seat, State
from rulesets.campaign.model.world import WorldDraft
from rulesets.campaign.orders import handover
from rulesets.campaign.orders.map_news import record_edit, without_repeats
from rulesets.campaign.parts.setup import Consistency, Founding
from rulesets.campaign.parts.turns import Turns
from rulesets.language import _
from rulesets.problems import Refusal


def displaced_by(campaign: Campaign, map: Map) -> list[int]:
    """The provinces that the edited map gives to another owner, while troops hold them."""
    old, world = campaign.map.provinces, campaign.world
    return [
        id
        for id in sorted(map.provinces.differences(old))
        if id in old and (new := map.provinces.get(id)) and new.kind == old[id].kind == "land"
        if new.owner != old[id].owner and handover.displaced(world, id, new.owner)
    ]


def with_map(campaign: Campaign, map: Map, troops: handover.Fate = "withdraw") -> Campaign:
    """The campaign on an edited version of its map. A new owner on it is a new player.

    `troops` says what becomes of those in the provinces that change their owner.
    """
    if map == campaign.map:
        return campaign
    _refuse_losses(campaign, map)
    old, founding = campaign.map, campaign.book.part(Founding)
    consistency = campaign.book.part(Consistency)
    changed = sorted(map.provinces.differences(old.provinces))
    gone = [id for id in changed if id not in map.provinces]
    flooded = [id for id in changed if _kind_changed(old, map, id)]
    draft = campaign.draft()
    draft.overriding = True
    record_edit(draft, old, map)
    for id in (*gone, *flooded):
        if id in flooded or map.successor(id) is None:
            for force in draft.forces(id):
                draft.lose(id, force, "lost")
    draft.map = map.but(ruleset=old.ruleset)
    draft.change(map_size=map.next_id)
    parents = {id: parent_of(map, id) for id in changed if id not in old.provinces}
    draft.state = consistency.remapped(
        draft.state, {k: v for k, v in parents.items() if v is not None}
    )
    move_to_heirs(draft, gone)
    joining = [player for player in map.owners if player not in campaign.state.seats]
    present = (map.provinces[id] for id in changed if id in map.provinces)
    owners = {each.id: None if each.kind == "sea" else each.owner for each in present}
    for player in joining:
        home = next((id for id, owner in owners.items() if owner == player), None)
        draft.enter("seats", player, Seat(home=home))
        draft.record("player_joined", None, player=player)
    for id in parents:
        draft.enter("owners", id, owners.pop(id))
    handover.hand_over(draft, owners, troops)
    for position, player in enumerate(joining, len(campaign.state.seats)):
        founding.seat_player(draft, player, handover.usual_answers(draft, position))
        handover.give_turn(draft, player)
    handover.put_in_order(draft, {h for id in changed if (h := map.successor(id)) is not None})
    draft.overriding = False
    draft.book.part(Turns).carry_on(draft)
    draft.map = with_owners(draft.map, draft.state, changed)
    names = {id: old.provinces[id].name for id in gone if old.provinces[id].name.strip()}
    after = concluded(campaign, draft)
    return after.but(
        chronicle=without_repeats(after.chronicle), former_names={**after.former_names, **names}
    )


def _kind_changed(old: Map, new: Map, id: int) -> bool:
    heir = new.successor(id)
    if id not in old.provinces or heir is None:
        return False
    return old.provinces[id].kind != new.provinces[heir].kind


def _refuse_losses(campaign: Campaign, map: Map) -> None:
    old, world = campaign.map, campaign.world
    for player, name in campaign.players.items():
        if player not in map.owners:
            message = _("{player} plays in this campaign. Retire the player instead.")
            raise Refusal(message.format(player=name))
    asked = {id for q in campaign.state.questions for id in (q.province, q.origin)}
    for id in map.provinces.differences(old.provinces):
        changes_kind = _kind_changed(old, map, id)
        if id in asked and (changes_kind or id not in map.provinces):
            message = _("An open question concerns {province}. Answer it first.")
            raise Refusal(message.format(province=world.place(id)))
        troops = [force for force in world.forces(id) if force.owner is not None]
        if troops and (changes_kind or map.successor(id) is None):
            message = _("Troops of {player} stand in {province}. Move them away first.")
            raise Refusal(
                message.format(player=world.name(troops[0].owner), province=world.place(id))
            )


def parent_of(map: Map, id: int) -> int | None:
    return map.provinces[id].split_from if id in map.provinces else None


def move_to_heirs(draft: WorldDraft[Any], gone: list[int]) -> None:
    """Moves forces and battles to the province that took theirs over, and drops other entries."""
    for id in gone:
        if (heir := draft.heir(id)) is not None:
            for force in draft.forces(id):
                draft.place_force(heir, force)
            if (clash := draft.state.clashes.get(id)) and heir not in draft.state.clashes:
                draft.enter("clashes", heir, clash.without_fight())
    draft.change(**{name: table.changed({}, gone) for name, table in registers_of(draft.state)})


def registers_of(state: State) -> list[tuple[str, Register[Any]]]:
    return [(name, value) for name, value in state if isinstance(value, Register)]
