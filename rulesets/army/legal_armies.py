"""The legal armies that adding and removing models can make of a roster, as linear rules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from rulesets.army.bounds import Bound, bounds_for, limit_of
from rulesets.army.integer_programme import IntegerProgramme, Number, Terms, combined, total_of
from rulesets.army.ladder import Rung
from rulesets.army.review import Review
from rulesets.files.limits import MODELS

# A unit that no rule caps still needs a ceiling, and a low one keeps the solver exact.
_SPARE_MODELS = 10_000
_CENT = Fraction(1, 100)


@dataclass(frozen=True)
class Kit:
    """The squads of one unit that have the same gear, and so the same price."""

    unit: str
    price: Number
    positions: Sequence[int]
    count: int
    #: The most models that it may get; `open_ended` if only the solver needs that end.
    ceiling: int
    open_ended: bool
    #: The programme's variables. `squads` exists only where a limit counts squads.
    models: int
    squads: int | None


class LegalArmies:
    """The points limit is left to the caller, who may want to know what lies beyond it."""

    def __init__(self, review: Review, *, keep_all: bool = False) -> None:
        self.programme = IntegerProgramme()
        self._review = review
        self._roster = review.muster.roster
        self._bounds = bounds_for(review.muster.ruleset, self._roster.people).all
        self.kits = self._make_kits(keep_all)
        self._kits_of: dict[str, list[Kit]] = {}
        for kit in self.kits:
            self._kits_of.setdefault(kit.unit, []).append(kit)
        self.models: Terms = total_of(kit.models for kit in self.kits)
        self.points: Terms = {kit.models: kit.price for kit in self.kits}
        self.programme.at_most(self.models, MODELS.most)
        choices: dict[str, dict[str, int]] = {}
        for rung in review.rungs:
            choices[rung.id] = self._choose_branch(rung)
            self._cap_rank(rung, choices)
        for bound in self._bounds:
            self._obey(bound)

    def _make_kits(self, keep_all: bool) -> list[Kit]:
        muster = self._review.muster
        groups: dict[tuple[str, frozenset[str], str], list[int]] = {}
        for at, squad in enumerate(self._roster.squads):
            key = (squad.unit, frozenset(squad.gear), repr(dict(squad.profile)))
            groups.setdefault(key, []).append(at)
        for unit in muster.ruleset.units_of(self._roster.people):
            groups.setdefault((unit, frozenset(), repr({})), [])
        by_squads = frozenset().union(*(b.units for b in self._bounds if b.measure == "squads"))
        kits = []
        for (unit, *_gear), positions in groups.items():
            bare_price = muster.ruleset.units[unit].points
            price = muster.outfits[positions[0]].price if positions else bare_price
            counts = [self._roster.squads[at].count for at in positions]
            count = sum(counts)
            ceiling, open_ended = self._ceiling(unit, price, count)
            models = self.programme.variable(max(ceiling, count), count if keep_all else 0)
            squads = None
            if unit in by_squads:
                manned = sum(map(bool, counts))
                squads = self.programme.variable(max(ceiling, count), manned if keep_all else 0)
                self.programme.at_most({squads: 1, models: -1}, 0)
                self.programme.at_most({models: 1, squads: -max(ceiling, count)}, 0)
            kits.append(Kit(unit, price, positions, count, ceiling, open_ended, models, squads))
        return kits

    def _ceiling(self, unit: str, price: Number, count: int) -> tuple[int, bool]:
        if place := self._review.places.get(unit):
            return min(place[0].contingent, MODELS.most), False
        limit = self._roster.points_limit
        affordable = limit // price if limit is not None and price else 0
        return min(max(affordable, 2 * count) + _SPARE_MODELS, MODELS.most), True

    def _kits(self, units: Collection[str]) -> list[Kit]:
        return [kit for unit in sorted(units) for kit in self._kits_of[unit]]

    def _models(self, units: Collection[str]) -> Terms:
        return total_of(kit.models for kit in self._kits(units))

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

    def _measured(self, bound: Bound) -> Terms:
        kits = self._kits(bound.units)
        if bound.measure == "points":
            return {kit.models: kit.price for kit in kits}
        if bound.measure == "squads":
            return total_of(kit.squads for kit in kits if kit.squads is not None)
        return total_of(kit.models for kit in kits)

    def _obey(self, bound: Bound) -> None:
        programme, limit, agreed = self.programme, bound.limit, self._roster.points_limit
        found = self._measured(bound)
        keep = programme.at_least if bound.is_minimum else programme.at_most
        if bound.is_conditional:
            drivers, present = self._models(bound.drivers), programme.variable(1)
            programme.at_most({**drivers, present: -self._most(drivers)}, 0)
            if bound.is_minimum:
                programme.at_least({**found, present: -1}, 0)
            else:
                programme.at_most({**found, present: self._most(found)}, self._most(found))
        elif bound.measure == "points" and agreed is None:
            keep(combined((1, found), (-bound.amount, self.points)), 0)
        elif bound.is_scaled and limit.per_points and agreed is None:
            keep({**found, self._full_lots(self.points, limit.per_points): -bound.amount}, 0)
        elif bound.is_scaled and limit.per_models:
            lots = self._full_lots(self._models(bound.drivers), limit.per_models)
            keep({**found, lots: -bound.amount}, 0)
        else:
            keep(found, limit_of(bound, agreed or 0, self._roster.armies, 0))

    def _most(self, models: Terms) -> Number:
        return min(self.programme.highest(models), MODELS.most)

    def _full_lots(self, terms: Terms, size: int) -> int:
        """A variable that equals how many times `size` fits into the terms."""
        lots = self.programme.variable(self.programme.highest(terms) // size)
        rest = {**terms, lots: -size}
        self.programme.at_least(rest, 0)
        self.programme.at_most(rest, size - _CENT)
        return lots
