"""The fields of a roster in words, as text lists and CSV files hold them."""

from collections.abc import Iterable

import yaml

from rulesets.army.checking.whole_army import brought_verdict
from rulesets.army.exchange.names import Names, gear_names
from rulesets.army.exchange.words import escaped, word
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset

NUMBERS = ("points_limit", "armies", "council", "league")
ROSTER_FIELDS = ("army", "game", "people", *NUMBERS, "branches", "army_notes", "whole_army")
SQUAD_FIELDS = ("unit", "count", "name", "gear", "secret", "profile", "notes")
#: These follow from the others, so an import passes over them.
DERIVED_FIELDS = (
    "rank",
    "values",
    "house",
    "price",
    "points",
    "total",
    "verdict",
    "problem",
    "version",
)

#: The signs that part one item of a list from the next.
LIST_SIGNS = ",;"


def roster_fields(roster: Roster, ruleset: Ruleset) -> dict[str, str | int]:
    """The roster's filled fields. A home-brew file is given by name, never by its path."""
    people = ruleset.people(roster.people)
    ranks, branches = Names.of(people.ranks), Names.of(people.branches)
    pins = (
        f"{escaped(ranks.spell(rank), LIST_SIGNS + '=')} = {listed([branches.spell(branch)])}"
        for rank, branch in roster.branches.items()
    )
    is_built_in = isinstance(roster.ruleset, str)
    people_id = roster.people or (ruleset.people_id(None) if len(ruleset.peoples) > 1 else "")
    fields: dict[str, str | int] = {
        "army": roster.name,
        "game": ruleset.title if is_built_in else f"{ruleset.title} ({ruleset.id})",
        "people": Names.of(ruleset.peoples).spell(people_id),
        **{key: getattr(roster, key) for key in NUMBERS},
        "branches": ", ".join(pins),
        "army_notes": roster.notes,
    }
    if verdict := brought_verdict(roster, ruleset):
        fields["whole_army"] = (
            f"{word('legal' if verdict.legal else 'not_legal')} ({verdict.checksum})"
        )
    usual = {key: Roster.model_fields[key].default for key in NUMBERS}
    return {key: value for key, value in fields.items() if value != usual.get(key, "")}


def listed(names: Iterable[str]) -> str:
    return ", ".join(escaped(name, LIST_SIGNS) for name in names)


def gear_list(items: Iterable[str], roster: Roster, ruleset: Ruleset) -> str:
    return listed(map(gear_names(ruleset, roster.people).spell, items))


def house_values(squad: Squad, ruleset: Ruleset) -> str:
    """What of this squad is not from the game's own text: `Points, Values, Spear`."""
    unit = ruleset.units.get(squad.unit)
    parts = sorted(unit.house) if unit else []
    of_unit = ("values" if part == "profile" else part for part in parts)
    gear = (ruleset.gear[item] for item in squad.gear if item in ruleset.gear)
    return ", ".join([*map(word, of_unit), *(str(item.name) for item in gear if item.house)])


def own_values(squad: Squad) -> str:
    """The squad's overridden values as in a roster file: `LP: 14, V: [3, 5]`."""
    if not squad.profile:
        return ""
    profile = squad.model_dump(mode="json")["profile"]
    written = yaml.safe_dump(
        profile, default_flow_style=True, allow_unicode=True, sort_keys=False, width=1_000_000
    )
    return written.strip()[1:-1]
