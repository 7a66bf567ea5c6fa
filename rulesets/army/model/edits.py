"""Edits of a roster: each a pure function from the old one to the new."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from rulesets.army.model.gear import gear_cost, gear_name, outfit_of, why_not, why_unfit
from rulesets.army.model.roster import Roster, Squad, within_limits
from rulesets.army.model.ruleset import Ruleset
from rulesets.files.limits import SQUADS
from rulesets.language import _
from rulesets.problems import Refusal


def _tried_on(squad: Squad, item: str, ruleset: Ruleset) -> tuple[Squad, str | None]:
    """The squad with the item and what that needs, in place of what is in their way; or why not."""
    wanted = ruleset.with_needs(item)
    kept: list[str] = []
    for each in wanted:
        if cause := why_unfit(squad, each, ruleset, kept):
            return squad, cause if each == item else f"{gear_name(each, ruleset)}: {cause}"
        kept.append(each)
    in_the_way = []
    for old in (old for old in outfit_of(squad, ruleset).carried if old not in wanted):
        if why_unfit(squad, old, ruleset, kept):
            in_the_way.append(old)
        else:
            kept.append(old)
    rest = without_gear(squad, in_the_way, ruleset)
    is_secret = len(rest.secret) < len(squad.secret)
    gear = (*rest.gear, *(each for each in wanted if each not in rest.gear))
    return rest.but(gear=gear, secret=rest.secret + (item,) * is_secret), None


def objection(squad: Squad, item: str, ruleset: Ruleset) -> str | None:
    """Why the squad may not have the item, whether it lists it already or not."""
    if item not in squad.gear:
        return _tried_on(squad, item, ruleset)[1]
    outfit = outfit_of(squad, ruleset)
    return why_not(squad, item, ruleset, outfit.carried) if item in outfit.refused else None


def equipped(squad: Squad, item: str, ruleset: Ruleset) -> Squad:
    """The squad with the item and all that it needs, and without what it replaces.

    An item that takes the place of a secret one is secret too.
    """
    changed, cause = _tried_on(squad, item, ruleset)
    if cause:
        raise Refusal(f"{gear_name(item, ruleset)}: {cause}")
    return changed


def with_squads(roster: Roster, squads: Iterable[Squad]) -> Roster:
    return roster.but(squads=within_limits(tuple(squads)))


def unique_gear_in(squads: Iterable[Squad], ruleset: Ruleset) -> set[str]:
    items = {item for squad in squads if squad.count for item in squad.gear}
    return {item for item in items if item in ruleset.gear and ruleset.gear[item].unique}


def best_choices(
    squad: Squad, group: str, ruleset: Ruleset, taken: Collection[str] = ()
) -> list[str]:
    """The items that would meet a required choice: the unit's usual first, then by price."""
    usual = ruleset.units[squad.unit].gear

    def drawbacks(item: str) -> tuple[object, ...]:
        cost = gear_cost(squad.unit, [item], squad.count or 1, ruleset)
        return ruleset.gear[item].unique, item not in usual, cost

    offered = outfit_of(squad, ruleset).choices.get(group, ())
    return sorted((i for i in offered if i not in taken and i not in squad.gear), key=drawbacks)


def with_choices_made(squad: Squad, ruleset: Ruleset, taken: Collection[str] = ()) -> Squad:
    """The squad with every required choice made, without the unique items that are `taken`."""
    for group in outfit_of(squad, ruleset).choices:
        if best := best_choices(squad, group, ruleset, taken):
            return with_choices_made(squad.but(gear=(*squad.gear, best[0])), ruleset, taken)
    return squad


def new_squad(ruleset: Ruleset, unit: str, count: int = 1, beside: Iterable[Squad] = ()) -> Squad:
    """A squad with its usual gear and required choices, of at least the unit's least size."""
    entry, taken = ruleset.units[unit], unique_gear_in(beside, ruleset)
    gear = tuple(item for item in entry.gear if taken.isdisjoint(ruleset.with_needs(item)))
    squad = Squad(unit=unit, count=count and max(count, entry.size.min), gear=gear)
    return with_choices_made(squad, ruleset, taken)


