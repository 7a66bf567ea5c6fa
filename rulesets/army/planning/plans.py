"""A legal army near a roster, with what changes on the way there."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rulesets.army.checking.entry_problems import entry_problems
from rulesets.army.checking.replacements import misspelt_unit
from rulesets.army.checking.review import LEFT_OUT, Review, review
from rulesets.army.model import edits
from rulesets.army.model.gear import gear_name, gear_names, outfit_of
from rulesets.army.model.muster import count_models, count_points, muster
from rulesets.army.model.roster import Roster, Squad, squad_titles
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.usual_squads import squads_for, usual_size
from rulesets.army.planning.integer_programme import value_of
from rulesets.army.planning.kits import Freedom, Kit, with_cheapest_choices
from rulesets.army.planning.legal_armies import LegalArmies
from rulesets.language import _, format_list, format_number, pgettext
from rulesets.problems import Refusal


class NoLegalArmy(Refusal):
    pass


@dataclass(frozen=True)
class SquadChange:
    unit: str
    title: str
    before: int
    after: int
    #: A new squad's gear, or what an old one does without.
    gear: str = ""
    #: It stands for so many new squads that are alike.
    times: int = 1

    @property
    def subject(self) -> str:
        return f"{self.title} ({self.gear})" if self.gear else self.title

    @property
    def start(self) -> str:
        """The models before. `0` would be misread by someone who has other squads of the unit."""
        return format_number(self.before) if self.before else pgettext("squad", "new")

    @property
    def outcome(self) -> str:
        """The models afterwards, such as `20` or `4 × 20`."""
        return " × ".join(map(format_number, [self.times] * (self.times > 1) + [self.after]))


@dataclass(frozen=True)
class Plan:
    before: Review
    after: Review
    changes: Sequence[SquadChange] = ()
    #: What had to change whatever the counts, such as forbidden gear.
    remarks: Sequence[str] = ()

    @property
    def roster(self) -> Roster:
        return self.after.muster.roster

    @property
    def changes_nothing(self) -> bool:
        return self.roster == self.before.muster.roster

    @property
    def summary(self) -> str:
        # Models that only move to another squad of their unit are neither added nor removed.
        gains: Counter[str] = Counter()
        for change in self.changes:
            gains[change.unit] += (change.after - change.before) * change.times
        return _(
            "{added} added, {removed} removed. The army then has {models} for {points}."
        ).format(
            added=count_models((+gains).total()),
            removed=format_number((-gains).total()),
            models=count_models(self.roster.models),
            points=count_points(self.after.muster.points),
        )


@dataclass(frozen=True)
class Groundwork:
    """A roster without the faults that no count of models mends."""

    before: Review
    start: Review
    struck: Sequence[SquadChange]
    remarks: Sequence[str]
    #: The positions of the squads that are locked only for this search.
    held: Collection[int] = ()

    def as_it_is(self) -> Plan:
        squads = self._unlocked(self.start.muster.roster.squads)
        return Plan(self.before, self._review(squads), self.struck, self.remarks)

    def _unlocked(self, squads: Sequence[Squad]) -> list[Squad]:
        return [s.but(locked=False) if at in self.held else s for at, s in enumerate(squads)]

    def _review(self, squads: Sequence[Squad]) -> Review:
        start = self.start.muster
        return review(edits.with_squads(start.roster, squads), start.ruleset)

    def plan(self, armies: LegalArmies, solution: list[int], *, evenly: bool = False) -> Plan:
        """The plan that a solution stands for. `evenly` keeps the proportions of alike squads."""
        roster, ruleset = self.start.muster.roster, self.start.muster.ruleset
        squads, fresh = list(roster.squads), []
        for kit in armies.kits:
            old = [roster.squads[at] for at in kit.positions]
            new = _squads_of(kit, old, solution, ruleset, evenly=evenly)
            for at, squad in zip(kit.positions, new, strict=False):
                squads[at] = squad
            fresh += [squad for squad in new[len(old) :] if squad.count]
        places = {unit: at for at, unit in enumerate(ruleset.units)}
        fresh.sort(key=lambda squad: places[squad.unit])
        pairs = list(zip(roster.squads, self._unlocked(squads), strict=True))
        kept = [new for old, new in pairs if new.count or not old.count]
        after = self._review([*kept, *fresh])
        if not after.legal:
            raise too_large()
        changes = [*self.struck, *_changes(pairs, fresh, ruleset)]
        return Plan(self.before, after, changes, self.remarks)


def _changes(
    pairs: Sequence[tuple[Squad, Squad]], fresh: Sequence[Squad], ruleset: Ruleset
) -> Iterator[SquadChange]:
    titles = squad_titles([old for old, _new in pairs], ruleset)
    for title, (old, new) in zip(titles, pairs, strict=True):
        lost = [gear_name(item, ruleset) for item in old.gear if new.count and item not in new.gear]
        if lost or old.count != new.count:
            without = _("without {items}").format(items=format_list(lost)) if lost else ""
            yield SquadChange(old.unit, title, old.count, new.count, without)
    for squad, alike in groupby(fresh):
        gear = gear_names(squad.gear, ruleset)
        yield SquadChange(squad.unit, squad.title(ruleset), 0, squad.count, gear, len(list(alike)))


def groundwork(roster: Roster, ruleset: Ruleset, keep: Collection[str] = ()) -> Groundwork:
    """Takes out unknown units and forbidden gear, and makes the required choices."""
    before = review(roster, ruleset)
    if any(problem.rule == LEFT_OUT for problem in before.problems):
        message = _("What breaks a rule is left out of this list, so only its owner can mend it.")
        raise NoLegalArmy(message)
    if before.legal and not keep:
        return Groundwork(before, before, (), ())
    roster, struck, remarks = _without_forbidden_entries(roster, ruleset, keep)
    squads: list[Squad] = []
    taken = frozenset(edits.unique_gear_in(roster.squads, ruleset))
    for title, squad in zip(squad_titles(roster.squads, ruleset), roster.squads, strict=True):
        chosen = with_cheapest_choices(squad, ruleset, taken) if squad.count else squad
        if added := [gear_name(item, ruleset) for item in chosen.gear[len(squad.gear) :]]:
            taken |= edits.unique_gear_in([chosen], ruleset)
            message = _("{squad} must choose, and takes {items}.")
            remarks.append(message.format(squad=title, items=format_list(added)))
        squads.append(chosen)
    held = {at for at, squad in enumerate(squads) if squad.unit in keep and not squad.locked}
    locked = (squad.but(locked=True) if at in held else squad for at, squad in enumerate(squads))
    start = review(edits.with_squads(roster, locked), ruleset)
    return Groundwork(before, start, struck, remarks, held)


def too_large() -> NoLegalArmy:
    return NoLegalArmy(_("These numbers are too large to find a legal army exactly."))


def why_none_fits(start: Review) -> NoLegalArmy:
    armies, roster = LegalArmies(start, Freedom.DROP), start.muster.roster
    cheapest = armies.programme.minimise(armies.points)
    has_locks = any(squad.locked for squad in roster.squads)
    if cheapest is None or roster.points_limit is None:
        if has_locks:
            return NoLegalArmy(_("No legal army has all the models that are to be kept."))
        return NoLegalArmy(_("No army can meet all the limits of this ruleset at once."))
    message = _("No legal army fits the limit of {limit}: the cheapest costs {points}.")
    if has_locks:
        message = _(
            "No legal army fits the limit of {limit}: "
            "the cheapest with the models that are to be kept costs {points}."
        )
    points = count_points(value_of(armies.points, cheapest))
    return NoLegalArmy(message.format(limit=count_points(roster.points_limit), points=points))


def _without_forbidden_entries(
    roster: Roster, ruleset: Ruleset, keep: Collection[str]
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
    squads, struck, titles = [], [], squad_titles(roster.squads, ruleset)
    for at, squad in enumerate(roster.squads):
        if squad.unit not in own and (squad.locked or squad.unit in keep):
            message = _("{squad} is to be kept, but cannot serve in this army.")
            raise NoLegalArmy(message.format(squad=titles[at]))
        if squad.unit not in own:
            struck.append(SquadChange(squad.unit, titles[at], squad.count, 0))
            continue
        plain = squad.but(profile={}) if at in misfit else squad
        plain = plain.but(secret=plain.secret_gear)
        squads.append(edits.with_gear(plain, outfit_of(plain, ruleset).carried))
    return edits.with_squads(roster, squads), struck, remarks


def _squads_of(
    kit: Kit, old: Sequence[Squad], solution: list[int], ruleset: Ruleset, *, evenly: bool
) -> list[Squad]:
    """A kit's solved numbers as squads: the old ones with new counts and gear, then any new."""
    dropped = [item for item, switch in kit.kept.items() if not solution[switch]]
    template = edits.without_gear(kit.squad, dropped, ruleset).but(name="", notes="", locked=False)
    total, size = solution[kit.models], usual_size(ruleset, kit.unit)
    # Unnamed squads give up their models first, from the last.
    order = sorted(range(len(old)), key=lambda at: (not old[at].count, not old[at].name, at))
    counts = [old[at].count for at in order if old[at].count]
    if evenly and counts:
        size = max(size, kit.count // len(counts))
    if kit.squads is not None:
        wanted = solution[kit.squads]
    elif total > kit.count:
        room = sum(max(0, size - count) for count in counts)
        wanted = max(1, len(counts) + squads_for(max(0, total - kit.count - room), size))
    elif evenly and total < kit.count:
        wanted = min(total, len(counts), max(1, squads_for(total, size)))
    else:
        wanted = sum(map(bool, _without_the_last(counts, kit.count - total)))
    counts = [*counts, *[0] * wanted][:wanted]
    if not evenly:
        counts = _without_the_last(counts, max(0, sum(counts) - total))
    counts = _levelled(counts, total, outfit_of(template, ruleset).sizes)
    by_place = dict(zip(order, counts, strict=False))
    resized = [
        edits.without_gear(squad, dropped, ruleset).but(count=by_place.get(at, 0))
        for at, squad in enumerate(old)
    ]
    kept = (new if new != squad else squad for squad, new in zip(old, resized, strict=True))
    return [*kept, *(template.but(count=count) for count in counts[len(old) :])]


def _without_the_last(counts: Sequence[int], models: int) -> list[int]:
    left = []
    for count in reversed(counts):
        left.append(max(0, count - models))
        models = max(0, models - count)
    return left[::-1]


def _levelled(counts: Sequence[int], total: int, sizes: range) -> list[int]:
    """Counts within the sizes that add up to the total. The small grow, or the large shrink."""
    if not counts:
        return []
    if 0 in counts and sum(counts) == total:
        return edits.even_parts(total, len(counts))
    counts = [max(sizes.start, min(count, sizes.stop - 1)) for count in counts]
    level_off = max if sum(counts) < total else min
    level = bisect_right(
        range(total + 1), total, key=lambda n: sum(level_off(c, n) for c in counts)
    )
    low, high = ([level_off(count, n) for count in counts] for n in (level - 1, level))
    rising = [at for at in range(len(counts)) if high[at] > low[at]]
    for at in rising[: total - sum(low)]:
        low[at] += 1
    return low
