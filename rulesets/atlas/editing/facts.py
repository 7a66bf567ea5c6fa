"""What can be said of a province. The inspector, the table and the brush all edit through these."""

from collections.abc import Mapping
from typing import Any

from rulesets.army.model.ruleset import ProvinceField
from rulesets.atlas.model import edits
from rulesets.atlas.model.map import Fields, Map, Province, field_value, read_field
from rulesets.atlas.model.terrain import terrain_called, terrain_of, terrains
from rulesets.language import _, format_list, format_number
from rulesets.problems import Refusal


class Fact:
    """A text of the province. Subclasses are choices and the game's fields."""

    hint = ""
    is_number = False
    land_only = False

    def __init__(self, key: str, title: str) -> None:
        self.key, self.title = key, title

    def applies(self, province: Province) -> bool:
        return province.kind == "land" or not self.land_only

    def value(self, province: Province) -> Any:
        return getattr(province, self.key)

    def choices(self, map: Map) -> dict[Any, str] | None:
        """The titles of the choices by value. `None` if the value is typed."""
        return None

    def text(self, map: Map, value: Any) -> str:
        return str(value)

    def read(self, map: Map, text: str) -> tuple[Map, Any]:
        """The value of a typed or pasted text, and the map with what that value needs."""
        return map, text.strip()

    def changed(self, province: Province, value: Any) -> Province:
        return province.but(**{self.key: value})

    def put(self, map: Map, values: Mapping[int, Any]) -> Map:
        """Sets the values, given by province. Sea zones ignore what only land has."""
        pairs = ((map.provinces[id], value) for id, value in values.items())
        return edits.put_provinces(map, [self.changed(p, v) for p, v in pairs if self.applies(p)])


class _Name(Fact):
    def read(self, map: Map, text: str) -> tuple[Map, Any]:
        return map, " ".join(text.split())


def _unknown(text: str, fact: Fact, map: Map) -> Refusal:
    known = format_list((fact.choices(map) or {}).values(), either=True)
    message = _("“{value}” is not possible under “{heading}”. Choose {known}.")
    return Refusal(message.format(value=text[:40], heading=fact.title, known=known))


class _Kind(Fact):
    def choices(self, map: Map) -> dict[Any, str]:
        return {"land": _("Land"), "sea": _("Sea")}

    def text(self, map: Map, value: Any) -> str:
        return self.choices(map)[value]

    def read(self, map: Map, text: str) -> tuple[Map, Any]:
        for kind, title in self.choices(map).items():
            if text.strip().casefold() in (kind, title.casefold()):
                return map, kind
        raise _unknown(text, self, map)

    def changed(self, province: Province, value: Any) -> Province:
        return province.but(kind=value, terrain=province.terrain if value == "land" else "")


class _Terrain(Fact):
    land_only = True

    def choices(self, map: Map) -> dict[Any, str]:
        return {"": _("None"), **{id: str(terrain.name) for id, terrain in terrains().items()}}

    def text(self, map: Map, value: Any) -> str:
        return str(terrain_of(value).name)

    def read(self, map: Map, text: str) -> tuple[Map, Any]:
        id = "" if text.strip().casefold() == _("None").casefold() else terrain_called(text)
        if id in self.choices(map) or any(p.terrain == id for p in map.provinces.values()):
            return map, id
        raise _unknown(text, self, map)


class _Owner(Fact):
    def choices(self, map: Map) -> dict[Any, str]:
        return {None: _("Nobody"), **{owner.id: owner.name for owner in map.owners.values()}}

    def text(self, map: Map, value: Any) -> str:
        return "" if value is None else map.owners[value].name

    def read(self, map: Map, text: str) -> tuple[Map, Any]:
        """Finds the owner of that name, or makes a new one."""
        name = " ".join(text.split())
        if known := edits.owner_called(map, name):
            return map, known.id
        if name.casefold() in ("", _("Nobody").casefold()):
            return map, None
        owner = edits.new_owner(map, name)
        return edits.put_owner(map, owner), owner.id


class GameField(Fact):
    land_only = True

    def __init__(self, key: str, field: ProvinceField) -> None:
        super().__init__(key, str(field.name) or key)
        self.hint, self.is_number = str(field.text), field.kind == "number"
        self._field = field

    def value(self, province: Province) -> Any:
        return field_value(province, self.key, self._field)

    def text(self, map: Map, value: Any) -> str:
        return value if isinstance(value, str) else format_number(value)

    def read(self, map: Map, text: str) -> tuple[Map, Any]:
        return map, read_field(self._field, text)

    def changed(self, province: Province, value: Any) -> Province:
        fields = {**province.fields, self.key: value}
        return province.but(fields={key: each for key, each in fields.items() if each is not None})


class Note(Fact):
    """A text of several lines."""


def facts_of(fields: Fields) -> list[Fact]:
    secret = Note("gm_note", _("Game master's note"))
    secret.hint = _("No player ever sees it.")
    return [
        _Name("name", _("Name")),
        _Kind("kind", _("Kind")),
        _Terrain("terrain", _("Terrain")),
        _Owner("owner", _("Owner")),
        *(GameField(key, field) for key, field in fields.items()),
        Note("note", _("Public note")),
        secret,
    ]
