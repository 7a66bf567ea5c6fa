"""Says in one note what of an army is not from the game's own text."""

from collections.abc import Iterable

from rulesets.army.exchange.edition import Edition
from rulesets.language import _, format_list

_MOST_NAMES, _LONGEST_NAME = 20, 60


def house_values_of(edition: Edition) -> str:
    ruleset, roster = edition.ruleset, edition.roster
    units = [ruleset.units[key] for key in edition.review.muster.tallies if key in ruleset.units]
    items = dict.fromkeys(item for squad in roster.squads for item in squad.gear)
    gear = [ruleset.gear[item] for item in items if item in ruleset.gear]
    people = ruleset.people(roster.people)
    kinds = {
        _("People"): str(people.name) if people.house else "",
        _("Ranks"): _which((rung.name, rung.rank.house) for rung in edition.review.rungs),
        _("Points"): _which((str(unit.name), "points" in unit.house) for unit in units),
        _("Values"): _which((str(unit.name), "profile" in unit.house) for unit in units),
        _("Gear"): _which((str(item.name), item.house) for item in gear),
    }
    said = " ".join(f"{kind}: {which}." for kind, which in kinds.items() if which)
    return said and _("House values, not from the game's own text. {which}").format(which=said)


def _which(entries: Iterable[tuple[str, bool]]) -> str:
    """Names the entries that are house values, or the others if that is shorter."""
    house: list[str] = []
    others: list[str] = []
    for name, is_house in entries:
        (house if is_house else others).append(name[:_LONGEST_NAME])
    if len(house) <= len(others) + 1:
        return _listed(house)
    return _("all but {names}").format(names=_listed(others)) if others else _("all")


def _listed(names: list[str]) -> str:
    return ", ".join([*names[:_MOST_NAMES], "…"]) if names[_MOST_NAMES:] else format_list(names)
