"""What follows a unit's name or stands below it: `Fire pot, 10x Ranger, Banner (10)`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from rulesets.army.exchange.names import Names, gear_names, unit_names
from rulesets.army.exchange.parsed_list import MOST_SUGGESTIONS, ParsedEntry
from rulesets.army.exchange.price_words import NUMBER
from rulesets.army.exchange.words import any_of, fold, is_word, unescaped
from rulesets.army.model.ruleset import Ruleset


@dataclass(frozen=True)
class ListedOption:
    name: str
    count: int | None = None


class Vocabulary:
    """The names of a game's units and gear, for telling which of the two a word is."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.units: Names = unit_names(ruleset, None)
        self.gear: Names = gear_names(ruleset, None)
        self._guesses: dict[str, tuple[str, bool]] = {}

    def guess(self, written: str) -> tuple[str, bool]:
        """The name that a misspelt one most likely means, if any, and whether that is gear."""
        written = written[:100]
        if written not in self._guesses and len(self._guesses) < MOST_SUGGESTIONS:
            unit, item = self.units.suggest(written), self.gear.suggest(written)
            is_gear = likeness(written, item) > likeness(written, unit)
            self._guesses[written] = (item if is_gear else unit, is_gear)
        return self._guesses.get(written, ("", False))

    def is_unit(self, written: str) -> bool:
        """Whether it is the name of a unit, or very nearly."""
        if self.units.find(written) or self.gear.find(written):
            return bool(self.units.find(written))
        meant, is_gear = self.guess(written)
        return not is_gear and likeness(written, meant) >= 0.75

    def is_gear(self, written: str) -> bool:
        """Whether it is the name of an item, or more like one than like a unit's."""
        if self.units.find(written) or self.gear.find(written):
            return not self.units.find(written)
        return self.guess(written)[1]

    def counts_models(self, option: ListedOption, entry: ParsedEntry) -> bool:
        """Whether the option gives the squad's size, as `10x Ranger` and `10 models` do."""
        unit = self.units.find(option.name)
        is_own = unit is not None and unit == self.units.find(entry.fields["unit"])
        return option.count is not None and (is_own or is_word(option.name, "models"))

    def options(self, text: str) -> list[ListedOption]:
        """Splits a text into options. A name of the catalogue stays whole, whatever it holds."""
        joints = (r"[,;]", rf"(?i)[()\[\]:]| (?:{any_of('and')}|{any_of('with')}|[&+/]) ")
        return [*self._options(text, joints)]

    def _options(self, text: str, joints: tuple[str, ...]) -> Iterator[ListedOption]:
        text = text.strip(" :.")
        readings = [ListedOption(text), *_counted(text)]
        known = (each for each in readings if self.gear.find(unescaped(each.name)))
        if option := next(known, None):
            yield option
        elif joints:
            for piece in re.split(joints[0], text):
                yield from self._options(piece, joints[1:])
        elif re.search(r"[^\W\d]", text):
            yield readings[-1]

    def add_options(self, entry: ParsedEntry, options: list[ListedOption], line: int = 0) -> None:
        """Gives the squad the models and the gear that the options name."""
        for option in options:
            if self.counts_models(option, entry):
                entry.models += option.count or 0
            elif self.gear.find(option.name) or not is_word(option.name, "role"):
                entry.add_item(option.name, option.count, line)


def likeness(written: str, name: str) -> float:
    return SequenceMatcher(None, fold(written[:100]), fold(name)).ratio()


def _counted(text: str) -> Iterator[ListedOption]:
    """The option without its count or its bare price, if it has one."""
    text = re.sub(rf"(?: [–—=-] | ?\+)(?:{NUMBER})$", "", text)
    if first := re.fullmatch(rf"(?i)(\d{{1,7}})(?: ?[x×] | ?×| {any_of('with')} | )(.+)", text):
        yield ListedOption(first[2], int(first[1]))
    elif last := re.fullmatch(r"(.+) [x×] ?(\d{1,7})", text):
        yield ListedOption(last[1], int(last[2]))
    else:
        yield ListedOption(text)
