"""Repair and fill: the provably best legal army near a roster."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.army.checking.entry_problems import entry_problems
from rulesets.army.checking.replacements import misspelt_unit
from rulesets.army.checking.review import LEFT_OUT, Review, review
from rulesets.army.model import edits
from rulesets.army.model.gear import outfit_of
from rulesets.army.model.muster import count_models, count_points, muster
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.planning.integer_programme import Number, Terms, combined, total_of, value_of
from rulesets.army.planning.legal_armies import SPARE_MODELS, Kit, LegalArmies
from rulesets.language import _, format_number
from rulesets.problems import Problem, Refusal

# Among equally good armies a second search looks for the most natural, for so many nodes.
_TIE_BREAK_NODES = 30
# Rules that allow so many more models are taken to set no end.
_ENDLESS = 100_000


class NoLegalArmy(Refusal):
    pass


@dataclass(frozen=True)
class SquadChange:
    title: str
    before: int
    after: int


@dataclass(frozen=True)
class Plan:
    before: Review
    after: Review
    changes: Sequence[SquadChange]
    #: What had to go besides models, such as forbidden gear.
    remarks: Sequence[str]

    @property
    def roster(self) -> Roster:
        return self.after.muster.roster

    @property
    def summary(self) -> str:
        return _(
            "{added} added, {removed} removed. The army then has {models} for {points}."
        ).format(
            added=count_models(sum(max(0, c.after - c.before) for c in self.changes)),
            removed=format_number(sum(max(0, c.before - c.after) for c in self.changes)),
            models=count_models(self.roster.models),
            points=count_points(self.after.muster.points),
        )


def repair(roster: Roster, ruleset: Ruleset) -> Plan:
    """The legal roster with the fewest models added and removed."""
    before = _review_to_change(roster, ruleset)
    if before.legal:
        return Plan(before, before, (), ())
    cleaned, struck, remarks = _without_forbidden_entries(roster, ruleset)
    start = review(cleaned, ruleset)
    armies = _affordable(start)
    programme = armies.programme
    # |models - count| is the models added, plus those removed: models - count + 2 * removed.
    removed = [programme.variable(kit.count) for kit in armies.kits]
    for kit, lost in zip(armies.kits, removed, strict=True):
        programme.at_least({kit.models: 1, lost: 1}, kit.count)
    changes = combined((1, armies.models), (2, total_of(removed)))
    taste = combined(
        (1, _addition_costs(armies)),
        (6 * len(armies.kits), total_of(removed)),
        (1, _removal_costs(armies, removed, cleaned)),
    )
    solution = _best(armies, changes, taste)
    if solution is None:
        raise NoLegalArmy(_why_none_fits(start))
    return _plan(before, start, armies, solution, struck, remarks)


def fill(roster: Roster, ruleset: Ruleset) -> Plan:
    """Add models up to the points limit, or without one to the largest army."""
    start = _review_to_change(roster, ruleset)
    if forbidden := next(entry_problems(start.muster), None):
        raise _repair_first(forbidden)
    has_limit = roster.points_limit is not None
    armies = _affordable(start, keep_all=True) if has_limit else _with_an_end(start)
    taste = _addition_costs(armies)
    if has_limit:
        taste = {v: cost * max(1, armies.points.get(v, 1)) for v, cost in taste.items()}
    solution = _best(armies, combined((-1, armies.points if has_limit else armies.models)), taste)
    if solution is None:
        raise _why_not_filled(start)
    return _plan(start, start, armies, solution, (), ())


def _review_to_change(roster: Roster, ruleset: Ruleset) -> Review:
    verdict = review(roster, ruleset)
    if any(problem.rule == LEFT_OUT for problem in verdict.problems):
        message = _("What breaks a rule is left out of this list, so only its owner can mend it.")
        raise NoLegalArmy(message)
    return verdict


def _why_not_filled(start: Review) -> NoLegalArmy:
    if _affordable(start).programme.minimise({}) is None:
        return NoLegalArmy(_why_none_fits(start))
    if start.legal:
        return _too_large()
    excesses = (p for p in start.problems if p.found and p.limit is not None and p.found > p.limit)
    return _repair_first(next(excesses, start.problems[0]))


def _with_an_end(start: Review) -> LegalArmies:
    """The armies to fill up to without a points limit, if the rules themselves set an end."""

    def can_outgrow(spare: int) -> bool:
        armies = LegalArmies(start, keep_all=True, spare=2 * spare)
        free = [kit for kit in armies.kits if kit.open_ended]
        least = sum(kit.count for kit in free) + spare
        armies.programme.at_least(total_of(kit.models for kit in free), least)
        return bool(free) and armies.programme.minimise({}) is not None

    for spare in (SPARE_MODELS, _ENDLESS):
        if not can_outgrow(spare):
            return LegalArmies(start, keep_all=True, spare=spare)
    raise NoLegalArmy(_("This game has no largest army. Set a points limit to fill up to."))


def _too_large() -> NoLegalArmy:
    return NoLegalArmy(_("These numbers are too large to find a legal army exactly."))


def _repair_first(cause: Problem[Roster]) -> NoLegalArmy:
    message = _("Adding models cannot make this army legal, so repair it first. {cause}")
    return NoLegalArmy(message.format(cause=cause.message))


def _affordable(start: Review, *, keep_all: bool = False) -> LegalArmies:
    armies = LegalArmies(start, keep_all=keep_all)
    if (limit := start.muster.roster.points_limit) is not None:
        armies.programme.at_most(armies.points, limit)
    return armies


def _why_none_fits(start: Review) -> str:
    armies = LegalArmies(start)
    cheapest = armies.programme.minimise(armies.points)
    limit = start.muster.roster.points_limit
    if cheapest is None or limit is None:
        return _("No army can meet all the limits of this ruleset at once.")
    message = _("No legal army fits the limit of {limit}: the cheapest costs {points}.")
    return message.format(
        limit=count_points(limit), points=count_points(value_of(armies.points, cheapest))
    )


def _addition_costs(armies: LegalArmies) -> Terms:
    """Costs that favour the player's own squads, then usual gear, then the first units."""
    kits = armies.kits
    costs: dict[int, Number] = {
        kit.models: 1 if kit.positions else len(kits) * (1 + 2 * kit.stripped) + place
        for place, kit in enumerate(kits)
    }
    for kit in kits:
        if kit.squads is not None:
            regrouped = armies.programme.variable(max(kit.most, len(kit.positions)))
            armies.programme.at_least({regrouped: 1, kit.squads: 1}, len(kit.positions))
            armies.programme.at_most({regrouped: -1, kit.squads: 1}, len(kit.positions))
            costs[regrouped] = len(kits)
    return costs


