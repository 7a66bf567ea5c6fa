"""From the whole truth to what one player, or the `ONLOOKER`, may see."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulesets.atlas.model.map import Map
from rulesets.atlas.model.parts import FieldValue
from rulesets.campaign.campaign import Campaign, standings_in
from rulesets.campaign.model.chronicle import Chronicler, News
from rulesets.campaign.model.state import ONLOOKER, Player, Question, State
from rulesets.campaign.model.world import World
from rulesets.campaign.remapping import world_at
from rulesets.campaign.storage.history import Standings
from rulesets.campaign.views.view import View

_Fields = Mapping[int, Mapping[str, FieldValue]] | None


@dataclass(frozen=True)
class _Glimpse:
    truth: Map
    shown: Map
    known: State
    fields: _Fields


class Viewer:
    """Makes views, and remembers each player's last map, so that the next shares most of it."""

    def __init__(self) -> None:
        self._last: dict[Player, _Glimpse] = {}

    def view(
        self, campaign: Campaign, player: Player | None = None, round: int | None = None
    ) -> View:
        """`player`: `None` is the game master. `round`: as it began; `None` is the present."""
        world = campaign.world if round is None else world_at(campaign, round)
        if player not in (None, ONLOOKER):
            campaign.world.seat(player)
        if player is not None:
            world = self._as_known(world, player)
        return View(world, player, live=round is None)

    def _as_known(self, world: World[Any], player: Player) -> World[Any]:
        game = world.book.game
        questions = tuple(_known_questions(world.state, player))
        known = game.known(world, player).but(round=world.state.round, questions=questions)
        fields = game.known_fields(world, player)
        shown = _known_map(world.map, known, fields, self._last.get(player))
        self._last[player] = _Glimpse(world.map, shown, known, fields)
        return World(world.book, shown, known)


def _known_questions(state: State, player: Player) -> list[Question]:
    """Whoever caused a question knows only that someone must answer."""
    return [
        question
        if question.player == player
        else Question(kind="", player=question.player, asker=player)
        for question in state.questions
        if player in (question.player, question.asker)
    ]


def _known_map(truth: Map, known: State, fields: _Fields, last: _Glimpse | None) -> Map:
    if last is None:
        base, stale = truth, set(truth.provinces)
    else:
        base, stale = last.shown, truth.provinces.differences(last.truth.provinces)
        stale |= known.owners.differences(last.known.owners)
        stale |= (fields or {}).keys() | (last.fields or {}).keys()
    changed = {}
    for id in stale:
        if province := truth.provinces.get(id):
            values = province.fields if fields is None else fields.get(id, {})
            owner = known.owners.get(id)
            if province.gm_note or (owner, values) != (province.owner, province.fields):
                province = province.but(gm_note="", owner=owner, fields=values)
            if province != base.provinces.get(id):
                changed[id] = province
    gone = [id for id in stale if id not in truth.provinces]
    provinces = base.provinces.changed(changed, gone)
    return base.but(**{**dict(_parts(truth)), "provinces": provinces})


def _parts(map: Map) -> list[tuple[str, Any]]:
    return [(name, getattr(map, name)) for name in Map.model_fields]


def view_of(campaign: Campaign, player: Player | None = None, round: int | None = None) -> View:
    return Viewer().view(campaign, player, round)


def news(campaign: Campaign, player: Player | None, round: int, start: int = 0) -> list[News]:
    """What the player learnt in that round. `start` skips so many of these."""
    entries = [
        entry
        for entry in campaign.entries(round)
        if player is None or entry.seen_by is None or player in entry.seen_by
    ]
    if player is not None and campaign.book.logs_name_gear:
        entries = [entry.but(details=()) if entry.details else entry for entry in entries]
    chronicler = Chronicler(campaign.world, campaign.former_names)
    return [chronicler.tell(round, entry) for entry in entries[start:]]


def standings(campaign: Campaign, player: Player | None) -> list[Standings]:
    """For the charts: as each round began, and last as it is now. A player gets their own."""
    rounds = [*campaign.standings, standings_in(campaign.world)]
    if player is None:
        return rounds
    return [{player: round[player]} if player in round else {} for round in rounds]
