"""Repair: for each of three aims, the provably best legal army near a roster."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from rulesets.army.checking.review import review
from rulesets.army.model.edits import new_squad
from rulesets.army.model.gear import gear_cost
from rulesets.army.model.muster import count_points
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.usual_squads import usual_size, usual_squad
from rulesets.army.planning.integer_programme import (
    CAREFUL,
    IntegerProgramme,
    Number,
    Terms,
    combined,
    total_of,
    value_of,
)
from rulesets.army.planning.kits import Freedom, Kit
from rulesets.army.planning.legal_armies import LegalArmies
from rulesets.army.planning.plans import Groundwork, NoLegalArmy, Plan, groundwork, why_none_fits
from rulesets.language import _


class Aim(StrEnum):
    KEEP = "keep"
    FEWEST = "fewest"
    LEAST = "least"

    @property
    def heading(self) -> str:
        return {
            Aim.KEEP: _("Keep What I Chose"),
            Aim.FEWEST: _("Fewest Changes"),
            Aim.LEAST: _("Least Given Up"),
        }[self]


@dataclass(frozen=True)
class Proposal:
    #: The first aim that it is the best for.
    aim: Aim
    plan: Plan

    @property
    def promise(self) -> str:
        limit = self.plan.roster.points_limit
        if limit != self.plan.before.muster.roster.points_limit:
            message = _("Nothing goes, but the limit has to rise to {points}.")
            return message.format(points=count_points(limit or 0))
        return {
            Aim.KEEP: _("Nothing goes, and the fewest models that it needs are added."),
            Aim.FEWEST: _("The fewest models are added and removed, and then the fewest items."),
            Aim.LEAST: _("What goes is worth the fewest points."),
        }[self.aim]


def repair(
    roster: Roster, ruleset: Ruleset, aim: Aim = Aim.FEWEST, keep: Collection[str] = ()
) -> Plan:
    """The best legal roster for one aim. It has all models of the units to `keep`."""
    ground = groundwork(roster, ruleset, keep)
    if ground.start.legal:
        return ground.as_it_is()
    search = _Search(ground, Freedom.ADD if aim is Aim.KEEP else Freedom.DROP)
    if (solution := search.best(aim)) is None:
        if aim is Aim.KEEP:
            raise NoLegalArmy(_why_not_kept(ground))
        raise why_none_fits(ground.start)
    return search.plan(solution)


def proposals(roster: Roster, ruleset: Ruleset) -> list[Proposal]:
    """Up to three repairs. One is left out if an earlier one serves its aim as well.

    Keeping everything comes first where the points allow, and otherwise last, with a higher limit.
    """
    ground = groundwork(roster, ruleset)
    if ground.start.legal:
        return [Proposal(Aim.FEWEST, ground.as_it_is())]
    adding, free = _Search(ground, Freedom.ADD), _Search(ground, Freedom.DROP)
    plans = {}
    keeping, fewest = adding.best(Aim.KEEP), free.best(Aim.FEWEST)
    if keeping is not None:
        # Keeping everything also gives up the least.
        plans[Aim.KEEP] = adding.plan(keeping)
        if fewest and free.models_changed(fewest) < adding.models_changed(keeping):
            plans[Aim.FEWEST] = free.plan(fewest)
    elif fewest is None:
        raise why_none_fits(ground.start)
    else:
        plans[Aim.FEWEST] = free.plan(fewest)
        least = free.best(Aim.LEAST)
        if least and free.worth_lost(least) < free.worth_lost(fewest):
            plans[Aim.LEAST] = free.plan(least)
        if dearer := _keeping_over_the_limit(ground):
            plans[Aim.KEEP] = dearer
    return [Proposal(aim, plan) for aim, plan in plans.items()]


def _keeping_over_the_limit(ground: Groundwork) -> Plan | None:
    """The cheapest army that keeps everything, with the limit that it needs."""
    armies, start = LegalArmies(ground.start, Freedom.ADD), ground.start.muster
    if (cheapest := armies.programme.minimise(armies.points)) is None:
        return None
    limit = math.ceil(value_of(armies.points, cheapest))
    armies.programme.at_most(armies.points, limit)
    units = start.ruleset.units
    unarmed = (kit for kit in armies.kits if set(units[kit.unit].gear) - set(kit.squad.gear))
    taste = combined((1, armies.models), (1, total_of(kit.models for kit in unarmed)))
    cheapest = armies.programme.minimise(taste, CAREFUL) or cheapest
    raised = review(start.roster.but(points_limit=limit), start.ruleset)
    try:
        return replace(ground, start=raised).plan(armies, cheapest)
    except NoLegalArmy:  # a higher limit asks for more of what has a least share
        return None


def _why_not_kept(ground: Groundwork) -> str:
    if (dearer := _keeping_over_the_limit(ground)) is None:
        return _("Adding models cannot make this army legal, so something has to go.")
    points = count_points(dearer.after.muster.points)
    return _("To keep everything, the army would need {points}.").format(points=points)


class _Search:
    """The legal armies within the limit, and what each aim counts."""

    def __init__(self, ground: Groundwork, freedom: Freedom) -> None:
        self._ground, self._ruleset = ground, ground.start.muster.ruleset
        self._armies = armies = LegalArmies(ground.start, freedom).within_limit()
        self._kits, programme = armies.kits, armies.programme
        own = [kit for kit in armies.kits if kit.count]
        self._lost = {kit.models: programme.excess({kit.models: -1}, -kit.count) for kit in own}
        # Added and removed is models - count + 2 * removed, and the count is the same for all.
        models = combined((1, armies.models), (2, total_of(self._lost.values())))
        items = {switch: -kit.manned for kit in own for switch in kit.kept.values()}
        self._changes = combined((1 - sum(items.values()), models), (1, items))
        self._owned = [part for kit in own for part in self._belongings(kit)]

    def _belongings(self, kit: Kit) -> Iterator[tuple[Number, Terms, int]]:
        """For the kit's models and each item: the price, how many are left, how many it had."""
        ruleset = self._ruleset
        yield ruleset.units[kit.unit].points, {kit.models: 1}, kit.count
        for item, copies in kit.copies.items():
            had = kit.manned if ruleset.gear[item].per == "squad" else kit.count
            yield ruleset.gear_price(kit.unit, item), copies, had

    def models_changed(self, solution: list[int]) -> int:
        return sum(abs(solution[kit.models] - kit.count) for kit in self._armies.kits)

    def worth_lost(self, solution: list[int]) -> Number:
        return sum(
            price * max(0, had - value_of(terms, solution)) for price, terms, had in self._owned
        )

    def best(self, aim: Aim) -> list[int] | None:
        """The optimum of the aim, and among several the most natural."""
        programme = self._armies.programme.copy()
        orders = [self._changes]
        if aim is Aim.LEAST:
            gone = {
                programme.excess(combined((-1, terms)), -had): price
                for price, terms, had in self._owned
            }
            orders.insert(0, gone)
        optimum = None
        for costs in orders:
            if (optimum := programme.minimise(costs)) is None:
                return None
            programme.at_most(costs, value_of(costs, optimum))
        taste = combined(
            *((1, self._taste_in_adding(programme, *each, aim)) for each in enumerate(self._kits)),
            *((1, self._taste_in_removing(programme, kit)) for kit in self._kits if kit.count),
        )
        return programme.minimise(taste, CAREFUL) or optimum

    def _taste_in_adding(
        self, programme: IntegerProgramme, place: int, kit: Kit, aim: Aim
    ) -> Terms:
        """Costs that favour the player's own squads, then usual gear, then the first units."""
        ruleset, weight = self._ruleset, len(self._kits)
        liked = usual_squad(ruleset, kit.unit) if aim is Aim.KEEP else new_squad(ruleset, kit.unit)
        cost = weight * (1 + 2 * (set(kit.squad.gear) != set(liked.gear))) + place
        if kit.positions:
            cost = 5 * weight if kit.squad.locked else 0
        costs: Terms = {programme.excess({kit.models: 1}, kit.count): cost}
        size = usual_size(ruleset, kit.unit)
        if aim is Aim.KEEP and size > 1 and not kit.positions:
            whole_squads = programme.variable(kit.most // size)
            odd = programme.distance({kit.models: 1, whole_squads: -size}, 0)
            costs = combined((1, costs), (4 * weight, odd))
        if kit.squads is None:
            return costs
        size = max(size, -(-kit.count // max(1, kit.manned)))
        crowded = programme.excess({kit.models: 1, kit.squads: -size})
        regrouped = programme.distance({kit.squads: 1}, kit.manned)
        return combined((1, costs), (2, {crowded: 1}), (size, regrouped))

    def _taste_in_removing(self, programme: IntegerProgramme, kit: Kit) -> Terms:
        """Costs that spare named squads, a kit's last model, and the gear of locked squads."""
        squads = (self._ground.start.muster.roster.squads[at] for at in kit.positions)
        unnamed = sum(squad.count for squad in squads if not squad.name)
        lost, weight = self._lost[kit.models], len(self._kits)
        costs: dict[int, Number] = {
            lost: 6 * weight,
            programme.excess({lost: 1}, unnamed): weight,
            programme.excess({kit.models: -1}, -1): 2 * weight,
        }
        for item, switch in kit.kept.items():
            worth = gear_cost(kit.unit, [item], kit.count, self._ruleset)
            dropped = programme.excess({switch: -1}, -1)
            costs[dropped] = round(worth) + 100 * weight * kit.squad.locked
        return costs

    def plan(self, solution: list[int]) -> Plan:
        return self._ground.plan(self._armies, solution)
