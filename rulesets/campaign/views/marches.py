"""What can be said of a march, and of a battle before it is fought."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulesets.battle.battle import Battle
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Force, Tally
from rulesets.campaign.model.world import World
from rulesets.campaign.orders.battles import battle_between, line_of
from rulesets.campaign.parts.battles import Battles, Destination, Marching
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.language import _
from rulesets.problems import Refusal


@dataclass(frozen=True)
class Prospect:
    """A battle as far as the viewer can know it."""

    #: `None`: no odds can be given, and `text` says why.
    battle: Battle | None
    text: str = ""


def prospect_of(world: World[Any], province: int, sides: Sequence[Sequence[Force]]) -> Prospect:
    if table := world.book.part(Battles).table:
        return Prospect(None, table.preview(world, province, sides))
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


class Marches:
    """Words the marches of forces, each of which is named by its key."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self._world, self._rules = known, known.world, known.world.book.part(Marching)

    def why_stuck(self, key: str) -> str:
        """Why the viewer cannot march with this force now. Empty if they can."""
        province, force = self._world.find(key)
        if not self.known.live:
            return _("This is the past. Go to the present to give orders.")
        if self._world.state.ending:
            return _("The campaign is over.")
        if force.owner is None or not self.known.commands(force.owner):
            return _("You do not command this force.")
        return self._rules.why_stuck(self._world, province, force)

    def describe(self, key: str, destination: Destination) -> str:
        return self._rules.describe(self._world, self._world.find(key)[1].owner, destination)

    def why_not(
        self, key: str, target: int, units: Tally | None = None, *, hostile: bool = False
    ) -> str:
        """Why the force cannot march there. Empty if it can."""
        if target in self.known.reach(key, units, hostile=hostile):
            return ""
        return self.why_stuck(key) or self._rules.why_not(self._world, key, target, units, hostile)

    def form(self, key: str, target: int | None = None) -> Form:
        if reason := self.why_stuck(key):
            raise Refusal(reason)
        return replace(self._rules.form(self._world, key, target), is_march=True)

    def prospect(self, key: str, target: int, units: Tally | None = None) -> Prospect:
        """The battle if the force marched there as an enemy."""
        sides = self._rules.encounter(self._world, key, target, units)
        prospect, owner = prospect_of(self._world, target, sides), self._world.find(key)[1].owner
        if prospect.battle and any(force.owner == owner for force in sides[1]):
            return replace(prospect, text=_("The march would join the defenders."))
        return prospect

    def contest(self, key: str, target: int, units: Tally | None = None) -> Prospect | None:
        """The `prospect`, or `None` where even an enemy would meet no resistance."""
        hostile = self.known.reach(key, units, hostile=True).get(target)
        is_contested = hostile and hostile.kind in ("battle", "ask", "unknown")
        return self.prospect(key, target, units) if is_contested else None
