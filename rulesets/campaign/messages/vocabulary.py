"""The names that one player can use in a message: of provinces, players, units and own forces."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulesets.army.model.ruleset import Ruleset
from rulesets.atlas.model.map import Map
from rulesets.campaign.messages.names import Names, Patience, Word, key_of
from rulesets.campaign.model.state import Force, Player
from rulesets.campaign.model.world import World

_ARMY_WORDS = ("Army", "Heer", "Armee")
_UNNAMED = {"land": ("Province", "Provinz"), "sea": ("Sea zone", "Seezone", "Seegebiet")}


@dataclass(frozen=True)
class Typed:
    """Some words of a line."""

    line: str
    words: tuple[Word, ...]
    #: Where the word before them ends.
    after: int = 0

    @property
    def key(self) -> str:
        return " ".join(word.plain for word in self.words)

    @property
    def text(self) -> str:
        return self.line[self.words[0].start : self.words[-1].end][:80] if self.words else ""

    def part(self, start: int, end: int | None = None) -> "Typed":
        return Typed(self.line, self.words[start:end], self.after)


def province_names(map: Map) -> Names[int]:
    """Every player knows them, so one index serves all."""
    named = [(id, province.title) for id, province in map.provinces.items()]
    unnamed = [
        (id, f"{word} {id}")
        for id, province in map.provinces.items()
        if not province.name.strip()
        for word in _UNNAMED.get(province.kind, ())
    ]
    return Names([*named, *unnamed])


def _unit_names(ruleset: Ruleset) -> Names[str]:
    return ruleset.remember(
        "unit names in messages",
        lambda: Names(
            (key, spelling)
            for key, unit in ruleset.units.items()
            for spelling in (*unit.name.in_all_languages(), *unit.plural.in_all_languages())
        ),
    )


class Vocabulary:
    """It is made from a player's knowledge alone, so nothing that it refuses tells a secret."""

    def __init__(
        self, world: World[Any], player: Player, provinces: Names[int] | None = None
    ) -> None:
        #: May be a draft, whose forces change while a message is read.
        self.world, self.player = world, player
        self.provinces = provinces or province_names(world.map)
        #: Set while slips in names are forgiven.
        self.patience: Patience | None = None
        self._forces: object = None
        self._numbered: dict[int, tuple[int, Force]] = {}
        self._armies: Names[int] = Names([])
        #: A force that a message renames still answers to its old name in that message.
        self._old_names: dict[str, tuple[int, str]] = {}

    @cached_property
    def players(self) -> Names[Player]:
        return Names((player, self.world.name(player)) for player in self.world.state.seats)

    def units(self, ruleset: Ruleset) -> Names[str]:
        return _unit_names(ruleset)

    @property
    def numbered(self) -> dict[int, tuple[int, Force]]:
        """The player's forces that have an id, by it, each with its province."""
        if self._forces is not self.world.state.forces:
            self._forces = self.world.state.forces
            own = (found for found in self.world.all_forces() if found[1].owner == self.player)
            self._numbered = {force.id: (at, force) for at, force in own if force.id}
            names = [(id, f.name) for id, (_at, f) in self._numbered.items() if f.name]
            self._old_names |= {key_of(name): (id, name) for id, name in names}
            numbers = [(id, f"{word} {id}") for id in self._numbered for word in _ARMY_WORDS]
            known = (each for each in self._old_names.values() if each[0] in self._numbered)
            self._armies = Names([*names, *known, *numbers])
        return self._numbered

    @property
    def armies(self) -> Names[int]:
        """The ids of the `numbered` forces, by their names."""
        return self._armies if self.numbered else Names([])
