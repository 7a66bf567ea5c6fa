"""How a document names its ruleset: a built-in id, a file, or home-brew that it carries."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, SerializationInfo, ValidationInfo

from rulesets.army.model.ruleset_tree import as_text, as_written
from rulesets.files.references import relative_path, resolve_path
from rulesets.language import _


@dataclass(frozen=True)
class CarriedRuleset:
    """The content of a ruleset file, inside another document. It extends only built-in ones."""

    json: str

    @classmethod
    def of(cls, tree: Mapping[str, Any]) -> "CarriedRuleset":
        """Wraps a tree, equally whether its numbers came from JSON or, as text, from YAML."""
        return cls(json.dumps(as_written(as_text(tree)), ensure_ascii=False))

    def tree(self) -> dict[str, Any]:
        return dict(json.loads(self.json))


def read_choice(value: Any, info: ValidationInfo) -> str | Path | CarriedRuleset:
    if isinstance(value, CarriedRuleset):
        return value
    if isinstance(value, Mapping):
        return CarriedRuleset.of(value)
    if not isinstance(value, str | Path) or not str(value).strip():
        raise ValueError(_("Give the id of a game, or the path of a ruleset file."))
    if re.fullmatch(r"\s*[\w-]+\s*", str(value)):
        return str(value).strip().lower()
    return Path(resolve_path(str(value), info))


def _write_choice(choice: str | Path | CarriedRuleset, info: SerializationInfo) -> Any:
    if isinstance(choice, Path):
        written = relative_path(str(choice), info)
        return written if re.search(r"[./]", written) else f"./{written}"
    return choice.tree() if isinstance(choice, CarriedRuleset) else choice


RulesetChoice = Annotated[
    str | Path | CarriedRuleset,
    PlainValidator(read_choice, json_schema_input_type=str | dict[str, Any]),
    PlainSerializer(_write_choice),
]
