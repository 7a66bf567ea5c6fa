"""What to offer for a unit or an item that an update took out of the ruleset."""

from difflib import SequenceMatcher

from rulesets.army.model.catalogue import Gear, Unit
from rulesets.army.model.gear import why_not
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.problems import nearest

# Ids at least so alike are taken for one thing under a new name.
_RENAMED = 0.75
_MISSPELT = 0.8


def former_unit(key: str, roster: Roster, ruleset: Ruleset) -> Unit | None:
    """What is still known of a removed unit; `None` if it is not known to have existed."""
    price = roster.prices.units.get(key)
    return ruleset.retired.units.get(key) or (None if price is None else Unit(points=price))


def former_gear(key: str, roster: Roster, ruleset: Ruleset) -> Gear | None:
    price = roster.prices.gear.get(key)
    return ruleset.retired.gear.get(key) or (None if price is None else Gear(points=price))


def misspelt_unit(key: str, roster: Roster, ruleset: Ruleset) -> str | None:
    """The unit that a slip of the pen, or its name in place of its id, surely means."""
    if key in ruleset.units or former_unit(key, roster, ruleset):
        return None
    meant = ruleset.nearest_unit(key, roster.people)
    spellings = (meant, *ruleset.units[meant].name.in_all_languages()) if meant else ()
    return meant if nearest(key, spellings, _MISSPELT) else None


def _is_renamed(old: str, new: str) -> bool:
    matcher = SequenceMatcher(None, old[:100], new[:100])
    return matcher.quick_ratio() >= _RENAMED and matcher.ratio() >= _RENAMED


def unit_instead(key: str, former: Unit, ruleset: Ruleset, people: str | None) -> str | None:
    """A stand-in for a removed unit: of its rank and branch if possible, then by price."""
    own = ruleset.units_of(people)

    def unlikeness(other: str) -> tuple[object, ...]:
        unit = own[other]
        return (
            bool(former.rank) and unit.rank != former.rank,
            bool(former.branch) and unit.branch != former.branch,
            not _is_renamed(key, other),
            abs(unit.points - former.points),
        )

    return ruleset.remember(
        ("unit instead", key, former.points, people), lambda: min(own, key=unlikeness, default=None)
    )


def gear_instead(key: str, former: Gear, squad: Squad, ruleset: Ruleset) -> str | None:
    """A stand-in for removed gear that the squad may take, from its group if that is known."""

    def unlikeness(other: str) -> tuple[object, ...]:
        return not _is_renamed(key, other), abs(ruleset.gear[other].points - former.points)

    def best() -> str | None:
        alike = (k for k, gear in ruleset.gear.items() if former.group in (None, gear.group))
        free = (k for k in sorted(alike, key=unlikeness) if k not in squad.gear)
        return next((other for other in free if not why_not(squad, other, ruleset)), None)

    held = (squad.unit, squad.gear, repr(squad.profile))
    return ruleset.remember(("gear instead", key, former.points, held), best)
