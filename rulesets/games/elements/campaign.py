"""Campaigns of elements."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rulesets.campaign.model.game import CampaignGame
from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.rulebook import Economy, Rulebook
from rulesets.campaign.model.state import Force, Player, Tally
from rulesets.campaign.model.troops import divided
from rulesets.campaign.parts.battles import Battles, Marching, Sides
from rulesets.campaign.parts.fog import Fog
from rulesets.campaign.parts.reports import Reports
from rulesets.campaign.parts.setup import Consistency
from rulesets.campaign.parts.turns import Orders, Turns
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
from rulesets.games.elements.rules import ATTITUDE_TITLES, GOLD, ElementsEvent, rules_of
from rulesets.games.elements.state import Elements, ElementsDraft, ElementsState
from rulesets.language import N_, _

_ORDERS: dict[str, type[Order]] = {
    "scout": scouting.Scout,
    "set_visits": scouting.SetVisits,
    "recruit": troops.Recruit,
    "march": troops.March,
    "call_back": troops.CallBack,
    "put_first": troops.PutFirst,
    "talk": talks.Talk,
    "reply": talks.Reply,
    "message": talks.Message,
    "regard": talks.Regard,
    "set_attitude": talks.SetAttitude,
    "set_leader": talks.SetLeader,
    "settle_event": events.SettleEvent,
    "schedule": events.Schedule,
    "unschedule": events.Unschedule,
    "choose_spell": magic.ChooseSpell,
    "propose_spell": magic.ProposeSpell,
    "price_spell": magic.PriceSpell,
    "cast_spell": magic.CastSpell,
    "set_points": magic.SetPoints,
}


def _resources(book: Rulebook) -> Mapping[str, str]:
    fields, elements = book.ruleset.province_fields, rules_of(book.ruleset).elements
    mana = {key: str(fields.get(key, element).name) for key, element in elements.items()}
    return {GOLD: _("Gold"), **mana}


def _disturbed(draft: ElementsDraft, province: int) -> None:
    if not draft.is_sea(province):
        arrivals.put_right(draft, province)


def _remapped(state: ElementsState, parents: Mapping[int, int]) -> ElementsState:
    """Gives each piece its parent's leader and reports. No troops were seen in it."""
    unseen = {"presence": None, "headcount": None, "troops": None}
    leaders = {id: state.leaders[old] for id, old in parents.items() if old in state.leaders}
    seen = {
        id: {player: report.but(**unseen) for player, report in state.reports[old].items()}
        for id, old in parents.items()
        if old in state.reports
    }
    return state.but(leaders=state.leaders.changed(leaders), reports=state.reports.changed(seen))


def _players_named(state: ElementsState) -> Iterator[Player | None]:
    yield from (*state.attitudes, *state.scouts, *(timed.player for timed in state.timed))
    for each in (*state.attitudes.values(), *state.reports.values()):
        yield from each
    yield from (report.owner for each in state.reports.values() for report in each.values())


def _situation(world: Elements, side: Sequence[Force]) -> Mapping[str, Any]:
    chosen = (world.state.spells.get(force.owner) for force in side if force.owner is not None)
    return {"spell": spell} if (spell := next(filter(None, chosen), None)) else {}


def _forms(world: Elements, player: Player, province: int | None) -> Iterator[Form]:
    if world.state.phase == "scout":
        yield from scouting.scout_forms(world, player, province)
        return
    if province is None:
        yield magic.ProposeSpell.of(player)
    else:
        yield from troops.troop_forms(world, player, province)
    yield from talks.talk_forms(world, player, province)


def _overrides(world: Elements, province: int | None) -> Iterator[Form]:
    if province is None:
        yield events.Schedule.of(world)
        yield from (magic.SetPoints.of(world, player) for player in world.state.seats)
    elif world.is_sea(province):
        return
    else:
        yield scouting.SetVisits.of(world, province)
    yield from talks.attitude_overrides(world, province)


def _encounter(world: Elements, key: str, target: int, units: Tally | None) -> Sides:
    """The attackers and the defenders. Columns that are bound there already join in."""
    force = world.find(key)[1]
    party = force if units is None else force.but(squads=divided(force.squads, units)[0])
    columns = [] if force.owner is None else arrivals.columns_of(world, force.owner)
    joining = [f for _origin, f in columns if f.road == target and not f.apart and f != force]
    return [*joining, party], arrivals.defenders_of(world, target, force.owner)


GAME = CampaignGame(
    phases=turns.phases,
    state_model=ElementsState,
    event_model=ElementsEvent,
    currency=GOLD,
    starting_lands_fixed=True,
    parts=(
        Economy(_resources),
        founding.FOUNDING,
        Turns(
            scouting.incomes,
            begin=turns.open_round,
            end_turn=lambda draft, _player: turns.end_step(draft),
            end_phase=turns.end_step,
            carry_on=turns.carry_on,
        ),
        Orders(_ORDERS, _forms, _overrides),
        Battles(
            "arrivals", sides=arrivals.sides_of, situation=_situation, conclude=arrivals.conclude
        ),
        Marching(
            why_stuck=lambda world, _province, force: troops.why_stuck(world, force),
            reach=troops.reach,
            encounter=_encounter,
            describe=troops.describe,
            why_not=lambda world, key, to, *_how: troops.why_not(world, world.find(key)[0], to),
            form=troops.march_form,
        ),
        Fog(
            knowledge.known_state, knowledge.known_fields, knowledge.in_sight, discovers_fields=True
        ),
        Reports(
            SENTENCES,
            ATTITUDE_TITLES,
            tasks=reports.tasks,
            tables=reports.tables,
            details=reports.details,
            public_caption=N_("No owners or troops are shown: they must be scouted."),
        ),
        Consistency(_disturbed, remapped=_remapped, players_named=_players_named),
    ),
)
