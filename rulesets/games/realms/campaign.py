"""Campaigns of realms, and their start: nations, treasuries, first armies and garrisons."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rulesets.atlas.model.register import Register
from rulesets.campaign.model.game import CampaignGame
from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.rulebook import Economy, Rulebook
from rulesets.campaign.model.state import Force, Player, Tally, divided, squads_of
from rulesets.campaign.parts.battles import Battles, Destination, Marching, Sides
from rulesets.campaign.parts.fog import Fog
from rulesets.campaign.parts.scoring import Scoring
from rulesets.campaign.parts.setup import Consistency, Founding, Values
from rulesets.campaign.parts.turns import Orders, Turns
from rulesets.forms import Input, Option
from rulesets.games.realms import contest, messages, reports, routes, sight, units
from rulesets.games.realms.computer.players import COMPUTER
from rulesets.games.realms.phases import (
    diplomacy,
    events,
    housing,
    levies,
    marching,
    rosters,
    rounds,
)
from rulesets.games.realms.rules import GOLD, RealmsEvent, rules_of
from rulesets.games.realms.state import Realms, RealmsDraft, RealmsState, are_foes
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER

_ORDERS: dict[str, type[Order]] = {
    "levy": levies.Levy,
    "form_army": levies.FormArmy,
    "detach": levies.Detach,
    "name_army": levies.NameArmy,
    "levy_roster": rosters.LevyRoster,
    "refit": rosters.Refit,
    "reinforce": rosters.Reinforce,
    "offer_treaty": diplomacy.OfferTreaty,
    "answer_offer": diplomacy.AnswerOffer,
    "end_treaty": diplomacy.EndTreaty,
    "set_treaty": diplomacy.SetTreaty,
    "sway": diplomacy.Sway,
    "march": marching.March,
    "retreat": marching.Retreat,
    "meet_intruder": marching.MeetIntruder,
    "remove_surplus": housing.RemoveSurplus,
    "set_year": rounds.SetYear,
    "end_lasting": events.EndLasting,
}


def campaign_inputs(book: Rulebook) -> Sequence[Input]:
    year = rules_of(book.ruleset).first_year
    return [
        Input("year", _("First year"), "number", year, least=-LARGEST_NUMBER),
        Input("garrisons", _("Neutral provinces have garrisons"), "switch", True),
    ]


def player_inputs(book: Rulebook, position: int) -> Sequence[Input]:
    ruleset = book.ruleset
    nations = [
        Option(
            key,
            str(people.name),
            ", ".join(u.named(2) for u in ruleset.units.values() if u.people == key),
        )
        for key, people in ruleset.peoples.items()
    ]
    if not nations:
        return []
    return [Input("people", _("Nation"), "choice", nations[position % len(nations)].id, nations)]


def seat_player(draft: RealmsDraft, player: Player, values: Values) -> None:
    rules, home = rules_of(draft.ruleset), draft.seat(player).home
    gold = rules.rosters.starting_points if draft.book.armies else rules.starting_gold
    draft.change_seat(player, people=values.get("people"), stock={GOLD: gold})
    squads = squads_of({u: n for u, n in rules.starting_army.items() if u in draft.ruleset.units})
    if home is not None and squads and not draft.book.armies:
        army = Force(owner=player, id=draft.new_force_id(player), duty="army", squads=squads)
        draft.place_force(home, army)
        draft.tell(player, "starts_with", province=home, units=army.tally, balance=1)
        contest.regroup(draft, home)


def populate(draft: RealmsDraft, values: Values) -> None:
    draft.change(year=int(values["year"]), events=rules_of(draft.ruleset).events)
    if values["garrisons"]:
        neutral = (id for id in draft.map.provinces if draft.owner(id) is None)
        garrisons = {id: (force,) for id in neutral if (force := _garrison(draft, id)).squads}
        draft.change(forces=Register({**draft.state.forces, **garrisons}))
        total = sum((force.tally for (force,) in garrisons.values()), Counter[str]())
        draft.record("garrisoned", (), units=total, balance=1)


def _garrison(world: Realms, province: int) -> Force:
    production, garrison = units.production(world, province), rules_of(world.ruleset).garrison
    if world.book.armies:
        return rosters.garrison_roster(world, production)
    count = min(production // garrison.per_production, 1000)
    return Force(
        squads=squads_of({garrison.unit: count} if garrison.unit in world.ruleset.units else {})
    )


FOUNDING = Founding(campaign_inputs, player_inputs, seat_player, populate)


def _disturbed(draft: RealmsDraft, province: int) -> None:
    """Regroups, and notes or ends a battle. Nothing is captured: the change may be half done."""
    if not draft.is_sea(province):
        contest.regroup(draft, province)
    if contest.warring(draft, province):
        contest.settle(draft, province)
    else:
        draft.enter("clashes", province, None)


def _forms(world: Realms, player: Player, province: int | None) -> Iterator[Form]:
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
                if ready and any(marching.routes_from(world, key, None, h) for h in (False, True)):
                    yield marching.march_form(world, key, None)


def _overrides(world: Realms, province: int | None) -> Iterator[Form]:
    if province is None:
        yield diplomacy.set_treaty_form(world)
        year = Input("year", _("Year"), "number", world.state.year, least=-LARGEST_NUMBER)
        yield rounds.SetYear.form(None, year)


def _reach(
    world: Realms, key: str, units: Tally | None, hostile: bool
) -> Mapping[int, Destination]:
    found = marching.routes_from(world, key, units, hostile)
    return {id: Destination(found[id].path, found[id].entry, hostile) for id in sorted(found)}


def _why_not(world: Realms, key: str, target: int, units: Tally | None, hostile: bool) -> str:
    start, force = world.find(key)
    try:
        party = routes.parties_of(world, start, force, units)[0]
    except Refusal as refusal:
        return str(refusal)
    return routes.why_no_route(world, start, party, target, hostile)


def _encounter(world: Realms, key: str, target: int, units: Tally | None) -> Sides:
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


GAME = CampaignGame(
    phases=rounds.phases,
    state_model=RealmsState,
    event_model=RealmsEvent,
    currency=GOLD,
    loose_title=N_("Single units"),
    takes_rosters=True,
    starting_lands=3,
    parts=(
        Economy(
            lambda book: {GOLD: _("Points") if book.armies else _("Gold")},
            lambda book: rules_of(book.ruleset).rosters.points_per_gold if book.armies else 1,
        ),
        FOUNDING,
        Turns(rounds.incomes, rounds.phase_begins, rounds.round_ends, rounds.require_finished),
        Orders(_ORDERS, _forms, _overrides),
        Battles(
            "combat",
            rounds=1,
            sides=contest.sides_of,
            bouts=contest.bouts_of,
            fights=units.fights,
            conclude=contest.conclude,
        ),
        Marching(
            marching.why_stuck, _reach, _encounter, marching.describe, _why_not, marching.march_form
        ),
        Fog(sight.known_state, sight.known_fields, sight.in_sight),
        Scoring(rounds.scores, N_("A player's points are the production of their provinces.")),
        reports.REPORTS,
        messages.MESSAGES,
        COMPUTER,
        Consistency[RealmsState](
            _disturbed,
            leave_phase=lambda state: state.but(used={}),
            vacated=lambda state, player: state.but(
                treaties={k: t for k, t in state.treaties.items() if player not in t.parties}
            ),
            players_named=lambda state: (p for t in state.treaties.values() for p in t.parties),
        ),
    ),
)
