"""A campaign of conquest in tables and lines."""

from collections.abc import Iterator, Sequence

from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import GAME_MASTER, Force, Player
from rulesets.campaign.parts.battles import Destination, Sides, is_due
from rulesets.campaign.parts.reports import CampaignTable, Row, Task
from rulesets.forms import Cell
from rulesets.games.conquest import orders
from rulesets.games.conquest.fixtures import Party, advantage_in, parties_in, reward_of, rewards_of
from rulesets.games.conquest.results import EnterResult, party_title
from rulesets.games.conquest.rounds import incomes
from rulesets.games.conquest.rules import SCORE, WORTH, Advantage, rules_of
from rulesets.games.conquest.state import Conquest, armies_of, banner, list_key, name_of
from rulesets.games.conquest.summary import rules_table
from rulesets.language import N_, _, format_list, format_number

SENTENCES = {
    "army_raised": N_("{player} raises “{name}” in {province}, with {units}."),
    "ordered": N_("{player} orders “{name}” from {province} to {target}."),
    "holds": N_("{player} orders “{name}” to hold {province}."),
    "way_closed": N_("{player} finds the way closed, and holds {province} with “{name}”."),
    "marched": N_("{player} marches from {origin} to {province} with “{name}”."),
    "guarded": N_("{player} hurries from {origin} with “{name}” to defend {province}."),
    "met": N_("Armies on the march run into each other in {province}."),
    "battle_ahead": N_("There will be a battle in {province}."),
    "battle_rolled": N_("The battle of {province} is rolled, and the points give the odds."),
    "battle_decided": N_("Victory for {name} in the battle of {province}, against {text}."),
    "battle_drawn": N_("The battle of {province} is a draw: {name} against {text}."),
    "battle_scores": N_("The scores in {province}: {text}."),
    "battle_report": N_("From the battle of {province}: {text}"),
    "side_won": N_("{player} goes from {before} to {after} campaign points for the win."),
    "side_drew": N_("{player} goes from {before} to {after} campaign points for the draw."),
    "side_lost": N_("{player} goes from {before} to {after} campaign points for giving battle."),
    **dict.fromkeys(
        ("side_won neutral", "side_drew neutral", "side_lost neutral"),
        N_("Neutral armies score nothing."),
    ),
    "land_scored": N_("{player} goes from {before} to {after} campaign points for their land."),
    "army_grew": N_("{player} adds {units} to “{name}”."),
    "army_shrank": N_("{player} loses {units} of “{name}”."),
    "fell_back": N_("{player} falls back from {origin} to {province} with “{name}”."),
    "army_scattered": N_("{player} has nowhere to go from {province}, and “{name}” scatters."),
    "leads": N_("The round begins with {name} in the lead, on {number} campaign points."),
    "new_home": N_("{player} finds a new home in {province}."),
    "eliminated": N_("{player} has no land left, and is out."),
    "army_named": N_("{player} renames “{name}” to “{text}”."),
    "faction_named": N_("{player} leads the faction “{text}”."),
    "list_set": N_("{player} hands in a list for “{name}”."),
    "list_removed": N_("{player} takes back the list of “{name}”."),
    "reward_set": N_("The reward of {province} is now: {text}"),
    "reward_removed": N_("{province} gives no reward any more."),
    "team_joined": N_("{player} joins the team “{text}”."),
    "team_left": N_("{player} is in no team any more."),
}
_ARRIVALS = {
    "free": N_("Friendly land."),
    "capture": N_("It becomes yours, unless an enemy marches there too."),
    "unknown": N_("An enemy army next to it will defend it, if that army holds."),
    "battle": N_("An enemy army stands there. If it stays, there is a battle."),
}


def _prizes(world: Conquest, province: int) -> Iterator[str]:
    worth = format_number(world.number(province, WORTH))
    yield _("Campaign points each round: {points}").format(points=worth)
    if reward := reward_of(world, province):
        yield _("Reward: {reward}").format(reward=reward)


def describe(world: Conquest, _player: Player | None, destination: Destination) -> str:
    prizes = () if destination.kind == "free" else _prizes(world, destination.path[-1])
    return " ".join([_(_ARRIVALS[destination.kind]), *(f"{prize}." for prize in prizes)])


def _advantage_text(advantage: Advantage) -> str:
    more = (
        _("+{percent}\u00a0% points").format(percent=advantage.percent) if advantage.percent else ""
    )
    effects = ", ".join(filter(None, (more, str(advantage.text))))
    return f"{advantage.name} ({effects})" if effects else str(advantage.name)


def _extras(party: Party) -> list[str]:
    """All that a side has besides its leading army."""
    extras = [_advantage_text(party.advantage)] if party.advantage else []
    if supporters := [army.name or _("Army") for army in party.armies[1:]]:
        support = _("+{points} points from {armies}")
        points = format_number(party.support)
        extras.append(support.format(points=points, armies=format_list(supporters)))
    return [*extras, *party.rewards]


