"""Characters, their home provinces, and the neutral world around them."""

import math
from collections import Counter
from collections.abc import Sequence

from pydantic import TypeAdapter, ValidationError

from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.register import Register
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import Force, Player
from rulesets.campaign.model.troops import squads_of
from rulesets.campaign.orders.basic import Amounts
from rulesets.campaign.parts.setup import Founding, Values
from rulesets.forms import Input, Option
from rulesets.games.elements import scouting
from rulesets.games.elements.magic import element_options, require_elements
from rulesets.games.elements.rules import GOLD, race_of, rules_of
from rulesets.games.elements.state import LEADER, ElementsDraft, leader_name
from rulesets.language import _
from rulesets.problems import Refusal

_LARGEST_GARRISON = 1000


def campaign_inputs(book: Rulebook) -> Sequence[Input]:
    hint = _("Leaders that the map names are kept either way, and get a garrison.")
    return [Input("leaders", _("Make up leaders for neutral provinces"), "switch", True, hint=hint)]


def character_inputs(book: Rulebook, position: int) -> Sequence[Input]:
    ruleset, rules = book.ruleset, rules_of(book.ruleset)
    races = [Option(key, str(race.name), str(race.text)) for key, race in ruleset.peoples.items()]
    elements, budget = list(rules.elements), rules.character_points
    spread = Counter(
        elements[(position + n // 2) % len(elements)]
        for n in range(budget - race_of(ruleset, None).cost)
    )
    hint = _("{count} points in all. An unusual race costs one of them.").format(count=budget)
    points = Input(
        "points", _("Magic"), "counts", dict(spread), element_options(ruleset, budget), hint=hint
    )
    return [Input("people", _("Race"), "choice", options=races), points] if races else [points]


def seat_player(draft: ElementsDraft, player: Player, values: Values) -> None:
    ruleset, rules = draft.ruleset, rules_of(draft.ruleset)
    race = race_of(ruleset, values.get("people"))
    try:
        points = TypeAdapter(Amounts).validate_python(values["points"])
    except ValidationError:
        raise Refusal(_("Points are whole numbers, at least 0.")) from None
    require_elements(ruleset, points)
    if (spent := sum(points.values()) + race.cost) != rules.character_points:
        message = _("A character has {count} points, race included, but {player} spends {spent}.")
        raise Refusal(
            message.format(count=rules.character_points, player=draft.name(player), spent=spent)
        )
    stock = {key: rules.starting_stock.get(key, 0) for key in (GOLD, *rules.elements)}
    draft.change_seat(player, people=values.get("people"), stock=stock)
    draft.enter("characters", player, points)
    if (home := draft.seat(player).home) is None:
        return
    province = draft.map.provinces[home]
    richer = {key: draft.number(home, key) + more for key, more in race.home.items()}
    draft.put_province(province.but(fields={**province.fields, **richer, LEADER: ""}))
    scouting.observe(draft, home, player, rules.home_scouted)
    if army := {unit: n for unit, n in rules.starting_army.items() if n and unit in ruleset.units}:
        draft.add_loose(home, player, squads_of(army))
        draft.tell(player, "starts_with", province=home, units=army, balance=1)


def populate(draft: ElementsDraft, values: Values) -> None:
    """Gives some of the neutral provinces a leader, and each leader a garrison."""
    rules, map = rules_of(draft.ruleset), draft.map
    neutral = [id for id in map.provinces if draft.owner(id) is None and not draft.is_sea(id)]
    draft.change(events=rules.events)
    if values["leaders"]:
        unled = [map.provinces[id] for id in neutral if not leader_name(draft, id)]
        dice, names = draft.dice("leaders"), rules.leader_names
        led = [
            p
            for p, n in zip(unled, dice.roll(100, len(unled)).faces, strict=True)
            if n <= rules.inhabited * 100
        ]
        first = dice.roll(len(names)).total
        named = [
            p.but(fields={**p.fields, LEADER: names[(first + n) % len(names)]})
            for n, p in enumerate(led)
        ]
        draft.map = put_provinces(map, named)
    garrisons = {}
    for id in neutral:
        gold = min(draft.number(id, GOLD), _LARGEST_GARRISON) if leader_name(draft, id) else 0
        units = {
            u: math.floor(gold * n) for u, n in rules.garrison.items() if u in draft.ruleset.units
        }
        if squads := squads_of(units):
            garrisons[id] = (Force().but(squads=squads),)
    draft.change(forces=Register({**draft.state.forces, **garrisons}))
    total = sum((force.tally for (force,) in garrisons.values()), Counter[str]())
    draft.record("garrisoned", (), units=total, balance=1)


FOUNDING = Founding(campaign_inputs, character_inputs, seat_player, populate)
