"""Edits of a roster: each a pure function from the old one to the new."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from rulesets.army.model.gear import gear_name, outfit_of, why_not
from rulesets.army.model.roster import Roster, Squad, within_limits
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _
from rulesets.problems import Refusal


def _making_room(squad: Squad, item: str, ruleset: Ruleset) -> Squad:
    """The squad without the item that a new one replaces in a group to choose one from."""
    key = ruleset.gear[item].group if item in ruleset.gear else None
    if key is None or key not in ruleset.gear_groups or ruleset.gear_groups[key].most != 1:
        return squad
    kept = (old for old in squad.gear if old not in ruleset.gear or ruleset.gear[old].group != key)
    return with_gear(squad, kept)


def objection(squad: Squad, item: str, ruleset: Ruleset) -> str | None:
    """Why the squad may not have the item, whether it lists it already or not."""
    if item not in squad.gear:
        return why_not(_making_room(squad, item, ruleset), item, ruleset)
    outfit = outfit_of(squad, ruleset)
    return why_not(squad, item, ruleset, outfit.carried) if item in outfit.refused else None


def equipped(squad: Squad, item: str, ruleset: Ruleset) -> Squad:
    """The squad with the item. One that takes the place of a secret one is secret too."""
    if cause := objection(squad, item, ruleset):
        raise Refusal(f"{gear_name(item, ruleset)}: {cause}")
    rest = _making_room(squad, item, ruleset)
    is_secret = len(rest.secret) < len(squad.secret)
    return rest.but(gear=(*rest.gear, item), secret=rest.secret + (item,) * is_secret)


def with_squads(roster: Roster, squads: Iterable[Squad]) -> Roster:
    return roster.but(squads=within_limits(tuple(squads)))


def new_squad(ruleset: Ruleset, unit: str, count: int = 1) -> Squad:
    return Squad(unit=unit, count=count, gear=ruleset.units[unit].gear)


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


def split_squad(roster: Roster, position: int, leaving: int) -> Roster:
    squad = roster.squads[position]
    if not 0 < leaving < squad.count:
        raise Refusal(_("Both halves of a split need at least one model."))
    smaller = change_squads(roster, [position], count=squad.count - leaving)
    return insert_squads(smaller, [squad.but(count=leaving, name="", notes="")], position + 1)


def merged(squads: Sequence[Squad]) -> Squad:
    """One squad with the first name and everyone's notes."""
    first = squads[0]
    if any(squad.unit != first.unit for squad in squads):
        raise Refusal(_("Only squads of the same unit can merge."))
    if any(set(s.gear) != set(first.gear) or s.profile != first.profile for s in squads):
        raise Refusal(_("Only squads with the same gear and values can merge."))
    return first.but(
        count=sum(squad.count for squad in squads),
        name=next((squad.name for squad in squads if squad.name), ""),
        notes="\n".join(dict.fromkeys(squad.notes for squad in squads if squad.notes)),
        secret=tuple(dict.fromkeys(item for squad in squads for item in squad.secret)),
    )


def merge_squads(roster: Roster, positions: Sequence[int]) -> Roster:
    whole = merged([roster.squads[at] for at in sorted(positions)])
    return insert_squads(remove_squads(roster, positions), [whole], min(positions))


def with_gear(squad: Squad, gear: Iterable[str]) -> Squad:
    """The squad with just this gear. Stray secrets stay, since they guard the rest."""
    gear = tuple(gear)
    gone = set(squad.gear) - set(gear)
    return squad.but(gear=gear, secret=tuple(item for item in squad.secret if item not in gone))


def replace_squad(roster: Roster, position: int, squad: Squad) -> Roster:
    return with_squads(roster, (*roster.squads[:position], squad, *roster.squads[position + 1 :]))


def add_models(roster: Roster, unit: str, count: int) -> Roster:
    """Adds models to the last squad of the unit, or as a new squad without gear."""
    for at in reversed(range(len(roster.squads))):
        if roster.squads[at].unit == unit:
            return change_squads(roster, [at], count=roster.squads[at].count + count)
    return insert_squads(roster, [Squad(unit=unit, count=count)])


def remove_models(roster: Roster, positions: Sequence[int], count: int) -> Roster:
    """Removes models, from the last of these squads backwards. An emptied squad goes."""
    squads: list[Squad | None] = list(roster.squads)
    for at in reversed(positions):
        squad = roster.squads[at]
        if taken := min(count, squad.count):
            count -= taken
            squads[at] = squad.but(count=squad.count - taken) if taken < squad.count else None
    return with_squads(roster, filter(None, squads))


def pin_branch(roster: Roster, rank: str, branch: str | None) -> Roster:
    """Fixes which branch of a rank is chosen. `None` lets the models decide again."""
    others = {key: pinned for key, pinned in roster.branches.items() if key != rank}
    return roster.but(branches=others | {rank: branch} if branch else others)
