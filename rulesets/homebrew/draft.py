"""A ruleset file as it is being written, and what it comes to over its base."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from rulesets.army.model.ruleset import RULESET_FORMAT, Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.army.model.ruleset_tree import Place, Tree, as_written, value_at
from rulesets.files.source import Source, source_of, tree_of, yaml_bytes
from rulesets.values import Handwritten

#: How a value differs from the base's; empty if it does not.
Mark = Literal["", "added", "changed", "removed"]


class Heading(Handwritten):
    extends: RulesetChoice | None = None


@dataclass(frozen=True)
class RulesetDraft:
    #: What it says itself, tidied.
    tree: Tree
    extends: RulesetChoice | None = None
    #: The file that it was read from, which knows the lines. An edit forgets it.
    origin: Source | None = field(default=None, compare=False, repr=False)

    def holding(self, tree: Tree) -> "RulesetDraft":
        return replace(self, tree=tree, origin=None)

    def file_tree(self, path: Path | None) -> dict[str, Any]:
        heading = tree_of(RULESET_FORMAT, Heading(extends=None).but(extends=self.extends), path)
        names = {key: self.tree[key] for key in ("id", "name") if key in self.tree}
        rest = {key: value for key, value in self.tree.items() if value}
        return {"format": heading.pop("format"), **names, **heading, **rest}

    def as_read(self) -> Source:
        """The source that a fault in the draft is reported against."""
        return self.origin or Source(RULESET_FORMAT, {})

    def source(self, path: Path | None = None) -> Source:
        """The draft as if it had been saved at `path` and read again."""
        return source_of(self.file_tree(path), path)


def dump_draft(draft: RulesetDraft, path: Path | None) -> bytes:
    tree = draft.file_tree(path)
    return yaml_bytes({k: v if k == "extends" else as_written(v) for k, v in tree.items()})


@dataclass(frozen=True, eq=False)
class BuiltRuleset:
    draft: RulesetDraft
    #: All that it extends, as one tree; empty if it stands alone.
    base: Tree
    #: The draft laid over the base.
    tree: Tree
    ruleset: Ruleset
    #: By name, such as `RULES`: a model of data that only the game understands.
    game_model: Callable[[str], type[BaseModel] | None]
    #: The untranslated titles of the fixed words in those models, such as `heal`.
    game_words: Callable[[], Mapping[str, str]]

    def mark(self, place: Place) -> Mark:
        old, new = value_at(self.base, place), value_at(self.tree, place)
        if not self.base or old == new or place in (("name",), ("text",)):
            return ""
        if not (old or new or {} in (old, new)):
            return ""  # an empty list says no more than none
        return "added" if old is None else "removed" if new is None else "changed"