def insert_squads(roster: Roster, squads: Iterable[Squad], at: int | None = None) -> Roster:
    at = len(roster.squads) if at is None else at
    return with_squads(roster, (*roster.squads[:at], *squads, *roster.squads[at:]))


def remove_squads(roster: Roster, positions: Collection[int]) -> Roster:
    gone = set(positions)
    return with_squads(roster, (s for at, s in enumerate(roster.squads) if at not in gone))


def change_squads(roster: Roster, positions: Iterable[int], **changes: Any) -> Roster:
    squads = list(roster.squads)
    for at in positions:
        squads[at] = squads[at].but(**changes)
    return with_squads(roster, squads)


def step_counts(roster: Roster, positions: Collection[int], step: int) -> Roster:
    squads = (
        squad.but(count=max(0, squad.count + step)) if at in positions else squad
        for at, squad in enumerate(roster.squads)
    )
    return with_squads(roster, squads)


def move_squads(roster: Roster, positions: Sequence[int], before: int) -> Roster:
    moved = [roster.squads[at] for at in sorted(positions)]
    landing = before - sum(at < before for at in positions)
    return insert_squads(remove_squads(roster, positions), moved, landing)


def split_squad(roster: Roster, ruleset: Ruleset, position: int, leaving: int) -> Roster:
    """Makes a squad of those who leave. What the squad has only once stays behind."""
    squad = roster.squads[position]
    if not 0 < leaving < squad.count:
        raise Refusal(_("Both halves of a split need at least one model."))
    smaller = change_squads(roster, [position], count=squad.count - leaving)
    return insert_squads(smaller, [follower(squad, leaving, ruleset, roster.squads)], position + 1)


