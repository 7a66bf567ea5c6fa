"""The kinds of cell in a ruleset's tables: how each shows a value, and reads what is typed."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import yaml

from rulesets.army.homebrew.draft import Brew
from rulesets.army.homebrew.revisions import Change, ids_taken, new_id
from rulesets.army.profile import Record, Stat, format_value, read_stat_value
from rulesets.army.ruleset_tree import Place, as_text, as_written
from rulesets.files.errors import FileError
from rulesets.files.yaml_text import parse_yaml
from rulesets.language import LANGUAGES, _, current_language, format_number, format_share
from rulesets.problems import nearest
from rulesets.values import Wording, fold_key, plain_number, read_points, read_share, read_whole

# A heading, then a number, a pair or dice; or one word after a space.
_NAMED_VALUE = re.compile(r"(.+?)(\s*[+-]?\d[\d\s/dDwW+-]*|\s+\S+)")


@dataclass(frozen=True)
class Shape:
    """Plain text. Reading raises a `ValueError` that is worded for the user."""

    is_number: ClassVar[bool] = False
    #: What an absent value means.
    default: str = ""

    @property
    def example(self) -> str:
        """What an empty field shows, where its form cannot be guessed."""
        return ""

    def shown(self, value: Any) -> str:
        return self.typed(value)

    def typed(self, value: Any) -> str:
        """As one would type it."""
        return str(value)

    def read(self, text: str, old: Any) -> Any:
        return text

    def changes(self, brew: Brew, place: Place, text: str, old: Any) -> list[Change]:
        """The last is that of the cell itself."""
        text = text.strip()
        if text == (self.default if old is None else self.typed(old)):
            return [(place, old)]
        value = self.read(text, old) if text else None
        return [(place, None if value == self.default and old is None else value)]


class Words(Shape):
    """A text in each language, of which the user sees and changes their own."""

    def typed(self, value: Any) -> str:
        return str(Wording.model_validate(value))

    def read(self, text: str, old: Any) -> Any:
        return {**old, current_language(): text} if isinstance(old, Mapping) else text


def is_wording(value: Any) -> bool:
    if not (value and isinstance(value, Mapping)):
        return False
    return all(key in LANGUAGES and isinstance(text, str) for key, text in value.items())


class Number(Shape):
    is_number = True

    def read(self, text: str, old: Any) -> Any:
        return str(read_whole(text))


class Price(Number):
    def typed(self, value: Any) -> str:
        return format_number(read_points(value))

    def read(self, text: str, old: Any) -> Any:
        # Shown with its thousands grouped, so it must be read so too.
        if grouped := re.fullmatch(r"\d{1,3}([.,])\d{3}(\1\d{3})*(?!\1)[.,]\d{1,2}", text):
            text = text.replace(grouped[1], "")
        if not re.fullmatch(r"[\d\s.,'’+−-]+", text):
            raise ValueError(_("“{value}” is not a number.").format(value=text[:40]))
        return str(plain_number(read_points(text)))


class Portion(Number):
    def typed(self, value: Any) -> str:
        return format_share(read_share(value))

    def read(self, text: str, old: Any) -> Any:
        is_bare_percent = re.fullmatch(r"\d{1,3}", text)
        return re.sub(r"\s", "", format_share(read_share(text + "%" * bool(is_bare_percent))))


@dataclass(frozen=True)
class Switch(Shape):
    default: str = "false"

    def typed(self, value: Any) -> str:
        return str(self.read(str(value), None))

    def shown(self, value: Any) -> str:
        return "✓" if self.typed(value) == "true" else ""

    def read(self, text: str, old: Any) -> Any:
        is_on = text.casefold() in ("true", "yes", "y", "on", "1", "x", "✓", "ja", "wahr")
        if not is_on and text.casefold() not in ("false", "no", "n", "off", "0", "nein", "falsch"):
            raise ValueError(_("“{value}” is neither yes nor no.").format(value=text[:40]))
        return "true" if is_on else "false"


class Presence(Switch):
    """Whether a group of values is there at all."""

    def typed(self, value: Any) -> str:
        return "true" if isinstance(value, Mapping) else "false"

    def read(self, text: str, old: Any) -> Any:
        return (old or {}) if super().read(text, old) == "true" else None


class Data(Shape):
    """Anything, as one line of YAML without its outer brackets."""

    def typed(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        line = yaml.safe_dump(
            as_written(value),
            default_flow_style=True,
            sort_keys=False,
            allow_unicode=True,
            width=1e9,
        )
        return line.strip()[1:-1]

    def read(self, text: str, old: Any) -> Any:
        if isinstance(old, str):
            return text
        if isinstance(old, list):
            is_whole = text.startswith("[") and not any(isinstance(item, list) for item in old)
            return _parsed(text if is_whole else f"[{text}]")
        if text.startswith(("[", "{")):
            return _parsed(text)
        return _parsed(f"{{{text}}}" if ":" in text else f"[{text}]") if {*text} & {*":,"} else text


def _parsed(text: str) -> Any:
    try:
        value = parse_yaml(text)
    except FileError as error:
        raise ValueError(error.cause) from error
    return None if value is None else as_text(value)


@dataclass(frozen=True)
class Value(Shape):
    """One value of a profile."""

    stat: Stat = field(default_factory=Stat)
    is_number = True

    @property
    def example(self) -> str:
        form = {"pair": "3/5", "dice": "1d6+2"}.get(self.stat.kind)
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
                _parsed(text) if text.startswith("[") else text if "/" in text else read_whole(text)
            )
        if (value := self.stat.fit(read_stat_value(written))) is None:
            raise ValueError(self.stat.misfit(str(self.stat.short or self.stat.name), text))
        return as_text(value)


@dataclass(frozen=True)
class Records(Value):
    """A list as it is shown, such as `2 ranged piercing, 1 melee`."""

    is_number = False
    #: Entries that the ruleset already has, which tell what each word stands for.
    samples: Sequence[Record] = ()

    @cached_property
    def _keys(self) -> Mapping[str, str]:
        """By word; a number's is under the empty word."""
        pairs = (pair for record in self.samples for pair in record.items())
        return {word if isinstance(word, str) else "": key for key, word in pairs}

    @cached_property
    def _words(self) -> "Choice":
        return Choice(options={w: self.stat.words.get(w, w) for w in self._keys if w})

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
            written = _parsed(f"[{inner}]" if inner.startswith("{") else f"[{{{inner}}}]")
            return as_text(read_stat_value(written))
        return [self._record(part) for part in re.split("[,;]", text) if part.strip()]

    def _record(self, text: str) -> Mapping[str, str]:
        record = {}
        for word in text.split():
            is_number = re.fullmatch(r"-?\d+", word)
            value = word if is_number else self._words.read(word, None)
            record[self._keys["" if is_number else value]] = value
        if len(record) < len(text.split()):
            raise ValueError(_("Put a comma between two entries."))
        return record


