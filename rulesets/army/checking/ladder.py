"""The ladder of ranks: how far each is open, given the models below it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulesets.army.model.muster import Muster
from rulesets.army.model.peoples import Rank, Step
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_number, ngettext

#: The one "branch" of a rank that has none.
WHOLE_RANK = ""


@dataclass(frozen=True)
class Threshold:
    """A step of the ladder, in models."""

    step: Step
    needed_below: int
    allowed: int
    allowed_other: int


@dataclass(frozen=True)
class Branch:
    id: str
    name: str
    units: Sequence[str]
    used: int
    allowed: int
    #: The most that adding models can reach; it may make this the chosen branch.
    reach: int
    chosen: bool


@dataclass(frozen=True)
class Rung:
    """One rank of one roster."""

    id: str
    rank: Rank
    contingent: int
    #: The rank that opens it. `None` for the lowest, and for one outside the ladder.
    below: "Rung | None"
    thresholds: Sequence[Threshold]
    #: How many of the thresholds are met.
    reached: int
    branches: Sequence[Branch]
    pinned: bool

    @property
    def name(self) -> str:
        return str(self.rank.name)

    @property
    def chosen(self) -> Branch:
        return next(branch for branch in self.branches if branch.chosen)

    @property
    def locked(self) -> bool:
        return self.chosen.allowed == 0

    def place(self, branch: Branch) -> str:
        return f"{self.name} ({branch.name})" if branch.id else self.name

    @property
    def opening_place(self) -> str:
        """Where models open the next rank: any branch, while none is pinned or manned."""
        return self.place(self.chosen) if self.pinned or self.chosen.used else self.name

    def threshold_for(self, models: int) -> Threshold | None:
        """The first step that allows the chosen branch so many models."""
        return next((step for step in self.thresholds if step.allowed >= models), None)

    @property
    def next_threshold(self) -> Threshold | None:
        """The first step that allows more than now."""
        return self.threshold_for(self.chosen.allowed + 1)

    @property
    def missing_below(self) -> int:
        """How many models the rank below lacks for the next threshold."""
        step = self.next_threshold
        return step.needed_below - self.below.chosen.used if step and self.below else 0

    def next_step(self) -> str:
        """What would allow more, in words; empty at the top step."""
        step, missing = self.next_threshold, self.missing_below
        if step is None or self.below is None:
            return ""
        if self.locked:
            message = ngettext(
                "{missing} more model in {below} opens it for {allowed}.",
                "{missing} more models in {below} open it for {allowed}.",
                missing,
            )
        else:
            message = ngettext(
                "{missing} more model in {below} allows {allowed}.",
                "{missing} more models in {below} allow {allowed}.",
                missing,
            )
        return message.format(
            missing=format_number(missing),
            below=self.below.opening_place,
            allowed=format_number(step.allowed),
        )


def units_by_place(ruleset: Ruleset, people: str | None) -> Mapping[tuple[str, str], list[str]]:
    """Unit ids by rank and branch. A unit that names no branch of its rank is in the first."""

    def derive() -> dict[tuple[str, str], list[str]]:
        ranks = ruleset.people(people).ranks
        places: dict[tuple[str, str], list[str]] = {}
        for key, unit in ruleset.units_of(people).items():
            if unit.rank and unit.rank in ranks:
                branches = ranks[unit.rank].branches or (WHOLE_RANK,)
                branch = unit.branch if unit.branch in branches else branches[0]
                places.setdefault((unit.rank, branch), []).append(key)
        return places

    return ruleset.remember(("places", ruleset.people_id(people)), derive)


def contingent_of(rank: Rank, roster: Roster) -> int:
    times: int = 1 if rank.times == "once" else getattr(roster, rank.times)
    return rank.contingent * times


def _threshold(step: Step, contingent: int, contingent_below: int, ruleset: Ruleset) -> Threshold:
    rulings = ruleset.rulings
    allowed = rulings.rounded(step.allows * contingent)
    base = contingent if rulings.other_branch_of == "contingent" else allowed
    other = rulings.rounded(ruleset.ladder.other_branch * base) if allowed else 0
    return Threshold(step, math.ceil(step.below * contingent_below), allowed, other)


_ALWAYS_OPEN = Step.model_construct(below=Fraction(0), allows=Fraction(1))


def climb(muster: Muster) -> list[Rung]:
    """The roster's ranks, from the lowest up."""
    rungs = []
    below = None
    for rank_id, rank in muster.ruleset.people(muster.roster.people).ranks.items():
        rung = _rung(muster, rank_id, rank, None if rank.outside else below)
        rungs.append(rung)
        if not rank.outside:
            below = rung
    return rungs


def _rung(muster: Muster, rank_id: str, rank: Rank, below: Rung | None) -> Rung:
    roster, ruleset = muster.roster, muster.ruleset
    if not ruleset.ladder.steps:
        below = None
    contingent = contingent_of(rank, roster)
    steps = ruleset.ladder.steps if below else (_ALWAYS_OPEN,)
    thresholds = [
        _threshold(s, contingent, below.contingent if below else 0, ruleset) for s in steps
    ]
    reached = sum(t.needed_below <= (below.chosen.used if below else 0) for t in thresholds)
    current = thresholds[reached - 1] if reached else None
    allowed, allowed_other = (current.allowed, current.allowed_other) if current else (0, 0)

    places = units_by_place(ruleset, roster.people)
    units = {key: places.get((rank_id, key), []) for key in rank.branches or (WHOLE_RANK,)}
    used = {key: sum(map(muster.models_of, members)) for key, members in units.items()}
    pinned = roster.branches.get(rank_id) in rank.branches
    chosen = roster.branches[rank_id] if pinned else max(used, key=used.__getitem__)
    can_switch = not pinned and used[chosen] <= allowed_other
    branches = [
        Branch(
            key,
            ruleset.people(roster.people).branch_name(key),
            units[key],
            used[key],
            allowed if key == chosen else allowed_other,
            allowed if key == chosen or can_switch else allowed_other,
            key == chosen,
        )
        for key in units
    ]
    return Rung(rank_id, rank, contingent, below, thresholds, reached, branches, pinned)


def why_full(rung: Rung, branch: Branch) -> str:
    """Why this branch takes no more models."""
    if rung.locked:
        return _("Locked: {step}").format(step=rung.next_step() or _("No step opens it."))
    if branch.reach < rung.chosen.allowed:
        return _("{chosen} is the chosen branch, so {other} may have only {allowed}.").format(
            chosen=rung.chosen.name, other=branch.name, allowed=format_number(branch.allowed)
        )
    return rung.next_step() or _("{place}: the rank is full.").format(place=rung.place(branch))