def _removal_costs(armies: LegalArmies, removed: Sequence[int], roster: Roster) -> Terms:
    """Costs that spare named squads, and the last model of a kit, which takes its gear along."""
    programme = armies.programme
    costs: dict[int, Number] = {}
    for kit, lost in zip(armies.kits, removed, strict=True):
        if kit.count:
            squads = (roster.squads[at] for at in kit.positions)
            unnamed = sum(squad.count for squad in squads if not squad.name)
            named_lost, wiped_out = programme.variable(kit.count), programme.variable(1)
            programme.at_most({lost: 1, named_lost: -1}, unnamed)
            programme.at_least({kit.models: 1, wiped_out: 1}, 1)
            costs |= {named_lost: 1, wiped_out: 2}
    return costs


def _best(armies: LegalArmies, costs: Terms, taste: Terms) -> list[int] | None:
    optimal = armies.programme.minimise(costs)
    if optimal is None:
        return None
    armies.programme.at_most(costs, value_of(costs, optimal))
    return armies.programme.minimise(taste, _TIE_BREAK_NODES) or optimal


def _without_forbidden_entries(
    roster: Roster, ruleset: Ruleset
) -> tuple[Roster, list[SquadChange], list[str]]:
    """Takes out unknown units and forbidden gear, which no count of models makes legal."""
    remarks = []
    for rule in ("unknown_people", "unknown_branch"):
        for problem in entry_problems(muster(roster.but(squads=()), ruleset)):
            if problem.rule == rule:
                roster = problem.fixes[-1].apply(roster)
                remarks.append(f"{problem.message} → {problem.fixes[-1].label}")
    for problem in entry_problems(muster(roster, ruleset)):
        is_offered = problem.rule == "unknown_unit" and len(problem.fixes) > 1
        if is_offered and misspelt_unit(roster.squads[int(problem.where[0])].unit, roster, ruleset):
            roster = problem.fixes[0].apply(roster)
            remarks.append(f"{problem.message} → {problem.fixes[0].label}")
    problems = list(entry_problems(muster(roster, ruleset)))
    remarks += [f"{problem.message} → {problem.fixes[-1].label}" for problem in problems]
    misfit = {at for problem in problems if problem.rule == "profile" for at in problem.where}
    own = ruleset.units_of(roster.people)
    squads, struck = [], []
    for at, squad in enumerate(roster.squads):
        if squad.unit not in own:
            struck.append(SquadChange(squad.title(ruleset), squad.count, 0))
            continue
        plain = squad.but(profile={}) if at in misfit else squad
        plain = plain.but(secret=plain.secret_gear)
        squads.append(edits.with_gear(plain, outfit_of(plain, ruleset).carried))
    return edits.with_squads(roster, squads), struck, remarks


