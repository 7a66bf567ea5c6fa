"""Campaigns of conquest: their start, what players know, and the parts put together."""

from collections.abc import Sequence
from itertools import cycle

from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.register import Register
from rulesets.campaign.model.game import CampaignGame
from rulesets.campaign.model.rulebook import Economy, Rulebook
from rulesets.campaign.model.state import Player, Tally
from rulesets.campaign.parts.battles import Battles, Marching, Sides, TableBattles
from rulesets.campaign.parts.fog import Fog
from rulesets.campaign.parts.reports import Reports
from rulesets.campaign.parts.scoring import Scoring
from rulesets.campaign.parts.setup import Consistency, Founding, Values
from rulesets.campaign.parts.turns import Orders, Turns
from rulesets.forms import Input
from rulesets.games.conquest import orders, reports, results, rounds, routes
from rulesets.games.conquest.armies import free_name, muster
from rulesets.games.conquest.computer import COMPUTER
from rulesets.games.conquest.fixtures import reward_of, sides_of
from rulesets.games.conquest.lists import list_of
from rulesets.games.conquest.messages import MESSAGES
from rulesets.games.conquest.rules import REWARD, SCORE, rule_inputs, rules_of
from rulesets.games.conquest.state import (
    Conquest,
    ConquestDraft,
    ConquestState,
    armies_of,
    at_rest,
    join_team,
    list_key,
    scores,
)
from rulesets.language import N_, _
from rulesets.values import LARGEST_NUMBER


def _player_inputs(_book: Rulebook, _position: int) -> Sequence[Input]:
    hint = _("Players with the same team are allies. Leave it empty for none.")
    return [Input("faction", _("Faction"), "text"), Input("team", _("Team"), "text", hint=hint)]


def _seat_player(draft: ConquestDraft, player: Player, values: Values) -> None:
    faction, team = (
        orders.one_line(str(values.get(key, "")))[: orders.LONGEST_NAME]
        for key in ("faction", "team")
    )
    if faction:
        draft.enter("factions", player, faction)
    if team:
        join_team(draft, player, team)
    draft.earn(player, {SCORE: 0})
    muster(draft, player)


def _populate(draft: ConquestDraft, _values: Values) -> None:
    """Joins the islands, and deals rewards to neutral provinces unless the map has its own."""
    draft.map = map = routes.with_ferries(draft)
    rules = rules_of(draft.ruleset)
    land = [id for id in sorted(map.provinces) if not draft.is_sea(id)]
    rewards = [text for reward in rules.rewards.values() if (text := str(reward.name).strip())]
    if not rewards or any(reward_of(draft, id) for id in land):
        return
    neutral = [id for id in land if draft.owner(id) is None]
    lots = draft.dice("rewards").roll(LARGEST_NUMBER, len(neutral)).faces
    drawn = [map.provinces[id] for _lot, id in sorted(zip(lots, neutral, strict=True))]
    rewarded = [
        province.but(fields={**province.fields, REWARD: reward})
        for province, reward in zip(drawn[: rules.rewarded_provinces], cycle(rewards))
    ]
    draft.map = put_provinces(map, rewarded)


def _known(world: Conquest, viewer: Player) -> ConquestState:
    """All is open but the others' orders, and what they keep secret of their lists."""
    state, are_open = world.state, rules_of(world.ruleset).open_lists
    hidden = {
        id: tuple(at_rest(a) if a.duty == "marching" and a.owner != viewer else a for a in armies)
        for id, armies in state.forces.items()
        if any(army.duty == "marching" and army.owner != viewer for army in armies)
    }
    lists = {}
    for key, owner in sorted((list_key(army), army.owner) for _id, army in world.all_forces()):
        if (listed := state.lists.get(key)) and (owner == viewer or are_open):
            lists[key] = listed if owner == viewer else listed.for_opponents()
    return state.but(events={}, forces=state.forces.changed(hidden), lists=lists)


def _encounter(world: Conquest, key: str, target: int, _units: Tally | None) -> Sides:
    """The sides if the army marched there, and all others stayed."""
    return sides_of(world, target, [world.find(key)[1], *world.forces(target)])


def _disturbed(draft: ConquestDraft, province: int) -> None:
    """Makes an army of loose points, and names one that has no name of its own."""
    for force in draft.forces(province):
        older = (army for _id, army in armies_of(draft, force.owner) if 0 < army.id < force.id)
        if force.duty == "loose":
            draft.remove(province, force)
            name, id = free_name(draft, force.owner), draft.new_force_id(force.owner)
            draft.place_force(province, at_rest(force).but(name=name, id=id))
        elif force.name.casefold() in ("", *(army.name.casefold() for army in older)):
            draft.update(province, force.but(name=free_name(draft, force.owner)))
    orders.put_right(draft, province)


def _leave_phase(state: ConquestState) -> ConquestState:
    resting = {id: tuple(map(at_rest, armies)) for id, armies in state.forces.items()}
    return state.but(forces=Register(resting), meetings=Register())


GAME = CampaignGame(
    phases=rounds.phases,
    state_model=ConquestState,
    currency=SCORE,
    starting_lands=4,
    has_events=False,
    parts=(
        Economy(lambda _book: {SCORE: _("Campaign points")}),
        Founding(
            player_inputs=_player_inputs,
            seat_player=_seat_player,
            populate=_populate,
            rule_inputs=rule_inputs,
        ),
        Turns(rounds.incomes, rounds.phase_begins, rounds.round_ends, carry_on=rounds.carry_on),
        Orders(orders.KINDS, orders.forms, orders.overrides),
        Battles(
            rounds.BATTLES,
            sides=sides_of,
            table=TableBattles(results.EnterResult.of, results.roll, reports.preview),
        ),
        Marching(
            why_stuck=lambda world, _province, army: orders.March.why_not_now(world, army.owner),
            reach=lambda world, key, *_how: routes.reach(world, key),
            encounter=_encounter,
            describe=reports.describe,
            why_not=lambda world, key, target, *_how: orders.why_not(world, key, target),
            form=orders.March.of,
        ),
        Scoring(
            scores,
            N_("Campaign points come from battles, and from one's provinces as each round ends."),
            team=lambda world, player: world.state.teams.get(player, ""),
            can_return=lambda world, _player: not rules_of(world.ruleset).elimination,
            battles=results.fought_battles,
        ),
        Fog(_known),
        MESSAGES,
        COMPUTER,
        Reports(
            reports.SENTENCES,
            tasks=reports.tasks,
            tables=reports.tables,
            details=reports.details,
            army_list=list_of,
            is_starred=lambda world, id: bool(reward_of(world, id)),
        ),
        Consistency(
            _disturbed,
            _leave_phase,
            players_named=lambda state: (*state.factions, *state.teams),
            halted=at_rest,
        ),
    ),
)
