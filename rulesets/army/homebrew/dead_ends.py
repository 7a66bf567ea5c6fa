"""Limits that no army can meet and ranks that can never open, whatever points are agreed."""

from collections.abc import Iterator, Sequence
from functools import partial

from rulesets.army.homebrew import revisions
from rulesets.army.homebrew.draft import Brew, Draft
from rulesets.army.homebrew.references import quoted_limit
from rulesets.army.integer_programme import total_of
from rulesets.army.ladder import Rung
from rulesets.army.legal_armies import LegalArmies
from rulesets.army.review import Review, review
from rulesets.army.roster import Roster
from rulesets.army.ruleset import Ruleset
from rulesets.language import _, format_number
from rulesets.problems import Fix, Problem
from rulesets.progress import Progress


def _empty_army(ruleset: Ruleset, people: str) -> Review:
    return review(Roster(ruleset="any", people=people or None), ruleset)


def _can_field(ruleset: Ruleset, people: str, limits: Sequence[int], rank: str = "") -> bool:
    """Whether these limits allow an army with any model, or with one of this rank."""
    ruleset = ruleset.but(limits=tuple(ruleset.limits[at] for at in limits))
    armies = LegalArmies(_empty_army(ruleset, people), any_points_limit=True)
    kits = (kit for kit in armies.kits if not rank or ruleset.units[kit.unit].rank == rank)
    armies.programme.at_least(total_of(kit.models for kit in kits), 1)
    return armies.programme.minimise({}) is not None


def _culprits(
    ruleset: Ruleset, people: str, limits: Sequence[int], rank: str, progress: Progress
) -> list[int]:
    """Limits that cannot be met together, of which none can be spared."""
    found: list[int] = []
    while limits and _can_field(ruleset, people, found, rank):
        can, cannot = 0, len(limits)
        while cannot - can > 1:
            progress(0)
            middle = (can + cannot) // 2
            if _can_field(ruleset, people, [*found, *limits[:middle]], rank):
                can = middle
            else:
                cannot = middle
        found, limits = [limits[can], *found], limits[:can]
    return found


def _without_limit(brew: Brew, at: int, _draft: Draft) -> Draft:
    return revisions.with_limits(brew, [brew.tree["limits"][at]])


def _blaming(brew: Brew, rule: str, message: str, culprits: Sequence[int]) -> Problem[Draft]:
    quoted = (quoted_limit(brew.ruleset.limits[at], brew.ruleset) for at in culprits)
    label = _("Remove the Last of These") if len(culprits) > 1 else _("Remove It")
    fix = Fix(label, partial(_without_limit, brew, culprits[-1]))
    return Problem(rule, " ".join([message, *quoted]), ("limits", culprits[-1]), fixes=(fix,))


def _why_shut(rung: Rung, most_below: int) -> str:
    opening = rung.threshold_for(1)
    if opening is None or rung.below is None:
        return _("No step allows even one model of its contingent.")
    if not most_below:
        return _("{below}, which opens it, has no units.").format(below=rung.below.name)
    return _("It needs {needed} models in {below}, which can never have more than {most}.").format(
        needed=format_number(opening.needed_below),
        below=rung.below.name,
        most=format_number(most_below),
    )


def _shut_by_the_ladder(rungs: Sequence[Rung]) -> tuple[Rung, str] | None:
    """The lowest rank that stays shut however the ranks below it are filled."""
    most: dict[str, int] = {}
    for rung in rungs:
        below = most[rung.below.id] if rung.below else 0
        allowed = max((t.allowed for t in rung.thresholds if t.needed_below <= below), default=0)
        if not allowed:
            return rung, _why_shut(rung, below)
        most[rung.id] = allowed if any(branch.units for branch in rung.branches) else 0
    return None


def _of_people(brew: Brew, people: str, progress: Progress) -> Iterator[Problem[Draft]]:
    ruleset = brew.ruleset
    name = ruleset.people(people).name or ruleset.title
    if not ruleset.units_of(people):
        if people:
            message = _("{people}: there is no unit for this people yet.").format(people=name)
            yield Problem("no_units", message, ("peoples", people))
        return
    never = _("{people}: {rank} can never open.")
    rungs = _empty_army(ruleset.but(limits=()), people).rungs
    if shut := _shut_by_the_ladder(rungs):
        message = f"{never.format(people=name, rank=shut[0].name)} {shut[1]}"
        yield Problem("shut_rank", message, ("peoples", people, "ranks", shut[0].id))
        rungs = rungs[: rungs.index(shut[0])]
    limits = [at for at, limit in enumerate(ruleset.limits) if limit.people in (None, people)]
    manned = [rung for rung in rungs if any(branch.units for branch in rung.branches)]
    for rung in (None, *manned) if limits else ():
        progress(0)
        rank = rung.id if rung else ""
        if _can_field(ruleset, people, limits, rank):
            continue
        if culprits := _culprits(ruleset, people, limits, rank, progress):
            if rung is None:
                message = _("{people}: no army can meet these limits:").format(people=name)
                yield _blaming(brew, "impossible_limits", message, culprits)
            else:
                message = _("{people}: these limits keep {rank} shut:")
                message = message.format(people=name, rank=rung.name)
                yield _blaming(brew, "shut_rank", message, culprits)
        return


def dead_ends(brew: Brew, progress: Progress) -> Iterator[Problem[Draft]]:
    for people in brew.ruleset.peoples or [""]:
        yield from _of_people(brew, people, progress)
