"""Giving provinces the facts that a file has as text: names, owners, terrain, a game's fields."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from rulesets.atlas.importing.remarks import Remarks
from rulesets.atlas.importing.words import fold_name, kind_called, terrain_for, words
from rulesets.atlas.model.edits import new_owner, put_owner
from rulesets.atlas.model.map import Fields, Map, Pattern, Province, read_field
from rulesets.language import _
from rulesets.problems import Refusal

#: Text by the keys of `words.headings_with`. What is absent stays as it is.
Facts = Mapping[str, str]

#: A field with more values than this is no list of realms.
MOST_OWNERS = 2000


def without_blanks(facts: Facts) -> dict[str, str]:
    """The facts without those that are blank: a dash is no owner and no terrain."""
    return {key: text for key, text in facts.items() if fold_name(text) not in words().blanks}


def with_facts(map: Map, facts: Mapping[int, Facts], fields: Fields, remarks: Remarks) -> Map:
    map = _with_owners(map, list(facts.values()))
    owners = {fold_name(owner.name): owner.id for owner in map.owners.values()}
    # Two owners may differ only in their spelling.
    owners |= {owner.name: owner.id for owner in map.owners.values()}
    unusable: list[str] = []
    changed = {
        id: _changed(map.provinces[id], given, fields, owners, unusable)
        for id, given in facts.items()
    }
    remarks.name(_("Values that do not fit their field were left out: {names}."), unusable)
    return map.but(provinces=map.provinces.changed(changed))


def _with_owners(map: Map, facts: list[Facts]) -> Map:
    known = {fold_name(owner.name) for owner in map.owners.values()}
    new = {fold_name(given["owner"]): given for given in reversed(facts) if "owner" in given}
    if len(new) > MOST_OWNERS:
        raise Refusal(_("Nearly every province would have its own owner. Choose another field."))
    for name in sorted(new.keys() - known):
        given = new[name]
        owner = new_owner(map, given["owner"])
        if re.fullmatch(r"#[0-9a-fA-F]{6}", given.get("owner_colour", "")):
            pattern = given.get("owner_pattern")
            owner = owner.but(
                colour=given["owner_colour"],
                pattern=pattern if pattern in get_args(Pattern) else "solid",
            )
        map = put_owner(map, owner)
    return map


def _changed(
    province: Province, given: Facts, fields: Fields, owners: Mapping[str, int], unusable: list[str]
) -> Province:
    changes: dict[str, Any] = {
        key: given[key] for key in given.keys() & {"name", "note", "gm_note"}
    }
    title = given.get("name") or province.title
    if "kind" in given:
        if kind := kind_called(given["kind"]):
            changes["kind"] = kind
        else:
            unusable.append(f"{given['kind']} ({title})")
    elif kind_called(given.get("terrain", "")) == "sea":
        changes["kind"] = "sea"
    if changes.get("kind", province.kind) == "sea":
        changes["terrain"] = ""
    elif "terrain" in given:
        changes["terrain"] = terrain_for(given["terrain"])
    if "owner" in given:
        changes["owner"] = owners.get(given["owner"], owners[fold_name(given["owner"])])
    values = dict(province.fields)
    for key in (key for key in fields if key in given):
        try:
            value = read_field(fields[key], given[key])
        except Refusal:
            unusable.append(f"{given[key]} ({title}, {fields[key].name})")
        else:
            if value or key in values:
                values[key] = value or 0
    return province.but(**changes, fields=values)
