"""Values for the fields that a game asks for."""

import random
from collections.abc import Sequence

from rulesets.army.model.ruleset import ProvinceField, Ruleset
from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.map import Map, Province


def fill_fields(map: Map, ruleset: Ruleset, seed: int = 0) -> Map:
    """Draws each number that a land province lacks. Texts are left to the game master."""
    dice = random.Random(seed)
    numbers = {k: field for k, field in ruleset.province_fields.items() if field.kind == "number"}

    def filled(province: Province) -> Province:
        drawn = {key: _draw(field, province.terrain, dice) for key, field in numbers.items()}
        return province.but(fields={**drawn, **province.fields})

    return put_provinces(map, [filled(p) for p in map.provinces.values() if p.kind == "land"])


def _draw(field: ProvinceField, terrain: str, dice: random.Random) -> int:
    low, high = sorted(field.usual)
    rolls = sorted(dice.randint(low, high) for _roll in range(3))
    return rolls[1 + (terrain in field.rich_in) - (terrain in field.poor_in)]


def level_fields(map: Map, ruleset: Ruleset, realms: Sequence[Sequence[int]]) -> Map:
    """Gives realms of equal size the same total of each number, within its usual range."""
    values = {id: dict(map.provinces[id].fields) for realm in realms for id in realm}
    for key, field in ruleset.province_fields.items():
        if field.kind != "number":
            continue
        low, high = sorted(field.usual)
        fair = round(sum(int(fields[key]) for fields in values.values()) / len(realms))
        for realm in realms:
            numbers = [int(values[id][key]) for id in realm]
            while lacking := fair - sum(numbers):
                one = numbers.index(min(numbers) if lacking > 0 else max(numbers))
                step = int(lacking / len(realm)) or (1 if lacking > 0 else -1)
                numbers[one] = max(low, min(high, numbers[one] + step))
            for id, number in zip(realm, numbers, strict=True):
                values[id][key] = number
    return put_provinces(map, [map.provinces[id].but(fields=own) for id, own in values.items()])