def preview(world: Conquest, province: int, sides: Sides) -> str:
    """Each side's points and advantages, a paragraph for each."""
    if len(sides) < 2:
        return ""
    lines = []
    for party in parties_in(world, province, sides):
        has_more = party.points > party.armies[0].models
        line = _("{player} with {army}: {points} points")
        line = _("{player} with {army}: {points} points in all") if has_more else line
        line = line.format(
            player=banner(world, party.player),
            army=name_of(party.armies[0]),
            points=format_number(party.points),
        )
        lines.append(" · ".join([line, *_extras(party)]))
    return "\n\n".join(lines)


def _fixtures(world: Conquest, viewer: Player | None) -> CampaignTable:
    rows = []
    for id in sorted(world.state.clashes, key=world.place):
        forms = [EnterResult.of(world, id)] if viewer is GAME_MASTER and is_due(world, id) else []
        parties = parties_in(world, id)
        for party in parties:
            others = format_list(party_title(world, each) for each in parties if each is not party)
            who = banner(world, party.player)
            cells: list[Cell] = [
                who,
                party.armies[0].name,
                party.points,
                others,
                "; ".join(_extras(party)),
            ]
            rows.append(Row([world.place(id), *cells], id, forms))
    columns = [_("Where"), _("Who"), _("Army"), _("Points"), _("Against"), _("Advantages")]
    empty = _("No battle is waiting to be played.")
    return CampaignTable(_("Fixtures"), columns, rows, id="fixtures", empty=empty)


def _commands(world: Conquest, viewer: Player | None, player: Player | None) -> bool:
    return viewer in (GAME_MASTER, player) and player in world.acting


def _factions(world: Conquest, viewer: Player | None) -> CampaignTable:
    state, scoring = world.state, incomes(world)
    rows = [
        Row(
            [
                world.name(player),
                state.factions.get(player, ""),
                state.teams.get(player, ""),
                world.seat(player).stock.get(SCORE, 0),
                scoring[player][SCORE],
                "; ".join(rewards_of(world, player)),
            ],
            forms=[orders.faction_form(world, player)] if _commands(world, viewer, player) else [],
        )
        for player in sorted(state.playing, key=lambda it: -world.seat(it).stock.get(SCORE, 0))
    ]
    points = _("Campaign points"), _("Each round")
    columns = [_("Player"), _("Faction"), _("Team"), *points, _("Rewards")]
    return CampaignTable(_("Factions"), columns, rows, id="players")


def _list_text(world: Conquest, army: Force) -> str:
    if (listed := world.state.lists.get(list_key(army))) is None:
        return ""
    warning = _("More than the army has") if listed.points > army.models else ""
    return " · ".join(filter(None, (warning, listed.name, listed.summary)))


def _armies(world: Conquest, viewer: Player | None) -> CampaignTable:
    owners = [*sorted(world.state.seats, key=lambda player: player != viewer), None]
    rows = []
    for id, army in sorted(
        world.all_forces(), key=lambda at: (owners.index(at[1].owner), at[1].id)
    ):
        forms: list[Form] = []
        if army.owner is not None and viewer in (GAME_MASTER, army.owner):
            offered = orders.army_forms(world, id, army)
            forms = [f.at(id) for f in offered if not f.makes.why_not_now(world, army.owner)]
        goal = world.place(army.road) if army.duty == "marching" else ""
        cells: list[Cell] = [army.name, army.models, world.place(id), goal, _list_text(world, army)]
        rows.append(Row([world.name(army.owner), *cells], id, forms))
    columns = [_("Player"), _("Army"), _("Points"), _("Province"), _("Marches to"), _("List")]
    return CampaignTable(_("Armies"), columns, rows, id="forces", empty=_("No troops are known."))


def _rewards(world: Conquest) -> CampaignTable:
    rows = [
        Row([world.place(id), reward, world.name(world.owner(id))], id)
        for id in sorted(world.map.provinces, key=world.place)
        if not world.is_sea(id) and (reward := reward_of(world, id))
    ]
    columns = [_("Province"), _("Reward"), _("Owner")]
    empty = _("No province gives a reward.")
    return CampaignTable(_("Rewards"), columns, rows, id="rewards", empty=empty)


def tables(world: Conquest, viewer: Player | None) -> list[CampaignTable]:
    own = _fixtures(world, viewer), _factions(world, viewer), _armies(world, viewer)
    return [*own, _rewards(world), rules_table(rules_of(world.ruleset))]


def details(world: Conquest, _viewer: Player | None, province: int) -> Iterator[str]:
    if world.is_sea(province):
        return
    yield _("Ruler: {player}").format(player=banner(world, world.owner(province)))
    yield from _prizes(world, province)
    if province not in world.state.clashes and (advantage := advantage_in(world, province)):
        yield _("Its defender has: {advantage}").format(advantage=_advantage_text(advantage))


def tasks(world: Conquest, players: Sequence[Player]) -> Iterator[Task]:
    for player in players:
        for province, army in armies_of(world, player):
            is_marching = army.duty == "marching"
            text = (
                _("{army}: marching to {target}")
                if is_marching
                else _("{army}: holding {province}")
            )
            places = {"province": world.place(province), "target": world.place(army.road)}
            yield Task(text.format(army=army.name, **places), player, province)
