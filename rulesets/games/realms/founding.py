"""The start of a campaign: nations, treasuries, first armies and neutral garrisons."""

from collections import Counter
from collections.abc import Sequence

from rulesets.atlas.model.register import Register
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import Force, Player
from rulesets.campaign.model.troops import squads_of
from rulesets.campaign.parts.setup import Founding, Values
from rulesets.forms import Input, Option
from rulesets.games.realms import contest, units
from rulesets.games.realms.phases import rosters
from rulesets.games.realms.rules import GOLD, rules_of
from rulesets.games.realms.state import Realms, RealmsDraft
from rulesets.language import _
from rulesets.values import LARGEST_NUMBER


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
