"""The version of a roster that the opponent may see."""

from collections import Counter
from dataclasses import dataclass

from rulesets.army.review import Review, review
from rulesets.army.roster import Prices, Roster, Squad
from rulesets.army.ruleset import Ruleset
from rulesets.language import _
from rulesets.problems import Problem


@dataclass(frozen=True)
class Edition:
    """All that a printout or an export may know. What is secret never gets this far."""

    review: Review
    for_opponent: bool = False

    @property
    def roster(self) -> Roster:
        return self.review.muster.roster

    @property
    def ruleset(self) -> Ruleset:
        return self.review.muster.ruleset

    @property
    def remark(self) -> str:
        """The same whether there are secrets or not, so that it gives nothing away."""
        if not self.for_opponent:
            return ""
        return _(
            "In the opponent's version, notes and secret gear are left out, with their points."
        )


def edition_of(roster: Roster, ruleset: Ruleset, *, for_opponent: bool = False) -> Edition:
    whole = review(roster, ruleset)
    if not for_opponent:
        return Edition(whole)
    shown = review(without_secrets(roster), ruleset)
    return Edition(
        Review(shown.muster, shown.rungs, shown.readings, _discreet(whole, shown)), for_opponent
    )


def has_secrets(roster: Roster) -> bool:
    return bool(roster.notes) or any(squad.notes or squad.secret for squad in roster.squads)


def without_secrets(roster: Roster) -> Roster:
    return roster.but(notes="", prices=Prices(), squads=tuple(map(_open_part, roster.squads)))


def _open_part(squad: Squad) -> Squad:
    gear = tuple(item for item in squad.gear if item not in squad.secret)
    return squad.but(gear=gear, secret=(), notes="")


def _discreet(whole: Review, shown: Review) -> list[Problem[Roster]]:
    """The verdict is that of the whole army, but the words come from the open part alone."""
    untold = Counter((problem.rule, problem.where) for problem in whole.problems)
    problems = []
    for problem in shown.problems:
        if untold[problem.rule, problem.where] > 0:
            untold[problem.rule, problem.where] -= 1
            problems.append(problem)
    if untold.total():
        problems.append(Problem("secret", _("Something that is left out here breaks a rule.")))
    return problems
