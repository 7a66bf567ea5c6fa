"""Campaigns of realms."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from rulesets.army.model.roster import Squad
from rulesets.atlas.model.parts import FieldValue
from rulesets.campaign.forms import CampaignTable, Destination, Form, Phase, Task
from rulesets.campaign.game import CampaignGame, Values
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import GOLD, Force, Player, Tally
from rulesets.campaign.model.troops import divided
from rulesets.forms import Input
from rulesets.games.realms import contest, founding, reports, routes, sight, units
from rulesets.games.realms.phases import (
    diplomacy,
    events,
    housing,
    levies,
    marching,
    rosters,
    rounds,
)
from rulesets.games.realms.reports import SENTENCES
from rulesets.games.realms.rules import rules_of
from rulesets.games.realms.state import Realms, RealmsDraft, RealmsState, are_foes
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER


class RealmsCampaigns(CampaignGame[RealmsState]):
    state_model = RealmsState
    orders = (
        levies.Levy,
        levies.FormArmy,
        levies.Detach,
        levies.NameArmy,
        rosters.LevyRoster,
        rosters.Refit,
        rosters.Reinforce,
        diplomacy.OfferTreaty,
        diplomacy.AnswerOffer,
        diplomacy.EndTreaty,
        diplomacy.SetTreaty,
        diplomacy.Sway,
        marching.March,
        marching.Retreat,
        marching.MeetIntruder,
        housing.RemoveSurplus,
        rounds.SetYear,
        events.EndLasting,
    )
    sentences = SENTENCES
    loose_title = N_("Single units")
    takes_rosters = True
    starting_lands = 3
    battle_phase = "combat"
    battle_rounds = 1
    event_numbers = ("gold", "units", "production", "rounds")

    def phases(self) -> Sequence[Phase]:
        return rounds.phases()

    def resources(self, book: Rulebook) -> Mapping[str, str]:
        return {GOLD: _("Points") if book.armies else _("Gold")}

    def terms(self, book: Rulebook) -> Mapping[str, str]:
        return {kind: _(title) for kind, title in diplomacy.TREATY_TITLES.items()}

    def exchange_rate(self, book: Rulebook) -> int:
        return rules_of(book.ruleset).rosters.points_per_gold if book.armies else 1

    def campaign_inputs(self, book: Rulebook) -> Sequence[Input]:
        return founding.campaign_inputs(book)

    def player_inputs(self, book: Rulebook, position: int) -> Sequence[Input]:
        return founding.player_inputs(book, position)

    def seat_player(self, draft: RealmsDraft, player: Player, values: Values) -> None:
        founding.seat_player(draft, player, values)

    def begin(self, draft: RealmsDraft, values: Values) -> None:
        founding.populate(draft, values)
        rounds.open_phase(draft, "levy")

    def end_turn(self, draft: RealmsDraft, player: Player) -> None:
        rounds.require_finished(draft, (player,))
        draft.change(waiting=tuple(other for other in draft.state.waiting if other != player))
        self.carry_on(draft)

    def end_phase(self, draft: RealmsDraft) -> None:
        rounds.require_finished(draft, draft.state.waiting)
        rounds.close_phase(draft)

    def carry_on(self, draft: RealmsDraft) -> None:
        state = draft.state
        draft.change(waiting=tuple(player for player in state.waiting if player in state.playing))
        if not (draft.state.waiting or state.questions or draft.phase.acts == "game_master"):
            rounds.close_phase(draft)

    def incomes(self, world: Realms) -> Mapping[Player, Tally]:
        return rounds.incomes(world)

    def disturbed(self, draft: RealmsDraft, province: int) -> None:
        """Nothing is captured or drowned here: the game master may be halfway through a change."""
        if not draft.is_sea(province):
            contest.regroup(draft, province)
        if contest.warring(draft, province):
            contest.settle(draft, province)
        else:
            draft.enter("clashes", province, None)

    def leave_phase(self, state: RealmsState) -> RealmsState:
        return state.but(used={})

    def players_named(self, state: RealmsState) -> Iterable[Player | None]:
        return (player for treaty in state.treaties.values() for player in treaty.parties)

    def sides(self, world: Realms, province: int) -> Sequence[Sequence[Force]]:
        return contest.sides_of(world, province)

    def fights(self, world: Realms, province: int, force: Force, squad: Squad) -> bool:
        return units.fights(world, province, force, squad)

    def after_battle(self, draft: RealmsDraft, province: int, beaten: Collection[Force]) -> None:
        contest.conclude(draft, province, beaten)

    def known(self, world: Realms, viewer: Player) -> RealmsState:
        return sight.known_state(world, viewer)

    def known_fields(
        self, world: Realms, viewer: Player
    ) -> Mapping[int, Mapping[str, FieldValue]] | None:
        return sight.known_fields(world)

    def in_sight(self, world: Realms, viewer: Player) -> Collection[int]:
        return sight.in_sight(world, viewer)

    def date(self, world: Realms) -> str:
        return _("Year {year}").format(year=world.state.year)

    def tasks(self, world: Realms, players: Sequence[Player]) -> Iterable[Task]:
        return reports.tasks(world, players)

    def forms(self, world: Realms, player: Player, province: int | None) -> Iterator[Form]:
        match world.state.phase, province:
            case "levy", int(province):
                yield from rosters.roster_forms(world, player, province)
                yield from levies.levy_forms(world, player, province)
            case "diplomacy", int(province):
                yield from diplomacy.sway_forms(world, player, province)
            case "diplomacy", None:
                yield from diplomacy.treaty_forms(world, player)
            case "progress", int(province):
                yield from housing.surplus_forms(world, player, province)
            case _, int(province):
                for force in world.forces(province):
                    key = force.key(province)
                    ready = force.owner == player and not marching.why_stuck(world, province, force)
                    if ready and any(
                        marching.routes_from(world, key, None, h) for h in (False, True)
                    ):
                        yield marching.march_form(world, key, None)

    def overrides(self, world: Realms, province: int | None) -> Iterator[Form]:
        if province is None:
            yield diplomacy.set_treaty_form(world)
            year = Input("year", _("Year"), "number", world.state.year, least=-LARGEST_NUMBER)
            yield rounds.SetYear.form(None, year)

    def tables(self, world: Realms, viewer: Player | None) -> Iterable[CampaignTable]:
        return reports.tables(world, viewer)

    def details(self, world: Realms, viewer: Player | None, province: int) -> Iterable[str]:
        return reports.details(world, viewer, province)

    def why_stuck(self, world: Realms, province: int, force: Force) -> str:
        return marching.why_stuck(world, province, force)

    def reach(
        self, world: Realms, key: str, units: Tally | None, hostile: bool
    ) -> Mapping[int, Destination]:
        found = marching.routes_from(world, key, units, hostile)
        return {id: marching.destination(world, found[id], hostile) for id in sorted(found)}

    def why_not(
        self, world: Realms, key: str, target: int, units: Tally | None, hostile: bool
    ) -> str:
        start, force = world.find(key)
        try:
            party = routes.parties_of(world, start, force, units)[0]
        except Refusal as refusal:
            return str(refusal)
        return routes.why_no_route(world, start, party, target, hostile)

    def march_form(self, world: Realms, key: str, target: int | None) -> Form:
        return marching.march_form(world, key, target)

    def encounter(
        self, world: Realms, key: str, target: int, units: Tally | None
    ) -> tuple[Sequence[Force], Sequence[Force]]:
        start, force = world.find(key)
        player, party = force.owner, force
        if not force.id:
            chosen = routes.fresh_units(world, start, force) if units is None else units
            party = force.but(squads=divided(force.squads, chosen)[0])
        present = [other for other in world.forces(target) if other.key(target) != key]
        betrayed = routes.betrayed_by(world, player, target)
        foes = [f for f in present if f.owner in betrayed or are_foes(world, player, f.owner)]
        friends = [party, *(f for f in present if f.owner == player)]
        clash = world.state.clashes.get(target)
        is_relief = clash and any(foe.owner == clash.attacker for foe in foes)
        return (foes, friends) if is_relief else (friends, foes)


GAME = RealmsCampaigns()
