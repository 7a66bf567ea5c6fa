"""From what people call a unit or an item to its id, and back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rulesets.army.exchange.words import fold
from rulesets.army.model.catalogue import Entry, Unit
from rulesets.army.model.ruleset import Ruleset
from rulesets.problems import nearest

#: Folded, so that `Schwerter` finds `Schwert` in a catalogue that gives no plural.
_PLURAL_ENDINGS = ("s", "es", "n", "en", "e", "er", "ern")


@dataclass(frozen=True)
class Names:
    """One part of a catalogue, by id and by name in every language."""

    entries: Mapping[str, Entry]
    keys: Mapping[str, str]

    @classmethod
    def of(cls, entries: Mapping[str, Entry], preferred: Iterable[str] = ()) -> "Names":
        """Indexes the entries. A shared name means a preferred one, else the first."""
        keys: dict[str, str] = {}
        for key in (*preferred, *entries):
            for name in (*_names_of(entries[key]), key):
                keys.setdefault(fold(name), key)
        return cls(entries, keys)

    def find(self, written: str) -> str | None:
        if written in self.entries:
            return written
        folded = fold(written)
        forms = (folded, *(folded.removesuffix(ending) for ending in _PLURAL_ENDINGS))
        return next((self.keys[form] for form in forms if form in self.keys), None)

    def suggest(self, written: str, cutoff: float = 0.6) -> str:
        """The name that was probably meant, in the language that it was typed in; or nothing."""
        folded = nearest(fold(written[:100]), self.keys, cutoff)
        if folded is None:
            return ""
        key = self.keys[folded]
        names = (name for name in _names_of(self.entries[key]) if fold(name) == folded)
        return next(names, None) or self.spell(key)

    def is_singular(self, written: str) -> bool:
        """Whether it names one model and cannot name several, as `Reeve` does."""
        unit = self.entries.get(self.find(written) or "")
        if not isinstance(unit, Unit) or fold(written) not in self.keys:
            return False
        plurals = unit.plural.in_all_languages()
        return fold(written) not in map(fold, plurals) and bool(plurals or written[-1] not in "sS")

    def is_plural(self, written: str) -> bool:
        """Whether it names several models and cannot name one, as `Reeves` does."""
        key = self.find(written)
        singulars = [key, *self.entries[key].name.in_all_languages()] if key else [written]
        return fold(written) not in map(fold, singulars)

    def spell(self, key: str, count: int = 1) -> str:
        """How to write the entry: by its name if that leads back to it, else by its id."""
        if (entry := self.entries.get(key)) is None:
            return key
        name = entry.named(count) if isinstance(entry, Unit) else str(entry.name)
        return name if self.find(name) == key else key


def _names_of(entry: Entry) -> list[str]:
    return entry.all_names if isinstance(entry, Unit) else [*entry.name.in_all_languages()]


def unit_names(ruleset: Ruleset, people: str | None) -> Names:
    return ruleset.remember(
        ("unit names", ruleset.people_id(people)),
        lambda: Names.of(ruleset.units, ruleset.units_of(people)),
    )


def gear_names(ruleset: Ruleset, people: str | None) -> Names:
    own = (None, ruleset.people_id(people))
    preferred = (key for key, gear in ruleset.gear.items() if gear.people in own)
    return ruleset.remember(("gear names", own), lambda: Names.of(ruleset.gear, preferred))
