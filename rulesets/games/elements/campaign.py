"""Campaigns of elements."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from rulesets.atlas.model.parts import FieldValue
from rulesets.campaign.forms import CampaignTable, Destination, Form, Phase, Task
from rulesets.campaign.game import CampaignGame, Values
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import GOLD, Force, Player, Tally
from rulesets.campaign.model.troops import divided
from rulesets.forms import Input
from rulesets.games.elements import (
    arrivals,
    events,
    founding,
    knowledge,
    magic,
    reports,
    scouting,
    talks,
    troops,
    turns,
)
from rulesets.games.elements.reports import SENTENCES
from rulesets.games.elements.rules import ATTITUDE_TITLES, rules_of
from rulesets.games.elements.state import Elements, ElementsDraft, ElementsState
from rulesets.language import N_, _


class ElementsCampaigns(CampaignGame[ElementsState]):
    state_model = ElementsState
    orders = (
        scouting.Scout,
        scouting.SetVisits,
        troops.Recruit,
        troops.March,
        troops.CallBack,
        troops.PutFirst,
        talks.Talk,
        talks.Reply,
        talks.Message,
        talks.Regard,
        talks.SetAttitude,
        talks.SetLeader,
        events.SettleEvent,
        events.Schedule,
        events.Unschedule,
        magic.ChooseSpell,
        magic.ProposeSpell,
        magic.PriceSpell,
        magic.CastSpell,
        magic.SetPoints,
    )
    sentences = SENTENCES
    loose_title = N_("Troops")
    starting_lands = 1
    starting_lands_fixed = True
    battle_phase = "arrivals"
    discovers_fields = True
    public_caption = N_("No owners or troops are shown: they must be scouted.")
    event_numbers = ("gold", "mana", "units")

    def phases(self) -> Sequence[Phase]:
        return turns.phases()

    def resources(self, book: Rulebook) -> Mapping[str, str]:
        fields, elements = book.ruleset.province_fields, rules_of(book.ruleset).elements
        mana = {key: str(fields.get(key, element).name) for key, element in elements.items()}
        return {GOLD: _("Gold"), **mana}

    def terms(self, book: Rulebook) -> Mapping[str, str]:
        return {key: _(title) for key, title in ATTITUDE_TITLES.items()}

    def campaign_inputs(self, book: Rulebook) -> Sequence[Input]:
        hint = _("Leaders that the map names are kept either way, and get a garrison.")
        return [
            Input("leaders", _("Make up leaders for neutral provinces"), "switch", True, hint=hint)
        ]

    def player_inputs(self, book: Rulebook, position: int) -> Sequence[Input]:
        return founding.character_inputs(book, position)

    def seat_player(self, draft: ElementsDraft, player: Player, values: Values) -> None:
        founding.seat_player(draft, player, values)

    def begin(self, draft: ElementsDraft, values: Values) -> None:
        draft.change(events=rules_of(draft.ruleset).events)
        founding.populate(draft, invent_leaders=bool(values["leaders"]))
        turns.open_round(draft)

    def end_turn(self, draft: ElementsDraft, player: Player) -> None:
        turns.end_step(draft)

    def end_phase(self, draft: ElementsDraft) -> None:
        turns.end_step(draft)

    def carry_on(self, draft: ElementsDraft) -> None:
        turns.carry_on(draft)

    def incomes(self, world: Elements) -> Mapping[Player, Tally]:
        return scouting.incomes(world)

    def disturbed(self, draft: ElementsDraft, province: int) -> None:
        if not draft.is_sea(province):
            arrivals.put_right(draft, province)

    def remapped(self, state: ElementsState, parents: Mapping[int, int]) -> ElementsState:
        """A piece has its parent's leader and reports, but no troops were seen in it."""
        unseen = {"presence": None, "headcount": None, "troops": None}
        leaders = {id: state.leaders[old] for id, old in parents.items() if old in state.leaders}
        seen = {
            id: {player: report.but(**unseen) for player, report in state.reports[old].items()}
            for id, old in parents.items()
            if old in state.reports
        }
        return state.but(
            leaders=state.leaders.changed(leaders), reports=state.reports.changed(seen)
        )

    def players_named(self, state: ElementsState) -> Iterator[Player | None]:
        yield from (*state.attitudes, *state.scouts, *(timed.player for timed in state.timed))
        for each in (*state.attitudes.values(), *state.reports.values()):
            yield from each
        yield from (report.owner for each in state.reports.values() for report in each.values())

    def sides(self, world: Elements, province: int) -> Sequence[Sequence[Force]]:
        return arrivals.sides_of(world, province)

    def situation(self, world: Elements, side: Sequence[Force]) -> Mapping[str, Any]:
        chosen = (world.state.spells.get(force.owner) for force in side if force.owner is not None)
        return {"spell": spell} if (spell := next(filter(None, chosen), None)) else {}

    def after_battle(self, draft: ElementsDraft, province: int, beaten: Collection[Force]) -> None:
        arrivals.conclude(draft, province, beaten)

    def known(self, world: Elements, viewer: Player) -> ElementsState:
        return knowledge.known_state(world, viewer)

    def known_fields(
        self, world: Elements, viewer: Player
    ) -> Mapping[int, Mapping[str, FieldValue]]:
        return knowledge.known_fields(world, viewer)

    def in_sight(self, world: Elements, viewer: Player) -> Collection[int]:
        return knowledge.in_sight(world, viewer)

    def tasks(self, world: Elements, players: Sequence[Player]) -> Iterable[Task]:
        return reports.tasks(world, players)

    def forms(self, world: Elements, player: Player, province: int | None) -> Iterator[Form]:
        if world.state.phase == "scout":
            yield from scouting.scout_forms(world, player, province)
            return
        if province is None:
            yield magic.ProposeSpell.of(player)
        else:
            yield from troops.troop_forms(world, player, province)
        yield from talks.talk_forms(world, player, province)

    def overrides(self, world: Elements, province: int | None) -> Iterator[Form]:
        if province is None:
            yield events.Schedule.of(world)
            yield from (magic.SetPoints.of(world, player) for player in world.state.seats)
        elif world.is_sea(province):
            return
        else:
            yield scouting.SetVisits.of(world, province)
        yield from talks.attitude_overrides(world, province)

    def tables(self, world: Elements, viewer: Player | None) -> Iterable[CampaignTable]:
        return reports.tables(world, viewer)

    def details(self, world: Elements, viewer: Player | None, province: int) -> Iterable[str]:
        return reports.details(world, viewer, province)

    def why_stuck(self, world: Elements, province: int, force: Force) -> str:
        return troops.why_stuck(world, force)

    def reach(
        self, world: Elements, key: str, units: Tally | None, hostile: bool
    ) -> Mapping[int, Destination]:
        return troops.reach(world, key, hostile)

    def why_not(
        self, world: Elements, key: str, target: int, units: Tally | None, hostile: bool
    ) -> str:
        return troops.why_not(world, world.find(key)[0], target)

    def march_form(self, world: Elements, key: str, target: int | None) -> Form:
        return troops.march_form(world, key, target)

    def encounter(
        self, world: Elements, key: str, target: int, units: Tally | None
    ) -> tuple[Sequence[Force], Sequence[Force]]:
        """Columns that are bound there already join in."""
        force = world.find(key)[1]
        party = force if units is None else force.but(squads=divided(force.squads, units)[0])
        columns = [] if force.owner is None else arrivals.columns_of(world, force.owner)
        joining = [f for _origin, f in columns if f.road == target and not f.apart and f != force]
        return [*joining, party], arrivals.defenders_of(world, target, force.owner)


GAME = ElementsCampaigns()
