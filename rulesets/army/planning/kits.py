"""What a plan can change: the roster's squads, and those that it may add, as variables."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import combinations, islice

from rulesets.army.checking.bounds import Measure, bounds_for
from rulesets.army.checking.review import Review
from rulesets.army.model import edits
from rulesets.army.model.gear import Outfit, gear_cost, in_group, outfit_of
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.usual_squads import usual_squad
from rulesets.army.planning.integer_programme import IntegerProgramme, Terms, combined, total_of
from rulesets.files.limits import MODELS

# A unit that no rule caps still needs a ceiling, and a low one keeps the solver exact.
SPARE_MODELS = 10_000
#: With more squads that have gear, those that are alike drop an item together.
_MOST_APART = 60
_MOST_SUBSETS = 64


class Freedom(Enum):
    """What a plan may do. Each includes those before it."""

    ADD, REMOVE, DROP = range(3)


@dataclass(frozen=True)
class Kit:
    """Squads of one unit that have the same gear, and so the same price."""

    #: The first of them, or the one to add.
    squad: Squad
    outfit: Outfit
    positions: Sequence[int]
    count: int
    #: How many of the roster's squads have models.
    manned: int
    #: The most models that it may get; `open_ended` if only the solver needs that end.
    most: int
    open_ended: bool
    #: The programme's variables. `squads` exists only where a rule or a price depends on it.
    models: int
    squads: int | None
    #: A switch for each item that may be dropped.
    kept: Mapping[str, int]
    #: How many of each item there are.
    copies: Mapping[str, Terms]
    points: Terms

    @property
    def unit(self) -> str:
        return self.squad.unit

    def measured(self, measure: Measure) -> Terms:
        if measure == "points":
            return self.points
        return {self.squads if measure == "squads" and self.squads is not None else self.models: 1}


def make_kits(
    programme: IntegerProgramme, review: Review, freedom: Freedom, spare: int
) -> list[Kit]:
    """The kits of the roster's squads and of all recruits, with the rules of a single squad."""
    squads, ruleset = review.muster.roster.squads, review.muster.ruleset
    groups: dict[Hashable, tuple[Squad, list[int]]] = {}
    for at, squad in enumerate((*squads, *_recruits(review))):
        key = (squad.unit, frozenset(squad.gear), repr(dict(squad.profile)), squad.locked)
        positions = groups.setdefault(key, (squad, []))[1]
        positions += [at] if at < len(squads) else []
    is_small = sum(bool(squad.gear) for squad in squads) <= _MOST_APART
    parts: list[tuple[Squad, Sequence[int]]] = []
    for squad, positions in groups.values():
        apart = freedom is Freedom.DROP and is_small and squad.gear and len(positions) > 1
        if apart and not _may_have_to_merge(review, positions):
            parts += [(squads[at], [at]) for at in positions]
        else:
            parts.append((squad, positions))
    kits = [_kit(programme, review, *part, freedom, spare) for part in parts]
    for kit in kits:
        _keep_gear_whole(programme, kit, ruleset)
        if kit.squads is not None:
            _keep_sizes(programme, kit, kit.squads, ruleset)
    return kits


def _counts_squads(review: Review, squad: Squad, outfit: Outfit) -> bool:
    bounds = bounds_for(review.muster.ruleset, review.muster.roster.people)
    counting = bounds.concerning(squad.unit, outfit.categories)[0]
    return any(bounds.all[at].measure == "squads" for at in counting)


def _may_have_to_merge(review: Review, positions: Sequence[int]) -> bool:
    squads, outfit = review.muster.roster.squads, review.muster.outfits[positions[0]]
    if any(0 < squads[at].count < outfit.sizes.start for at in positions):
        return True
    is_single = outfit.sizes.stop <= 2
    return not is_single and _counts_squads(review, squads[positions[0]], outfit)


def with_cheapest_choices(
    squad: Squad, ruleset: Ruleset, taken: frozenset[str] = frozenset()
) -> Squad:
    """The squad with its required choices made, at the least price."""
    for group in outfit_of(squad, ruleset).choices:
        if offered := edits.best_choices(squad, group, ruleset, taken):
            item = min(
                offered,
                key=lambda i: (
                    ruleset.gear[i].unique,
                    gear_cost(squad.unit, [i], squad.count, ruleset),
                ),
            )
            return with_cheapest_choices(squad.but(gear=(*squad.gear, item)), ruleset, taken)
    return squad


def _recruits(review: Review) -> Iterator[Squad]:
    """The squads that may be added: usual, as they start, bare, or with an item that counts."""
    ruleset, people = review.muster.ruleset, review.muster.roster.people
    bounds = bounds_for(ruleset, people)
    geared = [bounds.all[at] for at in bounds.geared]
    sought = {name for bound in geared if bound.is_minimum for name in bound.granted}
    helpful = [key for key, gear in ruleset.gear.items() if sought.intersection(gear.grants)]

    def derive() -> Iterator[Squad]:
        for unit, entry in ruleset.units_of(people).items():
            bare = Squad(unit=unit, count=entry.size.min)
            items = (item for item in helpful if not edits.objection(bare, item, ruleset))
            plain = (bare, *(edits.equipped(bare, item, ruleset) for item in items))
            for squad in (
                usual_squad(ruleset, unit),
                edits.new_squad(ruleset, unit),
                *(with_cheapest_choices(each, ruleset) for each in plain),
            ):
                outfit = outfit_of(squad, ruleset)
                if outfit.sizes and not (outfit.refused or outfit.choices):
                    yield squad

    return iter(ruleset.remember(("recruits", people), lambda: list(derive())))


