"""The verdict on a roster, and how much room is left in it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from rulesets.army.checking.bound_problems import bound_problems, rule_of, subject_of
from rulesets.army.checking.bounds import Reading, Readings, bounds_for
from rulesets.army.checking.entry_problems import entry_problems, foreign_unit
from rulesets.army.checking.fixes import models_worth, thinning
from rulesets.army.checking.ladder import Branch, Rung, climb, why_full
from rulesets.army.checking.ladder_problems import ladder_problems
from rulesets.army.checking.squad_problems import choice_problems, squad_problems
from rulesets.army.checking.ways import way_to
from rulesets.army.checking.whole_army import brought_verdict
from rulesets.army.model import edits
from rulesets.army.model.gear import Outfit, outfit_of
from rulesets.army.model.muster import Muster, count_models, count_points, muster
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army_summary import ArmySummary, Verdict
from rulesets.files.limits import MODELS
from rulesets.language import _, format_number
from rulesets.problems import Fix, Problem
from rulesets.values import plain_number

#: The rule of the problem that stands for whatever an opponent's version does not show.
LEFT_OUT = "secret"


@dataclass(frozen=True)
class Room:
    """How many more models of a unit the roster may take."""

    #: `None`: no rule sets an end.
    models: int | None
    #: The rule that sets it.
    reason: str = ""
    #: Its rank is not open yet.
    locked: bool = False


@dataclass(frozen=True)
class Review:
    muster: Muster
    rungs: Sequence[Rung]
    readings: Readings
    problems: Sequence[Problem[Roster]]

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def verdict(self) -> str:
        return str(self.summary.verdict)

    @property
    def summary(self) -> ArmySummary:
        roster, ruleset = self.muster.roster, self.muster.ruleset
        return ArmySummary(
            name=roster.name,
            game_id=ruleset.id,
            game_name=str(ruleset.name),
            points=plain_number(self.muster.points),
            limit=roster.points_limit,
            verdict=Verdict(len(self.problems)),
        )

    @cached_property
    def places(self) -> Mapping[str, tuple[Rung, Branch]]:
        """Where each unit of the ladder stands."""
        return {
            unit: (rung, branch)
            for rung in self.rungs
            for branch in rung.branches
            for unit in branch.units
        }

    def room_for(self, unit: str) -> Room:
        rooms = (room for room in self._rooms(unit) if room.models is not None)
        room = min(rooms, key=lambda room: room.models or 0, default=Room(None))
        size, free = self.muster.ruleset.units[unit].size, self._free_places(unit)
        if room.models is None or room.models <= free:
            return room
        squads = room.models // size.min
        if (fitting := min(room.models, free + squads * (size.max or MODELS.most))) == room.models:
            return room
        least = _("A new squad needs at least {models}.").format(models=count_models(size.min))
        return Room(fitting, f"{room.reason} {least}")

    def _free_places(self, unit: str) -> int:
        """How many models the unit's squads can take in before a new one is needed."""
        squads, outfits = self.muster.roster.squads, self.muster.outfits
        own = (at for at in self.muster.positions.get(unit, ()) if squads[at].count)
        return sum(max(0, outfits[at].sizes.stop - 1 - squads[at].count) for at in own)

    def _affordable(self, unit: str, outfit: Outfit, points: int | Fraction) -> int | None:
        """How many models the points buy, in free places first. `None`: any number."""
        if not outfit.squad_price:
            return points // outfit.price if outfit.price else None
        free, most = self._free_places(unit), max(1, outfit.sizes.stop - 1)
        if points < free * outfit.price:
            return points // outfit.price
        squads, rest = divmod(points - free * outfit.price, outfit.cost(most))
        last = max(0, (rest - outfit.squad_price) // outfit.price) if outfit.price else 0
        models = free + squads * most + last
        return models if models < MODELS.most else None

    def _rooms(self, unit: str) -> Iterator[Room]:
        roster, ruleset = self.muster.roster, self.muster.ruleset
        outfit = outfit_of(edits.new_squad(ruleset, unit), ruleset)
        if unit not in ruleset.units_of(roster.people):
            yield Room(0, foreign_unit(unit, self.muster))
        if unit in self.places:
            rung, branch = self.places[unit]
            reason = why_full(rung, branch)
            if rung.locked and (way := way_to(rung, self.muster)):
                reason = _("Locked: it opens with {models}.").format(models=way.hint)
            yield Room(max(0, branch.reach - branch.used), reason, rung.locked)
        counting, driven = bounds_for(ruleset, roster.people).concerning(unit, outfit.categories)
        for at in counting:
            yield self._room_under(self.readings[at], unit, outfit)
        for at in driven:
            reading = self.readings[at]
            if reading.bound.rule == "excludes" and reading.found:
                yield Room(0, self._rule(reading))
        if roster.points_limit is not None and outfit.cost(1):
            left = roster.points_limit - self.muster.points
            if left < 0:
                yield Room(0, _("{points} over the limit.").format(points=count_points(-left)))
            else:
                reason = _("{points} left.").format(points=count_points(left))
                yield Room(self._affordable(unit, outfit, left), reason)

    def _rule(self, reading: Reading) -> str:
        ruleset = self.muster.ruleset
        return f"{subject_of(reading.bound, ruleset)}: {rule_of(reading.bound, ruleset)}."

    def _room_under(self, reading: Reading, unit: str, outfit: Outfit) -> Room:
        bound = reading.bound
        if bound.is_minimum or reading.limit is None:
            return Room(None)
        left = max(0, -reading.excess)
        if bound.measure == "squads":
            if most := self.muster.ruleset.units[unit].size.max:
                return Room(self._free_places(unit) + int(left) * most, self._rule(reading))
            return Room(None if left or self.muster.models_of(unit) else 0, self._rule(reading))
        if bound.measure == "points":
            # Without an agreed limit, each model also raises the points that the share is of.
            counts = 1 - Fraction(bound.amount if self.muster.roster.points_limit is None else 0)
            models = self._affordable(unit, outfit, left / counts) if counts else None
            return Room(models, self._rule(reading))
        return Room(int(left), self._rule(reading))


def review(roster: Roster, ruleset: Ruleset) -> Review:
    counted = muster(roster, ruleset)
    rungs, readings = climb(counted), Readings(counted)
    brought = brought_verdict(roster, ruleset)
    # Gear that is left out may keep a limit, but it cannot mend an entry or lower the points.
    is_excused = brought is not None and brought.legal
    problems = (
        *entry_problems(counted),
        *squad_problems(counted),
        *(() if is_excused else choice_problems(counted)),
        *(() if is_excused else bound_problems(counted, readings)),
        *ladder_problems(counted, rungs),
        *_over_points(counted, readings),
    )
    if brought and not brought.legal and not problems:
        forget = Fix[Roster](_("Judge Only What Is Here"), partial(Roster.but, whole_army=None))
        problems = (Problem(LEFT_OUT, left_out_message(), fixes=(forget,)),)
    return Review(counted, rungs, readings, problems)


def left_out_message() -> str:
    return _("Something that is left out here breaks a rule.")


def _over_points(muster: Muster, readings: Sequence[Reading]) -> Iterator[Problem[Roster]]:
    limit = muster.roster.points_limit
    if limit is None or muster.points <= limit:
        return
    message = _("The army costs {points}, {excess} over the limit of {limit}.").format(
        points=count_points(muster.points),
        excess=format_number(muster.points - limit),
        limit=format_number(limit),
    )
    enough = math.ceil(muster.points)
    label = _("Raise the Limit to {points}").format(points=format_number(enough))
    offered = (
        *_trimming(muster, readings, muster.points - limit),
        Fix[Roster](label, lambda roster: roster.but(points_limit=enough)),
    )
    yield Problem("points_limit", message, (), plain_number(muster.points), limit, offered)


def _trimming(
    muster: Muster, readings: Sequence[Reading], excess: int | Fraction
) -> Iterator[Fix[Roster]]:
    """Take the excess from the last squad that can spare it."""
    bounds = bounds_for(muster.ruleset, muster.roster.people)
    for at in reversed(range(len(muster.outfits))):
        squad, outfit = muster.roster.squads[at], muster.outfits[at]
        if outfit.unit is None or outfit.cost(squad.count) < excess:
            continue
        count = models_worth(muster, [at], excess)
        if squad.count - count < outfit.sizes.start:
            count = squad.count
        counting = bounds.concerning(squad.unit, outfit.categories)[0]
        lost = {
            "models": count,
            "squads": int(count == squad.count),
            "points": outfit.cost(squad.count) - outfit.cost(squad.count - count),
        }
        minimums = (readings[at] for at in bounds.minimums.intersection(counting))
        if all(r.limit is None or -r.excess >= lost[r.bound.measure] for r in minimums):
            yield thinning(muster, [at], count)
            return
