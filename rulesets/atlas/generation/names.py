"""Distinct, pronounceable names."""

import random
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.map import Map, ProvinceKind
from rulesets.files.text import read_text
from rulesets.files.yaml_text import parse_yaml
from rulesets.values import Frozen

_AWKWARD = re.compile(r"[^aeiouy]{4}|[aeiouy]{3}|(.)\1\1|(..)\2|anus|anal", re.IGNORECASE)
_TRIES_FOR_EACH_LENGTH = 3


class _Syllables(Frozen):
    stems: tuple[str, ...]
    middles: tuple[str, ...]
    endings: Mapping[str, tuple[str, ...]]
    seas: tuple[str, ...]


@cache
def _syllables() -> _Syllables:
    return _Syllables.model_validate(parse_yaml(read_text(Path(__file__).with_name("names.yaml"))))


class NameGiver:
    def __init__(self, seed: int, taken: Iterable[str] = ()) -> None:
        self._random = random.Random(seed)
        self._taken = {word for name in taken for word in name.casefold().split()}
        self._stems: list[str] = []

    def name(self, ending: str) -> str:
        """Makes up a name. `ending` is `land`, `town` or `water`."""
        syllables = _syllables()
        # Once most short names are taken, trying them first would slow a large map down.
        is_crowded = len(self._taken) > len(syllables.stems) * len(syllables.endings["land"]) / 2
        tries = _TRIES_FOR_EACH_LENGTH * is_crowded
        while True:
            # No stem comes twice before all were used, so that a small map's names differ well.
            self._stems = self._stems or self._random.sample(syllables.stems, len(syllables.stems))
            middles = self._random.choices(syllables.middles, k=tries // _TRIES_FOR_EACH_LENGTH)
            last = self._random.choice(syllables.endings[ending])
            name = "".join([self._stems.pop(), *middles, last])
            if name.casefold() not in self._taken and not _AWKWARD.search(name):
                self._taken.add(name.casefold())
                return name
            tries += 1

    def province(self, kind: ProvinceKind) -> str:
        if kind == "land":
            return self.name("land")
        return self._random.choice(_syllables().seas).format(name=self.name("water"))


def name_provinces(map: Map, ids: Iterable[int], seed: int = 0) -> Map:
    """Gives these provinces new names that no other has."""
    names = NameGiver(seed + map.next_id, (province.name for province in map.provinces.values()))
    chosen = [map.provinces[id] for id in ids]
    return put_provinces(map, [one.but(name=names.province(one.kind)) for one in chosen])