def even_parts(total: int, parts: int) -> list[int]:
    return [total // parts + (part < total % parts) for part in range(parts)]


def follower(squad: Squad, count: int, ruleset: Ruleset, beside: Iterable[Squad] = ()) -> Squad:
    """A further squad like this one, without its name and what it has only once."""
    once = [
        item
        for item in squad.gear
        if item in ruleset.gear and (ruleset.gear[item].per == "squad" or ruleset.gear[item].unique)
    ]
    plain = without_gear(squad, once, ruleset).but(count=count, name="", notes="", locked=False)
    return with_choices_made(plain, ruleset, unique_gear_in((squad, *beside), ruleset))


def split_evenly(roster: Roster, ruleset: Ruleset, position: int, parts: int) -> Roster:
    squad = roster.squads[position]
    first, *others = even_parts(squad.count, parts)
    model = follower(squad, first, ruleset, roster.squads)
    smaller = change_squads(roster, [position], count=first)
    return insert_squads(smaller, (model.but(count=count) for count in others), position + 1)


def merged(squads: Sequence[Squad], ruleset: Ruleset) -> Squad:
    """One squad with the first name, everyone's notes, and one of each `per: squad` item."""
    first = squads[0]
    once = {key for key, gear in ruleset.gear.items() if gear.per == "squad"}
    if any(squad.unit != first.unit for squad in squads):
        raise Refusal(_("Only squads of the same unit can merge."))
    if any(
        set(s.gear) - once != set(first.gear) - once or s.profile != first.profile for s in squads
    ):
        raise Refusal(_("Only squads with the same gear and values can merge."))
    return first.but(
        count=sum(squad.count for squad in squads),
        gear=tuple(dict.fromkeys(item for squad in squads for item in squad.gear)),
        locked=any(squad.locked for squad in squads),
        name=next((squad.name for squad in squads if squad.name), ""),
        notes="\n".join(dict.fromkeys(squad.notes for squad in squads if squad.notes)),
        secret=tuple(dict.fromkeys(item for squad in squads for item in squad.secret)),
    )


def merge_squads(roster: Roster, ruleset: Ruleset, positions: Sequence[int]) -> Roster:
    whole = merged([roster.squads[at] for at in sorted(positions)], ruleset)
    return insert_squads(remove_squads(roster, positions), [whole], min(positions))


def with_gear(squad: Squad, gear: Iterable[str]) -> Squad:
    """The squad with just this gear. Stray secrets stay, since they guard the rest."""
    gear = tuple(gear)
    gone = set(squad.gear) - set(gear)
    return squad.but(gear=gear, secret=tuple(item for item in squad.secret if item not in gone))


def without_gear(squad: Squad, items: Iterable[str], ruleset: Ruleset) -> Squad:
    """The squad without these items, and without those that need them."""
    gone = set(items)
    return with_gear(squad, (i for i in squad.gear if gone.isdisjoint(ruleset.with_needs(i))))


def replace_squad(roster: Roster, position: int, squad: Squad) -> Roster:
    return with_squads(roster, (*roster.squads[:position], squad, *roster.squads[position + 1 :]))


def add_models(
    roster: Roster, ruleset: Ruleset, unit: str, count: int, like: Squad | None = None
) -> Roster:
    """Adds models to the unit's squads, or to those with the gear of `like`, the last first.

    Full squads are followed by new ones. Their least size can make it more than `count`.
    """
    squads = list(roster.squads)
    own = [
        at for at, s in enumerate(squads) if s.unit == unit and (not like or s.gear == like.gear)
    ]
    rooms = {at: max(0, _most(squads[at], ruleset) - squads[at].count) for at in reversed(own)}
    new: list[Squad] = []
    if (homeless := count - sum(rooms.values())) > 0:
        first = like or (squads[own[-1]] if own else Squad(unit=unit))
        model = follower(first, 1, ruleset, squads)
        if like and not own:
            first = with_choices_made(like, ruleset, unique_gear_in(squads, ruleset))
        else:
            first = model
        parts = -(-homeless // min(_most(first, ruleset), _most(model, ruleset)))
        SQUADS.enforce(parts)
        counts = even_parts(max(homeless, parts * ruleset.units[unit].size.min), parts)
        new = [(model if part else first).but(count=each) for part, each in enumerate(counts)]
        count = max(0, count - sum(counts))
    for at, room in rooms.items():
        if added := min(count, room):
            squads[at] = squads[at].but(count=squads[at].count + added)
            count -= added
    return with_squads(roster, (*squads, *new))


def _most(squad: Squad, ruleset: Ruleset) -> int:
    sizes = outfit_of(squad, ruleset).sizes
    return max(sizes.start, sizes.stop - 1)


def remove_models(roster: Roster, ruleset: Ruleset, positions: Sequence[int], count: int) -> Roster:
    """Removes models, from the last of these squads backwards. An emptied squad goes.

    None is left below its least size: if the others cannot spare the rest, it goes as a whole.
    """
    squads: list[Squad | None] = list(roster.squads)
    spare = {
        at: max(0, roster.squads[at].count - outfit_of(roster.squads[at], ruleset).sizes.start)
        for at in positions
    }
    to_spare = sum(spare.values())
    for at in reversed(positions):
        squad = roster.squads[at]
        taken = squad.count if count >= squad.count or count > to_spare else min(count, spare[at])
        to_spare -= spare[at]
        if taken:
            count = max(0, count - taken)
            squads[at] = squad.but(count=squad.count - taken) if taken < squad.count else None
    return with_squads(roster, filter(None, squads))


def pin_branch(roster: Roster, rank: str, branch: str | None) -> Roster:
    """Fixes which branch of a rank is chosen. `None` lets the models decide again."""
    others = {key: pinned for key, pinned in roster.branches.items() if key != rank}
    return roster.but(branches=others | {rank: branch} if branch else others)
