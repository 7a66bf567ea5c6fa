"""Everything that is wrong with a ruleset that can be read. `where` is the place of each."""

from collections.abc import Iterator, Sequence
from functools import partial

from rulesets.army.checking.ladder import Rung
from rulesets.army.checking.review import Review, review
from rulesets.army.model.gear import fitting
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_tree import REMOVED, entries_in, value_at
from rulesets.army.planning.integer_programme import total_of
from rulesets.army.planning.legal_armies import LegalArmies
from rulesets.homebrew import revisions
from rulesets.homebrew.draft import BuiltRuleset, RulesetDraft
from rulesets.homebrew.references import Fault, quoted_limit, reference_faults
from rulesets.language import _, format_list, format_number
from rulesets.problems import Fix, Problem
from rulesets.progress import Progress, unwatched


def _empty_army(ruleset: Ruleset, people: str) -> Review:
    return review(Roster(ruleset="any", people=people or None), ruleset)


def _can_field(ruleset: Ruleset, people: str, limits: Sequence[int], *ranks: str) -> bool:
    """Whether these limits allow an army with a model of each rank. `""` stands for any."""
    ruleset = ruleset.but(limits=tuple(ruleset.limits[at] for at in limits))
    armies = LegalArmies(_empty_army(ruleset, people), any_points_limit=True)
    for rank in ranks:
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


def _without_limit(built: BuiltRuleset, at: int, _draft: RulesetDraft) -> RulesetDraft:
    return revisions.with_limits(built, [built.tree["limits"][at]])


def _blaming(
    built: BuiltRuleset, rule: str, message: str, culprits: Sequence[int]
) -> Problem[RulesetDraft]:
    quoted = (quoted_limit(built.ruleset.limits[at], built.ruleset) for at in culprits)
    label = _("Remove the Last of These") if len(culprits) > 1 else _("Remove It")
    fix = Fix(label, partial(_without_limit, built, culprits[-1]))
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


def _of_people(
    built: BuiltRuleset, people: str, progress: Progress
) -> Iterator[Problem[RulesetDraft]]:
    ruleset = built.ruleset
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
    progress(0)
    # Usually one army shows that every rank can open.
    if not limits or _can_field(ruleset, people, limits, "", *(rung.id for rung in manned)):
        return
    for rung in (None, *manned):
        progress(0)
        rank = rung.id if rung else ""
        if _can_field(ruleset, people, limits, rank):
            continue
        if culprits := _culprits(ruleset, people, limits, rank, progress):
            if rung is None:
                message = _("{people}: no army can meet these limits:").format(people=name)
                yield _blaming(built, "impossible_limits", message, culprits)
            else:
                message = _("{people}: these limits keep {rank} shut:")
                message = message.format(people=name, rank=rung.name)
                yield _blaming(built, "shut_rank", message, culprits)
        return


def dead_ends(built: BuiltRuleset, progress: Progress) -> Iterator[Problem[RulesetDraft]]:
    for people in built.ruleset.peoples or [""]:
        yield from _of_people(built, people, progress)


def faults_of(built: BuiltRuleset, progress: Progress = unwatched) -> list[Fault]:
    return [*reference_faults(built), *dead_ends(built, progress)]


def gaps_in(built: BuiltRuleset) -> Iterator[str]:
    """What the draft's own units and limits leave open, perhaps on purpose."""
    ruleset = built.ruleset
    counted = (key for x in ruleset.limits for key in (*x.categories, *x.of, *x.excludes))
    for key in dict.fromkeys(filter(ruleset.categories.__contains__, counted)):
        if not (ruleset.units_in(key) or key in ruleset.granted_categories):
            message = _("A limit counts {category}, but no unit is in that category.")
            yield message.format(category=ruleset.category_name(key))
    for key in filter(ruleset.units.__contains__, entries_in(built.draft.tree, "units")):
        unit = ruleset.units[key]
        if value_at(built.base, ("units", key)) is not None:
            continue
        if lacking := [
            stat for stat in ruleset.stats if stat not in fitting(unit.profile, ruleset)
        ]:
            names = format_list(map(ruleset.stat_heading, lacking), either=True)
            yield _("{unit} has no {values}.").format(unit=unit.name, values=names)
        if unit.rank is None and ruleset.people(unit.people).ranks:
            yield _("{unit} has no rank, so the ladder does not limit it.").format(unit=unit.name)
        elif unit.people is None:
            peoples = ruleset.peoples.values()
            if free := [str(p.name) for p in peoples if p.ranks and unit.rank not in p.ranks]:
                message = _("{unit} has no people, so {peoples} may take it outside their ladder.")
                yield message.format(unit=unit.name, peoples=format_list(free))


def line_of_fault(built: BuiltRuleset, fault: Fault) -> int | None:
    """Where the draft's own file holds it; `None` if the fault lies in the base."""
    own, place = built.draft.tree, fault.where
    if value_at(own, place[:1]) is None:
        return None
    if place[0] == "limits" and fault.rule != "stray_removal":
        limit = value_at(built.tree, place[:2])
        if own["limits"] == REMOVED or limit not in own["limits"]:
            return None
        place = ("limits", own["limits"].index(limit), *place[2:])
    elif value_at(own, place[:2]) is None:
        return None
    return built.draft.as_read().error("", *place).line
