"""Fill and Scale: an army that someone would field, at exactly the points."""

from dataclasses import replace
from fractions import Fraction

from rulesets.army.checking.entry_problems import entry_problems
from rulesets.army.checking.review import Review, review
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.planning.integer_programme import combined, total_of, value_of
from rulesets.army.planning.kits import SPARE_MODELS, Freedom
from rulesets.army.planning.legal_armies import LegalArmies
from rulesets.army.planning.mix import Shares, leaned, shares_in, usual_shares
from rulesets.army.planning.plans import NoLegalArmy, Plan, groundwork, too_large, why_none_fits
from rulesets.army.planning.shaping import Shape
from rulesets.language import _
from rulesets.problems import Problem

# Rules that allow so many more models are taken to set no end.
_ENDLESS = 100_000


def fill(roster: Roster, ruleset: Ruleset, lean: str | None = None) -> Plan:
    """Adds models up to the points limit, or without one to the largest army.

    `lean` is the troop type to have more of.
    """
    ground = groundwork(roster, ruleset)
    if forbidden := next(entry_problems(ground.before.muster), None):
        raise _repair_first(forbidden)
    start = ground.start
    if roster.points_limit is None:
        armies = _with_an_end(start)
    else:
        armies = LegalArmies(start, Freedom.ADD).within_limit()
    solution = _fullest(armies, leaned(usual_shares(start.muster), lean), lean=lean)
    if solution is None:
        raise _why_not_filled(start)
    return ground.plan(armies, solution)


def scale(roster: Roster, ruleset: Ruleset, points: int, lean: str | None = None) -> Plan:
    """The army for another points limit, in its own proportions as far as the rules allow."""
    ground = groundwork(roster.but(points_limit=points), ruleset)
    ground, start = replace(ground, before=review(roster, ruleset)), ground.start
    factor, shares = None, usual_shares(start.muster)
    if start.muster.points and points:
        factor, shares = points / Fraction(start.muster.points), shares_in(start.muster)
    if lean and lean not in shares and lean in usual_shares(start.muster):
        shares = {**shares, lean: Fraction(1, 100)}
    for freedom in (Freedom.REMOVE, Freedom.DROP):
        armies = LegalArmies(start, freedom).within_limit()
        if (solution := _fullest(armies, leaned(shares, lean), factor)) is not None:
            return ground.plan(armies, solution, evenly=True)
    raise why_none_fits(start)


def _fullest(
    armies: LegalArmies, shares: Shares, factor: Fraction | None = None, lean: str | None = None
) -> list[int] | None:
    """A well-shaped army among those that spend the most; `None` if no army is legal."""
    limit = armies.start.muster.roster.points_limit
    spread = None
    if limit is not None:
        # An army that meets the limit exactly needs no proof that none spends more.
        shape = Shape(armies, limit, shares, factor, lean)
        if (spread := shape.spread()) and (exact := shape.rounded(spread, limit, freely=False)):
            return exact
    spent = armies.models if limit is None else armies.points
    if (fullest := armies.programme.minimise(combined((-1, spent)))) is None:
        return None
    most = value_of(spent, fullest)
    shape = Shape(armies, most, shares, factor, lean)
    if not (spread := spread or shape.spread()):
        return fullest
    near = None if most == limit else shape.rounded(spread, most, freely=False)
    return near or shape.rounded(spread, most, freely=True) or fullest


def _why_not_filled(start: Review) -> NoLegalArmy:
    if LegalArmies(start, Freedom.DROP).within_limit().programme.minimise({}) is None:
        return why_none_fits(start)
    if start.legal:
        return too_large()
    excesses = (p for p in start.problems if p.found and p.limit is not None and p.found > p.limit)
    return _repair_first(next(excesses, start.problems[0]))


def _with_an_end(start: Review) -> LegalArmies:
    """The armies to fill up to without a points limit, if the rules themselves set an end."""

    def can_outgrow(spare: int) -> bool:
        armies = LegalArmies(start, Freedom.ADD, spare=2 * spare)
        free = [kit for kit in armies.kits if kit.open_ended]
        least = sum(kit.count for kit in free) + spare
        armies.programme.at_least(total_of(kit.models for kit in free), least)
        return bool(free) and armies.programme.minimise({}) is not None

    for spare in (SPARE_MODELS, _ENDLESS):
        if not can_outgrow(spare):
            return LegalArmies(start, Freedom.ADD, spare=spare)
    raise NoLegalArmy(_("This game has no largest army. Set a points limit to fill up to."))


def _repair_first(cause: Problem[Roster]) -> NoLegalArmy:
    message = _("Adding models cannot make this army legal, so repair it first. {cause}")
    return NoLegalArmy(message.format(cause=cause.message))
