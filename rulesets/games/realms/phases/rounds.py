"""The seven phases, the income that opens a round, and the years that close it."""

from collections import Counter
from collections.abc import Sequence

from rulesets.campaign.model.game import Phase
from rulesets.campaign.model.state import Player, Tally
from rulesets.campaign.orders.basic import Override
from rulesets.games.realms.contest import settle
from rulesets.games.realms.phases import events, housing
from rulesets.games.realms.rules import GOLD, rules_of
from rulesets.games.realms.state import Realms, RealmsDraft, still_used
from rulesets.games.realms.units import production
from rulesets.language import N_, _, pgettext
from rulesets.problems import Refusal
from rulesets.values import Whole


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
    rate = world.book.exchange_rate
    return {id: max(0, production(world, id) + changes[id]) * rate for id in world.state.owners}


def incomes(world: Realms) -> dict[Player, Tally]:
    paid = yields(world)
    return {
        player: {GOLD: sum(paid[id] for id in lands)} for player, lands in world.realms().items()
    }


def scores(world: Realms) -> dict[Player, int]:
    """The production of each realm. Events that last do not count, as others do not know them."""
    return {p: sum(production(world, id) for id in lands) for p, lands in world.realms().items()}


def _first_mover(draft: RealmsDraft, seats: int) -> int:
    """The position of the next seat, or in the final rounds one that is drawn by lot."""
    round, last = draft.state.round, draft.state.victory.last_round
    if max(seats, last - seats) < round <= last and seats > 1:
        return draft.dice("first mover").roll(seats).total - 1
    return (round - 1) % seats


def phase_begins(draft: RealmsDraft) -> None:
    draft.change(used=still_used(draft.state))
    match draft.state.phase:
        case "levy":
            for player, income in incomes(draft).items():
                draft.tell(player, "income", stock=draft.earn(player, income))
        case "move" | "second_move" if rules_of(draft.ruleset).first_mover_rotates:
            seats = list(draft.state.playing)
            first = _first_mover(draft, max(1, len(seats)))
            order = (*seats[first:], *seats[:first])
            draft.change(waiting=tuple(p for p in order if p in draft.state.waiting))
        case "combat":
            # A treaty that has ended leaves former guests standing in foreign land.
            for province, forces in draft.state.forces.items():
                if any(force.owner != draft.owner(province) for force in forces):
                    settle(draft, province)
        case "events":
            events.draw_events(draft)
            events.hunt_spies(draft)


def require_finished(draft: RealmsDraft, players: Sequence[Player]) -> None:
    if draft.state.phase == "progress":
        for province, player, count in housing.surpluses(draft, players):
            raise Refusal(housing.surplus_text(draft, province, player, count))


def round_ends(draft: RealmsDraft) -> None:
    housing.dismiss_unchosen(draft)
    rules = rules_of(draft.ruleset)
    throw = draft.dice("years").roll(rules.die)
    draft.change(year=draft.state.year + rules.years_per_round + throw.total)
    draft.record("year", None, number=draft.state.year, dice=throw.faces)
    draft.change(lasting=tuple(e for e in draft.state.lasting if e.until > draft.state.round))


class SetYear(Override):
    title = N_("Set the Year")

    year: Whole

    def carry_out(self, draft: RealmsDraft) -> None:
        draft.record("year_set", None, change=(draft.state.year, self.year))
        draft.change(year=self.year)
