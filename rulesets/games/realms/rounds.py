"""The seven phases, and what happens by itself in them: income, events and progress."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from rulesets.campaign.battles import due_battles
from rulesets.campaign.events import draw, grant
from rulesets.campaign.forms import Form, Input, Phase
from rulesets.campaign.naming import count_units, unit_options
from rulesets.campaign.orders import Override, PlayerOrder, Units
from rulesets.campaign.state import GOLD, Event, Player, Tally
from rulesets.campaign.troops import cheapest, divided, squads_of
from rulesets.games.realms.contest import regroup, settle
from rulesets.games.realms.rules import rules_of
from rulesets.games.realms.state import Lasting, Realms, RealmsDraft
from rulesets.games.realms.units import housed, is_spy, production
from rulesets.language import N_, _, pgettext
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER, Whole


def phases() -> list[Phase]:
    return [
        Phase(
            "levy", _("Levy"), _("Select a province to raise units and form armies."), "together"
        ),
        Phase(
            "diplomacy",
            _("Diplomacy"),
            _("The only time to make, change or end treaties."),
            "together",
        ),
        Phase(
            "move",
            pgettext("phase", "Move"),
            _("Drag a force to march. A march may lead to a battle."),
            "in_turn",
        ),
        Phase(
            "combat",
            _("Combat"),
            _("Fight each battle. One that is not decided goes on next round."),
            "game_master",
        ),
        Phase("second_move", _("Second move"), _("March again, but into no battle."), "in_turn"),
        Phase(
            "events",
            _("Events"),
            _("The events are drawn. Read them in the chronicle."),
            "game_master",
        ),
        Phase(
            "progress",
            _("Progress"),
            _("Remove the single units that a province cannot house."),
            "together",
        ),
    ]


def yields(world: Realms) -> dict[int, int]:
    """What each ruled province pays, with the events that last."""
    changes: Counter[int | None] = Counter()
    for event in world.state.lasting:
        changes[world.heir(event.province)] += event.production
    rate = world.book.game.exchange_rate(world.book)
    return {id: max(0, production(world, id) + changes[id]) * rate for id in world.state.owners}


def incomes(world: Realms) -> dict[Player, Tally]:
    paid = yields(world)
    return {
        player: {GOLD: sum(paid[id] for id in lands)} for player, lands in world.realms().items()
    }


def open_phase(draft: RealmsDraft, phase: str) -> None:
    draft.change(phase=phase, used={})
    draft.change(waiting=() if draft.phase.acts == "game_master" else draft.state.playing)
    match phase:
        case "levy":
            for player, income in incomes(draft).items():
                draft.tell(player, "income", stock=draft.earn(player, income))
        case "combat":
            # A treaty that has ended leaves former guests standing in foreign land.
            for province, forces in draft.state.forces.items():
                if any(force.owner != draft.owner(province) for force in forces):
                    settle(draft, province)
        case "events":
            _draw_events(draft)
            _hunt_spies(draft)


def close_phase(draft: RealmsDraft) -> None:
    order = [phase.id for phase in phases()]
    following = order[(order.index(draft.state.phase) + 1) % len(order)]
    if following == order[0]:
        _close_round(draft)
    open_phase(draft, following)


def require_finished(draft: RealmsDraft, players: tuple[Player, ...]) -> None:
    for province in due_battles(draft)[:1]:
        message = _("The battle of {province} must be settled first.")
        raise Refusal(message.format(province=draft.place(province)))
    if draft.state.phase == "progress":
        for province, player, count in surpluses(draft, players):
            raise Refusal(surplus_text(draft, province, player, count))


def _close_round(draft: RealmsDraft) -> None:
    # Only those who have no say are left: retired players, and after an override.
    for province, player, count in list(surpluses(draft, draft.state.seats)):
        _dismiss(draft, player, province, _cheapest_singles(draft, province, player, count))
    rules = rules_of(draft.ruleset)
    throw = draft.dice("years").roll(rules.die)
    draft.change(year=draft.state.year + rules.years_per_round + throw.total)
    draft.record("year", None, number=draft.state.year, dice=throw.faces)
    draft.next_round()
    draft.change(lasting=tuple(e for e in draft.state.lasting if e.until >= draft.state.round))


def _draw_events(draft: RealmsDraft) -> None:
    weights = {key: event.weight for key, event in draft.state.events.items()}
    for player, lands in draft.realms().items():
        dice = draft.dice("event", player)
        if lands and player in draft.state.playing and (drawn := draw(weights, dice)):
            event, place = draft.state.events[drawn[0]], dice.roll(len(lands)).total
            facts = {"name": event.name, "text": event.text, "dice": (drawn[1], place)}
            draft.tell(player, "event", province=lands[place - 1], **facts)
            _suffer(draft, player, lands[place - 1], event)


def _suffer(draft: RealmsDraft, player: Player, province: int, event: Event) -> None:
    grant(draft, player, {GOLD: event.gold * draft.book.game.exchange_rate(draft.book)})
    if event.production and event.rounds:
        until = min(LARGEST_NUMBER, draft.state.round + event.rounds)
        lasting = Lasting(
            name=event.name, province=province, production=event.production, until=until
        )
        draft.change(lasting=(*draft.state.lasting, lasting))
        kind = "yields_more" if event.production > 0 else "yields_less"
        draft.tell(
            player,
            kind,
            province=province,
            number=until,
            stock={GOLD: abs(event.production) * draft.book.game.exchange_rate(draft.book)},
        )
    volunteer = rules_of(draft.ruleset).garrison.unit
    has_volunteers = event.units > 0 and volunteer in draft.ruleset.units
    if has_volunteers and draft.book.armies:
        grant(draft, player, {GOLD: event.units * draft.book.price(volunteer)})
    elif has_volunteers:
        units = {volunteer: min(event.units, 1000)}
        draft.add_loose(province, player, squads_of(units))
        draft.tell(player, "gained", province=province, units=units, balance=1)
    elif lost := _cheapest_singles(draft, province, player, max(0, -event.units)):
        _dismiss(draft, player, province, lost, "lost")
        if province in draft.state.clashes:
            settle(draft, province)


def _hunt_spies(draft: RealmsDraft) -> None:
    rules = rules_of(draft.ruleset)
    for province, force in list(draft.all_forces()):
        host = draft.owner(province)
        if host in (None, force.owner) or force.owner is None or force.id:
            continue
        for unit, count in force.tally.items():
            if is_spy(draft, unit):
                throw = draft.dice("spy", force.owner, province, unit).roll(rules.die, count)
                facts = {"player": force.owner, "other": host, "province": province}
                draft.record("spy_hunted", (), dice=throw.faces, **facts)
                if caught := +Counter({unit: throw.reaching(rules.spy_caught_on)}):
                    singles = draft.loose(province, force.owner)
                    draft.update(province, singles.but(squads=divided(singles.squads, caught)[1]))
                    draft.record(
                        "spy_caught", [force.owner, host], units=caught, balance=-1, **facts
                    )


def surplus_in(world: Realms, province: int) -> Mapping[Player, int]:
    """The ruler's units are housed first, then the guests' in the order of play."""
    if world.is_sea(province) or province in world.state.clashes:
        return {}
    present = {force.owner for force in world.forces(province)}
    players = [player for player in world.state.seats if player in present]
    room, surplus = production(world, province), {}
    for player in sorted(players, key=lambda player: player != world.owner(province)):
        count = housed(world, province, player).total()
        if count > room:
            surplus[player] = count - room
        room = max(0, room - count)
    return surplus


def surpluses(world: Realms, players: Collection[Player]) -> Iterator[tuple[int, Player, int]]:
    for province, forces in world.state.forces.items():
        if not any(force.owner in players for force in forces):
            continue
        if sum(force.models for force in forces if not force.id) > production(world, province):
            for player, count in surplus_in(world, province).items():
                if player in players:
                    yield province, player, count


def surplus_text(world: Realms, province: int, player: Player, count: int) -> str:
    return _("{player} must remove {units} from {province}, which cannot house them.").format(
        player=world.name(player), units=count_units(count), province=world.place(province)
    )


def _cheapest_singles(world: Realms, province: int, player: Player, count: int) -> Counter[str]:
    return cheapest(squads_of(housed(world, province, player)), count, world.book.price)


def _dismiss(
    draft: RealmsDraft, player: Player, province: int, units: Tally, cause: str = "dismissed"
) -> None:
    singles = draft.loose(province, player)
    draft.update(province, singles.but(squads=divided(singles.squads, units)[1]))
    draft.tell(player, cause, province=province, units=units, balance=-1)
    regroup(draft, province)


class RemoveSurplus(PlayerOrder):
    title = N_("Remove Surplus Units")
    phases = ("progress",)

    province: int
    units: Units

    def carry_out(self, draft: RealmsDraft) -> None:
        draft.require(self.province)
        surplus = surplus_in(draft, self.province).get(self.player, 0)
        missing = Counter(self.units) - housed(draft, self.province, self.player)
        if missing or not 0 < sum(self.units.values()) <= surplus:
            message = _("Choose from the single units there. The surplus is {units}.")
            raise Refusal(message.format(units=count_units(surplus)))
        _dismiss(draft, self.player, self.province, self.units)


def surplus_forms(world: Realms, player: Player, province: int) -> Iterator[Form]:
    if count := surplus_in(world, province).get(player):
        options = unit_options(world, housed(world, province, player))
        chosen = dict(_cheapest_singles(world, province, player, count))
        yield RemoveSurplus.form(
            player,
            Input("units", _("Remove"), "counts", chosen, options),
            title=_("Remove Surplus Units: {province}").format(province=world.place(province)),
            hint=surplus_text(world, province, player, count),
            province=province,
        )


class SetYear(Override):
    title = N_("Set the Year")

    year: Whole

    def carry_out(self, draft: RealmsDraft) -> None:
        draft.change(year=self.year)
        draft.record("year", None, number=self.year)


class EndLasting(Override):
    title = N_("End the Event")

    position: int

    def carry_out(self, draft: RealmsDraft) -> None:
        events = list(draft.state.lasting)
        if self.position not in range(len(events)):
            raise Refusal(_("This event is over already."))
        event = events.pop(self.position)
        draft.change(lasting=tuple(events))
        owner = draft.owner(draft.heir(event.province) or -1)
        draft.tell(owner, "event_over", name=event.name, province=event.province)