def _resized(squads: list[Squad], kit: Kit, solution: list[int]) -> list[Squad]:
    """The kit's squads with their new counts; any new squad follows the old ones."""
    squads = squads or [Squad(unit=kit.unit, count=0, gear=kit.gear)]
    counts = [squad.count for squad in squads]
    difference = solution[kit.models] - kit.count
    growing = [at for at, count in enumerate(counts) if count] or [0]
    for turn, at in enumerate(growing):
        counts[at] += (max(0, difference) + len(growing) - 1 - turn) // len(growing)
    # Unnamed squads give up their models first, from the last.
    for at in sorted(range(len(squads)), key=lambda at: (bool(squads[at].name), -at)):
        taken = min(counts[at], max(0, -difference))
        counts[at] -= taken
        difference += taken
    if kit.squads is not None:
        _regroup(counts, solution[kit.squads])
    template = squads[0].but(name="", notes="")
    return [
        (squads[at] if at < len(squads) else template).but(count=n) for at, n in enumerate(counts)
    ]


def _regroup(counts: list[int], wanted: int) -> None:
    while len(manned := [at for at, count in enumerate(counts) if count]) > wanted:
        counts[manned[-2]] += counts[manned[-1]]
        counts[manned[-1]] = 0
    for _missing in range(wanted - len(manned)):
        largest = counts.index(max(counts))
        counts.append(counts[largest] // 2)
        counts[largest] -= counts[-1]


def _plan(
    before: Review,
    start: Review,
    armies: LegalArmies,
    solution: list[int],
    struck: Sequence[SquadChange],
    remarks: Sequence[str],
) -> Plan:
    roster, ruleset = start.muster.roster, start.muster.ruleset
    squads, fresh = list(roster.squads), []
    for kit in armies.kits:
        resized = _resized([roster.squads[at] for at in kit.positions], kit, solution)
        for at, squad in zip(kit.positions, resized, strict=False):
            squads[at] = squad
        fresh += [squad for squad in resized[len(kit.positions) :] if squad.count]
    pairs = list(zip(roster.squads, squads, strict=True))
    changes = [
        *struck,
        *(SquadChange(a.title(ruleset), a.count, b.count) for a, b in pairs if a.count != b.count),
        *(SquadChange(squad.title(ruleset), 0, squad.count) for squad in fresh),
    ]
    kept = [new for old, new in pairs if new.count or not old.count]
    after = review(edits.with_squads(roster, [*kept, *fresh]), ruleset)
    if not after.legal:
        raise _too_large()
    return Plan(before, after, changes, remarks)
