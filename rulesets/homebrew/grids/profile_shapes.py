"""The cells that hold the values of a profile: one of them, a list, or several by name."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rulesets.army.model.profile import Record, Stat, StatValue, format_value, read_stat_value
from rulesets.army.model.ruleset_tree import as_text
from rulesets.dice.expression import Expression
from rulesets.homebrew.grids.shapes import ChoiceShape, Data, Items, Shape, WordsShape, parsed
from rulesets.homebrew.revisions import new_id
from rulesets.language import _
from rulesets.values import fold_key, read_whole

# A heading, then a number, a pair or dice; or one word after a space.
_NAMED_VALUE = re.compile(r"(.+?)(\s*[+-]?\d[\d\s/dDwW+-]*|\s+\S+)")


@dataclass(frozen=True)
class ValueShape(Shape):
    """One value of a profile."""

    stat: Stat = field(default_factory=Stat)
    is_number = True

    @property
    def example(self) -> str:
        form = {"pair": "3/5", "dice": Expression(1, 6, 2).shown}.get(self.stat.kind)
        name = str(self.stat.name)
        return _("{name}, such as {form}").format(name=name, form=form) if form else name

    def shown(self, value: Any) -> str:
        written = read_stat_value(value)
        fitted = self.stat.fit(written)
        return self.stat.format(written if fitted is None else fitted)

    def typed(self, value: Any) -> str:
        return value if self.stat.words and isinstance(value, str) else self.shown(value)

    def read(self, text: str, old: Any) -> Any:
        written: Any = text
        if self.stat.kind in ("number", "pair"):
            written = (
                parsed(text) if text.startswith("[") else text if "/" in text else read_whole(text)
            )
        if (value := self.stat.fit(read_stat_value(written))) is None:
            raise ValueError(self.stat.misfit(str(self.stat.short or self.stat.name), text))
        return as_text(value)


@dataclass(frozen=True)
class Records(ValueShape):
    """A list as it is shown, such as `2 ranged piercing, 1 melee`."""

    is_number = False
    #: Entries that the ruleset already has, which tell what each word stands for.
    samples: Sequence[Record] = ()

    @cached_property
    def _keys(self) -> Mapping[str, str]:
        """The key of each word; a number's is under the empty word."""
        pairs = (pair for record in self.samples for pair in record.items())
        keys = {word if isinstance(word, str) else "": key for key, word in pairs}
        # Words are listed by kind, so one that no entry has yet is like the one before it.
        key = next((keys[word] for word in self.stat.words if word in keys), None)
        for word in self.stat.words if key else ():
            key = keys.setdefault(word, key or "")
        return keys

    @cached_property
    def _words(self) -> "ChoiceShape":
        return ChoiceShape(options={w: self.stat.words.get(w, w) for w in self._keys if w})

    @property
    def example(self) -> str:
        first = self.stat.format(tuple(self.samples[:1]))
        return _("Such as: {example}").format(example=first) if self.samples else ""

    def typed(self, value: Any) -> str:
        with suppress(ValueError):
            if self.read(self.shown(value), None) == value:
                return self.shown(value)
        return Data().typed(value)

    def read(self, text: str, old: Any) -> Any:
        if ":" in text or "" not in self._keys:
            inner = text.removeprefix("[").removesuffix("]")
            written = parsed(f"[{inner}]" if inner.startswith("{") else f"[{{{inner}}}]")
            return as_text(read_stat_value(written))
        return [self._record(part) for part in re.split("[,;]", text) if part.strip()]

    def _word(self, text: str) -> str:
        try:
            return str(self._words.read(text, None))
        except ValueError as error:
            raise ValueError(f"{error} {_('New words are added under Terms.')}") from error

    def _record(self, text: str) -> Mapping[str, str]:
        record = {}
        for word in text.split():
            is_number = re.fullmatch(r"-?\d+", word)
            value = word if is_number else self._word(word)
            record[self._keys["" if is_number else value]] = value
        if len(record) < len(text.split()):
            raise ValueError(_("Put a comma between two entries."))
        return record


class NamedWords(Shape):
    """What users read for the words in a value, with commas between them."""

    def typed(self, value: Any) -> str:
        return ", ".join(map(WordsShape().typed, value.values()))

    def read(self, text: str, old: Any) -> Any:
        known = {
            fold_key(WordsShape().typed(name)): (key, name) for key, name in (old or {}).items()
        }
        words = Items().read(text, None)
        if odd := next((word for word in words if not re.fullmatch(r"[^\W\d]\w*", word)), None):
            raise ValueError(_("“{value}” is not a single word.").format(value=odd[:40]))
        return dict(known.get(fold_key(word), (new_id(word, old or ()), word)) for word in words)


@dataclass(frozen=True)
class ValuesShape(Shape):
    """Some values of a profile, such as `K +1, V +1/+2`."""

    stats: Mapping[str, Stat] = field(default_factory=dict)
    signed: bool = False

    @property
    def example(self) -> str:
        first = next(iter(self.stats), None)
        typed = first and self.typed({first: "1"})
        return _("Such as: {example}").format(example=typed) if typed else ""

    @cached_property
    def _headings(self) -> "ChoiceShape":
        return ChoiceShape(options={key: stat.short or key for key, stat in self.stats.items()})

    def typed(self, value: Any) -> str:
        values = {key: read_stat_value(item) for key, item in value.items()}
        if any(isinstance(v, tuple) and not (v and isinstance(v[0], int)) for v in values.values()):
            return Data().typed(value)
        return ", ".join(
            f"{self._headings.typed(key)} {self._written(key, each)}"
            for key, each in values.items()
        )

    def _written(self, key: str, value: StatValue) -> str:
        stat = self.stats.get(key)
        return (
            stat.format(value)
            if stat and stat.kind == "dice"
            else format_value(value, signed=self.signed)
        )

    def read(self, text: str, old: Any) -> Any:
        if ":" in text:
            return parsed(f"{{{text}}}")
        values = {}
        for part in filter(str.strip, re.split("[,;]", text.replace("−", "-"))):
            if not (named := _NAMED_VALUE.fullmatch(part.strip())):
                raise ValueError(_("Write each value with its number, such as: K +1, V +2"))
            key, value = self._headings.read(named[1], None), read_stat_value(named[2])
            is_dice = key in self.stats and self.stats[key].kind == "dice"
            values[key] = as_text((is_dice and self.stats[key].fit(value)) or value)
        return values