def _kit(
    programme: IntegerProgramme,
    review: Review,
    squad: Squad,
    positions: Sequence[int],
    freedom: Freedom,
    spare: int,
) -> Kit:
    ruleset, outfit = review.muster.ruleset, outfit_of(squad, review.muster.ruleset)
    counts = [review.muster.roster.squads[at].count for at in positions]
    count, manned = sum(counts), sum(map(bool, counts))
    ceiling, open_ended = _ceiling(review, squad, outfit, count, spare)
    most = 0 if outfit.choices else max(ceiling, count)
    stays = freedom is Freedom.ADD or squad.locked
    models = programme.variable(most, count if stays else 0)
    once = [item for item in outfit.carried if ruleset.gear[item].per == "squad"]
    squads = None
    if once or outfit.sizes != Outfit.sizes or _counts_squads(review, squad, outfit):
        squads = programme.variable(most)
    droppable = outfit.carried if freedom is Freedom.DROP and count else ()
    kept = {item: programme.variable(1) for item in droppable}
    copies = {
        item: programme.only_if(
            {squads if item in once and squads is not None else models: 1}, kept.get(item)
        )
        for item in outfit.carried
    }
    points = combined(
        (ruleset.units[squad.unit].points, {models: 1}),
        *((ruleset.gear_price(squad.unit, item), terms) for item, terms in copies.items()),
    )
    return Kit(
        squad,
        outfit,
        positions,
        count,
        manned,
        most,
        open_ended,
        models,
        squads,
        kept,
        copies,
        points,
    )


def _ceiling(
    review: Review, squad: Squad, outfit: Outfit, count: int, spare: int
) -> tuple[int, bool]:
    if place := review.places.get(squad.unit):
        return min(place[0].contingent, MODELS.most), False
    roster, ruleset = review.muster.roster, review.muster.ruleset
    price = ruleset.units[squad.unit].points or outfit.price
    affordable = roster.points_limit // price if roster.points_limit is not None and price else 0
    bounds = bounds_for(ruleset, roster.people)
    counting = bounds.concerning(squad.unit, outfit.categories)[0]
    readings = (review.readings[at] for at in bounds.minimums.intersection(counting))
    needed = (
        (r.limit or 0) * (outfit.sizes.start if r.bound.measure == "squads" else 1)
        for r in readings
        if r.bound.measure != "points"
    )
    return min(int(max(affordable, 2 * count, *needed)) + spare, MODELS.most), True


def _keep_gear_whole(programme: IntegerProgramme, kit: Kit, ruleset: Ruleset) -> None:
    """An item stays only with what it needs, and a required choice stays made."""
    for item, switch in kit.kept.items():
        for need in ruleset.gear[item].needs:
            if need != item:
                programme.at_most({switch: 1, kit.kept[need]: -1}, 0)
    for key, held in Counter(ruleset.gear[item].group or "" for item in kit.kept).items():
        if key in ruleset.gear_groups and (least := ruleset.gear_groups[key].least):
            switches = total_of(kit.kept[item] for item in in_group(kit.kept, key, ruleset))
            programme.at_least(switches, min(least, held))


def _keep_sizes(programme: IntegerProgramme, kit: Kit, squads: int, ruleset: Ruleset) -> None:
    """The models fit into the squads: by the unit's size, and by its budgets."""
    unit = ruleset.units[kit.unit]
    largest = (unit.size.max or kit.most) if kit.kept else kit.outfit.sizes.stop - 1
    programme.at_most({squads: unit.size.min, kit.models: -1}, 0)
    programme.at_most({kit.models: 1, squads: -min(largest, kit.most)}, 0)
    for group, budget in unit.budgets.items():
        held = in_group(kit.kept, group, ruleset)
        spent = ((ruleset.gear_price(kit.unit, item), kit.copies[item]) for item in held)
        programme.at_most(combined(*spent, (-budget, {squads: 1})), 0)
        # The sum over several squads can hold where their whole models do not fit.
        subsets = (s for n in range(len(held), 0, -1) for s in combinations(held, n))
        for items in islice(subsets, _MOST_SUBSETS):
            once = gear_cost(
                kit.unit, (i for i in items if ruleset.gear[i].per == "squad"), 1, ruleset
            )
            if each := gear_cost(kit.unit, items, 1, ruleset) - once:
                room = max(0, (budget - once) // each)
                switches = {kit.kept[item]: kit.most for item in items}
                programme.at_most({kit.models: 1, squads: -room, **switches}, kit.most * len(items))
