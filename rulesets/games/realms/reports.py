"""A campaign of realms in tables and lines."""

from collections.abc import Iterator, Sequence

from rulesets.campaign.model.naming import force_title
from rulesets.campaign.model.state import ONLOOKER, Player
from rulesets.campaign.parts.reports import CampaignTable, Reports, Row, Task, force_table
from rulesets.games.realms.phases import events, housing, rounds
from rulesets.games.realms.phases.diplomacy import TREATY_TITLES, set_treaty_form, sway_forms
from rulesets.games.realms.phases.marching import why_stuck
from rulesets.games.realms.rules import GOLD
from rulesets.games.realms.sight import sees
from rulesets.games.realms.state import Realms, treaty_between
from rulesets.games.realms.units import free_berths, housed, mobility, production
from rulesets.language import N_, _, format_number, ngettext

SENTENCES = {
    "levied": N_("{player} raises {units} in {province} for {stock}."),
    "refitted": N_("{player} refits an army in {province} for {stock}."),
    "formed": N_("{player} puts {units} under a general in {province}."),
    "detached": N_("{player} detaches {units} from an army in {province}."),
    "fell_apart": N_("An army of {player} in {province} falls apart into {units}."),
    "treaty_offered": N_("{player} offers {other} a treaty: {term}. {text}"),
    "treaty_declined": N_("{player} declines the offer of {other}."),
    "treaty_made": N_("{player} and {other} sign a treaty: {term}."),
    "treaty_ended": N_("{player} ends the treaty with {other}."),
    "treaty_broken": N_("{player} breaks the treaty with {other} by attacking {province}."),
    "interned": N_("{player} loses {units} in {province} for breaking the treaty."),
    "courted": N_("A diplomat of {player} brings {stock} to {province}, and needs {number}+."),
    "spurned": N_("{province} keeps the gift and stays neutral."),
    "swayed": N_("{province} joins {player} of its own will."),
    "marched": N_("{player} marches from {origin} to {province} with {units}."),
    "halted": N_("The march of {player} halts before {province}, where enemies stand."),
    "knocked": N_("{player} asks {other} to let {units} into {province}."),
    "tolerate": N_("{player} tolerates the troops of {other} in {province}."),
    "turn_back": N_("{player} turns the troops of {other} back from {province}."),
    "fight": N_("{player} meets the troops of {other} in arms in {province}. The truce is over."),
    "stands": N_("The army of {player} stands and fights in {province}."),
    "battle_noted": N_("{player} attacks in {province}. A battle is noted."),
    "battle_goes_on": N_("The battle of {province} is not decided, and goes on next round."),
    "drowned": N_("{player} loses {units} in {province}, for whom no ship is left."),
    "yields_more": N_("{province} yields {stock} more until round {number}."),
    "yields_less": N_("{province} yields {stock} less until round {number}."),
    "event_over": N_("{name} in {province} is over."),
    "spy_hunted": N_("{other} hunts for spies of {player} in {province}."),
    "spy_caught": N_("{other} catches {units} of {player} in {province}."),
    "dismissed": N_("{player} dismisses {units} in {province}."),
    "year_set": N_("The year changes from {before} to {after}."),
    "year": N_("It is now the year {plain_number}."),
}


def _date(world: Realms) -> str:
    return _("Year {year}").format(year=world.state.year)


def tables(world: Realms, viewer: Player | None) -> Iterator[CampaignTable]:
    if viewer == ONLOOKER:
        yield force_table(world, viewer)
        yield _grid(world)
        return
    yield _rulers(world, viewer)
    yield _holdings(world, viewer)
    yield force_table(world, viewer)
    yield _grid(world)
    yield _treaties(world, viewer)
    yield _lasting(world, viewer)


def _rulers(world: Realms, viewer: Player | None) -> CampaignTable:
    realms, incomes = world.realms(), rounds.incomes(world)
    rows = [
        Row(
            [
                world.name(player),
                str(world.ruleset.people(seat.people).name),
                len(realms[player]),
                incomes[player][GOLD],
                seat.stock.get(GOLD, _("unknown")),
            ]
        )
        for player, seat in world.state.seats.items()
    ]
    columns = [_("Ruler"), _("Nation"), _("Provinces"), _("Income"), _("Treasury")]
    return CampaignTable(_("Rulers"), columns, rows, id="players")


def _holdings(world: Realms, viewer: Player | None) -> CampaignTable:
    paid = rounds.yields(world)
    rows = [
        Row(
            [
                world.place(id),
                world.name(player),
                production(world, id),
                paid[id],
                housed(world, id, player).total(),
            ],
            id,
        )
        for player, lands in world.realms().items()
        if viewer in (None, player)
        for id in sorted(lands, key=world.place)
    ]
    columns = [_("Province"), _("Ruler"), _("Production"), _("Income"), _("Single units")]
    return CampaignTable(_("Holdings"), columns, rows, id="holdings", empty=_("No land is held."))


