"""The cells of a ruleset's tables: how each shows a value or an id, and reads what is typed."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import yaml

from rulesets.army.model.ruleset_tree import Place, Tree, as_text, as_written
from rulesets.dice.expression import read_expression
from rulesets.files.errors import FileError
from rulesets.files.yaml_text import parse_yaml
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.revisions import Change, ids_taken, new_id
from rulesets.language import LANGUAGES, _, current_language, format_number, format_share
from rulesets.problems import nearest, with_suggestion
from rulesets.values import (
    Wording,
    fold_key,
    plain_number,
    read_points,
    read_share,
    read_whole,
    written_share,
)


@dataclass(frozen=True)
class Shape:
    """How a cell is shown and read; here as plain text. A `ValueError` is worded for the user."""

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
        """The value as one would type it."""
        return str(value)

    def read(self, text: str, old: Any) -> Any:
        return text

    def changes(self, built: BuiltRuleset, place: Place, text: str, old: Any) -> list[Change]:
        """The changes that typing the text makes. The last is that of the cell itself."""
        text = text.strip()
        if text == (self.default if old is None else self.typed(old)):
            return [(place, old)]
        value = self.read(text, old) if text else None
        return [(place, None if value == self.default and old is None else value)]


class WordsShape(Shape):
    """A text in each language, of which the user sees and changes their own."""

    def typed(self, value: Any) -> str:
        return str(Wording.model_validate(value))

    def read(self, text: str, old: Any) -> Any:
        return {**old, current_language(): text} if isinstance(old, Mapping) else text


def is_wording(value: Any) -> bool:
    if not (value and isinstance(value, Mapping)):
        return False
    return all(key in LANGUAGES and isinstance(text, str) for key, text in value.items())


class NumberShape(Shape):
    is_number = True

    def read(self, text: str, old: Any) -> Any:
        return str(read_whole(text))


class Price(NumberShape):
    def typed(self, value: Any) -> str:
        return format_number(read_points(value))

    def read(self, text: str, old: Any) -> Any:
        # Shown with its thousands grouped, so it must be read so too.
        if grouped := re.fullmatch(r"\d{1,3}([.,])\d{3}(\1\d{3})*(?!\1)[.,]\d{1,2}", text):
            text = text.replace(grouped[1], "")
        if not re.fullmatch(r"[\d\s.,'’+−-]+", text):
            raise ValueError(_("“{value}” is not a number.").format(value=text[:40]))
        return str(plain_number(read_points(text)))


class Portion(NumberShape):
    def typed(self, value: Any) -> str:
        return format_share(read_share(value))

    def read(self, text: str, old: Any) -> Any:
        share = read_share(f"{text}%" if text.isdecimal() else text)
        if old is not None and share == read_share(old):
            return old  # 50 % for 1/2 is no change
        return written_share(share)


class DiceRoll(Shape):
    is_number = True

    def typed(self, value: Any) -> str:
        return read_expression(value).shown

    def read(self, text: str, old: Any) -> Any:
        return str(read_expression(text))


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


@dataclass(frozen=True)
class Presence(Switch):
    """Whether a group of values is there at all."""

    #: What the group holds at first.
    start: Tree = field(default_factory=dict)

    def typed(self, value: Any) -> str:
        return "true" if isinstance(value, Mapping) else "false"

    def read(self, text: str, old: Any) -> Any:
        return (old or self.start) if super().read(text, old) == "true" else None


class Items(Shape):
    """Words or numbers, with commas between them."""

    def typed(self, value: Any) -> str:
        return value if isinstance(value, str) else ", ".join(value)

    def read(self, text: str, old: Any) -> Any:
        return [item.strip() for item in text.split(",") if item.strip()]


class Data(Shape):
    """What no model describes, as one line of YAML without its outer brackets."""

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
            return parsed(text if is_whole else f"[{text}]")
        if text.startswith(("[", "{")):
            return parsed(text)
        return parsed(f"{{{text}}}" if ":" in text else f"[{text}]") if {*text} & {*":,"} else text


def parsed(text: str) -> Any:
    """A line of YAML as a part of a ruleset's tree."""
    try:
        value = parse_yaml(text)
    except FileError as error:
        raise ValueError(error.cause) from error
    return None if value is None else as_text(value)


@dataclass(frozen=True)
class ChoiceShape(Shape):
    #: Names by id. Those of a ruleset are read in any language.
    options: Mapping[str, str | Wording] = field(default_factory=dict)
    #: What the list calls the absence of a value.
    nothing: str = ""
    #: A word that is not among the options stands for itself.
    is_open: bool = False

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """Each choice's name by id, with the id too if others have that name."""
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
        if self.is_open:
            return text
        message = _("There is no “{name}” to choose here.").format(name=text[:60])
        raise ValueError(with_suggestion(message, nearest(text, self.labels.values())))


@dataclass(frozen=True)
class ChoicesShape(ChoiceShape):
    """Several choices, with commas between them."""

    #: The section in which a name that is not among the options becomes a new entry.
    creates: Place = ()

    def typed(self, value: Any) -> str:
        return ", ".join(ChoiceShape.typed(self, key) for key in value)

    def _names(self, text: str) -> list[str]:
        """Splits the text into names, of which a known one may itself hold a comma."""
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
            name if name in kept else ChoiceShape.read(self, name, None)
            for name in self._names(text)
        )
        return list(dict.fromkeys(ids))

    def changes(self, built: BuiltRuleset, place: Place, text: str, old: Any) -> list[Change]:
        unknown = [name for name in self._names(text) if fold_key(name) not in self._ids]
        if not (self.creates and unknown):
            return super().changes(built, place, text, old)
        taken = ids_taken(built, self.creates)
        new = {new_id(name, taken): name for name in unknown}
        ids = ChoicesShape(options={**self.options, **new}).read(text, old)
        return [*(((*self.creates, k), {"name": name}) for k, name in new.items()), (place, ids)]