@dataclass(frozen=True)
class Values(Shape):
    """Some values of a profile, such as `K +1, V +1/+2`."""

    stats: Mapping[str, Stat] = field(default_factory=dict)
    signed: bool = False

    @property
    def example(self) -> str:
        first = next(iter(self.stats), None)
        typed = first and self.typed({first: "1"})
        return _("Such as: {example}").format(example=typed) if typed else ""

    @cached_property
    def _headings(self) -> "Choice":
        return Choice(options={key: stat.short or key for key, stat in self.stats.items()})

    def typed(self, value: Any) -> str:
        values = {key: read_stat_value(item) for key, item in value.items()}
        if any(isinstance(v, tuple) and not (v and isinstance(v[0], int)) for v in values.values()):
            return Data().typed(value)
        return ", ".join(
            f"{self._headings.typed(key)} {format_value(each, signed=self.signed)}"
            for key, each in values.items()
        )

    def read(self, text: str, old: Any) -> Any:
        if ":" in text:
            return _parsed(f"{{{text}}}")
        values = {}
        for part in filter(str.strip, re.split("[,;]", text.replace("−", "-"))):
            if not (named := _NAMED_VALUE.fullmatch(part.strip())):
                raise ValueError(_("Write each value with its number, such as: K +1, V +2"))
            values[self._headings.read(named[1], None)] = as_text(read_stat_value(named[2]))
        return values


@dataclass(frozen=True)
class Choice(Shape):
    #: Names by id. Those of a ruleset are read in any language.
    options: Mapping[str, str | Wording] = field(default_factory=dict)
    #: What the list calls the absence of a value.
    nothing: str = ""

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """By id: its name, and the id too if others have that name."""
        holders = Counter(map(fold_key, self.options.values()))
        return {
            key: str(name) if holders[fold_key(name)] == 1 else f"{name} ({key})"
            for key, name in self.options.items()
        }

    @cached_property
    def _ids(self) -> Mapping[str, str]:
        by_label = {fold_key(label): key for key, label in self.labels.items()}
        translated = {
            (fold_key(text), key)
            for key, name in self.options.items()
            for text in (name.in_all_languages() if isinstance(name, Wording) else ())
        }
        holders = Counter(text for text, _key in translated)
        sure = {text: key for text, key in translated if holders[text] == 1}
        return sure | {fold_key(key): key for key in self.options} | by_label

    def typed(self, value: Any) -> str:
        return self.labels.get(str(value).strip().lower(), self.labels.get(value, str(value)))

    def read(self, text: str, old: Any) -> Any:
        if fold_key(text) in self._ids:
            return self._ids[fold_key(text)]
        if text == self.nothing:
            return None
        message = _("There is no “{name}” to choose here.").format(name=text[:60])
        if meant := nearest(text, self.labels.values()):
            message += " " + _("Did you mean {name}?").format(name=meant)
        raise ValueError(message)


@dataclass(frozen=True)
class Choices(Choice):
    """Several, with commas between them."""

    #: The section in which a name that is not among the options becomes a new entry.
    creates: Place = ()

    def typed(self, value: Any) -> str:
        return ", ".join(Choice.typed(self, key) for key in value)

    def _names(self, text: str) -> list[str]:
        """A known name may itself hold a comma."""
        parts, names = text.split(","), []
        while parts:
            joined = (",".join(parts[:length]) for length in (3, 2))
            name = next((name for name in joined if fold_key(name) in self._ids), parts[0])
            names += [name.strip()] if name.strip() else []
            parts = parts[name.count(",") + 1 :]
        return names

    def read(self, text: str, old: Any) -> list[str]:
        kept = old or ()  # a reference that leads nowhere is a fault, but no reason to refuse
        ids = (
            name if name in kept else Choice.read(self, name, None) for name in self._names(text)
        )
        return list(dict.fromkeys(ids))

    def changes(self, brew: Brew, place: Place, text: str, old: Any) -> list[Change]:
        unknown = [name for name in self._names(text) if fold_key(name) not in self._ids]
        if not (self.creates and unknown):
            return super().changes(brew, place, text, old)
        taken = ids_taken(brew, self.creates)
        new = {new_id(name, taken): name for name in unknown}
        ids = Choices(options={**self.options, **new}).read(text, old)
        return [*(((*self.creates, k), {"name": name}) for k, name in new.items()), (place, ids)]
