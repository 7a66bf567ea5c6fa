"""From the whole truth to what one player, or the `ONLOOKER`, may see."""

from dataclasses import dataclass
from typing import Any

from rulesets.atlas.model.edits import without_capitals
from rulesets.atlas.model.map import Map
from rulesets.campaign.campaign import Campaign, standings_in
from rulesets.campaign.model.history import Standings
from rulesets.campaign.model.state import ONLOOKER, Player, Question, State
from rulesets.campaign.model.world import World
from rulesets.campaign.parts.fog import Fog, ProvinceValues
from rulesets.campaign.storage.earlier_rounds import world_at
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.campaign.views.view import View


@dataclass(frozen=True)
class _LastMap:
    truth: Map
    shown: Map
    known: State
    fields: ProvinceValues | None


class Viewer:
    """Makes views, and remembers each player's last map, so that the next shares most of it."""

    def __init__(self) -> None:
        self._last: dict[Player, _LastMap] = {}

    def view(
        self, campaign: Campaign, player: Player | None = None, round: int | None = None
    ) -> View:
        """What a player or the `GAME_MASTER` may see: as a round began, or else now."""
        world = campaign.world if round is None else world_at(campaign, round)
        if player not in (None, ONLOOKER):
            campaign.world.seat(player)
        if player is not None:
            world = self._as_known(world, player)
        return View(Knowledge(world, player, live=round is None))

    def _as_known(self, world: World[Any], player: Player) -> World[Any]:
        fog = world.book.part(Fog)
        questions = tuple(_known_questions(world.state, player))
        public = {name: getattr(world.state, name) for name in ("round", "victory", "ending")}
        if world.state.ending:  # the final map is for all to see
            public["owners"] = world.state.owners
        known = fog.known(world, player).but(questions=questions, **public)
        fields = fog.known_fields(world, player)
        # Another player's map differs only in what `_known_map` sets anew, and is nearer than none.
        alike = (each for each in self._last.values() if (each.fields is None) == (fields is None))
        last = self._last.get(player) or next(alike, None)
        shown = _known_map(world.map, known, fields, last)
        if fog.hides_homes:
            is_same = last and last.truth.markers is world.map.markers
            hidden = last.shown if last and is_same else without_capitals(shown)
            shown = shown.but(markers=hidden.markers)
        self._last[player] = _LastMap(world.map, shown, known, fields)
        return World(world.book, shown, known)


def _known_questions(state: State, player: Player) -> list[Question]:
    """The questions that the player knows. Whoever caused one knows only who must answer."""
    return [
        question
        if question.player == player
        else Question(kind="", player=question.player, asker=player)
        for question in state.questions
        if player in (question.player, question.asker)
    ]


def _known_map(
    truth: Map, known: State, fields: ProvinceValues | None, last: _LastMap | None
) -> Map:
    if last is None:
        base, stale = truth, set(truth.provinces)
    else:
        base, stale = last.shown, truth.provinces.differences(last.truth.provinces)
        stale |= known.owners.differences(last.known.owners)
        now, then = fields or {}, last.fields or {}
        stale.update(id for id in now.keys() | then.keys() if now.get(id) != then.get(id))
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
    return base.but(**{n: getattr(truth, n) for n in Map.model_fields} | {"provinces": provinces})


def view_of(campaign: Campaign, player: Player | None = None, round: int | None = None) -> View:
    return Viewer().view(campaign, player, round)


def standings(campaign: Campaign, player: Player | None) -> list[Standings]:
    """The standings as each round began, and last as they are now. A player gets their own."""
    rounds = [*campaign.standings, standings_in(campaign.world)]
    if player is None:
        return rounds
    return [{player: round[player]} if player in round else {} for round in rounds]
