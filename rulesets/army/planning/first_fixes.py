"""Orders each problem's fixes so that following the first ones always ends in a legal army.

A fix may stand first only if it lowers the roster's `_Faults`, which cannot go on for ever. Where
none does, a whole repair stands first.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rulesets.army.checking.bounds import Readings
from rulesets.army.checking.entry_problems import entry_problems
from rulesets.army.checking.ladder import climb
from rulesets.army.checking.review import LEFT_OUT, Review
from rulesets.army.model import edits
from rulesets.army.model.muster import Muster, muster
from rulesets.army.model.roster import Roster
from rulesets.army.planning.repair import repair
from rulesets.language import _
from rulesets.problems import Fix, Problem, Refusal


class WholeRepair(Fix[Roster]):
    """Mends all problems at once. The window shows Repair's proposals for it."""


class _Faults(NamedTuple):
    """How far a roster is from legal, the weightiest first."""

    bad_entries: int
    #: The rules that ask for more.
    shortfalls: int
    has_excess: bool
    #: Models and items: what an excess is mended by giving up.
    size: int
    #: The rules that allow less.
    excesses: int


def _faults(counted: Muster) -> _Faults:
    roster, gear = counted.roster, counted.ruleset.gear
    broken = [reading.bound.is_minimum for reading in Readings(counted).broken()]
    shortfalls, excesses = broken.count(True), broken.count(False)
    excesses += sum(b.used > b.allowed for rung in climb(counted) for b in rung.branches)
    excesses += roster.points_limit is not None and counted.points > roster.points_limit
    unique = dict.fromkeys(edits.unique_gear_in(roster.squads, counted.ruleset), 0)
    size = 0
    for squad, outfit in zip(roster.squads, counted.outfits, strict=True):
        if squad.count:
            size += squad.count * (1 + len(squad.gear))
            shortfalls += (squad.count < outfit.sizes.start) + len(outfit.choices)
            excesses += squad.count >= outfit.sizes.stop
            for item in unique.keys() & outfit.carried if unique else ():
                unique[item] += gear[item].copies(squad.count)
    excesses += sum(copies > 1 for copies in unique.values())
    bad_entries = sum(1 for _problem in entry_problems(counted))
    return _Faults(bad_entries, shortfalls, bool(excesses), size, excesses)


def with_safe_first_fixes(review: Review, most: int) -> Sequence[Problem[Roster]]:
    """The review's problems. The first so many get a first fix that leads in no circle."""
    if review.legal:
        return ()
    roster, ruleset = review.muster.roster, review.muster.ruleset
    now = _faults(review.muster)

    def after(fix: Fix[Roster]) -> _Faults:
        try:
            return _faults(muster(fix.apply(roster), ruleset))
        except Refusal:
            return now

    def ordered(problem: Problem[Roster]) -> Problem[Roster]:
        if problem.rule == LEFT_OUT:
            return problem
        first = next((fix for fix in problem.fixes if after(fix) < now), whole)
        return replace(problem, fixes=(first, *(fix for fix in problem.fixes if fix is not first)))

    whole = WholeRepair(_("Repair…"), lambda roster: repair(roster, ruleset).roster)
    # The problems of entries come first, and each of their fixes mends its entry.
    problems = list(review.problems)
    problems[now.bad_entries : most] = map(ordered, problems[now.bad_entries : most])
    return problems
