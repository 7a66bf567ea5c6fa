"""The legal armies that adding and removing models can make of a roster, as linear rules."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from rulesets.army.checking.bounds import Bound, bounds_for, limit_of
from rulesets.army.checking.ladder import Rung
from rulesets.army.checking.review import Review
from rulesets.army.model.gear import outfit_of, why_not
from rulesets.army.model.roster import Squad
from rulesets.army.planning.integer_programme import (
    IntegerProgramme,
    Number,
    Terms,
    combined,
    total_of,
)
from rulesets.files.limits import MODELS, SQUADS

# A unit that no rule caps still needs a ceiling, and a low one keeps the solver exact.
SPARE_MODELS = 10_000
_LARGEST_POINTS_LIMIT = 100_000_000
_CENT = Fraction(1, 100)


@dataclass(frozen=True)
class Kit:
    """The squads of one unit that have the same gear, and so the same price."""

    unit: str
    gear: tuple[str, ...]
    categories: frozenset[str]
    price: Number
    positions: Sequence[int]
    count: int
    #: The most models that it may get; `open_ended` if only the solver needs that end.
    ceiling: int
    open_ended: bool
    #: It lacks gear that its unit usually comes with.
    stripped: bool
    #: The programme's variables. `squads` exists only where a limit counts squads.
    models: int
    squads: int | None

    @property
    def most(self) -> int:
        return max(self.ceiling, self.count)


class LegalArmies:
    """An integer programme of all legal armies. The points limit is left to the caller."""

    def __init__(
        self,
        review: Review,
        *,
        keep_all: bool = False,
        spare: int = SPARE_MODELS,
        any_points_limit: bool = False,
    ) -> None:
        self._spare = spare
        self.programme = IntegerProgramme()
        self._review = review
        self._roster = review.muster.roster
        self._bounds = bounds_for(review.muster.ruleset, self._roster.people)
        self.kits = self._make_kits(keep_all)
        self._kits_of: dict[str, list[Kit]] = {}
        for kit in self.kits:
            self._kits_of.setdefault(kit.unit, []).append(kit)
        self.models: Terms = total_of(kit.models for kit in self.kits)
        self.points: Terms = {kit.models: kit.price for kit in self.kits}
        self.programme.at_most(self.models, MODELS.most)
        #: What shares are taken of, where the roster has no points limit.
        self._base = self.points
        if any_points_limit:
            self._base = {self.programme.variable(_LARGEST_POINTS_LIMIT, 1): 1}
            self.programme.at_most(combined((1, self.points), (-1, self._base)), 0)
        choices: dict[str, dict[str, int]] = {}
        for rung in review.rungs:
            choices[rung.id] = self._choose_branch(rung)
            self._cap_rank(rung, choices)
        counted: dict[int, list[Kit]] = {}
        driving: dict[int, list[Kit]] = {}
        for kit in self.kits:
            concerned = self._bounds.concerning(kit.unit, kit.categories)
            for kits_by_bound, bounds in zip((counted, driving), concerned, strict=True):
                for at in bounds:
                    kits_by_bound.setdefault(at, []).append(kit)
        for at, bound in enumerate(self._bounds.all):
            self._obey(bound, counted.get(at, []), driving.get(at, []))

    def _make_kits(self, keep_all: bool) -> list[Kit]:
        groups: dict[Hashable, tuple[Squad, list[int]]] = {}
        for at, squad in enumerate((*self._roster.squads, *self._recruits())):
            key = (squad.unit, frozenset(squad.gear), repr(dict(squad.profile)))
            positions = groups.setdefault(key, (squad, []))[1]
            positions += [at] if at < len(self._roster.squads) else []
        return [self._kit(squad, positions, keep_all) for squad, positions in groups.values()]

    def _recruits(self) -> Iterator[Squad]:
        """The squads that may be added: with usual gear, bare, or with an item that counts."""
        ruleset = self._review.muster.ruleset
        geared = [self._bounds.all[at] for at in self._bounds.geared]
        sought = {name for bound in geared if bound.is_minimum for name in bound.granted}
        helpful = [key for key, gear in ruleset.gear.items() if sought.intersection(gear.grants)]
        for unit, entry in ruleset.units_of(self._roster.people).items():
            bare = Squad.model_construct(unit=unit, count=0)
            if entry.gear and not outfit_of(usual := bare.but(gear=entry.gear), ruleset).refused:
                yield usual
            yield bare
            allowed = (item for item in helpful if not why_not(bare, item, ruleset))
            yield from (bare.but(gear=(item,)) for item in allowed)

    def _kit(self, squad: Squad, positions: list[int], keep_all: bool) -> Kit:
        programme, outfit = self.programme, outfit_of(squad, self._review.muster.ruleset)
        counting = self._bounds.concerning(squad.unit, outfit.categories)[0]
        counts = [self._roster.squads[at].count for at in positions]
        count = sum(counts)
        ceiling, open_ended = self._ceiling(squad.unit, outfit.price, count, counting)
        most = max(ceiling, count)
        models = programme.variable(most, count if keep_all else 0)
        squads = None
        if any(self._bounds.all[at].measure == "squads" for at in counting):
            manned = sum(map(bool, counts))
            squads = programme.variable(min(most, SQUADS.most), manned if keep_all else 0)
            programme.at_most({squads: 1, models: -1}, 0)
            programme.at_most({models: 1, squads: -most}, 0)
        return Kit(
            squad.unit,
            squad.gear,
            outfit.categories,
            outfit.price,
            positions,
            count,
            ceiling,
            open_ended,
            bool(outfit.unit and set(outfit.unit.gear) - set(squad.gear)),
            models,
            squads,
        )

    def _ceiling(
        self, unit: str, price: Number, count: int, counting: Sequence[int]
    ) -> tuple[int, bool]:
        if place := self._review.places.get(unit):
            return min(place[0].contingent, MODELS.most), False
        limit = self._roster.points_limit
        affordable = limit // price if limit is not None and price else 0
        readings = (
            self._review.readings[at] for at in self._bounds.minimums.intersection(counting)
        )
        needed = (r.limit or 0 for r in readings if r.bound.measure != "points")
        return min(int(max(affordable, 2 * count, *needed)) + self._spare, MODELS.most), True

    def _models(self, units: Collection[str]) -> Terms:
        return total_of(kit.models for unit in units for kit in self._kits_of[unit])

    def _choose_branch(self, rung: Rung) -> dict[str, int]:
        """A switch for each branch, of which exactly the chosen one is on."""
        programme = self.programme
        settled = rung.pinned or len(rung.branches) == 1
        chosen = {b.id: programme.variable(1, int(settled and b.chosen)) for b in rung.branches}
        programme.at_most(total_of(chosen.values()), 1)
        programme.at_least(total_of(chosen.values()), 1)
        if not settled:
            slack = min(rung.contingent, MODELS.most) + 1
            for (at, branch), (rival_at, rival) in permutations(enumerate(rung.branches), 2):
                lead = combined((1, self._models(branch.units)), (-1, self._models(rival.units)))
                must_lead_by = int(rival_at < at)  # the earlier branch wins a tie
                programme.at_least(lead | {chosen[branch.id]: -slack}, must_lead_by - slack)
        return chosen

    def _cap_rank(self, rung: Rung, choices: dict[str, dict[str, int]]) -> None:
        programme = self.programme
        slack = min(rung.contingent, MODELS.most)
        reachable = [step for step in rung.thresholds if step.needed_below <= MODELS.most]
        steps = {programme.variable(1): step for step in reachable}
        programme.at_most(total_of(steps), 1)
        allowed = {on: -min(step.allowed, slack) for on, step in steps.items()}
        other = {on: -min(step.allowed_other, slack) for on, step in steps.items()}
        for branch in rung.branches:
            models, chosen = self._models(branch.units), choices[rung.id][branch.id]
            programme.at_most({**models, **allowed}, 0)
            programme.at_most({**models, **other, chosen: -slack}, 0)
        if rung.below:
            needed = {on: -step.needed_below for on, step in steps.items()}
            slack = min(rung.below.contingent, MODELS.most)
            for branch in rung.below.branches:
                chosen = choices[rung.below.id][branch.id]
                programme.at_least({**self._models(branch.units), **needed, chosen: -slack}, -slack)

    def _obey(self, bound: Bound, counted: Sequence[Kit], driving: Sequence[Kit]) -> None:
        programme, limit, agreed = self.programme, bound.limit, self._roster.points_limit
        found = _measured(bound, counted)
        keep = programme.at_least if bound.is_minimum else programme.at_most
        if bound.is_conditional:
            # A rule for each kit: a sum would need factors that the solver's tolerance blurs.
            present = programme.variable(1)
            for kit in driving:
                programme.at_most({kit.models: 1, present: -kit.most}, 0)
            if bound.is_minimum:
                programme.at_least({**found, present: -1}, 0)
            for kit in () if bound.is_minimum else counted:
                programme.at_most({kit.models: 1, present: kit.most}, kit.most)
        elif bound.measure == "points" and agreed is None:
            keep(combined((1, found), (-bound.amount, self._base)), 0)
        elif bound.is_scaled and limit.per_points and agreed is None:
            keep({**found, self._full_lots(self._base, limit.per_points): -bound.amount}, 0)
        elif bound.is_scaled and limit.per_models:
            lots = self._full_lots(total_of(kit.models for kit in driving), limit.per_models)
            keep({**found, lots: -bound.amount}, 0)
        else:
            keep(found, limit_of(bound, agreed or 0, self._roster.armies, 0))

    def _full_lots(self, terms: Terms, size: int) -> int:
        """A variable that equals how many times `size` fits into the terms."""
        lots = self.programme.variable(self.programme.highest(terms) // size)
        rest = {**terms, lots: -size}
        self.programme.at_least(rest, 0)
        self.programme.at_most(rest, size - _CENT)
        return lots


def _measured(bound: Bound, kits: Sequence[Kit]) -> Terms:
    if bound.measure == "points":
        return {kit.models: kit.price for kit in kits}
    if bound.measure == "squads":
        return total_of(kit.squads for kit in kits if kit.squads is not None)
    return total_of(kit.models for kit in kits)
