"""A campaign of realms in tables and lines."""

from collections.abc import Iterator, Sequence

from rulesets.campaign.forms import Row, Table, Task
from rulesets.campaign.naming import force_table, force_title
from rulesets.campaign.state import GOLD, ONLOOKER, Player
from rulesets.games.realms import happenings, housing, rounds
from rulesets.games.realms.diplomacy import TREATY_TITLES, set_treaty_form, sway_forms
from rulesets.games.realms.marching import why_stuck
from rulesets.games.realms.sight import sees
from rulesets.games.realms.state import Realms, treaty_between
from rulesets.games.realms.units import free_berths, housed, mobility, production
from rulesets.language import _, format_number, ngettext


def tables(world: Realms, viewer: Player | None) -> Iterator[Table]:
    if viewer == ONLOOKER:
        yield _standings(world)
        yield force_table(world, viewer)
        yield _grid(world)
        return
    yield _rulers(world, viewer)
    yield _holdings(world, viewer)
    yield force_table(world, viewer)
    yield _grid(world)
    yield _treaties(world, viewer)
    yield _lasting(world, viewer)


def _standings(world: Realms) -> Table:
    """The rulers without their treasuries, the largest realm first."""
    rulers = _rulers(world, ONLOOKER)
    rows = sorted((Row(row.cells[:-1]) for row in rulers.rows), key=lambda row: -int(row.cells[2]))
    return Table("standings", _("Standings"), rulers.columns[:-1], rows)


def _rulers(world: Realms, viewer: Player | None) -> Table:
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
    return Table("players", _("Rulers"), columns, rows)


def _holdings(world: Realms, viewer: Player | None) -> Table:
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
    return Table("holdings", _("Holdings"), columns, rows, _("No land is held."))


def _standing(world: Realms, one: Player, other: Player) -> str:
    if one == other:
        return "–"
    treaty = treaty_between(world, one, other)
    return _(TREATY_TITLES[treaty.kind]) if treaty else _("No treaty")


def _grid(world: Realms) -> Table:
    players = list(world.state.seats)
    rows = [Row([world.name(p), *(_standing(world, p, o) for o in players)]) for p in players]
    return Table("relations", _("Relations"), [_("Ruler"), *map(world.name, players)], rows)


def _treaties(world: Realms, viewer: Player | None) -> Table:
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
    return Table("treaties", _("Treaties"), columns, rows, empty)


def _lasting(world: Realms, viewer: Player | None) -> Table:
    rows = [
        Row(
            [str(event.name), world.place(event.province), f"{event.production:+}", event.until],
            world.heir(event.province),
            [happenings.EndLasting.form(None, position=position)] if viewer is None else [],
        )
        for position, event in enumerate(world.state.lasting)
    ]
    columns = [_("Event"), _("Province"), _("Production"), _("Until round")]
    return Table("lasting", _("Lasting Events"), columns, rows, _("No event is going on."))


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
