"""The event phase: an event for each ruler, and the hunt for spies."""

from collections import Counter

from rulesets.campaign.model.state import Player, divided, squads_of
from rulesets.campaign.orders.basic import Override
from rulesets.campaign.orders.events import draw, grant
from rulesets.games.realms.contest import settle
from rulesets.games.realms.phases.housing import cheapest_singles, dismiss
from rulesets.games.realms.rules import GOLD, RealmsEvent, rules_of
from rulesets.games.realms.state import Lasting, RealmsDraft
from rulesets.games.realms.units import is_spy
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER


def draw_events(draft: RealmsDraft) -> None:
    weights = {key: event.weight for key, event in draft.state.events.items()}
    for player, lands in draft.realms().items():
        dice = draft.dice("event", player)
        if lands and player in draft.state.playing and (drawn := draw(weights, dice)):
            event, place = draft.state.events[drawn[0]], dice.roll(len(lands)).total
            facts = {"name": event.name, "text": event.text, "dice": (drawn[1], place)}
            draft.tell(player, "event", province=lands[place - 1], **facts)
            _suffer(draft, player, lands[place - 1], event)


def _suffer(draft: RealmsDraft, player: Player, province: int, event: RealmsEvent) -> None:
    grant(draft, player, {GOLD: event.gold * draft.book.exchange_rate})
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
            stock={GOLD: abs(event.production) * draft.book.exchange_rate},
        )
    volunteer = rules_of(draft.ruleset).garrison.unit
    has_volunteers = event.units > 0 and volunteer in draft.ruleset.units
    if has_volunteers and draft.book.armies:
        grant(draft, player, {GOLD: event.units * draft.book.price(volunteer)})
    elif has_volunteers:
        units = {volunteer: min(event.units, 1000)}
        draft.add_loose(province, player, squads_of(units))
        draft.tell(player, "gained", province=province, units=units, balance=1)
    elif lost := cheapest_singles(draft, province, player, max(0, -event.units)):
        dismiss(draft, player, province, lost, "lost")
        if province in draft.state.clashes:
            settle(draft, province)


def hunt_spies(draft: RealmsDraft) -> None:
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
