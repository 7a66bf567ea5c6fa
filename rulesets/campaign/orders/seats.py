"""Adding, retiring and replacing a player."""

from collections.abc import Iterator
from typing import Any

from pydantic import ConfigDict

from rulesets.atlas.model.edits import new_owner, owner_called
from rulesets.atlas.model.map import Owner
from rulesets.atlas.model.paths import steps_from
from rulesets.campaign.model.naming import player_options, province_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Player, Seat
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.campaign.orders import handover
from rulesets.campaign.orders.basic import Override, Text
from rulesets.campaign.parts.scoring import contenders
from rulesets.campaign.parts.setup import Consistency, Founding
from rulesets.forms import Input, Option
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import Positive, Wording


def _put_owner(draft: WorldDraft[Any], owner: Owner) -> None:
    draft.map = draft.map.but(owners=draft.map.owners.changed({owner.id: owner}))


def _free_name(world: World[Any], name: str) -> str:
    if not name or owner_called(world.map, name):
        raise Refusal(_("Each player needs a name of their own."))
    return " ".join(name.split())


def _free_land(world: World[Any]) -> list[int]:
    """The neutral provinces in which no player's troops stand."""
    return [
        id
        for id in sorted(world.map.provinces)
        if world.owner(id) is None
        and not world.is_sea(id)
        and all(force.owner is None for force in world.forces(id))
    ]


class AddPlayer(Override):
    """Seats a newcomer, or one who was out. Its further keys answer the game's `player_inputs`."""

    model_config = ConfigDict(extra="allow")
    title = N_("Add a Player")

    name: Text
    home: int
    #: How many provinces they get, the home included. The others are the nearest free ones.
    size: Positive = 1

    @classmethod
    def of(cls, world: World[Any]) -> Form:
        game, steps = world.book.game, steps_from(world.map, list(world.state.owners))
        land = [id for id in world.map.provinces if not world.is_sea(id)]
        remote = max(_free_land(world), key=lambda id: steps.get(id, 0), default=None)
        size = Input("size", _("Provinces"), "number", game.starting_lands, least=1, most=999)
        return cls.form(
            None,
            Input("name", _("Name"), "text"),
            Input("home", _("Home province"), "province", remote, province_options(world, land)),
            *([] if game.starting_lands_fixed else [size]),
            *world.book.part(Founding).player_inputs(world.book, len(world.state.seats)),
            hint=_("They start with what all started with. Others' troops leave their land."),
        )

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        draft.require(self.home, land=True)
        owner = owner_called(draft.map, self.name)
        if owner is None or owner.id in contenders(draft):
            owner = new_owner(draft.map, _free_name(draft, self.name))
        player, steps = owner.id, steps_from(draft.map, [self.home])
        free = sorted(_free_land(draft), key=lambda id: steps.get(id, len(steps)))
        lands = [self.home, *(id for id in free if id != self.home)][: self.size]
        answers = handover.usual_answers(draft, len(draft.state.seats)) | (self.model_extra or {})
        _put_owner(draft, owner)
        seat = draft.state.seats.get(player, Seat())
        draft.enter("seats", player, seat.but(home=self.home, retired=False))
        draft.record("player_joined", None, player=player)
        handover.hand_over(draft, dict.fromkeys(lands, player), "withdraw")
        strangers = [force for force in draft.forces(self.home) if force.owner != player]
        refuges = {handover.withdraw(draft, self.home, force) for force in strangers}
        draft.book.part(Founding).seat_player(draft, player, answers)
        handover.put_in_order(draft, {self.home, *refuges})
        handover.give_turn(draft, player)


class RetirePlayer(Override):
    title = N_("Retire a Player")

    whose: Player
    #: Who gets their land. `None`: it becomes neutral.
    heir: Player | None = None
    #: Whether their troops go with the land. If not, they are disbanded.
    with_troops: bool = True

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        player, heir = self.whose, self.heir
        if draft.seat(player).retired:
            raise Refusal(_("{player} has left the campaign.").format(player=draft.name(player)))
        if draft.state.playing == (player,):
            raise Refusal(_("The last player cannot retire."))
        if heir == player or heir not in (None, *draft.state.playing):
            raise Refusal(_("The land must go to a player who stays, or become neutral."))
        draft.record("player_left", None, player=player)
        draft.change_seat(player, retired=True)
        unrelated = (q for q in draft.state.questions if player not in (q.player, q.asker))
        draft.change(questions=tuple(unrelated))
        draft.state = draft.book.part(Consistency).vacated(draft.state, player)
        troops = [(id, force) for id, force in draft.all_forces() if force.owner == player]
        for id, force in troops:
            if self.with_troops and (heir is not None or draft.owner(id) == player):
                handover.change_sides(draft, id, force, heir)
            else:
                draft.lose(id, force, "lost")
        handover.hand_over(draft, dict.fromkeys(draft.lands(player), heir), "stay")
        handover.put_in_order(draft, {id for id, _force in troops})


class ReplacePlayer(Override):
    """Gives a seat, with all that it has and knows, to someone else."""

    title = N_("Replace a Player")

    whose: Player
    name: Text

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        earlier = draft.seat(self.whose).predecessors
        old, name = draft.map.owners[self.whose], _free_name(draft, self.name)
        _put_owner(draft, old.but(name=name))
        predecessors = {draft.state.round: old.name, **earlier}
        draft.change_seat(self.whose, retired=False, predecessors=predecessors)
        change = Wording(en=old.name), Wording(en=name)
        draft.record("player_replaced", None, player=self.whose, change=change)


def seat_overrides(world: World[Any]) -> Iterator[Form]:
    everyone = player_options(world)
    playing = [option for option in everyone if option.id in world.state.playing]
    yield AddPlayer.of(world)
    yield RetirePlayer.form(
        None,
        Input("whose", _("Player"), "choice", options=playing),
        Input(
            "heir",
            _("Their land goes to"),
            "choice",
            options=[Option(None, world.name(None)), *playing],
        ),
        Input("with_troops", _("Their troops go with the land"), "switch", True),
        hint=_("They get no more turns or questions."),
    )
    yield ReplacePlayer.form(
        None,
        Input("whose", _("Player"), "choice", options=everyone),
        Input("name", _("Name of the new player"), "text"),
        hint=_("The new player takes over the land, the troops and all that was known."),
    )