def _standing(world: Realms, one: Player, other: Player) -> str:
    if one == other:
        return "–"
    treaty = treaty_between(world, one, other)
    return _(TREATY_TITLES[treaty.kind]) if treaty else _("No treaty")


def _grid(world: Realms) -> CampaignTable:
    players = list(world.state.seats)
    rows = [Row([world.name(p), *(_standing(world, p, o) for o in players)]) for p in players]
    return CampaignTable(
        _("Relations"), [_("Ruler"), *map(world.name, players)], rows, id="relations"
    )


def _treaties(world: Realms, viewer: Player | None) -> CampaignTable:
    rows = [
        Row(
            [
                *map(world.name, treaty.parties),
                _(TREATY_TITLES[treaty.kind]),
                treaty.round,
                treaty.text,
            ],
            forms=[set_treaty_form(world, treaty)] if viewer is None else [],
        )
        for treaty in sorted(world.state.treaties.values(), key=lambda treaty: treaty.parties)
    ]
    columns = [_("Between"), _("And"), _("Kind"), _("Round"), _("Wording")]
    empty = _("No treaty is in force. They are made in the diplomacy phase.")
    return CampaignTable(_("Treaties"), columns, rows, id="treaties", empty=empty)


def _lasting(world: Realms, viewer: Player | None) -> CampaignTable:
    rows = [
        Row(
            [str(event.name), world.place(event.province), f"{event.production:+}", event.until],
            world.heir(event.province),
            [events.EndLasting.form(None, position=position)] if viewer is None else [],
        )
        for position, event in enumerate(world.state.lasting)
    ]
    columns = [_("Event"), _("Province"), _("Production"), _("Until round")]
    return CampaignTable(
        _("Lasting Events"), columns, rows, id="lasting", empty=_("No event is going on.")
    )


def details(world: Realms, viewer: Player | None, province: int) -> Iterator[str]:
    if not world.is_sea(province):
        yield _("Ruler: {player}").format(player=world.name(world.owner(province)))
        yield _("Production: {number}").format(number=format_number(production(world, province)))
    for event in world.state.lasting:
        if world.heir(event.province) == province:
            yield _("{name}: {change} production until round {round}").format(
                name=event.name, change=f"{event.production:+}", round=event.until
            )
    if viewer is not None and not sees(world, viewer, province):
        yield _("Out of sight: its troops are unknown.")
    own = [force for force in world.forces(province) if viewer in (None, force.owner)]
    for force in own:
        if force.id and force.owner is not None:
            facts = {"force": force_title(world, force), "number": mobility(world, force)}
            line = _("{force} of {player}: mobility {number}")
            yield line.format(player=world.name(force.owner), **facts)
    for owner in dict.fromkeys(force.owner for force in own if world.is_sea(province)):
        berths = free_berths(world, [force for force in own if force.owner == owner])
        yield _("Free berths of {player}: {number}").format(player=world.name(owner), number=berths)


def tasks(world: Realms, players: Sequence[Player]) -> Iterator[Task]:
    phase = world.state.phase
    if phase == "progress":
        for province, player, count in housing.surpluses(world, players):
            yield Task(housing.surplus_text(world, province, player, count), player, province, True)
    for player in players:
        name, seat = world.name(player), world.seat(player)
        if phase == "levy":
            text = _("{player} has {stock} to spend.")
            home = world.heir(seat.home)
            home = home if home is not None and world.owner(home) == player else None
            yield Task(text.format(player=name, stock=world.amounts(seat.stock)), player, home)
        elif phase == "diplomacy":
            posts = (id for id, force in world.all_forces() if force.owner == player)
            post = next((id for id in posts if any(sway_forms(world, player, id))), None)
            if post is not None:
                text = _("A diplomat in {province} can court a neutral neighbour.")
                yield Task(text.format(province=world.place(post)), player, post)
        elif phase != "progress":
            ready = [
                id
                for id, force in world.all_forces()
                if force.owner == player and not why_stuck(world, id, force)
            ]
            text = ngettext(
                "{player} has {count} force that can still march.",
                "{player} has {count} forces that can still march.",
                len(ready),
            ).format(player=name, count=format_number(len(ready)))
            none = _("{player} has no force left that can march.").format(player=name)
            yield Task(text, player, ready[0]) if ready else Task(none, player)


REPORTS = Reports(SENTENCES, TREATY_TITLES, _date, tasks, tables, details)
