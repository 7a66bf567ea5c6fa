"""What can be said of a battle before it is fought."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulesets.battle.battle import Battle
from rulesets.campaign.model.state import Force
from rulesets.campaign.model.world import World
from rulesets.campaign.orders.battle_lines import battle_between, line_of
from rulesets.language import _
from rulesets.problems import Refusal


@dataclass(frozen=True)
class Prospect:
    """A battle as far as the viewer can know it."""

    #: `None`: no odds can be given, and `text` says why.
    battle: Battle | None
    text: str = ""


def prospect_of(world: World[Any], province: int, sides: Sequence[Sequence[Force]]) -> Prospect:
    lines = [line_of(world, province, side) for side in sides]
    foes = [force for side in sides for force in side]
    if len(lines) > 2:
        return Prospect(None, _("With more than two sides, there are no odds."))
    if any(not force.squads for force in foes):
        return Prospect(None, _("Too little is known of the troops there to give odds."))
    if not all(line.places for line in lines):
        return Prospect(None, _("No defenders are known there."))
    sightings = [force.seen for force in foes if force.seen is not None]
    text = _("Against the troops as seen in round {round}.") if sightings else ""
    try:
        battle = battle_between(world, province, lines)
    except Refusal as refusal:
        return Prospect(None, str(refusal))
    return Prospect(battle, text.format(round=min(sightings, default=0)))
