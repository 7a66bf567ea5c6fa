"""Squads that are too small or too large, overspend, lack a choice, or share a unique item."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from rulesets.army.model import edits
from rulesets.army.model.gear import gear_cost, gear_name, in_group
from rulesets.army.model.muster import Muster, count_models, count_points, count_squads
from rulesets.army.model.roster import Roster
from rulesets.files.limits import MODELS, SQUADS
from rulesets.language import _, format_list, format_number
from rulesets.problems import Fix, Problem
from rulesets.values import plain_number

_MOST_OFFERS = 3


def squad_problems(muster: Muster) -> Iterator[Problem[Roster]]:
    """What breaks a unit's `size` or `budgets`, or an item's `unique`. Empty squads break none."""
    bearers: dict[str, list[int]] = {}
    for at, (squad, outfit) in enumerate(zip(muster.roster.squads, muster.outfits, strict=True)):
        if not (squad.count and outfit.unit):
            continue
        if squad.count not in outfit.sizes:
            yield from _size(muster, at)
            yield from _budgets(muster, at)
        for item in outfit.carried:
            if muster.ruleset.gear[item].unique:
                bearers.setdefault(item, []).append(at)
    for item, positions in bearers.items():
        yield from _unique(muster, item, positions)


def _resizing(muster: Muster, at: int, count: int) -> Fix[Roster]:
    squad = muster.roster.squads[at]
    label = _("Add {models}") if count > squad.count else _("Remove {models}")
    models = muster.ruleset.units[squad.unit].counted(abs(count - squad.count))
    return Fix(
        label.format(models=models), partial(edits.change_squads, positions=[at], count=count)
    )


def _size(muster: Muster, at: int) -> Iterator[Problem[Roster]]:
    roster, ruleset = muster.roster, muster.ruleset
    squad = roster.squads[at]
    size = ruleset.units[squad.unit].size
    offered: list[Fix[Roster]] = []
    if squad.count < size.min:
        rule, limit = "min_size", size.min
        message = _("{squad}: a squad needs at least {limit}, and this one has {found}.")
        if roster.models + limit - squad.count <= MODELS.most:
            offered.append(_resizing(muster, at, limit))
        offered += _merging(muster, at)
        offered.append(Fix(_("Remove It"), partial(edits.remove_squads, positions=[at])))
    elif size.max and squad.count > size.max:
        rule, limit = "max_size", size.max
        message = _("{squad}: a squad may have at most {limit}, and this one has {found}.")
        parts = -(-squad.count // limit)
        if parts * size.min <= squad.count and len(roster.squads) + parts - 1 <= SQUADS.most:
            label = _("Split into {squads}").format(squads=count_squads(parts))
            split = partial(edits.split_evenly, ruleset=ruleset, position=at, parts=parts)
            offered.append(Fix(label, split))
        offered.append(_resizing(muster, at, limit))
    else:
        return
    message = message.format(
        squad=muster.titles[at], limit=count_models(limit), found=format_number(squad.count)
    )
    yield Problem(rule, message, (at,), squad.count, limit, tuple(offered))


def _merging(muster: Muster, at: int) -> Iterator[Fix[Roster]]:
    """Joining a neighbour of the same unit that has the same gear and room enough."""
    squads, squad = muster.roster.squads, muster.roster.squads[at]
    kin = muster.positions[squad.unit]
    place = bisect_left(kin, at)
    for other in kin[max(0, place - _MOST_OFFERS) : place + _MOST_OFFERS + 1]:
        is_alike = (set(squads[other].gear), squads[other].profile) == (
            set(squad.gear),
            squad.profile,
        )
        together = squad.count + squads[other].count
        if other != at and is_alike and together in muster.outfits[other].sizes:
            label = _("Merge into One Squad of {count}").format(count=format_number(together))
            yield Fix(
                label, partial(edits.merge_squads, ruleset=muster.ruleset, positions=[at, other])
            )
            return


def _dropping(muster: Muster, label: str, gone: Mapping[int, Sequence[str]]) -> Fix[Roster]:
    def drop(roster: Roster) -> Roster:
        squads = list(roster.squads)
        for at, items in gone.items():
            squads[at] = edits.without_gear(squads[at], items, muster.ruleset)
        return edits.with_squads(roster, squads)

    return Fix(label, drop)


def _budgets(muster: Muster, at: int) -> Iterator[Problem[Roster]]:
    squad, ruleset = muster.roster.squads[at], muster.ruleset
    cost = partial(gear_cost, squad.unit, models=squad.count, ruleset=ruleset)
    for group, budget in ruleset.units[squad.unit].budgets.items():
        held = in_group(muster.outfits[at].carried, group, ruleset)
        if (spent := cost(held)) <= budget:
            continue
        held.sort(key=lambda item: cost([item]))
        enough = [[item] for item in held if cost([item]) >= spent - budget]
        dearest = next(held[n:] for n in reversed(range(len(held))) if cost(held[:n]) <= budget)
        offered = []
        for items in enough[:_MOST_OFFERS] or [dearest]:
            names = format_list(gear_name(item, ruleset) for item in items)
            offered.append(_dropping(muster, _("Drop {item}").format(item=names), {at: items}))
        message = _("{squad}: {spent} go to {group}, but the budget is {budget}.").format(
            squad=muster.titles[at],
            spent=count_points(spent),
            group=ruleset.gear_groups[group].name if group in ruleset.gear_groups else group,
            budget=count_points(budget),
        )
        found, limit = plain_number(spent), plain_number(budget)
        yield Problem("budget", message, (at,), found, limit, tuple(offered))


def _unique(muster: Muster, item: str, positions: Sequence[int]) -> Iterator[Problem[Roster]]:
    squads, gear = muster.roster.squads, muster.ruleset.gear[item]
    copies = {at: gear.copies(squads[at].count) for at in positions}
    if (found := sum(copies.values())) == 1:
        return
    offered = []
    for kept in [at for at in positions if copies[at] == 1][:_MOST_OFFERS]:
        label = _("Leave {item} to {squad}").format(item=gear.name, squad=muster.titles[kept])
        offered.append(_dropping(muster, label, {at: [item] for at in positions if at != kept}))
    everywhere = dict.fromkeys(positions, (item,))
    offered.append(_dropping(muster, _("Drop {item}").format(item=gear.name), everywhere))
    message = _("{item} may be in an army only once, and you have it {count} times.")
    message = message.format(item=gear.name, count=format_number(found))
    yield Problem("unique_gear", message, tuple(positions), found, 1, tuple(offered))


def choice_problems(muster: Muster) -> Iterator[Problem[Roster]]:
    """The squads that have less of a gear group than its `least`."""
    squads, ruleset = muster.roster.squads, muster.ruleset
    lacking = [at for at, outfit in enumerate(muster.outfits) if outfit.choices]
    taken = edits.unique_gear_in(squads, ruleset) if lacking else ()
    for at in (at for at in lacking if squads[at].count):
        squad, outfit = squads[at], muster.outfits[at]
        for key in outfit.choices:
            group, found = ruleset.gear_groups[key], len(in_group(outfit.carried, key, ruleset))
            offered = [
                Fix[Roster](
                    _("Take {item}").format(item=gear_name(item, ruleset)),
                    partial(edits.change_squads, positions=[at], gear=(*squad.gear, item)),
                )
                for item in edits.best_choices(squad, key, ruleset, taken)[:_MOST_OFFERS]
            ] or [Fix(_("Remove It"), partial(edits.remove_squads, positions=[at]))]
            message = _("{squad}: choose at least {least} from {group}; the squad has {found}.")
            message = message.format(
                squad=muster.titles[at], least=group.least, group=group.name, found=found
            )
            yield Problem("least", message, (at,), found, group.least, tuple(offered))
