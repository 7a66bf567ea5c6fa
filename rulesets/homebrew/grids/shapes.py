"""The plain cells of a ruleset's tables: how each shows a value, and reads what is typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar

import yaml

from rulesets.army.model.ruleset_tree import Place, Tree, as_text, as_written
from rulesets.dice.expression import read_expression
from rulesets.files.errors import FileError
from rulesets.files.yaml_text import parse_yaml
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.revisions import Change
from rulesets.language import LANGUAGES, _, current_language, format_number, format_share
from rulesets.values import Wording, plain_number, read_points, read_share, read_whole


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


def written_share(share: Fraction) -> str:
    return re.sub(r"\s", "", format_share(share))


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
