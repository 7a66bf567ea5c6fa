"""The legal armies that adding and removing can make of a roster, as linear rules."""

from collections.abc import Collection
from fractions import Fraction
from itertools import permutations

from rulesets.army.checking.bounds import Bound, bounds_for, limit_of
from rulesets.army.checking.ladder import Rung
from rulesets.army.checking.review import Review
from rulesets.army.planning.integer_programme import IntegerProgramme, Terms, combined, total_of
from rulesets.army.planning.kits import SPARE_MODELS, Freedom, Kit, make_kits
from rulesets.files.limits import MODELS

_LARGEST_POINTS_LIMIT = 100_000_000
_CENT = Fraction(1, 100)


class LegalArmies:
    """An integer programme of all legal armies. The points limit is left to the caller."""

    def __init__(
        self,
        review: Review,
        freedom: Freedom = Freedom.REMOVE,
        *,
        spare: int = SPARE_MODELS,
        any_points_limit: bool = False,
    ) -> None:
        self.programme = IntegerProgramme()
        self.start = review
        self._roster = review.muster.roster
        self._bounds = bounds_for(review.muster.ruleset, self._roster.people)
        self.kits = make_kits(self.programme, review, freedom, spare)
        self._kits_of: dict[str, list[Kit]] = {}
        for kit in self.kits:
            self._kits_of.setdefault(kit.unit, []).append(kit)
        self.models: Terms = total_of(kit.models for kit in self.kits)
        self.points: Terms = combined(*((1, kit.points) for kit in self.kits))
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
        self._obey_limits()
        self._keep_items_unique()

    def within_limit(self) -> "LegalArmies":
        """Adds the roster's points limit to the rules."""
        if self._roster.points_limit is not None:
            self.programme.at_most(self.points, self._roster.points_limit)
        return self

    def _obey_limits(self) -> None:
        counted: dict[int, list[Kit]] = {}
        driving: dict[int, list[Kit]] = {}
        for kit in self.kits:
            concerned = self._bounds.concerning(kit.unit, kit.outfit.categories)
            for kits_by_bound, bounds in zip((counted, driving), concerned, strict=True):
                for at in bounds:
                    kits_by_bound.setdefault(at, []).append(kit)
        for at, bound in enumerate(self._bounds.all):
            found = [
                self._while_among(kit, kit.measured(bound.measure), bound.units, bound.granted)
                for kit in counted.get(at, [])
            ]
            drivers = [
                self._while_among(kit, {kit.models: 1}, bound.drivers, bound.drivers_granted)
                for kit in driving.get(at, [])
            ]
            self._obey(bound, *(combined(*((1, t) for t in each)) for each in (found, drivers)))

    def _while_among(
        self, kit: Kit, terms: Terms, units: Collection[str], granted: frozenset[str]
    ) -> Terms:
        """The terms, or zero once the kit has dropped the gear that made it count."""
        gear = self.start.muster.ruleset.gear
        granting = [item for item in kit.outfit.carried if granted.intersection(gear[item].grants)]
        if kit.unit in units or not granting or any(item not in kit.kept for item in granting):
            return terms
        return self.programme.only_if(terms, self.programme.any_of([kit.kept[i] for i in granting]))

    def _keep_items_unique(self) -> None:
        copies: dict[str, list[Terms]] = {}
        for kit in self.kits:
            for item, terms in kit.copies.items():
                if self.start.muster.ruleset.gear[item].unique:
                    copies.setdefault(item, []).append(terms)
        for each in copies.values():
            self.programme.at_most(combined(*((1, terms) for terms in each)), 1)

    def _models(self, units: Collection[str]) -> Terms:
        return total_of(kit.models for unit in units for kit in self._kits_of[unit])

    def _choose_branch(self, rung: Rung) -> dict[str, int]:
        """A switch for each branch, of which exactly the chosen one is on."""
        programme = self.programme
        settled = rung.pinned or len(rung.branches) == 1
        chosen = {b.id: programme.variable(1, int(settled and b.chosen)) for b in rung.branches}
        programme.exactly(total_of(chosen.values()), 1)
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

    def _obey(self, bound: Bound, found: Terms, driving: Terms) -> None:
        programme, limit, agreed = self.programme, bound.limit, self._roster.points_limit
        keep = programme.at_least if bound.is_minimum else programme.at_most
        if bound.is_conditional:
            # A rule for each kit: a sum would need factors that the solver's tolerance blurs.
            present = programme.variable(1)
            for models in driving:
                programme.at_most({models: 1, present: -programme.highest({models: 1})}, 0)
            if bound.is_minimum:
                programme.at_least({**found, present: -1}, 0)
            for models in () if bound.is_minimum else found:
                most = programme.highest({models: 1})
                programme.at_most({models: 1, present: most}, most)
        elif bound.measure == "points" and agreed is None:
            keep(combined((1, found), (-bound.amount, self._base)), 0)
        elif bound.is_scaled and limit.per_points and agreed is None:
            lots = self._full_lots(self._base, limit.per_points)
            if limit.min_allowed and not bound.is_minimum:
                # Either the lots allow it, or it is no more than any game allows.
                is_few, most = programme.variable(1), programme.highest(found)
                keep({**found, lots: -bound.amount, is_few: -limit.min_allowed}, 0)
                keep({**found, is_few: most}, most + limit.min_allowed)
            else:
                keep({**found, lots: -bound.amount}, 0)
        elif bound.is_scaled and limit.per_models:
            lots = self._full_lots(driving, limit.per_models)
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
